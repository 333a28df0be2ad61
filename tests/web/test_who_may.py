"""Who may use each route, sheet, errand and move. Whatever is added to the server must be added here."""

import re

import msgspec
import pytest
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed

from tests.rules.test_who_may import WHO_MAY, between, order
from tests.web.tables import Person, Table, heard
from upcard.play import seats
from upcard.play.commands import COMMANDS as ERRANDS
from upcard.rules.moves import MOVES
from upcard.store import history
from upcard.store.database import Database
from upcard.web import rendering
from upcard.web.addresses import Site
from upcard.web.app import create_app

GM = {"gm"}
PLAYERS = {"owner", "other"}
AT_THE_TABLE = GM | PLAYERS | {"tv", "watcher"}
ANY_KEY = AT_THE_TABLE | {"neighbour"}
ALL = ANY_KEY | {"stranger"}

ROUTES = {
    "GET /": ALL,
    "GET /enter/{key}": GM,
    "GET /join": set(),  # no key is a join code
    "GET /join/{code}": set(),
    "GET /gm": GM,
    "GET /gm/{table}": GM,
    "SOCKET /gm/{table}/live": GM,
    "GET /gm/{table}/dialogs/{name}": GM,
    "GET /gm/{table}/suggestions": GM,
    "POST /gm/{table}/read": GM,
    "GET /gm/{table}/odds": GM,
    "POST /gm/{table}/odds": GM,
    "GET /gm/{table}/progress": GM,
    "GET /gm/{table}/print": GM,
    "POST /gm/{table}/print/preview": GM,
    "POST /gm/{table}/print/file": GM,
    "GET /play/{table}": PLAYERS,
    "GET /play/{table}/odds": PLAYERS,
    "POST /play/{table}/odds": PLAYERS,
    "GET /play/{table}/progress": PLAYERS,
    "SOCKET /play/{table}/live": PLAYERS,
    "GET /play/{table}/dialogs/{name}": PLAYERS,
    "POST /play/{table}/read": PLAYERS,
    "GET /tv/{key}": {"tv"},
    "SOCKET /tv/{key}/live": {"tv"},
    "GET /watch/{key}": {"watcher"},
    "SOCKET /watch/{key}/live": {"watcher"},
    "GET /api/openapi.json": ALL,
    "GET /api/tables": ANY_KEY,
    "POST /api/tables": GM,
    "POST /api/imports": GM,
    "GET /api/tables/{table}": AT_THE_TABLE,
    "DELETE /api/tables/{table}": GM,
    "SOCKET /api/tables/{table}/live": AT_THE_TABLE,
    "POST /api/tables/{table}/moves": GM | PLAYERS,
    "GET /api/tables/{table}/log": GM,
    "GET /api/tables/{table}/export": GM,
    "GET /api/tables/{table}/links": GM,
    "POST /api/seats": set(),
    "POST /api/gm-key": GM,
}
DIALOGS = {
    "clash": GM | PLAYERS,
    **dict.fromkeys(["character", "pad", "swap"], GM | {"owner"}),
    **dict.fromkeys(["combatant", "device", "fight", "invite", "keys", "library", "log"], GM),
    **dict.fromkeys(["settings", "tables", "together"], GM),
    "found": set(),  # it is an answer to /read
}
ERRAND_ASKERS = {
    "answer": (GM, {"who": "Aria"}),
    "claim": (PLAYERS, {"who": "Mira"}),
    "forget": (GM, {"kind": "monster", "name": "Imp"}),
    "joining": (GM, {"open": False}),
    "keep": (GM, {"entries": ["Imp"]}),
    "new-links": (GM, {}),
    "redo": (GM, {}),
    "release": (GM | {"owner"}, {"who": "Aria"}),
    "remove-player": (GM, {"who": "Aria"}),
    "rename": (GM, {"name": "Mine"}),
    "sample": (GM, {}),
    "save-encounter": (GM, {"name": "Orcs"}),
    "start-encounter": (GM, {"name": "Mine"}),
    "undo": (GM, {}),
    "use": (GM, {}),
}
FIRST = {
    "forget": [{"move": "keep", "entries": ["Imp"]}],
    "redo": [{"move": "deal"}, {"move": "undo"}],
    "sample": [{"move": "remove", "who": ["everyone"]}],
    "start-encounter": [{"move": "save-encounter", "name": "Mine"}],
    "undo": [{"move": "deal"}],
}


def served():
    routes = create_app(None, Site()).routes
    return sorted(
        f"{method} {route.path_format}"
        for route in routes
        if not isinstance(route, Mount)  # the static files
        for method in (["SOCKET"] if isinstance(route, WebSocketRoute) else route.methods - {"HEAD"})
    )


