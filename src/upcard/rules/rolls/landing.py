"""Landing a hit, a spell or an effect's damage whole: its damage, its save, and all that follows."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.figures import creature_type
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.uses import resistances_left
from upcard.rules.creatures.wounds import (
    Changes,
    change_maximum,
    grant_temporary,
    heal,
    hurt,
    revive,
    with_changes,
)
from upcard.rules.effects.adding import effect_of, raised_by, require_space, without_immunities, works_on
from upcard.rules.effects.concentration import aimed
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Modifier, Rider
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import EffectEvent, Event, RollEvent, about, death_saves
from upcard.rules.lineup.joining import new_id
from upcard.rules.rolls.d20 import circumstances_of_save, roll_save
from upcard.rules.rolls.damage import Taken, damage_taken
from upcard.rules.rolls.results import Cause, Landing, RolledSave
from upcard.rules.table import Table
from upcard.rules.terms import EXHAUSTION
from upcard.rules.viewer import GM, Viewer


def save_for(table: Table, landing: Landing, rng: Random) -> RolledSave | None:
    """The target's save, if Upcard is the one to roll it."""
    cause = landing.cause
    if cause.save is None:
        return None
    return roll_save(
        table, table.by_id[landing.on], cause.save, cause.dc, circumstances_of_save(landing), rng
    )


def save_event(one: Combatant, rolled: RolledSave) -> Event:
    if rolled.automatic:
        return RollEvent("save-lost", *about([one]), working=rolled.why)
    return RollEvent(
        "save-made" if rolled.saved else "save-failed", *about([one]), total=rolled.total, working=rolled.why
    )


def land_all(
    table: Table,
    landings: Sequence[tuple[Landing, bool | RolledSave | None]],
    rng: Random,
    asker: Viewer = GM,
) -> Table:
    """Each is on another target, with whether they saved, or their roll, or None if that is yet to be found.

    A hero is asked for their save. A foe's is rolled, and if it fails, Legendary Resistance is offered first.
    """
    changes, fed, own = [], dict[str, int](), list[tuple[Cause, Rider]]()
    for landing, known in landings:
        table = _revived(table, landing)
        one = table.by_id[landing.on]
        changes.append(each := Changes(one))
        if _is_unsuited(table, landing):
            each.events.append(EffectEvent("unaffected", *about([one]), landing.cause.name))
            continue
        saved = known if isinstance(known, bool) else _saved(table, each, landing, known, rng)
        if saved is None:  # damage that the save cannot change need not wait for it
            if landing.at_stake:
                continue
            landing = replace(landing, riders=tuple(it for it in landing.riders if not it.needs_failure))
        followed = (it for it in landing.riders if not (saved and it.needs_failure))
        own += [(landing.cause, it) for it in followed if it.on == "self"]
        if feeds := _land(table, each, landing, asker, rng, saved=bool(saved)):
            fed[landing.cause.by or ""] = fed.get(landing.cause.by or "", 0) + feeds
    table = with_changes(table, changes)
    if landings and any(effect.tied_to for each in changes for effect in each.effects):
        table = aimed(table, landings[0][0].cause)
    for by, amount in fed.items():
        if by in table.by_id:
            heal(table, healed := Changes(table.by_id[by]), amount)
            table = with_changes(table, [healed])
    for cause, rider in own:
        table = land_on_user(table, cause, rider, rng)
    return table


def _is_unsuited(table: Table, landing: Landing) -> bool:
    """The spell is only for other kinds of creature than its target's own card says that it is."""
    now = now_of(table, table.by_id[landing.on])
    riders = [it for it in landing.riders if it.on != "self"]
    if landing.anyway or landing.damage or landing.at_stake or not (landing.cause.spell and riders):
        return False
    known = now.block and creature_type(now.block.type) and not now.form
    return bool(known) and not any(works_on(it, now) for it in riders)


def land_on_user(table: Table, cause: Cause, rider: Rider, rng: Random) -> Table:
    """Only a spell or a condition is for players to see, since the rest would tell them what is on a card."""
    if not (one := table.by_id.get(cause.by or "")):
        return table
    secret = not (cause.spell or rider.conditions or one.played)
    cause, rider = (
        replace(cause, save=None, dc=cause.dc if cause.spell else None, secret=secret),
        replace(rider, on="all"),
    )
    return land_all(table, [(Landing(one.id, cause, riders=(rider,)), False)], rng)


def _revived(table: Table, landing: Landing) -> Table:
    one = table.by_id[landing.on]
    for it in (it for rider in landing.riders for it in rider.modifiers if it.kind == "revives"):
        if one.dead:
            return revive(table, one, int(it.amount or one.hp or 1))
        return table.with_events(EffectEvent("unsuited", *about([one]), landing.cause.name))
    return table


def _saved(
    table: Table, changes: Changes, landing: Landing, rolled: RolledSave | None, rng: Random
) -> bool | None:
    """None if it waits for an answer."""
    one, cause = changes.one, landing.cause
    if not _needs_save(table, landing):
        return False
    rolled = rolled or save_for(table, landing, rng)
    if rolled and (cause.dc is not None or rolled.automatic):
        changes.events.append(save_event(one, rolled))
        if rolled.saved or not resistances_left(table, one):
            return rolled.saved
    else:
        changes.events.append(RollEvent("save-asked", *about([one]), cause.name or "it"))
    if not landing.at_stake:
        # A drain on a failed save goes by the damage that has landed meanwhile.
        amount = str(-damage_taken(table, landing, saved=False).amount)
        riders = (_with_drain_of(it, amount) for it in landing.riders if it.needs_failure)
        landing = replace(landing, damage=(), riders=tuple(riders))
    changes.reminders.append(
        Reminder("landing", one.id, table.round, new_id(rng), rolled=rolled, landing=landing)
    )
    return None


