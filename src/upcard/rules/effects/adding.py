"""Putting a rider on a combatant, as an effect."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from textwrap import shorten
from typing import Literal

from upcard import limits
from upcard.errors import Illegal
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.figures import creature_type
from upcard.rules.creatures.now import Now, now_of
from upcard.rules.effects.effect import Effect, Save, Until
from upcard.rules.effects.modifiers import Duration, Rider
from upcard.rules.effects.notation import describe, write_modifier
from upcard.rules.events.families import EffectEvent, Event, about, effect_began
from upcard.rules.lineup.joining import new_id
from upcard.rules.rolls.results import Cause
from upcard.rules.rounds.turns import end_effects, next_turn
from upcard.rules.table import Table
from upcard.rules.terms import EXHAUSTION, SIZES
from upcard.rules.viewer import Viewer
from upcard.text.writing import listed


def until_of(table: Table, duration: Duration, whose: Combatant, asker: Viewer) -> Until:
    if duration.until == "round-end":
        return Until(max(1, table.round))
    if duration.until == "this-turn":
        return Until(max(1, table.round), whose.id)
    edge: Literal["start", "end"] = "end" if duration.until in ("end", "turns") else "start"
    return Until(next_turn(table, whose, asker) + duration.count - 1, whose.id, edge)


def effect_of(
    table: Table, rider: Rider, bearer: Combatant, cause: Cause, asker: Viewer, rng: Random
) -> Effect:
    """Where it is no spell, it goes by what it does, since a monster's card is the GM's secret."""
    modifiers = [each for each in rider.modifiers if each.stays]
    first = next((each for each in modifiers if each.kind == "condition"), None)
    by, duration = table.by_id.get(cause.by or ""), rider.duration
    if rider.conditions == ["Prone"] and len(modifiers) == 1 and cause.spell and not rider.repeats:
        cause, duration = replace(cause, spell=False, tied=False), None  # nobody gets up as a spell ends
    if any(each.kind == "maximum" for each in modifiers):
        duration = None  # like any changed maximum, it lasts until a long rest
    words = listed(write_modifier(each) for each in modifiers if each.kind == "condition")
    words = words or describe(replace(each, dc=None) for each in modifiers).rstrip(".")
    return Effect(
        new_id(rng),
        bearer.id,
        cause.name if cause.spell else shorten(words, limits.NAME, placeholder="…"),
        until_of(table, duration, by if by and duration.of_cause else bearer, asker) if duration else None,
        first.of[0] if first else None,
        level=min(6, max(1, int(first.amount or 1))) if first else 1,
        save=Save(rider.save or cause.save, cause.dc if rider.dc is None else rider.dc)
        if rider.repeats
        else None,
        secret=cause.secret,
        tied_to=cause.by if cause.tied else None,
        modifiers=tuple(each for each in modifiers if each is not first),
        name=cause.name if cause.spell else "",
        by=cause.by,
        magic=cause.magic,
        dc=cause.dc,
        steps=cause.steps,
        escape=rider.escape,
        worsens_to=rider.worsens_to,
        keeps_saving=rider.keeps_saving,
        once=rider.once,
        until_hurt=rider.until_hurt,
    )


def without_immunities(now: Now, rider: Rider, one: Combatant) -> tuple[Rider | None, list[Event]]:
    """The rider less the conditions that this one is immune to. None if that is its main one."""
    immune = [name for name in rider.conditions if now.is_immune_to(name)]
    if not immune:
        return rider, []
    kept = tuple(each for each in rider.modifiers if each.kind != "condition" or each.of[0] not in immune)
    told: list[Event] = [EffectEvent("immune", *about([one]), listed(immune))]
    return (None if rider.conditions[0] in immune else replace(rider, modifiers=kept)), told


def works_on(rider: Rider, now: Now) -> bool:
    """Someone with no monster card counts as a Medium humanoid."""
    size, kind = (now.block.size, creature_type(now.block.type)) if now.block else ("", None)
    sizes = [place for place, each in enumerate(SIZES) if each in size] or [SIZES.index("Medium")]
    fits = not rider.up_to or sizes[0] <= SIZES.index(rider.up_to)
    return fits and (kind or "humanoid") in (rider.only or [kind or "humanoid"]) and kind not in rider.never


def require_space(table: Table, one: Combatant, asker: Viewer) -> None:
    if sum(asker.gm or not each.secret for each in table.effects_on.get(one.id, ())) >= limits.EFFECTS:
        raise Illegal(f"{asker.calls(one)} has {limits.EFFECTS} effects, the most there can be.")


def with_effects(table: Table, changed: Sequence[Effect]) -> Table:
    """With these in place of those of their ids, or added."""
    effects = {each.id: each for each in (*table.effects, *changed)}
    return replace(table, effects=tuple(effects.values())) if changed else table


def worsen(table: Table, effect: Effect) -> Table:
    """What a second failed save makes of it, as when the restrained turn to stone."""
    one, worse = table.by_id[effect.on], effect.worsens_to
    if not worse or now_of(table, one).is_immune_to(worse):
        return table
    text = f"{effect.name}: {worse}" if effect.name else worse
    save = effect.save if effect.keeps_saving else None
    effect = replace(effect, text=text, condition=worse, modifiers=(), save=save, worsens_to="")
    return with_effects(table, [effect]).with_events(effect_began(one, effect))


def ease_exhaustion(table: Table, one: Combatant, *, lasting: bool = True) -> Table:
    """One level less. Without `lasting`, one that is marked so stays."""
    borne = (
        it
        for it in reversed(table.effects_on.get(one.id, ()))
        if it.condition == EXHAUSTION and not it.secret
    )
    if not (tired := next((it for it in borne if lasting or not it.lasting), None)):
        return table
    if tired.level == 1:
        return end_effects(table, [tired])
    return with_effects(
        table, [replace(tired, text=f"{EXHAUSTION} {tired.level - 1}", level=tired.level - 1)]
    )


def raised_by(effects: Iterable[Effect]) -> int:
    """What they add to their bearer's maximum. Only the strongest counts."""
    return max(
        (int(it.amount) for each in effects for it in each.modifiers if it.kind == "maximum"), default=0
    )


def immune_to(table: Table, rider: Rider, who: Iterable[Combatant]) -> list[Combatant]:
    return [one for one in who if not without_immunities(now_of(table, one), rider, one)[0]]


def require_few_effects(before: Table, after: Table, asker: Viewer) -> None:
    """A table that has more from before this limit plays on. Players' count leaves out what is secret."""

    def known(table: Table) -> int:
        seen = (each for each in table.effects if each.on in table.by_id and not each.secret)
        return len(table.effects) if asker.gm else sum(asker.sees(table, table.by_id[e.on]) for e in seen)

    most = limits.EFFECTS_AT_A_TABLE
    if len(after.effects) > most and known(after) > max(most, known(before)):
        raise Illegal(f"A table can have at most {most:,} effects. End some first.")
