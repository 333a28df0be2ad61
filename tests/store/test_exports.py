import json
import tracemalloc
import zlib
from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.play.club import Club
from tests.play.garble import garbled
from tests.rules.random_play import attempt, play, random_move, runs
from upcard import limits
from upcard.cli import main
from upcard.errors import Illegal, TooLate, Unreadable
from upcard.play import tables
from upcard.play.seats import Seating
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.table import Table
from upcard.screens.frames.frame import Frame
from upcard.screens.frames.parts import whole_frame
from upcard.screens.table_views import TableViews
from upcard.store import export_reading, exports, history
from upcard.store.connection import FORMAT
from upcard.store.database import Database
from upcard.store.history import Line, Saved
from upcard.store.key import Key
from upcard.store.keys import Claim
from upcard.store.snapshots import read_event
from upcard.web.addresses import Site


@pytest.fixture
def club():
    with Database() as db:
        club = Club(db)
        club.do("sample")
        yield club


def exported(club):
    return tables.export(club.db, club.saved)


def imported(club, data, name=None):
    return tables.bring_in(club.db, tables.read_export(data, "file"), name).tables[0]


def written(table, log=()):
    return msgspec.json.encode(exports.Export(FORMAT, "Main", table, log))


def table_in(data):
    [packed] = (each.packed for each in tables.read_export(data, "file").tables)
    table = msgspec.json.decode(zlib.decompress(packed.data), type=Table, dec_hook=read_event)
    cards = {id: zlib.decompress(card) for id, card in packed.stat_blocks.items()}
    return table.with_stat_blocks({id: msgspec.json.decode(it, type=StatBlock) for id, it in cards.items()})


def draw_every_screen(table):
    keys = (Key(1, "g", "gm", None), Key(2, "s", "seat", 1), Key(3, "t", "tv", 1), Key(4, "j", "join", 1))
    seating = Seating(keys, tuple(Claim(2, id, granted=True) for id in table.by_id), joining=True)
    views = TableViews(Saved(1, "Main", 0, 0, table), seating, Site("127.0.0.1"))
    return "".join(
        html for key in keys[:3] for html in whole_frame(views, key).since(Frame())["html"].values()
    )


@pytest.mark.parametrize("seed", runs(6))
def test_a_hand_edited_export_is_refused_or_plays_and_shows_safely(seed):
    rng, accepted = Random(f"edit {seed}"), 0
    for step in play(seed, 150):
        sound = json.loads(written(step.after, [Line(0, 1, "Aria is done.")]))
        try:
            table = table_in(json.dumps(garbled(sound, rng)).encode())
        except Unreadable:
            continue
        accepted += 1
        assert "\x1b" not in draw_every_screen(table)
        for _ in range(6):
            table = attempt(table, *random_move(table, rng), rng).after
        assert table_in(written(table)) == table
    assert accepted > 10


@pytest.mark.parametrize("seed", runs(4))
def test_the_log_of_any_play_is_imported_as_it_was_exported(club, seed):
    with club.db.writing():
        for step in play(seed, 150):
            history.append(club.db, club.saved, step.after)
    twin = imported(club, exported(club))
    assert twin.table == club.table
    theirs, ours = (history.log(club.db, each, 1000) for each in (twin, club.saved))
    assert [(line.text, line.events) for line in theirs] == [(line.text, line.events) for line in ours]


def test_an_export_cut_off_anywhere_is_refused(club):
    data = exported(club)
    for length in range(0, len(data), 37):
        with pytest.raises(Unreadable, match="not a whole table"):
            tables.read_export(data[:length], "file")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.replace(b'"hidden": true', b'"hiden": true'), "no field called “hiden”"),
        (lambda data: data.replace(b'"upcard": 3', b'"upcard": 4'), "newer Upcard"),
        (lambda data: data.replace(b'"upcard": 3', b'"upcard": 0'), "damaged"),
        (lambda data: data.decode().encode("utf-16"), "not UTF-8"),
        (lambda data: b"[" * 100_000, "not a whole table"),
        (lambda data: data.replace(b'"upcard": 3', b'"upcard": 1').replace(b'"table"', b'"t"'), "damaged"),
        (lambda data: data.replace(b'"round": 1', b'"round": 1.5'), "wrong or missing at table.round"),
    ],
)
def test_a_spoilt_export_is_refused_by_its_cause(club, spoil, cause):
    with pytest.raises(Unreadable, match=cause):
        tables.read_export(spoil(exported(club)), "file")


def test_an_export_saved_again_by_notepad_reads_the_same(club):
    assert table_in(b"\xef\xbb\xbf" + exported(club).replace(b"\n", b"\r\n")) == club.table


