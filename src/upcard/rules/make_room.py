"""The ways out when there are more drawers than cards."""

from dataclasses import replace
from typing import Literal

from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.dealing import drawers, gather
from upcard.rules.deck import Deck
from upcard.rules.health import Health
from upcard.rules.joining import without
from upcard.rules.table import Table
from upcard.rules.viewer import GM

RoomChoice = Literal["group", "hench", "swarm", "deck"]
_GATHERED = {"group": "share one card", "hench": "act as henches", "swarm": "become one swarm"}


def make_room(table: Table, how: RoomChoice | None) -> Table:
    """If cards are short, change to a bigger deck, or gather the monsters that take the most of them."""
    if not how or (needed := drawers(table, GM)) <= table.settings.deck.size:
        return table
    if how == "deck":
        deck = Deck(1, next(size for size in (20, 100, 1000) if size >= needed))
        table = replace(table, settings=replace(table.settings, deck=deck))
        return gather(table).saying(f"The deck is now {deck}.")
    crowds = []
    for alike in sorted(_kinds(table), key=_cards, reverse=True):
        if needed > table.settings.deck.size and (freed := _cards(alike) - (how != "hench")):
            crowds.append(alike)
            needed -= freed
    table = table.saying(*(f"{alike[0].name} ×{len(alike)} {_GATHERED[how]}." for alike in crowds))
    if how == "swarm":
        return swarmed(table, [[one for one in alike if not one.out] for alike in crowds])
    fixed: Literal["hench"] | None = "hench" if how == "hench" else None
    return table.changing(
        replace(one, group=alike[0].group, fixed=fixed) for alike in crowds for one in alike
    )


def _cards(alike: list[Combatant]) -> int:
    return len({one.group for one in alike})


def swarmed(table: Table, crowds: list[list[Combatant]]) -> Table:
    """The first of each crowd becomes all of it."""
    absorbed = {one.id for many in crowds for one in many[1:]}
    return without(table, absorbed).changing(map(_swarm, crowds))


def _swarm(many: list[Combatant]) -> Combatant:
    pool = Health(
        maximum=sum(one.health.maximum or 0 for one in many) if all(c.health.maximum for c in many) else None,
        lost=sum(one.health.lost for one in many),
        temporary=sum(one.health.temporary for one in many),
    )
    size = sum(one.swarm or 1 for one in many)
    limits.within("The size of a swarm", size, 1, limits.SWARM)
    return replace(many[0], health=pool, swarm=size, number=None, letter="")


def _kinds(table: Table) -> list[list[Combatant]]:
    """The monsters of which several still draw. A group counts whole, and only if it is all of one kind."""
    kinds: dict[object, list[Combatant]] = {}
    for members in table.groups.values():
        keys = {(one.name, one.alias, one.side, one.hidden, one.bonus, one.draw) for one in members}
        drawing = members[0].fixed is None and not all(one.out for one in members)
        if drawing and len(keys) == 1 and members[0].side != "party":
            kinds.setdefault(keys.pop(), []).extend(members)
    return [alike for alike in kinds.values() if sum(not one.out for one in alike) > 1]
