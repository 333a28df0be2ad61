"""Telling a file's format from its content."""

from random import Random

from upcard.roster import lists
from upcard.roster.bestiary import Bestiary
from upcard.roster.found import Found
from upcard.roster.reading import Reading
from upcard.rules import limits
from upcard.rules.errors import Unreadable
from upcard.rules.words import one_line


def check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Unreadable(f"{name} is too big: a file can be at most {limits.FILE_BYTES // 1_000_000} MB.")


def read_file(data: bytes, name: str, bestiary: Bestiary, rng: Random, *, party: bool = False) -> list[Found]:
    """Everyone in a file. `rng` rolls counts that are given as dice."""
    name = one_line(name)[-200:] or "The file"
    check_size(name, len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(f"{name} is not UTF-8 text. Save it as CSV UTF-8 or XLSX.") from None
    if found := lists.read(text, Reading(bestiary, party, name, rng)):
        return found
    raise Unreadable(f"{name} has no combatants in it.")
