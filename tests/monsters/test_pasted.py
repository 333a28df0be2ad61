import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.monsters.blocks import LAYOUTS, PLAIN_2014, PLAIN_2024
from tests.rules.random_play import runs
from upcard.cards.bonus import Bonus
from upcard.errors import Unreadable
from upcard.monsters.pasted import MOST_CHARACTERS, MOST_LINES, is_stat_block, read_stat_blocks
from upcard.monsters.shorthand import write_shorthand
from upcard.monsters.writing import write_stat_block
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import DamageDice, Defense, Feature, Spells, StatBlock
from upcard.wording.stat_blocks import card_json, monster_card

TOP = "Imp\nTiny fiend, evil\nAC 13\nHP 10\nSpeed 20 ft.\n"


def one(text):
    (entry,) = read_stat_blocks(text)
    return entry


def names(text):
    return [each.name for each in one(TOP + text).stat_block.features]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster(layout):
    assert is_stat_block(LAYOUTS[layout])
    entry = one(LAYOUTS[layout])
    block = entry.stat_block
    assert (entry.name, entry.bonus, entry.hp, entry.ac) == ("Bog Tyrant", Bonus(2), 114, 16)
    assert (entry.legendary, entry.side, entry.emblem) == (2, "foe", "monstrosity")
    assert (block.size, block.speed, block.cr) == ("Large", "30 ft, swim 40", "7")
    assert (block.scores, block.saves) == ((19, 14, 18, 7, 12, 8), (4, 5, 7, -2, 1, -1))
    assert (block.resistances, block.immunities) == ((Defense("cold"),), (Defense("acid"),))
    assert block.condition_immunities == "poisoned"
    resistance, bite, spray, legendary = block.features
    assert (resistance.name, resistance.section, resistance.uses) == ("Legendary Resistance", "trait", 2)
    assert (bite.section, write_shorthand(bite)) == ("action", "+7 to hit; 10 ft; 2d10+4 piercing; 1d6 acid")
    assert (spray.section, spray.recharge) == ("action", 5)
    assert write_shorthand(spray) == "30-ft cone; Dex 15, half; 6d6 acid"
    assert (legendary.name, legendary.cost, legendary.text) == ("Bite (legendary)", 2, "It bites once.")
    assert "Not part" not in repr(block)


def test_several_in_one_text_are_each_read():
    assert read_stat_blocks("\n\n".join([PLAIN_2014, PLAIN_2024])) == [one(PLAIN_2014), one(PLAIN_2024)]
    assert [each.hp for each in read_stat_blocks(TOP + TOP.replace("10", "12"))] == [10, 12]


def test_a_wrapped_line_that_starts_like_a_label_starts_no_monster():
    text = TOP + "\nDart. It moves half its\nSpeed, and hides.\n\nSlow. It has\nSpeed 10 now.\n\n" + TOP
    assert [each.name for each in read_stat_blocks(text)] == ["Imp", "Imp"]


def test_a_scan_is_forgiven_its_usual_slips():
    scores = "STR\n6 (-2)\nDEX\n17 (+3)\nCON\n13 (+1)\nINT\n11 (+0)\nWIZ\n12 (+1)\nCHA\n14 (+2)\n"
    block = one(
        TOP + scores + "Sting. Melee Weapon Attack: +5 to hit. Hit: 8 (IdlO + 3) fire damage."
    ).stat_block
    assert block.scores == (6, 17, 13, 11, 12, 14)
    assert block.features[0].damage == (DamageDice("1d10+3", "fire"),)


def test_a_printed_initiative_wins_over_dexterity():
    assert one(PLAIN_2024.replace("+2 (12)", "+9 (19)")).bonus == Bonus(9)


