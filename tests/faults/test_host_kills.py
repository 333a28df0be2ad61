"""A host's processes are killed, and its PostgreSQL restarted, while moves stream in.

UPCARD_RUNS=10 makes it 50 kills and 10 restarts.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from random import Random
from threading import Event

import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.hosts import Gm, Host
from tests.rules.random_play import runs
from tests.web.tables import PATIENCE, Table, answer, eventually, heard, lost

GONE = (OSError, WebSocketException)
HEROES = ("Aria", "Bram", "Cato")


def sockets(hosts, table, person, over):
    """A socket at each process in turn, as a proxy would give them."""
    for host in cycle(hosts):
        if over.wait(0.05):
            return
        with suppress(*GONE):
            address = f"ws://127.0.0.1:{host.port}{table.api}/live"
            yield connect(address, additional_headers=person.program, proxy=None, max_queue=None)


class Player:
    """Deals their own hero 1 damage a move, and sends each until it is answered, as a page does."""

    def __init__(self, table, person, hero):
        self.table, self.person, self.hero = table, person, hero
        self.acknowledged, self.sent, self.pending = 0, 0, None

    def play(self, hosts, enough, over):
        for opening in sockets(hosts, self.table, self.person, over):
            with suppress(*GONE), opening as socket:
                heard(socket)
                while self.pending or not enough.wait(0.1):
                    self.sent += 1
                    move = self.pending or {
                        "move": "damage",
                        "who": [self.hero],
                        "amount": 1,
                        "id": f"{self.sent}",
                    }
                    self.pending = move | {"again": True}
                    reply, self.pending = answer(socket, move), None
                    assert reply.get("kind") in (None, "not-saved", "too-often"), reply
                    self.acknowledged += "error" not in reply
                return


class Overlay:
    """It only listens, and connects again when it loses its process."""

    def __init__(self, table):
        self.table, self.shown = table, None

    def watch(self, host, over):
        for opening in sockets([host], self.table, self.table.watcher, over):
            with suppress(*GONE), opening as socket:
                while not over.is_set():
                    with suppress(TimeoutError):
                        self.shown = lost(json.loads(socket.recv(0.2))["view"])


@pytest.fixture
def hosts(home, postgres):
    """They start together at an empty database."""
    with ExitStack() as stack:
        both = [stack.enter_context(Host(home, postgres.url, wait=False)) for _ in range(2)]
        for host in both:
            host.wait()
        yield both


def party(host):
    table = Table(host.new_gm())
    table.move("add", entries=[{"name": name, "bonus": "+0", "side": "party"} for name in HEROES])
    return table


def test_each_acknowledged_move_is_there_once_and_no_screen_stays_stale(hosts, postgres):
    rng, enough, over = Random(0), Event(), Event()
    tables = list(map(party, hosts))
    players = [
        Player(table, table.seat(hero) if hero != "Aria" else table.gm, hero)
        for table in tables
        for hero in HEROES
    ]
    overlays = [(Overlay(table), host) for table in tables for host in hosts]
    faults = ["kill"] * len(runs(5)) + ["restart"] * len(runs(1))
    rng.shuffle(faults)

    def all_move_on():
        before = [each.acknowledged for each in players]
        eventually(lambda: all(each.acknowledged > was for each, was in zip(players, before, strict=True)))

    with ThreadPoolExecutor(len(players) + len(overlays)) as pool:
        try:
            watching = [pool.submit(overlay.watch, host, over) for overlay, host in overlays]
            for fault in faults:
                enough.clear()
                playing = [pool.submit(each.play, rng.sample(hosts, 2), enough, over) for each in players]
                all_move_on()
                time.sleep(rng.uniform(0, 0.1))
                if fault == "kill":
                    (victim := rng.choice(hosts)).stop()
                else:
                    postgres.restart(rng.choice(["fast", "immediate"]))
                # Play stops at once half the time, so that no later move covers for a lost notice.
                if rng.random() < 0.5:
                    all_move_on()
                enough.set()
                for each in playing:
                    each.result(PATIENCE)
                if fault == "kill":
                    victim.start()
                for table in tables:
                    made = {each.hero: each.acknowledged for each in players if each.table is table}
                    eventually(lambda table=table: table.ask("GET", "/health").is_success)
                    assert lost(table.view()) == made
                    shown = [overlay for overlay, _ in overlays if overlay.table is table]
                    eventually(lambda made=made, shown=shown: all(each.shown == made for each in shown))
        finally:
            enough.set()
            over.set()
    for each in watching:
        each.result()
    moves = sum(each.acknowledged for each in players)
    print(f"{faults.count('kill')} kills, {faults.count('restart')} restarts, {moves} moves acknowledged")


def test_while_the_database_is_away_moves_are_refused_and_screens_stay_open(hosts, postgres):
    table = party(hosts[0])
    hurt = {"move": "damage", "who": ["Aria"], "amount": 1}
    player = table.seat("Aria")
    with table.screen(table.gm) as screen:
        table.server = Gm(hosts[1], table.gm.key)
        with table.screen(table.tv, program=True) as tv:
            postgres.stop()
            posted = table.attempt(player, **hurt)
            assert (posted.status_code, table.ask("GET", "/health").status_code) == (503, 503)
            for refusal in (posted.json(), answer(screen, hurt | {"id": "1"})):
                assert (refusal["kind"], "nothing changed" in refusal["error"]) == ("not-saved", True)
            postgres.start()
            eventually(lambda: "error" not in answer(screen, hurt | {"id": "2"}))
            assert lost(heard(tv)["view"])["Aria"] == 1
