"""Keys and seats. They live outside the history, so undo never moves them."""

import time
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from upcard.errors import Forbidden, Illegal, Unknown
from upcard.store.backups import revocations
from upcard.store.connection import NOBODY, OWNER
from upcard.store.database import Database
from upcard.store.key import LINKS, Key, Role, secrets_of
from upcard.store.sealing import digest, new_code, new_key, seal

_COLUMNS = "keys.id, plain, role, table_id, keys.gm_id, number, digest, for_gm, for_tv"
_SECRETS_KEPT = 32


class Claim(Struct, frozen=True):
    seat: int
    combatant: str
    granted: bool


_Seating = tuple[tuple[Key, ...], tuple[Claim, ...], dict[int, str], bool]


def look_up(db: Database, text: str) -> Key | None:
    """The key with this text, of any GM. A host knows none of the owner's, and a laptop no others."""
    if not (text.isascii() and 0 < len(text) <= 64):
        return None
    rows = db.run(
        f"SELECT {_COLUMNS} FROM keys LEFT JOIN tables ON tables.id = table_id "
        "WHERE digest = ? AND deleted IS NULL",
        digest(text),
    )
    key = Key(rows[0][0], text, *rows[0][2:]) if rows else None
    return key if key and (key.gm == OWNER) == (db.limits is None) else None


class Stored(NamedTuple):
    """A table's keys and seats as one reader has found them. Equal ones read alike."""

    rows: tuple[tuple[Any, ...], ...]
    reader: Key | None
    readers_text: str
    """Keys are equal whatever their text."""

    def read(self) -> _Seating:
        """Its keys, oldest first; its claims; its seats' states; and whether it is open to joining."""
        rows = self.rows
        # On a laptop the GM's key need not be shown.
        reader = next((Key(*row[:9]) for row in rows if row[1]), self.reader)
        keys = {row[0]: Key(*row[:9]) for row in rows}.values()
        return (
            tuple(replace(it, key=it.shown_to(reader)) if reader and it.role in LINKS else it for it in keys),
            tuple(Claim(row[0], row[10], bool(row[11])) for row in rows if row[10] is not None),
            {row[0]: row[9] for row in rows if row[9]},
            any(row[12] for row in rows),
        )


def seating_of(db: Database, table_id: int) -> Stored:
    rows = db.run(
        f"SELECT {_COLUMNS}, state, combatant, granted, joining FROM tables "
        "JOIN keys ON table_id = tables.id LEFT JOIN claims ON seat = keys.id "
        "WHERE tables.id = ? AND tables.gm_id = ? AND deleted IS NULL UNION ALL "
        f"SELECT {_COLUMNS}, NULL, NULL, NULL, 0 FROM keys WHERE gm_id = ? AND table_id IS NULL "
        "ORDER BY 1, 11",
        *(table_id, db.gm, db.gm),
    )
    reader = db.key if db.key and db.key.role in ("gm", "tv") else None
    return Stored(tuple(rows), reader, reader.key if reader else "")


def gm_key(db: Database) -> Key:
    """The GM's own key. A GM who has none yet is given one."""
    if db.key and db.key.role == "gm":
        return db.key
    with db.writing():
        rows = db.run(f"SELECT {_COLUMNS} FROM keys WHERE gm_id = ? AND table_id IS NULL", db.gm)
        if db.gm == NOBODY or (rows and db.gm != OWNER):
            raise Forbidden("Only the GM can do that.")
        if db.gm == OWNER and not rows and db.recall("hosted"):  # the owner's key is kept in plain
            raise Illegal(
                f"{db.path.parent} is a host's folder. For tables of your own, set UPCARD_HOME to another."
            )
        return Key(*rows[0]) if rows else _store(db, _gms_own(db, new_key(), _new_secret(db)))


def change_gm_key(db: Database) -> Key:
    """The links stay as they are, but are sealed under a new secret, which the old key never opened."""
    with db.writing():
        old = gm_key(db)
        if not db.one("SELECT 1 FROM keys WHERE id = ?", old.id):
            raise Forbidden("That key has already been changed.")
        secret = _new_secret(db)
        rows = db.run(f"SELECT {_COLUMNS} FROM keys WHERE gm_id = ? AND table_id IS NOT NULL", db.gm)
        links = (Key(*row) for row in rows if row[2] in LINKS)
        resealed = [(seal(each.shown_to(old), secret, each.digest), each.digest) for each in links]
        db.run_for_each("UPDATE keys SET for_gm = ? WHERE digest = ?", resealed)
        db.run_for_each("UPDATE revoked SET for_gm = ? WHERE successor = ?", resealed)
        secrets = " ".join([secret, *secrets_of(old)][:_SECRETS_KEPT])
        return _store(db, _gms_own(db, new_key(), secrets), instead_of=old)


