import pytest

from upcard.play import seats
from upcard.rules.errors import Forbidden, Illegal, TooLate, Unknown


@pytest.fixture(autouse=True)
def party(club):
    club.party("Aria", "Bram", "Mira")


def test_a_free_character_is_claimed_at_once_and_a_taken_one_waits_for_the_gm(club):
    old, new = club.seat("Aria", "Bram"), club.seat("Aria")
    assert (club.plays(old), club.plays(new)) == (["Aria", "Bram"], [])
    with pytest.raises(Forbidden):
        club.do("damage", new, who=["Aria"], amount=1)


@pytest.mark.parametrize(
    ("answer", "kept", "gained"),
    [
        ({}, [], ["Aria", "Bram"]),
        ({"whole": False}, ["Bram"], ["Aria"]),
        ({"yes": False}, ["Aria", "Bram"], []),
    ],
)
def test_one_answer_gives_a_returning_player_their_seat_or_does_not(club, answer, kept, gained):
    old, new = club.seat("Aria", "Bram"), club.seat("Aria")
    club.do("answer", seat=new.id, who="Aria", **answer)
    assert (club.plays(old), club.plays(new)) == (kept, gained)
    with pytest.raises(TooLate):
        club.do("answer", seat=new.id, who="Aria")


def test_no_foe_can_be_claimed_and_a_hidden_one_is_not_even_there(club):
    club.do("deal", foes=["Ogre", "Assassin hidden"])
    with pytest.raises(Illegal):
        club.seat("Ogre")
    for who in ("Assassin", club.one("Assassin").id):
        with pytest.raises(Unknown):
            club.seat(who)


def test_a_character_is_freed_by_its_player_or_the_gm(club):
    seat = club.seat("Aria", "Bram")
    club.do("release", seat, who="Aria")
    club.do("release", who="Bram")
    assert (club.plays(seat), club.plays(club.seat("Aria", "Bram"))) == ([], ["Aria", "Bram"])


def test_nobody_picks_up_a_face_down_card_and_puts_it_back(club):
    club.do("choose", way="chaos")
    club.do("deal")
    with pytest.raises(Forbidden, match="face down"):
        club.do("release", club.seat("Aria"), who="Aria")


def test_whoever_adds_a_character_plays_it_also_after_undo_and_redo(club):
    seat = club.seat()
    club.do("join", seat, entry={"name": "Pip", "bonus": "+2"})
    club.do("undo")
    club.do("redo")
    assert club.plays(seat) == ["Pip"]


def test_a_removed_player_is_out_and_the_character_stays(club):
    seat = club.seat("Aria")
    club.do("remove-player", who="Aria")
    with pytest.raises(Forbidden, match="no longer opens"):
        club.do("claim", seat, who="Aria")
    assert club.plays(club.seat("Aria")) == ["Aria"]


@pytest.mark.parametrize("errand", [{"move": "new-links"}, {"move": "joining", "open": False}])
def test_new_links_and_closing_send_away_all_who_play_nobody(club, errand):
    playing, idle, asking, bereft, turned = (
        club.seat(*each) for each in (["Aria"], [], ["Aria"], ["Bram"], ["Mira"])
    )
    club.do("remove", who=["Bram"])
    club.do("edit", who="Mira", side="foe")
    club.do(**errand)
    assert {playing.id, idle.id, asking.id, bereft.id, turned.id} & club.seating.valid == {playing.id}


def test_a_closed_table_seats_nobody_until_it_opens(club):
    club.do("joining", open=False)
    with pytest.raises(Forbidden, match="closed"):
        club.seat()
    club.do("joining", open=True)
    assert club.seat().id in club.seating.valid


def test_a_crowd_pushes_out_no_player_and_buries_no_gm(club):
    seat = club.seat("Aria")
    for _ in range(seats.REQUESTS):
        club.seat("Aria")
    with pytest.raises(Illegal, match="too many requests"):
        club.seat("Aria")
    for _ in range(seats.ONLOOKERS):
        club.seat()
    assert (len(seats.onlookers(club.db, club.id)), club.plays(seat)) == (seats.ONLOOKERS, ["Aria"])


def test_a_player_who_brings_a_character_that_nobody_plays_gets_them_unchanged(club):
    club.party("Aria")
    first, second = club.seat(), club.seat()
    club.do("join", first, entry={"name": "aria", "bonus": "+9"})
    assert (club.plays(first), club.one("Aria").bonus.flat) == (["Aria"], 1)
    with pytest.raises(Forbidden, match="already in the party"):
        club.do("join", second, entry={"name": "Aria", "bonus": "+9"})
