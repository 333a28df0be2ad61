"""The GM's own monsters and prepared encounters, shared by all tables."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from upcard.rules.entry import Entry
from upcard.rules.errors import UpcardError
from upcard.rules.words import fold
from upcard.store.database import Database

Kind = Literal["monster", "encounter"]


def put(db: Database, kind: Kind, name: str, entries: Sequence[Entry]) -> None:
    data = msgspec.json.encode(list(entries)).decode()
    db.run("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", kind, fold(name), name, data)


def everything(db: Database, kind: Kind) -> dict[str, tuple[Entry, ...]]:
    rows = db.run("SELECT name, entries FROM shelf WHERE kind = ? ORDER BY folded", kind)
    try:
        return {name: msgspec.json.decode(data, type=tuple[Entry, ...]) for name, data in rows}
    except (msgspec.DecodeError, TypeError, UpcardError) as error:
        raise db.damaged() from error


def drop(db: Database, kind: Kind, name: str) -> None:
    db.run("DELETE FROM shelf WHERE kind = ? AND folded = ?", kind, fold(name))
