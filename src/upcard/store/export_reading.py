"""Checking an export. Each part is packed as soon as it is read, so a big file takes little memory."""

import zlib
from codecs import BOM_UTF8, getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, is_dataclass
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw

from upcard import limits
from upcard.errors import Unreadable, UpcardError
from upcard.rules.audit import audit
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.table import Table
from upcard.store import history, library, snapshots
from upcard.store.connection import FORMAT
from upcard.store.database import Limits
from upcard.store.errors import Full
from upcard.store.exports import Everything, Export, ExportedTable
from upcard.store.history import Line, StoredLine
from upcard.store.json_parts import TOO_LONG, TooMany, loaded, members, objects, require_short_texts
from upcard.store.migrations import upgraded
from upcard.text.cleaning import clean, is_one_line, one_line, texts_in

_YEAR_3000 = 32_503_680_000
_BATCH = 50_000  # bytes of log
# No export that Upcard writes has room for this many.
_FIELDS, _THINGS, _LINES, _CARDS_VALUES = 100, 400_000, 2_000_000, 200_000
_NONE, _EMPTY = Raw(b"[]"), Raw(b"{}")


@dataclass(frozen=True)
class Log:
    batches: tuple[bytes, ...] = ()
    lines: int = 0
    size: int = 0
    """Once it is stored."""

    def newest_first(self) -> Iterator[list[StoredLine]]:
        for batch in reversed(self.batches):
            yield msgspec.json.decode(zlib.decompress(batch), type=list[StoredLine])


@dataclass(frozen=True)
class ReadTable:
    name: str
    packed: snapshots.Packed
    log: Log
    digest: bytes | None
    """None if it is blank."""


@dataclass(frozen=True)
class Contents:
    everything: bool
    tables: list[ReadTable]
    pictures: dict[str, bytes]
    usual: str | None = None
    kept: dict[library.Kind, list[tuple[library.Row, bytes]]] = field(default_factory=dict)
    """Each with its digest."""


def read(data: bytes, file: str, host: Limits | None = None) -> Contents:
    """What is more than a `host` allows any GM is not read at all."""
    try:
        _require_utf_8(data)
        require_short_texts(data)
        given = members(memoryview(data)[len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0 :], _FIELDS)
        version = msgspec.json.decode(given["upcard"], type=int)
    except UnicodeDecodeError as error:
        raise Unreadable(f"{file} is not UTF-8 text. Save it as UTF-8, or export the table again.") from error
    except (KeyError, ValueError, msgspec.DecodeError, RecursionError, Unreadable) as error:
        raise Unreadable(
            f"{file} is not a whole table exported by Upcard. Export it again or, if it holds "
            "characters or monsters, add it to a table."
        ) from error
    if version > FORMAT:
        raise Unreadable(f"{file} was exported by a newer Upcard. Update Upcard to open it.")
    try:
        limits.within("Its format", version, 1, FORMAT)
        if "tables" in given:
            return _everything(given, version, host)
        _require_fields(given, Export)
        return Contents(False, [_table(given, version, "")], _pictures(given))
    except Full:
        raise
    except UpcardError as error:
        fault = one_line(str(error)[:300]).rstrip(".")
        raise Unreadable(f"{file} is damaged: {fault}. Export it again.") from error


def digest_of_table(table: Table, newest_first: Iterable[StoredLine]) -> bytes | None:
    """It tells whether two are the same, as `digest_of_entries` does."""
    compared = [getattr(table, each.name) for each in fields(Table) if each.compare]
    digest, blank = sha256(msgspec.json.encode(compared, order="sorted")), table == Table()
    for at, round, text, _ in newest_first:
        digest.update(f"{at} {round} {text}\n".encode())
        blank = False
    return None if blank else digest.digest()


def digest_of_entries(kind: library.Kind, entries: Iterable[Entry]) -> bytes:
    """A monster is the same one under another name."""
    counting = [each.name for each in fields(Entry) if kind != "monster" or each.name != "name"]
    compared = [[getattr(entry, name) for name in counting] for entry in entries]
    return sha256(msgspec.json.encode(compared, order="sorted")).digest()


def _require_utf_8(data: bytes) -> None:
    decoder = getincrementaldecoder("utf-8")()
    for start in range(0, len(data), 2**20):
        decoder.decode(data[start : start + 2**20])


