"""The numbers of several of a kind, in few characters."""

from collections.abc import Iterable

from upcard.text.writing import in_a_row


def runs(marks: Iterable[str], joint: str = ", ") -> str:
    """As in "1, 2, 5–9". Letters are simply listed."""
    parts = []
    for alike in in_a_row(marks):
        parts += [f"{alike[0]}–{alike[-1]}"] if len(alike) > 2 else alike
    return joint.join(parts)
