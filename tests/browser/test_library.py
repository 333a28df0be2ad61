"""Encounters, the bestiary, the card editor and the tables dialog."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sources import DROP, PASTE, STAT_BLOCK
from tests.browser.table import PARTY, dialog, enter, expect_live, follow, press


def pick(page, monster):
    page.locator("#listed").get_by_role("link", name=monster).first.click()
    expect(page.locator(".whole-card h2")).to_have_text(monster)


def names(table):
    return sorted(row["name"] for row in table.ask()["combatants"])


def test_saving_the_prepared_foes_and_starting_them_does_not_double_them(table):
    table.move("add", entries=[*PARTY, "2 goblins", "Assassin hidden"])
    gm = table.open("gm")
    press(gm, "Encounters")
    dialog(gm).get_by_label("Name of the encounter").fill("Ambush")
    press(gm, "Save them")
    press(dialog(gm).get_by_role("listitem").filter(has_text="Goblin ×2 and Assassin"), "Start")
    expect(gm.locator("#turn .round")).to_have_text("Round 1")
    assert names(table) == ["Aria", "Assassin", "Bram", "Goblin 1", "Goblin 2"]


def test_an_encounter_with_a_wave_is_made_and_edited_while_a_fight_goes_on(pytestconfig, table):
    table.fight("Troll")
    before = table.ask()
    gm = table.open("gm")
    gm.on("dialog", lambda question: question.accept())
    press(gm, "Encounters")
    follow(gm, "Make an encounter")
    gm.get_by_label("Name of the encounter").fill("Crypt")
    enter(gm, "3 skeletons, Ghoul, Wolf")
    skeletons, ghoul = gm.get_by_role("form", name="Skeleton"), gm.get_by_role("form", name="Ghoul")
    skeletons.get_by_label("How many").fill("5")
    ghoul.get_by_label("In round").fill("3")
    ghoul.get_by_label("Hidden").check()
    expect(gm.locator(".wave h2")).to_have_text(["From the start", "Round 3"])
    press(gm, "Remove Wolf")
    enter(gm, "Zombie round 2")
    expect(gm.get_by_role("form", name="Zombie")).to_be_visible()
    gm.get_by_label("Name of the encounter").fill("Old Crypt")
    gm.keyboard.press("Enter")
    expect(gm.locator(".index li [aria-current]")).to_have_text(
        "Old CryptSkeleton ×5, Ghoul in round 3 and Zombie in round 2"
    )
    expect(ghoul.get_by_label("Hidden")).to_be_checked()
    assert not Axe().run(gm).response["violations"]
    assert table.ask() == before

    if not pytestconfig.getoption("site"):
        follow(gm, "Print its cards")
        expect(gm.locator("#summary")).to_contain_text("upcard-monsters.pdf", timeout=30_000)
    table.move("add-encounter", name="Old Crypt")
    assert [(row["name"], row["wave"]) for row in table.ask()["waves"]] == [("Ghoul", 3), ("Zombie", 2)]


def test_a_stat_block_is_kept_corrected_copied_forgotten_and_brought_back(table):
    table.excuse("status of 409")
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library/monsters")
    gm.evaluate(PASTE, STAT_BLOCK.format(name="Bog Tyrant"))
    press(dialog(gm), "Keep")
    expect(gm.locator(".whole-card")).to_contain_text("2d8+4 piercing")
    assert not Axe().run(gm).response["violations"]

    follow(gm, "Correct it")
    text = gm.get_by_role("textbox")
    text.fill(text.input_value().replace("2d8 + 4", "3d8 + 4"))
    expect(gm.locator("#preview")).to_contain_text("3d8+4 piercing")
    assert not Axe().run(gm).response["violations"]
    with gm.expect_navigation():
        press(gm, "Save")
    follow(gm, "Copy and change")
    text.fill(text.input_value().replace("My Bog", "Bog").replace("HP 90", "HP 45"))
    press(gm, "Save")
    expect(gm.locator("#refusal")).to_contain_text("already has Bog Tyrant")
    text.fill(text.input_value().replace("Bog Tyrant", "Bog Whelp"))
    with gm.expect_navigation():
        press(gm, "Save")
    expect(gm.locator(".whole-card")).to_contain_text(re.compile(r"Bog Whelp.*45 hp.*3d8\+4", re.DOTALL))

    press(gm, "Forget")
    expect(gm.locator(".whole-card")).to_have_count(0)
    gm.get_by_label("Find a monster").fill("bog")
    expect(gm.locator(".index li a b")).to_have_text(["Bog Tyrant"])
    gm.locator("#deleted summary").click()
    press(gm, "Bring back Bog Whelp")
    expect(gm.locator(".index li a b")).to_have_text(["Bog Tyrant", "Bog Whelp"])


def test_a_card_is_corrected_at_the_table_for_all_of_a_kind_in_one_step(table):
    table.fight("2 ogres")
    table.move("damage", who=["Ogre 1"], amount=8)
    old = table.row("Ogre 1")
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library/card?who={old['id']}")
    text = gm.get_by_role("textbox")
    text.fill(text.input_value().replace("+6 to hit", "+9 to hit").replace("AC 11", "AC 14"))
    press(gm, "Save")
    expect_live(gm)
    first, second = table.row("Ogre 1"), table.row("Ogre 2")
    assert (first["hp"], first["ac"], second["ac"]) == (old["hp"], 14, 14)
    assert first["stat_block"] == second["stat_block"] != old["stat_block"]
    table.move("undo")
    assert table.row("Ogre 2")["stat_block"] == old["stat_block"]


def test_an_export_of_a_table_or_of_everything_is_imported_by_the_button_or_by_dropping_it(table):
    table.fight("Vampire as Sailor hidden")
    table.move("save-encounter", name="Lost Mine")
    gm = table.open("gm")
    gm.get_by_title("Tables").click()
    files = []
    for link in ("Export", "Export everything"):
        with gm.expect_download() as download:
            gm.get_by_role("link", name=link, exact=True).click()
        files.append(download.value.path())
    dialog(gm).get_by_label("Import").set_input_files(files[0])
    expect(gm.locator("#name")).to_have_text(f"{table.name} 2")
    expect_live(gm)
    table.move("forget", kind="encounter", name="Lost Mine")
    gm.evaluate(DROP, {"everything.json": files[1].read_text(encoding="utf-8")})
    expect(dialog(gm).locator("#toast")).to_contain_text("1 encounter", timeout=30_000)
    table.move("add-encounter", name="Lost Mine")


def test_tables_are_started_renamed_deleted_brought_back_and_chosen(table):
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
    gm.locator("#deleted summary").click()
    press(gm, "Bring back Monday")
    expect(dialog(gm).locator(".choices")).to_contain_text("Monday")
    dialog(gm).locator(f'[data-table="{table.id}"]').click()
    expect(gm.locator("#name")).to_have_text(table.name)


def test_a_built_in_monster_opens_and_is_copied_although_the_gm_has_one_of_its_name(table):
    table.move("keep", entries=["Mastiff +9 hp 77"])
    gm = table.page("gm")
    gm.goto(table.link("gm"))
    gm.goto(f"{table.address}/gm/{table.id}/library/monsters?q=mastiff")
    own, built_in = gm.get_by_role("link", name="Mastiff").all()
    own.click()
    expect(gm.locator(".chosen")).to_contain_text("77")
    built_in.click()
    expect(gm.locator(".chosen")).not_to_contain_text("77")
    expect(gm.locator("#library [aria-current]")).to_contain_text("CR 1/8")
    follow(gm, "Copy and change")
    expect(gm.locator("textarea")).to_have_value(re.compile(r"HP 5\b"))
    table.move("forget", kind="monster", name="Mastiff")


def test_monsters_are_found_and_added_to_a_new_encounter_and_to_the_table(table):
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library/monsters")
    listed = gm.locator("#listed b")
    expect(listed).to_have_count(100)
    press(gm, "Show more")
    expect(listed).to_have_count(200)
    gm.get_by_label("Type").select_option("undead")
    gm.get_by_label("Lowest CR").select_option("3")
    gm.get_by_label("Highest CR").select_option("4")
    gm.get_by_label("Find a monster").fill("gh")
    expect(listed).to_have_text(["Ghost", "Wight"])
    pick(gm, "Wight")
    gm.get_by_label("How many").fill("2")
    gm.get_by_label("Or name a new one").fill("Barrow")
    press(gm, "Add to the encounter")
    expect(gm.locator("#adding-to")).to_contain_text("Wight ×2")
    press(gm, "Add to the encounter")
    expect(gm.locator("#adding-to")).to_contain_text("Wight ×3")
    pick(gm, "Ghost")
    gm.get_by_label("Hidden").check()
    press(gm, "Add to the table")
    expect(gm.locator("#toast")).to_contain_text("Added Ghost to the table.")
    assert [(row["name"], row["hidden"]) for row in table.ask()["combatants"]] == [("Ghost", True)]

    gm.goto(f"{table.address}/gm/{table.id}/library/monsters?encounter=barrow&xp=500&type=giant")
    pick(gm, "Ogre")
    press(gm, "Add to the encounter")
    expect(gm.locator("#adding-to")).to_contain_text("Wight ×3 and Ogre")
    expect(listed).to_have_text(["Ogre", "Troll Limb"])
    follow(gm, "Back to Barrow")
    expect(gm.get_by_role("form", name="Wight").get_by_label("How many")).to_have_value("3")
    follow(gm, "Find monsters")
    expect(gm.locator("#adding-to")).to_contain_text("Back to Barrow")
    table.move("forget", kind="encounter", name="Barrow")


def test_the_name_of_a_new_encounter_goes_along_to_the_bestiary(table):
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library?new")
    gm.get_by_label("Name of the encounter").fill("Bats & rats")
    follow(gm, "Find monsters")
    pick(gm, "Bat")
    press(gm, "Add to the encounter")
    expect(gm.locator("#adding-to")).to_contain_text("Back to Bats & rats")
    expect(gm.get_by_label("Or name a new one")).to_have_value("")

    gm.goto(f"{table.address}/gm/{table.id}/library/monsters?encounter=Another&monster=Rat")
    gm.locator("#add select").select_option("Bats & rats")
    press(gm, "Add to the encounter")
    expect(gm.locator("#adding-to")).to_contain_text("Bat and Rat")
    table.move("forget", kind="encounter", name="Bats & rats")


def test_a_monster_is_added_once_however_often_a_stalled_link_is_pressed(table, wifi):
    gm = table.open("gm")
    gm.goto(f"{table.address}/gm/{table.id}/library/monsters?monster=Ogre")
    wifi.go_silent()
    for _ in range(2):
        press(gm, "Add to the table")
    expect(gm.locator("#toast")).to_have_text("That is on its way already.")
    gm.get_by_label("How many").fill("3")
    wifi.resume()
    expect(gm.locator("#toast")).to_contain_text("Added")
    assert names(table) == ["Ogre"]
    press(gm, "Add to the table")
    expect(gm.get_by_label("How many")).to_have_value("1")
    assert len(names(table)) == 4
