"""Reads the damage in an action's prose. The prose comes in lower case, with plain signs."""

import re
from functools import lru_cache

from upcard.rules.dice import Dice
from upcard.rules.errors import Unreadable
from upcard.rules.stat_block import DAMAGE_TYPES, DamageDice, DamageType

SEE_TEXT = "(see text)"
TYPES: dict[str, DamageType] = {name: name for name in DAMAGE_TYPES}

_MORE = r"(?: ?[-+] ?\d{0,4}d?\d{1,4}){0,6}"
_DAMAGE = re.compile(
    # A scan may have I or l for 1, and O for 0.
    rf"(?=\d|d\d)(?<!\w)(?:\d{{1,5}} ?\( ?([\dil]{{0,4}} ?d ?[\dilo]{{1,4}}{_MORE}|\d{{1,5}}) ?\)"
    rf"|(\d{{0,4}}d\d{{1,4}}{_MORE})\)?(?: \(\d{{1,5}}\))?|(\d{{1,5}}))"
    rf"(?: (?:points? of |magical |nonmagical |extra )?({'|'.join(TYPES)}))?( damage)?"
)
_SCANNED = str.maketrans("ilo", "110", " ")
_JOINT = re.compile(r",? ?(?:(plus|and|\+)|or)(?: an (?:extra|additional))? ?\(?")
_CONDITION = re.compile(
    r" ((?:if|when|while|with|in|against|to an?|on a crit)\b(?:ft\.|[^.,;:()\[\]]){1,150}?)"
    r"(?=[.,;:()\[\]]|$| plus \d| or \d{1,3} \()"
)
_SHORTER = (
    ("two hands", "two-handed"),
    ("two-handed", "two-handed"),
    ("roll had advantage", "with advantage"),
    ("is bloodied", "if bloodied"),
    ("half of its hit points or fewer", "at half its hit points or fewer"),
)
_LATER = re.compile(r"\bat the (?:start|end) of|\bevery \d|\beach (?:round|turn|minute|hour)")
_SENTENCE_END = re.compile(r"(?<!ft)\.(?: |$)|\n")
_MOST = 12


@lru_cache(maxsize=4096)  # a library of monsters has the same few hundred over and over
def damage_dice(dice: str, kind: str | None, when: str = "", instead: bool = False) -> DamageDice | None:
    """None if the dice make no sense or are past a limit."""
    try:
        return DamageDice(str(Dice.parse(dice)), TYPES.get(kind or ""), when, instead)
    except Unreadable:
        return None


def read_damage(prose: str, hit: int | None, save: int | None) -> tuple[tuple[DamageDice, ...], bool]:
    """The damage, and whether any of it follows from a failed save.

    `hit` is where an attack's result starts, and `save` where a saving throw is first asked for.
    """
    parts: list[DamageDice] = []
    from_save = False
    end = 0
    shared = ""  # the condition of the first damage in a run, such as "5 fire plus 3 cold"
    for match in _DAMAGE.finditer(prose, hit or 0):
        averaged, bare, flat, kind, named = match.groups()
        start = match.start()
        opens_hit = hit is not None and start - hit < 2
        if not (named or opens_hit or (kind and not flat)):
            continue
        joint = _JOINT.fullmatch(prose, end, start) if parts else None
        condition = _CONDITION.match(prose, match.end()) if joint else None
        instead = False
        if joint:
            instead = not joint[1]
            when = _shorter(condition[1]) if condition else SEE_TEXT if instead else shared
            # An alternative stands in for the first damage, so one to any other is left to the text.
            if instead and shared:
                instead, when = False, SEE_TEXT
        elif flat and not kind and not opens_hit:
            continue  # a threshold, as in "takes 30 damage or more"
        else:
            failed, later = _sentence(prose, match, save)
            if opens_hit or (hit is not None and not parts and not failed and not later):
                shared = ""
            elif failed and not later and not from_save:
                from_save, shared = True, "" if hit is None and not parts else "on a failed save"
            else:
                shared = "" if not parts and hit is None and (save is None or start < save) else SEE_TEXT
            when = shared
        end = (condition or match).end()
        part = damage_dice((averaged or bare or flat).translate(_SCANNED), kind, when, instead)
        if part is None:
            return (), False  # the rest, without it, would be a wrong amount
        if not when or part not in parts:
            parts.append(part)
        if len(parts) > _MOST:
            return (), False
    return tuple(parts), from_save


def _shorter(condition: str) -> str:
    short = next((short for phrase, short in _SHORTER if phrase in condition), condition.strip())
    return short if len(short) <= 60 else SEE_TEXT


def _sentence(prose: str, damage: re.Match[str], save: int | None) -> tuple[bool, bool]:
    """Whether the damage's sentence is about failing the save, and whether it puts the damage off."""
    if save is None or damage.start() < save:
        return False, False
    start = max(prose.rfind(". ", 0, damage.start()), prose.rfind("\n", 0, damage.start()), 0)
    end = _SENTENCE_END.search(prose, damage.end())
    stop = end.start() if end else len(prose)
    failed = start <= save or "fail" in prose[start:stop] or "half as much" in prose[start:stop]
    return failed, bool(_LATER.search(prose, damage.end(), min(stop, damage.end() + 30)))
