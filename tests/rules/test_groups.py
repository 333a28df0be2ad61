import pytest

from tests.rules.notation import fight
from upcard.rules import moves as m

BAND = "Aria 18 party, Orc x3 12 hp=5, Bram 3 party"


def test_a_group_that_takes_one_turn_starts_and_ends_each_members():
    game = (
        fight(BAND, group_turns="one")
        .effect("Aria", "Hexed", "start", "Orc 3")
        .effect("Orc 2", "Rage", "end")
    )
    assert game.next().position() == "(Aria), *Orc 1, *Orc 2, *Orc 3, Bram"
    assert (game.view().next, game.effects("Aria"), game.effects("Orc 2")) == ("Bram", [], ["Rage"])
    assert game.next().position() == "(Aria), (Orc 1), (Orc 2), (Orc 3), *Bram"
    assert game.effects("Orc 2") == []


@pytest.mark.parametrize("way", ["order", "chaos", "interrupt"])
def test_the_turn_goes_on_when_its_first_member_falls_or_leaves(way):
    game = fight("Orc x3 12 hp=5, Bram 3 party", group_turns="one", way=way)
    game = game if game.view().up else game.act("Orc 1")
    assert game.damage("Orc 1", 5).position() == "-Orc 1, *Orc 2, *Orc 3, Bram"
    assert game.do(m.Remove(game["Orc 2",])).position() == "-Orc 1, *Orc 3, Bram"


def test_a_whole_groups_flip_can_be_taken_back():
    game = fight(BAND).next(4).do_to("Orc 1", m.FlipBack, group=True)
    assert game.position() == "(Aria), Orc 1, Orc 2, Orc 3, *Bram"


def test_a_swarm_made_in_mid_fight_keeps_its_effects_and_gets_no_second_turn():
    game = fight(BAND).effect("Orc 2", "Prone").effect("Orc 3", "Prone").effect("Orc 3", "Hexed")
    game.do_to("Orc 3", m.Flip).do(m.Swarm(game["Orc 1", "Orc 2", "Orc 3"]))
    assert (game.effects("Orc"), game.next().view().up) == (["Prone", "Hexed"], "Bram")


def test_a_bigger_deck_says_that_it_deals_again():
    game = fight("Orc x4 separate", deck="1-4").add("Ogre", make_room="deck")
    assert "The cards are dealt again." in game.news
