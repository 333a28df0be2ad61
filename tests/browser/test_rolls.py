"""Landing rolls, forms, rests, reversing a line of the log, and more reminders than fit."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import choose, dialog, from_menu, line, press
from tests.browser.test_for_everyone import audit
from tests.browser.test_gm_screen import PHONE, expect_in_view


def hero(name, **figures):
    return {"name": name, "bonus": "-20", "hp": 199, "side": "party"} | figures


def target(page, name):
    return page.locator("#roll .aims button", has_text=name)


def land(table, gm, name):
    """Tap a hero, who must then take what the button said."""
    said = re.search(r"takes (\d+)", target(gm, name).inner_text())
    left = table.row(name)["hp"] - (int(said[1]) if said else 0)
    target(gm, name).click()
    expect(gm.locator("#roll .roll-head")).to_contain_text(name)
    assert table.row(name)["hp"] == left


def test_a_multiattack_lands_in_two_taps_and_the_log_reverses_it(table):
    table.fight("Adult Red Dragon", party=[hero("Aria", ac=5), hero("Bram")])
    gm = table.open("gm")
    gm.locator("#acting .attack", has_text="Rend ×3").click()
    expect(gm.locator("#roll .attacks li")).to_have_count(3)
    audit(gm)
    land(table, gm, "Aria")
    assert table.ask()["roll"]["left"] == 0

    table.move("damage", who=["Aria"], amount=7)
    table.move("damage", who=["Bram"], amount=5)
    before = table.row("Aria")["hp"]
    from_menu(gm, "Log")
    entry = dialog(gm).locator("li", has_text="Aria takes 7:").last
    press(entry, "Reverse")
    expect(entry.get_by_role("button")).to_have_count(0)
    assert [table.row(name)["hp"] for name in ("Aria", "Bram")] == [before + 7, 194]


def test_a_groups_attacks_are_shared_between_two_heroes_in_four_taps(table):
    table.fight("10 hobgoblin warriors", party=[hero("Aria", ac=5), hero("Bram", ac=5)])
    gm = table.open("gm")
    press(gm.locator("#acting"), "Longsword by All 10")
    press(gm.locator("#roll"), "5")
    expect(gm.locator("#roll [aria-pressed=true]", has_text="5").last).to_have_text("5")
    land(table, gm, "Aria")
    land(table, gm, "Bram")
    landed = [each["landed_on"] for each in table.ask()["roll"]["attacks"]]
    assert landed == [[table.row("Aria")["id"]]] * 5 + [[table.row("Bram")["id"]]] * 5


def test_with_no_ac_a_miss_is_put_down_to_the_hero_whom_it_missed(table):
    table.fight("Adult Red Dragon", party=[hero("Aria"), hero("Bram")])
    gm = table.open("gm")
    roll = None
    while not roll or roll["hit"]["natural"] in (1, 20):  # those need no AC
        table.move("roll-attack", who="Adult Red Dragon", feature="Multiattack")
        roll = table.ask()["roll"]
    press(gm.get_by_role("group", name="Whom it misses"), "Bram")
    expect(gm.locator("#roll .roll-head")).to_contain_text("2 left after Bram")
    assert table.row("Bram")["hp"] == 199
    press(gm.locator("#roll"), "Others…")
    expect(dialog(gm).locator(".aims button")).to_have_count(3)
    audit(gm)


def test_a_druid_takes_a_form_from_its_reminder(table):
    table.fight("Ogre", party=[hero("Aria", ac=15)])
    table.move("add-effect", who=["Aria"], text="Wild Shape")
    gm, aria = table.open("gm"), table.phone("Aria")
    press(gm.locator("#reminders"), "Choose…")
    dialog(gm).get_by_label("Becomes").fill("brown bear")
    dialog(gm).get_by_label("level").fill("6")
    audit(gm)
    choose(gm, "Take the form")
    expect(line(gm, "Aria")).to_contain_text("AC 11")
    expect(aria.locator(".hand summary")).to_have_text("Brown Bear’s monster card · AC 11")
    expect(gm.locator(".reminder")).to_have_count(0)


def test_a_short_rest_is_answered_on_a_phone(table):
    table.move("add", entries=[hero("Aria")])
    table.move("damage", who=["Aria"], amount=20)
    gm, aria = table.open("gm"), table.phone("Aria")
    press(gm, "More")
    choose(gm, "Short rest")
    aria.get_by_label("Regained").fill("12")
    press(aria.locator(".reminder"), "Heal")
    expect(line(gm, "Aria").locator(".hp b")).to_have_text("191")
    expect(gm.locator(".reminder")).to_have_count(0)


@pytest.mark.parametrize("size", [(1366, 768), (390, 800)])
def test_reminders_that_do_not_fit_are_counted_and_reached(table, size):
    names = [f"Hero{letter}" for letter in "abcdefgh"]
    table.fight("Adult Red Dragon", party=[hero(name) for name in names])
    gm = table.open("gm", viewport=dict(zip(("width", "height"), size, strict=True)))
    spot, below, above = gm.locator("#next").bounding_box(), gm.locator(".below *"), gm.locator(".above *")
    expect(below).to_be_hidden()
    table.move("roll-attack", who="Adult Red Dragon", feature="Fire Breath")
    table.move("land", who=names)
    reminders = gm.locator(".reminder")
    expect(reminders).to_have_count(8)
    expect(below).to_be_visible()
    edge = below.bounding_box()["y"]
    unseen = [
        each for each in reminders.all() if (box := each.bounding_box())["y"] + box["height"] > edge + 1
    ]
    expect(below).to_have_text(f"{len(unseen)} more below")
    below.click()
    expect(above).to_be_visible()
    expect(unseen[0]).to_be_in_viewport(ratio=0.99)
    assert unseen[0].bounding_box()["y"] >= above.bounding_box()["y"] + above.bounding_box()["height"] - 1
    above.click()
    expect(reminders.first).to_be_in_viewport(ratio=0.99)
    assert gm.locator("#next").bounding_box() == spot


def test_a_breath_is_not_offered_twice_to_one_hero_nor_at_all_with_cards_only(table):
    table.fight("Adult Red Dragon", "Ogre", party=[hero("Aria")])
    table.move("roll-attack", who="Adult Red Dragon", feature="Fire Breath")
    gm = table.open("gm")
    target(gm, "Aria").click()
    expect(gm.locator("#roll")).to_contain_text("Landed on Aria")
    press(gm.locator("#roll"), "Others…")
    expect(gm.locator("#working")).to_contain_text("Dex 21 save")
    expect(dialog(gm).get_by_label("Save that monsters roll")).to_be_hidden()
    for name in ("Aria", "Ogre"):
        dialog(gm).get_by_label(name, exact=True).check()
    expect(gm.locator("#outcome li", has_text="takes")).to_contain_text(["Ogre"])
    expect(gm.locator("#outcome li", has_text="Aria")).to_contain_text("already")
    gm.keyboard.press("Escape")
    press(gm, "Damage")
    expect(dialog(gm).get_by_label("Save that monsters roll")).to_be_visible()
    expect(dialog(gm).get_by_text("A spell")).to_be_hidden()
    table.move("choose", cards_only=True)
    expect(gm.locator("#roll")).to_be_hidden()


def test_on_a_phone_a_multiattacks_targets_are_in_view_and_the_others_dialog_names_its_roll(table):
    table.fight("Adult Red Dragon", party=[hero(name, ac=5) for name in ("Aria", "Bram", "Mira")])
    table.move("roll-attack", who="Adult Red Dragon", feature="Multiattack")
    gm = table.open("gm", **PHONE)
    expect_in_view(gm.locator("#roll .aims [data-do]"), 3)
    press(gm.locator("#roll"), "Others…")
    expect(dialog(gm)).to_contain_text("Adult Red Dragon: Multiattack")
    table.move("roll-attack", who="Adult Red Dragon", feature="Rend")
    expect(dialog(gm)).to_contain_text("Adult Red Dragon: Rend")
