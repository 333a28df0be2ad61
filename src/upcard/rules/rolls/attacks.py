"""Rolling a feature from a card or a spell, and working out what the roll does to one target."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from upcard import limits
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import (
    IF_BLOODIED,
    ON_A_FAIL,
    WITH_ADVANTAGE,
    DamageDice,
    Feature,
    StatBlock,
)
from upcard.rules.effects.adding import works_on
from upcard.rules.effects.modifiers import IT_HITS, NEAR, THEY_FAIL, Modifier, Rider
from upcard.rules.events.families import Event, RollEvent, about
from upcard.rules.rolls.d20 import (
    CRITICAL,
    Circumstances,
    ToHit,
    circumstances_of,
    circumstances_of_save,
    named,
    roll_d20s,
    roll_extras,
    save_terms,
    to_hit,
)
from upcard.rules.rolls.damage import amounts_of, damage_taken
from upcard.rules.rolls.dice import Dice
from upcard.rules.rolls.results import Attack, Cause, Landing, RolledDamage, RollResult
from upcard.rules.table import Table
from upcard.text.cleaning import one_line


def is_rolled(feature: Feature) -> bool:
    """It does something to others, and is no mere addition to an attack."""
    does = (
        feature.to_hit is not None
        or feature.damage
        or feature.save
        or any(it.on != "self" for it in feature.riders)
    )
    return bool(does) and not (feature.adds_to or feature.spells)


def own_riders(feature: Feature) -> list[Rider]:
    """What using it does to its user. A trait with no limit is always in force instead.

    One with a `when` waits for the roll to land, if there is a roll.
    """
    always = feature.section == "trait" and not feature.uses
    own = (it for it in feature.riders if it.on == "self" and (it.duration or not always))
    return [it for it in own if not (it.when and is_rolled(feature))]


def made_by(block: StatBlock | None, feature: Feature, option: int = 0) -> list[Feature]:
    """What is rolled for it: itself, or the attacks that it makes."""
    if not (block and feature.attacks):
        return [feature] * (is_rolled(feature) or bool(feature.adds_to and feature.damage))
    return [made for name in feature.attacks[option] if (made := block.feature(name)) and is_rolled(made)]


def split_parts(block: StatBlock | None, feature: Feature, option: int) -> tuple[list[Feature], list[str]]:
    """What is rolled now, and the names of the rest. An area has its own targets, so it is rolled alone."""
    made = made_by(block, feature, option)
    now, later = [it for it in made if not it.is_area] or made[:1], [*(feature.attacks or [()])[option]]
    for name in (each.name for each in now if each.name in later):
        later.remove(name)
    return now, later


def able_mates(table: Table, one: Combatant) -> list[Combatant]:
    """This one, and those of its kind who share its card and can still act in this round."""
    block = now_of(table, one).block

    def is_able(mate: Combatant) -> bool:
        if mate.out or mate.done or mate.hidden != one.hidden:
            return False
        now = now_of(table, mate)
        return now.block == block and not now.incapacitated

    return [each for each in table.groups.get(one.group, [one]) if each is one or is_able(each)]


def roll_feature(table: Table, one: Combatant, feature: Feature, cause: Cause, rng: Random) -> Attack:
    """With all that the attacker's effects add, and all that its traits offer."""
    now, is_attack = now_of(table, one), feature.to_hit is not None
    dice, riders = (
        list(feature.damage),
        [_with_healing_rolled(it, rng) for it in feature.riders if it.on != "self" or it.when],
    )
    for trait in now.block.features if now.block and is_attack and not cause.spell else ():
        if {"any", feature.name} & {*trait.adds_to}:
            dice += [
                replace(it, type=it.type or next((d.type for d in dice), None), when=trait.name)
                for it in trait.damage
            ]
            riders += [replace(it, when=trait.name) for it in trait.riders]
            if cause.dc is None and any(it.on == "fail" for it in trait.riders):
                cause = replace(cause, save=trait.save, dc=trait.dc)
    damage = [_rolled(table, one, each, rng, doubles=is_attack and each.when != ON_A_FAIL) for each in dice]
    if feature.to_hit is None:
        return Attack(cause, tuple(damage), tuple(riders), needs=feature.needs)
    for extra in now.having("damage") if damage else ():
        it = extra.modifier
        kind: Any = it.of[0] if it.of else damage[0].type
        more = _rolled(
            table, one, DamageDice(str(it.dice), kind, "" if it.unless else it.when), rng, doubles=it.sign > 0
        )
        damage.append(
            replace(more, amount=it.sign * more.amount, working=(more.working + named([extra])).strip())
        )
    given = [NEAR] * feature.reach.startswith("5 ft")
    given += [IF_BLOODIED] * (now.health.word == "bloodied")
    extras = roll_extras(now.having("attacks"), rng)
    return Attack(
        cause,
        tuple(damage),
        tuple(riders),
        roll_d20s(rng),
        feature.to_hit,
        extras,
        tuple(given),
        needs=feature.needs,
    )


def _with_healing_rolled(rider: Rider, rng: Random) -> Rider:
    """One roll serves all its targets."""
    modifiers = (
        replace(it, amount=str(min(it.dice.roll(rng).total, limits.HIT_POINTS)))
        if it.gives_hit_points
        else it
        for it in rider.modifiers
    )
    return replace(rider, modifiers=tuple(modifiers))


