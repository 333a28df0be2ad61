"""The layout of the data file. A release may add a migration, and never changes an earlier one."""

APPLICATION_ID = int.from_bytes(b"UPCD")

MIGRATIONS = [
    """
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        head INTEGER NOT NULL,  -- the step that the table stands at; undo moves it back
        version INTEGER NOT NULL DEFAULT 0,  -- rises with every change that a screen might show
        joining INTEGER NOT NULL DEFAULT 1
    );
    CREATE TABLE log (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        at INTEGER NOT NULL,
        round INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
    CREATE TABLE snapshots (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (table_id, step)
    );
    CREATE TABLE seen (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        move_id TEXT NOT NULL,
        version INTEGER NOT NULL,
        PRIMARY KEY (table_id, move_id)
    ) WITHOUT ROWID;
    CREATE TABLE keys (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key TEXT NOT NULL UNIQUE,
        role TEXT NOT NULL,
        table_id INTEGER REFERENCES tables ON DELETE CASCADE
    );
    CREATE INDEX keys_of_a_table ON keys (table_id, role);
    CREATE TABLE claims (
        seat INTEGER NOT NULL REFERENCES keys ON DELETE CASCADE,
        combatant TEXT NOT NULL,
        granted INTEGER NOT NULL,  -- 0 while the GM has yet to say yes
        PRIMARY KEY (seat, combatant)
    ) WITHOUT ROWID;
    CREATE TABLE shelf (
        kind TEXT NOT NULL,
        folded TEXT NOT NULL,
        name TEXT NOT NULL,
        entries TEXT NOT NULL,
        PRIMARY KEY (kind, folded)
    ) WITHOUT ROWID;
    CREATE TABLE remembered (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID
    """,
]
