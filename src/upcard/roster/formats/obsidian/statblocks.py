"""Monsters as the Fantasy Statblocks plugin has them. One can start from another, and change it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from upcard import limits
from upcard.errors import Unreadable
from upcard.monsters.bestiary import Bestiary
from upcard.monsters.building import read_saves
from upcard.roster.context import Context
from upcard.roster.formats.draft import Draft, Paragraph, bare_name, unreadable
from upcard.roster.formats.node import Node
from upcard.roster.formats.obsidian.blocks import Block
from upcard.roster.found import Found
from upcard.roster.markdown import unmarked
from upcard.rules.creatures.stat_block import Section
from upcard.text.obsidian import page
from upcard.text.plurals import key
from upcard.wording.stat_blocks import defenses_text

_MOST_BASES = 10
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "mythic",
    "lair_actions": "lair",
}
_LINES = {
    name: name for name in ("size", "type", "speed", "senses", "languages", "cr", "condition_immunities")
}
_LINES |= {f"damage_{name}": name for name in ("resistances", "immunities", "vulnerabilities")}
_OTHER_GAME = re.compile(r"path ?(finder|2e)|\bpf\d|13th age|\bfate\b|daggerheart|bunkers|starfinder", re.I)


def read(blocks: list[Block], context: Context) -> list[Found]:
    """A block that cannot be read has a problem of its own, and the rest still come."""
    loaded, broken = [], []
    with context.at():
        context.require_within_limit(len(blocks))
        for block in blocks:
            try:
                loaded.append(_load(block))
            except Unreadable as refusal:
                name = re.search(r"(?m)^name: *[\"']?(.*[^\"'\n])", block.source[:5000])
                broken.append(unreadable(name[1] if name else context.stem, str(refusal), context))
        return [draft.found(context) for draft in list(drafts(loaded, context))] + broken


def _load(block: Block) -> Node:
    data = block.load()
    if not isinstance(data.raw, dict):
        raise Unreadable("A stat block needs lines such as “name: Ogre” and “hp: 59”.")
    if _OTHER_GAME.search(layout := data["layout"].text):
        raise Unreadable(f"Its layout, “{layout[:40]}”, is for another game.")
    return data


def drafts(monsters: list[Node], context: Context) -> Iterator[Draft]:
    collection = _Collection(monsters, context.bestiary.of_edition(2014), context.stem)
    for each in monsters:
        if not collection.only_points(each):
            yield collection.draft(each).counted(context)


class _Collection:
    """Stat blocks that can name one another. The plugin's own bestiary is that of 2014."""

    def __init__(self, monsters: list[Node], bestiary: Bestiary, unnamed: str) -> None:
        self.bestiary, self.unnamed = bestiary, unnamed
        whole = [each for each in monsters if _has_figures(each)]
        self.named = {key(each["name"].text or unnamed): each for each in reversed(whole)}
        self.drafts: dict[int, Draft | None] = {}

    def only_points(self, data: Node) -> bool:
        """Whether it just shows another block, as a fence does for the note's front matter."""
        shown = key(_base_name(data) or data["name"].text or self.unnamed)
        return not _has_figures(data) and shown in self.named and key(data["name"].text) in ("", shown)

    def draft(self, data: Node, depth: int = 0) -> Draft:
        if done := self.drafts.get(id(data.raw)):
            return done
        self.drafts[id(data.raw)] = None
        extended = [unmarked(each.text) for each in data["extends"].members[:_MOST_BASES]]
        base = _base_name(data) or ("" if extended or _has_figures(data) else data["name"].text)
        draft = Draft(unmarked(data["name"].text) or base or self.unnamed)
        for name in filter(None, [*reversed(extended), base]):  # the last one wins
            if (other := self._base(name, depth)) is None:
                draft.working.notes.append(
                    f"It starts from {name[:60]}, which is not in this note or the bestiary."
                )
                continue
            kept = {bare_name(each.name) for each in other.features}
            features = [each for each in draft.features if bare_name(each.name) not in kept] + other.features
            notes, draft = draft.working.notes, replace(other.copy(draft.name), features=features)
            draft.working.notes = notes
        _fill(draft, data, merge=bool(extended))
        self.drafts[id(data.raw)] = draft
        return draft

    def _base(self, name: str, depth: int) -> Draft | None:
        here = self.named.get(key(name))
        if here and depth < _MOST_BASES and self.drafts.get(id(here.raw), True):
            return self.draft(here, depth + 1)
        return Draft.of(monster.entry) if (monster := self.bestiary.find(name)) else None


