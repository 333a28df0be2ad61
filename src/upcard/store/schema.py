"""The layout of the data, for both engines. To change it, raise FORMAT and add a step to migration.py.

Times are seconds since 1970, and sizes are bytes. Each engine fills in {id} and {small}.
"""

SCHEMA = """
CREATE TABLE gms (
    id {id},
    created INTEGER NOT NULL,
    used INTEGER NOT NULL,  -- the last change to the library or the list of tables
    usual INTEGER,  -- the table that is meant when none is named
    library_stamp TEXT NOT NULL DEFAULT ''  -- changes with the library
);
CREATE TABLE tables (
    id {id},
    gm_id INTEGER NOT NULL REFERENCES gms ON DELETE CASCADE,
    name TEXT NOT NULL,
    folded TEXT,  -- NULL while it is deleted, which frees its name
    head INTEGER NOT NULL DEFAULT 0,  -- the step that the table stands at, which undo moves back
    last INTEGER NOT NULL DEFAULT 0,  -- the step that redo can reach
    version INTEGER NOT NULL DEFAULT 0,  -- rises with every change that a screen might show
    joining INTEGER NOT NULL DEFAULT 1,
    seats INTEGER NOT NULL DEFAULT 0,  -- how many it has ever had
    played INTEGER NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER,
    UNIQUE (gm_id, folded)
);
CREATE INDEX deleted_tables ON tables (deleted) WHERE deleted IS NOT NULL;
CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step INTEGER,  -- NULL for a line that is no move, and that undo leaves alone
    at INTEGER NOT NULL,
    round INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) {small};
CREATE TABLE snapshots (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    step INTEGER NOT NULL,
    seat INTEGER,  -- who made the move, or NULL for the GM
    line INTEGER NOT NULL,  -- its number in the log
    format INTEGER NOT NULL,
    stat_blocks TEXT NOT NULL,  -- the ids of those that it uses
    data BLOB NOT NULL,
    PRIMARY KEY (table_id, step)
);
CREATE INDEX moves_of_the_gm ON snapshots (table_id, step) WHERE seat IS NULL;
CREATE TABLE stat_blocks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (table_id, id)
);
CREATE TABLE seen (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    move_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (table_id, move_id)
) {small};
CREATE TABLE refused (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    move_id TEXT NOT NULL,
    expires INTEGER NOT NULL,
    PRIMARY KEY (table_id, move_id)
) {small};
CREATE TABLE keys (
    id {id},
    gm_id INTEGER NOT NULL REFERENCES gms ON DELETE CASCADE,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    role TEXT NOT NULL,
    number INTEGER NOT NULL DEFAULT 0,  -- of a seat, among its table's
    digest TEXT NOT NULL UNIQUE,
    for_gm TEXT NOT NULL DEFAULT '',  -- see sealing.py
    for_tv TEXT NOT NULL DEFAULT '',
    plain TEXT NOT NULL DEFAULT '',  -- only of the owner's own key, which is printed at each start
    state TEXT  -- what a seat has asked for and been told
);
CREATE INDEX keys_of_a_table ON keys (table_id);
CREATE UNIQUE INDEX key_of_a_gm ON keys (gm_id) WHERE table_id IS NULL;
CREATE INDEX keys_under_a_gm ON keys (gm_id, table_id);
CREATE TABLE claims (
    seat INTEGER NOT NULL REFERENCES keys ON DELETE CASCADE,
    combatant TEXT NOT NULL,
    granted INTEGER NOT NULL,  -- 0 while the GM has yet to say yes
    PRIMARY KEY (seat, combatant)
) {small};
CREATE TABLE library (
    id {id},
    gm_id INTEGER NOT NULL REFERENCES gms ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    folded TEXT,  -- NULL while it is deleted
    size INTEGER NOT NULL,
    count INTEGER NOT NULL,  -- of its entries
    deleted INTEGER,
    replaced INTEGER NOT NULL DEFAULT 0,
    figures TEXT NOT NULL,  -- its entries without their stat blocks
    entries BLOB NOT NULL,
    UNIQUE (gm_id, kind, folded)
);
CREATE INDEX deleted_from_libraries ON library (deleted) WHERE deleted IS NOT NULL;
CREATE TABLE pictures (
    gm_id INTEGER NOT NULL REFERENCES gms ON DELETE CASCADE,
    id TEXT NOT NULL,
    added INTEGER NOT NULL,
    guest_of INTEGER,  -- the table, if one of its players added it
    data BLOB NOT NULL,
    PRIMARY KEY (gm_id, id)
);
CREATE TABLE remembered (name TEXT PRIMARY KEY, value TEXT NOT NULL) {small}
"""
