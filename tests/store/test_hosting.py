"""Many GMs in one database, on both engines."""

import os
import time
from contextlib import closing
from dataclasses import replace

import pytest

from tests.play.club import Club
from tests.store.hosted import monster, new_gm, picture
from upcard.errors import Forbidden, Illegal, Unknown
from upcard.play import Database, Full, StoreError, gms, look_up, pictures, seats, tables
from upcard.rules.viewer import GM
from upcard.store import files, history, keys, library, sealing
from upcard.store.backups import making
from upcard.store.key import secrets_of

NAMES = "gms tables log snapshots stat_blocks seen refused keys claims library pictures remembered"


def dump(db):
    return {name: sorted(db.run(f"SELECT * FROM {name}"), key=repr) for name in NAMES.split()}


def links(club):
    return [club.seating.link(role) for role in keys.LINKS]


def furnished(club):
    library.put(club.db, "monster", "Tyrant", [monster("Tyrant")])
    library.put(club.db, "encounter", "Cave", [monster("Tyrant")])
    club.do("edit", who="Ogre", picture=pictures.add(club.db, picture(1)), id="once")
    return club.seat("Aria")


def test_a_gm_neither_sees_nor_changes_anything_of_another(host, club):
    seat, spare = furnished(club), tables.create(club.db, "Spare")
    tables.delete(club.db, spare.id)
    library.put(club.db, "monster", "Tyrant", [monster("Tyrant", hp=5)])
    other = new_gm(host).db
    theirs = dump(host) | {"gms": []}
    for db in (other, host):
        assert club.id not in tables.names(db)
        assert not any([tables.deleted(db), library.names(db, "monster"), library.figures(db, "monster")])
        assert library.get(db, "encounter", "Cave") is None
        assert all(key.table_id is None for key in seats.seating(db, club.id).keys)
        for attempt, *arguments in [
            (history.load, club.id),
            (tables.delete, club.id),
            (tables.rename, club.id, "Mine"),
            (keys.new_seat, club.id),
            (pictures.seen_by, club.table, GM, club.one("Ogre").picture),
            (pictures.add, picture(2), club.id),
            *((tables.bring_back, each.kind, each.id) for each in tables.deleted(club.db)),
        ]:
            with pytest.raises(Unknown):
                attempt(db, *arguments)
        keys.revoke(db, seat.id)
        keys.release(db, seat.id, club.one("Aria").id)
        keys.claim(db, seat.id, club.one("Bram").id, granted=True)
        keys.set_seat_state(db, seat.id, "{}")
        keys.set_joining(db, club.id, False)
        history.touch(db, club.id)
        tables.erase_deleted(db)
        library.drop(db, "monster", "Tyrant")
        tables.use(db, club.id)
        assert tables.usual(db) != club.id
    assert dump(host) | {"gms": []} == theirs
    assert b"Aria" not in tables.export_everything(other)


def test_a_copy_of_the_database_holds_no_key_and_nothing_in_it_is_one(host, club):
    shown = [club.gm.key, club.seat("Aria").key, *links(club)]
    assert [look_up(host, each).role for each in shown] == ["gm", "seat", *keys.LINKS]
    copy = dump(host)
    assert not any(each in repr(copy) or each.encode().hex() in repr(copy) for each in shown)
    values = {str(value) for row in copy["keys"] for value in row} | {"", "owner"}
    assert not any(look_up(host, value) for value in values)
    sealed = host.run("SELECT for_gm, digest FROM keys UNION ALL SELECT for_tv, digest FROM keys")
    assert not any(sealing.unseal(text, value, digest) for text, digest in sealed for value in values)
    assert len(club.seating.link("join")) == 12


def test_the_gm_reads_all_the_links_and_the_tv_only_the_join_code(host, club):
    old_tv = look_up(host, club.seating.link("tv"))
    club.do("new-links")
    keys.new_join_code(club.db, club.id)
    join, tv, watch = links(club)
    seat = club.seat()
    as_a_player_has_them = [
        key for key in seats.seating(host.of(seat), club.id).keys if key.role in keys.LINKS
    ]

    def read_by(reader):
        return {text for link in as_a_player_has_them if (text := link.shown_to(reader))}

    assert read_by(look_up(host, club.gm.key)) == {join, tv, watch}
    assert read_by(look_up(host, tv)) == {join}
    for reader in (seat, look_up(host, watch), look_up(host, join), old_tv, gms.create(host)):
        assert read_by(reader) == set()


