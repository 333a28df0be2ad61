"""A table as one JSON file. It holds the GM's secrets, and no keys."""

from dataclasses import dataclass, fields, is_dataclass, replace

import msgspec

from upcard.rules import limits
from upcard.rules.audit import audit
from upcard.rules.errors import Unreadable, UpcardError
from upcard.rules.table import Table
from upcard.rules.words import clean, one_line
from upcard.store.history import Line

FORMAT = 1
_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True)
class _Header:
    upcard: int


@dataclass(frozen=True)
class Export(_Header):
    name: str
    table: Table
    log: tuple[Line, ...]


def write(name: str, table: Table, log: list[Line]) -> bytes:
    data = msgspec.json.format(msgspec.json.encode(Export(FORMAT, name, table, tuple(log))), indent=1)
    # A file that could not be imported would be no backup, so decades of log give way.
    return write(name, table, log[len(log) // 4 + 1 :]) if log and len(data) > limits.FILE_BYTES else data


def read(data: bytes, file: str) -> Export:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(f"{file} is over {limits.FILE_BYTES // 10**6} MB, which no exported table is.")
    try:
        text = data.decode("utf-8-sig")
        given = msgspec.json.decode(text)
        version = msgspec.convert(given, _Header).upcard
    except UnicodeDecodeError as error:
        raise Unreadable(f"{file} is not UTF-8 text. Save it as UTF-8, or export the table again.") from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(
            f"{file} is not a whole table exported by Upcard. Export it again or, if it holds "
            "characters or monsters, add it to a table."
        ) from error
    if version > FORMAT:
        raise Unreadable(f"{file} was exported by a newer Upcard. Update Upcard to open it.")
    try:
        limits.within("Its format", version, 1, FORMAT)
        export = msgspec.convert(given, Export)
        require_known(given, export)
        audit(export.table)
        for line in export.log:
            limits.within("A time", line.at, 0, _YEAR_3000)
            limits.within("A round", line.round, 0, 10**9)
        log = tuple(replace(line, text=one_line(line.text)) for line in export.log)
        return replace(export, name=clean(export.name), log=log)
    except (msgspec.DecodeError, UpcardError) as error:
        fault = one_line(str(error)[:300]).rstrip(".")
        raise Unreadable(f"{file} is damaged: {fault}. Export the table again.") from error


def require_known(given: object, read: object) -> None:
    """Refuse a field that reading passed over: a misspelt "hidden" would show a secret to everyone."""
    if isinstance(given, list) and isinstance(read, tuple):
        for pair in zip(given, read, strict=True):
            require_known(*pair)
    elif isinstance(given, dict) and is_dataclass(read):
        known = {field.name for field in fields(read)}
        for name, value in given.items():
            if name not in known:
                raise Unreadable(f"There is no field called “{one_line(name[:40])}”.")
            require_known(value, getattr(read, name))
