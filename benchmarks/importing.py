"""How long a large library takes to read."""

import json
from random import Random
from statistics import median
from time import perf_counter

from upcard.roster import Bestiary, read_file

CREATURES = 1_000
RUNS = 5


def library() -> bytes:
    """An Improved Initiative export of about 4 MB, with each creature as JSON inside a string."""
    rng = Random(1)
    export = {}
    for number in range(CREATURES):
        block = {
            "Name": f"Creature {number}",
            "HP": {"Value": rng.randint(1, 300), "Notes": "(8d10+16)"},
            "AC": {"Value": rng.randint(8, 22), "Notes": ""},
            "Abilities": {name: rng.randint(3, 24) for name in ("Str", "Dex", "Con", "Int", "Wis", "Cha")},
            "InitiativeModifier": rng.randint(0, 4),
            "Actions": [{"Name": f"Attack {n}", "Content": "It bites, and hard. " * 13} for n in range(12)],
        }
        export[f"ImprovedInitiative.Creatures.{number}"] = json.dumps(block)
    return json.dumps(export).encode()


def main() -> None:
    data = library()
    seconds = []
    for _ in range(RUNS):
        start = perf_counter()
        found = read_file(data, "library.json", Bestiary(), Random(1))
        seconds.append(perf_counter() - start)
    ready = sum(each.entry.ready for each in found)
    print(
        f"A library of {len(data) / 1e6:.1f} MB, {ready:,} creatures read: "
        f"median {median(seconds):.2f} s, slowest of {RUNS} {max(seconds):.2f} s (target: under 1 s)"
    )


if __name__ == "__main__":
    main()
