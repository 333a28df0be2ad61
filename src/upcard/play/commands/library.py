"""Commands for the GM's own monsters and saved encounters."""

from dataclasses import dataclass, replace

from upcard.play import library, moving
from upcard.play.commands import Command
from upcard.rules.bonus import Bonus
from upcard.rules.entry import Entry
from upcard.rules.errors import Illegal
from upcard.rules.make_room import RoomChoice
from upcard.rules.moves import Deal
from upcard.rules.words import listed, one_line
from upcard.store import shelf
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.store.keys import Key


@dataclass(frozen=True)
class Keep(Command):
    """Keep these monsters in the GM's own bestiary."""

    entries: tuple[Entry, ...]

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
        library.keep(db, self.entries)
        return f"Kept in your bestiary: {listed(each.name for each in self.entries)}."


@dataclass(frozen=True)
class SaveEncounter(Command):
    """Save these entries as an encounter or, with none, the table's foes and allies."""

    name: str
    entries: tuple[Entry, ...] = ()

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
        library.save_encounter(db, self.name, self.entries or library.foes_of(saved.table))
        return f"Saved as {one_line(self.name)}."


@dataclass(frozen=True)
class StartEncounter(Command):
    """Start a fight against a saved encounter."""

    name: str
    make_room: RoomChoice | None = None

    def run(self, db: Database, saved: Saved, seat: Key | None) -> None:
        moving.make(db, saved, [Deal(library.encounter(db, self.name), make_room=self.make_room)])


@dataclass(frozen=True)
class Forget(Command):
    """Forget a kept monster or a saved encounter."""

    kind: shelf.Kind
    name: str

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
        return f"Forgot {library.forget(db, self.kind, self.name)}."


@dataclass(frozen=True)
class Sample(Command):
    """Start a sample fight at an empty table."""

    def run(self, db: Database, saved: Saved, seat: Key | None) -> str:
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
