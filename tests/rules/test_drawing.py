from random import SystemRandom

import pytest

from tests.rules.notation import entries, fight, prepared
from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.errors import Forbidden, Illegal, TooLate, Unknown
from upcard.rules import moves as m
from upcard.rules.table import Table


def cards(game):
    return {row.name: row.card for row in game.view().combatants}


def test_shuffles_use_the_operating_systems_randomness(monkeypatch):
    asked = []
    monkeypatch.setattr(SystemRandom, "randrange", lambda _, size: asked.append(size) or 0)
    assert m.apply(Table(), m.Deal(entries("Orc"))).hands[0].card == 1
    assert asked == [20]


def test_a_seed_makes_every_deal_of_a_fight_repeatable():
    def deals(seed, rng):
        game = prepared("A, B adv, C +1d8", seed=rng, redeal="round").do(m.Deal(seed=seed))
        return [cards(game.do(m.EndRound())) for _ in range(3)]

    assert deals(7, rng=1) == deals(7, rng=2) != deals(8, rng=1)
    assert deals(7, rng=1)[0] != deals(7, rng=1)[1]


def test_advantage_keeps_the_higher_value_and_not_the_higher_card():
    game = fight("Aria +3 adv 2/19, Bram +3 dis 1/18")
    assert [(row.card, row.value, row.let_go) for row in game.view().combatants] == [(2, 22, 19), (18, 18, 1)]


def test_the_other_card_is_a_spare_until_the_next_deal():
    game = fight("Aria adv 1/4", deck="1-4").add("Orc, Ogre")
    assert {cards(game)["Orc"], cards(game)["Ogre"]} == {2, 3}
    assert game.table.spares == (1,)
    assert game.do(m.Edit(game["Aria"], draw="plain")).do(m.NewDeal()).table.spares == ()


def test_the_card_of_someone_who_leaves_is_a_spare():
    game = fight("Aria 18 party, Orc 12, Ogre 3")
    assert set(game.do(m.Remove(game["Aria", "Orc"])).table.spares) == {18, 12}


def test_an_empty_stock_takes_the_spares_first_and_then_the_cards_of_foes_who_are_out():
    game = fight("Aria adv 1/4 party, Orc 3 hp=5, Ogre 2", deck="1-4").damage("Orc", 5)
    assert cards(game.add("Wolf")) == {"Aria": 4, "Orc": 3, "Ogre": 2, "Wolf": 1}
    assert cards(game.add("Bat")) == {"Aria": 4, "Bat": 3, "Ogre": 2, "Wolf": 1, "Orc": None}


def test_with_one_card_left_advantage_draws_one():
    row = fight("A 1, B 2, C 4", deck="1-4").add("Orc adv").row("Orc")
    assert (row.card, row.let_go) == (3, None)


def test_advantage_and_extra_dice_come_again_at_each_deal_and_surprise_only_at_the_first():
    game = fight("Aria adv +1d8 party, Orc surprised", redeal="round")
    assert game.row("Orc").let_go > game.row("Orc").card
    rolls = set()
    for _ in range(20):
        aria, orc = game.do(m.EndRound()).row("Aria"), game.row("Orc")
        assert aria.value == Deck().value(aria.card, aria.rolled) > Deck().value(aria.let_go, aria.rolled)
        assert (orc.let_go, orc.draw) == (None, "plain")
        rolls.add(aria.rolled)
    assert {1, 8} <= rolls <= set(range(1, 9))


def test_a_redraw_makes_the_card_a_spare_and_draws_one():
    game = fight("Aria adv 1/2 party")
    assert game.do(m.Redraw(game["Aria"])).row("Aria").card > 2
    assert set(game.table.spares) == {1, 2}


def test_swapped_cards_keep_their_values_until_the_next_deal():
    game = fight("Aria +5 2 party, Bram -3 9 party")
    game.do(m.Swap(*game["Aria", "Bram"])).next(3)
    assert [(row.name, row.card, row.value) for row in game.view().combatants] == [
        ("Bram", 2, 22),
        ("Aria", 9, 9),
    ]
    bram = game.do(m.NewDeal()).row("Bram")
    assert bram.value == Deck().value(bram.card, -3)


