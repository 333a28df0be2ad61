"""A table as it stands, with each viewer's view of it."""

from collections.abc import Sequence
from typing import Protocol

from upcard.caching import cached_property
from upcard.play import Key, Role, Saved, Seating
from upcard.play.requests import Request
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.screens.frames.pickers import Target, targets_of
from upcard.views.rows import Row
from upcard.views.view import Known, View, known, own_rows, view

_BIG = 100


class Addresses(Protocol):
    """Where players reach the table."""

    @property
    def serverless(self) -> bool: ...
    @property
    def code_page(self) -> str: ...
    def link(self, role: Role, key: str) -> str: ...


class TableViews:
    """A table at one moment. Each view is built once, and only if wanted."""

    def __init__(self, saved: Saved, seating: Seating, site: Addresses) -> None:
        self.saved, self.seating, self.site = saved, seating, site

    @property
    def big(self) -> bool:
        """Whether it may be slow to draw."""
        return len(self.saved.table.combatants) + len(self.saved.table.effects) > _BIG

    @cached_property
    def gm_view(self) -> Known:
        return known(self.saved.table, GM)

    @cached_property
    def players_view(self) -> Known:
        return known(self.saved.table, PLAYERS)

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
        return view(self.saved.table, self.seating.viewer(key))

    def own_rows(self, viewer: Viewer) -> Sequence[Row]:
        """With cards face up, a player knows no more of their heroes than everyone does."""
        if self.players_view.face_down or not viewer.owns.isdisjoint(self._companions_and_owners):
            return own_rows(self.saved.table, viewer)
        return [row for row in self._heroes_rows if row.id in viewer.owns]

    @cached_property
    def _heroes_rows(self) -> list[Row]:
        rows = {row.id: row for row in (*self.players_view.combatants, *self.players_view.away)}
        return [rows[one.id] for one in self.saved.table.combatants if one.hero]

    @cached_property
    def _companions_and_owners(self) -> set[str]:
        return {who for one in self.saved.table.combatants if one.owner for who in (one.id, one.owner)}
