"""Concentration, and the effects and summons that end with it."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from upcard.errors import Illegal
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.adding import require_space, until_of, with_effects
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Rider
from upcard.rules.effects.reminder import Reminder
from upcard.rules.effects.typed import meaning_of, plain_meaning
from upcard.rules.events.families import ConcentrationEvent, LineupEvent, about, effect_began
from upcard.rules.lineup.joining import new_id, without
from upcard.rules.rolls.results import Cause
from upcard.rules.rounds.turns import end_effects
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING
from upcard.rules.viewer import Viewer


def lose_concentration(table: Table, who: Collection[str]) -> Table:
    """These concentrate no longer, and nothing is tied to them."""
    losing = [one for one in table.combatants if one.id in who and now_of(table, one).concentrating]
    if losing:
        ids = {one.id for one in losing}
        ended = tuple(each for each in table.effects if each.concentration and each.on in ids)
        effects = tuple(each for each in table.effects if not (each.concentration and each.on in ids))
        table = replace(table, effects=effects).with_events(
            ConcentrationEvent("concentration-lost", *about(losing), ended=ended)
        )
    table = end_effects(table, [each for each in table.effects if each.tied_to in who])
    if waiting := [each for each in table.reminders if _caster_of(each) in who]:
        table = replace(table, reminders=tuple(each for each in table.reminders if each not in waiting))
    if summons := [one for one in table.combatants if one.tied_to in who]:
        table = without(table, {one.id for one in summons}).with_events(
            LineupEvent("dismissed", *about(summons))
        )
    return table


def _caster_of(reminder: Reminder) -> str | None:
    """Whose concentration it waits on."""
    if reminder.landing and reminder.landing.cause.tied:
        return reminder.landing.cause.by
    return reminder.who if reminder.kind == "concentration" else None


def can_concentrate(table: Table, one: Combatant, *, secrets: bool = True) -> bool:
    raging = any(it.name == "Rage" and not it.secret for it in table.effects_on.get(one.id, ()))
    return not (one.out or one.health.down or raging or now_of(table, one, secrets=secrets).incapacitated)


def broken_concentration(table: Table) -> set[str]:
    """It ends at 0 hit points and on being incapacitated. Summons may have been concentrating too."""
    tied = {each.tied_to for each in table.effects} | {one.tied_to for one in table.combatants}
    # A save that is asked of someone who has since fallen is dropped only after this.
    waiting = (it.landing for it in table.reminders if it.who in table.by_id and not table.by_id[it.who].out)
    tied.update(each.cause.by for each in waiting if each and each.cause.tied)
    casters = {each.on: each for each in table.effects if each.concentration}
    casters = {who: each for who, each in casters.items() if now_of(table, table.by_id[who]).concentrating}
    able = {
        who
        for who, each in casters.items()
        if can_concentrate(table, table.by_id[who]) and (who in tied or not each.needs_targets)
    }
    asked = {each.who for each in table.reminders if each.kind == "concentration"}
    return {who for who in tied.union(casters, asked) if who and who not in able}


def require_may_concentrate(table: Table, one: Combatant, asker: Viewer) -> None:
    if not can_concentrate(table, one, secrets=asker.gm):
        raise Illegal(f"{asker.calls(one)} is in no state to concentrate.")


def begin_concentration(
    table: Table, one: Combatant, text: str, cause: Cause, asker: Viewer, rng: Random
) -> Table:
    """It ends any other. A known spell brings its duration, and what it does for its caster."""
    table, named = lose_concentration(table, {one.id}), plain_meaning(text)["spell"]
    if one.id not in table.by_id:
        return table
    require_space(table, one, asker)
    meaning = meaning_of(named, table.settings.edition, cause.steps) if named else None
    spell = meaning.spell if meaning else None
    own = meaning.rider if meaning and spell and meaning.rider.on == "self" else Rider()
    effect = Effect(
        new_id(rng),
        one.id,
        text,
        until_of(table, spell.duration, one, asker) if spell and spell.duration else None,
        CONCENTRATING,
        spell=named,
        secret=cause.secret,
        modifiers=own.modifiers,
        name=spell.name if spell else "",
        by=one.id,
        dc=cause.dc,
        steps=cause.steps,
        once=own.once,
    )
    return with_effects(table, [effect]).with_events(effect_began(one, effect))


def concentration_save(table: Table, who: str) -> Reminder | None:
    """The first that waits."""
    return next((each for each in table.reminders if (each.kind, each.who) == ("concentration", who)), None)


def held_by(table: Table, cause: Cause) -> Effect | None:
    """The concentration that the spell lasts for, if that goes on."""
    return next(
        (it for it in table.effects_on.get(cause.by or "", ()) if it.concentration and it.name == cause.name),
        None,
    )


def aimed(table: Table, cause: Cause) -> Table:
    """The spell has been put on its targets, so from now on it may end with being on nobody."""
    held = held_by(table, cause) if cause.needs_targets else None
    return with_effects(table, [replace(held, needs_targets=True)]) if held else table
