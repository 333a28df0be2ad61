"""Moves, undo and the log, on both engines."""

import gc
import os
import time
from dataclasses import fields

import pytest

from tests.store.hosted import monster, new_gm
from upcard import play
from upcard.errors import Illegal
from upcard.play import tables
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import SeatEvent
from upcard.rules.moves import Add, Damage, apply
from upcard.store import history


def hit(club, by=None):
    with club.db.writing():
        saved = club.saved
        history.append(club.db, saved, apply(saved.table, Damage((club.one("Titan").id,), 1)), by)


@pytest.fixture
def titan(host, monkeypatch):
    monkeypatch.setattr(history, "DEPTH", 5)
    club = new_gm(host)
    club.do("deal", foes=["Titan +0 hp 5000"])
    return club


def undo_all(club):
    """The damage that the Titan has taken after each undo."""
    seen = []
    while True:
        try:
            history.step(club.db, club.id, forward=False)
        except Illegal:
            return seen
        seen.append(club.table.combatants[0].health.lost if club.table.combatants else None)


def test_the_gms_oldest_moves_fall_out_of_undo(titan):
    for _ in range(12):
        hit(titan)
    assert undo_all(titan) == [11, 10, 9, 8, 7]
    assert len(history.log(titan.db, titan.saved, 100)) == 8


def test_no_number_of_players_moves_pushes_the_deal_out_of_undo(titan):
    for _ in range(40):
        hit(titan, by=7)
    assert history.around(titan.db, titan.saved, titan.saved.head)[1] == titan.table
    assert undo_all(titan) == [39, 38, 37, 36, 35, 0, None]
    redone = [history.step(titan.db, titan.id, forward=True) for _ in range(2)]
    assert redone[1].text == "35 moves by players."
    assert history.around(titan.db, titan.saved, titan.saved.head) is None


def test_a_line_that_is_no_move_outlasts_undo_and_leaves_redo(titan):
    hit(titan)
    history.note(titan.db, titan.saved, SeatEvent("claimed", ("Aria",), phone="Phone 1"))
    titan.do("undo")
    history.note(titan.db, titan.saved, SeatEvent("claimed", ("Bram",), phone="Phone 2"))
    titan.do("redo")
    titan.do("undo")
    titan.do("damage", who=["Titan"], amount=77)
    _, *notes, move = (line.text for line in history.log(titan.db, titan.saved, 100))
    assert notes == ["Aria is claimed by Phone 1.", "Bram is claimed by Phone 2."]
    assert "77" in move


@pytest.mark.parametrize("most", [1, 4, 11, 12, 13])
def test_the_pages_of_the_log_make_up_the_whole_of_it(titan, most):
    for _ in range(11):
        hit(titan)
    pages = [tables.log_page(titan.db, titan.saved, most=most)]
    while pages[0].earlier:
        pages.insert(0, tables.log_page(titan.db, titan.saved, pages[0].earlier, most))
    assert [line for page in pages for line in page.lines] == history.log(titan.db, titan.saved, 100)
    assert len(pages) == -(-12 // most)


def test_a_tables_size_is_kept_true_as_moves_come_and_go(titan):
    def unexplained():
        parts = (("snapshots", "data"), ("log", "text || events || told"), ("stat_blocks", "data"))
        stored = sum(titan.db.one(f"SELECT sum(length({what})) FROM {name}") or 0 for name, what in parts)
        return titan.db.one("SELECT size FROM tables") - stored

    was = unexplained()
    titan.do("add", entries=["Ogre"])
    for at in range(30):
        hit(titan, by=at % 4 or None)
    titan.do("undo")
    titan.do("undo")
    hit(titan)
    assert unexplained() == was


def test_a_moves_size_does_not_grow_with_the_cards_text(host):
    sizes = []
    for text in ("It bites.", os.urandom(20_000).hex()):
        club = new_gm(host)
        tyrant = monster("Tyrant", text=text)
        play.perform(club.db, club.id, Add((tyrant,)))
        was = play.gms.usage(club.db).bytes
        club.do("damage", who=["Tyrant"], amount=1)
        club.do("remove", who=["Tyrant"])
        play.perform(club.db, club.id, Add((tyrant,)))
        sizes.append(play.gms.usage(club.db).bytes - was)
        club.do("undo")
        club.do("undo")
        block_text = tyrant.stat_block.features[0].text
        del tyrant
        gc.collect()  # so that it is read from the database
        assert [each.features[0].text for each in club.table.stat_blocks.values()] == [block_text]
    assert abs(sizes[1] - sizes[0]) < 100


def test_a_move_that_is_rolled_back_is_not_what_the_next_load_gives(titan):
    held = []

    def rehearse():
        with titan.db.writing():
            hit(titan)
            held.append(titan.table)
            raise Illegal

    with pytest.raises(Illegal):
        rehearse()
    titan.do("damage", who=["Titan"], amount=9)
    assert (held[0].combatants[0].health.lost, titan.one("Titan").health.lost) == (1, 9)


def test_a_table_that_is_held_is_not_decoded_again(titan):
    assert titan.do("damage", who=["Titan"], amount=1).saved.table is titan.table


def test_a_move_id_is_known_again_and_a_refusal_until_it_has_expired(titan):
    db, saved = titan.db, titan.saved
    history.note_counted(db, saved, "a")
    assert [history.is_repeat(db, saved, id) for id in "ab"] == [True, False]
    history.note_refusal(db, saved, "old", time.time() - 100)
    history.note_refusal(db, saved, "new", time.time() + 10)
    assert [history.has_counted(db, saved, id) for id in ("old", "new", "a")] == [False, False, True]
    assert [history.is_repeat(db, saved, id) for id in ("old", "new")] == [False, True]


def test_what_a_stored_combatant_leaves_out_means_what_it_did():
    """A change to one of these defaults would change users' tables, so it needs a step in `migrations`."""
    meant = {
        "'plain'": "draw",
        "None": "hp ac emblem picture level fixed usual_count lair_of stat_block owner tied_to alias "
        "number spell_dc wave",
        "0": "legendary swarm halved legendary_spent no_regeneration reminded ticked",
        "False": "kept_in turned hidden put_out fled reacted surprised away dealt_out begun done",
        "()": "counters traits spent",
        "''": "notes letter",
        "'foe'": "side",
    }
    now = {(it.name, repr(it.default)) for it in fields(Combatant)}
    assert {(name, default) for default, names in meant.items() for name in names.split()} - now == set()
