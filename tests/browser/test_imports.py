"""What is typed, pasted or dropped lands where it was meant, and changes only what it states."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sources import DROP, PASTE, STAT_BLOCK, creature
from tests.browser.table import PARTY, choose, dialog, enter, own_dialog, press, tap_twice
from tests.roster.files import beyond, note


def sides(table):
    rows = table.ask()["combatants"]
    return [sorted(row["name"] for row in rows if (row["side"] == "foe") == foes) for foes in (False, True)]


def added(gm):
    expect(gm.locator("#typed")).to_have_value("")


def test_a_stranger_is_asked_about_while_the_party_gathers_and_nothing_is_remembered(table):
    gm = table.open("gm")
    enter(gm, "Aria +3")
    choose(gm, "To the party")
    added(gm)
    gm.locator("#typed").fill("Bram -1")
    press(gm.locator("#box"), "To the party")
    added(gm)
    enter(gm, "Tyrant +4 hp 90")
    expect(dialog(gm).locator("h2")).to_have_text("Party or foe?")
    gm.keyboard.press("Enter")
    added(gm)
    enter(gm, "2 goblins, Grukk +2")
    added(gm)
    assert sides(table) == [["Aria", "Bram"], ["Goblin 1", "Goblin 2", "Grukk", "Tyrant"]]


def test_an_update_is_shown_from_what_to_what_and_makes_no_twin(table):
    table.move("add", entries=[*PARTY, {"name": "Raven", "bonus": "+1", "hp": 42, "side": "party"}, "Ogre"])
    gm = table.open("gm")
    enter(gm, "Aria +4 hp 34")
    expect(dialog(gm)).to_contain_text("Updates Aria: bonus +3 → +4, hit points 27 → 34")
    choose(gm, "Update")
    added(gm)
    gm.evaluate(DROP, {"party.csv": "name,bonus\nAria,4\nBram,2\nRaven,"})
    expect(dialog(gm)).to_contain_text("Updates Bram: bonus −1 → +2")
    assert not Axe().run(gm).response["violations"]
    choose(gm, "Add, the unclear to the party")
    assert sides(table) == [["Aria", "Bram", "Raven"], ["Ogre"]]
    assert [(table.row(name)["bonus"], table.row(name)["hp"]) for name in ("Aria", "Raven")] == [
        ("+4", 34),
        ("+1", 42),
    ]


def test_each_rows_side_is_shown_and_can_be_changed(table):
    table.move("add", entries=list(PARTY))
    gm = table.open("gm")
    gm.evaluate(PASTE, "Ogre\nGuard\nAria +5\nWolf")
    expect(dialog(gm).get_by_label("Side of Aria")).to_have_value("party")
    dialog(gm).get_by_role("checkbox", name="Wolf").uncheck()
    dialog(gm).get_by_label("Side of Guard").select_option("ally")
    dialog(gm).get_by_label("Side of Aria").select_option("foe")
    expect(dialog(gm)).not_to_contain_text("Updates Aria")
    choose(gm, "Add")
    assert sides(table) == [["Aria", "Bram", "Guard"], ["Aria 1", "Ogre"]]


def test_a_monster_file_at_an_empty_table_is_a_foe_and_files_come_one_after_another(table):
    table.excuse("status of 422")
    gm = table.open("gm")
    gm.evaluate(DROP, {"imp.json": creature("Cinder Imp", 16), "more.csv": "name,bonus\nBrute,1"})
    expect(dialog(gm)).to_contain_text("+3 = Dex +3")
    press(dialog(gm), "Add")
    expect(dialog(gm).locator("h2")).to_have_text("more.csv")
    choose(gm, "Add")
    assert sides(table) == [[], ["Brute", "Cinder Imp"]]
    gm.evaluate(DROP, {"cut.json": '{"Name": "Im'})
    expect(gm.locator("#toast")).to_contain_text("cut.json is JSON that is cut off")


def test_an_unknown_monster_is_filled_in_or_unticked_but_never_dropped(table):
    table.excuse("status of 422")
    gm = table.open("gm")
    gm.evaluate(DROP, {"gate.md": note("name: Old Gate\ncreatures: [Ogre, 2: Blorp, Goblni, Zzyzx]")})
    press(dialog(gm), "Save as an encounter…")
    expect(dialog(gm).get_by_label("Name of the encounter")).to_have_value("Old Gate")
    press(dialog(gm), "Save")
    expect(gm.locator("#toast")).to_contain_text("Fill in Blorp, Goblni and Zzyzx, or untick them")
    dialog(gm).get_by_label("Fill in Blorp").fill("+4 hp 19")
    dialog(gm).get_by_label("Fill in Goblni").fill("Goblin")
    dialog(gm).get_by_role("checkbox", name="Zzyzx").uncheck()
    choose(gm, "Save")
    table.move("start-encounter", name="Old Gate")
    assert sides(table) == [[], ["Blorp 1", "Blorp 2", "Goblni", "Ogre"]]
    assert (table.row("Blorp 2")["hp"], table.row("Goblni")["hp"]) == (19, 10)


def test_a_bonus_with_no_sign_is_filled_in_under_the_right_name(table):
    gm = table.open("gm")
    enter(gm, "Bram 0")
    dialog(gm).get_by_label("Fill in Bram").fill("0")
    choose(gm, "To the party")
    assert (sides(table), table.row("Bram")["bonus"]) == ([["Bram"], []], "+0")


def test_a_filter_takes_only_what_shows_and_no_monster_is_replaced_unasked(table):
    table.move("keep", entries=["Pit Horror 27b +9", "Pit Horror 3b +9"])
    table.move("add", entries=["Ogre"])
    rows = "name,bonus\n" + "\n".join(
        f"Pit Horror {n}{'b' * (n % 2)}x,2".replace("bx", "b") for n in range(30)
    )
    gm = table.open("gm")
    gm.evaluate(DROP, {"many.csv": rows})
    dialog(gm).get_by_label("Find by name").fill("29b")
    expect(dialog(gm)).to_contain_text("1 of 30 ticked. The filter leaves out 29 more.")
    choose(gm, "Add")
    assert sides(table) == [[], ["Ogre", "Pit Horror 29b"]]

    gm.evaluate(DROP, {"many.csv": rows})
    dialog(gm).get_by_label("Find by name").fill("27b")
    press(dialog(gm), "Keep in my bestiary…")
    expect(dialog(gm).locator(".entry:visible")).to_contain_text(["Replaces your own Pit Horror 27b (+9)"])
    asked = []
    gm.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    choose(gm, "Keep")
    assert asked == ["Replace 1 of your own monsters?"]
    kept = sorted(it["name"] for it in table.ask("/monsters?source=own") if "Pit" in it["name"])
    assert kept == ["Pit Horror 27b", "Pit Horror 3b"]
    table.move("add", entries=kept)
    assert [table.row(name)["bonus"] for name in kept] == ["+2", "+9"]


def test_a_pasted_stat_block_gives_a_card_and_a_kept_one_comes_with_its_own(table):
    gm = table.open("gm")
    gm.evaluate(PASTE, STAT_BLOCK.format(name="Gloom Tyrant"))
    choose(gm, "Add")
    table.move("keep", who=["Gloom Tyrant"])
    enter(gm, "gloom tyrant ally")
    added(gm)
    cards = {row["stat_block"] for row in table.ask()["combatants"]}
    assert (len(table.ask()["combatants"]), len(cards), None in cards) == (2, 1, False)


def test_more_cards_than_the_socket_carries_are_added_all_the_same(table):
    gm = table.open("gm")
    long = [{"Name": "Drone", "Content": "on and " * 5000}]
    monsters = {
        f"ImprovedInitiative.Creatures.{n}": creature(f"Bore {n}x", 10, Traits=long) for n in range(9)
    }
    gm.evaluate(DROP, {"bores.json": json.dumps(monsters)})
    dialog(gm).get_by_label("All that show").check()
    choose(gm, "Add")
    assert len(sides(table)[1]) == 9


def test_waiting_for_the_next_round_counts_once_and_for_a_saved_encounter_too(table):
    table.move("save-encounter", name=f"Help for {table.name}", entries=["Troll"])
    table.fight("Ogre")
    gm = table.open("gm")
    gm.keyboard.press("a")
    gm.locator("#box").get_by_label("Wait for next round").check()
    enter(gm, "Wolf")
    added(gm)
    expect(gm.locator('#box [name="wait"]')).not_to_be_checked()
    press(gm, "Encounters")
    dialog(gm).get_by_label("Wait for next round").check()
    saved = dialog(gm).get_by_role("listitem").filter(has_text=f"Help for {table.name}")
    tap_twice(gm, saved.get_by_role("button", name="Add to the fight"))
    expect(dialog(gm)).to_have_count(0)
    assert [table.row(name)["state"] for name in ("Wolf", "Troll")] == ["done", "done"]
    assert sides(table)[1] == ["Ogre", "Troll", "Wolf"]


def test_a_players_newer_sheet_shows_what_changes_and_changes_it(table):
    table.move("add", entries=[{"name": "Flint", "bonus": "+1", "hp": 30, "side": "party"}])
    phone = table.open("join")
    sheet = {"name": "flint.json", "mimeType": "application/json", "buffer": creature("Flint", 18).encode()}
    phone.get_by_label("Bring my sheet").set_input_files(sheet)
    expect(dialog(phone)).to_contain_text("Updates Flint: bonus +1 → +4, hit points 30 → 20")
    choose(phone, "This is me")
    expect(phone.locator(".hand .range b")).to_have_text("5–24")
    own_dialog(phone)
    phone.get_by_label("Newer sheet").set_input_files(sheet | {"buffer": creature("Sir Flint", 20).encode()})
    choose(phone, "This is me")
    expect(phone.locator(".hand .range b")).to_have_text("6–25")
    assert sides(table) == [["Flint"], []]


def test_a_newer_sheets_level_and_traits_are_shown_before_they_count(table):
    table.move("add", entries=["Aria +2 party level 4 resist fire evasion"])
    gm = table.open("gm")
    cold = {"race": [{"type": "resistance", "subType": "cold"}]}
    gm.evaluate(DROP, {"aria.json": json.dumps(beyond(modifiers=cold))})
    expect(dialog(gm)).to_contain_text("AC 12 · level 5 · resists cold")
    expect(dialog(gm)).to_contain_text("traits resists fire, Evasion → resists cold, level 4 → 5")
    choose(gm, "Update")
    expect(dialog(gm)).to_have_count(0)
    assert (table.row("Aria")["level"], table.row("Aria")["traits"]) == (5, "resists cold")


def test_what_was_filled_in_and_then_emptied_no_longer_counts(table):
    table.excuse("status of 422")
    gm = table.open("gm")
    gm.evaluate(DROP, {"gate.md": note("name: Old Gate\ncreatures: [Ogre, Blorp]")})
    field = dialog(gm).get_by_label("Fill in Blorp")
    field.fill("+4 hp 19")
    field.press("Enter")
    expect(dialog(gm).locator(".problem")).to_have_count(0)
    field.fill("")
    press(dialog(gm), "Add")
    expect(gm.locator("#toast")).to_contain_text("Fill in Blorp, or untick")
