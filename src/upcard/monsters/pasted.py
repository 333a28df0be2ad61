"""Reads whole stat blocks, as pasted from a PDF, a web page, Homebrewery or GM Binder."""

import re
from dataclasses import replace

from upcard import limits
from upcard.cards.bonus import Draw
from upcard.errors import Unreadable
from upcard.monsters.building import build_entry
from upcard.monsters.header import KIND, label_of, labelled, read_header, undotted
from upcard.monsters.incomplete import what_is_wrong
from upcard.monsters.markup import TextLine, plain_lines
from upcard.monsters.sections import DESCRIPTION, opening, read_sections, section_of
from upcard.rules.creatures.entry import Entry
from upcard.text.cleaning import without_colours

MOST_CHARACTERS = 8_000_000
MOST_LINES = 300_000
MOST_MONSTERS = 10_000

_VALUE = r"[*_:.\s|]{0,12}[\d—]"
_AC = re.compile(rf"(?:AC|Armou?r [Cc]lass|ARMOU?R CLASS){_VALUE}")
_DOTTED_AC = re.compile(r"(?:AC|Armou?r [Cc]lass)\. \d")
_HP = re.compile("HP|Hit [Pp]oints|HIT POINTS")
_MORE = re.compile(r"(?:Speed|SPEED)[*_:.\s|]{0,12}[\w—]|(?:STR|Str)[\s\S]{1,40}(?:DEX|Dex)")
_FIRST_LABEL = re.compile(
    r"(?:AC|HP|(?=[A-Z])(?i:armou?r class|hit points|initiative|speed))(?::? ?[-+−–—\d]|:?$)"
)
_LABEL_LINES = [
    re.compile(rf"^[-*_>|# ]{{0,12}}(?:{label})[*_: |]{{0,12}}(?:\d|\r?$)", re.IGNORECASE | re.MULTILINE)
    for label in ("ac|armou?r class", "hp|hit points", "speed", "initiative")
]
_NO_NAME = re.compile(r"(?i:(?:\w+ )?stat(?:s|istics| ?block)|description|appearance):?|[a-z_]+:.*")
_HEADER_LINES = 120


def is_stat_block(text: str) -> bool:
    """Whether the text holds at least one. A list with AC and hit points on each line does not."""
    for tries, found in enumerate(_AC.finditer(text)):
        near = text[max(0, found.start() - 400) : found.end() + 800]
        if _HP.search(near) and _MORE.search(near) and _starts(_lines(near)):
            return True
        if tries == 200:
            break
    return False


def read_stat_blocks(text: str, unnamed: str = "") -> list[Entry]:
    """Every monster in the text, each with its card. `unnamed` is for a first one that has no name."""
    limits.within("The characters in pasted stat blocks", len(text), 0, MOST_CHARACTERS)
    limits.within("The lines in pasted stat blocks", len(text.splitlines()), 0, MOST_LINES)
    text = without_colours(text)
    # A stat block has each label once, so counting them refuses too many before the slow reading.
    _require_few(max(len(label.findall(text)) for label in _LABEL_LINES))
    lines = _lines(text)
    starts = _starts(lines)
    _require_few(len(starts))
    if not starts:
        raise Unreadable(
            what_is_wrong(text)
            or "No stat block was found. One needs a name, then its AC, hit points and speed."
        )
    entries: list[Entry] = []
    free = 0
    for (name, labels), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=True):
        nameless = name == labels or (
            name + 1 == labels and _is_kind(lines[name]) and "," in lines[name].text
        )
        if nameless or _is_no_name(lines[name]):
            title = _heading(lines[free:name]) or ("" if entries else unnamed)
        else:
            title = lines[name].text
        if not title:
            raise Unreadable("A stat block has no name. Put its name on a line of its own, above the rest.")
        body = [line for line in lines[labels:end] if line.framed or not lines[labels].framed]
        kind = " ".join(line.text for line in lines[name + (not nameless) : labels])
        entries.append(read_stat_block(title, kind, body))
        free = labels
    return entries


def _lines(text: str) -> list[TextLine]:
    """Labels with a full stop look like traits, so they count only in a header whose AC has one."""
    lines, dotted = plain_lines(text), False
    for at, line in enumerate(lines):
        dotted = bool(_DOTTED_AC.match(line.text)) or (dotted and not section_of(line))
        if dotted and not line.verbatim and (plain := undotted(line.text)) != line.text:
            lines[at] = line._replace(text=plain, bold="")
    return lines


