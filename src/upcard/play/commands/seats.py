"""Commands that say who plays whom, and who may come in."""

from dataclasses import dataclass

from upcard.play import seats
from upcard.play.commands import Command
from upcard.rules.errors import Forbidden, Illegal, TooLate
from upcard.rules.moves.move import Who
from upcard.rules.viewer import PLAYERS
from upcard.rules.ways import way_of
from upcard.store import keys
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.store.keys import Key


@dataclass(frozen=True)
class Claim(Command):
    """Play this party member from your seat. If another seat has them, the GM is asked."""

    who: Who

    for_players = True

    def run(self, db: Database, saved: Saved, key: Key | None) -> None:
        one = PLAYERS.find(saved.table, self.who, away=True)
        if not key or one.side != "party":
            raise Illegal("Only a player can claim a character, and only one of the party.")
        now = seats.seating(db, saved.id)
        free = now.holders.get(one.id, key.id) == key.id
        if not free and sum(each.combatant in saved.table.by_id for each in now.requests) >= seats.REQUESTS:
            raise Illegal("The GM has too many requests to answer. Ask again in a moment.")
        keys.claim(db, key.id, one.id, granted=free)


@dataclass(frozen=True)
class Release(Command):
    """Free this party member from the seat that plays them."""

    who: Who

    for_players = True

    def run(self, db: Database, saved: Saved, key: Key | None) -> None:
        now = seats.seating(db, saved.id)
        seat = key.id if key else now.holders.get(self.who, 0)
        if key and not any((c.seat, c.combatant) == (seat, self.who) for c in now.claims):
            raise Forbidden("You do not play that character.")
        # Or a player could pick up each free character in turn, peek, and leave no trace.
        if (
            key
            and now.holders.get(self.who) == key.id
            and saved.table.round
            and way_of(saved.table).face_down
        ):
            raise Forbidden("While cards lie face down, only the GM can free a character.")
        keys.release(db, seat, self.who)


@dataclass(frozen=True)
class Answer(Command):
    """Answer a seat that asks for a character. With `whole`, it takes over all that the old seat played."""

    seat: int
    who: Who
    yes: bool = True
    whole: bool = True

    def run(self, db: Database, saved: Saved, key: Key | None) -> None:
        now = seats.seating(db, saved.id)
        if keys.Claim(self.seat, self.who, granted=False) not in now.claims:
            raise TooLate("That has already been answered.")
        if not self.yes:
            return keys.release(db, self.seat, self.who)
        old = now.holders.get(self.who, 0)
        for who in {self.who, *(each for each, seat in now.holders.items() if seat == old and self.whole)}:
            keys.release(db, old, who)
            keys.claim(db, self.seat, who, granted=True)
        return None


@dataclass(frozen=True)
class RemovePlayer(Command):
    """Take away the seat that plays this party member. Its characters stay in the party."""

    who: Who

    def run(self, db: Database, saved: Saved, key: Key | None) -> None:
        seat = seats.seating(db, saved.id).holders.get(self.who)
        if seat is None:
            raise TooLate("No phone plays that character.")
        keys.revoke(db, seat)


@dataclass(frozen=True)
class Joining(Command):
    """Open or close the table to new players. Closing it sends away anyone who has no character."""

    open: bool

    def run(self, db: Database, saved: Saved, key: Key | None) -> None:
        keys.set_joining(db, saved.id, self.open)
        for each in [] if self.open else seats.onlookers(db, saved.id):
            keys.revoke(db, each.id)


@dataclass(frozen=True)
class NewLinks(Command):
    """Change the join code and the TV and watch links. Players who have a character keep their seats."""

    def run(self, db: Database, saved: Saved, key: Key | None) -> str:
        for each in seats.onlookers(db, saved.id):
            keys.revoke(db, each.id)
        keys.new_links(db, saved.id)
        return "The old links no longer work."
