"""A table on a real server, with someone of each kind at it."""

import json
import time
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import count

from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
_numbers = count(1)


@dataclass
class Person:
    key: str | None
    page: str
    cookie: str = ""

    @property
    def browser(self):
        return {"cookie": self.cookie} if self.cookie else {}

    @property
    def program(self):
        return {"authorization": f"Bearer {self.key}"} if self.key else {}


class Table:
    def __init__(self, server):
        self.server, self.name = server, f"Table {next(_numbers)}"
        self.id = self._ask("POST", "/api/tables", server.gm_key, json={"name": self.name}).json()["id"]
        self.api = f"/api/tables/{self.id}"
        self.gm = Person(server.gm_key, f"/gm/{self.id}", f"{server.cookie}-gm={server.gm_key}")
        links = self.links()
        self.code = links["join"]
        self.tv, self.watcher = (Person(links[role], f"/{role}/{links[role]}") for role in ("tv", "watch"))

    def _ask(self, method, path, key, **options):
        return self.ask(method, path, Person(key, "").program, **options)

    def ask(self, method, path, headers=(), **options):
        """A request with just these headers: no key or cookie of an earlier one."""
        request = self.server.gm.build_request(method, path, **options)
        for name in ("authorization", "cookie"):
            request.headers.pop(name, None)
        request.headers.update(headers)
        return self.server.gm.send(request)

    def links(self):
        return self.ask("GET", f"{self.api}/links", self.gm.program).json()

    def view(self):
        return self.ask("GET", self.api, self.gm.program).json()

    def attempt(self, person, move, **fields):
        return self.ask("POST", f"{self.api}/moves", person.program, json={"move": move, **fields})

    def move(self, move, by=None, **fields):
        answer = self.attempt(by or self.gm, move, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["view"]

    def seat(self, *names):
        cookie = self.ask("GET", f"/join/{self.code}").headers["set-cookie"].partition(";")[0]
        person = Person(cookie.partition("=")[2], f"/play/{self.id}", cookie)
        for name in names:
            self.claim(person, name)
        return person

    def claim(self, person, name):
        """The GM agrees, if asked."""
        self.move("claim", person, who=name)
        for asked in self.links()["requests"]:
            self.move("answer", seat=asked["seat"], who=asked["id"])

    def socket(self, path, headers=(), **options):
        address = self.server.address.replace("http", "ws")
        return connect(
            f"{address}{path}/live", additional_headers=headers, proxy=None, open_timeout=PATIENCE, **options
        )

    @contextmanager
    def screen(self, person, *, program=False, **options):
        """An open socket that has been sent the table as it stands."""
        where = (self.api, person.program) if program else (person.page, person.browser)
        with self.socket(*where, **options) as socket:
            socket.first = heard(socket)
            socket.clock = socket.first.pop("now", None)
            yield socket


def heard(socket):
    """The next message that says anything."""
    while not (message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def answer(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    while "ack" not in (reply := heard(socket)):
        pass
    return reply


def last_words(socket):
    """All that a socket says until the server closes it, and the code that it closes with."""
    said = ""
    try:
        while True:
            said += socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return said, closed.rcvd and closed.rcvd.code


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def picture(colour="teal"):
    """With no colour, it is noise, which cannot be made small."""
    image = Image.new("RGB", (600, 600), colour) if colour else Image.effect_noise((400, 400), 100)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def lost(view):
    return {row["name"]: row["damage"] for row in view["combatants"]}
