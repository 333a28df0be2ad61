"""Each table as it stood after each move. Undo moves a pointer, so no old move is ever replayed."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from upcard.errors import Illegal, Unknown
from upcard.rules.events.families import Event, UndoEvent
from upcard.rules.events.sentences import news
from upcard.rules.table import Table
from upcard.store import snapshots, usage
from upcard.store.connection import FORMAT, Statement
from upcard.store.database import Database
from upcard.text.writing import counted

DEPTH = 1000
"""How many moves can be undone. So can as many of the GM's own, however many the players make."""

StoredLine = tuple[int, int, str, str]
"""The fields of a `Line`, with its events `encoded`."""

_BIG = 3200  # bytes, which about 60 combatants take
_NEXT_LINE = "(SELECT lines + 1 FROM tables WHERE id = ?)"
_BEFORE = "of_undo = 0 AND number < ? ORDER BY number DESC"
_events = msgspec.json.Decoder(tuple[Event, ...], dec_hook=snapshots.read_event)
_steps = msgspec.json.Decoder(dict[int, int])


@dataclass(frozen=True)
class Saved:
    """A table as it stands in the store. Only `load` gives one, and only of the handle's own GM."""

    id: int
    name: str
    head: int
    version: int
    table: Table
    last: int = 0
    """The step that redo can reach."""
    may_take_back: Mapping[int, int] = field(default_factory=dict)
    """For each seat that may take its last move back, the step of that move."""


@dataclass(frozen=True)
class Line:
    """One line of the log."""

    at: int
    """Seconds since 1970."""
    round: int
    text: str
    events: tuple[Event, ...] = ()
    """What it tells, as data. A line from before format 3 has none."""


@dataclass(frozen=True, kw_only=True)
class NumberedLine(Line):
    number: int
    """It rises with each line at a table, and is never used twice."""


def load(db: Database, id: int) -> Saved:
    rows = db.run(
        "SELECT name, head, version, last, may_take_back, format, stat_blocks, data FROM tables "
        "LEFT JOIN snapshots ON table_id = id AND step = head WHERE id = ? AND gm_id = ? AND deleted IS NULL",
        *(id, db.gm),
    )
    if not rows:
        raise Unknown("There is no such table. It may have been deleted.")
    name, head, version, last, steps, *snapshot = rows[0]
    try:
        may_take_back = _steps.decode(steps)
    except snapshots.UNDECODABLE as error:
        raise db.damaged() from error
    return Saved(id, name, head, version, snapshots.decode(db, id, *snapshot), last, may_take_back)


def fill(db: Database, id: int, table: snapshots.Packed, lines: int = 0) -> None:
    """Give a blank table a present, and room for so many lines of a past. Its stat blocks must be stored."""
    db.run("DELETE FROM snapshots WHERE table_id = ?", id)
    sql = "INSERT INTO snapshots VALUES (?, ?, NULL, ?, ?, ?, ?, '{}')"
    snapshot = (sql, id, lines, lines, FORMAT, " ".join(table.stat_blocks), table.data)
    _move_head(db, id, lines, lines, len(table.data), snapshot, lines=lines)


def add_past(db: Database, id: int, earlier: int, lines: Sequence[StoredLine], meanwhile: str) -> None:
    """The past comes newest first, and cannot be undone. One line stands for the `earlier` ones to come."""
    db.run("DELETE FROM log WHERE table_id = ? AND number = 1", id)
    rows = [(id, number, number, *line, 0, "") for number, line in enumerate(lines, earlier + 1)]
    standing = [(id, 1, 1, *lines[0][:2], meanwhile, encoded(()), 0, "")] if earlier else []
    db.connection.copy_into("log", standing + rows)
    grow(db, id, sum(len(text) + len(events) for *_, text, events in lines))


def grow(db: Database, id: int, size: int) -> None:
    db.run("UPDATE tables SET size = size + ? WHERE id = ?", size, id)


def is_big(db: Database, id: int) -> bool:
    """Whether the table may be slow to move at, told without reading it."""
    sql = "SELECT length(data) FROM tables JOIN snapshots ON table_id = id AND step = head WHERE id = ?"
    return bool((db.one(sql, id) or 0) > _BIG)


def append(
    db: Database,
    saved: Saved,
    table: Table,
    by: int | None = None,
    signed: str = "",
    may_take_back: Mapping[int, int] | None = None,
    told: str = "",
) -> Saved:
    """Record the next step, made by this seat or else by the GM. What was undone can no longer be redone."""
    id, head, steps = saved.id, saved.head + 1, may_take_back or {}
    # All is packed before any of it is written, since the first write may be what takes the lock.
    line, its_size = _line(id, head, table.round or saved.table.round, table.events, signed, told)
    snapshot, size = _snapshot(db, id, head, by, steps, table, saved.table)
    freed = _forget_redo(db, saved) if saved.last > saved.head else 0
    if head > DEPTH:
        freed += _forget_oldest(db, id, head, by)
    size += its_size
    version = _move_head(db, id, head, head, size - freed, snapshot, line)  # in this order: see `_snapshot`
    usage.require_storage_to_play(db, size)
    return replace(saved, head=head, version=version, table=table, last=head, may_take_back=steps)


