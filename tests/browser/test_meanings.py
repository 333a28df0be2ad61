"""A control means what it showed, and what a person has chosen or typed outlasts any patch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    PARTY,
    centre,
    choose,
    dialog,
    expect_answered,
    expect_up,
    line,
    own_dialog,
    press,
    unfold,
)
from tests.browser.test_gm import open_combatant

CARDS = {"Ogre": 18, "Aria": 12, "Bram": 3}
ASKED = "#pad strong:visible"
MEANINGS = "all => all.map(it => it.isConnected && [it.textContent, it.closest('[data-who]')?.dataset.who])"


def cards(table):
    return {row["kind"]: row["card"] for row in table.ask()["combatants"]}


@pytest.mark.parametrize("waits", [False, True])
def test_typed_cards_go_down_the_pads_list_at_any_pace(table, waits):
    table.fight("Ogre", "6 goblins", "Adult Black Dragon", "Assassin", real_cards=True)
    gm = table.open("gm")
    press(gm, "Enter the cards")
    expect(gm.locator(ASKED)).to_have_text("Tap Aria’s card")
    for card in range(11, 17):
        gm.keyboard.type(f"{card}\n")
        if waits and card < 16:  # for the pad to be drawn again
            expect(gm.locator(f"#card-{card}")).to_have_attribute("data-who", re.compile("."))
    expect(dialog(gm)).to_have_count(0)
    listed = ["Aria", "Bram", "Adult Black Dragon", "Assassin", "Goblin", "Ogre"]
    assert cards(table) == dict(zip(listed, range(11, 17), strict=True))


@pytest.mark.parametrize("picked", ["Ogre", "Aria"])
def test_the_pad_stays_with_whoever_is_picked_while_a_player_enters_a_card(table, picked):
    table.fight("Ogre", real_cards=True)
    gm = table.open("gm")
    press(gm, "Enter the cards")
    dialog(gm).get_by_role("radio", name=picked).evaluate("radio => radio.click()")
    table.move("enter-card", who="Aria", cards=[5])
    expect(gm.locator("#card-5")).to_contain_text("Aria")
    expect(gm.locator(ASKED)).to_have_text(f"Tap {picked}’s card")
    gm.locator("#card-14").click()
    expect(gm.locator("#card-14")).to_contain_text(picked)


def test_the_pad_picks_nobody_in_place_of_one_who_has_left(table):
    table.fight("Ogre", "Wolf", real_cards=True)
    gm = table.open("gm")
    press(gm, "Enter the cards")
    dialog(gm).locator("label", has_text="Ogre").click()
    table.move("remove", who=["Ogre"])
    expect(dialog(gm)).not_to_contain_text("Ogre")
    gm.locator("#card-14").click()
    expect(gm.locator("#toast")).to_have_text("First tap the name of whoever drew it.")
    assert set(cards(table).values()) == {None}


def test_a_tap_on_a_card_that_is_held_says_whose_it_is(table):
    table.fight("Ogre", real_cards=True)
    table.move("enter-card", who="Aria", cards=[5])
    gm = table.open("gm")
    press(gm, "Enter the cards")
    gm.locator("#card-5").click()
    expect(gm.locator("#toast")).to_contain_text("The 5 is Aria’s")
    expect(gm.locator(ASKED)).to_have_text("Tap Aria’s card")


@pytest.mark.parametrize(("button", "news"), [("Hide", "hidden"), ("Redraw", "draws")])
def test_a_button_pressed_after_an_edit_makes_its_own_move(table, button, news):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    open_combatant(gm, "Ogre")
    unfold(gm)
    dialog(gm).get_by_label("Bonus").fill("-19")
    choose(gm, button)
    ogre = table.row("Ogre")
    assert (ogre["bonus"], ogre["hidden"], ogre["state"] == "out") == ("−19", button == "Hide", False)
    assert news in " ".join(table.ask()["news"])


def test_a_button_is_never_reused_for_another_move_or_another_combatant(table):
    table.fight("Ogre", "Troll", cards=CARDS | {"Troll": 16})
    gm = table.open("gm")
    open_combatant(gm, "Ogre")
    dialog(gm).wait_for()
    buttons = gm.evaluate_handle("[...document.querySelectorAll('#dialog button, #acting button')]")
    before = buttons.evaluate(MEANINGS)
    table.move("next")
    expect(dialog(gm)).to_contain_text("Take the flip back")
    kept = [(was, now) for was, now in zip(before, buttons.evaluate(MEANINGS), strict=True) if now]
    assert len(kept) > 5
    assert [(was, now) for was, now in kept if was != now] == []


def test_a_press_on_a_button_that_gives_way_before_it_is_let_go_is_refused_in_words(table):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    gm.mouse.move(*centre(gm.locator("#acting").get_by_role("button", name="Hide")))
    gm.mouse.down()
    table.move("hide", who=["Ogre"])
    expect(gm.locator("#acting")).to_contain_text("Reveal")
    gm.mouse.up()
    expect(gm.locator("#toast")).to_contain_text("changed just as you pressed")
    assert table.row("Ogre")["hidden"]


def test_a_deal_leaves_the_figures_that_a_player_is_typing(table):
    table.move("add", entries=[*PARTY, "Ogre"])
    aria = table.phone("Aria")
    own_dialog(aria)
    dialog(aria).get_by_label("Bonus").fill("+5")
    dialog(aria).get_by_label("Maximum hit points").fill("31")
    dialog(aria).get_by_label("AC", exact=True).fill("1")
    table.move("deal")
    expect(aria.locator("[name=bonus]:enabled")).to_have_count(0)
    aria.keyboard.type("7")
    expect(dialog(aria).get_by_label("Maximum hit points")).to_have_value("31")
    expect(dialog(aria)).to_contain_text("only the GM can change a bonus")
    choose(aria, "Save")
    assert [table.row("Aria")[each] for each in ("max_hp", "ac", "bonus")] == [31, 17, "+3"]


def test_a_tick_stays_when_a_second_of_its_kind_joins(table):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    line(gm, "Ogre").locator(".hp").click()
    gm.keyboard.type("1")
    table.move("add", entries=["Ogre"])
    expect(dialog(gm).get_by_label("Ogre 1", exact=True)).to_be_checked()
    gm.keyboard.type("2\n")
    expect(gm.locator("#news")).to_contain_text("Ogre 1 takes 12")


def test_the_ticks_of_a_clash_do_not_follow_the_turn(table):
    table.fight("Ogre", "Wolf", way="chaos")
    table.move("act", who="Ogre")
    gm = table.open("gm")
    press(gm, "Clash")
    dialog(gm).get_by_label("Aria").check()
    table.move("flip-back", who="Ogre")
    table.move("act", who="Wolf")
    table.move("flip", who="Bram")
    expect(dialog(gm)).not_to_contain_text("Bram")
    expect(dialog(gm).locator("label:has(:checked)")).to_have_text(["Aria", "Ogre"])


def test_a_field_that_was_saved_follows_the_table_again(table):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    open_combatant(gm, "Ogre")
    armour = dialog(gm).get_by_label("AC", exact=True)
    armour.fill("15")
    for ac in (15, 19):
        table.move("edit", who="Ogre", ac=ac)
        expect(armour).to_have_attribute("value", str(ac))
    expect(armour).to_have_value("19")


def test_a_companions_dialog_offers_nothing_that_would_be_refused(table):
    table.fight("Ogre", "Wolf", cards=CARDS)
    table.move("companion", who=["Wolf"], owner="Aria")
    aria = table.phone("Aria")
    press(aria, "Wolf")
    expect(dialog(aria)).to_contain_text("Only the GM can change")
    expect(dialog(aria).locator("input, select")).to_have_count(0)


def test_next_ends_the_turn_that_was_shown_although_it_waited_behind_a_hit(table, wifi):
    table.fight("Ogre", cards=CARDS)
    gm = table.open("gm")
    wifi.go_silent()
    gm.keyboard.type("s1\n")
    gm.keyboard.press("Escape")
    press(gm, "Next")
    table.move("next")
    wifi.resume()
    expect(gm.locator("#toast")).to_contain_text("That turn is already over")
    expect_up("Aria", gm)


@pytest.mark.parametrize("button", ["Act later", "Whole group done"])
def test_a_second_press_on_a_slow_link_does_not_pass_to_the_next_turn(table, wifi, button):
    table.fight("Goblin x2", cards={"Goblin": 19, "Aria": 12, "Bram": 5})
    gm = table.open("gm")
    wifi.go_silent()
    for _ in range(2):
        gm.get_by_role("button", name=button, exact=True).press("Enter")
    expect(gm.locator("#toast")).to_contain_text("on its way already")
    wifi.resume()
    expect_answered(gm)
    assert table.ask()["up"] == ("Goblin 2" if button == "Act later" else "Aria")


def test_what_a_hit_would_do_and_to_whom_follows_the_table(table):
    table.fight("Ogre", "Wolf", cards=CARDS)
    gm = table.open("gm")
    line(gm, "Ogre").locator(".hp").click()
    gm.keyboard.type("8 fire")
    dialog(gm).get_by_label("Wolf", exact=True).check()
    expect(gm.locator("#outcome .takes b")).to_have_text(["8", "8"])
    table.move("edit", who="Ogre", traits="resist fire")
    table.move("remove", who=["Wolf"])
    expect(dialog(gm).locator("output")).to_have_text("Ogre")
    expect(gm.locator("#outcome .takes b")).to_have_text(["4"])
