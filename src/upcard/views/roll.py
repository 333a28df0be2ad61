"""The last roll as the GM sees it, with what it would do to each likely target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from upcard.cards.bonus import Draw
from upcard.errors import Illegal
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.notation import what_follows
from upcard.rules.events.families import HURT, HitPointEvent
from upcard.rules.rolls.attacks import aim, circumstances, damage_of
from upcard.rules.rolls.d20 import sources_of
from upcard.rules.rolls.damage import damage_taken, write_amount
from upcard.rules.rolls.landing import allows_save
from upcard.rules.rolls.results import Attack, RolledDamage, RolledSave, RollResult
from upcard.rules.rolls.targets import Rulings, strike
from upcard.rules.table import Table
from upcard.rules.terms import Ability
from upcard.rules.viewer import GM
from upcard.text.writing import listed

_MOST_TARGETS = 10
_MOST_TRIED = 200


@dataclass(frozen=True)
class HitView:
    total: int
    natural: int
    working: str
    critical: bool
    draw: Draw
    why: str
    """What changed the roll, if anything did."""


@dataclass(frozen=True)
class AttackView:
    by: str | None
    name: str
    hit: HitView | None
    damage: tuple[RolledDamage, ...]
    amount: str
    """All the damage that counts, ready for `damage`."""
    save: Ability | None
    dc: int | None
    half: bool
    follows: str
    """What it does besides damage."""
    landed_on: tuple[str, ...]


@dataclass(frozen=True)
class TargetView:
    """What `land` would do to one."""

    id: str
    name: str
    ac: int | None
    results: tuple[Literal["hit", "miss", "critical"] | None, ...] = ()
    """For each roll to hit. It is null where the AC is not known."""
    totals: tuple[int, ...] = ()
    why: str = ""
    """What changes the rolls against this one."""
    takes: int = 0
    """Of several attacks, or of one that takes no save."""
    saves: bool = False
    """It has a save to make."""
    landed: bool = False


@dataclass(frozen=True)
class RollView(AttackView):
    """Its own figures are those of the attack that lands next."""

    id: str
    version: str
    attacks: tuple[AttackView, ...]
    left: int
    """How many of them have yet to land."""
    count: int
    """How many the next target gets."""
    shared: bool
    """It lands whole on each target, as a breath does."""
    healing: bool
    saves: tuple[RolledSave, ...]
    hits: bool | None
    """Whether it hits the one whom it was aimed at."""
    targets: tuple[TargetView, ...]
    circumstances: dict[str, bool]
    """Each that could change it, and whether it is taken to hold."""


def roll_view(table: Table, roll: RollResult) -> RollView:
    named = [table.by_id[who] for who in roll.on if who in table.by_id]
    attacks = tuple(
        _attack(table, roll, each, named[0] if len(named) == 1 else None) for each in roll.attacks
    )
    likely = [] if named and roll.shared else _likely_targets(table, roll)
    likely = list(dict.fromkeys((*named[:_MOST_TARGETS], *likely)))
    targets = target_views(table, roll, likely)
    results = [each for each in targets[0].results if each] if named else []
    return RollView(
        **vars(replace(attacks[next(iter(roll.coming), 0)], name=roll.name)),
        id=roll.id,
        version=roll.version,
        attacks=attacks,
        left=roll.left,
        count=len(roll.coming),
        shared=roll.shared,
        healing=roll.healing,
        saves=roll.saves,
        hits=any(each != "miss" for each in results) if results else None,
        targets=targets,
        circumstances=circumstances(table, roll, likely or table.present)
        if roll.coming or roll.shared
        else {},
    )


def _attack(table: Table, roll: RollResult, attack: Attack, target: Combatant | None) -> AttackView:
    hit, landing, _ = aim(table, replace(roll, healing=False), attack, target)
    cause = landing.cause
    needs = f"{cause.name} needs a target who is {listed(attack.needs, 'or')}" if attack.needs else ""
    later = (
        f"Still to do after this roll: {listed(roll.later)}"
        if roll.later and attack is roll.attacks[-1]
        else ""
    )
    return AttackView(
        cause.by,
        cause.name,
        hit and HitView(hit.total, hit.natural, hit.working, hit.critical, hit.draw, hit.why),
        damage_of(attack, critical=landing.critical),
        write_amount((*landing.damage, *landing.at_stake)),
        cause.save,
        cause.dc if cause.has_save else None,
        cause.half,
        "; ".join(filter(None, [what_follows(landing.riders), needs, later])),
        attack.landed_on,
    )


def _likely_targets(table: Table, roll: RollResult) -> list[Combatant]:
    """The other side, or for a spell that helps its own, if they are few enough for a button each."""
    first = roll.attacks[0]
    if not (attacker := table.by_id.get(first.cause.by or "")):
        return []
    modifiers = [each for rider in first.riders for each in rider.modifiers]
    helps = bool(modifiers) and not (first.damage or first.d20s) and all(each.helps for each in modifiers)
    side = (attacker.hostile or attacker.lair) == helps
    revives = any(each.kind == "revives" for each in modifiers)
    found = [
        one
        for one in table.present
        if one.hostile == side and (one.dead if revives else not (one.out or one.lair))
    ]
    if len(found) > _MOST_TARGETS:  # a pack of summons must not cost the heroes their buttons
        found = [one for one in found if one.hero]
    return sorted(found, key=GM.calls) if len(found) <= _MOST_TARGETS else []


def target_views(table: Table, roll: RollResult, who: Sequence[Combatant]) -> tuple[TargetView, ...]:
    """Past a few hundred attacks to try out, the rest are only named."""
    tried = _MOST_TRIED // max(1, len(roll.coming))
    named = (TargetView(one.id, one.label, now_of(table, one).ac) for one in who[tried:])
    return (*(_target(table, roll, one) for one in who[:tried]), *named)


def _target(table: Table, roll: RollResult, one: Combatant) -> TargetView:
    seen = TargetView(one.id, one.label, now_of(table, one).ac)
    first = roll.attacks[0]
    if roll.shared:
        landing = aim(table, roll, first, one).landing
        saves = allows_save(table, landing)
        takes = 0 if saves else damage_taken(table, landing, saved=False).amount
        return replace(seen, takes=takes, saves=saves, landed=one.id in first.landed_on)
    if not roll.coming:
        return replace(seen, landed=any(one.id in each.landed_on for each in roll.attacks))
    try:
        after, results = strike(replace(table, events=()), roll.coming, one.id, Rulings())
    except Illegal:  # it has no room for another effect, which the tap will say
        return seen
    hits = [each for each in results if each]
    hurt = (
        it for it in after.events if isinstance(it, HitPointEvent) and it.kind in HURT and one.id in it.ids
    )
    return replace(
        seen,
        results=tuple(each.result for each in hits),
        totals=tuple(each.total for each in hits),
        why=sources_of(it for each in hits for it in each.used if it.effect and it.effect.on == one.id),
        takes=sum(each.amount or 0 for each in hurt),
        saves=any(each.landing and each not in table.reminders for each in after.reminders),
    )
