"""Commands that say who plays whom, and who may come in."""

from dataclasses import dataclass

from upcard.errors import Forbidden, Illegal, TooLate
from upcard.play import claiming, seats
from upcard.play.commands import Command
from upcard.play.ids import id_of
from upcard.play.requests import Request
from upcard.rules.events.families import SeatEvent, about
from upcard.rules.moves.move import Who
from upcard.rules.viewer import GM, PLAYERS
from upcard.store import history, keys
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.store.key import Key
from upcard.text.cleaning import fold


def _request(db: Database, saved: Saved, seat: int, who: str) -> Request | None:
    """The seat's request with this id or, failing that, about this character."""
    own = [each for each in seats.seating(db, saved.id).requests(saved.table) if each.seat == seat]
    about = (each for each in own if each.who == who or fold(each.name) == fold(who))
    return next((each for each in own if each.id == who), None) or next(about, None)


def _send_away_onlookers(db: Database, table_id: int) -> None:
    for each in seats.onlookers(db, table_id):
        keys.revoke(db, each.id)


@dataclass(frozen=True)
class Claim(Command):
    """Play this party member from your seat. Where that could spoil the fight, the GM is asked."""

    who: Who

    for_players = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str | None:
        one = PLAYERS.find(saved.table, self.who, away=True)
        if not seat or one.side != "party":
            raise Illegal("Only a player can claim a character, and only one of the party.")
        return claiming.claim(db, saved, seat, one)


@dataclass(frozen=True)
class Release(Command):
    """Free a party member from the seat that plays them. Given a request's id, a seat takes that back."""

    who: str

    for_players = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> None:
        now, table = seats.seating(db, saved.id), saved.table
        request = _request(db, saved, seat.id, self.who) if seat else None
        if request and (request.id == self.who or not request.own):
            return claiming.drop(db, saved, request)
        who = id_of(table, self.who, PLAYERS if seat else GM)
        holder = now.holders.get(who)
        if seat and holder != seat.id:
            raise Forbidden("You do not play that character.")
        if not holder:
            return None
        keys.release(db, holder, who)
        if (one := table.by_id.get(who)) and one.side == "party":
            by = now.phone(holder) if seat else ""
            history.note(db, saved, SeatEvent("released", *about([one]), by))
            notice = None if seat else f"The GM has freed {one.shown} from this phone."
            seats.change_state(db, saved.id, holder, notice=notice)
        return None


@dataclass(frozen=True)
class Answer(Command):
    """Answer a seat's request, given by its id or its character.

    With `whole`, a seat that takes over a character takes over all that the old seat played.
    """

    seat: int
    who: str
    yes: bool = True
    whole: bool = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> None:
        if not (request := _request(db, saved, self.seat, self.who)):
            raise TooLate("That request has already been answered, or taken back.")
        if self.yes:
            claiming.grant(db, saved, request, whole=self.whole)
        else:
            claiming.refuse(db, saved, request)


@dataclass(frozen=True)
class Dismiss(Command):
    """Clear the GM's last answer from your seat's screen."""

    for_players = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> None:
        if seat:
            seats.change_state(db, saved.id, seat.id, notice=None)


@dataclass(frozen=True)
class RemovePlayer(Command):
    """Take away the seat that plays this party member, and change the join code. The characters stay."""

    who: Who

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
        now = seats.seating(db, saved.id)
        if not (holder := now.holders.get(self.who)):
            raise TooLate("That character has no player.")
        keys.revoke(db, holder)
        _send_away_onlookers(db, saved.id)  # the same person may have a second seat waiting
        keys.new_join_code(db, saved.id)
        history.note(db, saved, SeatEvent("player-removed", phone=now.phone(holder)))
        return f"{now.phone(holder)} is removed, and there is a new join code. The other players stay."


@dataclass(frozen=True)
class Joining(Command):
    """Open or close the table to new players and characters. Closing sends away all who play nobody."""

    open: bool

    def run(self, db: Database, saved: Saved, seat: Key | None) -> None:
        keys.set_joining(db, saved.id, self.open)
        if not self.open:
            _send_away_onlookers(db, saved.id)


@dataclass(frozen=True)
class NewLinks(Command):
    """Change the join code and the TV and watch links. Players who have a character keep their seats."""

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
        _send_away_onlookers(db, saved.id)
        keys.new_links(db, saved.id)
        return "The old links no longer work."
