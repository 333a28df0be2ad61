"""What open sockets hear, and what they may say."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, suppress
from threading import Barrier

import pytest

from tests.web.tables import answer, heard, lost
from upcard.play import Database, StoreError, gms, tables
from upcard.play.decoding import perform_json
from upcard.web import state
from upcard.web.addresses import Site
from upcard.web.live import screens as live
from upcard.web.routes import sockets
from upcard.web.security.limits import TooOften
from upcard.web.server.services import start_services
from upcard.web.state import ServerState


def test_six_phones_that_move_in_the_same_instant_all_count_and_count_once(sample):
    names = [f"Hero {letter}" for letter in "ABCDEF"]
    sample.move("add", entries=[{"name": name, "bonus": "+0", "side": "party"} for name in names])
    together = Barrier(len(names))

    def tap(name, socket):
        together.wait()
        return [answer(socket, {"move": "damage", "who": [name], "amount": 3, "id": "1"}) for _ in range(2)]

    with ExitStack() as stack, ThreadPoolExecutor(len(names)) as pool:
        phones = [stack.enter_context(sample.screen(sample.seat(name))) for name in names]
        assert not any("error" in reply for replies in pool.map(tap, names, phones) for reply in replies)
    assert [lost(sample.view())[name] for name in names] == [3] * 6


def test_a_move_on_the_command_line_shows_on_every_screen(sample):
    with sample.screen(sample.seat("Aria")) as phone, sample.screen(sample.watcher, program=True) as overlay:
        assert not sample.server.command("add", "Kraken", "--table", sample.name).stderr
        assert "Kraken" in str(heard(phone))
        assert "Kraken" in lost(heard(overlay)["view"])


def test_a_secret_move_sends_players_nothing(sample):
    with sample.screen(sample.seat("Aria")) as phone, sample.screen(sample.tv, program=True) as overlay:
        sample.move("damage", who=["Wolf"], amount=1)
        sample.move("add", entries=["Kraken"])
        assert ["Kraken" in socket.recv(30) for socket in (phone, overlay)] == [True, True]


def test_a_phone_that_comes_back_is_sent_what_happened_while_only_the_gm_looked(sample):
    aria = sample.seat("Aria")
    with sample.screen(sample.gm) as gm:
        with sample.screen(aria) as phone:
            assert "Kraken" not in str(phone.first)
        answer(gm, {"move": "add", "entries": ["Kraken"]})
        with sample.screen(aria) as phone:
            assert "Kraken" in str(phone.first)


def test_a_socket_makes_no_move_that_its_key_could_not(sample):
    for person in (sample.tv, sample.watcher, sample.seat("Bram")):
        for program in (False, True):
            with sample.screen(person, program=program) as socket:
                assert answer(socket, {"move": "damage", "who": ["Aria"], "amount": 1})["kind"] == "forbidden"


@pytest.fixture
def in_process():
    """Run a coroutine that is given a server's state and a GM's screen at each of two tables."""

    def run(play):
        async def serve():
            async with AsyncExitStack() as stack:
                services = stack.enter_context(start_services(db))
                server = ServerState(db, Site("127.0.0.1"), services)
                screens = {id: live.Screen(gm, json=False) for id in ids}
                for id, screen in screens.items():
                    await stack.enter_async_context(server.live.showing(id, screen, None, {}))
                    screen.outbox.get_nowait()
                return await play(server, screens)

        with Database() as db:
            gm, ids = gms.gm_key(db), [tables.create(db, name).id for name in ("Cursed", "Fine")]
            return asyncio.run(serve())

    return run


def test_a_slip_of_upcards_own_jams_no_page_and_stops_no_other_table(in_process, monkeypatch):
    frame_of = live.frame_of

    def cursed(views, *rest):
        return 1 / 0 if views.saved.name == "Cursed" else frame_of(views, *rest)

    async def play(server, screens):
        monkeypatch.setattr(live, "frame_of", cursed)
        with Database() as db, db.writing():
            for id, screen in screens.items():
                perform_json(db, id, screen.key, {"move": "sample"})
        told = [await asyncio.wait_for(screen.outbox.get(), 30) for screen in screens.values()]
        monkeypatch.setattr(state, "perform_json", lambda *_: 1 / 0)
        return *told, await sockets._answer(server, *screens.popitem(), '{"move": "next", "id": "1"}')

    closed, patch, reply = in_process(play)
    assert (closed, "Ogre" in patch, reply["ack"], "error" in reply) == (live.TRY_LATER, True, "1", True)


@pytest.mark.parametrize(
    ("failure", "again", "seconds_left", "kind"),
    [
        (StoreError, False, 10, "not-saved"),
        (TooOften, False, 10, "too-often"),
        (gms.Unconfirmed, False, 10, None),
        (StoreError, True, 10, None),
        (TooOften, True, 10, None),
        (TooOften, True, -1, None),
        (StoreError, True, -1, "unconfirmed"),
    ],
)
def test_a_move_that_may_have_counted_is_never_said_not_to_have(
    in_process, monkeypatch, failure, again, seconds_left, kind
):
    def fail(*_):
        raise failure("No.")

    async def play(server, screens):
        monkeypatch.setattr(state, "perform_json", fail)
        move = {"move": "next", "id": "1", "expires": time.time() + seconds_left, "again": again}
        with suppress(sockets._NoAnswer):
            return (await sockets._answer(server, *screens.popitem(), json.dumps(move)))["kind"]

    assert in_process(play) == kind


def test_a_page_is_told_the_clock_by_which_its_moves_expire(sample):
    hurt = {"move": "damage", "who": ["Aria"], "amount": 1}
    with sample.screen(sample.seat("Aria")) as phone:
        phone.send("ping")
        assert phone.clock <= heard(phone)["now"] <= time.time()
        assert answer(phone, hurt | {"id": "1", "expires": phone.clock - 1})["kind"] == "too-late"
        landing = hurt | {"id": "2", "expires": phone.clock + 50}
        assert answer(phone, landing) == {"ack": "2"}
        assert "error" not in answer(phone, landing | {"again": True})
    assert lost(sample.view())["Aria"] == 1
