"""Anything a person brings, turned into combatants. It takes text or bytes, and never opens a path."""

from upcard.monsters.bestiary import Bestiary
from upcard.roster.choosing import choices, fill, fill_in, must_pick, pick
from upcard.roster.files import read_file
from upcard.roster.found import Found
from upcard.roster.lists import read_lines
from upcard.roster.typed import read_typed

__all__ = [
    "Bestiary",
    "Found",
    "choices",
    "fill",
    "fill_in",
    "must_pick",
    "pick",
    "read_file",
    "read_lines",
    "read_typed",
]
