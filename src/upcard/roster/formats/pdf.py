"""Fillable character sheets: the official one, and D&D Beyond's export."""

import io
import logging
import re
import time
from dataclasses import replace
from itertools import islice

from pypdf import PdfReader, apply_configuration

from upcard.errors import Unreadable
from upcard.monsters.defenses import PHYSICAL
from upcard.roster import cells
from upcard.roster.context import Context
from upcard.roster.formats.working import Working
from upcard.roster.found import Found
from upcard.roster.traits import DEFENSES, Traits, can_be, kind_of, terms_in
from upcard.rules.creatures.emblems import emblem_of_class
from upcard.rules.creatures.entry import Entry
from upcard.text.cleaning import one_line

_MOST_PAGES, _MOST_BOXES, _MOST_OBJECTS, _MOST_SECONDS = 50, 10_000, 100_000, 2
_EVASION_LEVEL = 7
_WAY_OUT = "or type the character, such as “Aria +3 hp 27”."
_TOO_MUCH = f"This PDF holds far more than a character sheet. Export it again, {_WAY_OUT}"

# pypdf reports each flaw that it works around, and nobody at a table can use that.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(data: bytes, context: Context) -> list[Found]:
    with context.at():
        if data.count(b" obj") > _MOST_OBJECTS:
            raise Unreadable(_TOO_MUCH)
        file = _TimedFile(data)
        # A sheet's boxes are small, and its pictures are never opened.
        with apply_configuration(zlib_maximum_output_length=1_000_000, array_maximum_element_count=10_000):
            try:
                boxes = _boxes(file)
            finally:
                file.check_time()
        if not boxes:
            raise Unreadable(
                f"This PDF has no form fields: it is flattened or scanned. Export it again, {_WAY_OUT}"
            )
        if not boxes.keys() & {"charactername", "initiative", "init"}:
            raise Unreadable(
                f"This PDF is not the official 2014 sheet or D&D Beyond's. Use one of those, {_WAY_OUT}"
            )
        if not any(boxes.get(name) for name in ("charactername", "initiative", "init", "dex", "dexmod")):
            raise Unreadable(f"This character sheet is blank. Fill it in and save it, {_WAY_OUT}")
        return [_character(boxes, context)]


class _TimedFile(io.BytesIO):
    """Nothing tells beforehand how long a PDF will take, so reading it stops after a while."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.deadline = time.thread_time() + _MOST_SECONDS

    def read(self, size: int | None = -1) -> bytes:
        self.check_time()
        return super().read(size)

    def check_time(self) -> None:
        if time.thread_time() > self.deadline:
            raise Unreadable(_TOO_MUCH)


def _boxes(file: io.BytesIO) -> dict[str, str]:
    """What each box holds. D&D Beyond leaves the form's own list empty, so the pages are read."""
    boxes: dict[str, str] = {}
    try:
        pages = islice(PdfReader(file).pages, _MOST_PAGES)
        for reference in islice((each for page in pages for each in page.annotations or ()), _MOST_BOXES):
            box = reference.get_object()
            if not isinstance(box, dict) or box.get("/Subtype") != "/Widget":
                continue
            owners = (box, box["/Parent"]) if "/Parent" in box else (box,)
            name, value = (next((each[key] for each in owners if key in each), "") for key in ("/T", "/V"))
            name = one_line(str(name)).lower()
            boxes[name] = boxes.get(name) or (one_line(value[:1000]) if isinstance(value, str) else "")
    except Exception:  # pypdf raises nearly anything on a damaged file.
        raise Unreadable(f"This PDF is damaged, cut off or locked. Export it again, {_WAY_OUT}") from None
    return boxes


def _character(boxes: dict[str, str], context: Context) -> Found:
    working = _initiative(boxes)
    hp_box, ac_box = boxes.get("hpmax") or boxes.get("maxhp", ""), boxes.get("ac", "")
    hp, ac = cells.whole(hp_box), cells.armour_class(ac_box)
    for what, text, number in (("hit points", hp_box, hp), ("AC", ac_box, ac)):
        if cells.plain(text) and number is None:
            working.notes.append(f"“{text[:40]}” is not one number, so it is not used for {what}.")
    name = boxes.get("charactername") or context.stem
    classes = boxes.get("classlevel") or boxes.get("class level", "")
    if (level := cells.level(classes)) is None and re.search(r"\d", classes):
        working.notes.append(f"“{classes[:40]}” does not give a clear level, so it is left blank.")
    traits = working.traits(_traits(boxes, classes.lower()))
    entry = Entry(name, hp=working.hp(hp), ac=working.ac(ac), side="party", level=level, **traits)
    return working.found(replace(entry, class_emblem=emblem_of_class(classes)), context)


def _traits(boxes: dict[str, str], classes: str) -> Traits:
    """Only D&D Beyond has a box for defenses: "Resistances - Fire, Cold Immunities - Magical Sleep"."""
    traits = Traits({kind: set() for kind in DEFENSES if "defenses" in boxes})
    _, *parts = re.split(
        r"(?i)\b(resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies)) ?[-–:]", boxes.get("defenses", "")
    )
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        kind = kind_of(heading) or "resist"
        for item in map(str.strip, text.split(",")):
            if terms := terms_in(item):
                traits.add(kind, *terms)
            elif any(can_be(kind, word) for word in re.findall(r"\w+", item)):
                traits.leave_out(kind, item)
    if "barbarian" in classes and traits.stated.get("resist", set()) >= {*PHYSICAL}:
        traits = Traits(notes=["The defenses are left out, as they seem to include Rage's."])
    levels = (
        cells.level(part)
        for part in re.split(r"[/,+&]|(?<=\d) (?=[a-z ]+\d)", classes)
        if re.search(r"\b(monk|rogue)\b", part)
    )
    traits.evades = any((level or 0) >= _EVASION_LEVEL for level in levels)
    return traits


def _initiative(boxes: dict[str, str]) -> Working:
    working = Working(states_draw=False)
    dex = _dexterity(boxes.get("dex", ""), boxes.get("dexmod", ""))
    text = boxes.get("initiative") or boxes.get("init", "")
    try:
        bonus, draw = cells.bonus(text)
    except Unreadable:
        working.missing = f"the initiative box says “{text[:40]}”"
        return working
    if bonus is None and dex is None:
        working.missing = "the initiative and Dexterity boxes are empty"
    elif bonus is None:
        working.add("Dex", dex or 0)
        working.notes.append("The initiative box is empty, so only Dexterity is counted.")
    elif text.isdecimal() and bonus.flat > (dex or 0) + cells.MOST_OVER_DEX:
        working.missing = f"the {text} in the initiative box may be an old roll"
    else:
        working.add("initiative box", bonus)
    if draw:
        (working.advantage if draw == "advantage" else working.disadvantage).append("")
    return working


def _dexterity(*boxes: str) -> int | None:
    """Players put the score and the modifier in either box. The signed or smaller one is the modifier."""
    texts = [text for text in map(cells.plain, boxes) if re.fullmatch(r"[+-]?\d{1,2}", text)]
    if not texts:
        return None
    text = min(texts, key=lambda text: (text.isdecimal(), int(text)))
    return cells.dexterity(text, score=int(text) > 5)
