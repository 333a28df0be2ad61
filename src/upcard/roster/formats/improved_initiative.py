"""Improved Initiative: a stat block, a character, a saved encounter, or an export of everything."""

import json
import re
from collections import Counter
from dataclasses import replace

from upcard.monsters.bestiary import LEGENDARY_ACTIONS
from upcard.roster.cells import modifier
from upcard.roster.found import Found
from upcard.roster.loose import Loose
from upcard.roster.reading import Reading
from upcard.roster.sheet import Sheet
from upcard.rules import limits
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.words import signed

_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(Creatures|PlayerCharacters|PersistentCharacters|(?:Auto)?SavedEncounters)\.(.+)"
)
_DEMO = {"Shem", "Ellumyr", "Gregorr", "Underfoot"}


def _block(data: Loose) -> Loose:
    return data["StatBlock"] or data["Statblock"] or data


def _combatants(data: Loose) -> Loose:
    return data["Combatants"] or data["Creatures"]


def _is_export(data: Loose) -> bool:
    return any(key.startswith("ImprovedInitiative.") or _KEY.fullmatch(key) for key, _ in data.items())


def recognises(data: Loose) -> bool:
    blocks = (_block(data), *map(_block, data["Creatures"]))
    return (
        any("Abilities" in each and "HP" in each for each in blocks)
        or "Combatants" in data
        or _is_export(data)
    )


def read(data: Loose, reading: Reading) -> list[Found]:
    if _is_export(data):
        return _export(data, reading)
    if "Combatants" in data or "Creatures" in data:
        return _encounter(data, reading.stem, reading)
    with reading.at():
        return [_sheet(data).found(reading)]


def _export(data: Loose, reading: Reading) -> list[Found]:
    encounters, library = [], []
    for key, value in data.items():
        if not (listed := _KEY.fullmatch(key)):
            continue
        kind, identifier = listed.groups()
        if isinstance(value.raw, str):
            try:
                value = Loose(json.loads(value.raw))
            except (ValueError, RecursionError):
                value = Loose()
        if kind.endswith("Encounters"):
            name = "Autosaved encounter" if kind.startswith("Auto") else ""
            encounters += _encounter(value, identifier, reading, name)
        else:
            section = "Creatures" if kind == "Creatures" else "Characters"
            each = _member(value, identifier, reading)
            if section == "Characters" and each.entry.name in _DEMO:
                each = replace(each, notes=(*each.notes, "This looks like one of the app's demo characters."))
            library.append(replace(each, section=section, library=True))
    return sorted(library, key=lambda each: each.section) + encounters


def _encounter(data: Loose, fallback: str, reading: Reading, title: str = "") -> list[Found]:
    combatants = list(_combatants(data))
    if not combatants:
        return []
    section = reading.section(title or data["Name"].text or fallback)
    repeats = Counter(_block(each)["Name"].text for each in combatants)
    seen: Counter[str] = Counter()
    found = []
    for each in combatants:
        name = _block(each)["Name"].text
        seen[name] += 1
        if name and repeats[name] > 1:
            name = f"{name} {each['IndexLabel'].text or seen[name]}"
        found.append(replace(_member(each, "Unnamed", reading, each["Alias"].text or name), section=section))
    return found


def _member(data: Loose, fallback: str, reading: Reading, name: str = "") -> Found:
    """One of many. If it is damaged that is its own problem, and the rest still come."""
    reading.count()
    name = name or data["Name"].text or _block(data)["Name"].text or Loose(fallback).text or "Unnamed"
    try:
        return replace(_sheet(data), name=name).found(reading)
    except Unreadable as refusal:
        return reading.stated(Entry(name[: limits.NAME]), "", f"{name[:40]} cannot be read. {refusal}")


def _sheet(data: Loose) -> Sheet:
    block = _block(data)
    sheet = Sheet(
        data["Name"].text or block["Name"].text,
        "party" if block["Player"].text.lower() not in ("", "npc") else None,
        hp=data["MaxHP"].number or block["HP.Value"].number,
        ac=block["AC.Value"].number,
        hidden=data["Hidden"].yes,
        legendary=LEGENDARY_ACTIONS if block["LegendaryActions"] else 0,
    )
    special = block["InitiativeSpecialRoll"].text
    if special == "advantage" or block["InitiativeAdvantage"].yes:
        sheet.advantage.append("")
    if special == "disadvantage":
        sheet.disadvantage.append("")
    if special == "take-ten":
        sheet.notes.append("It takes ten in Improved Initiative. Here it draws a card.")
    dex, extra = block["Abilities.Dex"].number, block["InitiativeModifier"]
    if dex is None:
        sheet.missing = "its stat block has no Dexterity score"
    elif extra.text and extra.number is None:
        sheet.missing = f"its initiative modifier is “{extra.text[:40]}”"
    else:
        sheet.add("Dex", modifier(dex))
        sheet.add("initiative modifier", extra.number or 0)
        if extra.number and extra.number == modifier(dex):
            sheet.notes.append(
                "Improved Initiative adds Dexterity to the modifier, and so does Upcard. "
                f"If {signed(extra.number)} was meant as the whole bonus, correct it."
            )
    return sheet
