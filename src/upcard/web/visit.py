"""A request at a table, once its key has been checked. The link picks the view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self, TypeVar

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import HTTPConnection

from upcard.errors import Unknown
from upcard.play import Action, Database, Key, Outcome, tables
from upcard.rules.viewer import Viewer
from upcard.screens.table_views import TableViews
from upcard.web.addresses import Site
from upcard.web.state import ServerState, state_of

T = TypeVar("T")


class _Id(IntegerConvertor):
    regex = "[0-9]{1,15}"  # the database's integers are not endless


register_url_convertor("id", _Id())

API_TABLE = "/api/tables/{table:id}"
GM_PAGE = "/gm/{table:id}"
PLAYER_PAGE = "/play/{table:id}"
TV_PAGE = "/tv/{key}"
WATCH_PAGE = "/watch/{key}"


@dataclass(frozen=True)
class Visit:
    state: ServerState
    key: Key
    table_id: int
    base: str
    """The address of the screen's own page."""
    query: Mapping[str, str] = field(default_factory=dict)
    reading: Database | None = None
    """A reader's own connection, within `read`."""
    _views: list[TableViews] = field(default_factory=list)  # cached_property makes all threads wait for one

    @property
    def db(self) -> Database:
        """For reading. It reaches only what belongs to this key's GM."""
        return self.reading or self.state.db.of(self.key)

    @property
    def views(self) -> TableViews:
        if not self._views:
            self._views.append(self.state.views(self.table_id, self.key, self.db))
        return self._views[0]

    @property
    def viewer(self) -> Viewer:
        return self.views.seating.viewer(self.key)

    @property
    def site(self) -> Site:
        return self.state.site

    def checked(self) -> Self:
        """A GM's key names no table, so every route must be sure that this one is theirs."""
        if self.key.table_id is None and self.table_id not in tables.names(self.db):
            raise Unknown("There is no such table. It may have been deleted.")
        return self

    def pace(self) -> None:
        """Count this request as a move."""
        self.state.access.pace(self.key, self.table_id)

    async def perform(self, action: Action | dict[str, Any]) -> Outcome:
        return (await self.state.perform(self.table_id, self.key, action))[0]

    async def read(self, job: Callable[["Visit"], T]) -> T:
        """The job is given this visit as a reader's thread may use it."""
        return await self.state.read(self.key, lambda db: job(replace(self, reading=db)))

    async def write(self, job: Callable[[Database], T]) -> T:
        return await self.state.write(self.key, job)

    async def run_light(self, job: Callable[..., T], *arguments: Any) -> T:
        return await self.state.services.workers.run_light(partial(job, *arguments))


def visit(connection: HTTPConnection, *, whole: bool = True) -> Visit:
    """`whole` is false for what a page fetches many of at once, such as its pictures."""
    state, named = state_of(connection), connection.path_params
    _, kind, which, *_ = connection.scope["path"].split("/")
    if kind == "gm":
        key = state.access.gm(connection)
    elif kind == "play":
        key = state.access.seat(connection, named["table"])
    else:
        key = state.access.key(connection, named["key"], "tv" if kind == "tv" else "watch")
    table_id = key.table_id or named["table"]
    state.access.pace_visit(key, table_id, whole=whole)
    base = f"{state.site.root}/{kind}/{which}"
    return Visit(state, key, table_id, base, connection.query_params).checked()
