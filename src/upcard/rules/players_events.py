"""The players' share of what a move did.

It is worked out from what they could see before and after, so no secret can get into it.
"""

from collections.abc import Iterator
from dataclasses import replace

from upcard.rules.combatant import Combatant
from upcard.rules.events import Event, shown
from upcard.rules.table import Table
from upcard.rules.viewer import PLAYERS


def with_players_events(before: Table, table: Table) -> Table:
    """After a move that players cannot see, they keep the news that they had."""
    changes = () if table.only_turns_since(before) else _changes(before, table)
    events = _merged([*table.players_events, *changes])
    # News of hit points must not outlast a change to cards only.
    if (
        not events
        and _turn(before) == _turn(table)
        and before.settings.cards_only == table.settings.cards_only
    ):
        events = before.players_events
    return table.with_notes(players_events=events)


def _turn(table: Table) -> tuple[int, str | None]:
    up = PLAYERS.up(table)
    return table.round, up.id if up else None


def _changes(before: Table, table: Table) -> Iterator[Event]:
    if bool(before.round) != bool(table.round):
        seen = sum(PLAYERS.sees(table, one) for one in table.present)
        yield Event("fight-began", amount=seen) if table.round else Event("fight-ended", amount=before.round)
        return
    was, now = _seen(before), _seen(table)
    for id, one in now.items():
        if id not in was:
            yield Event("joined-party" if one.side == "party" else "joined-fight", shown([one]))
        elif (one.health, one.put_out) != (was[id].health, was[id].put_out) and not table.settings.cards_only:
            yield from _health(was[id], one)
    yield from (Event("left", shown([one])) for id, one in was.items() if id not in now)
    if before.effects is not table.effects and not table.settings.cards_only:
        old, new = (
            {e.id: e for e in each.effects if not e.secret and e.on in was and e.on in now}
            for each in (before, table)
        )
        for id, effect in old.items():
            if id not in new and effect.concentration:
                yield Event("concentration-lost", shown([now[effect.on]]))
            elif id not in new:
                yield Event("effect-ended", shown([now[effect.on]]), effect.text)
        yield from (
            Event("effect-began", shown([now[e.on]]), e.text) for id, e in new.items() if id not in old
        )


def _seen(table: Table) -> dict[str, Combatant]:
    return {one.id: one for one in table.combatants if PLAYERS.sees(table, one)}


def _health(was: Combatant, one: Combatant) -> Iterator[Event]:
    old, new, who = was.health, one.health, shown([one])
    if one.side == was.side == "party" and new.maximum and new.maximum == old.maximum:
        if lost := new.lost - old.lost:
            yield Event("damaged" if lost > 0 else "healed", who, "", abs(lost), new.current, new.maximum)
        if one.hero and new.down and (new.successes, new.failures) != (old.successes, old.failures):
            yield death_saves(one, who)
    elif new.word and new.word != old.word:
        yield Event("health-word", who, new.word)
    if one.out and not (was.out or new.down):
        yield Event("put-out", who)


def death_saves(one: Combatant, who: tuple[str, ...]) -> Event:
    health = one.health
    if health.dead or health.stable:
        return Event("dead" if health.dead else "stable", who)
    return Event("death-saves", who, amount=health.successes, left=health.failures)


def _merged(events: list[Event]) -> tuple[Event, ...]:
    """One event for all those to whom the same thing happened."""
    names: dict[Event, tuple[str, ...]] = {}
    for event in events:
        same = replace(event, who=())
        names[same] = names.get(same, ()) + event.who
    return tuple(replace(event, who=who) for event, who in names.items())