def _everything(given: dict[str, Raw], version: int, host: Limits | None) -> Contents:
    _require_fields(given, Everything)
    most_tables, most_kept = (host.tables, host.library) if host else (_THINGS, _THINGS)
    with _at("tables"), _allowed(host, most_tables, "tables"):
        unread_tables = objects(given["tables"], most_tables)
    with _at("monsters"), _allowed(host, most_kept, "monsters"):
        unread_monsters = objects(given.get("monsters", _NONE), most_kept)
    with _at("encounters"), _allowed(host, most_kept, "encounters"):
        unread_encounters = members(given.get("encounters", _EMPTY), most_kept)
    tables, monsters, encounters, left = [], [], [], most_kept - len(unread_monsters)
    for place, part in enumerate(unread_tables):
        with _at(where := f"tables[{place}]"):
            _require_fields(its := members(part, _FIELDS), ExportedTable)
            tables.append(_table(its, version, f"{where}."))
    for place, part in enumerate(unread_monsters):
        entry: Entry = _read(part, Entry, f"monsters[{place}]")
        if entry.bonus is None:
            raise Unreadable(f"{entry.name} has no bonus.")
        monsters.append((library.row_of(entry.name, [entry]), digest_of_entries("monster", [entry])))
    for name, part in unread_encounters.items():
        with _at(where := f"the encounter {clean(name)}"):
            unread = objects(part, limits.COMBATANTS)
        with _allowed(host, most_kept, "monsters and entries of encounters"):
            if (left := left - len(unread)) < 0:
                raise TooMany(TOO_LONG)
        entries = [_read(each, Entry, where) for each in unread]
        encounters.append((library.row_of(clean(name), entries), digest_of_entries("encounter", entries)))
    usual = _read(given.get("usual", Raw(b"null")), str | None, "usual")
    return Contents(True, tables, _pictures(given), usual, {"monster": monsters, "encounter": encounters})


def _table(given: dict[str, Raw], version: int, where: str) -> ReadTable:
    if not given.keys() >= {"name", "table", "log"}:
        raise Unreadable("a part of it is missing")
    name = clean(_read(given["name"], str, f"{where}name"))
    with _at(f"{where}table"):
        parts = members(given["table"], _FIELDS)
        cards = members(parts.pop("stat_blocks", _EMPTY), 2 * limits.COMBATANTS)
        if sum(map(len, parts.values())) > limits.EXPORT_BYTES / 2:  # before it is copied
            raise TooMany(TOO_LONG)
        table: Table = _converted(upgraded(loaded(msgspec.json.encode(parts)), version), Table)
    table = table.with_stat_blocks(
        {id: _read(part, StatBlock, f"{where}table.stat_blocks") for id, part in cards.items()}
    )
    audit(table)
    with _at(f"{where}log"):
        log = _log(objects(given["log"], _LINES))
    lines = (line for batch in log.newest_first() for line in reversed(batch))
    return ReadTable(name, snapshots.packed(table), log, digest_of_table(table, lines))


def _log(unread: list[Raw]) -> Log:
    batches, batch, size, batched = [], [], 0, 0
    for number, part in enumerate(unread, 1):
        line: Line = _converted(loaded(part), Line)
        limits.within("A time", line.at, 0, _YEAR_3000)
        limits.within("A round", line.round, 0, 10**9)
        if not all(map(is_one_line, texts_in(line.events))):
            raise Unreadable("its log does not add up")
        text, events = one_line(line.text), history.encoded(line.events)
        batch.append((line.at, line.round, text, events))
        size, batched = size + len(text) + len(events), batched + len(part)
        if batched > _BATCH or number == len(unread):
            batches.append(snapshots.pack(batch))
            batch, batched = [], 0
    return Log(tuple(batches), len(unread), size)


def _pictures(given: dict[str, Raw]) -> dict[str, bytes]:
    with _at("pictures"):
        unread = members(given.get("pictures", _EMPTY), _THINGS)
        return {id: msgspec.json.decode(part, type=bytes) for id, part in unread.items()}


@contextmanager
def _at(where: str) -> Iterator[None]:
    """msgspec speaks of types, but it does say where."""
    try:
        yield
    except (msgspec.DecodeError, RecursionError) as error:
        within = str(error).partition(" - at `$")[2].partition("`")[0]
        raise Unreadable(f"something is wrong or missing at {where}{within}") from error


@contextmanager
def _allowed(host: Limits | None, most: int, what: str) -> Iterator[None]:
    try:
        yield
    except TooMany as error:
        if host:
            raise Full(f"That export has more {what} than the {most:,} that this host allows.") from error
        raise


def _read(part: Raw, kind: Any, where: str) -> Any:
    with _at(where):
        return _converted(loaded(part, _CARDS_VALUES), kind)


def _converted(given: object, kind: Any) -> Any:
    converted = msgspec.convert(given, kind, dec_hook=snapshots.read_event)
    _require_known(given, converted)
    return converted


def _require_fields(given: dict[str, Any], kind: Any) -> None:
    """Refuse a field that reading would pass over: a misspelt "hidden" would show a secret to everyone."""
    if unknown := given.keys() - kind.__dataclass_fields__.keys():
        raise Unreadable(f"There is no field called “{one_line(min(unknown)[:40])}”.")


def _require_known(given: object, read: object) -> None:
    if isinstance(given, list) and isinstance(read, tuple):
        for pair in zip(given, read, strict=True):
            _require_known(*pair)
    elif isinstance(given, dict) and isinstance(read, dict):
        for pair in zip(given.values(), read.values(), strict=False):
            _require_known(*pair)
    elif isinstance(given, dict) and is_dataclass(read):
        _require_fields(given, read)
        for name, value in given.items():
            if value and isinstance(value, list | dict):
                _require_known(value, getattr(read, name))