def test_a_group_swaps_whole():
    game = fight("Orc 19, Aria 12 party, Goblin x2 3")
    assert game.do(m.Swap(*game["Aria", "Goblin 2"])).position() == "*Orc, Goblin 1, Goblin 2, Aria"


def test_fixed_counts_and_those_who_are_done_cannot_swap():
    game = fight("Aria 19 party, Bram 9 party, Trap @5").next()
    with pytest.raises(Illegal, match="Trap has a fixed count"):
        game.do(m.Swap(*game["Bram", "Trap"]))
    with pytest.raises(Illegal, match="Aria is done"):
        game.do(m.Swap(*game["Bram", "Aria"]))


def test_a_players_swap_is_an_offer_until_the_other_agrees():
    game = fight("Aria 19 party, Bram 9 party")
    assert game.do(m.Swap(*game["Aria", "Bram"]), by="Aria").position() == "*Aria, Bram"
    assert game.do(m.Swap(*game["Bram", "Aria"]), by="Bram").position() == "*Bram, Aria"
    assert not game.view().offers


def test_an_offer_can_be_declined_and_goes_when_the_ally_is_hidden():
    game = fight("Aria 19 party, Bram 9 party, Guard 5 ally")
    game.do(m.Swap(*game["Aria", "Bram"]), by="Aria").do(m.Decline(game["Bram"]), by="Bram")
    assert not game.view().offers
    game.do(m.Swap(*game["Aria", "Guard"]), by="Aria").do(m.Hide(game["Guard",]))
    with pytest.raises(TooLate):
        game.do(m.Decline(game["Aria"]), by="Aria")


def test_correcting_a_bonus_rereads_the_same_card_unless_it_came_by_a_swap():
    game = fight("Aria 2 party, Bram 3 party")
    assert game.do(m.Edit(game["Aria"], bonus=Bonus(2))).row("Aria").value == 22
    assert game.add("Aria +1 party").row("Aria").value == 2
    game.do(m.Swap(*game["Aria", "Bram"])).do(m.Edit(game["Aria"], bonus=Bonus(9)))
    assert game.row("Aria").value == 3


def test_correcting_one_goblin_corrects_all_who_share_its_card():
    game = fight("Goblin x2 2")
    game.do(m.Edit(game["Goblin 2"], bonus=Bonus(2)))
    assert [(row.bonus, row.value) for row in game.view().combatants] == [("+2", 22)] * 2


def test_one_who_changes_sides_does_not_reread_the_card_it_leaves_behind():
    game = fight("Orc 2, Wolf with=Orc")
    assert game.do(m.Edit(game["Orc"], side="party", bonus=Bonus(5))).row("Wolf").value == 2


def test_with_real_cards_nobody_is_up_until_all_are_in():
    game = fight("Aria +3 party, Orc", real_cards=True)
    game.do(m.EnterCard(game["Aria"], ("2",)), by="Aria")
    assert (game.position(), game.row("Aria").value) == ("Aria, Orc", 22)
    with pytest.raises(Illegal, match="Waiting for cards: Orc"):
        game.next()
    assert game.do(m.DealRest()).position() == "*Aria, Orc"


def test_a_real_card_that_is_held_or_not_in_the_deck_is_refused():
    game = fight("Aria party, Bram 7 party", real_cards=True)
    with pytest.raises(Illegal, match="Bram holds the 7"):
        game.do(m.EnterCard(game["Aria"], (7,)), by="Aria")
    with pytest.raises(Unknown, match="no card “21”"):
        game.do(m.EnterCard(game["Aria"], (21,)), by="Aria")
    with pytest.raises(Illegal, match="draws one card"):
        game.do(m.EnterCard(game["Aria"], (1, 2)), by="Aria")


def test_a_player_may_correct_a_real_card_only_just_after_the_deal():
    game = fight("Aria 3 party, Orc 12", real_cards=True)
    assert game.do(m.EnterCard(game["Aria"], (13,)), by="Aria").position() == "*Aria, Orc"
    for turns in (1, 2):
        with pytest.raises(Forbidden, match="only the GM can change your card"):
            game.next(turns).do(m.EnterCard(game["Aria"], (20,)), by="Aria")
    assert game.table.round == 2


