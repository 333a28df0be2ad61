"""The server is killed while moves stream in. Each client deals its own hero 1 damage a move."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.live import Server
from tests.rules.random_play import runs
from tests.web.tables import PATIENCE, Table, answer, eventually, heard, lost
from upcard.play import backups, tables
from upcard.store import history
from upcard.store.database import Database

COMMANDS = """
import sys
from upcard.cli import main
for _ in sys.stdin:
    main(["damage", "Dara", "1", "--json", "--table", sys.argv[1]])
    print("acknowledged", flush=True)
"""
GONE = (OSError, httpx.TransportError, WebSocketException)


class Client:
    """It sends each move until it is acknowledged, as a page does."""

    def __init__(self, table, person, hero, *, socket):
        self.table, self.person, self.hero, self.socket = table, person, hero, socket
        self.acknowledged = 0

    def play(self, until):
        with suppress(*GONE), self.table.screen(self.person, max_queue=None) as socket:
            while not until():
                move = {
                    "move": "damage",
                    "who": [self.hero],
                    "amount": 1,
                    "id": f"{self.hero} {self.acknowledged}",
                }
                reply = (
                    answer(socket, move) if self.socket else self.table.attempt(self.person, **move).json()
                )
                if reply.get("kind") == "too-often":
                    time.sleep(0.1)
                else:
                    assert "error" not in reply
                    self.acknowledged += 1


class CommandLine:
    hero = "Dara"

    def __init__(self, table):
        self.acknowledged = 0
        command = [sys.executable, "-c", COMMANDS, table.name]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def play(self, until):
        while not until():
            print(file=self.process.stdin, flush=True)
            assert "acknowledged\n" in self.process.stdout
            self.acknowledged += 1


class Overlay:
    """It only listens, and connects again when it loses the server."""

    def __init__(self, table):
        self.table, self.shown, self.over = table, None, Event()

    def watch(self):
        while not self.over.wait(0.05):
            with suppress(*GONE), self.table.socket(self.table.api, self.table.watcher.program) as socket:
                while True:
                    self.shown = lost(heard(socket)["view"])


def on_disk(table):
    with Database() as db:
        backups.check(db)
        saved = tables.find(db, table.name)
        damage = {one.name: one.health.lost for one in saved.table.combatants}
        assert sum(" takes 1" in line.text for line in history.log(db, saved, 10**9)) == sum(damage.values())
        return damage


def test_whenever_the_server_is_killed_each_acknowledged_move_is_there_once(home):
    rng, unanswered = Random(0), 0
    with ThreadPoolExecutor(6) as pool, Server(home) as server:
        table = Table(server)
        heroes = ("Aria", "Bram", "Cato", "Dara", "Eska")
        table.move("add", entries=[{"name": name, "bonus": "+0", "side": "party"} for name in heroes])
        remote = [
            Client(table, table.seat("Aria"), "Aria", socket=True),
            Client(table, table.gm, "Bram", socket=True),
            Client(table, table.gm, "Cato", socket=False),
            Client(table, table.gm, "Eska", socket=True),
        ]
        terminal, overlay, killed = CommandLine(table), Overlay(table), Event()
        clients, watching = [*remote, terminal], pool.submit(overlay.watch)

        def acknowledged():
            return {each.hero: each.acknowledged for each in clients}

        try:
            terminal.play(lambda: terminal.acknowledged)
            for _ in runs(4):
                killed.clear()
                enough = sum(acknowledged().values()) + rng.randint(0, 100)
                playing = [pool.submit(each.play, killed.is_set) for each in clients]
                eventually(lambda enough=enough: sum(acknowledged().values()) >= enough)
                time.sleep(rng.uniform(0, 0.02))
                server.process.kill()
                killed.set()
                for each in playing:
                    each.result(PATIENCE)
                server.stop()
                # The file is opened first now by the server, now by another program.
                if server_first := rng.random() < 0.5:
                    server.start()
                surplus = [found - acknowledged()[hero] for hero, found in on_disk(table).items()]
                assert set(surplus) <= {0, 1}  # a move may be saved and its answer lost
                unanswered += sum(surplus)
                if not server_first:
                    server.start()
                for each in remote:
                    each.play(lambda each=each, was=each.acknowledged: each.acknowledged > was)
                assert on_disk(table) == acknowledged()
                eventually(lambda: overlay.shown == acknowledged())
        finally:
            killed.set()
            overlay.over.set()
            terminal.process.communicate()
    watching.result()
    print(f"{len(runs(4))} kills; {json.dumps(acknowledged())}; {unanswered} saved but unanswered")


@pytest.mark.skipif(not shutil.which("strace"), reason="It needs strace")
def test_a_move_is_synced_to_disk_before_anyone_hears_of_it(home, tmp_path):
    trace = tmp_path / "trace"
    with Server(home) as server:
        table = Table(server)
        calls = "trace=pwrite64,fsync,fdatasync,sendto,sendmsg,write,writev"
        command = ["strace", "-fy", "-s", "0", "-e", calls, "-o", trace, "-p", str(server.process.pid)]
        table.move("sample")
        with (
            table.screen(table.tv) as tv,
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as strace,
        ):
            if "attached" not in strace.stderr.readline():
                pytest.skip("Tracing is not allowed here")
            try:
                for _ in range(5):
                    table.move("damage", who=["Aria"], amount=1)
                    heard(tv)
            finally:
                strace.terminate()
    # Written to the log, synced (the call has returned), told: and never told in between.
    told = r"(send\w+|writev?)\(\d+<socket:(?!.*\.\.\., 1[,)])"  # one byte only wakes the event loop
    marks = {"w": r"pwrite64\(.*-wal>", "s": r"sync(\(.*-wal>| resumed>)\) += 0", "t": told}
    lines = trace.read_text().splitlines()
    story = "".join(mark for line in lines for mark, call in marks.items() if re.search(call, line))
    assert re.fullmatch("(w+s+t+){5}", story), story
