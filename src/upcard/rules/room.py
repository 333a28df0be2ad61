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

Room = Literal["group", "hench", "swarm", "deck"]


def make_room(table: Table, how: Room | None) -> Table:
    """Make groups, henches or swarms of the monsters that come in numbers, or change to a bigger deck."""
    if how == "deck":
        needed = drawers(table, GM)
        if needed <= table.settings.deck.size:
            return table
        deck = Deck(1, next(size for size in (20, 100, 1000) if size >= needed))
        table = replace(table, settings=replace(table.settings, deck=deck))
        return gather(table).saying(f"The deck is now {deck}.")
    for alike in _kinds(table) if how else []:
        if how == "swarm":
            table = swarmed(table, alike)
        else:
            fixed: Literal["hench"] | None = "hench" if how == "hench" else None
            table = table.changing(replace(one, group=alike[0].group, fixed=fixed) for one in alike)
    return table


def swarmed(table: Table, many: list[Combatant]) -> Table:
    """The first of these becomes all of them, with their hit points pooled."""
    pool = Health(
        maximum=sum(one.health.maximum or 0 for one in many) if all(c.health.maximum for c in many) else None,
        lost=sum(one.health.lost for one in many),
        temporary=sum(one.health.temporary for one in many),
    )
    size = sum(one.swarm or 1 for one in many)
    limits.within("The size of a swarm", size, 1, limits.SWARM)
    swarm = replace(many[0], health=pool, swarm=size, number=None, letter="")
    return without(table, {one.id for one in many[1:]}).changing([swarm])


def _kinds(table: Table) -> list[list[Combatant]]:
    kinds: dict[object, list[Combatant]] = {}
    for members in table.groups.values():
        if members[0].fixed is None and all(one.name == members[0].name for one in members):
            for one in members:
                if one.side != "party" and not one.out:
                    key = (one.name, one.alias, one.side, one.hidden, one.bonus, one.draw)
                    kinds.setdefault(key, []).append(one)
    return [alike for alike in kinds.values() if len(alike) > 1]
