"""Drawing bars and heat maps to fit a terminal."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from upcard.odds.figures import SHADES, percent

_GOLD = "#c9a24b"
# From the card's back to its face. Figures set their ink too, so they read on a dark terminal or a light one.
_COLOURS = ("#26224a", "#4a3f7a", "#7a5c8a", "#b98a5a", "#dcb455", "#f8e3a0")
_STYLES = ("dim", *(f"{'#fbf6e9' if at < 3 else '#1d1a2b'} on {back}" for at, back in enumerate(_COLOURS)))
_MARKS = " ▁▂▃▅▆█"
_NAME = 24


class Cell(NamedTuple):
    text: str
    short: str
    """For when the text does not fit."""
    shade: int


Row = Sequence[Cell | None]


class Page:
    def __init__(self, console: Console, *, numbers: bool) -> None:
        self.console, self.numbers, self.begun = console, numbers, False
        self.colour = bool(console.color_system) and not (console.no_color or numbers)

    def title(self, text: str) -> None:
        if self.begun:
            self.console.print()
        self.begun = True
        self._wrapped(Text(text, "bold"))

    def say(self, *sentences: str) -> None:
        for sentence in filter(None, sentences):
            self._wrapped(Text(sentence))

    def bars(
        self,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        lengths: Sequence[Fraction],
        *,
        full: Fraction | None = None,
        words: int = 0,
    ) -> None:
        """A table with a bar after each name. Its last `words` columns are text, and the others figures."""
        widths = [max(map(cell_len, column)) for column in zip(heads, *rows, strict=True)]
        name = min(widths[0], max(_NAME, self.console.width - sum(widths[1:]) - 2 * len(heads) - 10))
        room = max(8, min(30, self.console.width - name - sum(widths[1:]) - 2 * len(heads)))
        table = Table(box=None, pad_edge=False, header_style="dim")
        table.add_column(Text(heads[0]), max_width=name, overflow="fold")
        if not self.numbers:
            table.add_column(width=room, style=_GOLD, no_wrap=True)
        for index, head in enumerate(heads[1:], 1):
            figure = index < len(heads) - words
            wraps = index == len(heads) - 1 and not figure
            table.add_column(Text(head), justify="right" if figure else "left", no_wrap=not wraps)
        for (label, *cells), length in zip(rows, lengths, strict=True):
            bar = [] if self.numbers else [_bar(length / (full or max(lengths)), room)]
            table.add_row(*map(Text, (label, *bar, *cells)))
        self.console.print(table)

    def grid(self, labels: Sequence[str], rows: Sequence[Row], peak: Fraction | None = None) -> None:
        """Everyone against everyone. Columns go by name if there is room, and otherwise by number."""
        if sum(max(cell_len(label), 5) + 2 for label in labels) + _widest(labels) <= self.console.width:
            widths = [max(cell_len(label), 5) + 2 for label in labels]
            self._block(labels, labels, rows, widths, short=False)
        else:
            numbers = [str(number) for number in range(1, len(labels) + 1)]
            numbered = [f"{n:>{len(numbers[-1])}} {label}" for n, label in zip(numbers, labels, strict=True)]
            self.heat(numbered, [numbers], rows, peak)

    def heat(
        self,
        labels: Sequence[str],
        headings: Sequence[Sequence[str]],
        rows: Sequence[Row],
        peak: Fraction | None = None,
    ) -> None:
        """The fullest form that fits. Only chances, which have a `peak`, can shrink to shades alone."""
        room, columns = self.console.width - _widest(labels), len(rows[0])
        cells = [cell for row in rows for cell in row if cell]
        forms = [
            (
                short,
                heads,
                gap + max(map(len, [*heads, *(cell.short if short else cell.text for cell in cells)])),
            )
            for short, gap in ((False, 2), (False, 1), (True, 1))
            for heads in headings
        ]
        forms = forms[: 2 * len(headings)] if self.numbers else forms
        short, heads, width = next((form for form in forms if form[2] * columns <= room), forms[-1])
        if width * columns > room and peak and not self.numbers:
            self._shades(labels, rows, peak)
            return
        across = max(1, room // width)
        for start in range(0, columns, across):
            part = slice(start, start + across)
            self._block(labels, heads[part], [row[part] for row in rows], [width] * len(heads[part]), short)

    def _block(
        self, labels: Sequence[str], heads: Sequence[str], rows: Sequence[Row], widths: list[int], short: bool
    ) -> None:
        pad = " " * (min(widths) > 5)
        top = (f"{head}{pad}" for head in heads)
        line = "".join(" " * (width - cell_len(head)) + head for head, width in zip(top, widths, strict=True))
        self._line("", labels, Text(line, "dim"))
        for label, row in zip(labels, rows, strict=True):
            text = Text()
            for cell, width in zip(row, widths, strict=True):
                figure = "–" if cell is None else cell.short if short else cell.text
                if cell and pad and not (self.colour or self.numbers):
                    figure = f"{figure}{_MARKS[cell.shade]}"
                else:
                    figure += pad
                text.append(figure.rjust(width), _STYLES[cell.shade] if cell and self.colour else "")
            self._line(label, labels, text)

    def _shades(self, labels: Sequence[str], rows: Sequence[Row], peak: Fraction) -> None:
        columns = len(rows[0])
        room = max(10, self.console.width - _widest(labels) - 1)
        width = max(1, room // columns)
        across = columns if columns <= room else room // 10 * 10
        for start in range(0, columns, across):
            ticks = range(start + 1, min(columns, start + across) + 1, 5)
            self._line(
                "", labels, Text(" " + "".join(str(tick).ljust(5 * width) for tick in ticks).rstrip(), "dim")
            )
            for label, row in zip(labels, rows, strict=True):
                swatches = (
                    self._swatch(cell.shade if cell else 0, width) for cell in row[start : start + across]
                )
                self._line(label, labels, Text.assemble(" ", *swatches))
        key = Text("Up to")
        for shade in range(1, SHADES + 1):
            most = percent(peak * shade / SHADES) if shade < SHADES else "more"
            key.append_text(Text.assemble("  ", self._swatch(shade, 2), " ", most))
        self._wrapped(key)
        self._wrapped(Text("Add --numbers for the figures.", "dim"))

    def _swatch(self, shade: int, width: int) -> Text:
        return (
            Text("█" * width, _COLOURS[shade - 1]) if self.colour and shade else Text(_MARKS[shade] * width)
        )

    def _line(self, label: str, labels: Sequence[str], rest: Text) -> None:
        width = _widest(labels)
        # The end of a name is what tells one goblin from another, so a long one loses its middle.
        name = Text(label)
        if name.cell_len > width:
            name.truncate(width - cell_len(label[-6:]), overflow="ellipsis")
            name.append(label[-6:])
        name.pad_right(width - name.cell_len)
        self.console.print(name + rest, soft_wrap=True)

    def _wrapped(self, text: Text) -> None:
        self.console.print(text, soft_wrap=not self.console.is_terminal)


def _widest(labels: Sequence[str]) -> int:
    return min(_NAME, max(map(cell_len, labels)))


def _bar(share: Fraction, room: int) -> str:
    whole, eighths = divmod(max(round(share * room * 8), share > 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
