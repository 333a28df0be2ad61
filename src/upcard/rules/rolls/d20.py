"""What applies to an attack roll or a save. This is the one place that decides it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NamedTuple

from upcard.cards.bonus import Draw, drawing
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import InForce, Now, now_of
from upcard.rules.effects.modifiers import AT_ITS_CAUSE, MAGIC, Modifier, ModifierKind
from upcard.rules.rolls.results import Attack, Cause, Extra, Holds, Landing, RolledSave
from upcard.rules.table import Table
from upcard.rules.terms import Ability
from upcard.text.writing import listed

ADVANTAGE, DISADVANTAGE, CRITICAL, HITS = GMS_WORD = ("advantage", "disadvantage", "critical", "hits anyway")
"""What the GM can say of any roll to hit."""


class Circumstances:
    """Answers whether each holds, and notes which were asked about, since those are the ones to offer."""

    def __init__(self, overruled: Holds = (), known: Iterable[str] = ()) -> None:
        self._holds = dict.fromkeys(known, True) | dict(overruled)
        self.asked: dict[str, bool] = {}

    def hold(self, when: str, otherwise: bool = False) -> bool:
        holds = self.asked[when.lower()] = self._holds.get(when.lower(), otherwise)
        return holds

    def assume(self, when: str) -> None:
        """Unless the GM has said otherwise."""
        self._holds.setdefault(when, True)

    def count(self, found: Iterable[InForce], target: str | None = None) -> list[InForce]:
        def holds(each: InForce) -> bool:
            at_cause = bool(target and each.effect and each.effect.by == target)
            return self.hold(each.modifier.when, at_cause and each.modifier.when == AT_ITS_CAUSE)

        return [each for each in found if not each.modifier.when or holds(each) != each.modifier.unless]


@dataclass(frozen=True)
class Terms:
    """How a d20 is rolled. Advantage and disadvantage cancel, however many there are of each."""

    advantage: tuple[InForce, ...] = ()
    disadvantage: tuple[InForce, ...] = ()
    extras: tuple[InForce, ...] = ()
    fails: tuple[InForce, ...] = ()

    @property
    def draw(self) -> Draw:
        return drawing(bool(self.advantage), bool(self.disadvantage))

    @property
    def drawn(self) -> str:
        """As in "disadvantage (Poisoned)"."""
        both = (("advantage", self.advantage), ("disadvantage", self.disadvantage))
        said = [f"{word}{named(each)}" for word, each in both if each]
        return " and ".join(said) + " cancel" * (len(said) > 1)

    def __str__(self) -> str:
        """For someone who rolls real dice."""
        if self.fails:
            return f"fails{named(self.fails)}"
        extras = (f"{each.modifier.amount.replace('-', '−')}{named([each])}" for each in self.extras)
        return ", ".join(filter(None, (*extras, self.drawn)))

    def natural(self, d20s: tuple[int, ...]) -> tuple[int, str]:
        """The die that counts, and the dice as the working shows them."""
        faces = list(d20s[:1] if self.draw == "plain" else d20s)
        return min(faces) if self.draw == "disadvantage" else max(faces), str(faces)


def sources_of(found: Iterable[InForce]) -> str:
    return listed(dict.fromkeys(each.source for each in found if each.source))


def named(found: Iterable[InForce]) -> str:
    """As in " (Bless)". Empty where all are a creature's own traits, which have no names."""
    sources = sources_of(found)
    return sources and f" ({sources})"


def roll_extras(found: Iterable[InForce], rng: Random) -> tuple[Extra, ...]:
    def rolled(each: InForce) -> Extra:
        it, roll = each.modifier, each.modifier.dice.roll(rng)
        working = f" {'+' if it.sign > 0 else '−'} {roll.working or roll.total}{named([each])}"
        return Extra(it.sign * roll.total, working, it.when, it.unless)

    return tuple(map(rolled, found))


def roll_d20s(rng: Random) -> tuple[int, int]:
    return rng.randint(1, 20), rng.randint(1, 20)


def plus(bonus: int) -> str:
    return f" {'−' if bonus < 0 else '+'} {abs(bonus)}"


def attack_terms(
    attacker: Now | None, target: Now | None, how: Circumstances, at: str | None = None
) -> Terms:
    def counted(own: ModifierKind, theirs: ModifierKind, said: str) -> tuple[InForce, ...]:
        found = [*(attacker.having(own) if attacker else ()), *(target.having(theirs) if target else ())]
        return (*how.count(found, at), *[InForce("", Modifier(own))] * how.hold(said))

    return Terms(
        counted("attack-advantage", "attacked-advantage", ADVANTAGE),
        counted("attack-disadvantage", "attacked-disadvantage", DISADVANTAGE),
        tuple(how.count(attacker.having("attacks"))) if attacker else (),
    )


