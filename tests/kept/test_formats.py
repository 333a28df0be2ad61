"""Every later version must open the files beside this one. Never make them again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.play.club import Club
from upcard.play import library, seats, tables
from upcard.store import copies, exports
from upcard.store.database import Database
from upcard.store.schema import MIGRATIONS

KEPT = Path(__file__).parent


def holds(now, then):
    """All that was there still is. A later format may add to it."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def is_whole(upcard, export):
    now, then = upcard("export").json, json.loads(export.read_bytes())
    return all(holds(now[part], then[part]) for part in ("name", "table", "log"))


@pytest.mark.parametrize("format", range(1, exports.FORMAT + 1))
def test_an_export_opens_whole_and_plays_on(upcard, format):
    export = KEPT / f"format-{format}.upcard.json"
    assert upcard("import", export, "--json").json["up"] == "Aria"
    assert is_whole(upcard, export)
    assert upcard("next", "--json").json["up"] not in (None, "Aria")


@pytest.mark.parametrize("format", range(1, len(MIGRATIONS) + 1))
def test_a_data_file_opens_whole_and_plays_on(upcard, home, format):
    home.mkdir()
    shutil.copy(KEPT / f"format-{format}.db", home / "upcard.db")
    assert is_whole(upcard, KEPT / "format-1.upcard.json")
    assert upcard("undo", "--table", "Sunday").out.count("Undone") == 1
    with Database() as db:
        copies.check(db)
        club = Club(db)
        [seat] = (key for key in club.seating.keys if key.role == "seat")
        assert club.plays(seat) == ["Aria"]
        assert not seats.seating(db, tables.find(db, "Sunday").id).joining
        assert [(each.name, each.hp, each.legendary) for each in library.monsters(db)] == [
            ("Cave Tyrant", 90, 2)
        ]
        ambush = [(each.name, each.count, each.hidden) for each in library.encounter(db, "Ambush")]
        assert ambush == [("Goblin", 6, False), ("Cave Tyrant", 1, True)]
        club.do("redo")
        club.do("damage", who=["Aria"], amount=3, id="hit")  # the file has seen this one
        assert club.one("Aria").health.current == 12