def step(db: Database, id: int, *, forward: bool) -> UndoEvent:
    """Undo or redo one move. Players' oldest moves go several at a time."""
    saved = load(db, id)
    nearest, side = ("min", ">") if forward else ("max", "<")
    target = db.one(
        f"SELECT {nearest}(step) FROM snapshots WHERE table_id = ? AND step {side} ?", id, saved.head
    )
    if target is None:
        raise Illegal(f"There is nothing to {'redo' if forward else 'undo'}.")
    earlier, later = sorted((saved.head, target))
    passed = db.run(
        "SELECT number, text FROM log WHERE table_id = ? AND step > ? AND step <= ? "
        "AND number > (SELECT line FROM snapshots WHERE table_id = ? AND step = ?) ORDER BY number",
        *(id, earlier, later, id, earlier),
    )
    text = passed[0][1] if len(passed) == 1 else f"{counted(later - earlier, 'move')} by players."
    event = UndoEvent(
        "redone" if forward else "undone", text=text, lines=tuple(number for number, _ in passed)
    )
    line, size = _line(id, None, saved.table.round, [event], of_undo=True)
    _move_head(db, id, target, saved.last, size, line)
    return event


def around(db: Database, saved: Saved, step: int) -> tuple[Table, Table] | None:
    """The table before and after this step, if both are still kept."""
    rows = db.run(
        "SELECT format, stat_blocks, data FROM snapshots WHERE table_id = ? AND step IN (?, ?) ORDER BY step",
        *(saved.id, step - 1, step),
    )
    tables = [snapshots.decode(db, saved.id, *row) for row in rows]
    return (tables[0], tables[1]) if len(tables) == 2 else None


def lines_from(db: Database, saved: Saved, step: int) -> tuple[int, ...]:
    """The numbers in the log of this step's move, and of those that have followed it."""
    rows = db.run(
        "SELECT number FROM log WHERE table_id = ? AND step <= ? "
        "AND number >= (SELECT line FROM snapshots WHERE table_id = ? AND step = ?) ORDER BY number",
        *(saved.id, saved.head, saved.id, step),
    )
    return tuple(number for (number,) in rows)


def note(db: Database, saved: Saved, event: Event) -> None:
    """Add a line to the log that is no move: undo and redo pass it by."""
    line, size = _line(saved.id, None, saved.table.round, [event])
    db.run(*line)
    db.run("UPDATE tables SET size = size + ?, lines = lines + 1 WHERE id = ?", size, saved.id)
    usage.require_storage_to_play(db, size)


def log(db: Database, saved: Saved, last: int, before: int | None = None) -> list[NumberedLine]:
    """The last lines before the one with this number, oldest first. Moves that are undone are left out."""
    return _read(db, saved, _BEFORE, min(before or 2**62, 2**62), last)[::-1]


def log_after(db: Database, saved: Saved, number: int, most: int) -> list[NumberedLine]:
    """The first lines after this one, with those that tell of an undo or a redo, for a reader to catch up."""
    return _read(db, saved, "number > ? ORDER BY number", number, most)


def told(db: Database, saved: Saved, last: int) -> list[tuple[int, str]]:
    """The last things that players were told, newest first, each with its round."""
    sql = "SELECT round, told FROM log WHERE table_id = ? AND step <= ? AND told != '' ORDER BY number DESC"
    return db.run(f"{sql} LIMIT ?", saved.id, saved.head, last)


def stored_lines(db: Database, saved: Saved) -> Iterator[StoredLine]:
    """All that `log` would give, newest first."""
    before = 2**62
    while page := _rows(db, saved, _BEFORE, before, 1000):
        yield from (row[1:] for row in page)
        before = page[-1][0]


def _rows(db: Database, saved: Saved, which: str, number: int, most: int) -> list[tuple[int, *StoredLine]]:
    return db.run(
        "SELECT number, at, round, text, events FROM log WHERE table_id = ? "
        f"AND (step IS NULL OR step <= ?) AND {which} LIMIT ?",
        *(saved.id, saved.head, number, most),
    )


def _read(db: Database, saved: Saved, which: str, number: int, most: int) -> list[NumberedLine]:
    rows = _rows(db, saved, which, number, most)
    try:
        return [
            NumberedLine(at, round, text, _events.decode(events), number=number)
            for number, at, round, text, events in rows
        ]
    except snapshots.UNDECODABLE as error:
        raise db.damaged() from error


def is_repeat(db: Database, saved: Saved, move_id: str) -> bool:
    """Whether a move of this id has counted or been refused before."""
    which = "WHERE table_id = ? AND move_id = ?"
    sql = f"SELECT 1 FROM seen {which} UNION ALL SELECT 1 FROM refused {which}"
    return bool(db.one(sql, *(saved.id, move_id) * 2))


