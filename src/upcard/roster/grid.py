"""A list in rows and columns, from a spreadsheet or from text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from upcard.monsters.bestiary import LEGENDARY_ACTIONS
from upcard.roster import cells
from upcard.roster.columns import columns, is_heading
from upcard.roster.doubts import Record, are_scores, dexterity, may_be_rolls
from upcard.roster.found import Found
from upcard.roster.reading import Reading
from upcard.roster.typed import as_lair
from upcard.rules import limits
from upcard.rules.bonus import Bonus, drawing
from upcard.rules.entry import Entry, Side
from upcard.rules.errors import Unreadable
from upcard.rules.words import fold, one_line, signed

Row = tuple[int, list[str]]
"""A row's number as its owner sees it, and its cells."""

MOST_COLUMNS = 1_000
MOST_CELLS = 1_000_000
_TITLE_ROWS = 30
_TOTALS = {"total", "totals", "grand total", "subtotal", "sum", "average"}
_SIDES: dict[str, Side] = {"party": "party", "pc": "party", "player": "party"}
_SIDES |= {"ally": "ally", "friend": "ally", "friendly": "ally"}
_SIDES |= {"foe": "foe", "enemy": "foe", "hostile": "foe", "monster": "foe"}


def filled(rows: Sequence[Row]) -> list[Row]:
    """The rows that hold something, without the empty cells at their ends."""
    kept = []
    for number, row in rows:
        texts = [cell.strip() for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MOST_COLUMNS:
            raise Unreadable(f"A list can have at most {MOST_COLUMNS:,} columns.")
        if "".join(texts).strip("-:= "):
            kept.append((number, texts))
    return kept


def header(rows: Sequence[Row]) -> int | None:
    """Which row names the columns. Titles may stand above it."""
    sizes = [len(columns(row)) for _, row in islice(rows, _TITLE_ROWS)]
    if max(sizes, default=0) > 1:
        return sizes.index(max(sizes))
    return 0 if sizes and sizes[0] and (len(rows[0][1]) > 1 or "name" in fold(rows[0][1][0])) else None


def read_headed(rows: Sequence[Row], top: int, reading: Reading) -> list[Found]:
    headings = rows[top][1]
    where = columns(headings)
    records = {}
    for number, row in rows[top + 1 :]:
        with reading.at(f"row {number}"):
            record = {field: _cell(row, indexes, headings) for field, indexes in where.items()}
        repeated = sum(map(is_heading, record.values())) > 1 and row == headings
        if any(record.values()) and not repeated and not _is_aside(record["name"], row):
            records[number] = record
    note = []
    if "number" in where and "count" not in where:
        heading, leading = headings[where["number"][0]], where["number"] < where["name"]
        note = _number_as_count(list(records.values()), heading, leading)
    found = _read(records, reading, headings[where["initiative"][0]] if "initiative" in where else "")
    return [replace(first, notes=(*first.notes, *note)) for first in found[:1]] + found[1:]


def _number_as_count(records: list[Record], heading: str, leading: bool) -> list[str]:
    """“Number” or “#” says how many, unless it may only number the rows. Gives a note if that is unclear."""
    numbers = [record["number"] for record in records]
    rising = sorted(set(numbers), key=lambda text: (len(text), text))
    # Row numbers may have been sorted out of order or, before the names, have lost a row.
    labels = len(rising) == len(numbers) and (
        _counts_up(rising) or (leading and len(numbers) > 1 and numbers == rising)
    )
    if not labels:
        for record in records:
            record["count"] = record["number"]
    elif len(numbers) == 2 or not _counts_up(numbers):
        return [f"“{one_line(heading)}” is taken to number the rows. If it says how many, head it “Count”."]
    return []


def _cell(row: list[str], indexes: list[int], headings: list[str]) -> str:
    values = {row[index] for index in indexes if index < len(row) and row[index]}
    if len(values) > 1:
        raise Unreadable(f"Two columns are headed “{headings[indexes[0]]}”, and they differ. Rename one.")
    return values.pop() if values else ""


def without_margin(rows: list[Row]) -> list[Row]:
    """The rows without the columns before the names that are empty or only number them."""
    while rows and all(len(row) > 2 for _, row in rows):
        margin = [row[0] for _, row in rows]
        if any(margin) and not _counts_up(margin):
            break
        rows = [(number, row[1:]) for number, row in rows]
    return rows


def is_bare(rows: Sequence[Row]) -> bool:
    """Whether the rows are names with figures after them."""
    named = any(len(row) > 1 and _is_number(row[1]) and not _is_number(row[0]) for _, row in rows)
    return named and all(cells.draw(cell) or _is_number(cell) for _, row in rows for cell in row[2:5])


def read_bare(rows: Sequence[Row], reading: Reading) -> list[Found]:
    """With no header, the columns are a name, a bonus and perhaps advantage."""
    fields = ("name", "initiative", "advantage")
    rows = [(number, row) for number, row in rows if not _is_aside(row[0], row)]
    if any(len(row) > len(fields) or not all(map(cells.draw, row[2:])) for _, row in rows):
        why = "Without a header the columns could be anything. Add one, such as “Name, Bonus, HP, AC”."
        raise Unreadable(reading.placed("", why))
    return _read({number: dict(zip(fields, row, strict=False)) for number, row in rows}, reading, "")


def _is_aside(name: str, row: list[str]) -> bool:
    """A comment, or a row of totals."""
    return (row[0].startswith("#") and len(row) == 1) or fold(name).rstrip(":") in _TOTALS


def _counts_up(texts: list[str]) -> bool:
    return any(texts == [str(start + step) for step in range(len(texts))] for start in (0, 1))


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d+([+-]\d*d\d+)*", cells.plain(cell)))


def _read(records: dict[int, Record], reading: Reading, heading: str) -> list[Found]:
    listed = list(records.values())
    scores = are_scores(listed, reading.bestiary)
    has_bonuses = any(cells.plain(record.get("bonus", "")) for record in listed)
    doubted = not has_bonuses and may_be_rolls(listed, scores, reading.bestiary)
    found = []
    for number, record in records.items():
        place = f"row {number}"
        with reading.at(place):
            set_aside = record.pop("initiative", "") if has_bonuses or doubted else ""
            entry, notes = _entry(record, place)
            if not record["name"]:
                each = reading.stated(replace(entry, bonus=None), place, "This row has no name.")
            elif doubted and cells.plain(set_aside):
                each = _old_roll(as_lair(entry), place, set_aside, heading, reading)
            elif not entry.ready and (dex := dexterity(record, scores)) is not None:
                each = _by_dexterity(entry, dex, place, record, scores, reading)
            else:
                each = reading.look_up(as_lair(entry), place)
        found.append(replace(each, notes=(*each.notes, *notes), library=len(records) > limits.COMBATANTS))
    return found


def _by_dexterity(
    entry: Entry, dex: int, place: str, record: Record, scores: bool | None, reading: Reading
) -> Found:
    if scores is None and dex != dexterity(record, True):
        why = "“Dex” may hold scores or modifiers. Head it “Dex Score” or “Dex Mod”."
        return reading.stated(entry, place, why)
    found = reading.look_up(replace(entry, bonus=Bonus(dex)), place)
    return replace(found, working=f"{signed(dex)} = Dex {signed(dex)}")


def _old_roll(entry: Entry, place: str, cell: str, heading: str, reading: Reading) -> Found:
    column = f"“{one_line(heading)}”" if heading else "The second column"
    why = (
        f"{column} may hold old rolls and not bonuses ({entry.name} has {cells.plain(cell)})."
        " If they are bonuses, head it “Bonus”; if not, head it “Roll” and add a Bonus or Dex column."
    )
    return replace(reading.stated(entry, place, why), old_roll=not entry.ready)


def _entry(record: Record, place: str) -> tuple[Entry, list[str]]:
    def cell(field: str) -> str:
        return record.get(field, "")

    def unclear(field: str, what: str) -> Unreadable:
        return Unreadable(f"“{one_line(cell(field))[:40]}” under {field} is not {what}.")

    def flag(field: str) -> bool:
        if (answer := cells.yes(cell(field))) is None and fold(cell(field)) != field:
            raise unclear(field, "yes or no")
        return answer is not False

    bonus, marked = cells.bonus(cell("bonus") or cell("initiative"))
    if (draw := cells.draw(cell("advantage"))) is None:
        raise unclear("advantage", "yes, no or dis")
    if (count := cells.whole(cell("count").lstrip("xX×"))) is None and cells.plain(cell("count")):
        raise unclear("count", "a whole number")
    for field in ("dex_modifier", "dex_score", "dex"):
        if bonus is None and cells.plain(cell(field)) and cells.dexterity(cell(field), score=True) is None:
            raise Unreadable(f"“{one_line(cell(field))[:40]}” is not a Dexterity. Write it like 14 or +2.")
    draws = (marked, draw, "disadvantage" if flag("disadvantage") else "plain")
    legendary = LEGENDARY_ACTIONS if cells.yes(cell("legendary")) else cells.whole(cell("legendary"))
    player = cells.yes(cell("player")) if cells.plain(cell("player")) else None
    entry = Entry(
        cell("name") or place.capitalize(),
        bonus,
        drawing("advantage" in draws, "disadvantage" in draws),
        hp=cells.whole(cell("hp")) or None,
        ac=cells.whole(cell("ac")),
        count=1 if count is None else count,
        side="party" if player else _SIDES.get(fold(cell("side")), None if player is None else "foe"),
        hidden=flag("hidden"),
        surprised=flag("surprised"),
        legendary=legendary or 0,
    )
    notes = [
        f"“{one_line(cell(field))[:40]}” in {place} is not a number, so it is not used for {what}."
        for field, what in (("hp", "hit points"), ("ac", "AC"))
        if cells.plain(cell(field)) and cells.whole(cell(field)) is None
    ]
    return entry, notes