def _is_no_name(line: TextLine) -> bool:
    """Whether it is prose, front matter, or a heading such as "Stats"."""
    words, marked = len(line.text.split()), line.heading or line.bold == line.text
    prose = words > 10 or (words > 4 and (line.text[0].islower() or line.text.endswith(".")))
    return bool(_NO_NAME.fullmatch(line.text)) or (prose and not marked)


def _heading(above: list[TextLine]) -> str:
    """The first heading of a note is its title."""
    titles = (it.text for it in above if it.heading and not (section_of(it) or _is_no_name(it)))
    return next(titles, "")


def _require_few(count: int) -> None:
    if count > MOST_MONSTERS:
        raise Unreadable(f"One text can hold at most {MOST_MONSTERS:,} creatures. Bring a part of it.")


def read_stat_block(name: str, kind: str, lines: list[TextLine], built_in: bool = False) -> Entry:
    """One monster, from its name, its line of size and type, and all that follows."""
    size = sum(len(line.text) for line in lines)
    limits.within(f"The characters in the stat block of {name[:40]}", size, 0, 2 * limits.STAT_BLOCK)
    end = _header_end(lines)
    header = " ".join(line.text for line in lines[:end])
    parts, beside = read_header(kind, header)
    parts["built_in"] |= built_in
    features, stated, legendary, others = read_sections(lines[end:])
    if built_in:  # what has no figures in brackets has none
        stated = set(range(len(features)))
    text = "\n".join(beside + others)
    entry = build_entry(name, **parts, legendary=legendary, features=features, stated=stated, text=text)
    if not (kind or features or parts["cr"]):
        entry = replace(entry, side=None)  # a hero's figures can look just like this
    draws: tuple[Draw, ...] = ("disadvantage", "advantage")
    initiative = labelled(header).get("initiative", "").lower() if "dvantage" in header else ""
    return next((replace(entry, draw=draw) for draw in draws if draw in initiative), entry)


def _starts(lines: list[TextLine]) -> list[tuple[int, int]]:
    """For each stat block, the lines of its name and of its first label."""
    starts: list[tuple[int, int]] = []
    free = 0  # the first line after the last header
    for at, line in enumerate(lines):
        if at < free or line.verbatim or not _FIRST_LABEL.match(line.text):
            continue
        name = _name_line(lines, at, free)
        if name is None:
            continue
        free = at + _header_end(lines[at : at + _HEADER_LINES])
        values = labelled(" ".join(each.text[:500] for each in lines[at:free]))
        if "ac" in values and "hp" in values and ("speed" in values or "scores" in values):
            starts.append((name, at))
    return starts


def _name_line(lines: list[TextLine], labels: int, free: int) -> int | None:
    """It is above the size and type, which may be wrapped or missing. None if no stat block starts here."""
    for at in range(labels - 1, max(free, labels - 3), -1):
        if _is_kind(lines[at]):
            return at - 1
    if labels == 0:
        return 0
    above = lines[labels - 1]
    if labels - 2 >= free and not above.heading:
        title = lines[labels - 2]
        if title.heading or (not above.gap and _could_be_name(title) and (title.gap or labels == 2)):
            return labels - 2
    apart = above.gap or above.heading or above.text.istitle()
    return labels - 1 if labels == 1 or (apart and _could_be_name(above)) else None


def _is_kind(line: TextLine) -> bool:
    return bool(KIND.match(line.text)) and not (line.heading or line.verbatim or line.text.endswith("."))


def _could_be_name(line: TextLine) -> bool:
    sentence = len(line.text.split()) > 8 or line.text.endswith((",", ";", "."))
    return not (sentence or line.verbatim)


def _header_end(lines: list[TextLine]) -> int:
    seen: set[str] = set()
    for at, line in enumerate(lines[:_HEADER_LINES]):
        label = label_of(line.text)
        if line.verbatim or section_of(line) or line.text == DESCRIPTION:
            return at
        if at > 1 and label and _is_kind(lines[at - 1]):
            return max(1, at - 2)  # the next monster's name
        if label in ("ac", "hp") and label in seen and not opening(line):
            return max(1, at - 1)
        if label is None or label in seen:
            prose = "cr" in seen and line.gap and len(line.text) > 60
            if line.heading or prose or (at and opening(line) and not lines[at - 1].text.endswith(",")):
                return at
        seen.update(labelled(line.text[:500]))
    return min(len(lines), _HEADER_LINES)
