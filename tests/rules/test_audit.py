"""A stored table may have been edited by hand, so it is checked before it is played."""

import json
from pathlib import Path

import msgspec
import pytest

from upcard.errors import Unreadable
from upcard.rules.audit import audit
from upcard.rules.table import Table
from upcard.store.migrations import upgraded
from upcard.store.snapshots import read_event

KEPT = Path(__file__).parent.parent / "kept"
FIRST = json.dumps(upgraded(json.loads((KEPT / "format-1.upcard.json").read_bytes())["table"], 1))


@pytest.mark.parametrize(
    ("path", "wrong", "fault"),
    [
        ("round", -1, "rounds"),
        ("combatants.0.name", "Aria\x1b[2J", "names"),
        ("combatants.1.group", "<b>", "ids"),
        ("combatants.0.hidden", True, "sides"),
        ("combatants.2.legendary_spent", 40, "counters"),
        ("hands.0.card", 21, "cards"),
        ("hands.0.value", 18, "values"),
        ("hands.0.group", "f00", "hands"),
        ("spares", [9], "spares"),
        ("turns.0.who", "f00", "turns"),
        ("turns.0.legendary_spent", -9, "counters"),
        ("turns.0.legendary_spent", 40, "counters"),
        ("offers.0.to", "f00", "offers"),
        ("effects.0.on", "f00", "effects"),
        ("events", [{"kind": "up", "who": ["\x07"]}], "news"),
        ("combatants.2.stat_block", "f00", "monster cards"),
        ("combatants.0.owner", "f00", "companions"),
        ("reminders", [{"kind": "legendary", "who": "f00", "round": 1}], "reminders"),
    ],
)
def test_a_table_that_was_edited_into_nonsense_is_refused(path, wrong, fault):
    stored = part = json.loads(FIRST)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = wrong
    with pytest.raises(Unreadable, match=f"its {fault} do not add up"):
        audit(msgspec.convert(stored, Table, dec_hook=read_event))


def test_a_bonus_that_was_deleted_is_read_as_zero():
    stored = json.loads(FIRST)
    del stored["combatants"][0]["bonus"]
    converted = msgspec.convert(stored, Table, dec_hook=read_event)
    decoded = msgspec.json.decode(json.dumps(stored), type=Table, dec_hook=read_event)
    assert str(converted.combatants[0].bonus) == str(decoded.combatants[0].bonus) == "+0"
