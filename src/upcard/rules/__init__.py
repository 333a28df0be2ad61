"""The game, and nothing else: standard library only, and no I/O.

table = moves.apply(table, move, rng)
views.view(table, viewer)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from upcard.rules.moves import apply, may
else:

    def __getattr__(name):
        # Loaded when asked for, so that importing a deck or an error does not load every move.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("upcard.rules.moves"), name)


__all__ = ["apply", "may"]