def test_lines_of_spells_belong_to_their_trait():
    text = (
        "Spellcasting. It casts:\nAt will: light,\nmage hand\n1/day each: fly, Cone of\nCold\nShy. It hides."
    )
    casting, shy = one(TOP + text).stat_block.features
    assert [each.names for each in casting.spells] == [("light", "mage hand"), ("fly", "Cone of Cold")]
    assert shy.name == "Shy"


def test_a_wrapped_line_is_not_taken_for_a_name():
    assert names("Drain. On a hit it takes back as many lost\nHit Points. It then flees.") == ["Drain"]
    assert names("Gaze. Wisdom Saving Throw:\nDC 12. Failure: They blink.") == ["Gaze"]
    assert names("Shy. It hides\nKeen Smell. It can smell a great many things.") == ["Shy", "Keen Smell"]


def test_what_has_no_place_is_kept_as_written():
    text = (
        TOP.replace("AC 13", "AC 13 (16 with a shield)") + "Gear Whip\nShy. It hides.\n\nHabits\n\nImps lie."
    )
    block = one(text).stat_block
    assert block.text == "Alignment: evil · Armor: 16 with a shield · Gear: Whip\nHabits\nImps lie."
    assert block.features[0].text == "It hides."


def test_hit_points_that_are_a_formula_are_not_guessed():
    entry = one(TOP.replace("HP 10", "HP 30 + 10 for each level"))
    assert entry.hp is None
    assert "30 + 10 for each level" in entry.stat_block.text


def test_a_troll_is_kept_in_the_fight():
    text = "Regeneration. It regains 5 hit points at the start of its turn. It dies only if it is burned."
    assert one(TOP + text).kept_in
    assert not one(TOP + text.rpartition(" It dies")[0]).kept_in


def test_bare_figures_do_not_say_which_side_they_are_on():
    assert one("Aria\nAC 15\nHP 30\nSpeed 30 ft.").side is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        "6 goblins",
        "Name,AC,HP,Speed\nOgre,11,59,40",
        "Ogre AC 11 HP 59 Speed 40\nImp AC 13 HP 10 Speed 20",
    ],
)
def test_a_list_is_not_a_stat_block(text):
    assert not is_stat_block(text)
    with pytest.raises(Unreadable, match="No stat block"):
        read_stat_blocks(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOP.partition("\n")[2], "has no name"),
        (TOP.replace("AC 13", "AC 99999"), "Imp: AC must be"),
        (TOP + "Shy. It hides.\n" * 201, "Imp: The number of traits"),
        (TOP + "Shy. " + "x" * 60_000, "Imp: The characters"),
        ("x" * (MOST_CHARACTERS + 1), "characters in pasted"),
        ("\r" * (MOST_LINES + 1), "lines in pasted"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(Unreadable, match=message):
        read_stat_blocks(text)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_card_written_out_reads_back_the_same(layout):
    entry = one(LAYOUTS[layout])
    assert one(write_stat_block(entry)) == entry


def test_figures_that_the_text_does_not_give_are_written_out_too():
    alternative = DamageDice("1d10", "fire", "two-handed", instead=True)
    features = (
        Feature("odd one. out", "trait", "Two lines,\n\nFire Breath. *with* <b>marks</b>", remind="start"),
        Feature(
            "Magic",
            "trait",
            spells=(Spells("Pact", ("hex", "fly (self, once)"), 2), Spells("Level 2", (), 1)),
        ),
        Feature("Claw", text="[[/attack]]", to_hit=-1, reach="touch", damage=(DamageDice("1"), alternative)),
        Feature("Wail", "lair", dc=12, save="wis", half=True, uses=2, per="rest"),
    )
    block = StatBlock("Odd", saves=(None, 3, *[None] * 4), features=features, text="Actions\nAC 3")
    entry = Entry("Odd", Bonus(1, (4,)), "advantage", side="foe", stat_block=block)
    assert one(write_stat_block(entry)) == entry


@pytest.mark.parametrize("heading", ["Legendary Actions", "Mythic Actions"])
@pytest.mark.parametrize(
    ("written", "name", "cost"),
    [
        ("Wing (2). It flaps.", "Wing", 2),
        ("Wing (3; 1/Day). [+4 to hit] It flaps.", "Wing", 3),
        ("Wing (2) (Costs 3 Actions). It flaps.", "Wing (2)", 3),
        ("Wing (2) (Costs 1 Action). It flaps.", "Wing (2)", 1),
    ],
)
def test_a_bare_number_after_a_legendary_action_is_its_cost(heading, written, name, cost):
    entry = one(f"{TOP}{heading}\n{written}")
    assert [(each.name, each.cost) for each in entry.stat_block.features] == [(name, cost)]
    assert one(write_stat_block(entry)) == entry


def test_a_correction_to_the_text_changes_the_card():
    text = write_stat_block(one(PLAIN_2014)).replace("+7 to hit", "+9 to hit").replace("HP 114", "HP 150")
    entry = one(text)
    assert (entry.hp, entry.stat_block.feature("Bite").to_hit) == (150, 9)


SCRAPS = [
    *"\n\n\n\f\t .:;,()[]*_#|>~-−\x00\x1b\u202e\ud800İß²٣",
    *("{{monster", "}}", "<!--", "&#27;", "&Tab;", "Actions\n", "AC ", "HP ", "Str ", "DC 99", "9" * 30),
    *("d0", "999d999", "(Recharge 9)", "(0/Day)", "At will:", "99/day each:", "[+4 to hit; ", "Hit: "),
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 12)):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        put = rng.choice(["", rng.choice(SCRAPS), rng.choice(SCRAPS) * 50, text[other : other + 60]])
        text = text[:at] + put + text[at + rng.choice([0, 0, 1, 20]) :]
    return text


