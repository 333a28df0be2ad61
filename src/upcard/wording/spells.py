"""What a monster's spells do, in a line each. The lines are in monsters/srd/spells.txt."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from upcard.rules.entry import Edition
from upcard.rules.stat_block import StatBlock

_LINES = Path(__file__).parents[1] / "monsters" / "srd" / "spells.txt"
_GROWS = re.compile(r"\{(\d+)\+(\d+)\}")
_PLURAL = re.compile(r"(\d+)( \w+)\(s\)")
_AUTHOR = r"(?:\w{1,20}['’]s )?"  # the books put a wizard's name before some spells
_LISTED = re.compile(rf"{_AUTHOR}([a-z/ ]*)(.*)", re.DOTALL)
_LEVEL = re.compile(r"level ([1-9])|([1-9])(?:st|nd|rd|th)")
_CASTS = re.compile(r"\bcasts? (?:the )?", re.IGNORECASE)


class _Spell(NamedTuple):
    level: int
    line: str
    higher: str


@cache
def _spells(edition: Edition) -> dict[str, _Spell]:
    lines = _LINES.read_text(encoding="utf-8").splitlines()
    rows = (map(str.strip, line.split("|")) for line in lines if not line.startswith("#"))
    return {
        name: _Spell(int(level), line, higher)
        for name, level, only, line, higher in rows
        if only in ("", str(edition))
    }


def spell_notes(block: StatBlock, edition: Edition) -> dict[str, str]:
    """A line for each spell that has one, by a name such as "Fireball (level 5)", in alphabetical order."""
    notes = {}
    for written, slots in _named(block, edition):
        name, rest = _LISTED.findall(written.lower())[0]
        if spell := _spells(edition).get(name.strip()):
            stated = _LEVEL.search(rest)
            level = max(spell.level, int(stated[1] or stated[2])) if stated and spell.level else spell.level
            title = name.strip().capitalize() + f" (level {level})" * (level > spell.level)
            higher = f" Each higher slot adds {spell.higher}." if slots and spell.higher else ""
            if higher or title not in notes:
                notes[title] = _at_level(spell, level) + higher
    return dict(sorted(notes.items()))


def _at_level(spell: _Spell, level: int) -> str:
    line = _GROWS.sub(lambda found: str(int(found[1]) + int(found[2]) * (level - spell.level)), spell.line)
    return _PLURAL.sub(lambda found: found[1] + found[2] + "s" * (found[1] != "1"), line)


def _named(block: StatBlock, edition: Edition) -> Iterator[tuple[str, bool]]:
    """Each spell as it is written, and whether it is cast with slots."""
    for feature in block.features:
        for spells in feature.spells:
            slots = bool(spells.uses) and spells.label.startswith("Level")
            yield from ((name, slots) for name in spells.names)
        if not block.built_in:
            yield from ((name, False) for name in _cast_in(feature.text, edition))


def _cast_in(text: str, edition: Edition) -> Iterator[str]:
    """The spells in a GM's sentence such as "It casts Counterspell or Shield"."""
    for casts in _CASTS.finditer(text):
        at = casts.end()
        while found := _next_spell(edition).match(text, at):
            yield found[1]
            at = found.end()


@cache
def _next_spell(edition: Edition) -> re.Pattern[str]:
    names = "|".join(sorted(_spells(edition), key=len, reverse=True))
    return re.compile(rf"({_AUTHOR}(?:{names})\b(?: \([^()]{{1,40}}\))?),? ?(?:or |and )?", re.IGNORECASE)
