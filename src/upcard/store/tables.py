"""A GM's list of tables."""

import time

from upcard.errors import Illegal
from upcard.rules.table import Table
from upcard.store import channels, history, keys, merging, snapshots, usage
from upcard.store.database import Database
from upcard.store.history import Saved
from upcard.text.cleaning import fold

GONE = -1
"""The version of a table that has been deleted."""
_EMPTY_SIZE = 2000  # its rows and keys
_BLANK = snapshots.packed(Table())
NEW_SIZE = _EMPTY_SIZE + _BLANK.size


def create(db: Database, name: str) -> Saved:
    _require_unused(db, name)
    usage.require_table_allowed(db)
    id = db.one(
        "INSERT INTO tables (gm_id, name, folded, played, size, version) "
        "VALUES (?, ?, ?, ?, ?, -1) RETURNING id",
        *(db.gm, name, fold(name), int(time.time()), _EMPTY_SIZE),
    )
    keys.new_links(db, id)
    history.fill(db, id, _BLANK)
    usage.require_storage(db)
    return history.load(db, id)


def is_blank(db: Database, id: int) -> bool:
    """Whether the table has no move to its name, not even one that was undone."""
    logged = db.one("SELECT 1 FROM log WHERE table_id = ? LIMIT 1", id)
    return not logged and history.load(db, id).table == Table()


def names(db: Database) -> dict[int, str]:
    return dict(
        db.run("SELECT id, name FROM tables WHERE gm_id = ? AND folded IS NOT NULL ORDER BY folded", db.gm)
    )


def named(db: Database, name: str) -> int | None:
    id: int | None = db.one("SELECT id FROM tables WHERE gm_id = ? AND folded = ?", db.gm, fold(name))
    return id


def unused_name(db: Database, wanted: str) -> str:
    """This name or, if a table has it, this name with a number."""
    return next(merging.free_names([wanted], names(db).values(), merging.numbered))


def usual(db: Database) -> int | None:
    id: int | None = db.one(
        "SELECT usual FROM gms JOIN tables ON tables.id = usual "
        "WHERE gms.id = ? AND gm_id = gms.id AND deleted IS NULL",
        db.gm,
    )
    return id


def last_played(db: Database) -> int | None:
    id: int | None = db.one(
        "SELECT id FROM tables WHERE gm_id = ? AND deleted IS NULL ORDER BY played DESC, id DESC LIMIT 1",
        db.gm,
    )
    return id


def set_usual(db: Database, id: int) -> None:
    db.run("UPDATE gms SET usual = ? WHERE id = ?", id, db.gm)


def rename(db: Database, id: int, name: str) -> None:
    """This also brings back a table that was deleted, with its keys and seats."""
    _require_unused(db, name, id)
    db.run(
        "UPDATE tables SET name = ?, folded = ?, deleted = NULL WHERE id = ? AND gm_id = ?",
        *(name, fold(name), id, db.gm),
    )
    _note_use(db)
    history.touch(db)


def delete(db: Database, id: int) -> None:
    """It stays among the deleted things for a while, and none of its keys opens it meanwhile."""
    now = int(time.time())
    if db.run(
        "UPDATE tables SET folded = NULL, deleted = ?, played = ? WHERE id = ? AND gm_id = ? RETURNING id",
        *(now, now, id, db.gm),
    ):
        _note_use(db)
        channels.close(db, id)
        db.connection.announce(id, GONE)


def hand_over(db: Database, id: int, heir: Database, name: str) -> None:
    """Give a table that has waited for its GM to the heir, with its seats and new links."""
    usage.require_table_allowed(heir)
    name = unused_name(heir, name)
    db.run(
        "UPDATE tables SET gm_id = ?, name = ?, folded = ? WHERE id = ? AND gm_id = ?",
        *(heir.gm, name, fold(name), id, db.gm),
    )
    db.run("UPDATE keys SET gm_id = ? WHERE table_id = ? AND gm_id = ?", heir.gm, id, db.gm)
    # Nobody ever had its first GM's key. To revoke it would take the table out of earlier backups.
    db.run("DELETE FROM gms WHERE id = ?", db.gm)
    keys.new_links(heir, id)
    usage.require_storage(heir)


def _note_use(db: Database) -> None:
    """A table's own time goes when it is erased, and its GM must not then seem idle."""
    db.run("UPDATE gms SET used = ? WHERE id = ?", int(time.time()), db.gm)


def _require_unused(db: Database, name: str, own: int | None = None) -> None:
    if named(db, name) not in (None, own):
        raise Illegal(f"There is already a table called “{name}”. Choose another name.")
