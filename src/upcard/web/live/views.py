"""A table as it stands, with each viewer's view of it."""

from collections.abc import Sequence
from functools import cached_property

from upcard.play import Key, Saved, Seating
from upcard.play.requests import Request
from upcard.rules.rows import Rows
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.rules.views import Row, View, own_rows, view, view_of
from upcard.web.addresses import Site
from upcard.web.live.pickers import Target, targets_of


class TableViews:
    """A table at one moment. Each view is built once, and only if wanted."""

    def __init__(self, saved: Saved, seating: Seating, site: Site) -> None:
        self.saved, self.seating, self.site = saved, seating, site
        self._rows: dict[Viewer, Rows] = {}
        self.only_turns = False
        """Nothing but turns has changed since the moment that it follows."""

    def follow(self, earlier: "TableViews") -> None:
        """Take over from the moment before whatever has not changed, which after most moves is nearly all."""
        self._rows = {viewer: Rows(self.saved.table, viewer, rows) for viewer, rows in earlier._rows.items()}
        self.only_turns = self.seating is earlier.seating and self.saved.table.only_turns_since(
            earlier.saved.table
        )

    @cached_property
    def gm_view(self) -> View:
        return view_of(self._rows_for(GM))

    @cached_property
    def players_view(self) -> View:
        return view_of(self._rows_for(PLAYERS))

    @cached_property
    def requests(self) -> list[Request]:
        return self.seating.requests(self.saved.table)

    @cached_property
    def heroes(self) -> list[tuple[str, str]]:
        """Names and ids."""
        return sorted([(row.name, row.id) for row in self._heroes_rows])

    @cached_property
    def players_targets(self) -> list[Target]:
        return targets_of(self.players_view.combatants)

    def view_for(self, key: Key) -> View:
        viewer = self.seating.viewer(key)
        if viewer.gm:
            return self.gm_view
        return view(self.saved.table, viewer) if viewer.owns else self.players_view

    def own_rows(self, viewer: Viewer) -> Sequence[Row]:
        """With cards face up, a player knows no more of their heroes than everyone does."""
        if self.players_view.face_down or not viewer.owns.isdisjoint(self._companions_and_owners):
            return own_rows(self.saved.table, viewer)
        return [row for row in self._heroes_rows if row.id in viewer.owns]

    @cached_property
    def _heroes_rows(self) -> list[Row]:
        public = self._rows_for(PLAYERS)
        return [public.row(one) for one in self.saved.table.combatants if one.hero]

    @cached_property
    def _companions_and_owners(self) -> set[str]:
        return {who for one in self.saved.table.combatants if one.owner for who in (one.id, one.owner)}

    def _rows_for(self, viewer: Viewer) -> Rows:
        if not (rows := self._rows.get(viewer)):
            rows = self._rows[viewer] = Rows(self.saved.table, viewer)
        return rows
