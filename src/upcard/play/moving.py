"""Making, undoing and redoing moves at a saved table. Each is on disk before it returns."""

import time
from collections.abc import Sequence
from dataclasses import replace

from upcard.play.ids import with_ids
from upcard.play.taking_back import is_retractable, still_open
from upcard.rules.events.families import Event
from upcard.rules.moves import Move, apply
from upcard.rules.moves.players_events import new_to_players
from upcard.rules.viewer import GM, Viewer
from upcard.store import history
from upcard.store.database import Database
from upcard.store.history import Saved


def make(
    db: Database,
    saved: Saved,
    moves: Sequence[Move],
    asker: Viewer = GM,
    by: int | None = None,
    signed: str = "",
) -> Saved:
    """Make these moves as one step, which one undo takes back. A seat's is `by` it, and `signed` in the log.

    `saved` must have been loaded within the same `db.writing()`, so that no other move comes between.
    """
    table, asker = saved.table, replace(asker, at=time.time())
    events: tuple[Event, ...] = ()
    told: list[str] = []
    for move in moves:
        before, table = table, apply(table, with_ids(move, table, asker), asker=asker)
        events += table.events
        told += new_to_players(before, table)
    table = table.with_news(events, table.players_events)
    if table == saved.table:
        return replace(saved, table=table)
    may_take_back = still_open(db, saved, table)
    if by and is_retractable(saved.table, table, asker):
        may_take_back[by] = saved.head + 1
    return history.append(db, saved, table, by, signed, may_take_back, " ".join(told))


def undo(db: Database, id: int) -> Saved:
    return _step(db, id, forward=False)


def redo(db: Database, id: int) -> Saved:
    return _step(db, id, forward=True)


def _step(db: Database, id: int, *, forward: bool) -> Saved:
    with db.writing():
        event = history.step(db, id, forward=forward)
        saved = history.load(db, id)
    return replace(saved, table=replace(saved.table, events=(event,)))