def test_a_changed_key_opens_nothing_and_the_new_one_shows_the_same_links(host, club):
    was = links(club)
    new = gms.change_key(club.db)
    assert look_up(host, club.gm.key) is None
    assert links(Club(host.of(look_up(host, new.key)))) == was
    with pytest.raises(Forbidden, match="already been changed"):
        gms.change_key(club.db)


def test_an_old_key_and_an_old_copy_open_nothing_in_a_later_copy(host, club):
    club.do("new-links")
    tables.delete(club.db, tables.create(club.db, "Deleted").id)
    [old_secret] = secrets_of(look_up(host, club.gm.key))

    def opened():
        sealed = host.run("SELECT for_gm, digest FROM keys UNION SELECT for_gm, successor FROM revoked")
        return {text for each, digest in sealed if (text := sealing.unseal(each, old_secret, digest))}

    assert opened() > set(links(club))
    tables.create(host.of(gms.change_key(club.db)), "Later")
    assert opened() == set()


@pytest.mark.parametrize("length", [0, 32, 56, 57, 64, 300])
def test_no_part_of_a_sealed_text_shows_however_long_it_is(length):
    text, mark = "a" * length, sealing.digest("key")
    sealed = bytes.fromhex(sealing.seal(text, "key", mark))
    eights = [sealed[at : at + 8] for at in range(0, len(sealed), 8)]
    assert b"aaa" not in sealed
    assert len(set(eights)) == len(eights)
    assert [sealing.unseal(sealed.hex(), key, mark) for key in ("key", "other")] == [text, ""]


@pytest.mark.parametrize("shared_before", [False, True])
def test_a_host_in_a_laptops_folder_keeps_apart_and_holds_nothing_of_the_laptops(home, shared_before):
    with closing(Database()) as laptop:
        mine = Club(laptop)
        mine.party("Private")
        with closing(Database(limits=gms.Limits()) if shared_before else gms.open_host(None)) as host:
            theirs = new_gm(host)
            their_links = links(theirs)
        with closing(gms.open_host(None)) as host:
            making.make(host.path)
            assert links(Club(host.of(look_up(host, theirs.gm.key)))) == their_links
            assert not any(look_up(host, each) for each in (mine.gm.key, *links(mine)))
            with pytest.raises(Unknown):
                gms.remove(host, laptop.gm)
        held = b"".join(each.read_bytes() for each in (home / "host").rglob("*.db*"))
        assert theirs.gm.digest.encode() in held
        assert not any(each.encode() in held for each in (mine.gm.key, "Private"))
        assert laptop.run("SELECT id FROM gms") == [(laptop.gm,)]
        assert look_up(laptop, mine.gm.key)
        with pytest.raises(Illegal, match="your own computer"):
            gms.delete(laptop)


def test_no_laptops_key_is_made_in_a_hosts_folder(upcard, home):
    with closing(gms.open_host(None)) as host:
        assert host.path == home / "upcard.db"
        for command in ("deal Ogre", "serve --host 127.0.0.1 --port 0 --no-browser"):
            assert "is a host's folder" in upcard(*command.split()).refusal
        assert not host.run("SELECT 1 FROM keys")


def test_trying_a_host_leaves_the_usual_folder_free_for_ones_own_tables(upcard, home, monkeypatch):
    monkeypatch.delenv("UPCARD_HOME")
    monkeypatch.setattr(files, "data_folder", lambda: home)
    with closing(gms.open_host(None)) as host:
        key = gms.create(host)
    assert not upcard("deal", "Ogre").refusal
    assert upcard("host", "usage", key.key, "--json").json["totals"]["gms"] == 1


def test_deleting_a_gm_leaves_no_row_of_theirs_and_all_of_the_others(host, club):
    furnished(club)
    was, other = dump(host), new_gm(host)
    other.do("sample")
    furnished(other)
    used = gms.usage(other.db)
    assert (used.tables, used.monsters, used.encounters, used.pictures) == (1, 1, 1, 1)
    assert gms.totals(host) == gms.Totals(2, 2, used.bytes + gms.usage(club.db).bytes)
    gms.remove(host, other.db.gm)
    with pytest.raises(StoreError, match="just been deleted"):
        tables.create(other.db, "Already on its way")
    assert dump(host) == was


def test_a_term_removes_only_those_who_have_changed_nothing_for_so_long(host, club, monkeypatch):
    idle, preparing, now = new_gm(host), new_gm(host), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 20 * 86_400)
    club.do("next")
    library.put(preparing.db, "monster", "Tyrant", [monster("Tyrant")])
    monkeypatch.setattr(time, "time", lambda: now + 31 * 86_400)
    gms.tidy(host)
    assert [gms.expire(host, days) for days in (32, 30, 30)] == [0, 1, 0]
    assert [bool(look_up(host, each.gm.key)) for each in (club, preparing, idle)] == [True, True, False]


