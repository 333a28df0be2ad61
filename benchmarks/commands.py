"""How long `upcard next` takes as a whole process, and the server from its start to the first page."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.playing import command_seconds, played
from tests.live import Server
from upcard.store.database import Database

RUNS = 11


def first_page(home: Path) -> float:
    start = perf_counter()
    with Server(home) as server:
        server.gm.get(server.links["GM"], follow_redirects=True).raise_for_status()
        return perf_counter() - start


def main() -> None:
    print(f"Whole processes, 12 combatants, the median of {RUNS} runs")
    for behind in (0, 5000):
        with TemporaryDirectory() as folder:
            home = Path(folder, "home")
            with Database(home / "upcard.db") as db:
                played(db, None, behind)
            seconds = command_seconds(home, "next", runs=RUNS)
            print(f"upcard next, {behind:5,} moves behind it   {seconds:.2f} s   target: under 0.4 s")
            seconds = median(first_page(home) for _ in range(RUNS))
            print(f"Start to the GM's first page         {seconds:.2f} s   target: at most 1 s")


if __name__ == "__main__":
    main()
