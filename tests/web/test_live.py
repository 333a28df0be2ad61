"""What open sockets hear, and what they may say."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

from tests.web.tables import answer, heard, lost
from upcard.play import seats, tables
from upcard.play.decoding import perform_json
from upcard.store.database import Database, data_file
from upcard.web import state
from upcard.web.addresses import Site
from upcard.web.live import screens as live
from upcard.web.routes import sockets


def test_six_phones_that_move_in_the_same_instant_all_count_and_count_once(sample):
    names = [f"Hero {letter}" for letter in "ABCDEF"]
    sample.move("add", entries=[{"name": name, "bonus": "+0", "side": "party"} for name in names])
    together = Barrier(len(names))

    def tap(name, socket):
        together.wait()
        return [answer(socket, {"move": "damage", "who": [name], "amount": 3, "id": "1"}) for _ in range(2)]

    with ExitStack() as stack, ThreadPoolExecutor(len(names)) as pool:
        phones = [stack.enter_context(sample.screen(sample.seat(name))) for name in names]
        assert list(pool.map(tap, names, phones)) == [[{"ack": "1"}] * 2] * 6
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


def test_a_socket_makes_no_move_that_its_key_could_not(sample):
    for person in (sample.tv, sample.watcher, sample.seat("Bram")):
        for program in (False, True):
            with sample.screen(person, program=program) as socket:
                assert answer(socket, {"move": "damage", "who": ["Aria"], "amount": 1})["kind"] == "forbidden"


def test_a_slip_of_upcards_own_jams_no_page_and_stops_no_other_table(monkeypatch):
    with Database() as db:
        gm, ids = seats.gm_key(db), [tables.create(db, name).id for name in ("Cursed", "Fine")]
    frame = live.frame_of

    def cursed(moment, part):
        return 1 / 0 if moment.saved.name == "Cursed" else frame(moment, part)

    async def play():
        home, screens = state.ServerState(data_file(), Site("127.0.0.1")), []
        for id in ids:
            screens.append(live.Screen(gm, json=False))
            home.enter(id, screens[-1], None, {})
            screens[-1].outbox.get_nowait()
        monkeypatch.setattr(live, "frame_of", cursed)
        with Database() as db, db.writing():
            for id in ids:
                perform_json(db, id, gm, {"move": "sample"})
        told = [await asyncio.wait_for(screen.outbox.get(), 30) for screen in screens]
        monkeypatch.setattr(state, "perform_json", lambda *_: 1 / 0)
        reply = await sockets._answer(home, ids[1], screens[1], '{"move": "next", "id": "1"}')
        home.close()
        return *told, reply

    closed, patch, reply = asyncio.run(play())
    assert (closed, "Ogre" in patch, reply["ack"], "error" in reply) == (live.TRY_LATER, True, "1", True)
