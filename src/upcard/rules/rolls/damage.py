"""How much of some damage each target takes: saves, resistances, and the GM's last word."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from random import Random

from upcard import limits
from upcard.rules.creatures.now import Now, now_of
from upcard.rules.effects.modifiers import Modifier, ModifierKind
from upcard.rules.rolls.d20 import Circumstances, against, sources_of
from upcard.rules.rolls.dice import Criticals, Dice
from upcard.rules.rolls.results import Amounts, Landing, RolledDamage
from upcard.rules.table import Table
from upcard.rules.terms import DAMAGE_TYPES, DamageType, Edition
from upcard.text.writing import listed

TIMES = {0: "none", 0.25: "¼", 0.5: "½", 1: "in full", 2: "×2"}
"""What the GM can overrule a target's share with."""

_DEFENSES: tuple[tuple[ModifierKind, str, float], ...] = (
    ("immune", "immune to", 0),
    ("resist", "resists", 0.5),
    ("vulnerable", "vulnerable to", 2),
)
_TYPES: dict[str, DamageType] = {each: each for each in DAMAGE_TYPES}
_TYPE = re.compile(rf"({'|'.join(DAMAGE_TYPES)})(?: damage)?(?: *(?:\+|,|plus\b|and\b)| *$)")


@dataclass(frozen=True)
class Taken:
    amounts: dict[DamageType | None, int]
    working: str = ""
    """Why it is not all of the damage: "saved, resists fire"."""
    offered: str = ""
    """A defence that has a condition, and so was not applied."""

    @property
    def amount(self) -> int:
        return sum(self.amounts.values())


def read_amount(amount: int | str, type: DamageType | None = None) -> list[tuple[Dice, DamageType | None]]:
    """Read 12, "8d6" or "2d6+6 slashing + 1d8 acid". A part that names no type has the given one."""
    if isinstance(amount, int):
        limits.within("The amount", amount, 0, limits.HIT_POINTS)
    limits.within("The characters in an amount", len(str(amount)), 0, 2 * limits.NAME)
    *typed, rest = _TYPE.split(str(amount).lower())
    parts: list[tuple[Dice, DamageType | None]] = [
        (Dice.parse(dice), _TYPES[kind]) for dice, kind in zip(typed[::2], typed[1::2], strict=True)
    ]
    if rest.strip() or not parts:
        parts.append((Dice.parse(rest), type))
    limits.within("The amount", sum(dice.average for dice, _ in parts), 0, limits.HIT_POINTS)
    return parts


def roll_amount(
    amount: int | str, rng: Random, type: DamageType | None = None, critical: Criticals | None = None
) -> tuple[RolledDamage, ...]:
    parts = read_amount(amount, type)
    rolled = [(dice.roll_hit(rng, critical)[1] if critical else dice.roll(rng), kind) for dice, kind in parts]
    return tuple(RolledDamage(roll.total, kind, roll.working) for roll, kind in rolled)


def amounts_of(damage: Iterable[RolledDamage]) -> Amounts:
    return tuple((each.type, each.amount) for each in damage)


def write_amount(amounts: Amounts) -> str:
    """As `read_amount` takes it: "13 slashing + 5 acid"."""
    return " + ".join(f"{amount} {kind or ''}".strip() for kind, amount in _by_type(amounts).items())


def damage_taken(table: Table, landing: Landing, *, saved: bool, how: Circumstances | None = None) -> Taken:
    """A save comes first, then resistance, then vulnerability."""
    now = now_of(table, table.by_id[landing.on])
    how = how or against(landing.cause, overruled=landing.overruled)
    if landing.times is not None:
        whole = _by_type((*landing.damage, *landing.at_stake))
        return Taken(_share(whole, landing.times), TIMES[landing.times])
    cause, why = landing.cause, ["saved"] * (saved and bool(landing.at_stake))
    times = (0.5 if cause.half else 0) if saved else 1
    if landing.at_stake and cause.half and cause.save == "dex" and _evades(now, how, table.settings.edition):
        times, why = 0 if saved else 0.5, [*why, "Evasion"]
    amounts = _by_type((*landing.damage, *_share(_by_type(landing.at_stake), times).items()))
    offered = []
    for kind, verb, times in _DEFENSES:
        defenses = [it for it in now.having(kind) if _covers(it.modifier, amounts)]
        sure = how.count(defenses)
        if applied := [each for each in amounts if any(_covers(it.modifier, [each]) for it in sure)]:
            amounts.update((each, int(amounts[each] * times)) for each in applied)
            sources = sources_of(sure)
            why.append(f"{verb} {listed(each or 'it' for each in applied)}{sources and f': {sources}'}")
        left = [each for each in amounts if each not in applied]
        offered += [
            f"{verb} {it.modifier.when}" for it in defenses if it not in sure and _covers(it.modifier, left)
        ]
        if (
            amounts.get(None) and None not in applied
        ):  # typed as a plain number, it may well be of such a type
            offered += [
                f"{it.source}, as no type was given"
                for it in now.having(kind)
                if it.effect and not it.modifier.when and {*it.modifier.of} & {*_TYPES}
            ]
    return Taken(amounts, ", ".join(why), "; ".join(dict.fromkeys(offered)))


def _covers(defense: Modifier, types: Collection[DamageType | None]) -> bool:
    return any(not defense.of or each in defense.of for each in types)


def _evades(now: Now, how: Circumstances, edition: Edition) -> bool:
    return bool(how.count(now.having("evasion"))) and not (now.incapacitated and edition == 2024)


def _by_type(amounts: Iterable[tuple[DamageType | None, int]]) -> dict[DamageType | None, int]:
    totals: dict[DamageType | None, int] = {}
    for kind, amount in amounts:
        totals[kind] = totals.get(kind, 0) + amount
    return {kind: max(0, amount) for kind, amount in totals.items()}


def _share(amounts: dict[DamageType | None, int], times: float) -> dict[DamageType | None, int]:
    """A share of the total. What rounding each type would lose goes to the first."""
    shares = {kind: int(amount * times) for kind, amount in amounts.items()}
    for first in list(shares)[:1]:
        shares[first] += int(sum(amounts.values()) * times) - sum(shares.values())
    return shares
