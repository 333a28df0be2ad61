"""Reads the top of a pasted stat block: the labelled lines, and the scores."""

import re
from typing import Any

from upcard import limits
from upcard.cards.bonus import Bonus
from upcard.monsters.building import read_saves
from upcard.monsters.defenses import blank
from upcard.rules.terms import ABILITIES, ABILITY_ENDING, CONDITIONS, SIZES
from upcard.text.cleaning import plain_signs

BUILT_IN = "SRD, with short notes"
"""The source of a card whose features have notes in place of their whole text."""

_LABELS = {
    "ac": ("Armor Class", "Armour Class", "AC"),
    "hp": ("Hit Points", "HP"),
    "initiative": ("Initiative",),
    "speed": ("Speed",),
    "saves": ("Saving Throws", "Saves"),
    "skills": ("Skills",),
    "vulnerabilities": ("Damage Vulnerabilities", "Damage Vulnerability", "Vulnerabilities"),
    "resistances": ("Damage Resistances", "Damage Resistance", "Resistances"),
    "condition_immunities": ("Condition Immunities", "Condition Immunity"),
    "immunities": ("Damage Immunities", "Damage Immunity", "Immunities"),
    "senses": ("Senses",),
    "languages": ("Languages", "Language"),
    "cr": ("Challenge Rating", "Challenge", "CR"),
    "proficiency": ("Proficiency Bonus",),
    "gear": ("Gear",),
    "source": ("Source",),
}
_FIELDS = {
    form: field
    for field, labels in _LABELS.items()
    for it in labels
    for form in (it, it.upper(), it.capitalize())
}
_LABEL = re.compile(
    rf"(?<![\w(])(?:({'|'.join(_FIELDS)})(?![A-Za-z.])"
    r"|(?=(?:S ?(?:TR|tr)|Strength|STRENGTH)(?![A-Za-z]|:? ?[-+−–]\d)))"
)
_COLUMNS = re.compile(r"\b(?:Ability )?(?:Score )?MOD SAVE\b", re.IGNORECASE)
_SCORE = re.compile(
    rf"\b(s ?tr|d ?ex|c ?on|i ?nt|w ?i[sz]|c ?ha){ABILITY_ENDING}(?![a-z])"
    r"|(\( ?)?([-+] ?)?(\d{1,3})|-+"
)
_SIZE = f"(?:{'|'.join(SIZES)})"
KIND = re.compile(
    rf"({_SIZE}(?: or (?:{_SIZE}|smaller|larger))?)\b,? ?((?:\([^()]*\)|[^,])*)(?:, ?(.*))?", re.I
)
_AMOUNT = r"(?<![\d/])(\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,7})(?!\d)"
_XP = re.compile(rf"\(XP:? ?{_AMOUNT}|[( ]{_AMOUNT} ?XP(?! in)", re.IGNORECASE)
_LAIR_XP = re.compile(
    rf"{_AMOUNT}(?: ?XP)?\)? (?:when |if )?(?:encountered )?in (?:its )?lair", re.IGNORECASE
)
_DOTTED = re.compile(rf"({'|'.join(_FIELDS)})\. ")
_CONDITION = re.compile("|".join(CONDITIONS), re.IGNORECASE)


def label_of(line: str) -> str | None:
    """The field whose label the line starts with."""
    found = _LABEL.match(line)
    return _FIELDS.get(found[1], "scores") if found else None


def undotted(line: str) -> str:
    """Without a full stop after its label: "Armor Class. 15"."""
    found = _DOTTED.match(line)
    return f"{found[1]} {line[found.end() :]}" if found else line


def labelled(text: str) -> dict[str, str]:
    """The text after each label, by field. A label that comes again is part of the text."""
    text = _COLUMNS.sub("", text)
    values, field, start = {}, "", 0
    for found in _LABEL.finditer(text):
        following = _FIELDS.get(found[1], "scores")
        if following != field and following not in values:
            values[field] = text[start : found.start()].strip(" :,;")
            field, start = following, found.end()
    return values | {field: text[start:].strip(" :,;")}


