"""The fields of a 5etools monster, laid over a draft. Those that it lacks are left as they are."""

import math
import re
from dataclasses import replace

from upcard import limits
from upcard.monsters.building import read_saves
from upcard.roster.formats.draft import SIZE_BY_LETTER, Draft, Paragraph
from upcard.roster.formats.five_e_tools.tags import prose, untagged
from upcard.roster.formats.node import Node
from upcard.rules.creatures.experience import XP_BY_CR
from upcard.rules.creatures.stat_block import Section, Spells
from upcard.rules.terms import ABILITIES, modifier, proficiency

SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "mythic",
}
_DEFENSES = {
    "resist": "resistances",
    "immune": "immunities",
    "vulnerable": "vulnerabilities",
    "conditionImmune": "condition_immunities",
}
_ALIGNMENTS = {
    word[0].upper(): word for word in ("lawful", "neutral", "chaotic", "good", "evil", "unaligned", "any")
}
_PERIODS = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week", "charges": "charges"}


def fill(draft: Draft, data: Node) -> None:
    scores = zip(ABILITIES, draft.scores, strict=True)
    draft.scores = tuple(data[each].number if each in data else score for each, score in scores)
    if "hp" in data:
        draft.hp = data["hp.average"].number or data["hp.special"].number or data["hp"].number
        if draft.hp is None and data["hp.special"]:
            draft.remarks.append(f"Hit points: {untagged(data['hp.special'].text)}")
    for first in data["ac"].members[:1]:
        draft.ac = first.number or first["ac"].number or first["special"].number
        if draft.ac is None and first["special"]:
            draft.remarks.append(f"AC: {untagged(first['special'].text)}")
    letters = data["alignment"].members
    alignment = " ".join(_ALIGNMENTS.get(each.text, "") for each in letters) if len(letters) < 3 else ""
    armour = ", ".join(
        filter(None, (_armour(each, index) for index, each in enumerate(data["ac"].members[:5])))
    )
    draft.remark_on(armour, data["hp.formula"].text, alignment.strip())
    if "save" in data:
        draft.saves = read_saves(_pairs(data["save"]))
    draft.lines |= _lines(data)
    if "cr" in data:
        in_lair = data["cr.xpLair"].number or XP_BY_CR.get(data["cr.lair"].text)
        draft.lines |= {"xp": data["cr.xp"].number, "lair_xp": in_lair}
    draft.remarks += [prose(data[f"{key}{part}"]) for key in SECTIONS for part in ("Note", "Header")]
    draft.legendary = data["legendaryActions"].number or draft.legendary
    if in_lair := data["legendaryActionsLair"].number:
        draft.remarks.append(f"{in_lair} legendary actions in its lair.")
    for key, section in SECTIONS.items():
        if key in data:
            draft.features = [each for each in draft.features if each.section != section]
            draft.features += [paragraph(each, section) for each in data[key].members]
    if "spellcasting" in data:
        draft.features = [each for each in draft.features if "spellcasting" not in each.name.lower()]
        draft.features += map(spellcasting, data["spellcasting"].members)
    _initiative(draft, data["initiative"])


def _armour(data: Node, index: int) -> str:
    """What gives the first AC, or a later one with its condition."""
    parts = [data["ac"].text if index else "", data["from"].joined(), data["condition"].text]
    return untagged(" ".join(filter(None, parts)))


def _initiative(draft: Draft, stated: Node) -> None:
    total, dex = (stated if stated.text else stated["initiative"]).number, draft.scores[1]
    if total is not None:
        draft.bonus = total
    elif (times := stated["proficiency"].number) in (1, 2) and dex is not None:
        level = math.ceil(min(Node(draft.lines.get("cr")).decimal or 0, 100))
        draft.bonus = modifier(dex) + (times or 0) * proficiency(level)
    if stated:
        mode = stated["advantageMode"].text
        draft.working.advantage, draft.working.disadvantage = [""] * (mode == "adv"), [""] * (mode == "dis")


def _lines(data: Node) -> dict[str, str]:
    lines = {line: _defenses(data[key], key) for key, line in _DEFENSES.items() if key in data}
    if "size" in data:
        lines["size"] = " or ".join(SIZE_BY_LETTER.get(each.text, each.text) for each in data["size"].members)
    if kind := data["type"]:
        tags = ", ".join(each.text or each["tag"].text for each in kind["tags"])
        name = kind.text or kind["type"].text or kind["type.choose"].joined(" or ")
        lines["type"] = f"{name} ({tags})" if tags else name
    if "speed" in data:
        lines["speed"] = _speed(data["speed"])
    if "skill" in data:
        lines["skills"] = _pairs(data["skill"]).title()
    if "senses" in data or "passive" in data:
        passive = f"passive Perception {data['passive'].text}" if data["passive"] else ""
        lines["senses"] = ", ".join(filter(None, [data["senses"].joined(), passive]))
    if "languages" in data:
        lines["languages"] = data["languages"].joined()
    if "cr" in data:
        lines["cr"] = data["cr"].text or data["cr.cr"].text
    return {line: untagged(text) for line, text in lines.items()}


def _pairs(data: Node) -> str:
    return ", ".join(f"{name} {each.text}" for name, each in data.items() if each.text)


def _speed(speed: Node) -> str:
    if speed.text:
        return f"{speed.text} ft." if speed.number is not None else speed.text
    ways = (
        f"{way} {feet} ft. {each['condition'].text}".removeprefix("walk ").strip()
        for way, each in speed.items()
        if (feet := each.text or each["number"].text)
    )
    return ", ".join(ways)


def _defenses(listed: Node, key: str, depth: int = 0) -> str:
    """As a stat block prints them, with a semicolon before each group that has a condition."""
    groups = [listed.joined()]
    for each in listed.members if depth < 3 else ():
        if isinstance(each.raw, dict):
            inner = each["special"].text or _defenses(each[key], key, depth + 1)
            groups.append(" ".join(filter(None, [inner, each["preNote"].text, each["note"].text])))
    return "; ".join(filter(None, groups))


def paragraph(data: Node, section: Section) -> Paragraph:
    return Paragraph(
        untagged(data["name"].text), prose(data["entries"] or data["entry"]) or data.prose, section
    )


def spellcasting(data: Node) -> Paragraph:
    groups = [
        Spells(label, _names(data[key])) for key, label in (("constant", "Constant"), ("will", "At will"))
    ]
    for key, period in _PERIODS.items():
        for often, names in data[key].items():
            if uses := re.fullmatch(r"([1-9]\d?)(e?)", often):
                label = f"{uses[1]}/{period}{' each' * bool(uses[2])}"
                groups.append(
                    Spells(label, _names(names), int(uses[1]), bool(uses[2]) or len(names.members) == 1)
                )
    for level, each in data["spells"].items():
        slots = min(max(each["slots"].number or 0, 0), limits.USES)
        label = "Cantrips" if level == "0" else f"Level {Node(level).text}"
        groups.append(Spells(label, _names(each["spells"]), slots or None))
    groups.append(Spells("Rituals", _names(data["ritual"])))
    text = "\n".join(filter(None, [prose(data["headerEntries"]), prose(data["footerEntries"])]))
    written = paragraph(data, SECTIONS.get(data["displayAs"].text, "trait"))
    spells = tuple(each for each in groups if each.names)
    return replace(written, name=written.name or "Spellcasting", text=text, computed={"spells": spells})


def _names(spells: Node) -> tuple[str, ...]:
    return tuple(filter(None, (untagged(each.text or each["entry"].text) for each in spells.members)))
