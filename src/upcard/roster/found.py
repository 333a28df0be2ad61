"""What a reader hands back."""

from dataclasses import dataclass

from upcard.rules.entry import Entry


@dataclass(frozen=True)
class Found:
    """An entry, and what a person should know about it before it is added."""

    entry: Entry
    working: str = ""
    """Where the bonus came from: "+6 = Dex +1, Alert +5". Empty if it was simply written down."""
    notes: tuple[str, ...] = ()
    problem: str | None = None
    """Why it cannot be added as it is. The entry then has no bonus, and giving it one is enough."""
    section: str = ""
    """The encounter or list that it came from, in a file that can hold several."""
    library: bool = False
    """It is from a collection that nobody wants whole."""
    old_roll: bool = False
    """The problem is a column that may hold old rolls, so it is the whole list's and not one row's."""
