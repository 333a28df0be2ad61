"""Drawing by hand, acting later, and what else a player does from their chair."""

import re

from playwright.sync_api import expect

from tests.browser.table import (
    PARTY,
    centre,
    choose,
    dialog,
    expect_answered,
    expect_live,
    expect_state,
    expect_up,
    place,
    press,
    tap_twice,
    wait_until,
)
from tests.browser.test_for_everyone import audit
from tests.browser.test_ways import FACE_UP

MOVING = {"reduced_motion": "no-preference"}
FINISH = "document.getAnimations().forEach((each) => each.finish())"


def seated(table, *names, **options):
    table.move("add", entries=[*PARTY, "Ogre @0"])
    return [table.phone(name, **options) for name in names]


def test_players_draw_with_a_tap_or_a_key_and_the_table_says_whom_it_waits_for(table):
    aria, bram = seated(table, "Aria", "Bram")
    gm, tv = table.open("gm"), table.open("tv")
    press(gm, "Deal")
    expect(tv.locator("#turn .up")).to_have_text("Waiting for Aria and Bram")
    expect(aria.locator("#take")).to_be_focused()
    audit(aria)
    aria.keyboard.press("Enter")
    expect(aria.locator("#drawn")).to_contain_text(re.compile(r"Your value is \d+\."))
    audit(aria)
    expect(tv.locator("#turn .up")).to_have_text("Waiting for Bram")
    tap_twice(bram, bram.locator("#take b"))
    expect_up(table.ask()["up"], gm, tv)
    expect(bram.locator("#toast p")).to_have_count(0)
    expect(aria.locator(".hand")).to_be_visible()


def test_a_card_is_pulled_out_on_a_stalled_link_and_shown_even_if_the_gm_drew_first(table, wifi):
    [aria] = seated(table, "Aria")
    table.move("deal")
    x, y = centre(aria.locator("#take span").last)
    wifi.go_silent()
    aria.mouse.move(x, y)
    aria.mouse.down()
    aria.mouse.move(x, y - 200)
    aria.mouse.up()
    expect(aria.locator("#take .taken")).to_have_count(1)
    table.move("next")
    wifi.resume()
    expect(aria.locator("#drawn .face b")).to_have_text(str(table.row("Aria")["value"]))
    expect(aria.locator("#toast p")).to_have_count(0)


def test_a_hero_whose_phone_has_closed_is_dealt_and_next_draws_for_the_rest(table):
    aria, bram = seated(table, "Aria", "Bram")
    gm = table.open("gm")
    bram.close()
    for _ in range(200):  # until the server has heard of it
        if [row["name"] for row in table.move("deal")["combatants"] if row["undrawn"]] == ["Aria"]:
            break
        table.move("undo")
    expect(gm.locator("#turn .up")).to_have_text("Waiting for Aria")
    press(gm, "Draw for them")
    expect(aria.locator(".hand .card")).to_be_attached()
    expect(aria.locator("#take")).to_be_hidden()
    assert not any(row["done"] for row in table.ask()["combatants"])


def test_draw_for_them_does_not_become_next_under_the_gms_hand(table):
    [aria] = seated(table, "Aria")
    table.move("deal")
    gm = table.open("gm")
    gm.evaluate("performance.now = () => 5000")
    aria.locator("#take").click()
    press(gm, "Next")
    expect(gm.locator("#toast")).to_contain_text("is up already")
    gm.evaluate("performance.now = () => 7000")
    press(gm, "Next")
    expect(gm.locator('.place[data-is~="done"]')).to_have_count(1)


def test_who_is_up_is_said_only_after_the_last_card_has_turned(table):
    seated(table)
    tv = table.open("tv", **MOVING)
    tv.context.new_cdp_session(tv).send("Animation.setPlaybackRate", {"playbackRate": 0})
    expect_up(table.move("deal")["up"], tv)
    expect(tv.locator("#turn .up")).to_be_hidden()
    tv.evaluate(FINISH)
    expect(tv.locator("#turn .up")).to_be_visible()