def _rolled(table: Table, one: Combatant, dice: DamageDice, rng: Random, *, doubles: bool) -> RolledDamage:
    settings = table.settings
    average = settings.monster_damage == "average" and not one.hero
    plain, critical = Dice.parse(dice.dice).roll_hit(rng, settings.criticals, average=average)
    rolled = RolledDamage(plain.total, dice.type, plain.working, one_line(dice.when), dice.instead)
    return replace(rolled, critical=critical.total, critical_working=critical.working) if doubles else rolled


def damage_of(attack: Attack, *, critical: bool) -> tuple[RolledDamage, ...]:
    return tuple(
        replace(part, amount=part.critical, working=part.critical_working)
        if critical and part.critical is not None
        else part
        for part in attack.damage
    )


def landing_of(
    table: Table, attack: Attack, target: Combatant | None, how: Circumstances, *, critical: bool
) -> Landing:
    """What the attack does if it hits this target, or with none, anyone."""
    parts = damage_of(attack, critical=critical)
    counted = [it for it in parts if it.when in ("", ON_A_FAIL) or (not it.instead and how.hold(it.when))]
    held = [it for it in parts if it.instead and how.hold(it.when)]
    others = {it.type: it for it in held if it.when == held[-1].when}
    counted[: len(others)] = others.values()
    cause = attack.cause
    # On a hit, a save touches only the part that hangs on it.
    hangs = [cause.has_save and (it.when == ON_A_FAIL or not attack.d20s) for it in counted]
    now = now_of(table, target) if target else None
    offered = [it for it in attack.riders if it.when in ("", IT_HITS, THEY_FAIL) or how.hold(it.when)]
    offered = [it for it in offered if not (it.unless and how.hold(it.unless))]
    instead = [it for it in offered if it.when.endswith("instead")]
    if instead == offered != []:  # with no other rider to take the place of, it takes the damage's
        counted, hangs = [], []
    offered = instead or offered
    riders = tuple(it for it in offered if not now or cause.spell or works_on(it, now))
    if not any(hangs) and _on_a_fail(attack.riders) and not _on_a_fail(riders):
        cause = replace(cause, save=None, dc=cause.dc if cause.spell else None)
    return Landing(
        target.id if target else "",
        cause,
        amounts_of(it for it, hanging in zip(counted, hangs, strict=True) if not hanging),
        amounts_of(it for it, hanging in zip(counted, hangs, strict=True) if hanging),
        riders,
        critical,
    )


def _on_a_fail(riders: Iterable[Rider]) -> bool:
    return any(each.needs_failure for each in riders)


class Aimed(NamedTuple):
    hit: ToHit | None
    landing: Landing
    how: Circumstances


def aim(table: Table, roll: RollResult, attack: Attack, target: Combatant | None) -> Aimed:
    how = circumstances_of(attack, roll.overruled)
    hit = to_hit(table, attack, target, how) if attack.d20s else None
    if hit and hit.draw == "advantage":
        how.assume(WITH_ADVANTAGE)
    critical = hit.critical if hit else dict(roll.overruled).get(CRITICAL, False)
    landing = landing_of(table, attack, target, how, critical=critical)
    if roll.healing:
        heals = Modifier("heal", str(min(sum(amount for _, amount in landing.damage), limits.HIT_POINTS)))
        landing = replace(landing, damage=(), riders=(Rider("all", (heals,)),))
    return Aimed(hit, replace(landing, overruled=roll.overruled), how)


def circumstances(table: Table, roll: RollResult, targets: Iterable[Combatant]) -> dict[str, bool]:
    """All that could change the roll against any of these, each with whether it is taken to hold."""
    asked: dict[str, bool] = {}
    unlike = {(each.cause, tuple(it.when for it in each.damage)): each for each in roll.attacks}
    special = [
        one
        for one in targets
        if one.id in table.effects_on or one.stat_block or one.traits or one.health.down
    ]
    alike = {
        (one.stat_block, one.traits, one.id in table.effects_on and one.id, one.health.down): one
        for one in special
    }
    for attack in unlike.values():
        for target in (None, *alike.values()):
            _, landing, how = aim(table, roll, attack, target)
            if target:
                damage_taken(table, landing, saved=False, how=how)
                if landing.cause.save:
                    saving = circumstances_of_save(landing)
                    save_terms(now_of(table, target), [landing.cause.save], saving)
                    asked = saving.asked | asked
            asked = asked | {when: holds for when, holds in how.asked.items() if when not in asked}
    return asked


def roll_events(table: Table, roll: RollResult) -> Iterator[Event]:
    target = table.by_id[roll.on[0]] if len(roll.on) == 1 else None
    for attack in roll.attacks:
        who, name = about(table.by_id[by] for by in [attack.cause.by] if by), attack.cause.name
        hit, landing, _ = aim(table, roll, attack, target)
        if hit:
            yield RollEvent(
                "critical-hit" if hit.result == "critical" else "attacked",
                *who,
                name,
                hit.total,
                working=hit.working,
            )
        yield from dice_events(damage_of(attack, critical=landing.critical))


def dice_events(damage: Iterable[RolledDamage]) -> list[Event]:
    rolled = (each for each in damage if each.working and not each.when)
    return [
        RollEvent("rolled", total=each.amount, type=each.type or "", working=each.working) for each in rolled
    ]
