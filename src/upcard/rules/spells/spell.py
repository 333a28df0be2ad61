"""The spells of both SRDs. Each edition has a file, whose head explains its columns."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from upcard.rules.creatures.stat_block import DamageDice, Feature
from upcard.rules.effects.modifiers import Duration
from upcard.rules.effects.notation import read_rider, read_stated
from upcard.rules.terms import DAMAGE_TYPES, Edition
from upcard.text.matching import match
from upcard.text.plurals import key

_GROWS = re.compile(r"\{(\d+)\+(\d+)(?:/(\d))?\}")
_BY_LEVEL = re.compile(r"\{(\d+(?:,\d+)+)\}")
_PLURAL = re.compile(r"(\d+)((?: [\w-]+){1,3})\(s\)")
_AUTHOR = re.compile(r"^\w{1,20} s ")  # the books put a wizard's name before some spells
_RENAMED = {
    "bigby s hand": "arcane hand",
    "mordenkainen s sword": "arcane sword",
    "nystul s magic aura": "arcanist s magic aura",
}
_SAVE = re.compile(r"(Str|Dex|Con|Int|Wis|Cha)(, half)?( if unwilling)?")
_DAMAGE = re.compile(rf"(or )?([\dd+]+)(?: ({'|'.join(DAMAGE_TYPES)}))?(?: (.+))?")


@dataclass(frozen=True)
class Spell:
    name: str
    level: int
    """0 for a cantrip."""
    time: str
    range: str
    lasts: str
    concentration: bool
    line: str
    higher: str
    """What a higher level adds."""
    mechanics: str

    @property
    def duration(self) -> Duration | None:
        """None if it is over at once, or outlasts any count of rounds."""
        rider = None if "24 hours" in self.lasts else read_rider(self.lasts)
        return rider.duration if rider else None

    def told(self, steps: int = 0) -> str:
        """Its line, so many levels above its own."""
        return _grown(self.line, steps, "its modifier")


@dataclass(frozen=True)
class Mechanics:
    """What one casting rolls and does."""

    feature: Feature
    """With no DC yet, and a bonus to hit of 0 if it is an attack."""
    times: int = 1
    """How many rays or darts."""
    again: bool = False
    """While it lasts, it can be rolled again without being cast."""
    half_on_a_miss: bool = False
    if_unwilling: bool = False

    @property
    def has_save(self) -> bool:
        return bool(self.feature.save) or any(
            it.save for rider in self.feature.riders for it in rider.modifiers
        )


@cache
def _rows(edition: Edition) -> dict[str, str]:
    lines = (files(__package__) / f"srd-{edition}.txt").read_text(encoding="utf-8").splitlines()
    return {key(line.partition("|")[0]): line for line in lines if line and not line.startswith("#")}


def all_spell_names(edition: Edition) -> list[str]:
    return [row.partition(" |")[0] for row in _rows(edition).values()]


def spell_called(typed: str, edition: Edition) -> Spell:
    """By as much of its name as tells it from the others."""
    name = (
        typed
        if find_spell(typed, edition)
        else match(typed, ((each, each) for each in all_spell_names(edition)), "There is no spell called")
    )
    spell = find_spell(name, edition)
    assert spell
    return spell


def find_spell(name: str, edition: Edition) -> Spell | None:
    """By its whole name, in any case."""
    rows, wanted = _rows(edition), _RENAMED.get(key(name), key(name))
    if not (row := rows.get(wanted) or rows.get(_AUTHOR.sub("", wanted))):
        return None
    name, level, time, range, lasts, mechanics, line, higher = (each.strip() for each in row.split("|"))
    held = lasts.startswith("concentration, ")
    return Spell(
        name, int(level), time, range, lasts.removeprefix("concentration, "), held, line, higher, mechanics
    )


@lru_cache(maxsize=1024)
def mechanics_of(spell: Spell, steps: int = 0, modifier: int = 0) -> Mechanics:
    """`steps` is how many levels above its own it is cast at or, of a cantrip, how often it has grown."""
    fields: dict[str, Any] = {"reach": spell.range, "damage": (), "riders": ()}
    times, again, half_on_a_miss, if_unwilling = 1, False, False, False
    for part in filter(None, _grown(spell.mechanics, steps, str(max(0, modifier))).split("; ")):
        if part in ("melee attack", "ranged attack"):
            fields.update(to_hit=0, reach="5 ft" if part == "melee attack" else spell.range)
        elif part == "again":
            again = True
        elif part == "half on a miss":
            half_on_a_miss = True
        elif part.startswith("×"):
            times = int(part[1:])
        elif found := _SAVE.fullmatch(part):
            fields.update(save=found[1].lower(), half=bool(found[2]))
            if_unwilling = bool(found[3])
        elif rider := read_stated(part):
            fields["riders"] += (replace(rider, duration=rider.duration or spell.duration),)
        elif found := _DAMAGE.fullmatch(part):
            kind: Any = found[3]
            fields["damage"] += (DamageDice(found[2], kind, found[4] or "", bool(found[1])),)
        else:
            raise ValueError(f"{spell.name}: “{part}” is not understood.")
    return Mechanics(Feature(spell.name, **fields), times, again, half_on_a_miss, if_unwilling)


def _grown(text: str, steps: int, modifier: str) -> str:
    text = _GROWS.sub(lambda it: str(int(it[1]) + int(it[2]) * (steps // int(it[3] or 1))), text)
    text = _BY_LEVEL.sub(lambda it: it[1].split(",")[: steps + 1][-1], text)
    return _PLURAL.sub(lambda it: it[1] + it[2] + "s" * (it[1] != "1"), text).replace("{mod}", modifier)
