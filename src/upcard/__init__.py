"""Initiative cards for D&D 5e. The manual's page on Python shows how these fit together."""

from upcard.rules import moves
from upcard.rules.bonus import Bonus
from upcard.rules.deck import Deck
from upcard.rules.entry import Entry
from upcard.rules.errors import UpcardError
from upcard.rules.finding import find
from upcard.rules.moves import apply, may
from upcard.rules.settings import Settings
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.rules.views import view

__all__ = [
    "GM", "PLAYERS", "Bonus", "Deck", "Entry", "Settings", "Table", "UpcardError", "Viewer",
    "apply", "find", "may", "moves", "view",
]  # fmt: skip
