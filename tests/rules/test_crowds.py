import pytest

from tests.rules.notation import entries, fight, prepared
from upcard.cards.deck import Deck
from upcard.errors import Ambiguous, DeckTooSmall, Illegal, Unreadable
from upcard.rules import moves as m


def groups(game):
    return [" + ".join(one.label for one in members) for members in game.table.groups.values()]


def test_identical_monsters_added_together_are_a_group_unless_asked_otherwise():
    game = fight("Goblin x2, Orc x2 separate, Bat hp=1, Bat hp=2")
    assert groups(game) == ["Goblin 1 + Goblin 2", "Orc 1", "Orc 2", "Bat 1 + Bat 2"]
    assert len(game.table.hands) == 4


def test_a_groups_members_act_one_after_another_each_with_its_own_hit_points():
    game = fight("Goblin x3 12 hp=7, Aria 3 party").next().damage("Goblin 3", 2)
    assert game.position() == "(Goblin 1), *Goblin 2, Goblin 3, Aria"
    assert [row.hp for row in game.view().combatants] == [7, 7, 5, None]


def test_when_the_first_of_five_goblins_dies_on_the_seconds_turn_the_other_three_act_once_each():
    game = fight("Goblin x5 hp=7").next().damage("Goblin 1", 7)
    assert [game.view().up] + [game.next().view().up for _ in range(4)] == [
        *("Goblin 2", "Goblin 3", "Goblin 4", "Goblin 5", None)
    ]


def test_a_companion_acts_behind_its_owner_on_the_owners_card_and_bonus():
    game = fight("Wolf +9 with=Aria, Orc 12, Aria +3 2 party")
    assert game.position() == "*Aria, Wolf, Orc"
    assert (game.row("Wolf").side, game.row("Wolf").value) == ("ally", 22)


def test_a_group_draws_as_long_as_one_member_stands():
    game = fight("Goblin x2 hp=7").damage("Goblin 1", 7).do(m.NewDeal())
    assert [row.dealt for row in game.view().combatants] == [True, False]
    assert not game.damage("Goblin 2", 7).do(m.NewDeal()).table.hands


def test_one_move_ends_a_whole_groups_turn():
    game = fight("Goblin x3 12, Aria 3 party")
    game.do(m.Flip(game["Goblin 1"], group=True))
    assert game.position() == "(Goblin 1), (Goblin 2), (Goblin 3), *Aria"


def test_one_move_ends_the_turn_of_all_a_sides_henches():
    game = fight("Zombie x2 @hench, Rat with=Zombie, Bat @hench, Squire @hench ally")
    game.do(m.Flip(game["Rat"], group=True))
    assert game.position() == "(Zombie 1), (Zombie 2), (Rat), (Bat), *Squire"


def test_grouping_and_separating_in_a_fight_move_cards():
    game = fight("Orc 18, Aria 12 party, Wolf 3")
    assert game.do(m.Group(game["Orc", "Wolf"])).position() == "*Orc, Wolf, Aria"
    assert game.table.spares == (3,)
    game.do(m.Separate(game["Orc", "Wolf"]))
    assert game.row("Orc").card == 18
    assert game.row("Wolf").card not in (18, 12, 3, None)


def test_a_party_member_shares_only_a_party_members_card():
    game = fight("Orc, Aria party")
    with pytest.raises(Illegal, match="only share the card of another party member"):
        game.do(m.Group(game["Orc", "Aria"]))


def test_with_means_the_latest_of_that_name_in_the_same_move():
    game = prepared("Orc separate").add("Orc separate, Wolf with=Orc, Orc separate, Orc x2 with=Orc")
    assert groups(game) == ["Orc 1", "Orc 2 + Wolf", "Orc 3 + Orc 4 + Orc 5"]


def test_with_can_name_one_who_comes_later_or_is_at_the_table():
    game = prepared("Aria party, Orc x2 separate").add("Flea with=Wolf, Wolf with=ar, Bat with=Orc_2")
    assert groups(game) == ["Aria + Wolf + Flea", "Orc 1", "Orc 2 + Bat"]


def test_with_asks_which_when_several_of_that_name_hold_their_own_cards():
    with pytest.raises(Ambiguous, match=r"Which Orc\? Orc 1 or Orc 2"):
        prepared("Orc x2 separate, Wolf with=Orc")


def test_a_swarm_has_one_card_one_turn_and_pooled_hit_points():
    [row] = fight("Rat x20 swarm hp=2").view().combatants
    assert (row.name, row.swarm, row.hp) == ("Rat", True, 40)


def test_those_made_into_a_swarm_bring_their_wounds():
    game = fight("Rat x3 separate hp=4").damage("Rat 2", 3)
    [row] = game.do(m.Swarm(game["Rat 1", "Rat 2", "Rat 3"])).view().combatants
    assert (row.name, row.hp, row.max_hp, row.state) == ("Rat", 9, 12, "acting")


