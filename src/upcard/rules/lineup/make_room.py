"""The ways out when there are more drawers than cards."""

from dataclasses import replace
from typing import Literal

from upcard import limits
from upcard.cards.deck import Deck
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.health import Health
from upcard.rules.effects.effect import Effect
from upcard.rules.events.families import CardEvent, LineupEvent, SettingEvent
from upcard.rules.lineup.joining import without
from upcard.rules.rounds.drawing import drawers, gather
from upcard.rules.table import Table
from upcard.rules.viewer import GM

RoomChoice = Literal["group", "hench", "swarm", "deck"]
_GATHERED: dict[str, Literal["grouped", "made-henches", "swarmed"]] = {
    "group": "grouped",
    "hench": "made-henches",
    "swarm": "swarmed",
}


def make_room(table: Table, how: RoomChoice | None) -> Table:
    """If cards are short, change to a bigger deck, or gather the monsters that take the most of them."""
    if not how or (needed := drawers(table, GM)) <= table.settings.deck.size:
        return table
    if how == "deck":
        deck = Deck(1, next(size for size in (20, 100, 1000) if size >= needed))
        events = [
            SettingEvent("deck-chosen", choice=str(deck)),
            *[CardEvent("dealt-again")] * bool(table.hands),
        ]
        return gather(replace(table, settings=replace(table.settings, deck=deck))).with_events(*events)
    crowds = []
    for alike in sorted(_kinds(table), key=_cards, reverse=True):
        if needed > table.settings.deck.size and (freed := _cards(alike) - (how != "hench")):
            crowds.append(alike)
            needed -= freed
    table = table.with_events(
        *(
            LineupEvent(_GATHERED[how], (f"{alike[0].name} ×{len(alike)}",), tuple(one.id for one in alike))
            for alike in crowds
        )
    )
    if how == "swarm":
        return swarmed(table, [[one for one in alike if not one.out] for alike in crowds])
    fixed: Literal["hench"] | None = "hench" if how == "hench" else None
    return table.with_changed(
        replace(one, group=alike[0].group, fixed=fixed) for alike in crowds for one in alike
    )


def _cards(alike: list[Combatant]) -> int:
    return len({one.group for one in alike})


def swarmed(table: Table, crowds: list[list[Combatant]]) -> Table:
    """One of each crowd becomes all of it, with all their effects: whoever is acting, or else the first."""
    acting = {turn.who for turn in table.turns}
    crowds = [sorted(many, key=lambda one: (one.id not in acting, one.put_out)) for many in crowds]
    into = {one.id: many[0].id for many in crowds for one in many[1:]}
    swarms = [_swarm(many, acting=many[0].id in table.acting) for many in crowds]
    effects: dict[object, Effect] = {}
    for was in table.effects:
        until = was.until and replace(was.until, whose=into.get(was.until.whose or "", was.until.whose))
        tied_to, by = into.get(was.tied_to or "", was.tied_to), into.get(was.by or "", was.by)
        effect = replace(was, on=into.get(was.on, was.on), until=until, tied_to=tied_to, by=by)
        # What several of them had, the swarm has once.
        effects.setdefault(replace(effect, id="") if effect.on in into.values() else effect, effect)
    summons = [replace(one, tied_to=into[one.tied_to]) for one in table.combatants if one.tied_to in into]
    return without(replace(table, effects=tuple(effects.values())), into).with_changed([*summons, *swarms])


def _swarm(many: list[Combatant], *, acting: bool) -> Combatant:
    pool = Health(
        maximum=sum(one.health.maximum or 0 for one in many) if all(c.health.maximum for c in many) else None,
        lost=sum(one.health.lost for one in many),
        temporary=sum(one.health.temporary for one in many),
    )
    size = sum(one.swarm or 1 for one in many)
    limits.within("The size of a swarm", size, 1, limits.SWARM)
    done = not acting and any(one.done for one in many)  # nobody gets a second turn by joining a swarm
    first = replace(many[0], done=done, begun=many[0].begun or done)
    return replace(first, hp=pool.maximum, health=pool, swarm=size, number=None, letter="")


def _kinds(table: Table) -> list[list[Combatant]]:
    """The monsters of which several still draw. A group counts whole, and only if it is all of one kind."""
    kinds: dict[object, list[Combatant]] = {}
    for members in table.groups.values():
        keys = {(one.name, one.alias, one.side, one.hidden, one.bonus, one.draw) for one in members}
        drawing = members[0].fixed is None and not all(one.out for one in members)
        if drawing and len(keys) == 1 and members[0].side != "party":
            kinds.setdefault(keys.pop(), []).extend(members)
    return [alike for alike in kinds.values() if sum(not one.out for one in alike) > 1]
