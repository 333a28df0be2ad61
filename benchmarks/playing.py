"""The fight that the benchmarks play, and a clock for whole commands."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from upcard.play import Database, gms, tables
from upcard.play.decoding import perform_json

PARTY = ["Aria", "Bram", "Mira", "Tock", "Wren"]


def opening(foes: int = 7) -> list[dict]:
    """Five characters against foes with a card each."""
    party = [
        {"name": name, "bonus": f"+{place}", "hp": 30, "ac": 15, "side": "party"}
        for place, name in enumerate(PARTY)
    ]
    return [
        {"move": "add", "entries": party},
        {"move": "deal", "foes": ["Ogre", f"Goblin x{foes - 1} separate"], "make_room": "deck"},
    ]


def moves() -> Iterator[dict]:
    """Three Nexts in every four. Each move changes every screen."""
    hurt, heal = ({"move": kind, "who": ["Ogre"], "amount": 5} for kind in ("damage", "heal"))
    return cycle([*[{"move": "next"}] * 3, hurt, *[{"move": "next"}] * 3, heal])


def played(db: Database, name: str | None, count: int, foes: int = 7) -> int:
    """A table with this many moves behind it."""
    id, key, coming = tables.find_or_create(db, name).id, gms.gm_key(db), moves()
    with db.writing():
        for number, move in enumerate([*opening(foes), *(next(coming) for _ in range(count))]):
            perform_json(db, id, key, move | {"id": f"{number:032}"})
    return id


def command_seconds(home: Path, *arguments: str, runs: int) -> float:
    """The median time of a whole process."""
    command, times = [sys.executable, "-m", "upcard", *arguments], []
    for _ in range(runs):
        start = perf_counter()
        subprocess.run(
            command, cwd=home, env=os.environ | {"UPCARD_HOME": str(home)}, check=True, capture_output=True
        )
        times.append(perf_counter() - start)
    return median(times)
