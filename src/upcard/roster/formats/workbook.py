"""Lists in XLSX and ODS workbooks. Each sheet that holds one is a section."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from upcard.roster import grid, lists
from upcard.roster.found import Found
from upcard.roster.reading import MOST_ROWS, Reading
from upcard.rules import limits
from upcard.rules.errors import Unreadable

_MOST_PARTS = 1_000
_MOST_TEXT = 200_000_000
_TOO_BIG = "This workbook is too big, or has a cell far from the rest. Copy the list into a new one."


def read(data: bytes, reading: Reading) -> list[Found]:
    with reading.at():
        try:
            _check(data)
            sheets = _sheets(data)
        except (Unreadable, KeyboardInterrupt):
            raise
        except BaseException:  # A damaged file can make calamine panic, and that is no Exception.
            raise Unreadable(
                "This workbook is damaged or cut off. Save it again as XLSX or CSV UTF-8."
            ) from None
    headed = {name: rows for name, rows in sheets.items() if grid.header(rows) is not None}
    chosen = headed or dict(list(sheets.items())[:1])
    found = []
    for name, rows in chosen.items():
        if len(chosen) == 1:
            return lists.read_rows(rows, reading)
        section = reading.section(name)
        within = replace(reading, file=f"{reading.file}, sheet “{section}”")
        found += [replace(each, section=section) for each in lists.read_rows(rows, within)]
    return found


def _sheets(data: bytes) -> dict[str, list[grid.Row]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            values: Sequence[Sequence[object]] = book.get_sheet_by_name(
                about.name, load_merged_cells=False
            ).to_python(skip_empty_area=False, preserve_errors=True)
            if rows := grid.filled([(n, [_text(cell) for cell in row]) for n, row in enumerate(values, 1)]):
                sheets[about.name] = rows
    if sum(map(len, sheets.values())) > MOST_ROWS:
        raise Unreadable(f"A list can have at most {MOST_ROWS:,} rows.")
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(getattr(cell, "value", cell))  # An error such as #REF! has a value.


def _check(data: bytes) -> None:
    """Refuse a small file that would be huge once opened. calamine lays out every cell up to the last."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), archive.namelist()
        sheet = "xl/workbook.xml" in names or (
            "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
        )
        if not sheet:
            raise Unreadable(
                "This is a document or a zip archive, not a spreadsheet. Save the list as XLSX or CSV UTF-8."
            )
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > 2 * limits.FILE_BYTES:
            raise Unreadable(_TOO_BIG)
        extent = _Extent()
        for part in parts:
            content = archive.read(part)
            if part.filename.lower().endswith(".xml") or b"sheetData" in content:
                extent.measure(content)


class _Extent:
    """How many cells a workbook's sheets span, and how much text they could hold."""

    def __init__(self) -> None:
        self.spanned = self.filled = self.longest = self.text = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._grow(len(text))
        parser.EntityDeclHandler = lambda *_: self._grow(_MOST_TEXT + 1)
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("sheetData", "table"):
            self.spanned += self.height * self.width
            self.row = self.height = self.width = 0
        elif name in ("row", "table-row"):
            self.rows = max(int(attributes.get("table:number-rows-repeated", 1)), 1)
            self.row, self.column = int(attributes.get("r", self.row + self.rows)), 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self.columns = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
            self.column, self.text = self.column + self.columns, 0
            if address := re.fullmatch(
                r"([A-Z]{1,7})(\d+)", attributes.get("r", "").upper().replace("$", "")
            ):
                letters = reversed(address[1])
                self.column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))
                self.row = int(address[2])
            if any("value" in key for key in attributes):
                self._fill()
        elif name in ("v", "is"):
            self._fill()
        elif name == "si":
            self.text = 0
        elif tag == "text:s":
            self._grow(abs(int(attributes.get("text:c", 1))))

    def _fill(self) -> None:
        self.filled += self.rows * self.columns
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self._grow(0)

    def _grow(self, characters: int) -> None:
        self.text += characters
        self.longest = max(self.longest, self.text)
        if (
            self.spanned + self.height * self.width > grid.MOST_CELLS
            or self.longest * (self.filled + 1) > _MOST_TEXT
        ):
            raise Unreadable(_TOO_BIG)
