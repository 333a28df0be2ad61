"""The part of a screen that only the TV and the watch link have."""

from collections.abc import Sequence

from upcard.rules.terms import Edition
from upcard.screens.frames.frame import Frame, Piece
from upcard.screens.table_views import TableViews


class _TvPiece(Piece):
    template = "pieces/tv"


class Invite(_TvPiece):
    address: str
    code: str
    link: str


class Conditions(_TvPiece):
    """Those of whoever is up."""

    names: Sequence[str]
    edition: Edition


def add_tv(frame: Frame, views: TableViews, code: str) -> None:
    """With a join code, it invites players between fights."""
    seen, site = views.players_view, views.site
    frame.add("invite", Invite(site.code_page, code, code and site.link("join", code)))
    names = {
        it.condition: None
        for row in seen.combatants
        if row.id == seen.up_id
        for it in row.effects
        if it.condition
    }
    frame.add("conditions", Conditions(list(names), seen.settings.edition))
