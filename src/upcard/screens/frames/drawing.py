"""Drawing by hand: the fanned deck that covers a screen, and who is to draw from it."""

from collections.abc import Sequence

from upcard.screens.frames.frame import Frame, Piece
from upcard.views.rows import Row
from upcard.wording import phrases


class _DrawPiece(Piece):
    template = "pieces/draw"


class Fan(_DrawPiece):
    """The page itself puts the drawn card in it, so it is drawn again only if it comes or goes."""

    wanted: bool
    shared: bool
    """The screen is passed from one player to the next."""


class Drawers(_DrawPiece):
    rows: Sequence[Row]


def add_drawing(frame: Frame, rows: Sequence[Row], *, wanted: bool, shared: bool) -> None:
    undrawn = [row for row in rows if row.undrawn and row.side == "party"] if wanted else ()
    frame.add("draw", Fan(wanted, shared))
    frame.add("drawers", Drawers([each[0] for each in phrases.sharing(undrawn)] if undrawn else []))
