"""The words that damage and effects share in the GM's line."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from upcard.rules import moves
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.terms import ABILITIES, ABILITY_ENDING, CONDITIONS, Ability
from upcard.text.writing import listed
from upcard.wording.marks import runs

Meant = tuple[moves.Move, str]

WORD = re.compile(r",|[^\s,]+")
AMOUNT = re.compile(r"[-+]?d?[0-9]|[-+]$", re.IGNORECASE)
_KEYWORDS = ("heal", "temp", "out", "no", "cast", "casts", "fled", "flees", "revive", "revert")
_ABILITY = rf"({'|'.join(ABILITIES)}){ABILITY_ENDING}(?: save)?"
_SAVE = re.compile(rf"(?:^| )(?:{_ABILITY} ?(?:dc ?)?([0-9]+)|dc ?([0-9]+) {_ABILITY})(?= |$)", re.IGNORECASE)


def names(who: Iterable[Combatant]) -> str:
    """As in "Aria and Goblin 1, 2, 4"."""
    kinds = [list(alike) for _, alike in groupby(who, lambda one: one.name)]
    return listed(f"{alike[0].name} {runs(one.mark for one in alike)}".strip() for alike in kinds)


def without_save(text: str) -> tuple[str, Ability | None, int | None]:
    if not (found := _SAVE.search(text)):
        return text, None, None
    ability = next(each for each in ABILITIES if each == (found[1] or found[4]).lower())
    return _SAVE.sub("", text, count=1), ability, int(found[2] or found[3])


def whole(word: str, known: Iterable[str]) -> str | None:
    """The one known word that begins so. Fewer than three letters could be anything."""
    found = [each for each in known if len(word) > 2 and each.lower().startswith(word.lower())]
    return found[0] if len(found) == 1 else None


def is_known(words: Sequence[str]) -> bool:
    """Whether these begin with an amount, a condition or a keyword, and not with free text."""
    first = words[0].lower() if words else ""
    return bool(AMOUNT.match(first) or first[:1] == "-" or first in _KEYWORDS or whole(first, CONDITIONS))