def replace_lost_gm_key(db: Database) -> Key:
    """Without the old key no link can be read, so every table gets new ones, even if deleted. Seats stay."""
    [old] = db.run(f"SELECT {_COLUMNS} FROM keys WHERE gm_id = ? AND table_id IS NULL", db.gm)
    key = _store(db, _gms_own(db, new_key(), _new_secret(db)), instead_of=Key(*old))
    for (id,) in db.run("SELECT id FROM tables WHERE gm_id = ?", db.gm):
        new_links(db.of(key), id)
    return key


def new_links(db: Database, table_id: int) -> None:
    """Give a table its links, in place of any that it has."""
    gm, old = gm_key(db), _links(db, table_id)
    tv = _store(db, _link(gm, "tv", table_id, new_key()), old.get("tv"))
    _store(db, _link(gm, "watch", table_id, new_key()), old.get("watch"))
    _store(db, _link(gm, "join", table_id, new_code(hosted=bool(db.limits)), tv.key), old.get("join"))


def new_join_code(db: Database, table_id: int) -> None:
    gm, old = gm_key(db), _links(db, table_id)
    code = new_code(hosted=bool(db.limits))
    _store(db, _link(gm, "join", table_id, code, old["tv"].shown_to(gm)), old["join"])


def new_seat(db: Database, table_id: int) -> Key:
    number = db.one(
        "UPDATE tables SET seats = seats + 1 WHERE id = ? AND gm_id = ? RETURNING seats", table_id, db.gm
    )
    if number is None:
        raise Unknown("There is no such table. It may have been deleted.")
    text = new_key()
    return _store(db, Key(0, text, "seat", table_id, db.gm, number, digest(text)))


def revoke(db: Database, id: int) -> None:
    _remove(db, id, None)


def claim(db: Database, seat: int, combatant: str, *, granted: bool) -> None:
    db.run(
        "INSERT INTO claims SELECT id, ?, ? FROM keys WHERE id = ? AND gm_id = ? "
        "ON CONFLICT (seat, combatant) DO UPDATE SET granted = excluded.granted",
        *(combatant, int(granted), seat, db.gm),
    )


def release(db: Database, seat: int, combatant: str) -> None:
    db.run(
        "DELETE FROM claims WHERE seat = (SELECT id FROM keys WHERE id = ? AND gm_id = ?) AND combatant = ?",
        *(seat, db.gm, combatant),
    )


def set_seat_state(db: Database, seat: int, text: str) -> None:
    db.run("UPDATE keys SET state = ? WHERE id = ? AND gm_id = ?", text, seat, db.gm)


def set_joining(db: Database, table_id: int, allowed: bool) -> None:
    changed = db.run(
        "UPDATE tables SET joining = ? WHERE id = ? AND gm_id = ? AND joining != ? RETURNING id",
        *(int(allowed), table_id, db.gm, int(allowed)),
    )
    if changed and not db.url:
        db.connection.after_commit(partial(revocations.note, db.path, (table_id, allowed)))


def _new_secret(db: Database) -> str:
    """The owner's key is kept in plain, so that secret hides nothing. It is the same in every backup."""
    return "owner" if db.gm == OWNER else new_key()


def _gms_own(db: Database, text: str, secrets: str) -> Key:
    return Key(0, text, "gm", None, db.gm, 0, mark := digest(text), seal(secrets, text, mark))


def _link(gm: Key, role: Role, table_id: int, text: str, tv: str = "") -> Key:
    mark, secret = digest(text), secrets_of(gm)[0]
    return Key(0, text, role, table_id, gm.gm, 0, mark, seal(text, secret, mark), tv and seal(text, tv, mark))


def _links(db: Database, table_id: int) -> dict[Role, Key]:
    rows = db.run(f"SELECT {_COLUMNS} FROM keys WHERE gm_id = ? AND table_id = ?", db.gm, table_id)
    return {row[2]: Key(*row) for row in rows if row[2] in LINKS}


def _store(db: Database, key: Key, instead_of: Key | None = None) -> Key:
    plain = key.key if key.role == "gm" and key.gm == OWNER else ""
    if instead_of:
        _remove(db, instead_of.id, (key.digest, key.for_gm, key.for_tv, plain))
    id = db.one(
        "INSERT INTO keys (gm_id, table_id, role, number, digest, for_gm, for_tv, plain) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        *(key.gm, key.table_id, key.role, key.number, key.digest, key.for_gm, key.for_tv, plain),
    )
    return replace(key, id=id)


def _remove(db: Database, id: int, successor: revocations.Successor | None) -> None:
    gone = db.one("DELETE FROM keys WHERE id = ? AND gm_id = ? RETURNING digest", id, db.gm)
    if gone and db.url:
        db.run(
            "INSERT INTO revoked VALUES (?, ?, ?, ?, ?)",
            gone,
            int(time.time()),
            *(successor or ("",) * 3)[:3],
        )
    elif gone:
        db.connection.after_commit(partial(revocations.note, db.path, (gone, successor)))
