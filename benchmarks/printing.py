"""How long `upcard print deck` takes as a whole command."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.playing import command_seconds

RUNS = 5


def seconds(*options: str) -> float:
    with TemporaryDirectory() as folder:
        return command_seconds(Path(folder), "print", "deck", "--force", *options, runs=RUNS)


def main() -> None:
    usual, hundred, thousand = seconds(), seconds("--deck", "1-100"), seconds("--deck", "1-1000")
    print(f"Whole commands, the median of {RUNS} runs")
    print(f"Two-ended deck    {usual:5.2f} s   target: under 1 s")
    print(f"1–100             {hundred:5.2f} s")
    print(f"1–1000            {thousand:5.2f} s")
    print(f"1–1000 ÷ 1–100    {thousand / hundred:5.1f}     target: at most 10")


if __name__ == "__main__":
    main()
