"""A seat takes back its last move, if it has seen nothing happen since.

Secret moves may have been made meanwhile. They must neither block it, which would betray them, nor be lost.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from random import SystemRandom
from typing import Any

from upcard.errors import UpcardError
from upcard.play import seats
from upcard.rules.audit import audit
from upcard.rules.events.families import UndoEvent
from upcard.rules.lineup.joining import without
from upcard.rules.moves.follow_up import follow_up
from upcard.rules.rounds.order import turned_up
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.store.database import Database
from upcard.store.history import NumberedLine, Saved
from upcard.views.view import view

_SECRETS_TOO = "The secret moves since then depended on it, and are undone too. Undo brings them back."


def still_open(db: Database, saved: Saved, table: Table) -> dict[int, int]:
    """Those of the moves that seats may take back which they still may once the table is this one."""
    if not saved.may_take_back or _all_see_a_change(saved.table, table):
        return {}
    now = seats.seating(db, saved.id)
    return {
        key.id: step
        for key in now.keys
        if (step := saved.may_take_back.get(key.id))
        and not _sees_a_change(saved.table, table, now.viewer(key))
    }


def is_retractable(before: Table, after: Table, asker: Viewer) -> bool:
    """Whether the asker's move can be taken back. A draw cannot, nor one that showed another's card."""
    if before.undrawn != after.undrawn:
        return False
    known = turned_up(before, asker) | {one.group for one in before.present if asker.plays(one)}
    shown = turned_up(after, asker)
    return _sees_a_change(before, after, asker) and not any(
        one.group in shown or after.values.get(one.id) != before.values[one.id]
        for one in before.present
        if one.group not in known and one.id in before.values and asker.sees(before, one)
    )


def _sees_a_change(before: Table, after: Table, viewer: Viewer) -> bool:
    return _all_see_a_change(before, after) or view(before, viewer) != view(after, viewer)


def _all_see_a_change(before: Table, after: Table) -> bool:
    """Most moves end a turn or make news, and then no views need be compared."""
    was, up = PLAYERS.up(before), PLAYERS.up(after)
    return (was and was.id) != (up and up.id) or before.players_events != after.players_events


def reverted(before: Table, after: Table, now: Table, asker: Viewer, lines: tuple[int, ...]) -> Table:
    """The table `now`, less the move that led from `before` to `after`. The asker has seen none since.

    `lines` are the numbers in the log of that move and of those since.
    """
    table = before if after == now else _beneath_secret_moves(before, after, now, asker)
    told, undone = (after.news, lines[:1]) if table else ((*after.news, _SECRETS_TOO), lines)
    return replace(table or before, events=(UndoEvent("undone", text=" ".join(told), taken_back=undone),))


def not_taken_back(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    """A move that was taken back stays in the log. These are the lines that still count."""
    gone: set[int] = set()
    for line in reversed(lines):
        match line.events:
            case [UndoEvent(taken_back=numbers)] if line.number not in gone:
                gone.update(numbers)
    return [line for line in lines if line.number not in gone]


def _beneath_secret_moves(before: Table, after: Table, now: Table, asker: Viewer) -> Table | None:
    """None in the rare case that those moves cannot stand without this one."""
    with suppress(UpcardError):
        table: Table = _merged(before, after, now)
        table = table.with_turns(turn for turn in table.turns if turn.who in table.by_id)
        table = without(table, (before.by_id.keys() | after.by_id.keys()) - table.by_id.keys())
        table = replace(table, stat_blocks=before.stat_blocks | now.stat_blocks, events=())
        table = replace(follow_up(table, table, GM, SystemRandom()), players_events=before.players_events)
        audit(table)
        if view(table, asker) == view(before, asker):
            return table
    return None


def _merged(before: Any, after: Any, now: Any) -> Any:
    """Whatever the move changed is as it was before, and all else is as it is now."""
    if before == after:
        return now
    if after == now or not type(before) is type(after) is type(now):
        return before
    if isinstance(now, tuple):
        return _merged_items(before, after, now)
    if is_dataclass(now):
        names = (each.name for each in fields(now) if each.compare)
        parts = {name: _merged(*(getattr(it, name) for it in (before, after, now))) for name in names}
        return replace(now, **parts)  # type: ignore[type-var]
    return before


def _merged_items(*versions: tuple[Any, ...]) -> tuple[Any, ...]:
    before, after, now = ({_key(item): item for item in items} for items in versions)
    merged = [
        _merged(before[key], after[key], item) if key in after else item
        for key, item in now.items()
        if (key in before) == (key in after)
    ]
    place = 0
    for key, item in before.items():
        if key not in after:
            merged.insert(place, item)
        # By what is still there, since a secret move may have taken out some that came before it.
        place = next((at + 1 for at, each in enumerate(merged) if _key(each) == key), place)
    return tuple(merged)


def _key(item: object) -> object:
    """What stays the same when an item changes: its id, or whose hand or turn it is."""
    return next((getattr(item, name) for name in ("id", "group", "who") if hasattr(item, name)), item)