class ToHit(NamedTuple):
    total: int
    natural: int
    working: str
    draw: Draw
    result: Literal["hit", "miss", "critical"] | None
    """None where the AC is not known."""
    critical: bool
    """If it hits, that is a critical hit."""
    used: tuple[InForce, ...]
    why: str


def circumstances_of(attack: Attack, overruled: Holds) -> Circumstances:
    return Circumstances(overruled, [*attack.given, *_given_by(attack.cause)])


def _given_by(cause: Cause) -> list[str]:
    return [MAGIC] * cause.magic + [cause.name.lower()] * cause.spell


def to_hit(table: Table, attack: Attack, target: Combatant | None, how: Circumstances) -> ToHit:
    """The roll as it counts against this target just now, or with none, against anyone."""
    attacker = table.by_id.get(attack.cause.by or "")
    theirs = now_of(table, target) if target else None
    terms = attack_terms(
        now_of(table, attacker) if attacker else None, theirs, how, target.id if target else None
    )
    natural, dice = terms.natural(attack.d20s)
    extras = [each for each in attack.extras if not each.when or how.hold(each.when) != each.unless]
    total = natural + attack.bonus + sum(each.amount for each in extras)
    ac = theirs.ac if theirs else None
    if theirs and ac is not None:  # its AC is given as it is unless the GM says otherwise
        guards = theirs.having("ac")
        ac += _sum(how.count(guards)) - _sum(Circumstances().count(guards))
    helpless = how.count(theirs.having("attacked-critically")) if theirs else []
    critical, sure = how.hold(CRITICAL), how.hold(HITS)
    if natural == 20 or sure:
        hits: bool | None = True
    else:
        hits = natural > 1 and (None if ac is None else total >= ac)
    critical = critical or natural == 20 or bool(helpless)
    said = (
        dice + plus(attack.bonus) + "".join(each.working for each in extras),
        terms.drawn,
        f"critical{named(helpless)}" if helpless and hits else "",
    )
    used = (*terms.advantage, *terms.disadvantage, *terms.extras, *(theirs.having("ac") if theirs else ()))
    result: Any = None if hits is None else "miss" if not hits else "critical" if critical else "hit"
    return ToHit(
        total, natural, ", ".join(filter(None, said)), terms.draw, result, critical, used, str(terms)
    )


def _sum(found: Iterable[InForce]) -> int:
    return sum(int(each.modifier.amount) for each in found)


def save_terms(now: Now, kinds: Collection[str], how: Circumstances) -> Terms:
    """`kinds` is the ability, with "concentration" where it is for that; or it is "death"."""

    def counted(kind: ModifierKind) -> tuple[InForce, ...]:
        return tuple(
            how.count(it for it in now.having(kind) if not it.modifier.of or {*it.modifier.of} & {*kinds})
        )

    return Terms(
        counted("save-advantage"), counted("save-disadvantage"), counted("saves"), counted("save-fails")
    )


def against(cause: Cause, conditions: Iterable[str] = (), overruled: Holds = ()) -> Circumstances:
    """What a save is against."""
    return Circumstances(overruled, [*map(str.lower, conditions), *_given_by(cause)])


def circumstances_of_save(landing: Landing) -> Circumstances:
    conditions = (name for rider in landing.riders if rider.on == "fail" for name in rider.conditions)
    return against(landing.cause, conditions, landing.overruled)


def save_bonus(now: Now, ability: Ability) -> int | None:
    block = now.mind if ability in ("int", "wis", "cha") else now.block
    return block.save(ability) if block else None


def roll_save(
    table: Table,
    one: Combatant,
    ability: Ability,
    dc: int | None,
    how: Circumstances,
    rng: Random,
    *kinds: str,
) -> RolledSave | None:
    """None for a hero, unless it fails anyway. A monster with no card rolls a plain d20."""
    now = now_of(table, one)
    terms = save_terms(now, (ability, *kinds), how)
    if terms.fails:
        return RolledSave(one.id, 0, str(terms), False, sources_of(terms.fails), automatic=True)
    if one.hero:
        return None
    bonus, (natural, dice) = save_bonus(now, ability) or 0, terms.natural(roll_d20s(rng))
    rolled = roll_extras(terms.extras, rng)
    extra, extras = sum(each.amount for each in rolled), "".join(each.working for each in rolled)
    total, working = (
        natural + bonus + extra,
        ", ".join(filter(None, (dice + plus(bonus) + extras, terms.drawn))),
    )
    return RolledSave(one.id, total, working, dc is not None and total >= dc, str(terms))
