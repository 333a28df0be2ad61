"""Writes a monster card as a stat block in plain text, which reads back as the same card."""

from contextlib import suppress

from upcard.errors import Unreadable
from upcard.monsters.building import printed_saves, read_lair_legendary
from upcard.monsters.header import BUILT_IN
from upcard.monsters.markup import VERBATIM, plain_lines
from upcard.monsters.mechanics import with_mechanics
from upcard.monsters.pasted import read_stat_blocks
from upcard.monsters.prose import read_title
from upcard.monsters.sections import DESCRIPTION, HEADINGS, LEGENDARY_USES, read_sections
from upcard.monsters.shorthand import write_shorthand
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.experience import xp_of
from upcard.rules.creatures.stat_block import Feature, StatBlock
from upcard.rules.terms import ABILITIES
from upcard.text.writing import counted
from upcard.wording.stat_blocks import defenses_text


def write_stat_block(entry: Entry) -> str:
    """Of the figures, it holds only the initiative, hit points, AC and legendary actions."""
    block = entry.stat_block or StatBlock(entry.name)
    draw = f" with {entry.draw}" if entry.draw in ("advantage", "disadvantage") else ""
    kind = f"{block.size} {block.type}".strip()
    top = [_title(entry.name, kind), kind]
    top += [f"AC {'—' if entry.ac is None else entry.ac}", f"HP {entry.hp or '—'}"]
    top += [f"Initiative {entry.bonus}{draw}"] if entry.bonus else []
    paragraphs = ["\n".join(filter(None, top + _header(block)))]
    for section, heading in HEADINGS.items():
        features = [_feature(each, block) for each in block.features if each.section == section]
        if section == "legendary" and (features or entry.legendary):
            features.insert(0, f"{LEGENDARY_USES} {entry.legendary}")
        paragraphs += [heading, *features] if features else []
    text = block.text
    if block.lair_legendary and block.lair_legendary != read_lair_legendary(text):
        text = f"{block.lair_legendary} legendary actions in its lair.\n{text}"
    if text:
        paragraphs.append(f"{DESCRIPTION}\n{_verbatim(text)}")
    return "\n\n".join(paragraphs) + "\n"


def _title(name: str, kind: str) -> str:
    """A name that could be taken for something else is marked as a heading."""
    with suppress(Unreadable):
        if read_stat_blocks("\n".join(filter(None, [name, kind, "AC 1\nHP 1\nSpeed 1"])))[0].name == name:
            return name
    return f"# {name}"


def _header(block: StatBlock) -> list[str]:
    rows = zip(map(str.title, ABILITIES), block.scores, strict=True)
    scores = "  ".join(f"{name} {'—' if score is None else score}" for name, score in rows)
    saves = (f"{name.title()} {save:+d}" for name, save in printed_saves(block).items())
    labelled = {
        "Saving Throws": ", ".join(saves),
        "Skills": block.skills,
        "Damage Vulnerabilities": defenses_text(block.vulnerabilities),
        "Damage Resistances": defenses_text(block.resistances),
        "Damage Immunities": defenses_text(block.immunities),
        "Condition Immunities": block.condition_immunities,
        "Senses": block.senses,
        "Languages": block.languages,
        "CR": _challenge(block),
        "Source": BUILT_IN * block.built_in,
    }
    return [f"Speed {block.speed or '—'}", scores, *(f"{label} {it}" for label, it in labelled.items() if it)]


def _challenge(block: StatBlock) -> str:
    """With its XP, where the CR does not give that."""
    if block.xp is None and block.lair_xp is None:
        return block.cr
    amounts = [] if (xp := xp_of(block)) is None else [f"XP {xp:,}"]
    amounts += [] if block.lair_xp is None else [f"{block.lair_xp:,} XP in lair"]
    return f"{block.cr or '—'} ({', or '.join(amounts)})"


def _feature(feature: Feature, block: StatBlock) -> str:
    """The plainest way to write it that reads back the same."""
    looks_costed = "cost" in read_title(feature.name, feature.section)[1]
    limits = [
        {None: "", 6: "Recharge 6"}.get(feature.recharge, f"Recharge {feature.recharge}–6"),
        f"{feature.uses}/{feature.per.title() or 'Day'}" if feature.uses else "",
        f"Costs {counted(feature.cost, 'Action')}" if feature.cost != 1 or looks_costed else "",
    ]
    name = f"{feature.name} ({', '.join(filter(None, limits))})".removesuffix(" ()")
    figures = write_shorthand(feature)
    first, _, rest = feature.text.partition("\n")
    ways = [
        f"{title} {brackets}{text}".strip()
        for brackets in ([] if block.built_in and figures else [""]) + [f"[{figures}] "]
        for text in (f"{first}\n{_verbatim(rest)}", f"\n{_verbatim(feature.text)}")
        for title in (f"{name}.", f"**{name}.**")
    ]
    return next((it for it in ways if _reads_back(it, feature, block)), ways[-1])


def _reads_back(text: str, feature: Feature, block: StatBlock) -> bool:
    read = read_sections(plain_lines(f"Actions\n{HEADINGS[feature.section]}\nFirst. Text\n\n{text}"))
    if len(read.features) == 2 and not read.stated:
        return with_mechanics(read.features[1], block.features) == (feature,)
    return read.features[1:] == [feature]


def _verbatim(text: str) -> str:
    return "\n".join(f"{VERBATIM} {line}".strip() for line in text.splitlines())
