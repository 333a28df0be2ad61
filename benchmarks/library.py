"""A bestiary of 3,000 monsters of the GM's own, on a real server: python -m benchmarks.library [COUNT]."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from benchmarks.importing import improved_initiative, monster
from tests.live import Server


def seconds(ask: Callable[[], httpx.Response], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = perf_counter()
        ask().raise_for_status()
        times.append(perf_counter() - start)
    return median(times)


def main(count: int = 3_000) -> None:
    rng = Random(1)
    monsters = [monster(number, rng) for number in range(count)]
    file, name = improved_initiative(monsters).encode(), monsters[-1].name
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as server:
        gm = server.gm
        gm.get(f"/enter/{server.gm_key}")

        def bring(**choices: object) -> httpx.Response:
            head = json.dumps({"purpose": "bestiary", **choices}).encode()
            return gm.post(f"/gm/1/read?file=all.json&choices={len(head)}", content=head + file)

        steps: list[tuple[str, Callable[[], httpx.Response], int]] = [
            ("List the file to look over", bring, 1),
            ("Keep them all", lambda: bring(take=list(range(count))), 1),
            ("Suggest, for one key", lambda: gm.get("/gm/1/suggestions", params={"q": name[:4]}), 9),
            ("Search the bestiary", lambda: gm.get("/gm/1/library/monsters", params={"q": name}), 9),
            ("Read a typed name", lambda: gm.post("/gm/1/read", content=f'"{name}" x2'), 9),
        ]
        print(f"{count:,} monsters, {len(file) / 1e6:.1f} MB. The last three are the median of 9 runs.")
        for label, ask, runs in steps:
            print(f"{label:28} {1000 * seconds(ask, runs):6,.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
