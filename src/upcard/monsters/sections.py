"""Splits the rest of a pasted stat block into its traits and actions, joining lines that were wrapped."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from upcard.monsters.building import read_legendary
from upcard.monsters.markup import TextLine
from upcard.monsters.prose import read_feature, read_name, read_title
from upcard.monsters.shorthand import read_shorthand
from upcard.rules.creatures.stat_block import Feature, Section
from upcard.text.spell_lists import SPELL_LIST

HEADINGS: dict[Section, str] = {
    "trait": "Traits",
    "action": "Actions",
    "bonus": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "mythic": "Mythic Actions",
    "lair": "Lair Actions",
}
DESCRIPTION = "Description"
LEGENDARY_USES = "Legendary Action Uses:"

_SECTIONS = {title.lower().replace(" ", "").rstrip("s"): section for section, title in HEADINGS.items()}
_OTHER_HEADINGS: dict[Section, re.Pattern[str]] = {
    "action": re.compile(r"(?!variant)(?:[a-z]+ ){1,2}actions|(?:[a-z]+ )?attacks|weapons"),
    "trait": re.compile(r"special (?:traits|abilities|features)"),
}
_NAME = re.compile(
    r"((?:\+\d (?=[A-Z]))?[^\W_][^.:!?()]{0,60}?(?:[!?](?= ?\())?)"
    r"((?: ?\([^()]{1,100}\)){0,3})([.:]|[!?]\.?)(?: |$)"
)
_SMALL_WORDS = frozenset("a an and as at by for from in into of on or the to with upon & / - – —".split())  # noqa: SIM905
_STARTS_SENTENCE = re.compile(
    r"(?:The|An?|It|Its|If|On|In|Each|This|That|They|He|She|You|When|While|Then|Otherwise)\b"
)
_PART_OF_ACTION = re.compile(
    r"\b(?:Hit|Miss|Trigger|Response|Note|Failures?|More|Success|Roll|Throw|Uses|(?:Weapon|Spell) Attack):$"
)
_NEVER_A_NAME = re.compile(r"[\W\d]+|DC \d+|.* ft")
_WEAPON = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,30}[Aa]ttack")
_TO_HIT = re.compile(rf"{_WEAPON.pattern}.*\d|(?:(?i:melee|ranged)[\w ,]{{0,20}})?\+\d\d?(?:,| to hit)")
_ATTACK = re.compile(rf"{_WEAPON.pattern}|\w{{6,12}} Saving Throw:|\[")
_SENTENCE_ENDS = (".", "!", "?", ".)", '."', ".”", "]")


def section_of(line: TextLine) -> Section | None:
    """The section that the line is the heading of."""
    if len(line.text) > 40 or line.verbatim or not line.text[:1].isupper():
        return None
    title = line.text.partition("(")[0].lower().strip(" :")
    if section := _SECTIONS.get(title.replace(" ", "").rstrip("s")):
        return section
    if not (line.heading or line.bold == line.text or (line.gap and line.text.istitle())):
        return None
    return next((section for section, titles in _OTHER_HEADINGS.items() if titles.fullmatch(title)), None)


def opening(line: TextLine, before: str = "", after_spells: bool = False) -> tuple[str, str] | None:
    """The name and the first words, if the line starts a trait or action. `before` is the line above it."""
    if line.verbatim or (":" in line.text and SPELL_LIST.match(line.text)):
        return None
    if line.bold and line.text.startswith(line.bold):
        name, rest = line.bold, line.text[len(line.bold) :]
        if limits := re.match(r" ?\([^()]{1,100}\)(?=[.:]|$)", rest):
            name, rest = name + limits[0], rest[limits.end() :]
        stopped = name.endswith(".") or rest.startswith(".")
        label = f"{name.rstrip(':')}:"
        rest = re.sub(r"^\.?:?(?: [-–—] )?", "", rest).strip()
        starts = (_ended(before) or _TO_HIT.match(rest)) and name.lstrip("+123 ")[:1].isupper()
        if stopped or (starts and not _PART_OF_ACTION.search(label)):
            return name, rest
    found = _NAME.match(line.text)
    if found and _is_name(found, line, before, after_spells):
        return found[1] + found[2] + found[3].strip(".:"), line.text[found.end() :]
    return None


def _is_name(found: re.Match[str], line: TextLine, before: str, after_spells: bool) -> bool:
    """A wrapped line can start like a name, so the less it looks like one, the more else must fit."""
    name, brackets, stop = found.groups()
    words, rest = name.split(), line.text[found.end() :]
    if name[0].islower() or len(words) > 8 or _NEVER_A_NAME.fullmatch(name):
        return False
    if _PART_OF_ACTION.search(name + stop):
        return False
    if not all(not word[0].islower() or word in _SMALL_WORDS for word in words):
        short = len(words) <= 3 and rest[:1].isupper() and stop == "." and not _STARTS_SENTENCE.match(name)
        return _ended(before) and bool(short or _ATTACK.match(rest))
    if _ended(before) or line.gap or _WEAPON.match(rest) or (brackets and read_name(name + brackets)[1]):
        return True
    if before.endswith(":"):
        return bool(rest) and "," not in name and not _PART_OF_ACTION.search(before)
    # A full stop may have been left off a list of spells, or off a line too short to have been wrapped.
    unwrapped = len(before) + len(words[0]) < 0.8 * len(line.text) and rest[:1].isupper()
    return not before.endswith(",") and (unwrapped or after_spells)


def _ended(line: str) -> bool:
    return not line or line.endswith(_SENTENCE_ENDS)


@dataclass
class _Passage:
    """A trait or action, or with no name, the prose that opens a section."""

    section: Section | None
    name: str = ""
    paragraphs: list[list[str]] = field(default_factory=list)

    def add(self, line: TextLine) -> None:
        last = self.paragraphs[-1] if self.paragraphs else [""]
        own_line = line.verbatim or line.bullet or line.heading or SPELL_LIST.match(line.text)
        whole = _ended(last[-1]) or not self.section or (self.ends_in_spells and not last[-1].endswith(","))
        if not self.paragraphs or own_line or (line.gap and whole):
            self.paragraphs.append([line.text])
        elif last[-1].endswith("-") and line.text[0].islower():
            split_word = re.search(r"[a-z]{2}(?<!\bnon)(?<!\bhalf)(?<!\btwo)-$", last[-1][-8:])
            last[-1] = (last[-1][:-1] if split_word else last[-1]) + line.text
        else:
            last.append(line.text)

    @property
    def ends_in_spells(self) -> bool:
        first = self.paragraphs[-1][0] if self.paragraphs else ""
        return ":" in first and bool(SPELL_LIST.match(first))

    @property
    def text(self) -> str:
        return "\n".join(" ".join(words) for words in self.paragraphs).strip()


class Sections(NamedTuple):
    features: list[Feature]
    stated: set[int]
    """The places of the features whose figures are in brackets."""
    legendary: int | None
    others: list[str]
    """The text that belongs to no feature."""


def read_sections(lines: Iterable[TextLine]) -> Sections:
    passages = _passages(lines)
    headed = any(each.section == "action" for each in passages)
    unheaded: Section = "trait"
    features: list[Feature] = []
    stated, legendary, others = set(), None, []
    for passage in passages:
        section, text = passage.section, passage.text
        if section and (passage.name or (text and section not in ("legendary", "trait"))):
            name = passage.name or HEADINGS[section].capitalize().removesuffix("s")
            if not headed and (_WEAPON.match(text) or _TO_HIT.match(text) or name.startswith("Multiattack")):
                unheaded = "action"  # with no heading, the actions start at the first attack
            if section == "trait":
                section = "action" if _TO_HIT.match(text) else unheaded
            if figures := read_shorthand(text):
                stated.add(len(features))
            features.append(_stated(name, figures, section) if figures else read_feature(name, text, section))
        elif text:
            if section == "legendary":
                legendary = read_legendary(text)
            if not re.fullmatch(rf"{LEGENDARY_USES} \d+", text):
                others.append(text)
    return Sections(features, stated, legendary, others)


def _passages(lines: Iterable[TextLine]) -> list[_Passage]:
    passages = [_Passage("trait")]
    before = ""
    level = 0  # of the section's heading, while its features too are named by headings
    for line in lines:
        passage = passages[-1]
        if section := section_of(line):
            passages.append(_Passage(section))
            before, level = "", line.heading
            continue
        if passage.section and 0 < level < line.heading:
            passages.append(_Passage(passage.section, line.text))
        elif passage.section and (found := opening(line, before, passage.ends_in_spells)):
            level = level if passage.name else 0
            passages.append(_Passage(passage.section, found[0], [[found[1]]] if found[1] else []))
        elif not passage.section and not line.verbatim and (action := _action_in_lore(line, passage, before)):
            passages.append(action)
        elif passage.section and _is_title(line, before):
            passages.append(_Passage(None, paragraphs=[] if line.text == DESCRIPTION else [[line.text]]))
        elif passage.section == "lair" and line.bullet:
            passages.append(_Passage("lair", "Lair action", [[line.text]]))
        else:
            passage.add(line)
        before = line.text
    return passages


def _action_in_lore(line: TextLine, lore: _Passage, before: str) -> _Passage | None:
    """An attack is an action under any heading. If it has no name, it takes that heading from the lore."""
    last = lore.paragraphs[-1] if lore.paragraphs else []
    if _TO_HIT.match(line.text) and last[-1:] == [before] and len(before) < 60:
        return _Passage("action", last.pop(), [[line.text]])
    found = opening(line, before)
    if found and (_TO_HIT.match(found[1]) or "recharge" in read_name(found[0])[1]):
        return _Passage("action", found[0], [[found[1]]] if found[1] else [])
    return None


def _is_title(line: TextLine, before: str) -> bool:
    """Whether lore starts here, under a heading of its own."""
    if line.verbatim or line.heading or line.text == DESCRIPTION:
        return not line.verbatim
    words = line.text.split()
    titled = len(words) <= 5 and all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return titled and line.gap and bool(before) and _ended(before) and line.text[-1].isalpha()


def _stated(name: str, stated: dict[str, Any], section: Section) -> Feature:
    name, fields, aside = read_title(name, section)
    stated.update(fields, text=f"{aside} {stated['text']}".strip())
    return Feature(name, **stated)
