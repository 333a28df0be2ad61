"""Writing numbers and lists for people."""

from collections.abc import Iterable, Iterator
from itertools import groupby


def numeral(number: float) -> str:
    """A number with a true minus."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], joint: str = "and", most: int = 8) -> str:
    """Names as in a sentence: "A, B and C"."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def in_a_row(marks: Iterable[str]) -> Iterator[list[str]]:
    """Numbers that follow one another come together. Anything else comes alone."""
    for _, run in groupby(enumerate(marks), lambda at: int(at[1]) - at[0] if at[1].isdecimal() else at):
        yield [mark for _, mark in run]
