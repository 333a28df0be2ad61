"""How long `upcard print deck` takes as a whole command."""

import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

RUNS = 5


def seconds(*options: str) -> float:
    command = [sys.executable, "-m", "upcard", "print", "deck", "--force", *options]
    times = []
    with TemporaryDirectory() as folder:
        environment = os.environ | {"UPCARD_HOME": folder}
        for _ in range(RUNS):
            start = perf_counter()
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
            times.append(perf_counter() - start)
    return median(times)


def main() -> None:
    usual, hundred, thousand = seconds(), seconds("--deck", "1-100"), seconds("--deck", "1-1000")
    print(f"Whole commands, the median of {RUNS} runs")
    print(f"Two-ended deck    {usual:5.2f} s   target: under 1 s")
    print(f"1–100             {hundred:5.2f} s")
    print(f"1–1000            {thousand:5.2f} s")
    print(f"1–1000 ÷ 1–100    {thousand / hundred:5.1f}     target: at most 10")


if __name__ == "__main__":
    main()