def test_a_fixed_count_takes_no_card_loses_ties_to_cards_and_keeps_the_order_added():
    game = fight("Trap @15, Rockfall @15, Aria 15 party, Zombie @hench, Orc 11, Ogre 10")
    assert game.position() == "*Aria, Trap, Rockfall, Orc, Zombie, Ogre"
    assert len(game.table.hands) == 3


def test_through_a_hundred_deals_a_lair_stays_behind_every_20_and_ahead_of_every_19():
    game, met = fight("Lair @lair, Orc x8 separate"), set()
    for _ in range(100):
        rows = game.do(m.NewDeal()).view().combatants
        place = [row.name for row in rows].index("Lair")
        assert all(row.value >= 20 for row in rows[:place])
        assert all(row.value <= 19 for row in rows[place + 1 :])
        met |= {row.card for row in rows}
    assert {19, 20} <= met


def test_henches_and_lairs_follow_a_change_of_deck():
    game = fight("Lair @lair, Zombie @hench").do(m.Choose(deck=Deck(1, 100)))
    assert [row.value for row in game.view().combatants] == [96, 50.5]


def test_a_count_outside_the_deck_is_pointed_out():
    assert "count of 15 lies outside the 1–10 deck" in fight("Trap @15", deck="1-10").news
    assert "outside" not in fight("Trap @15").news


def test_fixing_a_count_frees_the_card_and_unfixing_draws_one():
    game = fight("Orc 3, Aria 12 party")
    assert game.do(m.Fix(game["Orc",], 15)).position() == "*Orc, Aria"
    assert game.table.spares == (3,)
    assert game.do(m.Fix(game["Orc",])).row("Orc").card not in (3, 12, None)


def test_twenty_drawers_get_twenty_different_cards_and_a_twenty_first_is_refused():
    game = fight("Orc x17 separate, Scout x3 separate adv")
    assert sorted(row.card for row in game.view().combatants) == Deck().cards
    with pytest.raises(DeckTooSmall, match=r"needs 21 cards.*groups, henches or a swarm.*bigger deck"):
        game.add("Ogre")


def test_with_more_drawers_than_cards_nothing_is_dealt():
    with pytest.raises(DeckTooSmall) as refusal:
        fight("Orc x11 separate", deck="1-10")
    assert refusal.value.needed == 11
    with pytest.raises(DeckTooSmall):
        fight("Orc x11 separate").do(m.Choose(deck=Deck(1, 10)))


@pytest.mark.parametrize(
    ("how", "rows", "hands", "deck"),
    [("group", 31, 2, 20), ("hench", 31, 1, 20), ("swarm", 2, 2, 20), ("deck", 31, 31, 100)],
)
def test_each_way_out_makes_room(how, rows, hands, deck):
    table = prepared("Aria party").do(m.Deal(entries("Orc x30 separate"), make_room=how)).table
    assert (len(table.combatants), len(table.hands), table.settings.deck.size) == (rows, hands, deck)


def test_a_group_whose_leader_is_out_can_still_be_made_henches():
    game = fight("Orc x3 hp=5, A, B, C", deck="1-4").damage("Orc 1", 5).add("D", make_room="hench")
    assert (game.row("Orc 2").value, len(game.table.hands)) == (2.5, 4)


@pytest.mark.parametrize("how", ["group", "hench", "swarm"])
def test_making_room_changes_only_as_many_kinds_as_it_takes_and_says_which(how):
    game = prepared("Imp x2 separate, Orc x20 separate, Rat x12").do(m.Deal(make_room=how))
    others = [one for one in game.table.combatants if one.name != "Orc"]
    assert (len(others), len({one.group for one in others}), {one.fixed for one in others}) == (14, 3, {None})
    assert game.news.startswith("Orc ×20 ")


def test_a_table_holds_at_most_five_hundred():
    with pytest.raises(Unreadable, match="at most 500"):
        prepared("Orc x500").add("Ogre")


def test_a_swarm_keeps_the_grapples_and_summons_of_all_its_members():
    game = fight("Aria 18 party, Crab x2 7, Eel 3")
    game.effect("Aria", "Grappled", by=game["Crab 2"]).do_to("Crab 2", m.Concentrate)
    game.do(m.Companion(game["Eel",], game["Crab 2"], tied=True)).do(m.Swarm(game["Crab 1", "Crab 2"]))
    assert (game.effects("Aria"), game.position()) == (["Grappled"], "*Aria, Crab, Eel")


def test_a_swarm_is_not_out_because_its_first_member_had_fled():
    game = fight("Aria 18 party, Crab x3 7")
    game.do(m.PutOut(game["Crab 1",], fled=True)).do(m.Swarm(game["Crab 1", "Crab 2", "Crab 3"]))
    assert game.position() == "*Aria, Crab"
