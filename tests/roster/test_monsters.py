"""One monster, as each program writes it, gives one card."""

import json
from dataclasses import replace

import pytest

from tests.roster.files import foundry, note
from tests.roster.helpers import BESTIARY, figures, one, read
from tests.roster.wyrm import BITE, FIGHT_CLUB, FIVE_E_TOOLS, FORMATS, STATBLOCK, TEXT, foundry_wyrm
from upcard.cards.bonus import Bonus
from upcard.errors import Unreadable
from upcard.roster import Bestiary, must_pick, read_lines
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import DamageDice, Defense


def features(found):
    return {each.name: each for each in found.entry.stat_block.features}


@pytest.mark.parametrize("source", FORMATS)
def test_every_format_keeps_the_whole_monster(source):
    found = one(FORMATS[source])
    entry, block, named = found.entry, found.entry.stat_block, features(found)
    assert (figures([found]), entry.legendary, entry.emblem) == ([("Bog Wyrm", 2, 90, 17)], 2, "dragon")
    assert (entry.side, found.is_monster, found.notes) == (None, True, ())
    assert (block.size, block.speed, block.cr, block.skills) == ("Large", "30 ft, swim 40", "5", "Stealth +5")
    assert (block.scores, block.saves) == ((18, 14, 16, 6, 12, 8), (4, 5, 3, -2, 1, -1))
    assert block.immunities == (Defense("acid"),)
    assert block.resistances[:2] == (Defense("cold"), Defense("bludgeoning", "nonmagical"))
    assert (block.condition_immunities, block.senses) == ("prone", "darkvision 60 ft, passive Perception 11")
    assert {name: each.section for name, each in named.items()} == {
        "Slick": "trait",
        "Bite": "action",
        "Spew": "action",
        "Dive": "bonus",
        "Thrash": "legendary",
    }
    bite, spew = named["Bite"], named["Spew"]
    assert (bite.to_hit, bite.reach) == (7, "10 ft")
    assert bite.damage == (DamageDice("2d6+4", "piercing"), DamageDice("1d8", "acid"))
    assert (spew.recharge, spew.dc, spew.save, spew.half) == (5, 14, "dex", True)
    assert spew.damage == (DamageDice("6d6", "acid"),)
    assert (named["Thrash"].cost, named["Slick"].text) == (2, "Nobody can hold the wyrm.")


@pytest.mark.parametrize("text", [TEXT, json.dumps(FIVE_E_TOOLS), FIGHT_CLUB, note(STATBLOCK, "statblock")])
def test_pasting_gives_the_same_as_a_file(text):
    assert read_lines(text.replace("\n", "\r\n"), BESTIARY) == read(text)


def test_several_stat_blocks_are_all_taken_when_pasted_and_picked_from_in_a_file():
    text = TEXT + "\n" + TEXT.replace("Bog Wyrm", "Fen Wyrm")
    assert [each.entry.name for each in read_lines(text, BESTIARY)] == ["Bog Wyrm", "Fen Wyrm"]
    assert (must_pick(read_lines(text, BESTIARY)), must_pick(read(text))) == (False, True)


def five(*monsters, **options):
    return read({"monster": list(monsters)}, **options)


@pytest.mark.parametrize(
    ("initiative", "bonus", "draw"),
    [
        (6, 6, None),
        ({"initiative": 0}, 0, None),
        ({"proficiency": 2}, 8, None),
        ({"advantageMode": "adv"}, 2, "advantage"),
    ],
)
def test_5etools_initiative_is_a_total_or_a_multiple_of_proficiency(initiative, bonus, draw):
    entry = five(FIVE_E_TOOLS["monster"][0] | {"initiative": initiative})[0].entry
    assert (entry.bonus, entry.draw) == (Bonus(bonus), draw)


def test_5etools_tags_nested_entries_and_spells_become_words():
    listed = {"type": "list", "items": [{"name": "One", "entry": "{@b {@spell fly|phb|Soar}}"}]}
    casting = {
        "name": "Spellcasting",
        "headerEntries": ["Spell save {@dc 13}."],
        "daily": {"2e": ["{@spell fly|phb}", "{@spell light}"]},
        "spells": {"1": {"slots": 4, "spells": ["{@spell shield}"]}},
        "displayAs": "action",
    }
    actions = [
        {
            "name": "Gaze {@recharge}",
            "entries": ["{@actSave wis} {@dc 12}. {@actSaveFail} it stares.", listed],
        },
        {"name": "Rend", "entries": ["{@atkr m,r} {@hit -1}. {@h}1 ({@damage 1}) Cold damage."]},
    ]
    (found,) = five({"name": "Eye", "dex": 10, "action": actions, "spellcasting": [casting]})
    gaze, rend, spells = features(found).values()
    assert gaze.text == "Wisdom Saving Throw: DC 12. Failure: it stares.\nOne: Soar"
    assert (gaze.recharge, rend.to_hit, spells.section, spells.dc) == (6, -1, "action", 13)
    assert found.entry.stat_block.uses == {"Gaze": 1, "fly": 2, "light": 2, "Level 1": 4}


