"""The players' share of what a move did.

It is worked out from what they could see before and after, so no secret can get into it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.events.families import (
    HEALED,
    HURT,
    ConcentrationEvent,
    EffectEvent,
    Event,
    FightEvent,
    HealthWordEvent,
    HitPointEvent,
    LineupEvent,
    as_shown,
    death_saves,
)
from upcard.rules.events.sentences import news
from upcard.rules.rewards import award
from upcard.rules.table import Table
from upcard.rules.viewer import PLAYERS


def with_players_events(before: Table, table: Table) -> Table:
    """After a move that players cannot see, they keep the news that they had."""
    events = _merged([*table.players_events, *_changes(before, table)])
    # News of hit points must not outlast a change to cards only, nor news of XP its being hidden.
    if (
        not events
        and _turn(before) == _turn(table)
        and before.settings.cards_only == table.settings.cards_only
        and before.settings.show_xp == table.settings.show_xp
    ):
        events = before.players_events
    return table.with_news(table.events, events)


def new_to_players(before: Table, table: Table) -> tuple[str, ...]:
    """What the move between these two has told them."""
    return () if table.players_events is before.players_events else news(table.players_events)


def _turn(table: Table) -> tuple[int, str | None]:
    up = PLAYERS.up(table)
    return table.round, up.id if up else None


def _changes(before: Table, table: Table) -> Iterator[Event]:
    if bool(before.round) != bool(table.round):
        seen = sum(PLAYERS.sees(table, one) for one in table.present)
        yield (
            FightEvent("fight-began", combatants=seen)
            if table.round
            else FightEvent("fight-ended", round=before.round)
        )
        yield from () if table.round else award(before)
        return
    was, now = _seen(before), _seen(table)
    for id, one in now.items():
        if id not in was:
            yield LineupEvent("joined-party" if one.side == "party" else "joined-fight", *as_shown([one]))
        elif not table.settings.cards_only and (one is not was[id] or before.effects is not table.effects):
            yield from _health(before, was[id], table, one)
    for id, one in was.items():
        if id not in now:
            yield LineupEvent("left", *as_shown([one]))
    if before.effects is not table.effects and not table.settings.cards_only:
        old, new = (
            {e.id: e for e in each.effects if not e.secret and e.on in was and e.on in now}
            for each in (before, table)
        )
        for id, effect in old.items():
            if id not in new and effect.concentration:
                yield ConcentrationEvent("concentration-lost", *as_shown([now[effect.on]]))
            elif id not in new:
                yield EffectEvent("effect-ended", *as_shown([now[effect.on]]), effect.text, (id,))
        yield from (
            EffectEvent("effect-began", *as_shown([now[e.on]]), e.text, (id,))
            for id, e in new.items()
            if id not in old or old[id].text != e.text
        )


def _seen(table: Table) -> dict[str, Combatant]:
    return {one.id: one for one in table.combatants if PLAYERS.sees(table, one)}


def _health(before: Table, was: Combatant, table: Table, one: Combatant) -> Iterator[Event]:
    old, new = now_of(before, was, secrets=False).health, now_of(table, one, secrets=False).health
    if (old, was.put_out) == (new, one.put_out):
        return
    who = as_shown([one])
    if one.side == was.side == "party" and new.maximum:
        # Their own hit points are no secret, so they are told all that was dealt.
        dealt = [it for it in table.events if isinstance(it, HitPointEvent) and one.id in it.ids]
        for kind, kinds in (("damaged", HURT), ("healed", HEALED)):
            if amount := sum(it.amount or 0 for it in dealt if it.kind in kinds):
                yield HitPointEvent(kind, *who, amount, new.current, new.maximum)  # type: ignore[arg-type]
        if one.hero and new.down and (new.successes, new.failures) != (old.successes, old.failures):
            yield death_saves(one, who)
    elif new.word and new.word != old.word:
        yield HealthWordEvent("health-word", *who, new.word)
    if one.out and not (was.out or new.down):
        yield LineupEvent("fled" if one.fled else "put-out", *who)


def _merged(events: list[Event]) -> tuple[Event, ...]:
    """One event for all those to whom the same thing happened."""
    merged: dict[object, Any] = {}
    for event in events:
        own = {name: vars(event)[name] for name in ("who", "ids", "effects") if name in vars(event)}
        same = tuple(value for name, value in vars(event).items() if name not in own)
        first = merged.get(same)
        merged[same] = (
            replace(first, **{name: vars(first)[name] + own[name] for name in own}) if first else event
        )
    return tuple(merged.values())
