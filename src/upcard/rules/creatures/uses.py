"""What a combatant can spend: legendary actions, its reaction, its card's uses and the GM's counters."""

from collections.abc import Mapping
from dataclasses import replace

from upcard.errors import NeedsInsisting
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import Now, now_of
from upcard.rules.creatures.stat_block import Feature
from upcard.rules.effects.known import LEGENDARY_RESISTANCE
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import UseEvent, about
from upcard.rules.rolls.d20 import named
from upcard.rules.table import Table

LEGENDARY = "Legendary actions"
REACTION = "Reaction"
POOLS = {"legendary": LEGENDARY, "mythic": LEGENDARY, "reaction": REACTION}
"""What the features in each section of a card are paid for with."""


def uses(table: Table, one: Combatant, now: Now | None = None) -> dict[str, tuple[int, int]]:
    """How many of each are left, out of how many."""
    now, spent = now or now_of(table, one), dict(one.spent)
    most = (now.block.uses if now.block else {}) | dict(one.counters)
    if now.block and one.legendary and one.id in table.lairs.values():
        most |= {
            each.name: each.lair_uses for each in now.block.features if each.lair_uses and each.name in most
        }
    left = {name: (max(0, count - spent.get(name, 0)), count) for name, count in most.items()}
    if now.legendary:
        left[LEGENDARY] = (max(0, now.legendary - one.legendary_spent), now.legendary)
    if not one.lair:
        left[REACTION] = (int(not one.reacted), 1)
    return left


def resistances_left(table: Table, one: Combatant) -> int:
    return 0 if one.hero else uses(table, one).get(LEGENDARY_RESISTANCE, (0, 0))[0]


def costs_of(feature: Feature) -> dict[str, int]:
    """What using it spends, of whichever of these its owner counts."""
    return {feature.use: 1, POOLS.get(feature.section, ""): feature.cost}


def lacking(table: Table, one: Combatant, costs: Mapping[str, int]) -> str | None:
    """The first of these that it has too few of."""
    have = {name: left for name, (left, _) in uses(table, one).items()}
    if offer := _offer_before_its_turn(table, one.id):
        have[LEGENDARY] = offer.amount or 0
    return next((name for name, cost in costs.items() if have.get(name, cost) < cost), None)


def require_able(table: Table, one: Combatant, costs: Mapping[str, int]) -> None:
    now = now_of(table, one)
    if one.out or now.incapacitated:
        raise NeedsInsisting(f"{one.label} is {'out' if one.out else 'incapacitated'}.")
    if REACTION in costs and (barred := now.having("no-reactions")):
        raise NeedsInsisting(f"{one.label} has no reactions{named(barred)}.")
    if name := lacking(table, one, costs):
        raise NeedsInsisting(f"{one.label} has not enough left: {name}.")


def spend_all(table: Table, who: str, costs: Mapping[str, int]) -> Table:
    have = uses(table, table.by_id[who])
    for name, cost in costs.items():
        table = spend(table, who, name, cost) if name in have else table
    return table


def spend(table: Table, who: str, name: str, count: int) -> Table:
    """Spend as many as there are, up to the count. A negative count gives them back."""
    one = table.by_id[who]
    was, most = uses(table, one)[name]
    left = min(most, max(0, was - count))
    if name != LEGENDARY:
        table = table.with_changed([with_spent(one, name, most - left)])
        return table.with_events(UseEvent("uses-left", *about([one]), name, left, most, was - left))
    if count <= 0 or not _offer_before_its_turn(table, who):
        table = table.with_changed([replace(one, legendary_spent=most - left)])
    else:  # it was paid for before they refilled
        left = was
    # Only one legendary action follows each turn.
    others = (each for each in table.reminders if (each.kind, each.who) != ("legendary", who) or count <= 0)
    return replace(table, reminders=tuple(others)).with_events(
        UseEvent("legendary-left", *about([one]), left=left)
    )


def _offer_before_its_turn(table: Table, who: str) -> Reminder | None:
    return next((it for it in table.reminders if (it.kind, it.who) == ("legendary", who) and it.amount), None)


def with_spent(one: Combatant, name: str, count: int) -> Combatant:
    if name == REACTION:
        return replace(one, reacted=count > 0)
    spent = dict(one.spent) | {name: count}
    return replace(one, spent=tuple((each, gone) for each, gone in spent.items() if gone))
