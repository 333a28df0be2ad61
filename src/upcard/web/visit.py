"""The screen that an address names, once its key has been checked. The link picks the view."""

from dataclasses import dataclass
from functools import cached_property

from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.requests import HTTPConnection

from upcard.rules.viewer import Viewer
from upcard.store.keys import Key
from upcard.web.live.views import TableViews
from upcard.web.state import ServerState, state_of


class _Id(IntegerConvertor):
    regex = "[0-9]{1,15}"  # SQLite's integers are not endless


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

    @cached_property
    def views(self) -> TableViews:
        return self.state.views(self.table_id)

    @property
    def viewer(self) -> Viewer:
        return self.views.seating.viewer(self.key)


def visit(connection: HTTPConnection) -> Visit:
    state, named = state_of(connection), connection.path_params
    _, kind, which, *_ = connection.scope["path"].split("/")
    if kind == "gm":
        key = state.access.gm(connection)
    elif kind == "play":
        key = state.access.seat(connection, named["table"])
    else:
        key = state.access.key(connection, named["key"], "tv" if kind == "tv" else "watch")
    table_id = key.table_id or named["table"]
    state.access.pace_visit(key, table_id)
    return Visit(state, key, table_id, f"/{kind}/{which}")
