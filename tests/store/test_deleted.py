"""The library, and bringing back what was deleted or replaced, on both engines."""

import time
from dataclasses import replace

import pytest

from tests.play.club import Club
from tests.store.hosted import monster, picture
from upcard.errors import Unknown
from upcard.play import Full, gms, look_up, pictures, tables
from upcard.rules.creatures.entry import Entry
from upcard.rules.viewer import GM
from upcard.store import keys, library


def keep(club, hp, name="Tyrant"):
    library.put(club.db, "monster", name, [monster(name, hp)])


def hp(club):
    return library.get(club.db, "monster", "tyrant")[0].hp


def bring_back_latest(club):
    latest = tables.deleted(club.db)[0]
    return tables.bring_back(club.db, latest.kind, latest.id)


def test_a_deleted_table_opens_to_nobody_and_comes_back_whole(host, club):
    seat, fight, tv = club.seat("Aria"), club.table, club.seating.link("tv")
    tables.delete(club.db, club.id)
    assert not any([look_up(host, seat.key), look_up(host, tv), tables.names(club.db)])
    tables.create(club.db, "Main")
    assert bring_back_latest(club) == "Main is back, as Main 2."
    assert (club.table, club.plays(look_up(host, seat.key)), club.seating.link("tv")) == (fight, ["Aria"], tv)
    with pytest.raises(Unknown, match="back already"):
        tables.bring_back(club.db, "table", club.id)


def test_a_table_that_was_deleted_when_a_lost_key_was_replaced_comes_back_with_new_links(host, club):
    roles = ("join", "tv", "watch")
    old = [*map(club.seating.link, roles)]
    tables.delete(club.db, club.id)
    with club.db.writing():
        club.db = host.of(keys.replace_lost_gm_key(host.of_gm(club.db.gm)))
    bring_back_latest(club)
    assert all(look_up(host, club.seating.link(role)) for role in roles)
    assert not any(look_up(host, link) for link in old)


def test_a_replaced_monster_changes_places_with_the_one_that_replaced_it(club):
    for each in (90, 90, 120):
        keep(club, each)
    assert [(each.name, each.replaced) for each in tables.deleted(club.db)] == [("Tyrant", True)]
    assert [(bring_back_latest(club), hp(club)) for _ in range(2)] == [
        ("Tyrant is back.", 90),
        ("Tyrant is back.", 120),
    ]


def test_an_edit_leaves_nothing_among_the_deleted(club):
    keep(club, 90, "Tirant")
    library.change(club.db, "monster", "Tirant", "Tyrant", [monster("Tyrant", 5)])
    assert (library.names(club.db, "monster"), hp(club), tables.deleted(club.db)) == (["Tyrant"], 5, [])


def test_what_was_deleted_is_kept_for_30_days_and_no_longer(host, club, monkeypatch):
    keep(club, 90)
    library.drop(club.db, "monster", "Tyrant")
    tables.delete(club.db, club.id)
    now = time.time()
    for days, left in ((29.9, 2), (30.1, 0)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        assert len(tables.deleted(club.db)) == left
        gms.tidy(host)
        assert host.one("SELECT (SELECT count(*) FROM tables) + (SELECT count(*) FROM library)") == left


def test_erasing_leaves_no_row_of_what_was_deleted_and_all_else(host, club):
    def rows():
        return [
            host.one(f"SELECT count(*) FROM {name}") for name in ("tables", "log", "snapshots", "library")
        ]

    keep(club, 90)
    was, other = rows(), Club(club.db)
    other.id = tables.create(club.db, "Other").id
    other.do("sample")
    for number in range(120):
        other.do("next", id=str(number))
    tables.delete(club.db, other.id)
    keep(club, 5)
    tables.erase_deleted(club.db)
    assert (rows(), hp(club), tables.deleted(club.db)) == (was, 5, [])


def test_a_picture_of_a_deleted_table_does_not_make_way(club, monkeypatch):
    face, now = pictures.add(club.db, picture(1)), time.time()
    club.do("edit", who="Aria", picture=face)
    tables.delete(club.db, club.id)
    club.db.limits = replace(club.db.limits, storage=gms.usage(club.db).bytes)
    monkeypatch.setattr(time, "time", lambda: now + 86_400)
    with pytest.raises(Full):
        pictures.add(club.db, picture(2))
    bring_back_latest(club)
    assert pictures.seen_by(club.db, club.table, GM, face) == picture(1)


def test_the_listing_has_no_stat_blocks_and_is_decoded_again_only_after_a_change(club):
    keep(club, 90)
    listing = library.figures(club.db, "monster")
    assert (listing["Tyrant"][0].stat_block, listing["Tyrant"][0].hp) == (None, 90)
    club.do("next")
    assert library.figures(club.db, "monster") is listing
    keep(club, 5)
    assert library.figures(club.db, "monster")["Tyrant"][0].hp == 5
    library.drop(club.db, "monster", "Tyrant")
    assert library.figures(club.db, "monster") == {}
    bring_back_latest(club)
    assert list(library.figures(club.db, "monster")) == ["Tyrant"]


def test_the_command_line_lists_and_brings_back(upcard):
    upcard("party", "Aria +3", "--table", "Tuesday")
    assert 'upcard deleted "Tuesday"' in upcard("tables", "delete", "Tuesday", "--yes").out
    assert [(each["kind"], each["name"]) for each in upcard("deleted", "--json").json] == [
        ("table", "Tuesday")
    ]
    assert "Nothing deleted is called" in upcard("deleted", "Friday").refusal
    assert upcard("deleted", "tues").out == "Tuesday is back.\n"
    assert upcard("show", "--table", "Tuesday", "--json").json["combatants"][0]["name"] == "Aria"


def test_the_monsters_are_listed_again_when_one_changes_but_not_when_an_encounter_does(club):
    library.put(club.db, "monster", "Tyrant", [Entry("Tyrant")])
    listings = library.listings(club.db)
    library.put(club.db, "encounter", "Cave", [Entry("Tyrant")])
    assert library.listings(club.db) is listings
    library.put(club.db, "monster", "Imp", [Entry("Imp")])
    assert [each.name for each in library.listings(club.db)] == ["Imp", "Tyrant"]
