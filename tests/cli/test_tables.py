def names(view):
    return sorted(row["name"] for row in view["combatants"])


def test_tables_are_kept_apart_and_one_is_the_usual(upcard):
    upcard("party", "Aria +3")
    upcard("--table", "Tuesday", "party", "Bram -1")
    assert names(upcard("show", "--json").json) == ["Aria"]
    upcard("tables", "use", "tuesday")
    upcard("tables", "rename", "Tuesday", "Wednesday")
    assert names(upcard("show", "--json").json) == ["Bram"]
    assert upcard("tables").out == "  Main: between fights; Aria\n▶ Wednesday: between fights; Bram\n"


def test_a_refused_move_starts_no_table(upcard):
    assert upcard("deal", "Rat x30 separate", "--table", "Typo").refusal
    assert [table["name"] for table in upcard("tables", "--json").json] == ["Main"]


def test_deleting_a_table_takes_a_yes(upcard):
    upcard("tables", "new", "Old")
    assert "--yes" in upcard("tables", "delete", "Old").refusal
    assert "Old" in upcard("tables").out
    upcard("tables", "delete", "Old", "--yes")
    assert "Old" not in upcard("tables").out


def test_the_log_numbers_a_line_only_until_it_is_reversed(upcard):
    upcard("party", "Aria +3 hp 20")
    upcard("damage", "Aria", "3")
    assert "[2]" in upcard("log").out
    upcard("reverse", "2")
    assert "[2]" not in upcard("log").out


def test_the_log_tells_the_fight_and_undo_says_what_it_took_back(upcard):
    upcard("deal", "Ogre")
    upcard("damage", "Ogre", 8)
    upcard("damage", "Ogre", 30)
    assert "Undone: Ogre takes 30: 30 of 68 left." in upcard("undo").out
    assert [line["text"] for line in upcard("log", "--json").json] == [
        "The fight begins, with 1 combatant. Ogre is up.",
        "Ogre takes 8: 60 of 68 left.",
    ]


def test_an_export_opens_on_another_machine_and_replaces_nothing(upcard, tmp_path, monkeypatch):
    file = tmp_path / "table.json"
    upcard("deal", "Vampire as Sailor hidden", "3 goblins")
    before = upcard("show", "--json").json
    upcard("export", file)
    assert "--force" in upcard("export", file).refusal
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "elsewhere"))
    upcard("import", file)
    assert upcard("show", "--json").json == before
    assert "imported as Main 2" in upcard("import", file).out
    assert "already a table" in upcard("import", file, "--table", "Main").refusal


def test_a_kept_monster_is_found_by_name(upcard):
    upcard("bestiary", "keep", "Cave Tyrant +4 hp 90 ac 17")
    assert upcard("bestiary").out == "Cave Tyrant +4 hp 90 ac 17\n"
    view = upcard("deal", "2 cave tyrants", "--json").json
    assert [(row["name"], row["hp"]) for row in view["combatants"]] == [
        ("Cave Tyrant 1", 90),
        ("Cave Tyrant 2", 90),
    ]
    upcard("bestiary", "forget", "cave")
    assert "not in the bestiary" in upcard("add", "Cave Tyrant").refusal


def test_a_saved_encounter_starts_in_one_step(upcard, pytestconfig):
    upcard("add", pytestconfig.rootpath / "examples/ambush.txt")
    prepared = names(upcard("show", "--json").json)
    upcard("encounters", "save", "Ambush")
    view = upcard("encounters", "start", "amb", "--table", "Other", "--json").json
    assert (view["round"], names(view), len(prepared)) == (1, prepared, 9)
    upcard("encounters", "forget", "Ambush")
    assert "no encounters" in upcard("encounters").out


def test_the_bestiary_lists_all_that_it_keeps_of_a_monster(upcard):
    upcard("bestiary", "keep", typed := "Cave Tyrant +4 adv hp 90 ac 17 legendary 2")
    assert upcard("bestiary").out.strip() == typed


def test_when_the_usual_table_is_deleted_another_takes_its_place_and_no_empty_one_is_made(upcard):
    upcard("party", "Aria +3")
    upcard("--table", "Tuesday", "party", "Bram -1")
    assert "Tuesday is now the usual table." in upcard("tables", "delete", "Main", "--yes").out
    assert upcard("tables").out == "▶ Tuesday: between fights; Bram\n"


def test_a_tilde_is_the_home_folder_in_any_shell(upcard, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    upcard("party", "Aria +3")
    upcard("export", "~/main.json")
    assert (tmp_path / "main.json").exists()
    assert "Aria" in upcard("import", "~/main.json", "--table", "Copy").out
