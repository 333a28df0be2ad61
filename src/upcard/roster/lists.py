"""Text that holds several combatants: CSV and its kin, or one typed entry after another."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from upcard.monsters.bestiary import Bestiary
from upcard.roster import grid, typed
from upcard.roster.columns import columns, is_heading
from upcard.roster.found import Found
from upcard.roster.reading import MOST_ROWS, Reading
from upcard.rules import limits
from upcard.rules.errors import Unreadable

_SEPARATORS = "\t;,|"
_BULLET = re.compile(r"^(?:[-*•] (?:\[.\] )?(?!\d+$)|\d+[.)] )")
# Separators inside quotes, brackets or a number such as 1,200 do not part entries.
_PIECE = re.compile(r'(?:"[^"]*"|“[^”]*”|\([^()]*\)|(?<=\d),(?=\d{3}\b)|[^,;\t])+')


def read_lines(text: str, bestiary: Bestiary, *, party: bool = False) -> list[Found]:
    """What is typed or pasted into one box: entries, or rows from a spreadsheet."""
    if len(text) > limits.FILE_BYTES:
        raise Unreadable(f"That is more than {limits.FILE_BYTES // 1_000_000} MB of text.")
    if found := read(unwrapped(text), Reading(bestiary, party)):
        return found
    raise Unreadable("There is nobody in that. Type a name, such as “6 goblins” or “Aria +3”.")


def unwrapped(text: str) -> str:
    """The text without a Markdown fence around it or Excel's "sep=" line, and with its line numbers kept."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if fence := re.match(r"(\s*+)```(?!encounter)\w*", text):
        text = fence[1] + text[fence.end() :].removesuffix("```")
    return re.sub(r"^sep=.\n", "\n", text)


def read(text: str, reading: Reading) -> list[Found]:
    text = text.rstrip("\n\t ,;")
    with reading.at():
        if text.count("\n") > 10 * MOST_ROWS or len(re.findall(r"(?m)^[ \t,;]*+.", text)) > MOST_ROWS + 1:
            raise Unreadable(f"A list can have at most {MOST_ROWS:,} rows.")
        if max(map(text.count, _SEPARATORS)) > grid.MOST_CELLS:
            raise Unreadable(f"A list can have at most {grid.MOST_CELLS:,} cells.")
        ways = {mark: grid.filled(_rows(text, mark)) for mark in _SEPARATORS if mark == "," or mark in text}
    tops = {mark: top for mark, rows in ways.items() if (top := grid.header(rows)) is not None}
    if tops:
        mark = max(tops, key=lambda mark: len(columns(ways[mark][tops[mark]][1])))
        _check_quotes(text, mark, reading)
        _check_widths(_rows(text, mark)[ways[mark][tops[mark]][0] - 1 :], mark, reading)
        return grid.read_headed(ways[mark], tops[mark], reading)
    for mark, rows in ways.items():
        if (found := _read_bare(rows, reading)) is not None:
            _check_quotes(text, mark, reading)
            return found
    return read_entries(list(enumerate(text.split("\n"), 1)), reading)


def _check_quotes(text: str, mark: str, reading: Reading) -> None:
    """A quotation mark that is never closed swallows the rows after it."""
    lines = io.StringIO(text).readlines()
    reader, start = csv.reader(lines, delimiter=mark, skipinitialspace=True), 0
    for number, _ in enumerate(reader, 1):
        row, start = lines[start : reader.line_num], reader.line_num
        try:
            if len(row) > 1:
                next(csv.reader(row, delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error:
            why = "A quotation mark in this row is never closed. Close it, or take it out."
            raise Unreadable(reading.placed(f"row {number}", why)) from None


def _check_widths(rows: list[grid.Row], mark: str, reading: Reading) -> None:
    """A stray comma pushes the figures after it under the wrong headings."""
    headings = rows[0][1]
    for number, row in rows:
        if is_heading(headings[-1]) and "".join(row[len(headings) :]).strip():
            why = f"This row has more cells than the header. Put quotes round any cell that holds a “{mark}”."
            raise Unreadable(reading.placed(f"row {number}", why))


def _read_bare(rows: list[grid.Row], reading: Reading) -> list[Found] | None:
    """Rows with no header. None if they are typed entries, such as "Assassin hidden, +3"."""
    rows = grid.without_margin(rows)
    if not grid.is_bare(rows) or any(_says_more(row[0], reading.bestiary) for _, row in rows):
        return None
    return grid.read_bare(rows, reading)


def _says_more(name: str, bestiary: Bestiary) -> bool:
    try:
        return typed.understand(name, bestiary).keys() != {"name"}
    except Unreadable:
        return False


def read_rows(rows: list[grid.Row], reading: Reading) -> list[Found]:
    """The rows of a spreadsheet, which may be a table or a column of typed entries."""
    if (top := grid.header(rows)) is not None:
        return grid.read_headed(rows, top, reading)
    if (found := _read_bare(rows, reading)) is not None:
        return found
    return read_entries([(number, "\t".join(row)) for number, row in rows], reading)


def _rows(text: str, separator: str) -> list[grid.Row]:
    try:
        return list(enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1))
    except csv.Error:
        raise Unreadable(
            "This is not a list of combatants, or a quotation mark in it is never closed."
        ) from None


def read_entries(lines: Sequence[tuple[int, str]], reading: Reading) -> list[Found]:
    """Typed entries, one or more to a line. Headings and comments are passed over."""
    found: list[Found] = []
    for number, line in lines:
        line = _BULLET.sub("", line.strip())
        if not line.strip("-=*_,; ") or line.startswith("#") or line.endswith(":"):
            continue
        place = f"line {number}" if reading.file or len(lines) > 1 else ""
        with reading.at(place):
            entries = list(_entries(line, reading.bestiary))
            if len(found) + len(entries) > MOST_ROWS:
                raise Unreadable(f"A list can have at most {MOST_ROWS:,} entries.")
        found += [typed.read(entry, reading, place) for entry in entries]
    return found


def _entries(line: str, bestiary: Bestiary) -> Iterator[str]:
    """Part a line at its commas, except before words that name nobody: "Aria, +3, adv" is one entry."""
    if len(line) > 10 * typed.LONGEST:
        raise Unreadable("This line is too long to be a list of combatants.")
    pieces = [piece.strip() for piece in _PIECE.findall(line) if piece.strip()]
    if sum(map(is_heading, pieces)) > 1:
        raise Unreadable("This looks like a header, but no column in it is headed “Name”.")
    if len(pieces) > 1 and bestiary.find(line):
        pieces = [line]
    entry, named = "", False
    for piece in pieces:
        names_someone = typed.names_someone(piece, bestiary)
        if named and names_someone:
            yield entry
            entry = ""
        named |= names_someone
        entry = f"{entry}, {piece}" if entry else piece
    yield entry
