"""What a seat does with its own characters must not reach anyone else's, or tell it a secret."""

from random import Random

import pytest

from tests.rules.random_play import attempt, random_move, random_table, runs
from upcard.errors import Forbidden, Illegal, TooLate
from upcard.play.taking_back import reverted
from upcard.rules.viewer import GM
from upcard.views.view import view


@pytest.fixture
def aria(club):
    """Aria's seat, on her turn. A hidden Assassin and then Bram come next."""
    club.party("Aria", "Bram")
    seat = club.seat("Aria")
    club.do("fix", who=["Aria"], count=20)
    club.do("fix", who=["Bram"], count=10)
    club.do("deal", foes=["Assassin hidden @15", "Ogre @5"])
    return seat


def test_the_gms_secret_moves_neither_block_a_players_undo_nor_go_with_it(club, aria):
    club.do("damage", aria, who=["Aria"], amount=9)
    club.do("damage", who=["Ogre"], amount=1)
    with pytest.raises(TooLate):  # the ogre is seen to be hurt
        club.do("undo", aria)
    club.do("damage", aria, who=["Aria"], amount=5)
    club.do("damage", who=["Ogre", "Assassin"], amount=2)
    club.do("add-effect", who=["Aria"], text="Cursed", secret=True)
    club.do("add", entries=["Spy hidden"])
    assert club.do("undo", aria).note == "Taken back."
    assert [club.one(name).health.lost for name in ("Aria", "Ogre", "Assassin", "Spy")] == [9, 3, 2, 0]
    assert [each.text for each in club.table.effects] == ["Cursed"]
    with pytest.raises(TooLate):
        club.do("undo", aria)


def test_a_player_takes_back_the_end_of_their_turn_although_a_hidden_turn_has_passed(club, aria):
    club.do("flip", aria, who="Aria")
    club.do("roll-attack", who="Assassin", feature="Shortsword")
    club.do("next")
    club.do("undo", aria)
    states = {row.name: row.state for row in view(club.table).combatants}
    assert states == {"Aria": "acting", "Assassin": "done", "Bram": "waiting", "Ogre": "waiting"}
    assert view(club.do("next").saved.table).up == "Bram"


@pytest.mark.parametrize("seed", runs(6))
def test_in_any_play_a_players_undo_shows_them_the_same_whatever_the_gm_did_unseen(seed):
    rng, tried = Random(seed), 0
    table = random_table(rng)
    for _ in range(400):
        move, asker = random_move(table, rng)
        before, table = table, attempt(table, move, asker, rng).after
        if asker.gm or table == before:
            continue
        now = table
        for _ in range(15):
            then = attempt(now, random_move(now, rng)[0], GM, rng).after
            now = then if view(then, asker) == view(table, asker) else now
        tried += now != table
        assert reverted(before, table, table, asker, ()) == before
        assert view(reverted(before, table, now, asker, ()), asker) == view(before, asker)
    assert tried


def test_a_players_spell_puts_no_condition_on_anyone_else(club, aria):
    club.do("concentrate", who="Bram", spell="Fly")
    with pytest.raises(Forbidden, match="put that on Bram"):
        club.do("concentrate", aria, who="Aria", spell="stunned", on=["Bram"])
    club.do("concentrate", aria, who="Aria", spell="Bless", on=["party"])
    assert [each.text for each in club.table.effects_on[club.one("Bram").id]] == [
        "Concentrating on Fly",
        "Bless",
    ]


def test_a_player_cannot_rename_another_by_taking_their_name(club, aria):
    for name in ("bram", "Ogre"):
        with pytest.raises(Forbidden, match="already at the table"):
            club.do("edit", aria, who="Aria", name=name)
    club.do("edit", aria, who="Aria", name="Assassin")  # a refusal would give the hidden one away
    assert club.plays(aria) == ["Assassin"]


def test_a_charmed_goblins_player_cannot_take_the_goblins_card(club):
    club.party("Aria")
    seat = club.seat("Aria")
    club.do("deal", foes=["3 goblins"])
    club.do("companion", who=["Goblin 2"], owner="Aria")
    hands, goblin = club.table.hands, club.one("Goblin 2").id
    club.do("swap", seat, who="Aria", other=goblin)
    with pytest.raises(Illegal):
        club.do("swap", seat, who=goblin, other="Aria")
    assert club.table.hands == hands


def test_only_the_gm_brings_back_someone_who_sits_out_and_only_by_naming_them_alone(club, aria):
    club.do("sit-out", who=["Aria"])
    club.do("join", aria, entry={"name": "Aria", "hp": 21})
    club.party("Aria", "Bram")
    assert club.one("Aria").away
    club.party("Aria")
    assert (club.one("Aria").away, club.log[-1]) == (False, "Aria is back. Aria is up.")