def test_the_gm_can_hand_out_a_chosen_card():
    game = fight("Aria 3 party, Orc 12")
    assert game.do(m.EnterCard(game["Aria"], (20,))).position() == "*Aria, Orc"
    assert game.table.spares == (3,)
    with pytest.raises(Forbidden, match="Upcard deals"):
        game.do(m.EnterCard(game["Aria"], (19,)), by="Aria")


def test_between_rounds_the_cards_are_only_flipped_back():
    assert fight("A 18, B 12, C 3").next(4).position() == "*A, B, C"


def test_with_a_deal_each_round_all_cards_are_drawn_again():
    game = fight("A 18, B 12, C 3", redeal="round")
    assert cards(game.next(3)) == {"A": 18, "B": 12, "C": 3} != cards(game.next())


def test_after_a_new_deal_those_who_are_done_stay_done():
    game = fight("A 18, B 12, C 3").next().do(m.NewDeal())
    assert cards(game) != {"A": 18, "B": 12, "C": 3}
    assert [game.row(name).state for name in "ABC"] == ["done", "acting", "waiting"]


def test_a_change_of_deck_comes_with_a_new_deal_and_leaves_each_card_in_one_place():
    table = fight("A 18, B adv 12/11, C 9").do(m.Choose(deck=Deck(1, 6))).table
    assert (
        sorted([hand.card for hand in table.hands] + table.piles.stock + list(table.spares))
        == Deck(1, 6).cards
    )
    assert (len(table.hands), len(table.spares)) == (3, 1)


def test_drawing_ahead_is_off_by_default():
    assert cards(fight("Aria party, Orc").do(m.EndFight())) == {"Aria": None}


def test_a_party_that_draws_ahead_holds_its_cards_until_the_next_fight():
    game = fight("Aria party, Bram party, Orc", draw_ahead=True).do(m.EndFight())
    ahead = cards(game)
    assert None not in ahead.values()
    assert cards(game.add("Ogre")) == ahead | {"Ogre": None}
    assert cards(game.do(m.Deal())).items() > ahead.items()


def test_monsters_draw_ahead_too_if_the_gm_wishes():
    game = prepared("Aria party, Orc", draw_ahead=True).do(m.DealRest())
    assert cards(game) == cards(game.do(m.Deal()))


def test_one_whose_way_of_drawing_has_changed_sets_the_card_aside_and_draws_afresh():
    game = prepared("Aria 20 party, Bram 19 party")
    game.do(m.Surprise(game["Aria",])).do(m.Deal())
    assert 20 in game.table.spares
    assert game.row("Aria").let_go > game.row("Aria").card
    assert game.row("Bram").card == 19


def test_a_whole_side_is_surprised_in_one_move_and_in_2024_that_cancels_advantage():
    game = fight("Aria party, Orc, Ogre adv")
    game.do(m.Surprise(game["Orc", "Ogre"]))
    assert game.row("Orc").let_go > game.row("Orc").card
    assert (game.row("Ogre").draw, game.row("Ogre").let_go) == ("plain", None)


def test_in_2014_surprise_is_a_normal_draw_and_no_action_in_round_one():
    game = fight("Orc 18 surprised, Aria 12 party", edition=2014)
    assert (game.position(), game.row("Orc").draw) == ("(Orc), *Aria", "plain")
    assert game.next(2).position() == "*Orc, Aria"


def test_in_2014_surprise_can_be_marked_and_unmarked_after_the_deal():
    game = fight("Orc 18, Aria 12 party", edition=2014)
    assert game.do(m.Surprise(game["Orc",])).position() == "(Orc), *Aria"
    assert game.do(m.Surprise(game["Orc",], surprised=False)).position() == "*Orc, Aria"


@pytest.mark.parametrize(("edition", "shown"), [(2024, "0–19"), (2014, "4–23")])
def test_with_exhaustion_the_range_that_is_shown_is_the_one_in_force(edition, shown):
    game = prepared("Aria +3 party", edition=edition).effect("Aria", "Exhaustion 2")
    assert (game.row("Aria").bonus, game.row("Aria").range) == ("+3", shown)


def test_a_condition_among_its_traits_counts_at_the_draw():
    game = prepared("Stalker").do_to("Stalker", m.Edit, traits="invisible").do(m.Deal())
    assert (game.row("Stalker").draw, game.row("Stalker").draw_cause) == ("advantage", "Invisible")
