"""Text that holds several combatants: CSV and its kin, or one typed entry after another."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from upcard.roster import grid, typed
from upcard.roster.bestiary import Bestiary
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
    if found := read(text, Reading(bestiary, party)):
        return found
    raise Unreadable("There is nobody in that. Type a name, such as “6 goblins” or “Aria +3”.")


def read(text: str, reading: Reading) -> list[Found]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    with reading.at():
        if len(re.findall(r"(?m)^[\s,;]*+.", text[: text.rfind("\n")])) > MOST_ROWS:
            raise Unreadable(f"A list can have at most {MOST_ROWS:,} rows.")
        ways = [grid.filled(_rows(text, mark)) for mark in _SEPARATORS if mark == "," or mark in text]
    headed = [
        (len(columns(rows[top][1])), top, rows) for rows in ways if (top := grid.header(rows)) is not None
    ]
    if headed:
        _, top, rows = max(headed, key=lambda way: way[0])
        return grid.read_headed(rows, top, reading)
    for rows in ways:
        if (found := grid.read_bare(rows, reading)) is not None:
            return found
    return read_entries(list(enumerate(text.split("\n"), 1)), reading)


def read_rows(rows: list[grid.Row], reading: Reading) -> list[Found]:
    """The rows of a spreadsheet, which may be a table or a column of typed entries."""
    if (top := grid.header(rows)) is not None:
        return grid.read_headed(rows, top, reading)
    if (found := grid.read_bare(rows, reading)) is not None:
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
    entry = ""
    for piece in pieces:
        if entry and "name" in typed.understand(f"@0 {piece}".replace("@0 @", "@"), bestiary):
            yield entry
            entry = ""
        entry = f"{entry}, {piece}" if entry else piece
    yield entry