def test_a_5etools_copy_takes_its_books_monster_and_edits_it():
    edits = {
        "trait": {"mode": "removeArr", "names": "Nimble Escape"},
        "action": [
            {"mode": "replaceArr", "replace": "Scimitar", "items": {"name": "Bite", "entries": [BITE]}},
            {"mode": "appendArr", "items": {"name": "Shout", "entries": ["Loud."]}},
        ],
    }
    guard, chief, newer = five(
        {"name": "Guard", "source": "x", "_copy": {"name": "Goblin", "source": "MM", "_mod": edits}},
        {"name": "Chief", "dex": 18, "hp": {"average": 30}, "_copy": {"name": "Guard", "source": "x"}},
        {"name": "Newer", "_copy": {"name": "Goblin Warrior", "source": "XMM", "_templates": [{}]}},
    )
    assert figures([guard, chief, newer]) == [("Guard", 2, 7, 15), ("Chief", 4, 30, 15), ("Newer", 2, 10, 15)]
    assert list(features(guard)) == list(features(chief)) == ["Bite", "Shortbow", "Shout"]
    assert chief.entry.stat_block.save("dex") == 4
    assert "are not made" in newer.notes[0]


def test_an_action_added_to_a_copy_of_a_built_in_monster_is_read_as_any_other():
    added = {
        "mode": "prependArr",
        "items": {"name": "Multiattack", "entries": ["It makes two scimitar attacks."]},
    }
    (found,) = five({"name": "Guard", "_copy": {"name": "Goblin", "source": "MM", "_mod": {"action": added}}})
    assert features(found)["Multiattack"].attacks == (("Scimitar", "Scimitar"),)


def test_a_copy_keeps_its_monsters_advantage_unless_it_has_an_initiative_of_its_own():
    bestiary = Bestiary(own=[Entry("Owlet", Bonus(2), "advantage", hp=9)])
    swift = {"name": "Swift", "source": "x"}
    found = five(
        swift | {"dex": 12, "initiative": {"advantageMode": "adv"}},
        {"name": "Same", "_copy": swift},
        {"name": "Own", "_copy": {"name": "Owlet"}},
        {"name": "Slow", "_copy": swift, "initiative": {"advantageMode": "dis"}},
        bestiary=bestiary,
    )
    found += read("```statblock\nname: Chick\nmonster: Owlet\n```", bestiary=bestiary)
    assert [each.entry.draw for each in found] == [*["advantage"] * 3, "disadvantage", "advantage"]


def test_a_5etools_stub_or_a_copy_of_nothing_known_blocks_no_other():
    loop = {"name": "Loop", "source": "x", "_copy": {"name": "Loop", "source": "x"}}
    lost = {"name": "Lost", "_copy": {"name": "Zorg", "source": "x"}}
    found = five({"name": "Stub", "dex": None}, lost, loop, {"name": "Fine", "dex": 12})
    assert [bool(each.problem) for each in found] == [True, True, True, False]
    assert "a copy of Zorg" in found[1].problem


def test_fight_clubs_side_fields_count_where_the_text_is_silent():
    found = one(
        "<compendium><spell><name>Fly</name></spell>"
        "<monster><name>Imp [5.5e]</name><init>5</init><dex>12</dex>"
        "<trait><name>Source</name><text>Our book</text></trait>"
        "<action><name>Sting</name><text>Ouch.</text><attack>|4|1d4+2</attack>"
        "<recharge>2/DAY</recharge></action>"
        '<legendary category="lair"><name>Fog</name><text>It thickens.</text></legendary>'
        "<spells>Fly, Light</spells><slots>3,0,2,</slots></monster></compendium>"
    )
    sting, fog, spells = features(found).values()
    assert (found.entry.name, found.entry.bonus, found.entry.legendary) == ("Imp", Bonus(5), 0)
    assert (sting.to_hit, sting.damage, fog.section) == (4, (DamageDice("1d4+2"),), "lair")
    assert (spells.spells[0].names, found.entry.stat_block.text) == (("Fly", "Light"), "Source: Our book")
    assert found.entry.stat_block.uses == {"Sting": 2, "Level 1": 3, "Level 3": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FIGHT_CLUB[:300], "cut off or damaged at line"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><compendium>&b;</compendium>', "defines entities"),
        ("<compendium><spell/></compendium>", "no combatants"),
    ],
)
def test_xml_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


def test_a_card_past_its_limits_is_named_and_the_figures_still_come():
    (found,) = five({"name": "Hydra", "dex": 12, "action": [{"name": "Bite"}] * 201})
    assert (found.entry.bonus, found.entry.stat_block) == (Bonus(1), None)
    assert "without its monster card" in found.notes[0]


