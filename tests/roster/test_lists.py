import zipfile

import pytest

from tests.roster.files import ods, saved, xlsx
from tests.roster.helpers import figures, one, read
from upcard.errors import Unreadable
from upcard.roster import must_pick, place

PARTY = [("Zoë", 3, 27, 15), ("Bram", -1, 1200, 18)]
ROWS = [("Name", "Bonus", "HP", "AC"), *PARTY]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Bonus,HP,AC\nZoë,3,27,15\nBram,-1,1200,18",
        "\ufeffsep=;\r\nNAME;INIT;HP;AC\r\nZoë;3,0;27;15\r\nBram;−1;1.200;18\r\n;;;\r\n",
        "Us, 2nd year\n\nParty Member Name\tInitiative Bonus\tMax_Health\tArmor Class\n\nZoë\t+3\t27\t15\n"
        "Bram\t–1\t1,200\t18\nTotal\t2\t1227\t33",
        ', name, ac, hp, initiative\r0, "Zoë", 15 (leather), 20/27, \'+3\r1, Bram, 18, 1200, -1',
        "| Name | Dex | HP | AC |\n|---|---|---|---|\n| Zoë | 16 | 27 | 15 |\n| Bram | 9 (-1) | 1200 | 18 |",
        "```csv\nPlayer,Character,Dex,Current HP,Max HP,AC\nKim,Zoë,3,1,27,15\nLee,Bram,-1,2,1200,18\n```",
        "name,stated_hp,hp,armor_bonus,ac,initiative,init_bonus\nZoë,1,27,2,15,19,3\nBram,1,1200,2,18,4,-1",
        "Name,Bonus,HP,AC\nZoë,3,27,15\nName,Bonus,HP,AC\nBram,-1,1200,18",
        '#,Name,Bonus,HP,AC,Notes\n2,Zoë,3,27,15,"Two\nlines"\n1,Bram,-1,1200,18,"Big" man',
        "#Name,Init #,HP,AC\nZoë,3,27,15\nBram,-1,1200,18",
        "Zoë +3 hp 27 ac 15\nBram -1 hp 1200 ac 18\n",
        xlsx(Party=[(), (None, "The party"), *((None, *row) for row in ROWS)], Loot=[("Rope", "50 ft")]),
        xlsx(Party=[("Zoë +3 hp 27 ac 15",), ("Bram -1 hp 1200 ac 18",)]),
        ods(ROWS),
    ],
    ids=range(14),
)
def test_a_list_as_people_save_it_reads_the_same_as_a_clean_one(content):
    assert figures(read(content)) == PARTY


def test_a_bonus_and_a_dexterity_are_not_added_together():
    assert figures(read("Name,Dex,Initiative Bonus\nAria,14,+2")) == [("Aria", 2, None, None)]


def test_dexterity_alone_shows_its_working():
    assert one("Name,Dex Score\nAria,7").working == "−2 = Dex −2"


@pytest.mark.parametrize("text", ["Aria,3,1\nBram,-1,0\nTotal,2,1", "sep=;\n1;Aria;3;yes\n2;Bram;-1;no"])
def test_with_no_header_the_columns_are_name_bonus_and_advantage(text):
    found = read(text)
    assert [(e.entry.name, e.entry.bonus.flat, e.entry.draw) for e in found] == [
        ("Aria", 3, "advantage"),
        ("Bram", -1, "plain"),
    ]


def test_the_other_columns_are_read():
    text = "Name,Bonus,Qty,Hidden,Adv,is_player,Side\nZorg,+1+1d4,3,x,dis,,friendly\nAria,2 (adv),,,,TRUE,"
    zorg, aria = (each.entry for each in read(text))
    assert (zorg.bonus.dice, zorg.count, zorg.hidden, zorg.draw, zorg.side) == (
        (4,),
        3,
        True,
        "disadvantage",
        "ally",
    )
    assert (aria.draw, aria.side) == ("advantage", "party")


def test_what_a_row_leaves_out_comes_from_the_bestiary_by_whole_name_only():
    wolves, zom = read("Monster,Count,HP\nwolves,3,20\nZom,1,")
    assert figures([wolves]) == [("Wolf", 2, 20, 12)]
    assert zom.problem.startswith("list.csv, row 3: “Zom” has no bonus")


@pytest.mark.parametrize(
    "rows",
    ["Aria,15\nBram,3", "Aria,7\nBram,3\nCora,9", "Aria,8\nBram,9", "Aria,-1\nBram,17"],
)
@pytest.mark.parametrize("header", ["Name,Initiative\n", ""])
def test_a_column_that_may_be_unclear_numbers_gets_a_message_and_no_guess(header, rows):
    for found in read(header + rows):
        assert (found.entry.bonus, found.unclear_number) == (None, True)
        assert "old rolls" in found.problem


