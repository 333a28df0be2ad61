"""Searching every monster by name, CR, type, size, source and XP, without reading any card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal, get_args

from upcard import limits
from upcard.caching import cached_property
from upcard.errors import Unreadable
from upcard.monsters.built_in import profiles
from upcard.rules.creatures.experience import XP_BY_CR, xp_for
from upcard.rules.creatures.figures import creature_type
from upcard.rules.terms import CREATURE_TYPES, SIZES, Edition
from upcard.text.cleaning import one_line, plain_signs
from upcard.text.plurals import forms, key
from upcard.text.remembering import remembering
from upcard.text.writing import listed

Source = Literal["own", "2024", "2014"]
EDITIONS: dict[Source, Edition] = {"2024": 2024, "2014": 2014}
CRS = tuple(XP_BY_CR)


@remembering(1024)
def _kind(type: str) -> str:
    return creature_type(type) or type


@dataclass(frozen=True)
class Listing:
    """One line of the bestiary. What is not known is empty, or None."""

    name: str
    cr: str
    type: str
    size: str
    xp: int | None
    source: Source

    @classmethod
    def of(cls, name: str, source: Source, cr: str, type: str, size: str, xp: int | None) -> "Listing":
        """From the figures as its card has them."""
        return cls(name, cr, _kind(type), size, xp_for(cr, xp), source)

    @property
    def about(self) -> str:
        """Such as "CR 2 · Large giant · 450 XP"."""
        kind, xp = f"{self.size} {self.type}".strip(), "" if self.xp is None else f"{self.xp:,} XP"
        return " · ".join(filter(None, [f"CR {self.cr}" if self.cr else "No CR", kind, xp]))

    @cached_property
    def key(self) -> str:
        return key(self.name)


@dataclass(frozen=True)
class Search:
    """As a person types it. What is left empty lets every monster through."""

    words: str = ""
    cr: str = ""
    """One CR or a range: "1/4", "3-5", "10+"."""
    type: str = ""
    size: str = ""
    source: str = ""
    xp: int | None = None
    """The most that one may be worth. The biggest then come first."""

    def among(self, own: Sequence[Listing], edition: Edition) -> list[Listing]:
        """The GM's own come first, and of each source those whose names begin with the words."""
        source = _one_of("source", self.source, get_args(Source))
        type, size = _one_of("type", self.type, CREATURE_TYPES), _one_of("size", self.size, SIZES)
        crs, words = _crs(self.cr), key(self.words[: limits.NAME])
        limits.within("XP", self.xp, 0, limits.XP)
        every = [*own, *(_built_in("2024") + _built_in("2014") if source else _usual(edition))]
        found = [
            each
            for each in _named(every, words, edition)
            if (not source or each.source == source)
            and (not type or each.type == type)
            and (not crs or each.cr in crs)
            and size in each.size
        ]
        if words:
            found.sort(key=lambda each: (each.source != "own", not each.key.startswith(words)))
        if self.xp is not None:
            found = [each for each in found if each.xp is not None and each.xp <= self.xp]
            found.sort(key=lambda each: -(each.xp or 0))
        return found


def _named(every: list[Listing], words: str, edition: Edition) -> list[Listing]:
    """Failing the words as they are, their singular, and then a built-in monster's old or misspelt name."""
    from upcard.monsters.bestiary import Bestiary

    for form in forms(words):
        found = every
        for word in set(form.split()):
            found = [each for each in found if word in each.key]
        if found:
            return found
    bestiary = Bestiary(edition)
    meant = {monster.source for each in bestiary.suggest(words) if (monster := bestiary.find(each.name))}
    return [each for each in every if f"the {each.source} {each.name}" in meant]


def _one_of(what: str, typed: str, choices: Sequence[str]) -> str:
    wanted = forms(typed[: limits.NAME])
    if chosen := next((each for each in choices if each.lower() in wanted), ""):
        return chosen
    if typed.strip():
        raise Unreadable(f"For the {what}, choose {listed(choices, 'or', most=len(choices))}.")
    return ""


def _crs(typed: str) -> set[str]:
    text = plain_signs(one_line(typed[: limits.NAME])).replace(" ", "")
    if not text:
        return set()
    low, dash, high = re.sub(r"\+$", "-", text).partition("-")
    ends = (low or CRS[0], high or CRS[-1]) if dash else (low, low)
    places = {written: at for at, cr in enumerate(CRS) for written in (cr, f"{float(Fraction(cr)):g}")}
    if not all(end in places for end in ends):
        raise Unreadable(f"“{text}” is not a CR from 0 to 30. Give one or a range, such as 1/4, 3-5 or 10+.")
    first, last = sorted(places[end] for end in ends)
    return set(CRS[first : last + 1])


@cache
def _built_in(source: Source) -> list[Listing]:
    return [Listing.of(name, source, *profile) for name, profile in profiles(EDITIONS[source]).items()]


@cache
def _usual(edition: Edition) -> list[Listing]:
    """The edition's monsters, and those of the other that it has under no name."""
    from upcard.monsters.bestiary import Bestiary

    bestiary = Bestiary(edition)
    usual = (
        each
        for source, its_edition in EDITIONS.items()
        for each in _built_in(source)
        if its_edition == edition or ((monster := bestiary.find(each.name)) and monster.note)
    )
    return sorted(usual, key=lambda each: each.key)
