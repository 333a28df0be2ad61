"""The JSON API: the same moves and views that the pages use."""

from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from upcard.play import decoding, seats, tables
from upcard.rules import limits
from upcard.rules.errors import Forbidden
from upcard.rules.views import View
from upcard.store import exports, history, keys
from upcard.store.keys import Key
from upcard.web.security.access import hand_over, opening
from upcard.web.security.bodies import body_of, object_in
from upcard.web.state import state_of
from upcard.web.visit import API_TABLE as TABLE

T = TypeVar("T")
LOG_LINES = 500


@dataclass(frozen=True)
class Named:
    name: str


@dataclass(frozen=True)
class Listed(Named):
    id: int


@dataclass(frozen=True)
class Code:
    code: str


@dataclass(frozen=True)
class Seat:
    table: int
    key: str


@dataclass(frozen=True)
class GmKey:
    key: str


@dataclass(frozen=True)
class Links:
    join: str
    tv: str
    watch: str
    joining: bool
    claims: tuple[keys.Claim, ...]


@dataclass(frozen=True)
class Moved:
    view: View
    note: str | None


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


async def _read(request: Request, kind: type[T]) -> T:
    return decoding.read(kind, object_in(await body_of(request)))


def _admit(request: Request, *, gm: bool = False) -> Key:
    access, id = state_of(request).access, request.path_params.get("table")
    key = access.bearer(request)
    access.pace(key, key.table_id or id)
    if gm and key.role != "gm":
        raise Forbidden("Only the GM can do that.")
    return key if id is None else opening(key, id)


async def list_tables(request: Request) -> Response:
    """List the tables that your key opens."""
    key, names = _admit(request), history.names(state_of(request).db)
    return _json([Listed(name, id) for id, name in names.items() if key.table_id in (None, id)])


async def create_table(request: Request) -> Response:
    """Start a table."""
    _admit(request, gm=True)
    name = (await _read(request, Named)).name
    saved = await state_of(request).writer.run(lambda db: tables.create(db, name))
    return _json(Listed(saved.name, saved.id), 201)


async def import_table(request: Request) -> Response:
    """Bring in an exported table. It never replaces one that has been played."""
    key = _admit(request, gm=True)
    state, data = state_of(request), await body_of(request, limits.FILE_BYTES)
    export = await state.jobs.run(partial(exports.read, data, "That file"), key, 30)
    saved = await state.writer.run(lambda db: tables.bring_in(db, export))
    return _json(Listed(saved.name, saved.id), 201)


async def get_view(request: Request) -> Response:
    """The table, as your key may see it."""
    key = _admit(request)
    return _json(state_of(request).views(request.path_params["table"]).view_for(key))


async def delete_table(request: Request) -> Response:
    """Delete a table. This cannot be undone."""
    _admit(request, gm=True)
    state = state_of(request)
    id = state.views(request.path_params["table"]).saved.id
    await state.writer.run(lambda db: tables.delete(db, id))
    return Response(status_code=204)


async def make_move(request: Request) -> Response:
    """Make a move. It is on disk before the answer is sent."""
    key, id = _admit(request), request.path_params["table"]
    outcome, views = await state_of(request).perform(id, key, object_in(await body_of(request)))
    return _json(Moved(views.view_for(key), outcome.note))


async def get_log(request: Request) -> Response:
    """The latest moves, oldest first."""
    _admit(request, gm=True)
    db = state_of(request).db
    return _json(history.log(db, history.load(db, request.path_params["table"]), LOG_LINES))


async def export_table(request: Request) -> Response:
    """The table as one JSON file, with the GM's secrets and no keys."""
    _admit(request, gm=True)
    db = state_of(request).db
    saved = history.load(db, request.path_params["table"])
    attachment = f"attachment; filename*=UTF-8''{quote(saved.name, safe='')}.upcard.json"
    return Response(tables.export(db, saved), 200, {"content-disposition": attachment}, "application/json")


async def get_links(request: Request) -> Response:
    """The table's join code and its TV and watch keys, and which seat plays whom."""
    _admit(request, gm=True)
    now = state_of(request).views(request.path_params["table"]).seating
    return _json(Links(now.link("join"), now.link("tv"), now.link("watch"), now.joining, now.claims))


async def take_seat(request: Request) -> Response:
    """Trade a join code for the key to a new seat."""
    state = state_of(request)
    id = state.access.code(request, (await _read(request, Code)).code)
    return _json(Seat(id, (await state.writer.run(lambda db: seats.take_seat(db, id))).key), 201)


async def change_gm_key(request: Request) -> Response:
    """Change the GM's key. Every other screen and program that has the old one is shut out."""
    _admit(request, gm=True)
    key = await state_of(request).writer.run(seats.change_gm_key)
    answer = _json(GmKey(key.key))
    return answer if "authorization" in request.headers else hand_over(request, answer, key)


async def describe(request: Request) -> Response:
    from upcard.web.routes.openapi import description

    return _json(description())


OPERATIONS = [
    # method, path, endpoint, what it takes, what it gives, and with which status
    ("GET", "/api/tables", list_tables, None, list[Listed], 200),
    ("POST", "/api/tables", create_table, Named, Listed, 201),
    ("POST", "/api/imports", import_table, "Export", Listed, 201),
    ("GET", TABLE, get_view, None, View, 200),
    ("DELETE", TABLE, delete_table, None, None, 204),
    ("POST", f"{TABLE}/moves", make_move, "Move", Moved, 200),
    ("GET", f"{TABLE}/log", get_log, None, list[history.Line], 200),
    ("GET", f"{TABLE}/export", export_table, None, "Export", 200),
    ("GET", f"{TABLE}/links", get_links, None, Links, 200),
    ("POST", "/api/seats", take_seat, Code, Seat, 201),
    ("POST", "/api/gm-key", change_gm_key, None, GmKey, 200),
]


def _route(path: str) -> Route:
    """One route for all of a path's methods, so that a wrong method is told all the right ones."""
    endpoints = {method: endpoint for method, each, endpoint, *_ in OPERATIONS if each == path}

    async def dispatch(request: Request) -> Response:
        return await endpoints["GET" if request.method == "HEAD" else request.method](request)

    return Route(path, dispatch, methods=list(endpoints))


routes = [Route("/api/openapi.json", describe), *map(_route, dict.fromkeys(each[1] for each in OPERATIONS))]
