"""Typed entries, pasted rows, dropped files, saved encounters and whole tables."""

import json

from playwright.sync_api import expect

from tests.browser.table import PARTY, choose, dialog, enter, expect_live, line, press

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def stat_block(name, dexterity):
    return json.dumps(
        {"Name": name, "HP": {"Value": 20}, "AC": {"Value": 13}, "Abilities": {"Dex": dexterity}}
    )


def expect_sides(gm, friends, foes):
    expect(gm.locator("#friends .name")).to_have_text(friends)
    expect(gm.locator("#foes .name")).to_have_text(foes)


def test_a_party_can_be_typed_one_by_one_and_monsters_are_still_foes(table):
    gm = table.open("gm")
    for text in ("Aria +3", "Bram -1", "2 goblins", "Tyrant +4"):
        enter(gm, text)
        expect(gm.locator("#typed")).to_have_value("")
    gm.get_by_label("Party", exact=True).check()
    enter(gm, "Wolf")
    expect_sides(gm, ["Aria", "Bram", "Wolf"], ["Goblin 1", "Goblin 2", "Tyrant"])


def test_an_unknown_monster_is_filled_in_and_holds_up_nobody(table):
    table.move("add", entries=list(PARTY))
    gm = table.open("gm")
    enter(gm, "Ogre, Blorp, Goblni")
    expect(dialog(gm)).to_contain_text("Did you mean Goblin?")
    dialog(gm).get_by_label("Bonus of Blorp").fill("+4")
    dialog(gm).get_by_label("Hit points of Blorp").fill("19")
    choose(gm, "Add")
    expect_sides(gm, ["Aria", "Bram"], ["Ogre", "Blorp"])
    assert (table.row("Blorp")["bonus"], table.row("Blorp")["hp"]) == ("+4", 19)


def test_pasted_rows_and_dropped_files_are_looked_over_one_after_another(table):
    table.excuse("status of 422")
    gm = table.open("gm")
    gm.evaluate(PASTE, "Name\tBonus\tHP\nAria\t3\t27\nBram\t-1\t36")
    choose(gm, "Add to the party")
    gm.evaluate(DROP, {"imp.json": stat_block("Cinder Imp", 16), "more.csv": "name,bonus\nBrute,1"})
    expect(dialog(gm)).to_contain_text("+3 = Dex +3")
    press(dialog(gm), "Add")
    expect(dialog(gm).locator("h2")).to_have_text("more.csv")
    choose(gm, "Add")
    expect_sides(gm, ["Aria", "Bram"], ["Cinder Imp", "Brute"])
    gm.evaluate(DROP, {"cut.json": '{"Name": "Im'})
    expect(gm.locator("#toast")).to_contain_text("cut.json is JSON that is cut off")


def test_monsters_are_picked_from_a_library_and_kept(table):
    table.move("add", entries=list(PARTY))
    gm = table.open("gm")
    library = {f"ImprovedInitiative.Creatures.{n}": stat_block(f"Horror of Pit {n}b", 14) for n in range(30)}
    gm.evaluate(DROP, {"library.json": json.dumps(library)})
    dialog(gm).get_by_label("Find by name").fill("27b")
    expect(dialog(gm).locator(".entry:visible")).to_have_count(1)
    dialog(gm).get_by_label("Horror of Pit 27b").check()
    choose(gm, "Keep in my bestiary")
    enter(gm, "horror of pit 27b")
    expect(line(gm, "Horror of Pit 27b")).to_contain_text("+2 · AC 13")


def test_a_player_brings_their_own_sheet(table):
    phone = table.open("join")
    sheet = {"name": "mira.json", "mimeType": "application/json", "buffer": stat_block("Mira", 18).encode()}
    phone.get_by_label("Bring my sheet").set_input_files(sheet)
    expect(dialog(phone)).to_contain_text("+4 = Dex +4")
    choose(phone, "This is me")
    expect(phone.locator(".hand .range b")).to_have_text("5–24")


def test_an_encounter_is_saved_and_later_started_in_one_step(table):
    table.move("add", entries=[*PARTY, "2 goblins", "Assassin hidden"])
    gm = table.open("gm")
    press(gm, "Encounters")
    dialog(gm).get_by_label("Name of the encounter").fill("Ambush")
    press(gm, "Save them")
    expect(dialog(gm)).to_contain_text("Goblin ×2, Assassin")
    choose(gm, "Close")
    press(gm, "More")
    choose(gm, "Clear the prepared foes")
    press(gm, "Encounters")
    press(dialog(gm).get_by_role("listitem").filter(has_text="Ambush"), "Start")
    expect(gm.locator("#turn .round")).to_have_text("Round 1")
    expect_sides(gm, ["Aria", "Bram"], ["Goblin 1", "Goblin 2", "Assassin"])


def test_an_exported_table_is_imported_by_the_button_or_by_dropping_it(table):
    table.fight("Vampire as Sailor hidden")
    gm = table.open("gm")
    gm.get_by_title("Tables").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export").click()
    file = download.value.path()
    dialog(gm).get_by_label("Import").set_input_files(file)
    expect(gm.locator("#name")).to_have_text(f"{table.name} 2")
    expect_live(gm)
    gm.evaluate(DROP, {"backup.json": file.read_text(encoding="utf-8")})
    expect(gm.locator("#name")).to_have_text(f"{table.name} 3")
    expect(line(gm, "Vampire").locator(".tag")).to_have_text(["hidden", "shown as Sailor"])


def test_tables_are_started_renamed_chosen_and_deleted(table):
    table.fight("Ogre")
    gm = table.open("gm")
    gm.on("dialog", lambda question: question.accept())

    def open_tables(at):
        expect(gm.locator("#name")).to_have_text(at)
        expect_live(gm)
        gm.get_by_title("Tables").click()

    open_tables(table.name)
    dialog(gm).get_by_label("Name of a new table").fill("Sunday")
    press(gm, "Start it")
    open_tables("Sunday")
    dialog(gm).get_by_label("Name of this table").fill("Monday")
    press(gm, "Rename")
    expect(gm.locator("#name")).to_have_text("Monday")
    press(gm, "Delete")
    open_tables("Main")
    expect(dialog(gm).locator(".choices")).not_to_contain_text("Monday")
    dialog(gm).locator(f'[data-table="{table.id}"]').click()
    expect(line(gm, "Ogre")).to_be_visible()


def test_a_villain_typed_among_monsters_does_not_slip_into_the_party(table):
    gm = table.open("gm")
    enter(gm, "2 goblins, Grukk +2 hp 60")
    expect(dialog(gm)).to_contain_text("would join the party")
    choose(gm, "Add as foes")
    expect_sides(gm, [], ["Goblin 1", "Goblin 2", "Grukk"])
