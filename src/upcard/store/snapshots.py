"""A table as bytes. Its stat blocks are stored apart, once each, so no move's size grows with them."""

import zlib
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from upcard.errors import UpcardError
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.events.families import FAMILIES, Event
from upcard.rules.table import Table
from upcard.store.connection import FORMAT
from upcard.store.database import Database

UNDECODABLE = (zlib.error, msgspec.DecodeError, TypeError, UpcardError)

_PARTS = [each.name for each in fields(Table) if each.name != "stat_blocks"]
# Most of a combatant's fields have their default, and leaving those out halves a table's JSON.
_DEFAULTS = {each.name: None if each.default is MISSING else each.default for each in fields(Combatant)}
_Brief = msgspec.defstruct("_Brief", [(name, Any, it) for name, it in _DEFAULTS.items()], omit_defaults=True)
_parts, _values = attrgetter(*_PARTS), attrgetter(*_DEFAULTS)

# While anything holds one of these, as a table's open screens do, it is not fetched or decoded again.
_tables: WeakValueDictionary[tuple[int, str, bytes], Table] = WeakValueDictionary()
_stat_blocks: WeakValueDictionary[tuple[int, str], StatBlock] = WeakValueDictionary()


@dataclass(frozen=True)
class Packed:
    """A table that is ready to be stored."""

    data: bytes
    stat_blocks: dict[str, bytes]

    @property
    def size(self) -> int:
        return len(self.data) + sum(map(len, self.stat_blocks.values()))


def packed(table: Table) -> Packed:
    return Packed(_pack_table(table), {id: pack(it) for id, it in table.stat_blocks.items()})


def _pack_table(table: Table) -> bytes:
    combatants = [_Brief(*_values(one)) for one in table.combatants]
    return pack(dict(zip(_PARTS, _parts(table), strict=True), combatants=combatants))


def pack(value: object) -> bytes:
    packer = zlib.compressobj(1, wbits=13, memLevel=5)  # setting up the usual sizes costs more than a table
    return packer.compress(msgspec.json.encode(value)) + packer.flush()


def read_event(_: type, given: Any) -> Event:
    """For msgspec, which cannot tell an event's family by itself."""
    if not (isinstance(given, dict) and (family := FAMILIES.get(given.get("kind", "")))):
        raise TypeError("That is no event.")
    return msgspec.convert(given, family)


def encode(db: Database, table: Table) -> tuple[str, bytes]:
    """The ids of its stat blocks, and all the rest."""
    ids, data = " ".join(table.stat_blocks), _pack_table(table)
    _tables[db.gm, ids, data] = table
    return ids, data


def keep_stat_blocks(db: Database, table_id: int, table: Table, before: Table) -> int:
    """Store those that this table has never had, and give their size."""
    if table.stat_blocks is before.stat_blocks:
        return 0
    new = {id: pack(block) for id, block in table.stat_blocks.items() if id not in before.stat_blocks}
    return sum(keep_stat_block(db, table_id, id, data) for id, data in new.items())


def keep_stat_block(db: Database, table_id: int, id: str, data: bytes) -> int:
    sql = "INSERT INTO stat_blocks VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING length(data)"
    return db.one(sql, table_id, id, data) or 0


def kept_stat_blocks(db: Database, table_id: int, ids: list[str]) -> tuple[StatBlock, ...]:
    """Those of these that the table has ever had."""
    sql = "SELECT 1 FROM stat_blocks WHERE table_id = ? AND id = ?"
    return tuple(_stat_block(db, table_id, id) for id in ids if db.one(sql, table_id, id))


def decode(db: Database, table_id: int, format: int, ids: str, data: bytes) -> Table:
    if (table := _tables.get((db.gm, ids, data))) is not None:
        return table
    if not isinstance(ids, str):
        raise db.damaged()
    blocks = {id: _stat_block(db, table_id, id) for id in ids.split()}
    try:
        text = zlib.decompress(data)
        if format == FORMAT:
            table = msgspec.json.decode(text, type=Table, dec_hook=read_event)
        else:
            from upcard.store.migrations import upgraded

            table = msgspec.convert(upgraded(msgspec.json.decode(text), format), Table, dec_hook=read_event)
    except UNDECODABLE as error:
        raise db.damaged() from error
    if any(one.stat_block and one.stat_block not in blocks for one in table.combatants):
        raise db.damaged()
    table = _tables[db.gm, ids, data] = table.with_stat_blocks(blocks)
    return table


def _stat_block(db: Database, table_id: int, id: str) -> StatBlock:
    if (block := _stat_blocks.get((db.gm, id))) is None:
        data = db.one("SELECT data FROM stat_blocks WHERE table_id = ? AND id = ?", table_id, id)
        try:
            block = _stat_blocks[db.gm, id] = _decoded_block(data)
        except UNDECODABLE as error:
            raise db.damaged() from error
    return block


@lru_cache(maxsize=256)  # many tables have the same goblin
def _decoded_block(data: bytes) -> StatBlock:
    return msgspec.json.decode(zlib.decompress(data), type=StatBlock)