@pytest.mark.parametrize(
    ("rows", "bonuses"),
    [
        ("Aria,+15\nBram,+9", [15, 9]),
        ("Aria,8\nBram,2", [8, 2]),
        ("Adult Black Dragon,12\nGoblin,2", [12, 2]),
    ],
)
def test_signed_small_or_listed_initiatives_are_bonuses(rows, bonuses):
    assert [each.entry.bonus.flat for each in read(f"Name,Initiative\n{rows}")] == bonuses


def test_hit_points_that_are_no_number_are_named_and_left_blank():
    found = one("Name,Bonus,HP\nZorg,1,2d6")
    assert found.entry.hp is None
    assert "“2d6” in row 2" in found.notes[0]


def test_a_row_with_no_name_is_not_dropped_in_silence():
    assert read("Name,Bonus\nAria,1\n,2")[1].problem == "list.csv, row 3: This row has no name."


def test_each_sheet_with_a_list_is_a_section_to_pick():
    found = read(xlsx(Crypt=[("Monster", "Qty"), ("Ghoul", 2)], Bridge=[("Monster", "Qty"), ("Troll", 1)]))
    assert [(each.section, each.entry.name) for each in found] == [("Crypt", "Ghoul"), ("Bridge", "Troll")]
    assert must_pick(found)


def test_a_list_longer_than_any_fight_is_a_library():
    rows = [f"Zorg {number},1" for number in range(501)]
    assert must_pick(read("\n".join(["Name,Bonus", *rows])))
    assert not must_pick(read("\n".join(["Name,Bonus", *rows[:500]])))


def zipped(parts):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)

    return saved(save)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Bonus\n\nAria,fast", "list.csv, row 3: “fast” is not a bonus"),
        ("Name,Dex\nAria,high", "row 2: “high” is not a Dexterity"),
        ("Name,Bonus,Hidden\nAria,1,maybe", "row 2: “maybe” under hidden"),
        ("Name,Bonus,HP,AC\nAria,1,1,200,15", "row 2: This row has more cells"),
        ("Name,Bonus,Bonus\nAria,1,2", "Two columns are headed “Bonus”"),
        ('Name,Bonus,Notes\nAria,3,x\nBram,1,"Fear me\nCora,2,y', "row 3: A quotation mark"),
        ('Name\tBonus\tNotes\nBram\t1\t"Fear me\nCora\t2\t"Hi" she said', "row 2: A quotation mark"),
        ('Aria,3\n"Bram,1\nCora,2', "row 2: A quotation mark"),
        ("Goblin,7,15,2", "Without a header"),
        ("Bonus,HP\n1,2", "no column in it is headed “Name”"),
        ("Name,Bonus\n", "no combatants"),
        ("Zoë,3".encode("cp1252"), "CSV UTF-8 or XLSX"),
        ("Zoë,3".encode("utf-16"), "CSV UTF-8 or XLSX"),
        ("Aria,1\n" * 10_002, "at most 10,000 rows"),
        (("Aria" + ",1" * 900 + "\n") * 2_000, "at most 1,000,000 cells"),
        (xlsx(Party=ROWS)[:-100], "damaged or cut off"),
        (xlsx(Party=[*ROWS, *[()] * 5_000, {"XFD": 1}]), "far from the rest"),
        (ods(ROWS, repeated=10_000), "too big"),
        (zipped({"xl/workbook.xml": b" " * 40_000_001}), "too big"),
        (zipped({"word/document.xml": "<a/>"}), "not a spreadsheet"),
    ],
    ids=range(20),
)
def test_a_list_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content)


@pytest.mark.parametrize(("rows", "rolls"), [("Aria,5,14\nCora,2,16", True), ("Aria,5,14\nCora,3,16", False)])
def test_an_initiative_below_the_dexterity_modifier_may_be_a_roll(rows, rolls):
    assert [each.unclear_number for each in read(f"Name,Initiative,Dex\n{rows}")] == [rolls] * 2


