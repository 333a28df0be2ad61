"""What holds after any run of moves. The generator lets nothing but an `UpcardError` pass."""

from collections import Counter
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tests.rules.random_play import attempt, play, runs
from upcard.cards.deck import Deck
from upcard.errors import DeckTooSmall
from upcard.rules import moves
from upcard.rules.audit import audit
from upcard.rules.lineup.as_entries import lineup
from upcard.rules.lineup.finding import find
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS
from upcard.store.snapshots import read_event
from upcard.text.cleaning import fold, one_line
from upcard.views.view import view


def audit_accepts_it(step):
    audit(step.after)


def it_is_stored_and_read_back_the_same(step):
    assert msgspec.json.decode(msgspec.json.encode(step.after), type=Table, dec_hook=read_event) == step.after


def what_is_worked_out_from_it_is_never_stale(step):
    afresh = replace(step.after)
    assert all(getattr(afresh, name) == kept for name, kept in vars(step.after).items())


def each_card_is_in_one_place(step):
    table = step.after
    held = [hand.card for hand in table.hands]
    for claim, _ in table.piles.disputes:
        held.remove(claim.card)
    assert sorted(held + table.piles.stock + list(table.spares)) == table.settings.deck.cards


def only_a_players_real_card_starts_a_dispute(step):
    if len(step.after.piles.disputes) > len(step.before.piles.disputes):
        assert isinstance(step.move, moves.EnterCard)
        assert not step.asker.gm


def different_cards_never_tie(step):
    hands = step.after.hands
    assert len({hand.value for hand in hands}) >= len({hand.card for hand in hands})
    assert all(a.card == b.card for a in hands for b in hands if a.value == b.value)


def a_value_is_the_card_read_with_a_bonus(step):
    table = step.after
    for hand in set(table.hands) - set(step.before.hands):
        if not hand.swapped:
            bonus = table.groups[hand.group][0].bonus.flat + hand.rolled - hand.penalty
            assert hand.value == table.settings.deck.value(hand.card, bonus)


def everyone_is_dealt_to_unless_the_cards_are_real(step):
    table = step.after
    assert table.settings.real_cards or not table.round or {c.group for c in table.cardless} <= table.undrawn


def names_are_unique_and_find_their_bearers(step):
    table = step.after
    for viewer in (GM, PLAYERS) if step.move.changes_names else ():
        seen = [one for one in table.combatants if viewer.sees(table, one)]
        assert len({fold(viewer.calls(one)) for one in seen}) == len(seen)
        assert all(find(table, viewer.calls(one), viewer) is one for one in seen)


def nobody_gets_a_second_turn_in_a_round(step):
    if step.before.round == step.after.round and not isinstance(step.move, moves.FlipBack | moves.Surprise):
        done = {one.id for one in step.before.combatants if one.done}
        assert all(one.done for one in step.after.combatants if one.id in done)


def no_round_passes_anyone_by(step):
    if isinstance(step.move, moves.Next) and step.after.round > step.before.round:
        assert all(one.done or one.out for one in step.before.present)


def in_order_someone_is_up_once_the_cards_are_in(step):
    table = step.after
    if table.round and table.settings.way == "order":
        for viewer in (GM, PLAYERS):
            rows = [row for row in view(table, viewer).combatants if row.state not in ("done", "out")]
            if rows and all(row.dealt for row in rows):
                acting = [row for row in rows if row.state == "acting"]
                one_turn = table.settings.group_turns == "one"
                assert len({row.group or row.id for row in acting} if one_turn else acting) == 1


def a_turn_under_way_outlasts_moves_about_others(step):
    about_others = moves.Add | moves.Join | moves.Edit | moves.Heal | moves.Redraw | moves.Group | moves.Fix
    if step.before.started and isinstance(step.move, about_others) and not getattr(step.move, "make_room", 0):
        for viewer in (GM, PLAYERS):
            up = viewer.up(step.before)
            if up and not step.after.by_id[up.id].out:
                assert up.id in step.after.acting
                assert viewer.gm or viewer.up(step.after).id == up.id


def a_group_has_one_count(step):
    assert all(one.fixed == step.after.leader(one).fixed for one in step.after.present)


def no_effect_outstays_its_round(step):
    assert all(each.until.round >= step.after.round for each in step.after.effects if each.until)


