"""A list in rows and columns, from a spreadsheet or from text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from upcard.roster import cells
from upcard.roster.bestiary import LEGENDARY_ACTIONS
from upcard.roster.columns import columns, is_heading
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
Record = dict[str, str]

MOST_COLUMNS = 1_000
ADD_HEADER = "Add a first row such as “Name, Bonus, HP, AC”."
_TITLE_ROWS = 30
_TOTALS = {"total", "totals", "grand total", "subtotal", "sum", "average"}
_SIDES: dict[str, Side] = {"party": "party", "pc": "party", "player": "party"}
_SIDES |= {"ally": "ally", "friend": "ally", "friendly": "ally"}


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
        if row[0].startswith("#") and len(row) == 1:
            continue
        with reading.at(f"row {number}"):
            record = {field: _cell(row, indexes, headings) for field, indexes in where.items()}
        repeated = sum(map(is_heading, record.values())) > 1 and row == headings
        if any(record.values()) and not repeated and fold(record["name"]).rstrip(":") not in _TOTALS:
            records[number] = record
    return _read(records, reading, headings[where["initiative"][0]] if "initiative" in where else "")


def _cell(row: list[str], indexes: list[int], headings: list[str]) -> str:
    values = {row[index] for index in indexes if index < len(row) and row[index]}
    if len(values) > 1:
        raise Unreadable(f"Two columns are headed “{headings[indexes[0]]}”, and they differ. Rename one.")
    return values.pop() if values else ""


def read_bare(rows: Sequence[Row], reading: Reading) -> list[Found] | None:
    """Rows with no header: a name, a bonus and perhaps advantage. None if they are not of that shape."""
    wide = [row for _, row in rows if len(row) > 1]
    while (
        wide and all(not row[0] or row[0].isdecimal() for row in wide) and all(len(row) > 2 for row in wide)
    ):
        if any(row[0] for row in wide) and not _counts_up([row[0] for row in wide]):
            break
        rows = [(number, row[1:] or row) for number, row in rows]
        wide = [row[1:] for row in wide]
    if not any(_is_number(row[1]) and not _is_number(row[0]) for row in wide):
        return None
    rest = [cell for row in wide for cell in row[2:] if cell]
    if not all(cells.draw(cell) or _is_number(cell) for cell in rest):
        return None
    if any(len(row) > 3 for row in wide) or not all(map(cells.draw, rest)):
        raise Unreadable(reading.placed("", f"Without a header the columns could be anything. {ADD_HEADER}"))
    fields = ("name", "initiative", "advantage")
    records = {number: dict(zip(fields, row, strict=False)) for number, row in rows if row[0][:1] != "#"}
    return _read(records, reading, "")


def _counts_up(texts: list[str]) -> bool:
    return any(texts == [str(start + step) for step in range(len(texts))] for start in (0, 1))


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d+([+-]\d*d\d+)*", cells.plain(cell)))


def _read(records: dict[int, Record], reading: Reading, heading: str) -> list[Found]:
    scores = any((cells.whole(record.get("dex", "")) or 0) > 7 for record in records.values())
    if not scores and any(cells.whole(record.get("dex", "")) in (6, 7) for record in records.values()):
        scores = all((cells.whole(record.get("dex", "")) or 0) > 2 for record in records.values())
    has_bonuses = any(cells.plain(record.get("bonus", "")) for record in records.values())
    rolls = has_bonuses or _may_be_rolls(list(records.values()), scores, reading)
    found = []
    for number, record in records.items():
        place = f"row {number}"
        with reading.at(place):
            doubt = record.pop("initiative", "") if rolls else ""
            dex = _dexterity(record, scores)
            entry, notes = _entry(record, place)
            if not record["name"]:
                each = reading.stated(replace(entry, bonus=None), place, "This row has no name.")
            elif entry.ready or (dex is None and (has_bonuses or not cells.plain(doubt))):
                each = reading.look_up(as_lair(entry), place)
            elif has_bonuses or not cells.plain(doubt):
                each = reading.look_up(replace(entry, bonus=Bonus(dex or 0)), place)
                each = replace(each, working=f"{signed(dex or 0)} = Dex {signed(dex or 0)}")
            else:
                each = _old_roll(as_lair(entry), place, doubt, heading, reading)
        found.append(replace(each, notes=(*each.notes, *notes), library=len(records) > limits.COMBATANTS))
    return found


def _old_roll(entry: Entry, place: str, cell: str, heading: str, reading: Reading) -> Found:
    column = f"“{one_line(heading)}”" if heading else "The second column"
    why = (
        f"{column} may hold old rolls and not bonuses ({entry.name} has {cells.plain(cell)})."
        " If they are bonuses, head the column “Bonus”; if not, add a column that is."
    )
    return replace(reading.stated(entry, place, why), old_roll=not entry.ready)


def _may_be_rolls(records: list[Record], scores: bool, reading: Reading) -> bool:
    """Whether a bare initiative column could as well be the totals of an earlier fight."""
    numbers = []
    for record in records:
        text = cells.plain(record.get("initiative", ""))
        if "+" in text:
            return False
        if re.fullmatch(r"-?\d{1,9}([.,]\d+)?", text):
            numbers.append((int(re.split("[.,]", text)[0]), record))
    if not numbers or (max(n for n, _ in numbers) < 7):
        return False
    unexplained = [
        number
        for number, record in numbers
        if number != _dexterity(record, scores)
        and not ((known := reading.bestiary.find(record["name"])) and known.entry.bonus == _flat(number))
    ]
    # Hardly any roll comes to less than 0, and few bonuses reach 10.
    highest = 12 if min(number for number, _ in numbers) < 0 else 9
    return bool(unexplained) and (max(unexplained) > highest or sum(unexplained) >= 7 * len(unexplained))


def _flat(number: int) -> Bonus | None:
    return Bonus(number) if abs(number) <= limits.BONUS else None


def _dexterity(record: Record, scores: bool) -> int | None:
    for field, score in (("dex_modifier", False), ("dex_score", True), ("dex", scores)):
        if (modifier := cells.dexterity(record.get(field, ""), score=score)) is not None:
            return modifier
    return None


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
    draws = (marked, draw, "disadvantage" if flag("disadvantage") else "plain")
    legendary = LEGENDARY_ACTIONS if cells.yes(cell("legendary")) else cells.whole(cell("legendary"))
    entry = Entry(
        cell("name") or place.capitalize(),
        bonus,
        drawing("advantage" in draws, "disadvantage" in draws),
        hp=cells.whole(cell("hp")) or None,
        ac=cells.whole(cell("ac")),
        count=1 if count is None else count,
        side="party" if cells.yes(cell("player")) else _SIDES.get(fold(cell("side"))),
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
