"""What follows by itself from any move: cards for those who need them, and who is up."""

from dataclasses import replace
from random import Random

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.effects.reminding import remind
from upcard.rules.effects.settling import leave_prone, settle
from upcard.rules.events.families import CardEvent, FightEvent, TurnEvent, about
from upcard.rules.lineup.joining import passed_on
from upcard.rules.lineup.numbering import numbered
from upcard.rules.rounds.drawing import deal_to, draw, drawers, leave_undrawn, require_cards, set_aside
from upcard.rules.rounds.order import awaited, clashing, queue, way_of
from upcard.rules.rounds.turns import before_refill, begin, finish, start, take_back
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import GM, PLAYERS, Viewer


def follow_up(before: Table, table: Table, asker: Viewer, rng: Random) -> Table:
    undealt = _tidy(_fit(_untie(table), asker))
    table = _deal(undealt, rng)
    if not (before.round and undealt.hands):  # a latecomer is simply dealt, and holds nobody up
        table = leave_undrawn(table, table.held.keys() - undealt.held.keys(), asker)
    if not table.round:
        return remind(before, _draw_unasked(table), rng)
    if way_of(table).by_the_cards and not table.started:
        table = _pick_again(table)
    elif table.settings.real_cards:
        table = _clash_again(before, table)
    table = _draw_unasked(table)
    while True:
        called = _resume(_call_up(before, table))
        # A turn's start may end a spell, and with it a summons or a turn.
        if (table := _untie(called)) is called:
            return remind(before, _announce(before, leave_prone(before, table)), rng)
        table = _tidy(table)


def _untie(table: Table) -> Table:
    after = settle(table)
    return numbered(after) if len(after.combatants) < len(table.combatants) else after


def _fit(table: Table, asker: Viewer) -> Table:
    """A fight never has more drawers than cards. Hidden groups become henches if a player needs the card."""
    size = table.settings.deck.size
    if not table.round or len(table.groups) <= size:
        return table
    require_cards(table, asker)
    unseen = [
        members
        for members in table.groups.values()
        if members[0].fixed is None and {one.hidden for one in members if not one.out} == {True}
    ]
    for members in unseen[: max(0, drawers(table, GM) - size)]:
        table = table.with_changed(replace(one, fixed="hench") for one in members).with_events(
            CardEvent("deck-ran-out", *about(members))
        )
    return table


def _tidy(table: Table) -> Table:
    """Let go of what belonged to those who have left, fallen or no longer take a card.

    A group's members take their leader's count, so that it stays when the leader goes.
    """
    if fallen := [one for turn in table.turns if (one := table.by_id[turn.who]).out or one.away]:
        table = finish(table.with_turns(passed_on(table, {one.id for one in fallen})), fallen, alone=True)
    table = table.with_changed(
        replace(one, owner=None) for one in table.combatants if one.owner and _is_stray(table, one)
    )
    if table.stat_blocks.keys() - (used := table.stat_blocks_used):
        table = table.with_stat_blocks({id: block for id, block in table.stat_blocks.items() if id in used})
    table = table.with_changed(
        replace(c, dealt_out=False) for c in table.combatants if c.dealt_out and not c.out
    )
    table = table.with_changed(
        replace(one, fixed=leader.fixed)
        for leader, *followers in table.groups.values()
        for one in followers
        if one.fixed != leader.fixed
    )
    drawing = {group for group, members in table.groups.items() if members[0].fixed is None}
    table = set_aside(table, table.held.keys() - drawing)
    if table.later:
        able = {one.id for one in table.present if not (one.done or one.out)}
        table = replace(table, later=tuple(who for who in table.later if who in able))
    if table.offers:
        table = replace(table, offers=tuple(each for each in table.offers if _stands(table, each)))
    return table


def _is_stray(table: Table, one: Combatant) -> bool:
    """A companion that has turned foe, or whose owner is no longer a hero."""
    owner = table.by_id.get(one.owner or "")
    return one.side == "foe" or not (owner and owner.hero)


def _stands(table: Table, offer: Offer) -> bool:
    both = [table.by_id.get(who) for who in (offer.by, offer.to)]
    able = [one for one in both if one and PLAYERS.sees(table, one) and not (one.done or one.out or one.away)]
    if offer.kind == "clash":
        return len(able) == 2 and way_of(table).face_down and not {offer.by, offer.to} <= table.in_line
    return len(able) == 2 and all(one.group in table.held.keys() - table.undrawn for one in able)


