"""Each table as it stood after each move. Undo moves a pointer, so no old move is ever replayed."""

import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from upcard.rules.errors import Illegal, Unknown, UpcardError
from upcard.rules.table import Table
from upcard.rules.words import fold
from upcard.store.database import Database

DEPTH = 1000
"""How many moves can be undone, and for how many a repeat is recognised."""


@dataclass(frozen=True)
class Saved:
    """A table as it stands in the data file."""

    id: int
    name: str
    head: int
    version: int
    table: Table


@dataclass(frozen=True)
class Line:
    """One move in the log."""

    at: int
    """Seconds since 1970."""
    round: int
    text: str


def create(db: Database, name: str) -> Saved:
    id = db.one("INSERT INTO tables (name, folded, head) VALUES (?, ?, 0) RETURNING id", name, fold(name))
    _snapshot(db, id, 0, Table())
    return load(db, id)


def is_blank(db: Database, id: int) -> bool:
    """Whether the table has no move to its name, not even one that was undone."""
    played = db.one("SELECT 1 FROM log WHERE table_id = ?", id)
    return not played and load(db, id).table == Table()


def fill(db: Database, id: int, table: Table, log: Sequence[Line]) -> Saved:
    """Give a blank table a present and a past. The past is only to read: it cannot be undone."""
    _log(db, id, 1, log)
    db.run("DELETE FROM snapshots WHERE table_id = ?", id)
    _snapshot(db, id, len(log), table)
    db.run("UPDATE tables SET head = ?, version = version + 1 WHERE id = ?", len(log), id)
    return load(db, id)


def load(db: Database, id: int) -> Saved:
    rows = db.run(
        "SELECT name, head, version, data FROM tables "
        "LEFT JOIN snapshots ON table_id = id AND step = head WHERE id = ?",
        id,
    )
    if not rows:
        raise Unknown("There is no such table. It may have been deleted.")
    name, head, version, data = rows[0]
    try:
        return Saved(id, name, head, version, msgspec.json.decode(zlib.decompress(data), type=Table))
    except (zlib.error, msgspec.DecodeError, TypeError, UpcardError) as error:
        raise db.damaged() from error


def append(db: Database, saved: Saved, table: Table) -> Saved:
    """Record the next step. What had been undone can no longer be redone."""
    id, head = saved.id, saved.head + 1
    db.run("DELETE FROM log WHERE table_id = ? AND step >= ?", id, head)
    db.run("DELETE FROM snapshots WHERE table_id = ? AND step >= ?", id, head)
    db.run("DELETE FROM snapshots WHERE table_id = ? AND step < ?", id, head - DEPTH)
    _log(db, id, head, [Line(int(time.time()), table.round or saved.table.round, " ".join(table.news))])
    _snapshot(db, id, head, table)
    db.run("UPDATE tables SET head = ?, version = version + 1 WHERE id = ?", head, id)
    return Saved(id, saved.name, head, saved.version + 1, table)


def step(db: Database, id: int, *, forward: bool) -> str:
    """Undo or redo one move, and give its line in the log."""
    head = db.one("SELECT head FROM tables WHERE id = ?", id) or 0
    target = head + 1 if forward else head - 1
    if not db.one("SELECT 1 FROM snapshots WHERE table_id = ? AND step = ?", id, target):
        raise Illegal(f"There is nothing to {'redo' if forward else 'undo'}.")
    db.run("UPDATE tables SET head = ?, version = version + 1 WHERE id = ?", target, id)
    return str(db.one("SELECT text FROM log WHERE table_id = ? AND step = ?", id, max(head, target)))


def log(db: Database, saved: Saved, last: int) -> list[Line]:
    rows = db.run(
        "SELECT at, round, text FROM log WHERE table_id = ? AND step BETWEEN ? AND ? ORDER BY step",
        saved.id,
        max(0, saved.head - last + 1),
        saved.head,
    )
    return [Line(*row) for row in rows]


def is_repeat(db: Database, saved: Saved, move_id: str) -> bool:
    """Note a move's id, and say whether it had been noted before."""
    if saved.version % 100 == 0:
        db.run("DELETE FROM seen WHERE table_id = ? AND version < ?", saved.id, saved.version - DEPTH)
    return not db.one(
        "INSERT OR IGNORE INTO seen VALUES (?, ?, ?) RETURNING 1", saved.id, move_id, saved.version
    )


def touch(db: Database, id: int | None = None) -> None:
    """Have the screens of this table, or of all, look again: something outside the history has changed."""
    db.run("UPDATE tables SET version = version + 1 WHERE id = coalesce(?, id)", id)


def names(db: Database) -> dict[int, str]:
    return dict(db.run("SELECT id, name FROM tables ORDER BY folded"))


def versions(db: Database) -> dict[int, int]:
    return dict(db.run("SELECT id, version FROM tables"))


def named(db: Database, name: str) -> int | None:
    id: int | None = db.one("SELECT id FROM tables WHERE folded = ?", fold(name))
    return id


def rename(db: Database, id: int, name: str) -> None:
    db.run("UPDATE tables SET name = ?, folded = ?, version = version + 1 WHERE id = ?", name, fold(name), id)


def delete(db: Database, id: int) -> None:
    db.run("DELETE FROM tables WHERE id = ?", id)


def _log(db: Database, id: int, first: int, lines: Sequence[Line]) -> None:
    rows = ((id, step, line.at, line.round, line.text) for step, line in enumerate(lines, first))
    db.run_for_each("INSERT INTO log VALUES (?, ?, ?, ?, ?)", rows)


def _snapshot(db: Database, id: int, step: int, table: Table) -> None:
    db.run("INSERT INTO snapshots VALUES (?, ?, ?)", id, step, zlib.compress(msgspec.json.encode(table), 1))