OWN_OGRE = note("name: Ogre\nac: 16\nhp: 120\nstats: [19, 18, 16, 5, 7, 7]", "statblock")


def test_a_notes_own_stat_block_beats_any_bestiarys():
    bestiary = Bestiary(own=[Entry("Ogre", Bonus(9), hp=9)])
    found = read(note("creatures:\n - 2: Ogres\n - [[Ogre, Ulf], 50]") + OWN_OGRE, bestiary=bestiary)
    assert figures(found) == [("Ogre", 4, 120, 16), ("Ulf", 4, 50, 16)]
    assert (found[0].entry.stat_block.save("dex"), must_pick(found)) == (4, False)


def test_a_notes_stat_block_may_be_plain_text():
    assert figures(read(TEXT + note("creatures: [Bog Wyrm]"))) == [("Bog Wyrm", 2, 90, 17)]


def test_a_broken_stat_block_does_not_let_the_bestiarys_in():
    broken = note("name: Ogre\ndesc: Attack: +4: no", "statblock")
    ogre, wolf = read(broken + note("creatures: [Ogre, Wolf]"))
    assert (ogre.entry.hp, wolf.problem) == (None, None)
    assert "not valid YAML near line 5" in ogre.problem


@pytest.mark.parametrize(
    "text",
    [
        f"---\nstatblock: true\n{STATBLOCK}\n---\nLore.",
        f"---\nstatblock: true\n{STATBLOCK}\n---\n```statblock\nmonster: Bog Wyrm\n```",
        "> [!note]\n" + "".join(f"> {line}\n" for line in note(STATBLOCK, "statblock").splitlines()),
        "---\nstatblock: inline\n---\n" + note(STATBLOCK.replace("name: Bog Wyrm\n", ""), "statblock"),
    ],
    ids=["front matter", "pointed at", "callout", "named by its file"],
)
def test_a_stat_block_is_found_once_wherever_the_note_keeps_it(text):
    assert one(text, "Bog Wyrm.md").entry == one(note(STATBLOCK, "statblock")).entry


@pytest.mark.parametrize(
    "saves", ["[{dexterity: 7}, {wis: -1}]", "{Dex: +7, Wis: -1}", "[Dex +7, Wisdom -1]"]
)
def test_saves_are_read_in_each_shape(saves):
    block = one(note(f"name: A\nstats: [1, 2, 3, 4, 5, 6]\nsaves: {saves}", "statblock")).entry.stat_block
    assert (block.save("dex"), block.save("wis")) == (7, -1)


@pytest.mark.parametrize(
    ("changes", "actions"),
    [
        ("monster: Goblin", ["Scimitar", "Shortbow"]),
        ("creature: [[Goblin]]\nactions: [[Kick, Hard.]]", ["Kick"]),
        ("extends: Goblin\nactions: [{name: Scimitar, desc: Blunt.}]", ["Shortbow", "Scimitar"]),
        ("monster: Goblin\nactions+: [[Kick, Hard.]]\nactions-: [{name: Shortbow}]", ["Scimitar", "Kick"]),
    ],
)
def test_a_stat_block_can_start_from_the_plugins_2014_monster(changes, actions):
    found = one(note(f"name: Snik\nac: 12 (rags)\n{changes}", "statblock"))
    assert figures([found]) == [("Snik", 2, 7, 12)]
    assert [name for name, each in features(found).items() if each.section == "action"] == actions


def test_another_games_stat_block_is_not_guessed_at():
    assert "another game" in one(note("layout: Pathfinder 2e\nname: A\nmodifier: 9", "statblock")).problem


def test_foundry_placeholders_become_words_and_numbers():
    named = features(one(foundry_wyrm("5.3.0")))
    assert named["Bite"].text == "Attack Roll: +7, 10 ft. Hit: 2d6+4 piercing plus 1d8 acid damage."
    assert named["Spew"].text == "The bog wyrm spews: DC 14, or be Prone.\nThen Bite. (see Foundry)"


def test_foundry_spells_are_grouped_by_their_uses():
    def spell(name, **system):
        return {"type": "spell", "name": name, "system": system}

    items = [
        spell("Light", level=0),
        spell("Fly", level=3, method="innate", uses={"max": "2", "recovery": [{"period": "day"}]}),
        spell("Shield", level=1),
    ]
    block = one(foundry(type="npc", items=items, system={"spells.spell1.value": 4})).entry.stat_block
    assert [each.names for each in block.features[0].spells] == [("Light",), ("Fly",), ("Shield",)]
    assert block.uses == {"Fly": 2, "Level 1": 4}


def test_a_players_improved_initiative_character_has_no_monster_card():
    entry = one(FORMATS["Improved Initiative"] | {"Player": "player"}).entry
    hero = Entry("Bog Wyrm", Bonus(2), "plain", 90, 17, side="party")
    assert replace(entry, traits=(), level=None) == hero
