"""The monsters of a 5etools bestiary or homebrew file."""

from upcard.roster.formats.five_e_tools.monsters import read, recognises

__all__ = ["read", "recognises"]