def _with_drain_of(rider: Rider, amount: str) -> Rider:
    modifiers = (Modifier("maximum", amount) if each.kind == "drain" else each for each in rider.modifiers)
    return replace(rider, modifiers=tuple(modifiers))


def _needs_save(table: Table, landing: Landing) -> bool:
    """Not if failing could change nothing, or the damage drops a foe whatever it rolls."""
    one = table.by_id[landing.on]
    if not allows_save(table, landing):
        return False
    if not one.hero and one.health.maximum and not landing.at_stake and not one.kept_in:
        health = now_of(table, one).health
        if health.damaged(damage_taken(table, landing, saved=False).amount).down and health is one.health:
            return False
    return not is_idle(table, landing)


def allows_save(table: Table, landing: Landing) -> bool:
    cause, by = landing.cause, table.by_id.get(landing.cause.by or "")
    willing = cause.if_unwilling and by and by.hostile == table.by_id[landing.on].hostile
    return cause.has_save and not (willing or _is_unsuited(table, landing))


def is_idle(table: Table, landing: Landing) -> bool:
    """Failing the save would only knock prone someone who is prone already, or the like."""
    riders = [it for it in landing.riders if it.on == "fail"]
    plain = all(
        it == Rider("fail", it.modifiers, up_to=it.up_to) and len(it.conditions) == len(it.modifiers)
        for it in riders
    )
    borne = {
        each.condition
        for each in table.effects_on.get(landing.on, ())
        if not (each.until or each.secret or each.save)
    }
    had = all(name in borne - {EXHAUSTION} for it in riders for name in it.conditions)
    return bool(riders) and not landing.at_stake and plain and had


def _land(
    table: Table, changes: Changes, landing: Landing, asker: Viewer, rng: Random, *, saved: bool
) -> int:
    """Gives what the attacker heals."""
    taken, cause, fed = Taken({}), landing.cause, 0
    if landing.damage or landing.at_stake:
        taken = damage_taken(table, landing, saved=saved)
        hurt(table, changes, taken, cause, rng, critical=landing.critical)
    now = now_of(table, table.by_id[landing.on])
    for given in landing.riders:
        if given.on == "self" or (given.on == "fail" and saved):
            continue
        if cause.spell and not works_on(given, now):  # its kind is not sure, so this only warns
            changes.events.append(EffectEvent("unsuited", *about([changes.one]), cause.name))
        for it in given.modifiers:
            dealt = sum(amount for kind, amount in taken.amounts.items() if not it.of or kind in it.of)
            fed += {"feeds": dealt, "feeds-half": dealt // 2}.get(it.kind, 0)
            _at_once(table, changes, it, dealt, rng)
        rider, immune = (given, []) if landing.anyway else without_immunities(now, given, changes.one)
        changes.events += immune
        lasts = rider and (not rider.modifiers or any(it.stays for it in rider.modifiers))
        if rider and lasts and not changes.one.out:
            effect = effect_of(table, rider, changes.one, cause, asker, rng)
            if (
                effect.name and effect.condition and len(landing.riders) > 1
            ):  # to tell it from the spell's area
                effect = replace(effect, text=f"{effect.name}: {effect.condition}")
            _add(table, changes, effect, asker)
    return fed


def _at_once(table: Table, changes: Changes, it: Modifier, dealt: int, rng: Random) -> None:
    one = changes.one
    if it.kind == "drain" and dealt:
        change_maximum(changes, -dealt)
    elif it.kind == "maximum":
        had = raised_by(table.effects_on.get(one.id, ()))
        if by := max(0, int(it.amount) - had) if it.sign > 0 else int(it.amount):
            change_maximum(changes, by)
    elif it.kind == "stabilizes" and one.dying:
        changes.one = replace(one, health=replace(one.health, successes=3, failures=0))
        changes.events.append(death_saves(changes.one, about([one])))
    elif it.kind == "heal" and it.at_once:
        heal(table, changes, it.dice.roll(rng).total)
    elif it.kind == "heal-fully":
        heal(table, changes, now_of(table, one).health.lost)
    elif it.kind in ("cures", "cures-one"):
        changes.ending += _cured(table, one, it)
    elif it.kind == "temp" and it.at_once:
        grant_temporary(table, changes, it.dice.roll(rng).total)


def _cured(table: Table, one: Combatant, cure: Modifier) -> list[Effect]:
    borne = [each for each in table.effects_on.get(one.id, ()) if not each.secret]
    had = [name for name in cure.of if any(each.condition == name for each in borne)]
    return [each for each in borne if each.condition in (had[:1] if cure.kind == "cures-one" else had)]


def _add(table: Table, changes: Changes, effect: Effect, asker: Viewer) -> None:
    """A second hit renews what the first did, and makes no twin. Only Exhaustion adds up."""

    def essence(it: Effect) -> object:
        plain = not (it.until or it.save or it.escape or it.tied_to or it.modifiers)
        return it.text, it.modifiers, it.secret, None if plain else it.by

    borne = table.effects_on.get(effect.on, ())
    twin = next(
        (it for it in borne if essence(it) == essence(effect) and it.condition != EXHAUSTION and not it.form),
        None,
    )
    changes.ending = [each for each in changes.ending if each is not twin]
    if not twin:
        require_space(table, changes.one, asker)
    changes.effects.append(replace(effect, id=twin.id, lasting=twin.lasting) if twin else effect)
    if twin and changes.events and (twin.until, twin.save) == (effect.until, effect.save):
        return  # a pack that knocks someone down is told of once
    changes.events.append(
        EffectEvent("effect-began", *about([changes.one]), effect.text, () if twin else (effect.id,))
    )
