"""Laying out a new database, and bringing an older data file up to today's format."""

import time
from contextlib import suppress

import msgspec

from upcard.rules.entry import Entry
from upcard.rules.errors import UpcardError
from upcard.store import backups, keys, library
from upcard.store.connection import FORMAT
from upcard.store.database import NOBODY, OWNER, Database
from upcard.store.errors import StoreError
from upcard.store.schema import SCHEMA

_FORMAT_1 = ("claims", "keys", "seen", "snapshots", "log", "tables", "shelf", "remembered")
_COPIES = (
    """INSERT INTO tables (id, gm_id, name, folded, head, last, version, joining, seats, played, size)
    SELECT id, 1, name, folded, head, (SELECT max(step) FROM old_snapshots WHERE table_id = t.id), version,
        joining, (SELECT count(*) FROM old_keys WHERE table_id = t.id AND role = 'seat'),
        (SELECT coalesce(max(at), 0) FROM old_log WHERE table_id = t.id),
        (SELECT sum(length(data)) FROM old_snapshots WHERE table_id = t.id)
        + (SELECT coalesce(sum(length(text)), 0) FROM old_log WHERE table_id = t.id)
    FROM old_tables t""",
    "INSERT INTO log SELECT table_id, step, step, at, round, text FROM old_log",
    # Each stays as it was written, and is upgraded if undo ever reaches it.
    "INSERT INTO snapshots SELECT table_id, step, NULL, step, 1, '', data FROM old_snapshots",
    "INSERT INTO seen SELECT * FROM old_seen",
    "UPDATE gms SET usual = (SELECT value FROM old_remembered WHERE name = 'table')",
    # No id is used twice: a phone may still hold one.
    "DELETE FROM sqlite_sequence WHERE name IN ('tables', 'keys')",
    "UPDATE sqlite_sequence SET name = substr(name, 5) WHERE name IN ('old_tables', 'old_keys')",
)


def migrate(db: Database) -> None:
    """All of it happens or none, and once, however many processes start together."""
    with db.of_gm(NOBODY).writing():
        found = db.connection.format()
        if found == FORMAT:
            return
        if found:
            backups.make(db.path, "before-upgrade")
            db.run("DROP INDEX keys_of_a_table")
            for name in _FORMAT_1:
                db.run(f"ALTER TABLE {name} RENAME TO old_{name}")
        db.connection.create(SCHEMA)
        db.run("INSERT INTO gms (created, used) VALUES (?, ?)", *[int(time.time())] * 2)
        if found:
            _from_format_1(db.of_gm(OWNER))
    if found:
        with suppress(StoreError):
            db.run("VACUUM")  # copying has doubled the file


def _from_format_1(db: Database) -> None:
    for statement in _COPIES:
        db.run(statement)
    keys.adopt(db, db.run("SELECT id, key, role, table_id FROM old_keys ORDER BY id"))
    db.run("INSERT INTO claims SELECT * FROM old_claims")
    for name, value in db.run("SELECT * FROM old_remembered WHERE name != 'table'"):
        db.remember(name, value)
    for kind, name, data in db.run("SELECT kind, name, entries FROM old_shelf"):
        try:
            entries = msgspec.json.decode(data, type=tuple[Entry, ...])
        except (msgspec.DecodeError, TypeError, UpcardError) as error:
            raise db.damaged() from error
        library.put(db, kind, name, entries)
    for name in _FORMAT_1:
        db.run(f"DROP TABLE old_{name}")