def test_a_gm_who_deletes_or_renames_a_table_is_not_idle_even_once_it_is_erased(host, monkeypatch):
    now, deleting, renaming = time.time(), new_gm(host), new_gm(host)
    monkeypatch.setattr(time, "time", lambda: now + 100 * 86_400)
    tables.delete(deleting.db, deleting.id)
    tables.erase_deleted(deleting.db)
    renaming.do("rename", name="Tuesday")
    assert gms.expire(host, 90) == 0


def test_tables_are_limited_however_they_come(host):
    host.limits = replace(host.limits, tables=2)
    club = new_gm(host)
    club.do("sample")
    gone = tables.create(club.db, "Gone").id
    tables.delete(club.db, gone)
    tables.create(club.db, "Second")
    export = tables.read_export(tables.export(club.db, club.saved), "file")
    for attempt, *arguments in (
        (tables.create, "Third"),
        (tables.bring_in, export),
        (tables.bring_back, "table", gone),
    ):
        with pytest.raises(Full, match="2 tables"):
            attempt(club.db, *arguments)
    assert len(tables.names(new_gm(host).db)) == 1


def test_the_library_is_limited_with_the_entries_of_encounters_counted(club):
    club.db.limits = replace(club.db.limits, library=3)
    library.put(club.db, "encounter", "Cave", [monster("Bat"), monster("Rat")])
    for hp in (1, 2):
        library.put(club.db, "monster", "A", [monster("A", hp)])
    with pytest.raises(Full, match="3 monsters"):
        library.put(club.db, "monster", "B", [monster("B")])
    assert library.names(club.db, "monster") == ["A"]


def test_storage_is_limited_what_was_deleted_stays_until_it_is_erased_and_a_fight_goes_on_for_a_while(host):
    host.limits = replace(host.limits, storage=50_000)
    club = new_gm(host)
    club.do("deal", foes=["Titan +0 hp 5000"])

    def keep(name):
        library.put(club.db, "monster", name, [monster(name, text=os.urandom(18_000).hex())])

    keep("A")
    keep("B")
    with pytest.raises(Full, match="for each GM, and that is used up"):
        keep("C")
    library.drop(club.db, "monster", "A")
    with pytest.raises(Full):
        keep("C")
    assert [each.name for each in tables.deleted(club.db)] == ["A"]
    tables.erase_deleted(club.db)
    keep("C")
    assert (library.names(club.db, "monster"), tables.deleted(club.db)) == (["B", "C"], [])
    with pytest.raises(Full):
        [club.do("damage", who=["Titan"], amount=1) for _ in range(200)]
    assert 60_000 < gms.usage(club.db).bytes < 70_000


def test_moving_to_postgres_keeps_every_row_and_leaves_the_owners_behind(postgres):
    with closing(Database()) as laptop:
        Club(laptop).party("Private")
    with closing(gms.open_host(None)) as host:
        club = new_gm(host)
        club.do("sample")
        furnished(club)
        was, everything = links(club), tables.export_everything(club.db)
        counts = {name: len(rows) for name, rows in dump(host).items()}
    assert gms.move_to_postgres(postgres.url) == 1
    with closing(gms.open_host(postgres.url)) as host:
        assert {name: len(rows) for name, rows in dump(host).items()} == counts | {"remembered": 0}
        club = Club(host.of(look_up(host, club.gm.key)))
        assert (links(club), tables.export_everything(club.db)) == (was, everything)
        club.do("undo")
        furnished(club)
        assert new_gm(host).id > club.id
    with pytest.raises(Illegal, match="already has GMs"):
        gms.move_to_postgres(postgres.url)


def test_no_statement_of_a_move_reads_through_other_gms_rows():
    with closing(gms.open_host(None)) as host:
        club, asked = new_gm(host), []
        run = host.connection.run
        host.connection.run = lambda sql, *values: asked.append((sql, values)) or run(sql, *values)
        club.do("sample")
        club.do("undo")
        club.do("sample")
        furnished(club)
        look_up(host, club.gm.key)
        gms.usage(club.db)
        gms.tidy(host)
        gms.delete(club.db)
        plans = {
            (step, sql)
            for sql, values in asked
            if sql.startswith(("SELECT", "UPDATE", "DELETE", "INSERT"))
            for *_, step in run(f"EXPLAIN QUERY PLAN {sql}", *values)
        }
        assert len(plans) > 40
        assert not [each for each in plans if each[0].startswith("SCAN") and "CONSTANT" not in each[0]]
