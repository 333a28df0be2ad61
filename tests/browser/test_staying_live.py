"""Lost connections, races, rapid taps, and typing while the table moves on."""

from playwright.sync_api import expect

from tests.browser.table import (
    choose,
    dialog,
    expect_live,
    expect_state,
    expect_up,
    give_up,
    line,
    place,
    press,
)
from tests.browser.test_gm import open_combatant

CARDS = {"Aria": 18, "Ogre": 12, "Wolf": 8, "Bram": 3}
LOST = "Connection lost. Reconnecting…"


class Line:
    """Stands between a page and its socket, and can hold back what the server says."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/live?*", self._connect)

    def _connect(self, socket):
        self.socket, self.held = socket, None
        socket.connect_to_server().on_message(lambda message: self._pass_on(socket, message))

    def _pass_on(self, socket, message):
        socket.send(message) if self.held is None else self.held.append(message)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held or ():
            self.socket.send(message)


def test_a_restart_is_shown_then_mended_and_loses_nothing(table):
    table.excuse("WebSocket connection|net::ERR_")
    table.fight("Ogre", "Wolf", cards=CARDS)
    screens = gm, aria, _ = table.open("gm"), table.phone("Aria"), table.open("tv")
    gm.keyboard.type("aHalf-typ")
    table.server.stop()
    try:
        for page in screens:
            expect(page.locator("#link")).to_contain_text(LOST)
        press(aria, "Done: flip my card")
        expect(aria.locator("#toast")).to_contain_text("that was not sent")
        assert table.server.command("next", "--table", table.name).returncode == 0
    finally:
        table.server.start()
    expect_up("Ogre", *screens)
    expect(aria.locator("#link")).to_be_empty()
    expect(gm.locator("#typed")).to_have_value("Half-typ")

    assert table.server.command("next", "--table", table.name).returncode == 0
    expect_up("Wolf", *screens)


def test_a_phone_that_loses_the_network_says_so_and_catches_up(table):
    table.excuse("WebSocket connection|net::ERR_")
    table.fight("Ogre", "Wolf", cards=CARDS)
    aria = table.phone("Aria")
    aria.context.set_offline(True)
    expect(aria.locator("#link")).to_have_text(LOST)
    table.move("remove", who=["Ogre"])
    table.move("next")
    aria.context.set_offline(False)
    expect_up("Wolf", aria)
    expect(aria.locator(".who")).to_have_text(["Aria", "Wolf", "Bram"])


def test_a_screen_that_hears_nothing_asks_and_then_says_that_it_is_cut_off(table, wifi):
    tv = table.open("tv")
    wifi.go_silent()
    assert give_up(tv) == 2  # of silence, and then for an answer
    expect(tv.locator("#link")).to_have_text(LOST)
    wifi.resume()
    expect_live(tv)


def test_on_a_line_gone_silent_a_move_counts_once_and_impatient_taps_not_at_all(table):
    table.fight("Ogre", "Wolf", cards=CARDS)
    gm = table.page("gm")
    wire = Line(gm)
    table.open("gm", gm)
    wire.hold()
    gm.keyboard.type("nnn")
    give_up(gm)
    expect(gm.locator("#toast")).to_contain_text("what you did after that move was not sent")
    expect_up("Ogre", gm)
    expect_live(gm)
    gm.keyboard.type("s1\n")
    expect(gm.locator("#news")).to_contain_text("Ogre takes 1")
    assert table.ask()["up"] == "Ogre"


def test_when_a_player_and_the_gm_end_the_same_turn_one_turn_ends(table):
    table.fight("Ogre", "Wolf", cards=CARDS)
    gm, aria = table.page("gm"), table.phone("Aria")
    wire = Line(gm)
    table.open("gm", gm)
    wire.hold()
    press(aria, "Done: flip my card")
    expect_up("Ogre", aria)
    press(gm, "Next")
    wire.release()
    expect_up("Ogre", gm)
    gm.keyboard.type("s1\n")
    expect(gm.locator("#news")).to_contain_text("Ogre takes 1")
    assert table.ask()["up"] == "Ogre"


def test_rapid_taps_all_count_while_the_cards_are_still_moving(table):
    table.move("add", entries=["Ogre @18", "Wolf @12", "Rat @8", "Imp -20"])
    gm = table.open("gm", reduced_motion="no-preference")
    gm.evaluate("() => { for (let tap = 0; tap < 7; tap++) document.getElementById('next').click() }")
    expect(gm.locator("#turn .round")).to_have_text("Round 2")
    expect_up("Wolf", gm)
    place(gm, "Imp").locator(".slot").evaluate("card => { card.click(); card.click() }")
    expect_state(place(gm, "Imp"), "done")


def test_an_update_wipes_nothing_that_is_being_typed(table):
    table.fight("Ogre", "Wolf", cards=CARDS)
    gm, phone = table.open("gm"), table.open("join")
    phone.get_by_label("A new character").press_sequentially("Mi")
    line(gm, "Ogre").locator(".hp").click()
    gm.keyboard.type("1")
    table.move("add", entries=["Bat", {"name": "Tock", "bonus": "+1", "side": "party"}])
    expect(dialog(gm)).to_contain_text("Bat")
    gm.keyboard.type("2\n")
    expect(gm.locator("#news")).to_contain_text("Ogre takes 12")
    expect(phone.locator("#party")).to_contain_text("Tock")
    phone.keyboard.type("ra")
    expect(phone.get_by_label("A new character")).to_have_value("Mira")

    open_combatant(gm, "Wolf")
    dialog(gm).get_by_label("Notes").press_sequentially("Flees ")
    table.move("edit", who="Wolf", ac=19)
    table.move("flip", who="Wolf")
    expect(dialog(gm)).to_contain_text("Take the flip back")
    gm.keyboard.type("at half")
    choose(gm, "Save")
    assert (table.row("Wolf")["notes"], table.row("Wolf")["ac"]) == ("Flees at half", 19)
