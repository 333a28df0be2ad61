"""A table as it stands, with each viewer's view of it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from upcard.play import Key, Saved, Seating
from upcard.play.requests import Request
from upcard.rules.rows import Rows
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.rules.views import Row, View, own_rows, view, view_of
from upcard.web.addresses import Site

T = TypeVar("T")


class TableViews:
    """A table at one moment. Each view is built once, and only if wanted."""

    def __init__(self, saved: Saved, seating: Seating, site: Site) -> None:
        self.saved, self.seating, self.site = saved, seating, site
        self._rows: dict[Viewer, Rows] = {}
        self._made: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def follow(self, earlier: "TableViews") -> None:
        """Take over from the moment before whatever has not changed, which after most moves is nearly all."""
        self._rows = {viewer: Rows(self.saved.table, viewer, rows) for viewer, rows in earlier._rows.items()}
        if self.seating == earlier.seating:
            self.seating, self._made = earlier.seating, earlier._made

    def reused(self, whose: Hashable, make: Callable[..., T], *facts: Any) -> T:
        """`make(*facts)`, or what it last gave for this screen if the facts are the same."""
        last = self._made.get((whose, make))
        if not last or last[0] != facts:
            last = self._made[whose, make] = facts, make(*facts)
        result: T = last[1]
        return result

    @cached_property
    def gm_view(self) -> View:
        return view_of(self._rows_for(GM))

    @cached_property
    def players_view(self) -> View:
        return view_of(self._rows_for(PLAYERS))

    @cached_property
    def requests(self) -> list[Request]:
        return self.seating.requests(self.saved.table)

    def view_for(self, key: Key) -> View:
        viewer = self.seating.viewer(key)
        if viewer.gm:
            return self.gm_view
        return view(self.saved.table, viewer) if viewer.owns else self.players_view

    def own_rows(self, viewer: Viewer) -> Sequence[Row]:
        """With cards face up, a player knows no more of their heroes than everyone does."""
        table, public = self.saved.table, self._rows_for(PLAYERS)
        own = [one for one in table.combatants if one.id in viewer.owns or one.owner in viewer.owns]
        if public.face_down or not all(one.hero for one in own):
            return own_rows(table, viewer)
        return list(map(public.row, own))

    def _rows_for(self, viewer: Viewer) -> Rows:
        if not (rows := self._rows.get(viewer)):
            rows = self._rows[viewer] = Rows(self.saved.table, viewer)
        return rows
