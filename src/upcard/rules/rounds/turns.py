"""Beginning and ending turns and rounds, and the effects that run out when they do."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.effects.effect import Effect, Until
from upcard.rules.events.families import EffectEvent, Event, FightEvent, about
from upcard.rules.rounds.drawing import gather
from upcard.rules.table import Table, Turn
from upcard.rules.viewer import Viewer


def begin(table: Table, one: Combatant, *, picked: bool = False) -> Table:
    """Put this combatant's turn on top. Only the first beginning in a round ticks anything."""
    one = table.by_id[one.id]
    starting = [each for each in table.sharing_turn(one) if not each.begun]
    table, lapsed = start(table, starting)
    along = tuple(each.id for each in starting if each is not one)
    turn = Turn(one.id, picked, not one.begun, lapsed, one.legendary_spent, one.reacted, along)
    return table.with_turns((*table.turns, turn))


def start(table: Table, who: Sequence[Combatant]) -> tuple[Table, tuple[Effect, ...]]:
    """What happens as these turns start, and the effects that it ends."""
    if not who:
        return table, ()
    now = table.round
    begun = {one.id: replace(one, begun=True, legendary_spent=0, reacted=False) for one in who}
    table, lapsed = _lapse(table, lambda it: it.round == now and it.edge == "start" and it.whose in begun)
    return table.with_changed(begun.values()), lapsed


def start_along(table: Table, who: str, others: Iterable[Combatant]) -> Table:
    """Those who act within this one's turn have begun theirs, so their next turn is a round away."""
    turn, starting = table.acting.get(who), [one for one in others if not one.begun]
    if not (turn and starting):
        return table
    table, lapsed = start(table, starting)
    wider = replace(turn, along=(*turn.along, *(one.id for one in starting)), lapsed=turn.lapsed + lapsed)
    return table.with_turns(wider if each is turn else each for each in table.turns)


def before_refill(one: Combatant, turn: Turn) -> Combatant:
    if one.id != turn.who:
        return one
    return replace(one, legendary_spent=turn.legendary_spent, reacted=turn.reacted)


def take_back(table: Table, who: Iterable[Combatant]) -> Table:
    """These turns never began: what their starts ended is back."""
    taken = list(dict.fromkeys(table.acting[one.id] for one in who if one.id in table.acting))
    if not taken:
        return table
    back = [effect for turn in taken for effect in turn.lapsed if effect.on in table.by_id]
    started = [(table.by_id[id], turn) for turn in taken for id in turn.started if id in table.by_id]
    return replace(
        table,
        turns=tuple(turn for turn in table.turns if turn not in taken),
        effects=tuple(dict.fromkeys((*table.effects, *back))),
    ).with_changed(replace(before_refill(one, turn), begun=False) for one, turn in started if not one.done)


def finish(table: Table, who: Iterable[Combatant], *, alone: bool = False) -> Table:
    """These combatants are done, with any who share their turns. A turn that had not begun passes whole."""
    given = [table.by_id[one.id] for one in who]
    ending = {each.id: each for one in given for each in ([one] if alone else table.sharing_turn(one))}
    if not ending:
        return table
    now = table.round
    table, _ = start(table, [one for one in ending.values() if not one.begun or table.held_back(one)])
    table, _ = _lapse(table, lambda until: until.round == now and until.whose in ending)
    table = table.with_changed(replace(table.by_id[id], done=True) for id in ending)
    if not table.started and any(not one.hidden for one in ending.values()):
        table = replace(table, started=True)
    return table.with_turns(turn for turn in table.turns if turn.who not in ending)


def put_off(table: Table, one: Combatant) -> Table:
    """This turn is no longer under way, but has started, so nothing ticks when it is taken up again."""
    sharing = table.sharing_turn(one)
    ids = [each.id for each in sharing]
    table, _ = start(table, [each for each in sharing if table.held_back(each)])
    return replace(
        table,
        turns=tuple(turn for turn in table.turns if turn.who not in ids),
        lined_up=tuple(who for who in table.lined_up if who not in ids),
        later=(*(who for who in table.later if who not in ids), *ids),
        started=table.started or not one.hidden,
    )


def step_in(table: Table, who: Iterable[Combatant]) -> Table:
    """Any of these who put off their turns have their places in the order again."""
    ids = {one.id for one in who}.intersection(table.later)
    return replace(table, later=tuple(each for each in table.later if each not in ids)) if ids else table


def new_round(table: Table) -> Table:
    ended = table.round
    table, _ = _lapse(table, lambda until: until.round <= ended)
    swaps = tuple(offer for offer in table.offers if offer.kind == "swap")
    table = replace(
        table, round=ended + 1, turns=(), started=False, lined_up=(), later=(), offers=swaps, dismissed=()
    )
    table = table.with_changed(
        replace(one, begun=False, done=False, surprised=False) for one in table.combatants
    )
    if table.settings.redeal == "round":
        return gather(table).with_events(FightEvent("round-dealt", round=table.round))
    return table.with_events(FightEvent("round-began", round=table.round))


def next_turn(table: Table, one: Combatant, asker: Viewer) -> int:
    """The round of this combatant's first turn that has not begun, as the asker sees it."""
    return max(1, table.round + (one.begun and not (asker.gm and table.held_back(one))))


def end_effects(table: Table, ending: Collection[Effect]) -> Table:
    if not ending:
        return table
    alike: dict[str, list[Effect]] = {}
    for effect in ending:
        alike.setdefault(effect.text, []).append(effect)
    gone = {effect.id for effect in ending}
    table = replace(table, effects=tuple(effect for effect in table.effects if effect.id not in gone))
    return table.with_events(*(_ended(table, each) for each in alike.values()))


def _ended(table: Table, alike: Sequence[Effect]) -> Event:
    bearers = (table.by_id[who] for who in dict.fromkeys(each.on for each in alike))
    return EffectEvent(
        "effect-ended", *about(bearers), alike[0].text, tuple(each.id for each in alike), tuple(alike)
    )


def _lapse(table: Table, due: Callable[[Until], bool]) -> tuple[Table, tuple[Effect, ...]]:
    if not table.effects:
        return table, ()
    lapsed = tuple(effect for effect in table.effects if effect.until and due(effect.until))
    return end_effects(table, lapsed), lapsed
