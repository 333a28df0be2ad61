"""Keys and seats. They live outside the history, so undo never moves them."""

import secrets
from dataclasses import dataclass
from typing import Literal

from upcard.store.database import Database

Role = Literal["gm", "join", "tv", "watch", "seat"]
LINKS: tuple[Role, ...] = ("join", "tv", "watch")
"""The keys that each table has one of."""

# A join code may be typed from a TV, so it has no letters that look like digits.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


@dataclass(frozen=True)
class Key:
    id: int
    key: str
    role: Role
    table_id: int | None
    """None for the GM's, which opens every table."""


@dataclass(frozen=True)
class Claim:
    seat: int
    combatant: str
    granted: bool


def cut(db: Database, role: Role, table_id: int | None) -> Key:
    key = (
        "".join(secrets.choice(_CODE_LETTERS) for _ in range(8)) if role == "join" else secrets.token_hex(16)
    )
    id = db.one("INSERT INTO keys (key, role, table_id) VALUES (?, ?, ?) RETURNING id", key, role, table_id)
    return Key(id, key, role, table_id)


def look_up(db: Database, key: str) -> Key | None:
    rows = db.run("SELECT * FROM keys WHERE key = ?", key) if key.isascii() else []
    return Key(*rows[0]) if rows else None


def opening(db: Database, table_id: int | None) -> list[Key]:
    """The keys that open this table, oldest first. With no table, only the GM's."""
    rows = db.run("SELECT * FROM keys WHERE table_id IS NULL OR table_id = ? ORDER BY id", table_id)
    return [Key(*row) for row in rows]


def revoke(db: Database, id: int) -> None:
    db.run("DELETE FROM keys WHERE id = ?", id)


def claims(db: Database, table_id: int) -> list[Claim]:
    rows = db.run(
        "SELECT seat, combatant, granted FROM claims JOIN keys ON id = seat WHERE table_id = ? ORDER BY seat",
        table_id,
    )
    return [Claim(seat, combatant, bool(granted)) for seat, combatant, granted in rows]


def claim(db: Database, seat: int, combatant: str, *, granted: bool) -> None:
    db.run("INSERT OR REPLACE INTO claims VALUES (?, ?, ?)", seat, combatant, granted)


def release(db: Database, seat: int, combatant: str) -> None:
    db.run("DELETE FROM claims WHERE seat = ? AND combatant = ?", seat, combatant)


def joining(db: Database, table_id: int) -> bool:
    return bool(db.one("SELECT joining FROM tables WHERE id = ?", table_id))


def set_joining(db: Database, table_id: int, allowed: bool) -> None:
    db.run("UPDATE tables SET joining = ? WHERE id = ?", allowed, table_id)
