"""Under Players on a GM's own computer, which here has two made-up addresses and listens on loopback."""

import os
from contextlib import closing, nullcontext
from random import Random
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.browser.table import Table, dialog, from_menu, press, run_out
from tests.browser.test_for_everyone import audit
from tests.cloudflared import NAME, StandIn
from tests.live import HOST, Server
from tests.rules.random_play import runs
from upcard.play import Database, gms
from upcard.web import addresses
from upcard.web.addresses import Adapter
from upcard.web.app import create_app
from upcard.web.server import listening as server
from upcard.web.server.services import start_services

SLOW = {"timeout": 30_000}


class InThisProcess(Server):
    def __init__(self):
        with closing(Database()) as db, db.writing():
            self.gm_key = gms.gm_key(db).key
        listening = server.listen("127.0.0.1", 0, or_near=False)
        self.port = listening.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.gm = self.client(self.gm_key)
        self.thread = Thread(target=self._serve, args=[listening])
        self.thread.start()

    def _serve(self, listening):
        with closing(Database()) as db:
            self.running = server.Server(create_app(db, addresses.Site(port=self.port), start_services))
            self.running.capture_signals = nullcontext  # only the main thread may
            self.running.run([listening])


@pytest.fixture
def table(browser, monkeypatch):
    found = [Adapter("Wi-Fi", "192.168.1.7"), Adapter("Ethernet", "10.0.0.9")]
    monkeypatch.setattr(addresses, "_adapters", lambda *_: found)
    own = InThisProcess()
    table = Table(own, browser, "Friday")
    table.excuse("ERR_CONNECTION")  # once it has quit
    yield table
    faults = table.faults
    table.close()
    own.running.stop()
    own.thread.join()
    assert faults == []


def test_when_no_phone_comes_the_gm_gets_help_and_picks_another_address(table):
    tv, gm = table.open("tv"), table.page("gm")
    gm.clock.install()
    press(table.open("gm", gm), "Players")
    expect(dialog(gm).get_by_text("same Wi-Fi")).to_be_hidden()
    expect(tv.locator("body")).to_contain_text("192.168.1.7")
    gm.locator("#no-phone").wait_for()
    gm.clock.run_for(46_000)
    expect(dialog(gm).get_by_text("same Wi-Fi")).to_be_visible()
    gm.locator("#address").select_option("10.0.0.9")
    expect(dialog(gm).locator("b").first).to_contain_text("http://10.0.0.9:")
    expect(tv.locator("body")).to_contain_text("10.0.0.9")
    audit(gm)
    with closing(Database()) as db:
        assert db.recall("address") == "10.0.0.9"


def test_the_gm_opens_a_tunnel_sees_it_die_and_quits(table, tmp_path, monkeypatch):
    stand_in = StandIn(tmp_path / "programs")
    monkeypatch.setenv("PATH", str(stand_in.folder), prepend=os.pathsep)
    gm = table.open("gm")
    press(gm, "Players")
    press(gm, "Someone is playing from afar…")
    press(gm, "Open a tunnel")
    link = f"https://{NAME}/join/{table.ask('/links')['join']}"
    expect(gm.locator("#afar-link")).to_have_value(link, **SLOW)
    audit(gm)
    stand_in.will("die")
    expect(dialog(gm)).to_contain_text("The tunnel has closed", **SLOW)

    gm.keyboard.press("Escape")
    gm.once("dialog", lambda question: question.accept())
    from_menu(gm, "Quit")
    expect(dialog(gm)).to_contain_text("Upcard has stopped")
    table.server.thread.join(30)
    assert not table.server.thread.is_alive()


@pytest.mark.parametrize("seed", runs(1))
def test_any_press_on_the_tunnels_button_does_what_it_showed(table, tmp_path, monkeypatch, seed):
    """Another screen opens or closes the tunnel while the finger is down, and the link is slow."""
    monkeypatch.setenv("PATH", str(StandIn(tmp_path / "programs").folder), prepend=os.pathsep)
    rng, other, sent = Random(seed), table.open("gm"), []
    with closing(Proxy(table.server.port)) as wifi:
        table.address = f"http://{HOST}:{wifi.port}"
        gm = table.open("gm")
        gm.on("request", lambda it: it.url.endswith("/tunnel") and sent.append(it.method))
        for page in (gm, other):
            press(page, "Players")
            press(page, "Someone is playing from afar…")
        for overtaken in rng.sample([True, False] * 2, 4):
            wifi.delay = rng.choice([0, 0.1])
            button = gm.locator("#open-tunnel, #close-tunnel")
            shown = button.get_attribute("id")
            button.hover()
            gm.mouse.down()
            if overtaken:
                other.locator(f"#{shown}").click()
                expect(gm.locator(f"#{shown}")).to_have_count(0, **SLOW)
            gm.mouse.up()
            expect(gm.locator("#afar-link" if shown == "open-tunnel" else "#open-tunnel")).to_be_visible(
                **SLOW
            )
            assert sent == ([] if overtaken else ["POST" if shown == "open-tunnel" else "DELETE"])
            if overtaken:
                expect(gm.locator("#toast")).to_contain_text("The screen changed just as you pressed")
            run_out(gm)
            sent.clear()
        gm.close()
