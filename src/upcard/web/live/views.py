"""A table as it stands, with each viewer's view of it."""

from functools import cached_property

from upcard.play import Key, Saved, Seating
from upcard.rules.viewer import GM, PLAYERS
from upcard.rules.views import View, view
from upcard.web.addresses import Site


class TableViews:
    """A table at one moment. Each view is built once, and only if wanted."""

    def __init__(self, saved: Saved, seating: Seating, site: Site) -> None:
        self.saved, self.seating, self.site = saved, seating, site

    @cached_property
    def gm_view(self) -> View:
        return view(self.saved.table, GM)

    @cached_property
    def players_view(self) -> View:
        return view(self.saved.table, PLAYERS)

    def view_for(self, key: Key) -> View:
        viewer = self.seating.viewer(key)
        return (
            self.gm_view
            if viewer.gm
            else view(self.saved.table, viewer)
            if viewer.owns
            else self.players_view
        )
