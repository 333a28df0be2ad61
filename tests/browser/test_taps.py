"""One tap is one move, and the screen tells the truth about it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    PARTY,
    centre,
    dialog,
    expect_live,
    expect_up,
    give_up,
    own_dialog,
    press,
    tap_twice,
)

CARDS = {"Aria": 18, "Ogre": 12, "Bram": 3}


def test_moves_held_up_on_the_way_stay_pending_are_refused_and_never_land(table, wifi):
    table.fight("Ogre", cards=CARDS, way="chaos")
    aria, bram = table.phone("Aria"), table.phone("Bram")
    wifi.go_silent()
    for page in (aria, bram):  # their moves are dated further back than a move may wait
        page.evaluate("() => { window.now = Date.now; Date.now = () => now() - 11000 }")
    press(aria, "Act now")
    press(aria, "Act now")
    bram.locator(".hp").click()
    bram.keyboard.type("12\n")
    expect(aria.locator("#link")).to_have_text("Sending your move…")
    table.move("act", who="Ogre")
    for page in (aria, bram):
        page.evaluate("() => { Date.now = now }")
        give_up(page)
        expect(page.locator("#link")).to_contain_text("Your last move is pending")
        expect(page.locator("#toast")).to_be_empty()
    wifi.resume()
    for page in (aria, bram):
        expect(page.locator("#toast")).to_contain_text("did not count")
        expect(page.locator("#link")).to_be_empty()
    expect(dialog(bram).locator("[name=amount]")).to_have_value("12")
    assert (table.ask()["up"], table.row("Aria")["state"], table.row("Bram")["hp"]) == ("Ogre", "waiting", 36)

    bram.keyboard.press("Enter")
    expect(bram.locator(".hp")).to_contain_text("24/36")


def test_a_move_whose_answer_is_lost_lands_once(table, wifi):
    table.fight("Ogre", cards=CARDS)
    table.move("damage", who=["Bram"], amount=36)
    bram = table.phone("Bram")
    wifi.go_silent(moves_get_through=True)
    press(bram, "Failed")
    press(bram, "Failed")
    give_up(bram)
    expect(bram.locator("#link")).to_contain_text("Your last move is pending")
    wifi.resume()
    expect_live(bram)
    expect(bram.locator("[aria-busy]")).to_have_count(0)
    expect(bram.locator("#toast .refused")).to_have_count(0)
    assert table.row("Bram")["death_saves"] == [0, 1]


def test_two_who_tap_act_now_together_clash(table, wifi):
    table.fight("Ogre", cards=CARDS, way="chaos")
    phones = table.phone("Bram"), table.phone("Aria")
    wifi.go_silent()
    for phone in phones:
        press(phone, "Act now")
    wifi.resume()
    for phone in phones:
        expect(phone.locator("#showdown")).to_contain_text("beats")
    expect_up("Aria", *phones)
    assert table.row("Bram")["state"] == "waiting"


def test_a_double_tap_is_one_move_and_the_keyboard_is_never_held_back(table):
    table.move("add", entries=["Ogre @18", "Wolf @12", "Rat @8", "Bat @4"])
    gm = table.open("gm")
    tap_twice(gm, gm.locator("#next"))
    expect_up("Ogre", gm)
    gm.keyboard.type("nn")
    expect_up("Rat", gm)
    assert table.ask()["up"] == "Rat"


@pytest.mark.parametrize("button", ["Act now", "Failed", "End Bless"])
def test_a_double_tap_on_a_phone_is_one_move(table, button):
    table.fight("Ogre", cards=CARDS, way="chaos")
    table.move("damage", who=["Aria"], amount=27)
    for text in ("Bless", "Haste"):
        table.move("add-effect", who=["Aria"], text=text, until="removed")
    aria = table.phone("Aria")
    tap_twice(aria, aria.get_by_role("button", name=button, exact=True))
    row = table.row("Aria")
    assert (row["state"], row["death_saves"], len(row["effects"])) == (
        "acting" if button == "Act now" else "waiting",
        [0, button == "Failed"],
        1 if button == "End Bless" else 2,
    )


def test_a_tap_on_a_button_that_has_just_taken_anothers_place_is_ignored(table):
    table.fight("Ogre", cards=CARDS, way="chaos")
    aria = table.phone("Aria")
    aria.reload()  # it forgets the taps that took the seat, which are dated ahead
    expect_live(aria)
    spot = centre(aria.get_by_role("button", name="Act now"))
    aria.evaluate("""() => {
      document.addEventListener("patched", () => window.changed = performance.now());
      Object.defineProperty(PointerEvent.prototype, "timeStamp", {get: () => changed + window.later});
    }""")
    table.move("act", who="Aria")
    expect(aria.locator(".flip")).to_be_visible()
    for later, state in ((100, "acting"), (1000, "done")):
        aria.evaluate(f"window.later = {later}")
        aria.mouse.click(*spot)
        expect(aria.locator("[aria-busy]")).to_have_count(0)
        assert table.row("Aria")["state"] == state


def test_a_click_beside_a_dialog_closes_it_unless_something_was_typed(table):
    table.move("add", entries=list(PARTY))
    aria = table.phone("Aria")
    own_dialog(aria)
    expect(dialog(aria)).to_be_visible()
    aria.mouse.click(2, 2)
    expect(dialog(aria)).to_have_count(0)
    own_dialog(aria)
    dialog(aria).get_by_label("Name", exact=True).fill("Aria Vale")
    aria.mouse.click(2, 2)
    expect(dialog(aria).get_by_label("Name", exact=True)).to_have_value("Aria Vale")


def test_dialogs_work_in_a_browser_that_has_none(table):
    table.fight("Ogre", cards=CARDS)
    aria = table.page("join")
    aria.add_init_script("delete HTMLDialogElement.prototype.showModal; delete window.HTMLDialogElement")
    table.phone("Aria", aria)
    own_dialog(aria, "Swap cards…")
    expect(dialog(aria).get_by_role("button", name="Bram")).to_be_in_viewport()
    aria.keyboard.press("Escape")
    expect(dialog(aria)).to_have_count(0)
    aria.locator(".hp").click()
    aria.keyboard.type("5\n")
    expect(aria.locator(".hp")).to_contain_text("22/27")
    expect(dialog(aria)).to_have_count(0)