def test_on_one_device_the_heroes_draw_in_turn_and_see_nothing_of_the_gms(table):
    table.move("choose", drawing="together", way="chaos")
    table.move("add", entries=[*PARTY, {**PARTY[0], "name": "Cy"}, "Assassin hidden"])
    gm = table.open("gm")
    press(gm, "Deal")
    expect(gm.locator("#drawer")).to_have_text("Aria")
    expect(gm.locator("#lists")).to_be_hidden()
    audit(gm)
    gm.locator("#take").click()
    press(gm, "Pass it on")
    expect(gm.locator("#drawer")).to_have_text("Bram")
    expect(gm.locator("#drawn")).to_be_empty()
    press(gm, "Draw for the rest")
    expect(gm.locator("#lists")).to_be_visible()
    assert all(row["dealt"] for row in table.ask()["combatants"])


def test_acting_later_and_stepping_in_take_one_tap_each(table):
    table.fight("Ogre", cards={"Aria": 17, "Bram": 12, "Ogre": 5})
    aria, gm = table.phone("Aria"), table.open("gm")
    press(aria, "Act later")
    expect_up("Bram", gm)
    tap_twice(gm, gm.locator("#later"))
    expect_up("Ogre", gm)
    press(aria, "Step in")
    expect(aria.locator("#call")).to_have_text("You’re next")
    place(gm, "Bram").locator(".slot").click()
    expect_state(place(gm, "Bram"), "waiting")
    expect_answered(gm)
    assert [(row["name"], row["later"]) for row in table.ask()["combatants"]] == [
        (name, False) for name in ("Aria", "Bram", "Ogre")
    ]


def test_a_player_sends_damage_reads_back_the_news_and_copies_the_order(table):
    table.fight("Ogre", "Assassin hidden", cards={"Aria": 17, "Bram": 12, "Ogre": 5})
    aria, gm = table.phone("Aria"), table.open("gm")
    press(aria, "Hit a foe")
    dialog(aria).get_by_label("Damage", exact=True).fill("40")
    audit(aria)
    choose(aria, "Send")
    press(gm.locator("#requests"), "Deal it")
    aria.get_by_text("Ogre is bloodied.").click()
    expect(dialog(aria).get_by_role("listitem").first).to_have_text("Ogre is bloodied.")
    audit(aria)
    aria.keyboard.press("Escape")
    for page in (aria, gm):
        page.evaluate("document.oncopy = () => { window.copied = document.activeElement.value }")
        press(page, "More")
        press(page, "Copy the order as text")
        assert page.evaluate("copied") == "Round 1: Aria is up\n▶ 17 Aria\n○ 12 Bram\n○ 5 Ogre (bloodied)"
    audit(aria)


def test_the_strip_is_clear_and_keeps_whoever_is_up_in_view(table):
    table.fight("16 goblins separate")
    strip = table.page("watch")
    strip.goto(table.link("watch") + "?strip")
    expect_live(strip)
    assert strip.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    last = table.ask()["combatants"][-1]
    table.move("act", who=last["id"])
    for width, height in ((1280, 180), (340, 600)):
        strip.set_viewport_size({"width": width, "height": height})
        expect(place(strip, last["name"]).locator(".who")).to_be_in_viewport(ratio=0.99)
        wait_until(strip, f"document.documentElement.scrollWidth <= {width}")
    audit(strip)


def test_a_drawn_card_turns_face_up_for_a_player_who_has_peeked_before(table):
    [aria] = seated(table, "Aria")
    aria.locator(".hand .slot").click()
    table.move("deal")
    aria.evaluate("Animation.prototype.__defineSetter__('onfinish', () => {})")  # it stays to be looked at
    aria.locator("#take").click()
    expect(aria.locator("#drawn .card")).to_have_css("transform", FACE_UP)
