"""Hurting and healing one creature, whichever form it is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.health import Health, concentration_dc
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.adding import ease_exhaustion, raised_by, with_effects
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import (
    ConcentrationEvent,
    DeathSaveEvent,
    Event,
    HitPointEvent,
    LineupEvent,
    about,
    death_saves,
)
from upcard.rules.lineup.joining import new_id
from upcard.rules.rolls.d20 import Circumstances, roll_save, sources_of
from upcard.rules.rolls.damage import Taken
from upcard.rules.rolls.results import Cause
from upcard.rules.rounds.turns import end_effects, next_turn
from upcard.rules.table import Table
from upcard.rules.viewer import GM


@dataclass
class Changes:
    """What something does to one combatant. Those of many are gathered, so that the table is rebuilt once."""

    one: Combatant
    effects: list[Effect] = field(default_factory=list)
    """New ones, and new versions of its own."""
    ending: list[Effect] = field(default_factory=list)
    reminders: list[Reminder] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def with_changes(table: Table, changes: Sequence[Changes]) -> Table:
    table = with_effects(table, [effect for each in changes for effect in each.effects])
    reminders = (*table.reminders, *(reminder for each in changes for reminder in each.reminders))
    table = replace(table, reminders=reminders).with_changed(each.one for each in changes)
    table = table.with_events(*(event for each in changes for event in each.events))
    return end_effects(table, [effect for each in changes for effect in each.ending])


def hurt(table: Table, changes: Changes, taken: Taken, cause: Cause, rng: Random, *, critical: bool) -> None:
    """Temporary hit points go first, then a form's, and then its own."""
    was, amount = changes.one, taken.amount
    now = now_of(table, was)
    shaped, to_form = now.form, 0
    if shaped and shaped.form and (pool := shaped.form.health):
        to_form = min(max(0, amount - was.health.temporary), pool.current or 0)
        pool = pool.damaged(to_form)
        changes.effects.append(replace(shaped, form=replace(shaped.form, health=pool)))
    own = amount - to_form
    health = was.health.dying_of(own, critical=critical) if was.hero else was.health.damaged(own)
    one = changes.one = replace(was, health=health)
    changes.ending += [each for each in table.effects_on.get(one.id, ()) if each.until_hurt and amount]
    types = {kind for kind, each in taken.amounts.items() if each}
    if now.block and any(types.intersection(feature.stopped_by) for feature in now.block.features):
        changes.one = replace(one, no_regeneration=next_turn(table, one, GM))

    shown = _shown(changes, shaped)
    by, up = table.by_id.get(cause.by or ""), GM.up(table)
    changes.events.append(
        HitPointEvent(
            "damage-tallied" if shown.maximum is None else "damaged-out" if one.out else "damaged",
            *about([one]),
            amount,
            shown.current,
            shown.maximum,
            shown.lost if shown.maximum is None else None,
            "; ".join(filter(None, [taken.working, taken.offered and f"not applied: {taken.offered}"])),
            by=by.label if by else "",
            feature=cause.name,
            during=up.label if up and not (by or cause.name) and up.id != one.id else "",
            **differences(was.health, health, to_form),
        )
    )
    if one.hero and not was.out and was.health.is_killed_by(own):
        changes.events.append(HitPointEvent("killed-outright", *about([one])))
    elif health.failures != was.health.failures:
        changes.events.append(death_saves(one, about([one])))
    elif amount and now.concentrating and not health.down:
        dc = concentration_dc(amount, table.settings.edition)
        rolled = (
            roll_save(table, one, "con", dc, Circumstances(), rng, "concentration") if now.block else None
        )
        changes.reminders.append(Reminder("concentration", one.id, table.round, new_id(rng), dc, rolled))
        changes.events.append(ConcentrationEvent("concentration-save", *about([one]), dc))
    if health.down and not was.health.down and table.round:
        changes.reminders += _as_it_drops(table, one, amount, rng, finished=critical or "radiant" in types)


