"""Typed entries: "Bram -1 adv hp 31 ac 16", "6 goblins", "Vampire as Sailor"."""

import re
from dataclasses import replace
from typing import Any

from upcard.errors import Unreadable
from upcard.roster import grammar
from upcard.roster.context import Context
from upcard.roster.counts import how_many
from upcard.roster.found import Found
from upcard.roster.keywords import LINKS
from upcard.roster.markdown import linked
from upcard.rules.creatures.entry import Entry
from upcard.text.cleaning import clean

_LAIR = re.compile(r"(.* )?lair( actions?)?( \d+| of .*| \(.*\))?", re.IGNORECASE)
# A link after "with" or "as" is to someone else.
_OTHER_NAME = re.compile(rf" (?:{'|'.join(LINKS)}) (?![^\[]*\]\])", re.IGNORECASE)
_LAST_ENTRY = re.compile(r"(.*[,;]\s*|)(\d+\s*x?\s+|)(.*)", re.DOTALL)
_UNSIGNED = re.compile(r"(.*[^\d\s:,=–—-])( |[ :,=–—-]*[:,=][ :,=–—-]*| [–—-] )(\d{1,3})")


def read(text: str, context: Context, place: str = "", heading: dict[str, Any] | None = None) -> Found:
    """One entry. `heading` is what a line above it says of all that follow, such as their side."""
    with context.at(place):
        said, doubts = grammar.parse_noting(text, context.bestiary)
        said = (heading or {}) | said
        if "name" not in said and "bonus" not in said:
            raise Unreadable(f"“{clean(text, most=grammar.LONGEST)}” has no name. {grammar.EXAMPLE}")
        said["count"], notes = how_many(said.get("count", "1"), context.rng)
        entry = as_lair(replace(Entry(said.get("name", text)), **said))
    found = Found(
        entry,
        notes=(*notes, *doubts),
        where=context.where(place),
        look_for=(*linked(_OTHER_NAME.split(text)[0]), entry.name),
        zeros=zeros(said),
    )
    return found if entry.ready else _with_bare_number(found, context)


def zeros(said: dict[str, Any]) -> tuple[str, ...]:
    return ("legendary",) if said.get("legendary") == 0 else ()


def as_lair(entry: Entry) -> Entry:
    """Whatever is called a lair, and has no other place in the order, takes the lair's count."""
    if entry.ready or not _LAIR.fullmatch(entry.name):
        return entry
    return replace(entry, name=entry.name.capitalize() if entry.name.islower() else entry.name, fixed="lair")


def _with_bare_number(found: Found, context: Context) -> Found:
    """Ask about the number in "Bram 0" or "Wolf: 4". That in "Guard 2" is part of the name."""
    if not (written := _UNSIGNED.fullmatch(found.entry.name)):
        return found
    name, mark, number = written.groups()
    if mark == " " and context.bestiary.find(found.entry.name):
        return found
    return bonus_or_count(replace(found, entry=replace(found.entry, name=name)), number)


def bonus_or_count(found: Found, number: str) -> Found:
    name = found.entry.name
    count = f" For that many, write “{name} x{number}”." if int(number) > 1 else ""
    why = f"What is the {number} after {name}? A bonus needs its sign: “{name} +{number}”.{count}"
    return replace(found.lacking(why), unclear_number=True)


def being_typed(text: str) -> tuple[str, ...]:
    """All before the last entry, and then its count and its name so far."""
    return _LAST_ENTRY.match(text).groups()  # type: ignore[union-attr]
