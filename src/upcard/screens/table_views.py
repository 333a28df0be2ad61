"""A table as it stands, with each viewer's view of it."""

from typing import Protocol

from upcard.caching import cached_property
from upcard.play import Key, Role, Saved, Seating
from upcard.play.requests import Request
from upcard.rules.viewer import GM, PLAYERS
from upcard.screens.frames.pickers import Target, targets_of
from upcard.views.view import Known, View, known, view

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
        return sorted([(one.shown, one.id) for one in self.saved.table.combatants if one.hero])

    @cached_property
    def players_targets(self) -> list[Target]:
        return targets_of(self.players_view.combatants)

    def view_for(self, key: Key) -> View:
        return view(self.saved.table, self.seating.viewer(key))
