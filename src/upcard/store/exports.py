"""Writing one table, or all that a GM has, as a JSON file. It holds the GM's secrets, and no keys."""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from msgspec import Raw

from upcard import limits
from upcard.errors import Illegal, Unreadable
from upcard.rules.creatures.entry import Entry
from upcard.rules.events.families import Event, UndoEvent
from upcard.rules.table import Table
from upcard.store import history, json_parts, library, pictures, tables
from upcard.store.connection import FORMAT
from upcard.store.database import Database
from upcard.store.history import Line, NumberedLine, Saved
from upcard.text.writing import counted

_PAGE = 1000
_FRAME = 1000  # bytes for the names of the file's own fields, and the line that says what is left out


@dataclass(frozen=True)
class _Header:
    upcard: int


@dataclass(frozen=True)
class ExportedTable:
    name: str
    table: Table
    log: tuple[Line, ...]


@dataclass(frozen=True)
class Export(ExportedTable, _Header):
    """One table."""

    pictures: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Everything(_Header):
    """All of a GM's tables, monsters, encounters and pictures."""

    tables: tuple[ExportedTable, ...]
    usual: str | None = None
    monsters: tuple[Entry, ...] = ()
    encounters: dict[str, tuple[Entry, ...]] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)


class _Room:
    """Turns each part into JSON as it comes, and refuses what could not be imported."""

    def __init__(self, refusal: str) -> None:
        self.left, self._refusal = limits.EXPORT_BYTES - _FRAME, refusal

    def take(self, part: object) -> Any:
        data = msgspec.json.encode(part)
        self.left -= len(data) + 1
        if self.left < 0:
            raise Illegal(self._refusal)
        return Raw(data)

    def take_line(self, stored: NumberedLine) -> Raw | Line:
        """Without its number. One that names other lines by theirs stays as it is, for `_renumbered`."""
        line = Line(stored.at, stored.round, stored.text, stored.events)
        data: Raw = self.take(line)
        return line if any(isinstance(each, UndoEvent) for each in line.events) else data

    def take_pictures(self, db: Database, ids: set[str]) -> dict[str, Any]:
        found = {id: self.take(data) for id in sorted(ids) if (data := pictures.get(db, id))}
        self.take(list(found))
        return found

    def take_table(self, saved: Saved) -> Any:
        try:
            json_parts.require_small(msgspec.json.encode(saved.table.with_stat_blocks({})))
        except Unreadable:
            raise Illegal(f"{saved.name} has too many effects to be imported. End some of them.") from None
        return self.take(saved.table)


def one_table(db: Database, saved: Saved, warn: Callable[[str], None]) -> bytes:
    """If it would be too big to import, its oldest lines give way, and both the log and `warn` say so."""
    room = _Room(f"{saved.name} is over {_megabytes()}, which could not be imported. Remove some combatants.")
    name, table = room.take(saved.name), room.take_table(saved)
    shown = room.take_pictures(db, pictures.used_at(saved.table))
    log: dict[int, Raw | Line] = {}
    lines = _newest_first(db, saved)
    for line in lines:
        try:
            log[line.number] = room.take_line(line)
        except Illegal:
            left_out = counted(1 + sum(1 for _ in lines), "line")
            warn(said := f"To stay within {_megabytes()}, the export left out {left_out} of the oldest log.")
            log[line.number] = Line(line.at, line.round, said)
    data = msgspec.json.encode(Export(FORMAT, name, table, _renumbered(log), shown))
    return msgspec.json.format(data, indent=1) if len(data) < limits.EXPORT_BYTES / 20 else data


def everything(db: Database) -> bytes:
    room = _Room(
        f"All of it together is over {_megabytes()}, which could not be imported. "
        "Export your biggest tables one by one, delete them, and then export the rest."
    )
    names, exported = tables.names(db), []
    for id in names:
        saved = history.load(db, id)
        log = {line.number: room.take_line(line) for line in _newest_first(db, saved)}
        room.take(ExportedTable(saved.name, None, ()))  # type: ignore[arg-type]
        exported.append(ExportedTable(saved.name, room.take_table(saved), _renumbered(log)))
    monsters = tuple(room.take(entry) for _, [entry] in library.each_whole(db, "monster"))
    encounters = {name: room.take(entries) for name, entries in library.each_whole(db, "encounter")}
    room.take(list(encounters))
    shown, usual = room.take_pictures(db, pictures.in_use(db)), names.get(tables.usual(db) or 0)
    return msgspec.json.encode(Everything(FORMAT, tuple(exported), usual, monsters, encounters, shown))


def _newest_first(db: Database, saved: Saved) -> Iterator[NumberedLine]:
    before = None
    while page := history.log(db, saved, _PAGE, before):
        yield from reversed(page)
        before = page[0].number


def _renumbered(newest_first: dict[int, Raw | Line]) -> tuple[Any, ...]:
    """Oldest first. An import numbers the lines from 1, so a reversal must name its line by that count."""
    numbers = list(reversed(newest_first))

    def new_numbers(lines: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(bisect(numbers, number) for number in lines)

    def event(it: Event) -> Event:
        if not isinstance(it, UndoEvent):
            return it
        return replace(it, lines=new_numbers(it.lines), taken_back=new_numbers(it.taken_back))

    return tuple(
        replace(line, events=tuple(map(event, line.events))) if isinstance(line, Line) else line
        for line in reversed(newest_first.values())
    )


def _megabytes() -> str:
    return f"{limits.EXPORT_BYTES / 10**6:g} MB"
