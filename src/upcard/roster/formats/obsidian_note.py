"""Encounters in an Obsidian note, as the Initiative Tracker plugin writes them."""

import re
from collections.abc import Iterator
from dataclasses import replace

import yaml

from upcard.roster.found import Found
from upcard.roster.loose import Loose
from upcard.roster.reading import Reading
from upcard.rules.bonus import Bonus
from upcard.rules.entry import Entry, Side
from upcard.rules.errors import Unreadable
from upcard.rules.words import listed

# The base loader builds only strings, lists and mappings, so "No" stays a name and no tag does anything.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LONGEST, _DEEPEST, _MOST_ALIASES, _MOST_ENCOUNTERS = 20_000, 12, 50, 1_000
_MOST_LINES = 100_000
_FRIENDLY = {"ally", "friend", "friendly"}
_FLAGS = {"hidden", *_FRIENDLY}
_COUNT = r"-?\d+|\d*d\d+(?: ?[+-] ?(?:\d*d)?\d+)*"


def read(text: str, reading: Reading) -> list[Found]:
    if text.count("\n") > _MOST_LINES:
        raise Unreadable(reading.placed("", f"A note can have at most {_MOST_LINES:,} lines."))
    found = []
    for number, (line, source) in enumerate(_encounters(text, reading), 1):
        place = f"line {line}"
        with reading.at(place):
            if number > _MOST_ENCOUNTERS:
                raise Unreadable(f"A note can hold at most {_MOST_ENCOUNTERS:,} encounters.")
            found += _encounter(_load(source), place, reading)
    return found


def _encounters(text: str, reading: Reading) -> Iterator[tuple[int, str]]:
    """Each encounter's first line and its YAML."""
    fence, wanted, start = "", False, 0
    body: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"^(?:[ \t]*>)+ ?", "", line.replace("\xa0", " ")).rstrip()
        mark = re.fullmatch(r"[ \t]*+(`{3,}+|~{3,}+) *+([^`]*)", line)
        if wanted and (line.strip() == "---" or (mark and not mark[2])):
            yield start, "\n".join(body)
            wanted, start, body = not mark, number + 1, []
        elif wanted:
            body.append(line.expandtabs(4))
        elif mark and mark[2].lower() in ("encounter", "encounter-table"):
            fence, wanted, start = mark[1], True, number + 1
        else:
            for inline in re.findall(r"`encounter: ([^`]+)`", line):
                yield number, f"creatures: [{inline}]"
    if wanted:
        raise Unreadable(
            reading.placed(f"line {start}", f"This encounter is cut off: it has no closing {fence}.")
        )


def _load(source: str) -> Loose:
    if len(source) > _LONGEST:
        raise Unreadable(f"An encounter can have at most {_LONGEST:,} characters.")
    depth = aliases = 0
    try:
        for event in yaml.parse(source, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _DEEPEST or aliases > _MOST_ALIASES:
                raise Unreadable("This encounter is nested too deeply, or has too many YAML aliases.")
        return Loose(yaml.load(source, _LOADER))
    except yaml.YAMLError as error:
        cause = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        raise Unreadable(f"This encounter is not valid YAML ({cause}). Mend it in Obsidian.") from None


def _encounter(data: Loose, place: str, reading: Reading) -> list[Found]:
    creatures = data["creatures"]
    entries = list(creatures) if isinstance(creatures.raw, list) else [creatures]
    found = [each for entry in entries for each in _counted(entry, place, reading)]
    if not found:
        return []
    if isinstance(data["players"].raw, list) or data["party"].text.lower() not in ("", "false", "none"):
        note = (
            "The players named in this encounter are not read: their figures are in the plugin's data.json."
        )
        found[0] = replace(found[0], notes=(*found[0].notes, note))
    section = reading.section(data["name"].text or listed(dict.fromkeys(e.entry.name for e in found), most=3))
    return [replace(each, section=section) for each in found]


def _counted(entry: Loose, place: str, reading: Reading) -> Iterator[Found]:
    """An entry's creatures: "3: Goblin", "3 Goblin", "1d4: Goblin" or just "Goblin"."""
    counts = [
        (key, value or entry) for key, value in entry.items() if re.fullmatch(_COUNT, key, re.IGNORECASE)
    ]
    if led := re.fullmatch(rf"({_COUNT}):? (\D.*)", entry.text, re.IGNORECASE):
        counts = [(led[1], Loose(led[2]))]
    for written, creature in counts or ([("1", entry)] if entry else []):
        notes: tuple[str, ...] = ()
        if (count := Loose(written).number) is None:
            dice = Bonus.parse(written)
            count = dice.flat + dice.roll(reading.rng)
            notes = (f"{written} was rolled for how many, and came to {count}.",)
        if count > 0:
            reading.count()
            each = _creature(creature, count, place, reading)
            yield replace(each, notes=(*each.notes, *notes))


def _creature(data: Loose, count: int, place: str, reading: Reading) -> Found:
    if isinstance(data.raw, dict):
        names = [data["creature"].text or data["name"].text, data["name"].text if data["creature"] else ""]
        figures = [data["hp"], data["ac"], data["mod"] or data["modifier"]]
        flags = {flag for flag in _FLAGS if data[flag].yes}
    else:
        first, *rest = list(data) or [Loose(part) for part in data.text.split(",")]
        flags = {each.text.lower() for each in rest} & _FLAGS
        figures = [each for each in rest if each.text.lower() not in _FLAGS]
        names = [each.text for each in first] or [first.text]
        if isinstance(data.raw, list) and first.text and figures and figures[0].number is None:
            names.append(figures.pop(0).text)
    name, shown, *_ = (*names, "")
    if not (name := name.removeprefix("[[").removesuffix("]]")):
        raise Unreadable("A creature here has no name. Write it like “- 3: Goblin”.")
    hp, ac, bonus, *_ = (*(each.number for each in figures), None, None, None)
    side: Side | None = "ally" if flags & _FRIENDLY else None
    entry = Entry(
        name,
        None if bonus is None else Bonus(bonus),
        hp=hp or None,
        ac=ac,
        count=count,
        side=side,
        hidden="hidden" in flags,
    )
    found = reading.look_up(entry, place)
    return replace(found, entry=replace(found.entry, name=shown)) if shown else found
