"""Dice that the GM has rolled, with their working. They hit nobody until the GM says so."""

from dataclasses import dataclass
from random import Random

from upcard.rules.bonus import Draw
from upcard.rules.combatant import Combatant
from upcard.rules.events import Event, named
from upcard.rules.stat_block import Ability, DamageType
from upcard.rules.words import signed


@dataclass(frozen=True)
class AttackRoll:
    total: int
    natural: int
    working: str
    critical: bool = False


@dataclass(frozen=True)
class RolledDamage:
    amount: int
    type: DamageType | None = None
    working: str = ""
    when: str = ""
    instead: bool = False


@dataclass(frozen=True)
class RolledSave:
    who: str
    total: int
    working: str
    saved: bool

    def event(self, one: Combatant) -> Event:
        return Event("save-made" if self.saved else "save-failed", named([one]), amount=self.total)


@dataclass(frozen=True)
class RollResult:
    by: str | None = None
    name: str = ""
    hit: AttackRoll | None = None
    damage: tuple[RolledDamage, ...] = ()
    save: Ability | None = None
    """After a roll to hit, it is against what comes with the hit, and does not lessen `amount`."""
    dc: int | None = None
    half: bool = True
    saves: tuple[RolledSave, ...] = ()
    amount: str = ""
    """The damage that always counts, as `Damage` takes it: "13 slashing + 5 acid"."""


def d20(bonus: int, rng: Random, draw: Draw = "plain") -> AttackRoll:
    faces = [rng.randint(1, 20) for _ in range(1 if draw == "plain" else 2)]
    natural = min(faces) if draw == "disadvantage" else max(faces)
    sign, number = signed(bonus)[0], abs(bonus)
    return AttackRoll(natural + bonus, natural, f"{faces} {sign} {number}", critical=natural == 20)


def roll_events(damage: tuple[RolledDamage, ...]) -> list[Event]:
    rolled = (each for each in damage if each.working and not each.when)
    return [Event("rolled", (), each.type or "", each.amount, working=each.working) for each in rolled]


def as_amount(damage: tuple[RolledDamage, ...]) -> str:
    return " + ".join(f"{each.amount} {each.type or ''}".strip() for each in damage if not each.when)