def players_see_only_the_partys_bonuses(step):
    table = step.after
    assert all(table.leader(one).side == "party" for one in table.present if one.side == "party")
    assert all(entry.side == "party" for entry in lineup(table, PLAYERS))


def every_view_can_be_built_and_worded(step):
    assert all(line == one_line(line) for line in view(step.after).news)


def all_that_is_tied_has_a_caster_who_concentrates(step):
    table = step.after
    casters = {each.on for each in table.effects if each.concentration}
    assert {each.tied_to for each in (*table.effects, *table.combatants)} <= {None, *casters}


LAWS = (
    every_view_can_be_built_and_worded,
    all_that_is_tied_has_a_caster_who_concentrates,
    audit_accepts_it,
    it_is_stored_and_read_back_the_same,
    what_is_worked_out_from_it_is_never_stale,
    each_card_is_in_one_place,
    only_a_players_real_card_starts_a_dispute,
    different_cards_never_tie,
    a_value_is_the_card_read_with_a_bonus,
    everyone_is_dealt_to_unless_the_cards_are_real,
    names_are_unique_and_find_their_bearers,
    nobody_gets_a_second_turn_in_a_round,
    no_round_passes_anyone_by,
    in_order_someone_is_up_once_the_cards_are_in,
    a_turn_under_way_outlasts_moves_about_others,
    a_group_has_one_count,
    no_effect_outstays_its_round,
    players_see_only_the_partys_bonuses,
)


def test_the_laws_hold_through_every_kind_of_move():
    made = Counter()
    for seed in runs(40):
        for step in play(seed, 150, **({} if seed % 8 else {"real_cards": True, "deck": Deck(1, 8)})):
            if step.refusal:
                continue
            made[type(step.move)] += 1
            for law in LAWS:
                try:
                    law(step)
                except Exception as error:
                    error.add_note(f"{law.__name__}, in run {seed}, after {step.move}")
                    raise
    assert set(made) == set(moves.MOVES.values())


def test_may_foretells_a_refusal_and_each_is_one_line():
    judged_late = moves.Add | moves.Deal | moves.Join
    for seed in runs(15):
        for step in play(seed, 150):
            allowed = moves.may(step.before, step.move, step.asker)
            if not step.refusal:
                assert allowed
                continue
            assert not allowed or isinstance(step.refusal, DeckTooSmall) or isinstance(step.move, judged_late)
            assert str(step.refusal) == one_line(str(step.refusal))
            assert str(step.refusal).endswith((".", "?"))


def finish_round(table, rng):
    """Play on as a GM would, and give the turns that end and the table at the next round."""
    start, turns = table.round, []
    for _ in range(3 * len(table.present) + 3):
        up, move = GM.up(table), moves.Next()
        if any(not one.done for one in table.cardless) and moves.may(table, moves.DealRest()):
            move = moves.DealRest()
        elif up:
            turns += [one.id for one in table.sharing_turn(up)]
        elif table.waiting and table.settings.way == "chaos":
            move = moves.Act(rng.choice(table.waiting).id)
        table = moves.apply(table, move, rng)
        if table.round > start:
            return turns, table
    pytest.fail("The round never ends.")


def test_from_any_moment_next_brings_the_fight_on_and_everyone_acts_once():
    for seed in runs(25):
        for step in list(play(seed, 120))[::10]:
            table, rng = step.after, Random(seed)
            for _ in range(2 if table.round else 0):
                left = sorted(one.id for one in table.present if not (one.done or one.out))
                turns, table = finish_round(table, rng)
                assert sorted(turns) == left


def test_in_chaos_the_news_is_the_same_whatever_the_face_down_cards():
    compared = 0
    for seed in runs(15):
        for step in play(seed, 120, way="chaos", real_cards=False):
            table = step.before
            showing = moves.Clash | moves.EnterCard | moves.Settle | moves.Choose | moves.DealRest
            if table.settings.way != "chaos" or table.lined_up or isinstance(step.move, showing):
                continue
            if isinstance(step.move, moves.Act) and step.move.up is not None:  # it may be a clash
                continue
            turned = zip(table.hands, reversed(table.hands), strict=True)
            other = replace(table, hands=tuple(replace(a, card=b.card, value=b.value) for a, b in turned))
            a, b = (attempt(each, step.move, step.asker, Random(seed)) for each in (table, other))
            assert (a.after.news, str(a.refusal)) == (b.after.news, str(b.refusal))
            compared += not a.refusal
    assert compared > 300