def read_header(kind: str, text: str) -> tuple[dict[str, Any], list[str]]:
    """Arguments for `build_entry`, and whatever they have no place for."""
    values = labelled(text)
    plain = (
        "speed",
        "skills",
        "senses",
        "languages",
        "resistances",
        "vulnerabilities",
        "condition_immunities",
    )
    parts: dict[str, Any] = {field: values.get(field, "") for field in plain}
    sized = KIND.fullmatch(kind)
    parts["size"], parts["type"], alignment = sized.groups("") if sized else ("", kind, "")
    parts["ac"], armor = _number(values.get("ac", ""))
    parts["hp"], hit_dice = _number(values.get("hp", ""))
    if parts["hp"] == 0:
        parts["hp"], hit_dice = None, values["hp"]
    parts["scores"], saves, after_scores = _scores(values.get("scores", ""))
    parts["saves"] = saves | read_saves(values.get("saves", ""))
    initiative = re.match(r"[-+]? ?\d{1,2}(?:[-+]\d?d\d{1,2})*\b", plain_signs(values.get("initiative", "")))
    parts["bonus"] = Bonus.parse(initiative[0]) if initiative else None
    challenge = re.fullmatch(r"([^ (]*) ?(?:\([^()]*\)?)?(.*)", values.get("cr", ""))
    parts["cr"], after_cr = challenge.groups() if challenge else ("", "")
    parts |= read_experience(values.get("cr", ""))
    parts["built_in"] = values.get("source") == BUILT_IN

    # The 2024 layout has damage and conditions on one line.
    groups = [group.strip() for group in values.get("immunities", "").split(";")]
    conditions = [group for group in groups if _CONDITION.match(group)]
    parts["immunities"] = "; ".join(group for group in groups if group not in conditions)
    parts["condition_immunities"] = ", ".join(filter(None, [parts["condition_immunities"], *conditions]))

    others = {
        "Alignment: ": alignment,
        "Armor: ": armor,
        "Hit dice: ": hit_dice,
        "Initiative: ": "" if initiative else values.get("initiative", ""),
        "Saves: ": "" if _only_saves(values.get("saves", "")) else values["saves"],
        "Gear: ": values.get("gear", ""),
        "Source: ": "" if parts["built_in"] else values.get("source", ""),
    }
    after_bonus = re.sub(r"^(?:\(PB\))?[-+ ]*\d*\)?", "", values.get("proficiency", ""))
    rest = [" · ".join(label + text for label, text in others.items() if not blank(text))]
    return parts, [
        it.strip() for it in (*rest, values[""], after_scores, after_cr, after_bonus) if not blank(it)
    ]


def read_experience(challenge: str) -> dict[str, int]:
    """From "3 (700 XP)" or "10 (XP 5,900, or 7,200 in lair; PB +4)"."""
    found = {"xp": _XP.search(challenge[:100]), "lair_xp": _LAIR_XP.search(challenge[:100])}
    amounts = {name: int(re.sub(r"\D", "", "".join(it.groups("")))) for name, it in found.items() if it}
    return {name: xp for name, xp in amounts.items() if xp <= limits.XP and "xp" in challenge.lower()}


def _only_saves(line: str) -> bool:
    return not re.sub(r"[A-Za-z]{3,12}[ .:]{0,3}[-+]? ?\d{1,2}|[ ,;.]", "", plain_signs(line))


def _number(text: str) -> tuple[int | None, str]:
    """The number that the text starts with, and the rest."""
    found = re.fullmatch(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?![\dd])[ ,]*(?:\(([^()]*)\)|(.*))", text)
    if not found or text[found.end(1) :].lstrip().startswith("+"):
        return None, text
    return int(found[1].replace(",", "")), found[2] or found[3] or ""


def _scores(text: str) -> tuple[list[int | None], dict[str, int], str]:
    """The six scores, the saves printed beside them, and what follows. Labels may all come before values."""
    waiting: list[str] = []
    columns: dict[str, list[int | None]] = {}
    column: list[int | None] = []
    end = 0
    plain = re.sub("[^\x00-\x7f]", "?", plain_signs(text)).lower()
    for token in _SCORE.finditer(plain):
        label, bracket, sign, number = token.groups()
        if len(columns) == len(ABILITIES) and re.search("[a-z]{5}", plain[end : token.end()]):
            break
        end = token.end()
        if label:
            waiting.append(label.replace(" ", "").replace("wiz", "wis"))
        elif waiting and not bracket and not sign:
            column = columns[waiting.pop(0)] = [int(number) if number else None]
        elif number:
            column.append(int((sign or "").strip() + number))
    saves = {name: it[2] for name, it in columns.items() if len(it) == 3 and it[2] is not None}
    return [columns.get(name, [None])[0] for name in ABILITIES], saves, text[end:].lstrip(") ")
