"""The bestiary, and what a monster can do."""

LEGENDARY_ACTIONS = 3
"""How many a legendary creature has, where nothing says otherwise."""