def test_an_id_shortened_by_hand_still_names_its_combatant(club):
    data = exported(club).replace(club.one("Ogre").id.encode(), b"a")
    club.id = imported(club, data).id
    club.do("damage", who=["a"], amount=5)
    assert (club.one("Ogre").health.lost, club.one("Aria").health.lost) == (5, 0)


def test_an_import_fills_a_blank_table_and_replaces_no_other(club):
    blank, data = tables.create(club.db, "Blank"), exported(club)
    assert imported(club, data, "blank").id == blank.id
    assert [imported(club, data).name for _ in range(2)] == ["Main 2", "Main 3"]
    with pytest.raises(Illegal, match="already a table"):
        imported(club, data, "Main")


def with_log(club, log):
    club.id = imported(club, written(club.table, log)).id


def log_of(club, saved):
    return [line.text for line in history.log(club.db, saved, 10**6)]


def test_a_log_longer_than_any_other_file_may_be_is_exported_whole(club, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    texts = [f"Aria takes {number}." for number in range(2500)] + ["Very " * 30_000 + "long."]
    with_log(club, [Line(0, 1, text) for text in texts])
    assert log_of(club, imported(club, exported(club))) == texts


def test_what_is_left_out_so_that_an_export_can_be_imported_is_told(club, capsys, monkeypatch, tmp_path):
    with_log(club, [Line(at, 1, f"Aria takes {at}.") for at in range(1000)])
    monkeypatch.setattr(limits, "EXPORT_BYTES", 50_000)
    main(["export", str(tmp_path / "big.json"), "--table", club.saved.name])
    said, *kept = log_of(club, imported(club, (tmp_path / "big.json").read_bytes()))
    assert 300 < len(kept) < 1000
    assert kept == [f"Aria takes {at}." for at in range(1000 - len(kept), 1000)]
    assert said == f"To stay within 0.05 MB, the export left out {1000 - len(kept)} lines of the oldest log."
    assert capsys.readouterr().err == f"{said}\n"


@pytest.mark.parametrize("how", ["alone", "shortened", "with everything"])
def test_after_an_import_only_the_hit_that_was_reversed_counts_as_reversed(club, monkeypatch, how):
    with_log(club, [Line(at, 1, f"Aria takes {at}.") for at in range(1000)])
    for amount in (1, 2, 3):
        club.do("damage", who=["Ogre"], amount=amount)
        club.do("undo")  # this and the next take numbers in the log, and are not exported
        club.do("redo")
    club.do("reverse", line=history.log(club.db, club.saved, 2)[0].number)
    if how == "shortened":
        monkeypatch.setattr(limits, "EXPORT_BYTES", 50_000)
    data = tables.export_everything(club.db) if how == "with everything" else exported(club)
    tables.delete(club.db, club.id)
    club.id = imported(club, data).id
    first, second, third, _ = history.log(club.db, club.saved, 4)
    with pytest.raises(TooLate, match="already been reversed"):
        club.do("reverse", line=second.number)
    for line in (first, third):
        club.do("reverse", line=line.number)
    assert club.one("Ogre").health.lost == 0


def peak_of(data):
    """The most memory that reading it takes, as a multiple of its size, and whether it was refused."""
    tracemalloc.start()
    try:
        with suppress(Unreadable):
            tables.read_export(data, "file")
            return tracemalloc.get_traced_memory()[1] / len(data), False
        return tracemalloc.get_traced_memory()[1] / len(data), True
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("filling", ["[],", '[""],', '{"":0},', '"a",0,'])
@pytest.mark.parametrize(
    "frame",
    [
        '"tables":[@]',
        '"tables":[],"monsters":[@]',
        '"tables":[],"monsters":[{"name":[@]}]',
        '"tables":[],"encounters":{"Cave":[@]}',
        '"tables":[],"unknown":[@]',
        '"name":"Main","table":{"combatants":[@]},"log":[]',
        '"name":"Main","table":{"stat_blocks":{"a":[@]}},"log":[]',
        '"name":"Main","table":{},"log":[@]',
        '"name":"Main","table":{},"log":[{"events":[@]}]',
    ],
)
def test_a_file_of_countless_small_values_is_refused_without_being_built(frame, filling, monkeypatch):
    for name in ("_THINGS", "_LINES"):  # as the file is a small one
        monkeypatch.setattr(export_reading, name, getattr(export_reading, name) // 200)
    data = ('{"upcard":2,' + frame + "}").replace("@", filling * (5_000_000 // len(filling)) + "0").encode()
    peak, refused = peak_of(data)
    assert refused
    assert peak < 3


def test_a_sound_export_takes_little_more_memory_to_read_than_its_own_size(club):
    [line] = history.log(club.db, club.saved, 1)
    data = written(club.table, [Line(at, 1, line.text, line.events) for at in range(6000)])
    tables.read_export(exported(club), "file")  # what it imports is not counted
    peak, refused = peak_of(data)
    assert not refused
    assert peak < 3
