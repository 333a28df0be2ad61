"""The numbers of several of a kind, in few characters."""

from collections.abc import Iterable
from itertools import groupby


def runs(marks: Iterable[str], joint: str = ", ") -> str:
    """As in "1, 2, 5–9". Letters are simply listed."""
    parts = []
    for _, run in groupby(enumerate(marks), lambda at: int(at[1]) - at[0] if at[1].isdecimal() else at):
        alike = [mark for _, mark in run]
        parts += [f"{alike[0]}–{alike[-1]}"] if len(alike) > 2 else alike
    return joint.join(parts)