def _deal(table: Table, rng: Random) -> Table:
    if table.settings.real_cards or not (table.round or table.settings.draw_ahead):
        return table
    if table.round:
        return deal_to(table, table.cardless, rng) if table.cardless else table
    table = deal_to(table, [one for one in table.cardless if one.side == "party"], rng)
    if short := [one for one in table.cardless if one.side == "party" and one.group not in table.held]:
        # Going without would tell players that prepared foes hold the rest.
        unseen = {group for group, members in table.groups.items() if members[0].side != "party"}
        table = deal_to(set_aside(table, unseen), short, rng)
    return table


def _draw_unasked(table: Table) -> Table:
    """A card waits only for a hero who can still draw it, and whose group has yet to act."""
    if not (undrawn := table.undrawn):
        return table
    if table.settings.real_cards or table.settings.drawing == "off":
        return draw(table, undrawn)
    members = [one for group in undrawn for one in table.groups[group]]
    acted = {one.group for one in members if not one.hidden and (one.done or one.id in table.acting)}
    able = {one.group for one in members if one.hero and not one.out}
    return draw(table, undrawn - (able - acted))


def _first(table: Table, candidates: list[Combatant], *, hidden: bool) -> Combatant | None:
    """Who among these should be up. A hidden one must also be due: above the visible turn."""
    one = next((each for each in candidates if each.hidden == hidden), None)
    if not one or awaited(table, hidden=hidden):
        return None
    visible = table.stack(hidden=False)
    return None if hidden and visible and table.outranks(visible[0], one) else one


def _pick_again(table: Table) -> Table:
    """Until a turn has ended, a change of cards takes back a turn that only the cards had begun."""
    for hidden in (False, True):
        stack = table.stack(hidden=hidden)
        left = [one for one in table.order if not (one.done or one.out)]
        picked = stack and all(table.acting[one.id].picked for one in stack)
        if picked and stack[-1] is not _first(table, left, hidden=hidden):
            table = take_back(table, stack)
        if not hidden:
            table = _call(table, hidden=False)
    return table


def _clash_again(before: Table, table: Table) -> Table:
    """Until one of a clash is done, a corrected card decides it anew."""
    members, up = clashing(table, PLAYERS), PLAYERS.up(table)
    corrected = any(before.values.get(one.id) not in (None, table.values.get(one.id)) for one in members)
    if not corrected or up not in members or any(one.done for one in members):
        return table
    first = next(one for one in members if not one.out)
    return table if first.id in table.acting else take_back(table, table.stack(hidden=False))


def _call(table: Table, *, hidden: bool) -> Table:
    if table.stack(hidden=hidden):
        return table
    one = _first(table, queue(table), hidden=hidden)
    return begin(table, one, picked=True) if one else table


def _call_up(before: Table, table: Table) -> Table:
    table = _call(table, hidden=False)
    # A hidden latecomer waits for the turn under way, like any other.
    same_turn = (before.acting.keys(), before.lined_up) == (table.acting.keys(), table.lined_up)
    clash_awaited = way_of(table).face_down and awaited(before, hidden=True)
    if same_turn and table.started and table.turns and not clash_awaited:
        return table
    called = _call(table, hidden=True)
    return table if called is table else _hold_back(before, called)


def _hold_back(before: Table, table: Table) -> Table:
    """A hidden turn has been put in front, so for the GM a visible turn that has just begun has not."""
    earlier = before.acting if before.round == table.round else {}
    held = [
        turn
        for turn in table.turns
        if turn.fresh and not (turn.held_back or table.by_id[turn.who].hidden)
        if turn.who not in earlier or (turn.picked and not table.started)
    ]
    turns = tuple(replace(turn, held_back=True) if turn in held else turn for turn in table.turns)
    return table.with_turns(turns).with_changed(before_refill(table.by_id[turn.who], turn) for turn in held)


def _resume(table: Table) -> Table:
    """The hidden turn is over, so the one that was held back now starts for the GM too."""
    up = GM.up(table)
    if not (up and table.held_back(up)):
        return table
    turn = table.acting[up.id]
    table, lapsed = start(table, table.sharing_turn(up))
    resumed = replace(
        turn,
        held_back=False,
        lapsed=turn.lapsed + lapsed,
        legendary_spent=up.legendary_spent,
        reacted=up.reacted,
    )
    return table.with_turns(resumed if each is turn else each for each in table.turns)


def _announce(before: Table, table: Table) -> Table:
    was, up = GM.up(before), GM.up(table)
    if before.round == table.round and (was and was.id) == (up and up.id):
        if up:
            return table
    elif table.roll:
        table = replace(table, roll=None)
    if up:
        return table.with_events(TurnEvent("up", *about(table.sharing_turn(up))))
    if table.waiting and (missing := awaited(table, hidden=True)):
        return table.with_events(
            TurnEvent("cards-awaited", *about({one.group: table.leader(one) for one in missing}.values()))
        )
    if not table.waiting and (was or before.waiting):
        return table.with_events(FightEvent("round-complete", round=table.round))
    return table
