"""The moves of the game, as the GM makes them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    PARTY,
    choose,
    dialog,
    enter,
    expect_answered,
    expect_state,
    expect_up,
    from_menu,
    line,
    own_dialog,
    place,
    press,
    unfold,
)

CARDS = {"Aria": 18, "Ogre": 12, "Goblin 1": 8, "Bram": 3}


def open_combatant(page, name):
    """By way of the panel, which a tap on the name fills."""
    press(line(page, name), name)
    up = page.locator("#turn .up").text_content() == f"{name} is up"
    panel = page.locator("#acting" if up else "#picked")
    expect(panel.locator("h2")).to_have_text(name)
    press(panel, "Edit and more…")


def news(page):
    return expect(page.locator("#news"))


def test_the_first_turn_is_one_click_from_opening(table):
    table.move("add", entries=list(PARTY))
    gm = table.open("gm")
    gm.keyboard.type("6 goblins, Goblin Boss, Assassin hidden")
    press(gm, "Deal")
    expect(gm.locator("#turn .up")).to_contain_text("is up")
    expect(gm.locator("#foes .hp")).to_have_count(8)
    assert table.row("Assassin")["hidden"]


def test_an_empty_table_offers_a_sample_fight_and_undo_takes_it_back(table):
    gm = table.open("gm")
    press(gm, "Try a sample fight")
    expect(gm.locator("#turn .round")).to_have_text("Round 1")
    press(gm, "Undo")
    expect(gm.get_by_text("Who is at the table?")).to_be_visible()


def test_damage_goes_to_several_and_half_to_those_who_save(table):
    table.fight("2 goblins", "Ogre", cards=CARDS)
    gm = table.open("gm")
    line(gm, "Ogre").locator(".hp").click()
    gm.keyboard.type("9")
    dialog(gm).get_by_label("Goblin 1", exact=True).check()
    dialog(gm).get_by_label("Goblin 2", exact=True).check()
    dialog(gm).get_by_label("Goblin 2 saved").check()
    expect(dialog(gm).locator("output")).to_have_text("3: Ogre, Goblin 1, Goblin 2")
    gm.keyboard.press("Enter")
    expect(gm.locator("#foes .hp b")).to_have_text(["1", "6", "59"])

    for amount, button, shown in [("3", "Heal", "9"), ("5", "Temporary", "9+5")]:
        gm.locator(".chip").last.click()
        gm.keyboard.type(amount)
        choose(gm, button)
        expect(gm.locator(".chip").last).to_have_text(f"Hit points of Goblin 2 {shown}")


def test_each_duration_of_an_effect_can_be_chosen(table):
    table.fight("2 goblins", "Ogre", cards=CARDS)
    gm = table.open("gm")
    for condition, until, words in [
        ("Prone", "removed", ""),
        ("Blinded", "start", " until the start of Aria's turn in round 2"),
        ("Charmed", "end", " until the end of Aria's turn in round 2"),
        ("Poisoned", "rounds", " until the start of Aria's turn in round 11"),
        ("Stunned", "round-end", " until the end of round 1"),
    ]:
        gm.get_by_title("Put an effect on Ogre").click()
        press(dialog(gm), condition)
        dialog(gm).get_by_label("Lasts").first.select_option(until)
        if "Aria" in words:
            dialog(gm).get_by_label("Whose next turn").select_option(label="Aria")
        choose(gm, "Add")
        assert table.row("Ogre")["effects"][-1]["until"] == (words.removeprefix(" until ") or None)
    press(line(gm, "Ogre"), "End Prone")
    news(gm).to_have_text("Prone ends on Ogre. Aria is up.")


def test_death_saves_are_tallied(table):
    table.fight("Ogre")
    table.move("damage", who=["Bram"], amount=40)
    gm, bram = table.open("gm"), table.phone("Bram")
    press(line(gm, "Bram"), "Failed")
    expect(bram.locator(".hand")).to_contain_text("1 failed")
    press(bram, "Made")
    expect(line(gm, "Bram")).to_contain_text("Death saves: 1 made, 1 failed")
    open_combatant(gm, "Bram")
    choose(gm, "Make stable")
    expect(bram.locator(".hand")).to_contain_text("Stable")


def test_a_combatants_dialog_reaches_every_move_about_it(table):
    table.fight("2 goblins", "Ogre", cards=CARDS)
    gm = table.open("gm")
    for who, *buttons, said in [
        ("Bram", "Swap cards…", "Ogre", "Bram and Ogre swap cards."),
        ("Bram", "Surprised", "Bram is surprised."),
        ("Bram", "Redraw", "Bram draws again."),
        ("Ogre", "Act now", "Ogre is up."),
        ("Ogre", "Flip to done", "Ogre is done."),
        ("Ogre", "Take the flip back", "Ogre is waiting again."),
        ("Ogre", "Hide", "Ogre is hidden."),
        ("Ogre", "Reveal", "Ogre is revealed."),
        ("Ogre", "Keep in at 0 hit points", "Ogre will stay in"),
        ("Ogre", "Make hench", "Ogre acts on 10.5."),
        ("Ogre", "Act as a lair", "Ogre acts on 20."),
        ("Ogre", "Draw a card", "Ogre draws a card."),
        ("Goblin ×2", "Whole group done", "Goblin 1 and Goblin 2 are done."),
        ("Goblin ×2", "Break up the group", "now act alone."),
        ("Bram", "Sit this fight out", "Bram sits this fight out."),
        ("Bram", "Bring back", "Bram is back."),
    ]:
        line(gm, who).locator(".name").focus()
        gm.keyboard.press("o")
        unfold(gm)
        for button in buttons[:-1]:
            press(dialog(gm), button)
        choose(gm, buttons[-1])
        news(gm).to_contain_text(said)

    for button, said in [("Share the card", "share a card."), ("Make one swarm", "become one swarm.")]:
        line(gm, "Goblin ×2").locator(".name").focus()
        gm.keyboard.press("o")
        unfold(gm)
        press(dialog(gm), "Group or swarm…")
        dialog(gm).get_by_role("checkbox", name="Goblin 2").check()
        choose(gm, button)
        news(gm).to_contain_text(said)

    open_combatant(gm, "Ogre")
    unfold(gm)
    dialog(gm).get_by_label("Fixed count").fill("15")
    choose(gm, "Fix at this count")
    open_combatant(gm, "Ogre")
    dialog(gm).get_by_label("Shown to players as").fill("Boulder")
    dialog(gm).get_by_label("Maximum hit points").fill("80")
    choose(gm, "Save")
    ogre = table.row("Ogre")
    assert (ogre["value"], ogre["alias"], ogre["max_hp"]) == (15, "Boulder", 80)
    open_combatant(gm, "Ogre")
    choose(gm, "Remove")
    news(gm).to_contain_text("Ogre leaves the table.")


def test_the_more_dialog_reaches_every_move_about_the_fight(table):
    table.fight("Ogre", "Assassin hidden")
    table.move("damage", who=["Aria"], amount=3)
    gm = table.open("gm")
    for button, said in [
        ("The foes are surprised", "are surprised."),
        ("New deal: shuffle, and everyone draws again", "The cards are dealt again."),
        ("Reveal all who are hidden", "Assassin is revealed."),
        ("End this round early", "The round ends without"),
        ("End the fight", "The fight ends in round 2."),
        ("Long rest: restore the party", "The party takes a long rest."),
        ("Everyone draws ahead", "Cards are dealt"),
    ]:
        press(gm, "More")
        choose(gm, button)
        news(gm).to_contain_text(said)


def test_every_setting_is_a_tap_and_is_explained(table):
    gm = table.open("gm")
    from_menu(gm, "Settings")
    unfold(gm)
    for button, words in [
        ("Chaos", "a clash settles who was first"),
        ("On this screen", "in turn"),
        ("Not at all", "simply dealt"),
        ("Uno", "10 cards, 0 to 9"),
        ("Each round", "none or two of its target's turns"),
        ("2014", "Surprise costs the first round"),
        ("Real cards", "Draw from your own deck"),
        ("One turn", "one card, one Next, one flip"),
        ("Cards only", "shown nowhere"),
        ("On", "as soon as one ends"),
    ]:
        press(dialog(gm), button)
        expect(dialog(gm)).to_contain_text(words)
    press(dialog(gm), "Forest")
    press(dialog(gm), "Dark")
    expect(gm.locator("html")).to_have_css("color-scheme", "dark")
    expect_state(gm.locator("body"), "back-forest")
    dialog(gm).get_by_label("Another deck").fill("3-35")
    gm.keyboard.press("Enter")
    expect(gm.locator("#stock")).to_contain_text("3–35 deck · real cards")


@pytest.mark.parametrize(
    ("way_out", "places"), [("Group", 3), ("henches", 3), ("a swarm", 3), ("bigger deck", 14)]
)
def test_an_empty_deck_offers_its_ways_out(table, way_out, places):
    table.move("choose", deck="1-10")
    table.move("add", entries=list(PARTY))
    gm = table.open("gm")
    gm.keyboard.type("12 zombies separate")
    press(gm, "Deal")
    dialog(gm).get_by_role("button", name=way_out).click()
    expect(gm.locator("#turn .round")).to_have_text("Round 1")
    expect(gm.locator(".place")).to_have_count(places)


def test_a_stray_end_and_a_slip_of_the_finger_are_undone(table):
    table.fight("Goblin hp 7")
    table.move("damage", who=["Goblin"], amount=3)
    gm, aria = table.open("gm"), table.phone("Aria")
    cards = gm.locator(".value").all_text_contents()
    line(gm, "Goblin").locator(".hp").click()
    gm.keyboard.type("30\n")
    expect_state(place(gm, "Goblin"), "out")
    press(gm, "End the fight")
    expect(aria.locator("#turn .up")).to_have_text("Between fights")

    expect_answered(gm)
    press(gm, "Undo")
    press(gm, "Undo")
    expect(line(gm, "Goblin").locator(".hp b")).to_have_text("4")
    press(gm, "Undo")
    press(gm, "Undo")
    expect(gm.locator(".value")).to_have_count(0)
    press(gm, "Redo")
    expect(gm.locator(".value")).to_have_text(cards)
    expect(aria.locator(".hand h2")).to_have_text("Aria")


def test_a_fight_by_keyboard_alone(table):
    gm = table.open("gm")
    keys = gm.keyboard
    for name in ("Aria +40 hp 27", "Bram -40 hp 36"):
        keys.type(name)
        for key in ("Tab", "Tab", "Enter"):
            keys.press(key)
        expect(gm.locator("#friends")).to_contain_text(name[:4])
        expect(gm.locator("#typed")).to_have_value("")
    keys.type("2 goblin war")
    expect(gm.get_by_role("option").first).to_contain_text("Goblin Warrior")
    for key in ("ArrowDown", "Enter", "Enter"):
        keys.press(key)
    expect(gm.locator("#foes .name")).to_have_text(["Goblin Warrior ×2"])
    expect(gm.locator("#typed")).to_have_value("")
    keys.type("\nx")  # one Enter too many shows the players nothing
    expect(gm.locator("#typed")).to_have_value("x")
    assert table.ask()["round"] == 0
    for key in ("Backspace", "Escape", "n"):
        keys.press(key)
    expect_up("Aria", gm)

    for typed, said in [
        ("d5\n\n", "Aria takes 5"),
        ("eHexed\n", "Aria: Hexed."),
        (" ", "Goblin Warrior 1 is up."),
        ("g", "Bram is up."),
        ("u", "Goblin Warrior 1 is up."),
        ("r", "Redone"),
        ("jh", "Goblin Warrior 1 is hidden."),
        ("h", "is revealed."),
        ("kf", "Bram is done."),
        ("n", "Round 2"),
    ]:
        keys.type(typed)
        news(gm).to_contain_text(said)
        expect(dialog(gm)).to_have_count(0)

    table.move("choose", way="chaos")
    expect(gm.locator("#peek")).to_be_visible()
    keys.press("p")
    expect(gm.locator("#peek")).to_have_attribute("aria-pressed", "true")
    for key, title in {"c": "Clash", "l": "Log", "?": "Keys", "m": "This fight"}.items():
        keys.press("Escape")
        keys.press(key)
        expect(dialog(gm).locator("h2")).to_have_text(title)
    for _ in range(dialog(gm).locator(".choices button").count()):
        keys.press("Tab")
    keys.press("Enter")
    news(gm).to_contain_text("The fight ends")
    expect(dialog(gm)).to_have_count(0)
    keys.press("a")
    expect(gm.locator("#typed")).to_be_focused()


def test_a_latecomer_can_wait_for_the_next_round(table):
    table.fight("Ogre")
    gm = table.open("gm")
    press(gm, "Add to the fight")
    gm.get_by_label("Wait for next round").check()
    enter(gm, "Wolf")
    expect_state(place(gm, "Wolf"), "done")


def test_sums_hurt_a_plus_heals_and_space_is_still_next(table):
    table.fight("2 goblins", "Ogre", cards=CARDS)
    gm = table.open("gm")
    for typed, left in [("7+4", "57"), ("+5", "62"), ("-2", "60")]:
        line(gm, "Ogre").locator(".hp").click()
        gm.keyboard.type(f"{typed}\n")
        expect(line(gm, "Ogre").locator(".hp b")).to_have_text(left)
        expect(dialog(gm)).to_have_count(0)
    gm.keyboard.type(" ")
    expect_up("Ogre", gm)
    gm.keyboard.type("s")
    press(gm, "Party and allies")
    gm.keyboard.type("6\n")
    expect(gm.locator("#lists .hp b")).to_have_text(["21", "30", "10", "10", "54"])


@pytest.mark.parametrize("ending", ["Enter", "click"])
def test_a_plus_heals_however_it_is_sent(table, ending):
    table.fight("Ogre")
    table.move("damage", who=["Aria", "Bram", "Ogre"], amount=10)
    gm = table.open("gm")
    line(gm, "Ogre").locator(".hp").click()
    gm.keyboard.type("+5")
    for name in ("Aria", "Bram"):
        dialog(gm).get_by_label(name, exact=True).check()
    first = dialog(gm).locator("[value=damage]")
    expect(first).to_have_text("Heal")
    expect(gm.locator("#outcome li")).to_have_count(3)
    expect(gm.locator("#outcome input")).to_have_count(0)  # nobody saves against it
    first.click() if ending == "click" else gm.keyboard.press(ending)
    expect(gm.locator("#lists .hp b")).to_have_text(["22", "31", "63"])


def test_each_control_does_what_it_shows(table):
    table.fight("Ogre", cards={"Aria": 18, "Ogre": 12, "Bram": 3})
    for whose in ("Aria", "Bram"):
        table.move("add-effect", who=["Ogre"], text="Frightened", until="end", whose=whose)
    gm = table.open("gm")
    line(gm, "Ogre").locator(".effect").last.click()
    expect(line(gm, "Ogre").locator(".effect")).to_have_count(1)
    expect(line(gm, "Ogre").locator(".effect")).to_have_attribute("title", re.compile("Aria's turn"))

    gm.keyboard.type("eSlowed")
    table.move("add", entries=["Wolf"])  # the list is drawn again, and Aria stays ticked
    expect(dialog(gm).get_by_role("checkbox", name="Wolf")).to_be_visible()
    lasts = dialog(gm).get_by_label("Lasts").first
    lasts.select_option("rounds")
    dialog(gm).get_by_label("Rounds", exact=True).fill("0")
    press(dialog(gm), "Add")
    expect(dialog(gm).locator("input:invalid")).to_be_focused()
    lasts.select_option("removed")
    choose(gm, "Add")
    expect(line(gm, "Aria")).to_contain_text("Slowed")

    open_combatant(gm, "Ogre")
    dialog(gm).get_by_label("Name", exact=True).fill("Grum")
    dialog(gm).get_by_label("Maximum hit points").fill("91")
    choose(gm, "Keep in my bestiary")
    table.move("add", entries=["Grum"])
    assert table.row("Grum 2")["max_hp"] == 91

    open_combatant(gm, "Bram")
    dialog(gm).get_by_label("Maximum hit points").fill("")
    dialog(gm).get_by_text("Emblem or picture").click()
    dialog(gm).get_by_title("Axe").click()
    choose(gm, "Save")
    assert (table.row("Bram")["max_hp"], table.row("Bram")["emblem"]) == (None, "axe")


def test_declining_one_swap_leaves_the_other(table):
    table.fight("Ogre", party=[*PARTY, {"name": "Mira", "bonus": "+2", "side": "party"}])
    for name in ("Aria", "Bram"):
        phone = table.phone(name)
        own_dialog(phone, "Swap cards…")
        choose(phone, "Mira")
    gm = table.open("gm")
    press(gm.locator(".notice", has_text="Aria offers"), "Decline")
    expect(gm.locator("#notices .notice")).to_contain_text(["Bram offers Mira a swap."])
    expect(gm.locator("#notices .notice")).to_have_count(1)


def test_a_disguise_is_saved_whichever_button_is_pressed(table):
    table.move("add", entries=[*PARTY, "Ogre"])
    gm = table.open("gm")
    open_combatant(gm, "Ogre")
    dialog(gm).get_by_label("Shown to players as").fill("Farmer")
    choose(gm, "Surprised")
    assert (table.row("Ogre")["alias"], table.row("Ogre")["surprised"]) == ("Farmer", True)


def test_in_a_hidden_turn_the_gm_is_told_what_the_players_see(table):
    table.fight("Assassin hidden", cards={"Assassin": 1, "Aria": 18, "Bram": 3})
    expect(table.open("gm").locator("#notices")).to_contain_text("“Aria is up”")
