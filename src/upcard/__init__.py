"""Initiative cards for D&D 5e. The manual's page on Python shows how these fit together."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from upcard.rules import moves
    from upcard.rules.bonus import Bonus
    from upcard.rules.deck import Deck
    from upcard.rules.entry import Entry
    from upcard.rules.errors import UpcardError
    from upcard.rules.lineup import find
    from upcard.rules.moves import apply, may
    from upcard.rules.settings import Settings
    from upcard.rules.table import Table
    from upcard.rules.viewer import GM, PLAYERS, Viewer
    from upcard.rules.views import view
else:
    _HOMES = {
        "Bonus": "bonus", "Deck": "deck", "Entry": "entry", "UpcardError": "errors", "find": "lineup",
        "moves": "moves", "apply": "moves", "may": "moves", "Settings": "settings", "Table": "table",
        "GM": "viewer", "PLAYERS": "viewer", "Viewer": "viewer", "view": "views",
    }  # fmt: skip

    def __getattr__(name):
        # Every command imports this package, and each should load only what it uses.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = import_module(f"upcard.rules.{_HOMES[name]}")
        return home if name == "moves" else getattr(home, name)


__all__ = [
    "GM", "PLAYERS", "Bonus", "Deck", "Entry", "Settings", "Table", "UpcardError", "Viewer",
    "apply", "find", "may", "moves", "view",
]  # fmt: skip
