"""An open table reads its seats again only after a touch, so every change to them must make one."""

import pytest

from upcard import play
from upcard.play import gms, seats, tables
from upcard.play.commands import COMMANDS
from upcard.play.decoding import perform_json
from upcard.rules.errors import Forbidden, Unknown

CHANGES = {
    "take a seat": lambda club, _: seats.take_seat(club.db, club.id),
    "change the key": lambda club, _: gms.change_key(club.db),
    "join": lambda club, seat: club.do("join", seat, entry={"name": "Mira", "bonus": "+1"}),
    "claim": lambda club, seat: club.do("claim", seat, who="Tock"),
    "release": lambda club, seat: club.do("release", seat, who="Aria"),
    "answer": lambda club, _: club.answer(),
    "dismiss": lambda club, seat: club.do("dismiss", seat),
    "remove-player": lambda club, _: club.do("remove-player", who="Aria"),
    "joining": lambda club, _: club.do("joining", open=False),
    "new-links": lambda club, _: club.do("new-links"),
}


@pytest.fixture
def seat(club):
    """It plays Aria, and has been told no about Bram. Another seat is asking for Aria."""
    club.party("Aria", "Bram", "Tock")
    seat = club.seat("Aria")
    club.seat("Bram")
    club.do("claim", seat, who="Bram")
    club.answer(yes=False)
    club.seat("Aria")
    return seat


def test_every_command_about_seats_is_tried():
    assert {name for name, kind in COMMANDS.items() if kind.__module__.endswith(".seats")} <= CHANGES.keys()


@pytest.mark.parametrize("then", [None, "undo"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_keys_or_seats_is_seen_by_one_who_knew_the_table_before(club, seat, change, then):
    known = play.current(club.db, club.id)
    CHANGES[change](club, seat)
    if then:
        club.do(then, gms.gm_key(club.db))
    assert play.current(club.db, club.id, known).seating == club.seating != known.seating


def test_the_seats_are_not_read_again_after_a_move(club, seat):
    known = play.current(club.db, club.id)
    club.do("damage", seat, who=["Aria"], amount=1)
    now = play.current(club.db, club.id, known)
    assert (now.seating is known.seating, now.saved) == (True, club.saved)


def test_a_move_starts_from_the_table_as_it_is_and_not_as_it_was_known(club, seat):
    known, hit = play.current(club.db, club.id), {"move": "damage", "who": ["Aria"], "amount": 1}
    for _ in range(2):
        perform_json(club.db, club.id, seat, hit, known)
    assert club.one("Aria").health.lost == 2
    known = play.current(club.db, club.id)
    club.do("remove-player", who="Aria")
    with pytest.raises(Forbidden):
        perform_json(club.db, club.id, seat, hit, known)
    known = play.current(club.db, club.id)
    tables.create(club.db, "Other")
    tables.delete(club.db, club.id)
    with pytest.raises(Unknown):
        perform_json(club.db, club.id, club.gm, hit, known)