@pytest.mark.parametrize("seed", runs(4))
def test_any_text_gives_cards_or_a_clear_message(seed):
    rng, cards = Random(seed), 0
    written = write_stat_block(replace(one(PLAIN_2014), name="Copy"))
    for _ in range(150):
        text = damaged(rng.choice([*LAYOUTS.values(), written]), rng)
        is_stat_block(text)
        try:
            entries = read_stat_blocks(text)
        except Unreadable:
            continue
        for entry in entries:
            assert monster_card(entry.stat_block).name == card_json(entry)["name"]
            assert write_stat_block(entry).startswith((entry.name, f"# {entry.name}"))
            cards += 1
    assert cards > 75


def test_the_manuals_examples_read_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/reference/own-monsters.md").read_text(encoding="utf-8")
    pasted, corrected = re.findall("```text\n(.*?)```", manual, re.DOTALL)
    assert [write_shorthand(each) for each in one(pasted + corrected).stat_block.features] == [
        "+7 to hit; 10 ft; 2d10+4 piercing",
        "30-ft cone; Dex 15; 6d6 acid",
        "+5 to hit; 5 ft; Con 11, half; 1d4+3 piercing; 3d6 poison on a failed save",
    ]
    for figure in re.findall("`(.*?)`", manual.partition("| In the brackets")[2].partition("\n\n")[0]):
        (feature,) = one(f"{TOP}Test. [{figure}]").stat_block.features
        assert (write_shorthand(feature), feature.text) == (figure, "")


@pytest.mark.parametrize(
    "block",
    ["A\nAC: 1\nHP: 1\nSpeed: 1\n", "## A\n**AC** 1\n**HP** 1\n**Speed** 1\n", "A\nHP 1 AC 1 Speed 1\n\n"],
)
def test_too_many_stat_blocks_are_refused_before_they_are_read(block, monkeypatch):
    assert len(read_stat_blocks(block * 2)) == 2
    monkeypatch.delattr("upcard.monsters.pasted.plain_lines")
    with pytest.raises(Unreadable, match="at most 10,000 creatures"):
        read_stat_blocks(block * 10_001)