def note_counted(db: Database, saved: Saved, move_id: str) -> None:
    if random.random() < 0.01:
        db.run(
            "DELETE FROM seen WHERE table_id = ? AND move_id IN "
            "(SELECT move_id FROM seen WHERE table_id = ? ORDER BY version DESC LIMIT 1000000 OFFSET ?)",
            *(saved.id, saved.id, 2 * DEPTH),
        )
    db.run("INSERT INTO seen VALUES (?, ?, ?)", saved.id, move_id, saved.version)


def note_refusal(db: Database, saved: Saved, move_id: str, expires: float) -> None:
    """Remember that this move was refused, for as long as a slower copy of it could still be accepted."""
    # Another process may have a clock that is a little behind.
    db.run("DELETE FROM refused WHERE table_id = ? AND expires < ?", saved.id, int(time.time()) - 60)
    db.run("INSERT INTO refused VALUES (?, ?, ?) ON CONFLICT DO NOTHING", saved.id, move_id, int(expires))


def has_counted(db: Database, saved: Saved, move_id: str) -> bool:
    return bool(db.one("SELECT 1 FROM seen WHERE table_id = ? AND move_id = ?", saved.id, move_id))


def touch(db: Database, id: int | None = None) -> None:
    """Have the screens of this table, or of all the GM's, look again at what is not in the history."""
    which, ids = ("", ()) if id is None else (" AND id = ?", (id,))
    for changed in db.run(
        f"UPDATE tables SET version = version + 1 WHERE gm_id = ? AND deleted IS NULL{which} "
        "RETURNING id, version",
        *(db.gm, *ids),
    ):
        db.connection.announce(*changed)


def _line(
    id: int,
    step: int | None,
    round: int,
    events: Sequence[Event],
    signed: str = "",
    told: str = "",
    *,
    of_undo: bool = False,
) -> tuple[Statement, int]:
    """What adds a line to the log, and its size. The table's count of lines must be raised after it."""
    text, data = " ".join(news(events)) + (f" ({signed})" if signed else ""), encoded(events)
    sql = f"INSERT INTO log VALUES (?, {_NEXT_LINE}, ?, ?, ?, ?, ?, ?, ?)"
    row = (id, id, step, int(time.time()), round, text, data, int(of_undo), told)
    return (sql, *row), len(text + data + told)


def encoded(events: Sequence[Event]) -> str:
    """Without the fields that say nothing, which are most of them."""
    stated = [{name: it for name, it in vars(each).items() if it not in (None, "", ())} for each in events]
    return msgspec.json.encode(stated).decode()


def _snapshot(
    db: Database,
    id: int,
    step: int,
    by: int | None,
    may_take_back: Mapping[int, int],
    table: Table,
    before: Table,
) -> tuple[Statement, int]:
    """What stores this table, and its size. It goes with the next line that the log gets."""
    ids, data = snapshots.encode(db, table)
    sql = f"INSERT INTO snapshots VALUES (?, ?, ?, {_NEXT_LINE}, ?, ?, ?, ?)"
    size = len(data) + snapshots.keep_stat_blocks(db, id, table, before)
    return (sql, id, step, by, id, FORMAT, ids, data, msgspec.json.encode(may_take_back).decode()), size


def _move_head(
    db: Database, id: int, head: int, last: int, growth: int, *along: Statement, lines: int = 1
) -> int:
    sql = (
        "UPDATE tables SET head = ?, last = ?, version = version + 1, played = ?, size = size + ?, "
        "lines = lines + ? WHERE id = ? RETURNING version"
    )
    version: int = db.connection.run_together(*along, (sql, head, last, int(time.time()), growth, lines, id))[
        0
    ][0]
    db.connection.announce(id, version)
    return version


def _forget_redo(db: Database, saved: Saved) -> int:
    """This and the next give the bytes that they free."""
    id, head = saved.id, saved.head
    freed = db.run(
        "DELETE FROM log WHERE table_id = ? AND step > ? "
        "AND number > (SELECT line FROM snapshots WHERE table_id = ? AND step = ?) "
        "RETURNING length(text) + length(events) + length(told)",
        *(id, head, id, head),
    )
    freed += db.run("DELETE FROM snapshots WHERE table_id = ? AND step > ? RETURNING length(data)", id, head)
    return sum(size for (size,) in freed)


def _forget_oldest(db: Database, id: int, head: int, by: int | None) -> int:
    """The GM's move pushes out the GM's oldest. A seat's pushes out only a step between two seats' moves."""
    if by is None:
        freed = db.run(
            "DELETE FROM snapshots WHERE table_id = ? AND step < (SELECT step - 1 FROM snapshots "
            "WHERE table_id = ? AND seat IS NULL ORDER BY step DESC LIMIT 1 OFFSET ?) RETURNING length(data)",
            *(id, id, DEPTH - 2),  # the new step is not stored yet
        )
    else:
        freed = db.run(
            "DELETE FROM snapshots WHERE table_id = ? AND step = ? AND seat IS NOT NULL AND EXISTS "
            "(SELECT 1 FROM snapshots WHERE table_id = ? AND step = ? AND seat IS NOT NULL) "
            "RETURNING length(data)",
            *(id, head - DEPTH - 1, id, head - DEPTH),
        )
    return sum(size for (size,) in freed)
