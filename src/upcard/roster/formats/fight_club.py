"""The monsters of a Fight Club 5 compendium, which is XML."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from upcard import limits
from upcard.errors import Unreadable
from upcard.monsters.building import read_saves
from upcard.monsters.damage import damage_dice
from upcard.roster.context import Context
from upcard.roster.formats.draft import SIZE_BY_LETTER, Draft, Paragraph, as_library
from upcard.roster.formats.node import Node
from upcard.roster.found import Found
from upcard.rules.creatures.stat_block import Section, Spells
from upcard.rules.terms import ABILITIES

_MOST_TAGS, _MOST_UNCLOSED = 1_000_000, 100_000
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "reaction": "reaction",
    "legendary": "legendary",
}
_LINES = {
    "speed": "speed",
    "skills": "skill",
    "languages": "languages",
    "cr": "cr",
    "resistances": "resist",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
    "condition_immunities": "conditionImmune",
}
_NOT_TRAITS = {"source", "proficiency bonus", "treasure"}


def read(text: str, context: Context) -> list[Found]:
    with context.at():
        if text.count("<") + text.count("=") > _MOST_TAGS:
            raise Unreadable(f"A compendium can have at most {_MOST_TAGS:,} tags. Bring a part of it.")
        if text.count("<") - 2 * text.count("</") - text.count("/>") > _MOST_UNCLOSED:
            raise Unreadable("This XML is damaged: it has too many tags that are never closed.")
        context.require_within_limit(text.count("<monster>"))
        try:
            root = fromstring(text)
        except ParseError as error:
            raise Unreadable(f"This XML is cut off or damaged at line {error.position[0]}.") from None
        except (DefusedXmlException, ValueError):
            raise Unreadable("This XML defines entities, or is not UTF-8. Export it again.") from None
        monsters = [root] if root.tag == "monster" else root.findall("monster")
        return as_library((_draft(each) for each in monsters), context)


def _values(element: Element) -> Node:
    """The text of each child, by its tag. That of a repeated tag is joined with commas."""
    texts: dict[str, list[str]] = {}
    for child in element:
        if child.text and not child.text.isspace():
            texts.setdefault(child.tag, []).append(child.text)
    return Node({tag: ", ".join(each) for tag, each in texts.items()})


def _draft(monster: Element) -> Draft:
    data = _values(monster)
    draft = Draft(
        re.sub(r" ?\[[^\[\]]*\]$", "", data["name"].text) or "Unnamed",
        bonus=data["init"].leading_number,
        hp=data["hp"].leading_number,
        ac=data["ac"].leading_number,
        scores=tuple(data[each].leading_number for each in ABILITIES),
        saves=read_saves(data["save"].text),
        lines={line: data[tag].text for line, tag in _LINES.items()},
        remarks=[data["description"].prose],
    )
    passive = f"passive Perception {data['passive'].text}" if data["passive"] else ""
    draft.lines |= {
        "size": SIZE_BY_LETTER.get(data["size"].text.upper(), data["size"].text),
        "type": re.sub(r",[^()]*$", "", data["type"].text),  # after the comma comes the book
        "senses": ", ".join(filter(None, [data["senses"].text, passive])),
        "skills": re.sub(r"(?<=[a-z] )(?=\d)", "+", draft.lines["skills"]),
    }
    draft.remark_on(
        data["ac"].text.partition("(")[2], data["hp"].text.partition("(")[2], data["alignment"].text
    )
    spells = _spells(data)
    for element in monster:
        if element.tag not in _SECTIONS:
            continue
        paragraph = _paragraph(element)
        if paragraph.section == "trait" and paragraph.name.lower() in _NOT_TRAITS:
            draft.remarks.append(f"{paragraph.name}: {paragraph.text}")
            continue
        if spells and "spellcasting" in paragraph.name.lower():
            paragraph.figures["spells"], spells = spells, ()
        draft.add(paragraph)
        if len(draft.features) > limits.FEATURES:
            break
    if spells:
        draft.add(Paragraph("Spells", "", "trait", {"spells": spells}))
    return draft


def _paragraph(element: Element) -> Paragraph:
    name = Node(element.findtext("name")).text
    text = "\n".join(each.text or "" for each in element.findall("text")).strip()
    section = "lair" if element.get("category") == "lair" else _SECTIONS[element.tag]
    figures = _limits(Node(element.findtext("recharge")).text.upper())
    if section == "legendary" and re.search(r"can take \d+ legendary actions, choosing", text[:300]):
        name = ""
    # The text is the better source: this sums the damage types, and gives a breath weapon a bonus of 0.
    if "damage" not in text and (attack := Node(element.findtext("attack")).text).count("|") == 2:
        _, bonus, dice = attack.split("|")
        if (to_hit := Node(bonus).number) and abs(to_hit) <= limits.BONUS:
            figures["to_hit"] = to_hit
            figures["damage"] = tuple(filter(None, [damage_dice(dice, None)]))
    return Paragraph(name, text, section, figures)


def _limits(recharge: str) -> dict[str, Any]:
    if die := re.fullmatch(r"D([1-6])", recharge):
        return {"recharge": int(die[1])}
    if uses := re.fullmatch(r"([1-9]\d?)/(DAY|TURN)", recharge):
        return {"uses": int(uses[1]), "per": uses[2].lower()}
    return {"uses": 1, "per": "rest"} if recharge in ("SHORT", "LONG") else {}


def _spells(data: Node) -> tuple[Spells, ...]:
    """The file does not say which spell is of which level, so the slots are listed apart."""
    names = tuple(filter(None, map(str.strip, data["spells"].text.split(","))))
    first, second, *rest = (Node(each).number or 0 for each in f"{data['slots'].text},".split(",")[:10])
    # Newer files start with the cantrips. Nobody has five slots of level 1, four of level 2, or a level 10.
    cantrips = first > 4 or second > 3 or any(rest[7:])
    slots = [first, second, *rest][cantrips:][:9]
    levels = [Spells(f"Level {n}", (), uses) for n, uses in enumerate(slots, 1) if 0 < uses <= limits.USES]
    return (Spells("Spells", names), *levels) if names else ()
