"""The odds page's form."""

import msgspec


class Question(msgspec.Struct, frozen=True):
    party: str = ""
    foes: str = ""
    deck: str = "1-20"
    boss: str = ""
    decks: str = ""
    """More decks to rank, parted by commas or spaces."""
