"""Beginning and ending turns and rounds, and the effects that run out when they do."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from upcard.rules.combatant import Combatant
from upcard.rules.dealing import gather
from upcard.rules.effects import Effect, Until
from upcard.rules.table import Table, Turn


def begin(table: Table, one: Combatant, *, picked: bool = False) -> Table:
    """Put this combatant's turn on top. Only the first beginning in a round ticks anything."""
    one = table.by_id[one.id]
    if one.begun:
        return replace(table, turns=(*table.turns, Turn(one.id, picked, fresh=False)))
    start = Until(table.round, one.id, "start")
    table, lapsed = _lapse(table, lambda until: until == start)
    turn = Turn(one.id, picked, lapsed=lapsed, legendary_spent=one.legendary_spent)
    return replace(table, turns=(*table.turns, turn)).changing([replace(one, begun=True, legendary_spent=0)])


def take_back(table: Table, who: Iterable[Combatant]) -> Table:
    """These turns never began: what their starts ended is back."""
    taken = {one.id: table.acting[one.id] for one in who if one.id in table.acting}
    if not taken:
        return table
    fresh = [(turn, table.by_id[turn.who]) for turn in taken.values() if turn.fresh]
    back = [effect for turn, _ in fresh for effect in turn.lapsed if effect.on in table.by_id]
    return replace(
        table,
        turns=tuple(turn for turn in table.turns if turn.who not in taken),
        effects=tuple(dict.fromkeys((*table.effects, *back))),
    ).changing(
        replace(one, begun=False, legendary_spent=min(turn.legendary_spent, one.legendary))
        for turn, one in fresh
    )


def finish(table: Table, who: Iterable[Combatant]) -> Table:
    """These combatants are done. A turn that had not begun passes whole."""
    ending = {one.id: table.by_id[one.id] for one in who}
    if not ending:
        return table
    now = table.round
    table, _ = _lapse(table, lambda until: until.round == now and until.whose in ending)
    in_sight = any(not one.hidden for one in ending.values())
    table = replace(
        table,
        turns=tuple(turn for turn in table.turns if turn.who not in ending),
        started=table.started or in_sight,
    ).changing(
        replace(one, begun=True, done=True, legendary_spent=one.legendary_spent if one.begun else 0)
        for one in ending.values()
    )
    return table.changing(replace(one, save_dc=None) for one in table.combatants if in_sight and one.save_dc)


def new_round(table: Table) -> Table:
    ended = table.round
    table, _ = _lapse(table, lambda until: until.round <= ended)
    table = replace(table, round=ended + 1, turns=(), started=False, lined_up=())
    table = table.changing(
        replace(one, begun=False, done=False, surprised=False, save_dc=None) for one in table.combatants
    )
    if table.settings.redeal == "round":
        return gather(table).saying(f"Round {table.round}, with a new deal.")
    return table.saying(f"Round {table.round}.")


def next_turn(table: Table, one: Combatant) -> int:
    """The round of this combatant's first turn that has not begun."""
    return max(1, table.round + one.begun)


def _lapse(table: Table, due: Callable[[Until], bool]) -> tuple[Table, tuple[Effect, ...]]:
    lapsed = tuple(effect for effect in table.effects if effect.until and due(effect.until))
    if not lapsed:
        return table, ()
    gone = set(lapsed)
    table = replace(table, effects=tuple(effect for effect in table.effects if effect not in gone))
    return table.saying(*(f"{each.text} ends on {table.by_id[each.on].label}." for each in lapsed)), lapsed
