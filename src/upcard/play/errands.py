"""What a person can do at a table besides the moves of the game. None of it is part of the history."""

from dataclasses import dataclass, replace
from typing import ClassVar

from upcard.play import library, moving, seats, tables
from upcard.rules.bonus import Bonus
from upcard.rules.entry import Entry
from upcard.rules.errors import Forbidden, Illegal, TooLate
from upcard.rules.make_room import RoomChoice
from upcard.rules.moves import Deal
from upcard.rules.viewer import PLAYERS
from upcard.rules.ways import way_of
from upcard.rules.words import listed, one_line
from upcard.store import keys, shelf
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.store.keys import Key


class Errand:
    for_players: ClassVar[bool] = False

    def run(self, db: Database, saved: Saved, key: Key) -> str | None:
        """Do it, and perhaps say what was done."""
        raise NotImplementedError


@dataclass(frozen=True)
class Undo(Errand):
    """Take back the last move."""

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        return moving.undo(db, saved.id).table.news[0]


@dataclass(frozen=True)
class Redo(Errand):
    """Make an undone move again."""

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        return moving.redo(db, saved.id).table.news[0]


@dataclass(frozen=True)
class Claim(Errand):
    """Play this party member from your seat. If another seat has them, the GM is asked."""

    who: str

    for_players = True

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        one = PLAYERS.find(saved.table, self.who, away=True)
        if key.role != "seat" or one.side != "party":
            raise Illegal("Only a player can claim a character, and only one of the party.")
        now = seats.seating(db, saved.id)
        free = now.holders.get(one.id, key.id) == key.id
        if not free and sum(each.combatant in saved.table.by_id for each in now.requests) >= seats.REQUESTS:
            raise Illegal("The GM has too many requests to answer. Ask again in a moment.")
        keys.claim(db, key.id, one.id, granted=free)


@dataclass(frozen=True)
class Release(Errand):
    """Free this party member from the seat that plays them."""

    who: str

    for_players = True

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        now = seats.seating(db, saved.id)
        seat = now.holders.get(self.who, 0) if key.role == "gm" else key.id
        if key.role != "gm" and not any((c.seat, c.combatant) == (seat, self.who) for c in now.claims):
            raise Forbidden("You do not play that character.")
        # Or a player could pick up each free character in turn, peek, and leave no trace.
        if now.holders.get(self.who) == key.id and saved.table.round and way_of(saved.table).face_down:
            raise Forbidden("While cards lie face down, only the GM can free a character.")
        keys.release(db, seat, self.who)


@dataclass(frozen=True)
class Answer(Errand):
    """Answer a seat that asks for a character. With `whole`, it takes over all that the old seat played."""

    seat: int
    who: str
    yes: bool = True
    whole: bool = True

    def run(self, db: Database, saved: Saved, key: Key) -> None:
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
class RemovePlayer(Errand):
    """Take away the seat that plays this party member. Its characters stay in the party."""

    who: str

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        seat = seats.seating(db, saved.id).holders.get(self.who)
        if seat is None:
            raise TooLate("No phone plays that character.")
        keys.revoke(db, seat)


@dataclass(frozen=True)
class Joining(Errand):
    """Open or close the table to new players. Closing it sends away anyone who has no character."""

    open: bool

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        keys.set_joining(db, saved.id, self.open)
        for each in [] if self.open else seats.onlookers(db, saved.id):
            keys.revoke(db, each.id)


@dataclass(frozen=True)
class NewLinks(Errand):
    """Change the join code and the TV and watch links. Players who have a character keep their seats."""

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        links = [each for each in keys.opening(db, saved.id) if each.role in keys.LINKS]
        for each in links + seats.onlookers(db, saved.id):
            keys.revoke(db, each.id)
        for role in keys.LINKS:
            keys.cut(db, role, saved.id)
        return "The old links no longer work."


@dataclass(frozen=True)
class Rename(Errand):
    """Rename the table."""

    name: str

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        tables.rename(db, saved.id, self.name)


@dataclass(frozen=True)
class Use(Errand):
    """Make this the usual table: the one that the GM's link and the command line open."""

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        tables.use(db, saved.id)


@dataclass(frozen=True)
class Keep(Errand):
    """Keep these monsters in the GM's own bestiary."""

    entries: tuple[Entry, ...]

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        library.keep(db, self.entries)
        return f"Kept in your bestiary: {listed(each.name for each in self.entries)}."


@dataclass(frozen=True)
class SaveEncounter(Errand):
    """Save these entries as an encounter or, with none, the table's foes and allies."""

    name: str
    entries: tuple[Entry, ...] = ()

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        library.save_encounter(db, self.name, self.entries or library.foes_of(saved.table))
        return f"Saved as {one_line(self.name)}."


@dataclass(frozen=True)
class StartEncounter(Errand):
    """Start a fight against a saved encounter."""

    name: str
    make_room: RoomChoice | None = None

    def run(self, db: Database, saved: Saved, key: Key) -> None:
        moving.make(db, saved, [Deal(library.encounter(db, self.name), make_room=self.make_room)])


@dataclass(frozen=True)
class Forget(Errand):
    """Forget a kept monster or a saved encounter."""

    kind: shelf.Kind
    name: str

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        return f"Forgot {library.forget(db, self.kind, self.name)}."


@dataclass(frozen=True)
class Sample(Errand):
    """Start a sample fight at an empty table."""

    def run(self, db: Database, saved: Saved, key: Key) -> str:
        if saved.table.combatants:
            raise Illegal("The sample fight is for an empty table. Start a new table to try it.")
        party = (
            Entry("Aria", Bonus(3), hp=27, ac=15),
            Entry("Bram", Bonus(-1), hp=36, ac=18),
            Entry("Mira", Bonus(2), hp=22, ac=12),
            Entry("Tock", Bonus(1), "advantage", hp=41, ac=14),
        )
        foes = library.typed(db, saved.table, ["3 goblins", "Ogre", "Wolf hidden"])
        moving.make(db, saved, [Deal((*(replace(each, side="party") for each in party), *foes))])
        return "Press Next to pass the turn. Undo takes anything back, this sample too."


ERRANDS: dict[str, type[Errand]] = {
    "undo": Undo,
    "redo": Redo,
    "claim": Claim,
    "release": Release,
    "answer": Answer,
    "remove-player": RemovePlayer,
    "joining": Joining,
    "new-links": NewLinks,
    "rename": Rename,
    "use": Use,
    "keep": Keep,
    "save-encounter": SaveEncounter,
    "start-encounter": StartEncounter,
    "forget": Forget,
    "sample": Sample,
}
