"""What follows by itself from any move: cards for those who need them, and who is up."""

from dataclasses import replace
from random import Random

from upcard.rules.combatant import Combatant
from upcard.rules.dealing import deal_to, drawers, require_cards, set_aside
from upcard.rules.table import Table
from upcard.rules.turns import begin, finish, take_back
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.rules.ways import way_of
from upcard.rules.words import listed


def follow_up(before: Table, table: Table, asker: Viewer, rng: Random) -> Table:
    table = _deal(_tidy(_fit(table, asker)), rng)
    if not table.round:
        return table
    if way_of(table).by_the_cards and not table.started:
        table = _pick_again(table)
    return _announce(before, _call_up(before, table))


def _fit(table: Table, asker: Viewer) -> Table:
    """A fight never has more drawers than cards. The hidden yield, rather than stop a player."""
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
        table = table.changing(replace(one, fixed="hench") for one in members).saying(
            f"The deck has run out, so {listed(one.label for one in members)} will act with the henches."
        )
    return table


def _tidy(table: Table) -> Table:
    """Let go of what belonged to those who have left, fallen or no longer take a card.

    A group's members take their leader's count, so that it stays when the leader goes.
    """
    table = finish(table, [one for who in table.acting if (one := table.by_id[who]).out or one.away])
    table = table.changing(replace(c, dealt_out=False) for c in table.combatants if c.dealt_out and not c.out)
    table = table.changing(
        replace(one, fixed=leader.fixed)
        for leader, *followers in table.groups.values()
        for one in followers
        if one.fixed != leader.fixed
    )
    drawing = {group for group, members in table.groups.items() if members[0].fixed is None}
    table = set_aside(table, table.held.keys() - drawing)
    if table.offers:
        holding = (one for one in table.present if one.group in table.held and PLAYERS.sees(table, one))
        able = {one.id for one in holding if not (one.done or one.out)}
        table = replace(table, offers=tuple(each for each in table.offers if {each.by, each.to} <= able))
    return table


def _deal(table: Table, rng: Random) -> Table:
    if table.settings.real_cards or not (table.round or table.settings.draw_ahead):
        return table
    if table.round:
        return deal_to(table, table.cardless, rng)
    table = deal_to(table, [one for one in table.cardless if one.side == "party"], rng)
    if short := [one for one in table.cardless if one.side == "party"]:
        # Going without would tell players that prepared foes hold the rest.
        unseen = {group for group, members in table.groups.items() if members[0].side != "party"}
        table = deal_to(set_aside(table, unseen), short, rng)
    return table


def _cards_in(table: Table, *, hidden: bool) -> bool:
    return not any(not one.done and (hidden or not one.hidden) for one in table.cardless)


def _first(table: Table, candidates: list[Combatant], *, hidden: bool) -> Combatant | None:
    """Who among these should be up. A hidden one must also be due: above the visible turn."""
    one = next((each for each in candidates if each.hidden == hidden), None)
    if not one or not _cards_in(table, hidden=hidden):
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


def _call(table: Table, *, hidden: bool) -> Table:
    if table.stack(hidden=hidden):
        return table
    one = _first(table, way_of(table).queue(table), hidden=hidden)
    return begin(table, one, picked=True) if one else table


def _call_up(before: Table, table: Table) -> Table:
    table = _call(table, hidden=False)
    # A hidden latecomer waits for the turn under way, like any other.
    same_turn = (before.acting.keys(), before.lined_up) == (table.acting.keys(), table.lined_up)
    if same_turn and table.started and table.turns:
        return table
    return _call(table, hidden=True)


def _announce(before: Table, table: Table) -> Table:
    was, up = GM.up(before), GM.up(table)
    if up:
        same = was and was.id == up.id and before.round == table.round
        return table if same else table.saying(f"{up.label} is up.")
    if table.waiting and (missing := [table.leader(one).label for one in table.cardless if not one.done]):
        return table.saying(f"Waiting for cards: {listed(dict.fromkeys(missing))}.")
    if not table.waiting and (was or before.waiting):
        return table.saying(f"Round {table.round} is complete.")
    return table
