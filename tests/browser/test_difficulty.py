"""Judging a fight on the GM's screens."""

from playwright.sync_api import expect

from tests.browser.table import dialog, enter, follow, press

PARTY = [{"name": name, "bonus": "+1", "hp": 30, "ac": 15, "level": 7, "side": "party"} for name in "ABCDE"]


def test_the_bar_follows_the_foes_at_the_table_until_the_deal(table):
    table.move("add", entries=PARTY)
    gm, tv = table.open("gm"), table.open("tv")
    enter(gm, "2 ogres, Troll")
    expect(gm.locator("#gauge .rating")).to_contain_text("Low 2,700 XP, 540 each")
    table.move("choose", edition=2014)
    expect(gm.locator("#gauge .rating")).to_contain_text("Medium")
    press(gm.locator("#gauge"), "How hard is it?")
    expect(dialog(gm)).to_contain_text("Troll's Multiattack drops")
    table.move("deal")
    expect(gm.locator("#gauge")).to_be_hidden()
    assert " XP" not in tv.locator("body").inner_text()


def test_an_encounter_is_judged_as_it_is_edited(table):
    table.move("add", entries=[*PARTY, "Troll"])
    table.move("save-encounter", name="Hard & fast")
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library?encounter=Hard+%26+fast")
    gm.get_by_label("How many").fill("3")
    gm.keyboard.press("Tab")
    expect(gm.locator("#rating")).to_contain_text("Moderate 5,400 XP")
    assert [table.ask(f"/difficulty{it}")["xp"] for it in ("", "?encounter=Hard+%26+fast")] == [1800, 5400]

    follow(gm, "1,100 for moderate")
    most = gm.get_by_label("Most XP")
    gm.get_by_label("Find a monster").fill("ogre")
    gm.locator("#listed").get_by_role("link", name="Ogre CR 2").click()
    expect(most).to_have_value("1100")
    press(gm, "Add to the encounter")
    expect(most).to_have_value("650")
    expect(gm.locator("#adding-to .rating")).to_contain_text("Moderate 5,850 XP")
    most.fill("2000")
    expect(gm.locator("#monsters")).to_contain_text("of at most 2,000 XP")
    gm.get_by_role("link", name="650 for moderate").click()
    expect(most).to_have_value("650")
    expect(gm.locator("#listed b")).to_have_text(["Ogre", "Ogre Zombie"])