@pytest.mark.parametrize(
    ("rows", "bonuses"),
    [
        ("Gelatinous Cube,3", [-4]),
        ("Zed,6\nBlob,3\nZombie,6", [-2, -4, -2]),
        ("Zed,14 (+2)\nBlob,5", [2, -3]),
        ("Zed,6\nBlob,0", [6, 0]),
        ("Zed,4\nBlob,1", [4, 1]),
        ("Zed,6\nBlob,3", [None, None]),
    ],
)
def test_a_bare_dex_column_is_scores_or_modifiers_or_gets_a_message(rows, bonuses):
    found = read(f"Name,Dex\n{rows}")
    assert [bonus for _, bonus, *_ in figures(found)] == bonuses
    assert ["scores or modifiers" in str(each.problem) for each in found] == [
        each is None for each in bonuses
    ]


@pytest.mark.parametrize("heading", ["Number", "#", "No.", "Num", "No. appearing"])
def test_a_number_column_says_how_many(heading):
    assert [each.entry.count for each in read(f"Monster,{heading}\nGoblin,6\nOgre,1")] == [6, 1]
    assert [each.entry.count for each in read(f"{heading},Monster\n6,Goblin\n1,Ogre")] == [6, 1]


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("#,Monster\n1,Goblin\n2,Ogre\n3,Wolf", False),
        ("#,Monster\n3,Goblin\n1,Ogre\n2,Wolf", True),
        ("Monster,Number\nOgre,1\nGoblin,2", True),
        ("#,Name,Bonus\n1,Aria,3\n2,Bram,1\n4,Cora,2", True),
    ],
)
def test_a_number_that_may_only_label_the_rows_is_no_count(text, noted):
    found = read(text)
    assert {each.entry.count for each in found} == {1}
    assert any("head it “Count”" in note for note in found[0].notes) == noted


@pytest.mark.parametrize(
    "text", ["Name,Bonus,Side\nAria,1,\nOgre,2,Enemy", "Name,Bonus,PC\nAria,1,\nOgre,2,no"]
)
def test_a_foe_in_the_partys_list_is_still_a_foe(text):
    assert [(each.entry.side, each.entry.hp) for each in place(read(text), put="party", firm=True)] == [
        ("party", None),
        ("foe", 68),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Initiative,Bonus (attack),HP\nKel,+4,+7,33",
        "Name,Initiative,Bonus [spell],HP (temp),HP\nKel,4,7,5,33",
        "Name,Initiative,Weapon,Bonus,HP\nKel,4,Axe,7,33",
        "Name,Str,Mod,Initiative,Hit Points (current),Hit Points (max)\nKel,24,7,4,5,33",
    ],
)
def test_a_column_that_only_resembles_ours_is_named_and_not_used(text):
    found = one(text)
    assert (figures([found]), found.working) == ([("Kel", 4, 33, None)], "+4 from the “Initiative” column")
    assert found.notes[0].startswith("Not used: the “")


@pytest.mark.parametrize(
    ("cells", "working"), [("+4,+7", "+4 from the “Init” column"), ("17,3", "+3 from the “Bonus” column")]
)
def test_a_plain_bonus_column_yields_only_to_a_signed_initiative(cells, working):
    assert one(f"Name,Init,Bonus\nKel,{cells}").working == working


@pytest.mark.parametrize(
    ("heading", "hero", "other"),
    [
        ("pc/npc", "pc", "npc"),
        ("PC or NPC?", "PC", "NPC"),
        ("Allegiance", "Heroes", "Hostile"),
        ("Role", "Player Character", "Villain"),
        ("Player?", "y", "n"),
        ("PC", "PC", "NPC"),
    ],
)
def test_everyday_headings_state_the_side(heading, hero, other):
    found = read(f"monster,dex,{heading}\nAna,3,{hero}\nbandit,1,{other}")
    assert [(each.entry.side, each.entry.hp) for each in found] == [("party", None), ("foe", 11)]


def test_what_the_gm_plays_is_a_foe_even_in_the_partys_list_and_a_friendly_npc_is_an_ally():
    found = read("Name,Player,Side,Bonus\nAna,Sam,,3\nTyrant,DM,,2\nKit,GM,Friendly NPC,1\n")
    assert [each.entry.side for each in place(found, None, "party")] == ["party", "foe", "ally"]


def test_two_acs_in_a_cell_are_not_a_current_and_a_maximum():
    aria, bram = read("Name,Bonus,AC\nAria,+3,16/18\nBram,+0,18 (w/ shield)")
    assert (aria.entry.ac, bram.entry.ac) == (None, 18)
    assert "not used for AC" in aria.notes[0]


def test_a_dexterity_may_have_its_score_in_brackets():
    found = read("Name,Dex\nAria,+3 (16)\nBram,0 (10)\nCyr,2 (15)\nDov,14 (2)\nEd,3 (-4)")
    assert [each.entry.bonus.flat for each in found] == [3, 0, 2, 2, -4]
