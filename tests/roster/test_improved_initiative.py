import json

import pytest

from tests.roster.files import stat_block
from tests.roster.helpers import figures, one, read
from upcard.roster import must_pick


def test_the_bonus_is_dexterity_and_the_modifier():
    found = one(stat_block(dex="14", InitiativeModifier="+3", LegendaryActions=[{"Name": "Bite"}]))
    assert (figures([found]), found.notes) == ([("Ghoul Lord", 5, 40, 13)], ())
    assert (found.working, found.entry.legendary) == ("+5 = Dex +2, initiative modifier +3", 3)


def test_a_modifier_equal_to_dexterity_gets_a_warning():
    assert "whole bonus" in one(stat_block(InitiativeModifier=2)).notes[0]


def test_a_stat_block_with_no_name_takes_the_files():
    assert one(json.dumps(stat_block(name=None)), "Bog Hag.json").entry.name == "Bog Hag"


@pytest.mark.parametrize(
    ("changes", "draw"),
    [
        ({"InitiativeAdvantage": True}, "advantage"),
        ({"InitiativeSpecialRoll": "advantage"}, "advantage"),
        ({"InitiativeSpecialRoll": "disadvantage"}, "disadvantage"),
        ({"InitiativeSpecialRoll": "take-ten"}, "plain"),
    ],
)
def test_advantage_is_read_from_either_field(changes, draw):
    assert one(stat_block(**changes)).entry.draw == draw


@pytest.mark.parametrize(("player", "side"), [("player", "party"), ("npc", None), ("", None)])
def test_a_player_marks_a_character(player, side):
    entry = one({"Name": "Aria", "CurrentHP": 1, "StatBlock": stat_block(Player=player)}).entry
    assert (entry.name, entry.hp, entry.side) == ("Aria", 40, side)


@pytest.mark.parametrize(("members", "block"), [("Combatants", "StatBlock"), ("Creatures", "Statblock")])
def test_an_encounter_names_by_alias_or_number_and_ignores_old_rolls(members, block):
    combatants = [
        {block: stat_block("Rat"), "IndexLabel": 1, "Initiative": 19, "Hidden": True},
        {block: stat_block("Rat"), "IndexLabel": 3, "MaxHP": 7},
        {block: stat_block("Rat"), "Alias": "Nibbles"},
        {block: stat_block("Cat"), "IndexLabel": 1},
    ]
    found = read({"Name": "Cellar", members: combatants})
    assert figures(found) == [
        ("Rat 1", 2, 40, 13),
        ("Rat 3", 2, 7, 13),
        ("Nibbles", 2, 40, 13),
        ("Cat", 2, 40, 13),
    ]
    assert found[0].entry.hidden
    assert not must_pick(found)


def test_an_export_mixes_strings_and_objects_and_one_bad_creature_blocks_no_other():
    found = read(
        {
            "ImprovedInitiative.Creatures": '["a"]',
            "ImprovedInitiative.Creatures.a": json.dumps(stat_block("Rat")),
            "ImprovedInitiative.Creatures.cut": '{"Name": "Ra',
            "Creatures.my book: b": stat_block("Cat", InitiativeModifier=999),
            "PersistentCharacters.c": {"Name": "Aria", "StatBlock": stat_block(Player="player")},
            "SavedEncounters.d": {"Name": "Cellar", "Combatants": [{"StatBlock": stat_block("Bat")}]},
            "Spells.e": {"Name": "Light"},
        }
    )
    assert [(each.section, each.entry.name, each.library, bool(each.problem)) for each in found] == [
        ("Characters", "Aria", True, False),
        ("Creatures", "Rat", True, False),
        ("Creatures", "cut", True, True),
        ("Creatures", "Cat", True, True),
        ("Cellar", "Bat", False, False),
    ]
