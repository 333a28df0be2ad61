"""Finding, making, renaming, deleting, exporting and importing tables."""

from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from upcard.rules import limits
from upcard.rules.errors import Illegal, Unknown
from upcard.rules.names import nearest
from upcard.rules.table import Table
from upcard.rules.words import clean, listed
from upcard.store import history, keys
from upcard.store.database import Database
from upcard.store.history import Saved

if TYPE_CHECKING:
    from upcard.store.exports import Export

DEFAULT = "Main"


@dataclass(frozen=True)
class Summary:
    id: int
    name: str
    round: int
    party: tuple[str, ...]

    @property
    def about(self) -> str:
        when = f"round {self.round}" if self.round else "between fights"
        return f"{when}; {listed(self.party) or 'no party yet'}"


def summaries(db: Database) -> list[Summary]:
    return [
        Summary(id, name, table.round, tuple(one.label for one in table.combatants if one.side == "party"))
        for id, name in history.names(db).items()
        for table in [history.load(db, id).table]
    ]


def usual(db: Database) -> int | None:
    """The table meant when none is named."""
    chosen: int | None = db.recall("table")
    return chosen if chosen in history.names(db) else history.named(db, DEFAULT)


def use(db: Database, id: int) -> None:
    db.remember("table", id)


def find(db: Database, name: str | None) -> Saved:
    """The named table, or the usual one, which is made when first wanted."""
    id = usual(db) if name is None else history.named(db, clean(name))
    if id is not None:
        return history.load(db, id)
    if name is None:
        return find_or_create(db, None)
    near = nearest(name, history.names(db).values())
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Add a party or deal to start it."
    raise Unknown(f"There is no table called “{clean(name)}”. {hint}")


def find_or_create(db: Database, name: str | None) -> Saved:
    with db.writing():
        id = usual(db) if name is None else history.named(db, clean(name))
        if id is not None:
            return history.load(db, id)
        saved = create(db, DEFAULT if name is None else name)
        if name is None:
            use(db, saved.id)
        return saved


def peek(name: str | None) -> Table:
    """A table to look at, without making a data file."""
    with Database(create=False) as db:
        return find(db, name).table


def create(db: Database, name: str) -> Saved:
    with db.writing():
        saved = history.create(db, _free(db, name))
        for role in keys.LINKS:
            keys.cut(db, role, saved.id)
        return saved


def rename(db: Database, id: int, name: str) -> None:
    with db.writing():
        history.rename(db, id, _free(db, name, id))
        history.touch(db)


def delete(db: Database, id: int) -> None:
    with db.writing():
        history.delete(db, id)


def export(db: Database, saved: Saved) -> bytes:
    from upcard.store import exports

    return exports.write(saved.name, saved.table, history.log(db, saved, saved.head))


def restore(db: Database, data: bytes, file: str, name: str | None = None) -> Saved:
    from upcard.store import exports

    return bring_in(db, exports.read(data, file), name)


def bring_in(db: Database, export: "Export", name: str | None = None) -> Saved:
    """Import an exported table. It never replaces one that has been played."""
    with db.writing():
        wanted = export.name if name is None else clean(name)
        twin = history.named(db, wanted)
        if twin is not None and history.is_blank(db, twin):
            return history.fill(db, twin, export.table, export.log)
        if twin is not None and name is None:
            numbered = (f"{wanted[: limits.NAME - 10]} {number}" for number in count(2))
            wanted = next(each for each in numbered if history.named(db, each) is None)
        return history.fill(db, create(db, wanted).id, export.table, export.log)


def _free(db: Database, name: str, own: int | None = None) -> str:
    name = clean(name)
    if history.named(db, name) not in (None, own):
        raise Illegal(f"There is already a table called “{name}”. Choose another name.")
    return name