def test_nothing_is_missing_from_these_tables():
    assert sorted(ROUTES) == served()
    assert set(DIALOGS) == {
        each.stem for each in (rendering.STATIC.parent / "templates/dialogs").glob("[!_]*")
    }
    assert (set(ERRAND_ASKERS), set(WHO_MAY)) == (set(ERRANDS), set(MOVES.values()))


@pytest.fixture(scope="module")
def neighbour(shared_server):
    return Table(shared_server).seat()


@pytest.fixture
def cast(shared_server, neighbour):
    """A table in this position, and everyone who might try their luck at it. The GM comes last."""

    def seated(game):
        table = Table(shared_server)
        with Database(shared_server.home / "upcard.db") as db, db.writing():
            history.fill(db, table.id, game.table, [])
            # Seats are cut here, since a run of wrong codes shuts the door on the right one too.
            owner, other = (Person(seats.take_seat(db, table.id).key, "") for _ in range(2))
        table.move("claim", owner, who="Aria")
        table.move("claim", other, who="Bram")
        outsiders = {
            "stranger": Person(None, ""),
            "neighbour": neighbour,
            "watcher": table.watcher,
            "tv": table.tv,
        }
        return table, outsiders | {"other": other, "owner": owner, "gm": table.gm}

    return seated


def all_ways(table, person):
    """A key shown in every way that any key can be."""
    cookies = (f"upcard-{table.server.port}-{name}={person.key}" for name in ("gm", table.id))
    return person.program | {"cookie": "; ".join(cookies)} if person.key else {}


def gets_in(table, person, route, **query):
    method, path = route.split()
    path = re.sub("{(key|code)}", person.key or "0", path).format(table=table.id, name="clash")
    headers = all_ways(table, person)
    if method == "SOCKET":
        with table.socket(path.removesuffix("/live"), headers) as socket:
            try:
                socket.send("{}")  # a program with no header is asked for its key
                return bool(heard(socket))
            except ConnectionClosed:
                return False
    bodies = {"seats": {"code": person.key or ""}, "moves": {}}  # getting in is enough
    body = bodies.get(path.rpartition("/")[2])
    answer = table.ask(method, path, headers, json=body, params=query)
    assert answer.status_code < 500
    if path == "/api/gm-key" and answer.is_success:
        table.server.gm_key = answer.json()["key"]
    return answer.status_code not in (401, 403, 404, 429)


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_opens_to_those_it_is_for(cast, route):
    table, people = cast(order())
    assert {name for name, person in people.items() if gets_in(table, person, route)} == ROUTES[route]


def test_each_sheet_opens_to_those_it_is_for(cast):
    game = order()
    for sheet, allowed in DIALOGS.items():
        table, people = cast(game)
        query = {} if sheet == "clash" else {"who": game["Aria"]}
        routes = [f"GET /{page}/{{table}}/dialogs/{sheet}" for page in ("gm", "play")]
        let_in = {name for name in people for route in routes if gets_in(table, people[name], route, **query)}
        assert let_in == allowed, sheet


def makers(table, people, request):
    """Those for whom the request goes through. Each is followed by an undo, if it was a move."""
    made, was = set(), (table.view()["combatants"], table.links())
    for name, person in people.items():
        answer = table.attempt(person, **request)
        if answer.status_code == 200:
            made.add(name)
            if request["move"] in MOVES:
                table.move("undo")
        else:
            assert answer.status_code in (401, 403) or (name, request["move"]) == ("gm", "claim"), answer.text
            assert made or (table.view()["combatants"], table.links()) == was
    return made


@pytest.mark.parametrize("name", MOVES)
def test_each_move_is_made_only_by_those_it_belongs_to(cast, name):
    allowed, position, fields = WHO_MAY[MOVES[name]]
    game = position()
    request = msgspec.to_builtins(MOVES[name](*fields(game))) | {"move": name}
    assert makers(*cast(game), request) == allowed - {"tv"}


@pytest.mark.parametrize("name", ERRAND_ASKERS)
def test_each_errand_is_run_only_by_those_it_belongs_to(cast, name):
    allowed, fields = ERRAND_ASKERS[name]
    table, people = cast(between())
    if name == "answer":
        table.move("claim", people["other"], who="Aria")
        fields = fields | {
            "seat": next(each["seat"] for each in table.links()["claims"] if not each["granted"])
        }
    for move in FIRST.get(name, []):
        table.move(**move)
    assert makers(table, people, {"move": name, **fields}) == allowed
