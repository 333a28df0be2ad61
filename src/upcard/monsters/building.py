"""Makes an entry with its monster card from the parts that any format's reader has found."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from upcard import limits
from upcard.cards.bonus import Bonus
from upcard.errors import Unreadable
from upcard.monsters import LEGENDARY_ACTIONS
from upcard.monsters.defenses import blank, read_defenses
from upcard.monsters.prose import read_count
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.experience import XP_BY_CR
from upcard.rules.creatures.figures import creature_type
from upcard.rules.creatures.stat_block import Feature, StatBlock
from upcard.rules.terms import ABILITIES, modifier
from upcard.text.cleaning import clean, lines, one_line, plain_signs
from upcard.text.remembering import remembering

_SAVE = re.compile(r"\b(str|dex|con|int|wis|cha)[a-z]{0,9}[ .:]{0,3}([-+]?) ?(\d{1,2})\b")
_LEGENDARY = re.compile(r"uses:? (\d{1,2})\b|\b(\d{1,2}|one|two|three|four|five) legendary action")
_IN_LAIR = re.compile(r"uses:? \d{1,2} \((1?\d) in (?:its )?lair\)|\b(1?\d) legendary actions in its lair")
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
_FEET = re.compile(r"(?<=\d) ?(?:ft\b\.?|feet\b)")
_DIES_ONLY = re.compile(r"(?:dies|destroyed) only if|only (?:dies|destroyed) if", re.IGNORECASE)


def build_entry(
    name: str,
    *,
    bonus: Bonus | None = None,
    hp: int | None = None,
    ac: int | None = None,
    legendary: int | None = None,
    scores: Sequence[int | None] = (None,) * 6,
    saves: Mapping[str, int] | None = None,
    size: str = "",
    type: str = "",
    speed: str = "",
    skills: str = "",
    senses: str = "",
    languages: str = "",
    cr: str = "",
    resistances: str = "",
    immunities: str = "",
    vulnerabilities: str = "",
    condition_immunities: str = "",
    features: Iterable[Feature] = (),
    stated: Container[int] = (),
    text: str = "",
    built_in: bool = False,
    lair_legendary: int | None = None,
    xp: int | None = None,
    lair_xp: int | None = None,
) -> Entry:
    """`saves` holds the printed ones, by short name. The rest, and a missing bonus, follow from scores.

    `stated` holds the places of the features that are whole already, so nothing is read from their text.
    `xp` is the printed one, which is kept only where the CR gives another.
    """
    name = clean(name)
    cr = _FRACTIONS.get(cr, _short(cr))
    modifiers = [None if score is None else modifier(score) for score in scores]
    try:
        card = _named_apart(tuple(features))
        if any(at not in stated for at in range(len(card))):
            from upcard.monsters.mechanics import with_mechanics  # its patterns take a while to compile

            read = ((it,) if at in stated else with_mechanics(it, card) for at, it in enumerate(card))
            card = _named_apart(tuple(chain.from_iterable(read)))
        block = StatBlock(
            name,
            size=_short(size).capitalize().replace(" or s", " or S"),
            type=_short(type),
            speed=_speed(speed),
            scores=tuple(scores),
            saves=tuple((saves or {}).get(*each) for each in zip(ABILITIES, modifiers, strict=False)),
            skills=_short(skills),
            senses=_FEET.sub(" ft", _short(senses)),
            languages=_short(languages),
            cr=cr,
            resistances=read_defenses(resistances),
            immunities=read_defenses(immunities),
            vulnerabilities=read_defenses(vulnerabilities),
            condition_immunities=_short(condition_immunities).lower(),
            features=card,
            text=lines(text),
            built_in=built_in,
            lair_legendary=read_lair_legendary(text) or lair_legendary,
            xp=None if xp == XP_BY_CR.get(cr) else xp,
            lair_xp=lair_xp,
        )
        if legendary is None:
            legendary = LEGENDARY_ACTIONS * any(each.section == "legendary" for each in block.features)
        return Entry(
            name,
            Bonus(modifiers[1]) if bonus is None and modifiers[1] is not None else bonus,
            hp=hp,
            ac=ac,
            legendary=legendary,
            kept_in=any(each.regains and _DIES_ONLY.search(each.text) for each in block.features),
            emblem=creature_type(block.type),
            side="foe",
            stat_block=block,
        )
    except Unreadable as error:
        raise Unreadable(f"{name}: {error}") from None


def read_saves(line: str) -> dict[str, int]:
    """Reads "Con +6, Int +8" or "Dexterity 7"."""
    return {ability: int(sign + number) for ability, sign, number in _SAVE.findall(plain_signs(line).lower())}


def printed_saves(block: StatBlock) -> dict[str, int]:
    """Those that do not follow from its scores."""
    return {
        ability: save
        for ability, score, save in zip(ABILITIES, block.scores, block.saves, strict=True)
        if save is not None and (score is None or save != modifier(score))
    }


def read_legendary(introduction: str) -> int | None:
    """How many legendary actions the opening prose of their section gives."""
    found = _LEGENDARY.search(introduction.lower())
    return read_count(found[1] or found[2]) if found else None


def read_lair_legendary(text: str) -> int | None:
    """How many it has in its lair. Every reader keeps the prose that says so in the card's description."""
    found = _IN_LAIR.search(text.lower())
    return int(found[1] or found[2]) if found else None


@remembering(4096)
def _short(text: str) -> str:
    return "" if blank(text) else one_line(text).strip(" ,;")


@remembering(1024)
def _speed(written: str) -> str:
    """Such as "40 ft, fly 80": the unit is said once."""
    first, unit, rest = _FEET.sub(" ft", _short(written).lower().removeprefix("walk ")).partition(" ft")
    return first + unit + re.sub(r"(?<=\d) ft\b", "", rest)


def _named_apart(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """Features are rolled and spent by name, so no two may share one. An action keeps its own."""
    limits.within("The number of traits and actions", len(features), 0, limits.FEATURES)
    if len({each.name.casefold() for each in features}) == len(features):
        return features
    named, taken = list(features), set()
    for at, feature in sorted(enumerate(features), key=lambda each: each[1].section != "action"):
        marks = [] if feature.section in ("action", "lair") else [feature.section]
        names = (f"{feature.name} ({mark})" for mark in (*marks, *range(2, len(features) + 2)))
        name = feature.name
        while name.casefold() in taken:
            name = next(names)
        taken.add(name.casefold())
        named[at] = replace(feature, name=name)
    return tuple(named)