def _base_name(data: Node) -> str:
    base = data["monster"] or data["creature"] or (Node() if _has_figures(data) else data["note"])
    for _ in range(2):  # To YAML, a link such as [[Ogre]] is a list in a list.
        base = next(iter(base), base)
    return page(base.text) if base.raw == data["note"].raw else unmarked(base.text)


def _has_figures(data: Node) -> bool:
    return any(
        name.rstrip("+-~") in ("hp", "ac", "stats", "modifier", *_SECTIONS) for name, _ in data.items()
    )


def _fill(draft: Draft, data: Node, merge: bool) -> None:
    if "stats" in data:
        scores = [each.leading_number for each in data["stats"]]
        draft.scores = tuple(scores) if len(scores) == len(draft.scores) else (None,) * 6
    if (bonus := data["modifier"].leading_number) is not None:
        draft.bonus = bonus
    for name in ("hp", "ac"):
        if data[name]:
            setattr(draft, name, data[name].leading_number)
            if data[name].leading_number is None:
                draft.remarks.append(f"{name.upper()}: {data[name].joined()}")
    if "saves" in data:
        draft.saves = read_saves(unmarked(_pairs(data["saves"])))
    draft.lines |= {line: unmarked(data[name].joined()) for name, line in _LINES.items() if name in data}
    for name, line in _LINES.items():
        if more := unmarked(data[f"{name}+"].joined()):
            had = draft.lines.get(line, "")
            had = defenses_text(had) if isinstance(had, tuple) else had
            draft.lines[line] = ("; " if name.startswith("damage") else ", ").join(filter(None, [had, more]))
    if "cr" in data or "xp" in data:
        draft.lines |= {"xp": data["xp"].leading_number, "lair_xp": None}
    ac = data["ac_class"].text or data["ac"].text.partition("(")[2]
    draft.remark_on(unmarked(ac), data["hit_dice"].text, data["alignment"].text)
    if data["subtype"].text and draft.lines.get("type"):
        draft.lines["type"] += f" ({data['subtype'].text})"
    if skills := unmarked(_pairs(data["skillsaves"] or data["skills"])):
        draft.lines["skills"] = re.sub(r"(?<=[a-z] )(?=\d)", "+", skills).title()
    for name, section in _SECTIONS.items():
        _fill_section(draft, data, name, section, merge)
    if spells := "\n".join(_pairs(each, ": ") for each in data["spells"].members[: limits.FEATURES]):
        draft.features = [each for each in draft.features if isinstance(each, Paragraph) or not each.spells]
        draft.add(Paragraph("Spellcasting", unmarked(spells), "trait"))
    draft.introduce_legendary(unmarked(data["legendary_description"].prose))
    draft.remarks += [unmarked(data[name].prose) for name in ("mythic_description", "description")]
    draft.remarks += [f"{each.name}. {each.text}" for each in _paragraphs(data["regional_effects"], "trait")]


def _fill_section(draft: Draft, data: Node, name: str, section: Section, merge: bool) -> None:
    if name in data and not merge:
        draft.features = [each for each in draft.features if each.section != section]
    for sign in ("", "-", "~", "+"):
        if name + sign not in data:
            continue
        given = _paragraphs(data[name + sign], section)
        names = {bare_name(each.name or each.text[:100]) for each in given} if sign != "+" else set()
        draft.features = [e for e in draft.features if e.section != section or bare_name(e.name) not in names]
        for each in given if sign != "-" else ():
            draft.add(each)


def _paragraphs(listed: Node, section: Section) -> list[Paragraph]:
    """Their `attack_bonus` and `damage_dice` are often stale, so only the text is read."""
    paragraphs = []
    for each in listed.members[: limits.FEATURES + 1]:
        if isinstance(each.raw, list):
            name, text, *_ = (*each, Node(), Node())
        elif "name" in each or "desc" in each:
            name, text = each["name"], each["desc"]
        else:
            name, text = next(((Node(name), text) for name, text in each.items()), (Node(), each))
        paragraphs.append(Paragraph(unmarked(name.text), unmarked(text.prose or text.joined("\n")), section))
    return paragraphs


def _pairs(data: Node, joint: str = " ") -> str:
    """From one mapping, a list of mappings, or a list of strings."""
    parts = []
    for each in data.members[:50]:
        if "name" in each:
            parts.append(f"{each['name'].text}{joint}{each['desc'].text}")
        else:
            parts += [f"{name}{joint}{value.joined()}" for name, value in each.items()] or [each.prose]
    return ", ".join(parts)
