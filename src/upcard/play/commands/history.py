"""Undo and redo."""

from dataclasses import dataclass

from upcard.play import moving
from upcard.play.commands import Command
from upcard.rules.errors import TooLate
from upcard.store import history
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.store.keys import Key


def _require_version(saved: Saved, seen: int | None) -> None:
    if seen not in (None, saved.version):
        raise TooLate("Something else has just happened at the table. Look again first.")


@dataclass(frozen=True)
class Undo(Command):
    """Take back the last move. Give the `version` that you saw, and it cannot take back a later one.

    A seat can take back only its own move, and only if nothing has happened since.
    """

    version: int | None = None

    for_players = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> Saved:
        if not seat:
            _require_version(saved, self.version)
            return moving.undo(db, saved.id)
        if history.last_made_by(db, saved) != seat.id:
            raise TooLate("Only the GM can take that back now.")
        undone = moving.undo(db, saved.id)
        history.note(db, undone, " ".join(undone.table.news))  # the player may have seen a card meanwhile
        return undone


@dataclass(frozen=True)
class Redo(Command):
    """Make an undone move again. Give the `version` that you saw, as with undo."""

    version: int | None = None

    def run(self, db: Database, saved: Saved, seat: Key | None) -> Saved:
        _require_version(saved, self.version)
        return moving.redo(db, saved.id)