def heal(table: Table, changes: Changes, amount: int) -> None:
    was, now = changes.one, now_of(table, changes.one)
    if (barred := now.having("no-healing")) or was.health.dead:
        why = "dead" if was.health.dead else sources_of(barred)
        changes.events.append(HitPointEvent("not-healed", *about([was]), working=why))
        return
    shaped, to_form = now.form, 0
    if shaped and shaped.form and (pool := shaped.form.health) and not shaped.form.temporary:
        amount = min(amount, pool.lost)  # the rest is not for its own form, even if a hit is reversed
        to_form = -amount
        changes.effects.append(replace(shaped, form=replace(shaped.form, health=pool.healed(amount))))
    else:
        changes.one = replace(was, health=was.health.healed(amount))
    shown = _shown(changes, shaped)
    changes.events.append(
        HitPointEvent(
            "healed" if shown.maximum else "healing-tallied",
            *about([was]),
            amount,
            shown.current,
            shown.maximum,
            None if shown.maximum else shown.lost,
            **differences(was.health, changes.one.health, to_form),
        )
    )


def grant_temporary(table: Table, changes: Changes, amount: int, *, replacing: bool = False) -> None:
    """Whoever has more keeps those, unless they are replaced. Under Polymorph, the form holds them all."""
    was, now = changes.one, now_of(table, changes.one)
    shaped, to_form = now.form, 0
    own = amount = amount if replacing else max(amount, now.health.temporary)
    if shaped and shaped.form and shaped.form.temporary and (pool := shaped.form.health):
        own, to_form, most = 0, (pool.current or 0) - amount, max(amount, pool.maximum or 1)
        changes.effects.append(replace(shaped, form=replace(shaped.form, health=Health(most, most - amount))))
    changes.one = replace(was, health=replace(was.health, temporary=own))
    changes.events.append(
        HitPointEvent(
            "temp-hp", *about([was]), amount, **differences(was.health, changes.one.health, to_form)
        )
    )


def change_maximum(changes: Changes, by: int, *, heals: bool = True) -> None:
    was = changes.one
    if was.health.maximum:
        health = was.health.changed_by(by, heals=heals and not was.out)
        changes.one = replace(was, health=health)
        change, lost = (health.maximum or 0) - was.health.maximum, health.lost - was.health.lost
        changes.events.append(
            HitPointEvent("maximum", *about([was]), change, health.current, health.maximum, lost=lost)
        )
        changes.events += [DeathSaveEvent("dead", *about([was]))] * (health.dead and not was.health.dead)


def revive(table: Table, one: Combatant, hp: int) -> Table:
    """With its own maximum again."""
    while now_of(table, one, secrets=False).having("dies"):  # or it would die again at once
        if (eased := ease_exhaustion(table, one)) is table:
            break
        table = eased
    health = Health(one.hp, max(0, (one.hp or 0) - hp))
    table = end_raises(table, one).with_changed(
        [replace(one, health=health, halved=0, put_out=False, fled=False)]
    )
    lost = health.lost - one.health.lost
    return table.with_events(
        HitPointEvent("revived", *about([one]), hp, health.current, health.maximum, lost=lost)
        if one.hp
        else LineupEvent("came-back", *about([one]))
    )


def end_raises(table: Table, one: Combatant) -> Table:
    """For one whose maximum is its own again, which leaves nothing of Aid."""
    return end_effects(table, [it for it in table.effects_on.get(one.id, ()) if raised_by([it])])


def _shown(changes: Changes, shaped: Effect | None) -> Health:
    """The form's hit points while it has any of its own."""
    form = next((each.form for each in changes.effects if shaped and each.id == shaped.id), None)
    return (
        form.health
        if form and form.health and not (form.temporary or form.health.down)
        else changes.one.health
    )


def differences(was: Health, now: Health, to_form: int = 0) -> dict[str, Any]:
    return {
        "lost": now.lost - was.lost,
        "absorbed": was.temporary - now.temporary,
        "form_lost": to_form,
        "failures": now.failures - was.failures,
    }


def _as_it_drops(
    table: Table, one: Combatant, amount: int, rng: Random, *, finished: bool
) -> Iterator[Reminder]:
    block = table.stat_block(one)
    for feature in block.features if block else ():
        if feature.remind in ("down", "one-hp"):
            yield Reminder("down", one.id, table.round, feature.name, amount)
        elif feature.remind == "fortitude" and not finished:
            rolled = roll_save(table, one, "con", 5 + amount, Circumstances(), rng)
            yield Reminder("down", one.id, table.round, feature.name, 5 + amount, rolled)
