"""Reads a line of resistances, immunities or vulnerabilities."""

import re

from upcard.monsters.damage import TYPES
from upcard.rules.creatures.stat_block import Defense
from upcard.text.cleaning import one_line
from upcard.text.remembering import remembering

PHYSICAL = ("bludgeoning", "piercing", "slashing")
_RUN = re.compile(rf"(?:(?:{'|'.join(TYPES)})\b(?: damage)?(?:[ ,/&]|\b(?:and|or)\b){{0,9}})+", re.IGNORECASE)
_TYPE = re.compile("|".join(TYPES))
_NONMAGICAL = re.compile(r"(?:from )?non[- ]?magical(?: attacks| weapons)?", re.IGNORECASE)
_NEXT_RUN = re.compile(
    rf"(\)|attacks|weapons|silvered|adamantine)(?:,? and|,) (?=(?:{'|'.join(TYPES)})\b)", re.IGNORECASE
)
_INITIALS = re.compile(r"(nonmagic(?:al)? )?\bB/P/S\b(?: attacks)?", re.IGNORECASE)
_NOTHING = ("", "none", "-", "--", "–", "—", "n/a")


def blank(text: str) -> bool:
    """Whether it is one of the ways to write that there is nothing."""
    return text.strip(" .").lower() in _NOTHING


@remembering(1024)
def read_defenses(line: str) -> tuple[Defense, ...]:
    """Reads "cold; piercing and slashing from nonmagical attacks". Other words are kept as written."""
    line = _INITIALS.sub(
        lambda it: f"; bludgeoning, piercing, slashing{' from nonmagical' * bool(it[1])}", line
    )
    groups = _NEXT_RUN.sub(r"\1;", one_line(line)).split(";")
    found = dict.fromkeys(each for group in groups for each in _group(group.strip(" .,")))
    return tuple(sorted(found, key=lambda each: (each.type is None, bool(each.when))))


def _group(group: str) -> list[Defense]:
    if blank(group):
        return []
    run = _RUN.search(group)
    before = group[: run.start()].strip() if run else group
    if not run or (before and not _NONMAGICAL.fullmatch(before) and not before.endswith(",")):
        return [Defense(None, group)]
    types = [TYPES[name] for name in _TYPE.findall(run[0].lower())]
    rest = group[run.end() :].strip()
    if before.endswith(",") or (rest and run[0].rstrip().endswith(",") and not _is_condition(rest)):
        # Each item of a plain list stands alone: "fire, damage from spells, cold".
        if not _is_condition(rest):
            items = (item.strip() for item in group.split(","))
            return [
                Defense(TYPES[it.lower()]) if it.lower() in TYPES else Defense(None, it) for it in items if it
            ]
        return [Defense(None, group)]
    if rest.startswith("(") and rest.endswith(")"):
        rest = rest[1:-1].strip()
    when = _NONMAGICAL.sub("nonmagical", f"{before} {rest}".strip())
    # With the semicolon left out, "cold, fire, piercing from nonmagical attacks" still means cold always.
    only_physical = "nonmagical" in when and any(each in PHYSICAL for each in types)
    return [Defense(each, "" if only_physical and each not in PHYSICAL else when) for each in types]


def _is_condition(words: str) -> bool:
    return words.lower().startswith(("from ", "that ", "while ", "when ", "if ", "except ", "("))
