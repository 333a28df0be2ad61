"""Undo, redo, and reversing a line of the log."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.errors import TooLate, Unknown
from upcard.play import moving, seats
from upcard.play.commands import Command
from upcard.play.taking_back import not_taken_back, reverted, still_open
from upcard.rules.moves import apply
from upcard.rules.moves.players_events import new_to_players
from upcard.rules.moves.reversal import Reversal, ended_effects, is_reversible, reversed_lines
from upcard.store import history, snapshots
from upcard.store.database import Database
from upcard.store.history import NumberedLine, Saved
from upcard.store.key import Key


def _require_version(saved: Saved, seen: int | None) -> None:
    if seen not in (None, saved.version):
        raise TooLate("Something else has just happened at the table. Look again first.")


@dataclass(frozen=True)
class Undo(Command):
    """Take back the last move. Give the `version` that you saw, and it cannot take back a later one.

    A seat can take back only its own move, if that showed it nobody's card and it has seen nothing since.
    """

    version: int | None = None

    for_players = True

    def run(self, db: Database, saved: Saved, seat: Key | None) -> Saved:
        if not seat:
            _require_version(saved, self.version)
            return moving.undo(db, saved.id)
        step = saved.may_take_back.get(seat.id)
        if not (step and (move := history.around(db, saved, step))):
            raise TooLate("Only the GM can take that back now.")
        now = seats.seating(db, saved.id)
        # It is a step of its own, so the log keeps both, and the GM can undo it.
        table = reverted(*move, saved.table, now.viewer(seat), history.lines_from(db, saved, step))
        told = (said := " ".join(new_to_players(*move))) and f"Taken back: {said}"
        open = still_open(db, saved, table)
        return history.append(db, saved, table, seat.id, now.phone(seat.id), open, told)


@dataclass(frozen=True)
class Redo(Command):
    """Make an undone move again. Give the `version` that you saw, as with undo."""

    version: int | None = None

    def run(self, db: Database, saved: Saved, seat: Key | None) -> Saved:
        _require_version(saved, self.version)
        return moving.redo(db, saved.id)


@dataclass(frozen=True)
class Reverse(Command):
    """Reverse the damage, healing or effects of this `line` of the log, and keep what came after.

    With no line, it is the last that can be reversed.
    """

    line: int | None = None

    def run(self, db: Database, saved: Saved, seat: Key | None) -> Saved:
        lines = history.log(db, saved, history.DEPTH)
        number = max(reversible(lines), default=None) if self.line is None else self.line
        if not (line := next((each for each in lines if each.number == number), None)):
            raise Unknown("There is no such line to reverse among the latest of the log.")
        log = {each.number: each.events for each in not_taken_back(lines)}
        if line.number not in log:
            raise TooLate("That has already been taken back.")
        ids = [it.form.stat_block for it in ended_effects(line.events) if it.form and it.form.stat_block]
        forms = snapshots.kept_stat_blocks(db, saved.id, ids)
        move = Reversal(line.number, log, forms)
        # It is a step even if it changes nothing, as with overkill, since a later reversal must know of it.
        table = apply(saved.table, move)
        told = " ".join(new_to_players(saved.table, table))
        return history.append(db, saved, table, may_take_back=still_open(db, saved, table), told=told)


def reversible(lines: Sequence[NumberedLine]) -> set[int]:
    """The numbers of those that can be reversed, and have not been."""
    lines = not_taken_back(lines)
    done = reversed_lines(event for line in lines for event in line.events)
    return {line.number for line in lines if is_reversible(line.events)} - done
