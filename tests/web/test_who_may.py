"""Everyone tries every route, socket, dialog, move and command, as who_may.py lists them, on a host."""

import json
import re
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import ConnectionClosed

from tests.engines import programs
from tests.hosts import Gm, Host
from tests.rules.test_who_may import WHO_MAY, between, order
from tests.web.tables import Person, Table, heard, picture
from tests.web.who_may import AT_THE_TABLE, COMMANDS, DIALOGS, FIRST, ROUTES
from upcard.play import Database, gms, look_up, pictures, seats, tables
from upcard.play.decoding import ACTIONS
from upcard.rules.moves import MOVES
from upcard.screens.dialogs import drawing as dialogs
from upcard.store import history
from upcard.web.app import all_routes

SHRUNK = pictures.shrink(picture())


def test_nothing_is_missing_from_the_lists():
    served = {
        f"{method} {route.path_format}"
        for route in all_routes()
        for method in (["SOCKET"] if isinstance(route, WebSocketRoute) else route.methods - {"HEAD"})
    }
    assert set(ROUTES) == served
    assert set(DIALOGS) == set(dialogs.DIALOGS)
    assert (set(COMMANDS), set(WHO_MAY)) == (ACTIONS.keys() - MOVES.keys(), set(MOVES.values()))


@pytest.fixture(scope="module")
def host(tmp_path_factory, request):
    url = request.getfixturevalue("cluster").new_database() if programs() else None
    with (
        Host(tmp_path_factory.mktemp("who-may") / "home", url, "--new-gms", 1000) as host,
        closing(Database(host.home / "upcard.db", url=url, limits=gms.Limits())) as host.db,
    ):
        yield host


@pytest.fixture
def cast(host):
    """A table in this position, and everyone who might try their luck at it. Its GM comes last."""

    def seated(game):
        table, rivals = (Table(Gm(host, gms.create(host.db).key)) for _ in range(2))
        db, rivals_db = (host.db.of(look_up(host.db, each.gm.key)) for each in (table, rivals))

        def seat(db, id):  # not by the join code, since a run of wrong codes makes the right one wait too
            return Person(seats.take_seat(db, id).key, "")

        with db.writing():
            table.picture, first = pictures.add(db, SHRUNK), game.table.combatants[0]
            position = replace(
                game.table, combatants=(replace(first, picture=table.picture), *game.table.combatants[1:])
            )
            history.append(db, history.load(db, table.id), position)
            tables.delete(db, deleted := tables.create(db, f"{table.name}, deleted").id)
            table.deleted = deleted
            people = {"stranger": Person(None, ""), "neighbour": seat(db, tables.create(db, "Next door").id)}
            players = {"other": seat(db, table.id), "owner": seat(db, table.id)}
        table.claim(players["owner"], "Aria")
        table.claim(players["other"], "Bram")
        people |= {"rival's player": seat(rivals_db, rivals.id), "rival's tv": rivals.tv, "rival": rivals.gm}
        return table, people | {"watcher": table.watcher, "tv": table.tv} | players | {"gm": table.gm}

    return seated


def all_ways(table, person):
    """A key shown in every way that any key can be."""
    cookies = (f"{Gm.cookie}-{name}={person.key}" for name in ("gm", table.id))
    return person.program | {"cookie": "; ".join(cookies)} if person.key else {}


def answer_to(table, person, route, **query):
    """All that the route tells this person, or None if it turns them away."""
    method, path = route.split()
    path = re.sub("{(key|code)}", person.key or "0", path)
    path = path.format(table=table.id, name="clash", who="Orc 1", picture=table.picture)
    headers = all_ways(table, person)
    if method == "SOCKET":
        with table.socket(path.removesuffix("/live"), headers) as socket:
            try:
                socket.send("{}")  # a program with no header is asked for its key
                return json.dumps(heard(socket))
            except ConnectionClosed:
                return None
    bodies = {
        "/api/seats": {"code": person.key or ""},
        f"{table.api}/moves": {"move": "dismiss"},
        "/api/deleted": {"kind": "table", "id": table.deleted},
    }
    answer = table.ask(method, path, headers, json=bodies.get(path), params=query)  # getting in is enough
    assert answer.status_code < 500
    if answer.status_code in (401, 403, 404, 429):
        return None
    if answer.is_redirect:
        answer = table.ask("GET", answer.headers["location"], headers)
    return answer.text


def standing(table):
    return table.view()["combatants"], table.links()


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_opens_to_those_it_is_for(cast, route):
    table, people = cast(order())
    was, let_in = standing(table), set()
    for name, person in people.items():
        if name == "watcher":  # all the outsiders have had their turn
            assert standing(table) == was
        if (told := answer_to(table, person, route)) is not None:
            let_in.add(name)
            assert name in AT_THE_TABLE or not re.search(f"Orc 1|{table.name}\\b", told), name
    assert let_in == ROUTES[route]


def test_each_dialog_opens_to_those_it_is_for(cast):
    game = order()
    all_routes()  # some register dialogs of their own
    for name, allowed in DIALOGS.items():
        table, people = cast(game)
        query = {"who": game["Aria"]} if dialogs.DIALOGS[name].about_one else {}
        query["damage"] = json.dumps({"who": [game["Aria"]], "amount": 1})
        routes = [f"GET /{page}/{{table}}/dialogs/{name}" for page in ("gm", "play")]
        told = {who: [answer_to(table, people[who], route, **query) for route in routes] for who in people}
        assert {who for who in people if told[who] != [None, None]} == allowed, name


def makers(table, people, request):
    """Those for whom the request goes through. Each is followed by an undo, if it was a move."""
    made, was = set(), standing(table)
    for name, person in people.items():
        answer = table.attempt(person, **request)
        if answer.status_code == 200:
            made.add(name)
            if request["move"] in MOVES:
                table.attempt(table.gm, "undo")  # there is nothing to undo if the GM has only been asked
        else:
            assert answer.status_code in (401, 403, 404) or name in AT_THE_TABLE, answer.text
            assert made or name not in ("rival", "other") or standing(table) == was
    return made


@pytest.mark.parametrize("name", MOVES)
def test_each_move_is_made_only_by_those_it_belongs_to(cast, name):
    allowed, position, fields = WHO_MAY[MOVES[name]]
    game = position()
    request = msgspec.to_builtins(MOVES[name](*fields(game))) | {"move": name}
    assert makers(*cast(game), request) == allowed - {"tv"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_run_only_by_those_it_belongs_to(cast, name):
    allowed, fields = COMMANDS[name]
    table, people = cast(between())
    if name == "answer":
        table.move("claim", people["other"], who="Aria")
        fields = fields | {
            "seat": next(each["seat"] for each in table.links()["claims"] if not each["granted"])
        }
    for move in FIRST.get(name, []):
        table.move(**move)
    assert makers(table, people, {"move": name, **fields}) == allowed
