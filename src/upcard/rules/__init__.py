"""The game, and nothing else: standard library only, and no I/O.

table = apply(table, move, rng)
view(table, viewer)
"""

from upcard.rules.moves import apply, may

__all__ = ["apply", "may"]
