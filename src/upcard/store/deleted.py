"""Tables, monsters and encounters that were deleted or replaced, and can still be brought back."""

import time
from dataclasses import dataclass
from typing import Literal

from upcard.store.database import Database

DAYS = 30

Kind = Literal["table", "monster", "encounter"]


@dataclass(frozen=True)
class Deleted:
    kind: Kind
    id: int
    name: str
    at: int
    """Seconds since 1970."""
    replaced: bool
    """Another of the same name took its place."""


def listed(db: Database) -> list[Deleted]:
    """Newest first."""
    rows = db.run(
        "SELECT 'table', id, name, deleted, 0 FROM tables WHERE gm_id = ? AND deleted >= ? UNION ALL "
        "SELECT kind, id, name, deleted, replaced FROM library WHERE gm_id = ? AND deleted >= ? "
        "ORDER BY 4 DESC, 2 DESC",
        *(db.gm, _oldest()) * 2,
    )
    return [Deleted(kind, id, name, at, bool(replaced)) for kind, id, name, at, replaced in rows]


def forget_expired(db: Database) -> None:
    """Of every GM. Nothing else touches these rows, so it needs no GM's lock."""
    for table in ("tables", "library"):
        db.run(f"DELETE FROM {table} WHERE deleted < ?", _oldest())


def forget_oldest(db: Database, size: int) -> int:
    """Free this many bytes of the GM's storage if that can be done, and give how many were freed."""
    rows = db.run(
        "SELECT 'tables', id, size, deleted FROM tables WHERE gm_id = ? AND deleted IS NOT NULL UNION ALL "
        "SELECT 'library', id, size, deleted FROM library WHERE gm_id = ? AND deleted IS NOT NULL "
        "ORDER BY 4, 2",
        *(db.gm, db.gm),
    )
    freed = 0
    for table, id, its_size, _ in rows:
        if freed < size:
            db.run(f"DELETE FROM {table} WHERE id = ?", id)
            freed += its_size
    return freed


def _oldest() -> int:
    return int(time.time()) - DAYS * 86_400
