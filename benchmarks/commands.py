"""How long `upcard next` takes as a whole process, and the server from its start to the first page.

With `--release FOLDER`, a checkout of an earlier release, the two take turns at `upcard next`.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.playing import PARTY, command_seconds, played
from tests.live import Server
from upcard.play import Database

HERE = Path(__file__).parents[1]
FOES = ["Adult Black Dragon", "Mage", "Troll", "4 goblins"]


def first_page(home: Path) -> float:
    start = perf_counter()
    with Server(home) as server:
        server.gm.get(server.links["GM"], follow_redirects=True).raise_for_status()
        return perf_counter() - start


def seconds(checkout: Path, home: Path, *arguments: str) -> float:
    """One whole process, from that checkout's source."""
    environment = os.environ | {"UPCARD_HOME": str(home), "PYTHONPATH": str(checkout.resolve() / "src")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = perf_counter()
    subprocess.run(
        [sys.executable, "-m", "upcard", *arguments], env=environment, check=True, capture_output=True
    )
    return perf_counter() - start


def against(release: Path, runs: int) -> None:
    with TemporaryDirectory() as folder:
        sides = [(release, Path(folder, "release")), (HERE, Path(folder, "here"))]
        for side in sides:
            seconds(*side, "party", *(f"{name} +2 hp 30" for name in PARTY))
            seconds(*side, "deal", *FOES, "--seed", "1")
            seconds(*side, "next")
        turns = [[seconds(*side, "next") for side in sides] for _ in range(runs)]
    before, now = map(median, zip(*turns, strict=True))
    print(f"upcard next, the release   {before:.3f} s")
    print(f"upcard next, this          {now:.3f} s   {now / before:.2f}×, target: at most 1.2×")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args(sys.argv[1:] if __name__ == "__main__" else [])
    print(f"Whole processes, 12 combatants, the median of {options.runs} runs")
    if options.release:
        if not (options.release / "src/upcard").is_dir():
            parser.error(f"{options.release} is not a checkout of Upcard.")
        return against(options.release, options.runs)
    for behind in (0, 5000):
        with TemporaryDirectory() as folder:
            home = Path(folder, "home")
            with Database(home / "upcard.db") as db:
                played(db, None, behind)
            taken = command_seconds(home, "next", runs=options.runs)
            print(f"upcard next, {behind:5,} moves behind it   {taken:.2f} s   target: under 0.4 s")
            taken = median(first_page(home) for _ in range(options.runs))
            print(f"Start to the GM's first page         {taken:.2f} s   target: at most 1 s")
    return None


if __name__ == "__main__":
    main()
