"""Laying pieces out on paper, so that they cut cleanly and each back lands behind its front."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from upcard.printing.job import ADVICE, Backs, Paper, Size
from upcard.printing.pieces import Drawing, Piece

# Every length is in millimetres.
Shape = tuple[float, float]
INCH = 25.4
PAPERS: dict[Paper, Shape] = {"a4": (210, 297), "letter": (8.5 * INCH, 11 * INCH)}
SIZES: dict[Size, Shape] = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "3x5": (3 * INCH, 5 * INCH),
}
MARKER: Shape = (1.5 * INCH, 1.5 * INCH)
MARGIN = INCH / 4  # what a home printer cannot reach
BLEED = 3  # colour beyond the outer cuts, so that a back printed a little askew shows no white edge
STRIP = 5.5  # for the ruler and the caption


def placed(drawing: Drawing, shape: Shape, x: float, y: float, turn: int = 0, bleed: float = 0) -> Drawing:
    """A drawing with its centre at x, y."""
    return {"drawing": drawing, "shape": shape, "x": x, "y": y, "turn": turn, "bleed": bleed}


@dataclass(frozen=True)
class Grid:
    """Pieces edge to edge, so that one cut serves two. The page is upright; the pieces may lie down."""

    paper: Paper
    backs: Backs
    shape: Shape
    sideways: bool
    columns: int
    rows: int
    strip_below: bool

    @classmethod
    def fullest(cls, paper: Paper, backs: Backs, shape: Shape) -> "Grid":
        def grid(sideways: bool, strip_below: bool) -> Grid:
            width, height = (side - 2 * (MARGIN + BLEED) for side in PAPERS[paper])
            # The strip is allowed for on both sides, to keep the grid centred.
            width, height = (width, height - 2 * STRIP) if strip_below else (width - 2 * STRIP, height)
            width = width / 2 - BLEED if backs == "fold" else width
            across, down = shape[::-1] if sideways else shape
            return cls(paper, backs, shape, sideways, int(width // across), int(height // down), strip_below)

        return max((grid(*way) for way in product((False, True), (True, False))), key=lambda grid: grid.holds)

    @property
    def holds(self) -> int:
        return self.columns * self.rows

    def pages(self, pieces: Sequence[Piece], caption: str) -> Iterator[Drawing]:
        starts = range(0, len(pieces), self.holds)
        for number, start in enumerate(starts, 1):
            words = f"{caption} · Sheet {number} of {len(starts)} · {ADVICE[self.backs]}"
            yield from self._sheet(pieces[start : start + self.holds], words)

    def _sheet(self, pieces: Sequence[Piece], caption: str) -> Iterator[Drawing]:
        width, height = PAPERS[self.paper]
        across, down = self.shape[::-1] if self.sideways else self.shape
        block = self.columns * across
        left = width / 2 - BLEED - block if self.backs == "fold" else (width - block) / 2
        top = (height - self.rows * down) / 2
        turn = 90 if self.sideways else 0
        fronts, backs = [], []
        corners: set[tuple[int, int]] = set()
        for place, piece in enumerate(pieces):
            row, column = divmod(place, self.columns)
            x, y = left + (column + 0.5) * across, top + (row + 0.5) * down
            fronts.append(placed(piece.front, self.shape, x, y, -turn, BLEED / 2))
            # A fold down the middle and a flip on the long edge are the same mirror.
            backs.append(placed(piece.back, self.shape, width - x, y, turn, BLEED))
            corners.update(product((column, column + 1), (row, row + 1)))
        marks = {
            "corners": [(left + column * across, top + row * down) for column, row in sorted(corners)],
            "reach": BLEED,
            "margin": MARGIN,
            "caption": caption,
            "below": self.strip_below,
            "ruler": (50, 5, "50 mm") if self.paper == "a4" else (2 * INCH, 4, "2 inches"),
            "fold": self.backs == "fold",
        }
        yield {"kind": "sheet", "pieces": fronts + backs if self.backs == "fold" else fronts, "marks": marks}
        if self.backs == "duplex":
            yield {"kind": "sheet", "pieces": backs, "marks": None}
