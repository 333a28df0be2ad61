"""Whatever is entered lands once and in its order, or is refused in plain sight."""

from playwright.sync_api import expect

from tests.browser.table import centre, choose, dialog, expect_live, expect_up, line, press

CARDS = {"Aria": 18, "Ogre": 12, "Bram": 3}
ON_TOP = """(notice) => {
  const { x, y, width, height } = notice.getBoundingClientRect();
  notice.style.pointerEvents = "auto";
  return notice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def hit(gm, name, amount):
    line(gm, name).locator(".hp").click()
    gm.keyboard.type(f"{amount}\n")


def test_hits_behind_one_that_is_pending_all_land_and_a_fourth_being_typed_is_left_alone(table, wifi):
    table.fight("Ogre +0 hp 50", cards=CARDS)
    gm = table.open("gm")
    wifi.go_silent()
    for name, amount in (("Ogre", 5), ("Ogre", 5), ("Bram", 7)):
        hit(gm, name, amount)
        gm.keyboard.press("Escape")
    line(gm, "Aria").locator(".hp").click()
    gm.keyboard.type("3")
    expect(gm.locator("#link")).to_contain_text("Sending your 3 moves…")
    assert gm.locator("#link").evaluate(ON_TOP)
    wifi.resume()
    expect(gm.locator("#link")).to_be_empty()
    expect(dialog(gm).get_by_label("Amount")).to_have_value("3")
    assert [table.row(name)["hp"] for name in ("Ogre", "Bram", "Aria")] == [40, 29, 27]


def test_a_second_hit_typed_over_the_first_outlasts_the_loss_of_the_connection(table, wifi):
    table.fight("Ogre +0 hp 50", cards=CARDS)
    gm = table.open("gm")
    wifi.go_silent()
    hit(gm, "Ogre", 5)
    gm.keyboard.type("7\n")
    gm.evaluate("dispatchEvent(new Event('offline'))")
    wifi.resume()
    expect(line(gm, "Ogre").locator(".hp b")).to_have_text("38")
    expect(dialog(gm)).to_have_count(0)


def test_a_refusal_goes_once_the_same_move_has_been_made_again(table, wifi):
    table.fight("Ogre +0 hp 50", cards=CARDS)
    gm = table.open("gm")
    wifi.go_silent()
    gm.evaluate("dispatchEvent(new Event('offline'))")
    hit(gm, "Ogre", 5)
    expect(gm.locator("#toast")).to_contain_text("that was not sent")
    wifi.resume()
    expect_live(gm)
    gm.keyboard.press("Enter")
    expect(dialog(gm)).to_have_count(0)
    assert (gm.locator("#toast").text_content(), table.row("Ogre")["hp"]) == ("", 45)


def test_each_of_two_refusals_is_shown_and_says_which_hit_it_was(table, wifi):
    table.fight("Ogre", "Wolf", cards=CARDS)
    gm = table.open("gm")
    wifi.go_silent()
    for name, amount in (("Ogre", 5), ("Wolf", 7)):
        hit(gm, name, amount)
        gm.keyboard.press("Escape")
    press(gm, "Damage")
    table.move("remove", who=["Ogre", "Wolf"])
    wifi.resume()
    expect(dialog(gm).locator("#toast .refused")).to_contain_text(["“5”", "“7”"])
    gm.keyboard.press("Escape")
    expect(gm.locator("#toast .refused").first).to_be_visible()


def test_a_pending_move_outlasts_a_reload_and_lands_once(table):
    table.fight("Ogre +0 hp 50", cards=CARDS)
    gm = table.open("gm")
    gm.evaluate("() => { WebSocket.prototype.send = () => {} }")
    hit(gm, "Ogre", 5)
    gm.reload()
    expect(gm.locator("#toast")).to_have_text("The move that was pending has counted.")
    gm.reload()
    expect_live(gm)
    hit(gm, "Ogre", 1)
    expect(line(gm, "Ogre").locator(".hp b")).to_have_text("44")


def test_six_clicks_on_next_at_four_a_second_are_six_turns(table):
    table.fight(*(f"{name} @{18 - place}" for place, name in enumerate("ABCDEFGH")), party=())
    gm = table.open("gm")
    gm.evaluate("Object.defineProperty(PointerEvent.prototype, 'timeStamp', {get: () => window.now})")
    spot = centre(gm.locator("#next"))
    for click in range(6):
        gm.evaluate("(now) => window.now = now", 1e9 + 250 * click)
        gm.mouse.click(*spot)
    expect_up("G", gm)


def test_the_line_keeps_the_focus_for_the_next_line_until_it_is_left(table):
    table.fight("Ogre +0 hp 50", "Dragon +0 hp 90", cards=CARDS | {"Dragon": 5})
    gm = table.open("gm")
    gm.keyboard.type("dogre 5\ndragon 7\nd2\n/bram 1\n")
    expect(line(gm, "Bram").locator(".hp b")).to_have_text("35")
    assert [table.row(name)["hp"] for name in ("Ogre", "Dragon", "Aria")] == [45, 83, 25]
    assert table.ask()["up"] == "Aria"
    gm.keyboard.type("\nn")
    expect_up("Ogre", gm)


def test_lines_land_in_the_order_in_which_they_were_typed(table):
    table.fight("Ogre +0 hp 50", cards=CARDS)
    gm = table.open("gm")
    slow = []
    gm.route("**/dialogs/line?typed=ogre+9&*", lambda route: slow.append(route))
    with gm.expect_request("**/dialogs/line?typed=ogre+9&*"):
        gm.keyboard.type("/ogre 9\n")
    with gm.expect_response("**/dialogs/line?typed=ogre+%2B4&*"):
        gm.keyboard.type("/ogre +4\n")
    for route in slow:
        route.continue_()
    expect(line(gm, "Ogre").locator(".hp b")).to_have_text("45")


def test_the_lines_placeholder_is_no_line_that_would_be_refused(table):
    table.fight("Ogre", cards=CARDS)
    expect(table.open("gm").locator("#line input")).to_have_attribute(
        "placeholder", "A name, then 7, +5 or prone"
    )


def test_the_effect_dialog_knows_the_spells_when_a_key_opens_it(table):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    gm.keyboard.type("eBless")
    dialog(gm).locator("#casters").select_option(label="Bram")
    choose(gm, "Cast")
    assert [each["text"] for each in table.row("Aria")["effects"]] == ["Bless"]
