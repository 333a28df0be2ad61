"""A full disk, a read-only folder, a locked file and a damaged one."""

import ctypes
import json
import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.live import Server
from tests.web.tables import Table, answer, heard, lost
from upcard.play import Database, backups, data_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The faults are made with Linux's limits")
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0", "--no-browser")
HIT = {"move": "damage", "who": ["Aria"], "amount": 1}


def obey_permissions():
    """Have what this process starts do without root's right to ignore file modes."""
    pr_capbset_drop, cap_dac_override = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0) == 0


def fill_disk(pid=None):
    psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))


def command(*arguments, first=obey_permissions):
    line = [sys.executable, "-m", "upcard", *arguments]
    return subprocess.run(line, preexec_fn=first, capture_output=True, text=True, timeout=60, check=False)


def refused(result, cause):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line
    assert str(data_file().parent) in line


@contextmanager
def other_program():
    with closing(sqlite3.connect(data_file(), isolation_level=None)) as connection:
        yield connection


@contextmanager
def full(server):
    fill_disk(server.process.pid)
    yield "full"
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)


@contextmanager
def locked(server):
    with other_program() as other:
        other.execute("BEGIN IMMEDIATE")
        yield "locked"


@contextmanager
def moved(server):
    away = server.home.rename(server.home.with_name("elsewhere"))
    yield "moved"
    away.rename(server.home)


@contextmanager
def damaged(server):
    with other_program() as other:
        sound = other.execute("SELECT data, rowid FROM snapshots").fetchall()
        other.execute("UPDATE snapshots SET data = substr(data, 1, 50)")
        yield "damaged"
        other.executemany("UPDATE snapshots SET data = ? WHERE rowid = ?", sound)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults") / "home") as server:
        yield server


@pytest.mark.parametrize("fault", [full, locked, moved, damaged])
def test_the_server_says_what_is_wrong_shows_no_screen_the_move_and_plays_on(server, monkeypatch, fault):
    monkeypatch.setenv("UPCARD_HOME", str(server.home))
    table = Table(server)
    table.move("sample")
    with table.screen(table.seat("Aria")) as phone, table.screen(table.tv, program=True) as tv:
        with fault(server) as cause, ThreadPoolExecutor() as pool:
            tapped = pool.submit(answer, phone, HIT | {"id": "1"})
            told = table.attempt(table.gm, **HIT)
            assert (told.status_code, tapped.result()["kind"]) == (503, "not-saved")
            assert cause in told.json()["error"]
            assert str(server.home) in told.json()["error"]
            assert str(server.home) not in tapped.result()["error"]
        assert answer(phone, HIT | {"id": "1", "amount": 5})["ack"] == "1"
        assert lost(heard(tv)["view"])["Aria"] == lost(table.view())["Aria"] == 5


def test_a_page_is_kept_company_while_its_move_waits_for_a_lock(server, monkeypatch):
    monkeypatch.setenv("UPCARD_HOME", str(server.home))
    table = Table(server)
    with table.screen(table.gm) as page:
        for name in ("Ogre", "Troll"):
            with locked(server):
                page.send(json.dumps({"move": "add", "entries": [name], "id": name}))
                assert page.recv(30) == "{}"
                assert name not in lost(table.view())  # looking needs no lock
            while "ack" not in heard(page):
                pass


@pytest.fixture
def fight(upcard):
    upcard("deal", "Ogre hp 50")
    yield
    assert not command("damage", "Ogre", "5").stderr
    assert upcard("show", "--json").json["combatants"][0]["hp"] == 45


def test_a_full_disk_refuses_a_command_and_a_start(fight):
    refused(command(*SERVE, first=fill_disk), "full")
    with Database():  # as when a server has it open: then it is the commit that fails
        refused(command("damage", "Ogre", "1", first=fill_disk), "full")


@pytest.mark.parametrize("part", [".", "upcard.db"])
def test_a_read_only_folder_or_file_refuses_a_command_and_a_start(fight, home, part):
    (home / part).chmod(0o500)
    refused(command("damage", "Ogre", "1"), "read-only")
    refused(command(*SERVE), "writable")
    for each in (home, *home.iterdir()):
        each.chmod(0o700)


def test_a_folder_that_cannot_be_made_gets_one_line(home, monkeypatch):
    home.mkdir(0o500)
    monkeypatch.setenv("UPCARD_HOME", str(home / "inner"))
    result = command("party", "Aria +3")
    refused(result, "Permission denied")


def test_a_locked_file_refuses_a_command_and_a_start(fight, upcard, monkeypatch):
    monkeypatch.setitem(Database.__init__.__kwdefaults__, "patience", 0.05)
    with locked(None):
        for arguments in (("damage", "Ogre", "1"), SERVE):
            assert "locked by another program, so nothing changed" in upcard(*arguments).refusal


def test_a_damaged_file_is_set_aside_for_a_backup(upcard, home):
    upcard("deal", "Ogre hp 50")
    with Server(home) as server:
        server.move("damage", who=["Ogre"], amount=9)  # after the command's backup
        assert "still running" in upcard("restore", "latest", "--yes").refusal
        links = server.links
    Database().close()  # this empties the -wal file, if the kill left anything there
    wreck = data_file().read_bytes()[:4096] + bytes(data_file().stat().st_size - 4096)
    data_file().write_bytes(wreck)
    refused(command(*SERVE), "upcard restore latest")
    with Server(home, "--recover", port=server.port) as server:
        assert server.links == links
        assert server.move("damage", who=["Ogre"], amount=1)["combatants"][0]["hp"] == 49
    [aside] = home.glob("damaged-*")
    assert str(aside) in server.log.read_text()
    assert (aside / "upcard.db").stat().st_size == len(wreck)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", None)])
def test_stopping_or_closing_the_terminal_leaves_one_whole_file_and_a_backup_of_it(upcard, home, how):
    upcard("deal", "Ogre hp 50")
    with Server(home) as server:
        server.move("damage", who=["Ogre"], amount=9)
        server.process.send_signal(how)
        server.process.wait(30)
    assert not [each for each in home.glob("*-wal") if each.stat().st_size]
    data_file().unlink()
    backups.restore()
    assert upcard("show", "--json").json["combatants"][0]["hp"] == 41
