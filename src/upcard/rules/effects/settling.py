"""What effects bring about: deaths, halved maximums, and the end of forms, grapples and spells."""

from dataclasses import replace
from random import Random

from upcard import limits
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.adding import with_effects
from upcard.rules.effects.concentration import broken_concentration, lose_concentration
from upcard.rules.effects.conditions import INCAPACITATED
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Modifier
from upcard.rules.events.families import DeathSaveEvent, about, effect_began
from upcard.rules.lineup.joining import new_id
from upcard.rules.rounds.turns import end_effects
from upcard.rules.table import Table
from upcard.rules.terms import EXHAUSTION


def settle(table: Table) -> Table:
    """One may lead to the next, so it goes on until nothing more follows."""
    while (
        table.effects
        or table.reminders
        or any(
            one.tied_to or one.halved or (one.traits and _are_dire(one.traits)) for one in table.combatants
        )
    ):
        before = table
        table = _exhaust(end_effects(table, [each for each in table.effects if _is_over(table, each)]))
        if broken := broken_concentration(table):
            table = lose_concentration(table, broken)
        if table is before:
            break
    return table


def leave_prone(before: Table, table: Table) -> Table:
    """Whoever comes to in a fight has yet to get up, unless what felled them was a mistake."""
    if table.settings.cards_only or any(each.kind == "reversed" for each in table.events):
        return table
    with_conditions = {it.on for it in before.effects if it.condition}
    for was in before.combatants:
        if not (was.id in with_conditions or (was.health.down and was.hero)):
            continue
        one = table.by_id.get(was.id)
        if not one or one.out or "Unconscious" not in now_of(before, was, secrets=False).conditions:
            continue
        now, borne = now_of(table, one, secrets=False), table.effects_on.get(one.id, ())
        if (
            "Prone" in now.conditions
            or now.is_immune_to("Prone")
            or sum(not it.secret for it in borne) >= limits.EFFECTS
        ):
            continue
        # An id of its own making, so that a hidden sleeper shifts nobody's dice.
        prone = Effect(new_id(Random(f"{one.id} {table.round}")), one.id, "Prone", condition="Prone")
        table = with_effects(table, [prone]).with_events(effect_began(one, prone))
    return table


def _is_over(table: Table, effect: Effect) -> bool:
    """A secret effect ends nothing, since players would see that."""
    if effect.form:
        bearer, form = table.by_id[effect.on], effect.form
        ends_it = INCAPACITATED if table.settings.edition == 2024 else "Unconscious"
        senseless = form.by == "wild-shape" and ends_it in now_of(table, bearer, secrets=False).conditions
        return senseless or bearer.health.down or bool(form.health and form.health.down)
    if effect.name in ("Rage", "Dodge"):
        ends_it = "Unconscious" if (effect.name, table.settings.edition) == ("Rage", 2014) else INCAPACITATED
        return ends_it in now_of(table, table.by_id[effect.on], secrets=False).conditions
    if effect.by and effect.condition == "Grappled":
        by = table.by_id.get(effect.by)
        return not by or by.out or by.away or now_of(table, by, secrets=False).incapacitated
    if (
        effect.by
        and effect.modifiers
        and not effect.condition
        and all(it.of_cause for it in effect.modifiers)
    ):
        return effect.by not in table.by_id or table.by_id[effect.by].dead  # as a stirge drops off
    return False


def _are_dire(modifiers: tuple[Modifier, ...]) -> bool:
    return any(each.kind in ("dies", "half-maximum") or each.of == (EXHAUSTION,) for each in modifiers)


def _exhaust(table: Table) -> Table:
    able = {it.on for it in table.effects if it.condition == EXHAUSTION or _are_dire(it.modifiers)}
    changed, dead = [], []
    for one in table.combatants:
        if not (one.id in able or one.halved or _are_dire(one.traits)):
            continue
        now, health = now_of(table, one, secrets=False), one.health
        if now.having("dies") and not health.dead:
            changed.append(replace(one, health=health.killed()))
            dead.append(one)
        elif (
            health.maximum
            and bool(now.having("half-maximum")) != bool(one.halved)
            and (one.halved or health.maximum > 1)
        ):
            maximum = health.maximum + one.halved if one.halved else health.maximum // 2
            halved = max(0, health.maximum - maximum)
            changed.append(replace(one, health=health.keeping_current(maximum), halved=halved))
    return table.with_changed(changed).with_events(*(DeathSaveEvent("dead", *about([one])) for one in dead))
