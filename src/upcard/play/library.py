"""The GM's own bestiary, and encounters saved for later."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from upcard.play import tables
from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.entry import Edition, Entry
from upcard.rules.errors import Illegal, Unknown
from upcard.rules.joining import require_seatable
from upcard.rules.names import match
from upcard.rules.table import Table
from upcard.rules.words import clean, fold
from upcard.store import history, shelf
from upcard.store.database import Database

if TYPE_CHECKING:
    from upcard.roster import Bestiary


def bestiary(db: Database, edition: Edition) -> "Bestiary":
    from upcard.roster import Bestiary

    return Bestiary(edition, monsters(db))


def bestiary_of(table: str | None, edition: Edition | None = None) -> "Bestiary":
    """The bestiary that a table plays with, without making a data file. A new table has the default."""
    with Database(create=False) as db:
        known = table is None or history.named(db, table) is not None
        return bestiary(db, edition or (tables.find(db, table).table if known else Table()).settings.edition)


def monsters(db: Database) -> list[Entry]:
    return [entry for entries in shelf.everything(db, "monster").values() for entry in entries]


def keep(db: Database, entries: Sequence[Entry]) -> None:
    """Keep these monsters' figures, in place of any kept under the same name."""
    if not entries:
        raise Illegal("Name a monster to keep, as in “Cave Tyrant +4 hp 90”.")
    with db.writing():
        for each in entries:
            if each.bonus is None:
                raise Illegal(f"{each.name} needs a bonus to go in the bestiary, as in “{each.name} +2”.")
            figures = Entry(each.name, each.bonus, each.draw, each.hp, each.ac, legendary=each.legendary)
            shelf.put(db, "monster", each.name, [figures])
        history.touch(db)


def encounters(db: Database) -> dict[str, tuple[Entry, ...]]:
    return shelf.everything(db, "encounter")


def encounter(db: Database, name: str) -> tuple[Entry, ...]:
    return match(name, encounters(db).items(), "No saved encounter is called")


def save_encounter(db: Database, name: str, entries: Sequence[Entry]) -> None:
    if not entries:
        raise Illegal("An encounter needs foes. Name some, or prepare them at the table first.")
    name = clean(name)
    require_seatable(entries)
    with db.writing():
        if fold(name) in map(fold, encounters(db)):
            raise Illegal(
                f"There is already an encounter called “{name}”. Forget it first, or use another name."
            )
        shelf.put(db, "encounter", name, entries)
        history.touch(db)


def forget(db: Database, kind: shelf.Kind, typed: str) -> str:
    """Forget a kept monster or a saved encounter, and give its name."""
    with db.writing():
        name = match(
            typed, ((name, name) for name in shelf.everything(db, kind)), f"No {kind} of yours is called"
        )
        shelf.drop(db, kind, name)
        history.touch(db)
    return name


def foes_of(table: Table) -> list[Entry]:
    """The table's foes and allies, unhurt, as entries that would bring them all back."""
    entries: list[Entry] = []
    grouped: set[Entry] = set()
    for first, *others in table.groups.values():
        # A party member is named as at the table; a foe by its entry, which comes just before.
        leader = first.label[: limits.NAME] if first.side == "party" else first.name
        followers = _runs([replace(_entry(one), leader=leader) for one in others if one.side != "party"])
        if first.side != "party":
            head = _entry(first)
            kind = replace(head, hp=None)
            alike = followers and not first.swarm and replace(followers[0], count=1, leader=None) == head
            if alike and kind not in grouped:  # a second group of one kind would merge with the first
                grouped.add(kind)
                head = replace(head, count=1 + followers.pop(0).count, formation="group")
            entries.append(head)
        entries += followers
    return entries


def _entry(one: Combatant) -> Entry:
    # An entry gives the hit points of each, so a swarm whose pool does not divide evenly counts as one.
    hp = one.health.maximum
    count = one.swarm if one.swarm and not (hp or 0) % one.swarm else 1
    return Entry(
        one.name,
        one.bonus,
        one.draw,
        hp and hp // count,
        one.ac,
        count=count,
        formation="swarm" if one.swarm else "separate",
        fixed=one.fixed,
        side=one.side,
        alias=one.alias,
        hidden=one.hidden,
        surprised=one.surprised,
        legendary=one.legendary,
        notes=one.notes,
    )


def _runs(entries: list[Entry]) -> list[Entry]:
    """Identical neighbours as one entry. Swarms stay apart, or their hit points would be pooled."""
    return [
        each
        for entry, run in groupby(entries)
        for each in (run if entry.formation == "swarm" else [replace(entry, count=len(list(run)))])
    ]


def typed(db: Database, table: Table, texts: Sequence[str]) -> list[Entry]:
    """Typed entries, with what they leave out taken from the table's bestiary."""
    from upcard.roster import read_typed

    known = bestiary(db, table.settings.edition)
    entries = []
    for text in texts:
        found = read_typed(text, known)
        if found.problem:
            raise Unknown(found.problem)
        entries.append(found.entry)
    return entries
