"""The built-in cards, and how a card is worded."""

import subprocess
import sys
from dataclasses import replace

import pytest

from upcard.monsters.bestiary import Bestiary
from upcard.monsters.pasted import read_stat_blocks
from upcard.monsters.prose import read_feature
from upcard.monsters.writing import write_stat_block
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.terms import CONDITIONS
from upcard.wording.conditions import condition_note
from upcard.wording.stat_blocks import card_json, monster_card

DRAGON = Bestiary().find("adult black dragon").entry


def lines(card):
    return {line.name: line for section in card.sections for line in section.lines}


@pytest.mark.parametrize(("edition", "count"), [(2014, 322), (2024, 330)])
def test_every_built_in_monster_has_a_whole_card_that_can_be_corrected(edition, count):
    bestiary = Bestiary(edition)
    found = (bestiary.find(name) for name in bestiary.names())
    entries = [each.entry for each in found if each.source == f"the {edition} {each.name}"]
    assert len(entries) == count
    for entry in entries:
        block = entry.stat_block
        assert all([block.built_in, block.size, block.speed, block.senses, block.cr, entry.emblem])
        assert None not in block.scores + block.saves
        immune = block.condition_immunities.split(", ")
        assert len(set(immune)) == len(immune), entry.name
        assert bool(entry.legendary) == any(each.section == "legendary" for each in block.features)
        for feature in block.features:
            assert feature.text or feature.damage or feature.spells, (entry.name, feature.name)
            assert "[" not in feature.text, (entry.name, feature.name)
        (read,) = read_stat_blocks(write_stat_block(entry))
        assert (read.stat_block, read.figures) == (block, entry.figures)


def test_an_action_added_to_a_built_in_card_is_read_as_on_any_other():
    added = (
        "Multiattack. It makes two Hook attacks.\n\n"
        "Hook. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Piercing damage, and the target falls prone.\n"
    )
    text = write_stat_block(Bestiary().find("goblin").entry).replace("\nActions\n", f"\nActions\n{added}")
    (entry,) = read_stat_blocks(text)
    assert entry.stat_block.feature("Multiattack").attacks == (("Hook", "Hook"),)
    assert entry.stat_block.feature("Hook").riders
    assert read_stat_blocks(write_stat_block(entry)) == [entry]


def test_the_dragons_card_reads_at_a_glance():
    card = monster_card(DRAGON.stat_block, {"Acid Breath": (0, 1), "Reaction": (1, 1)}, DRAGON.legendary)
    assert (card.kind, card.speed) == ("Huge dragon (chromatic) · CR 14", "40 ft, fly 80, swim 40")
    assert [(each.label, each.text) for each in card.defenses] == [("immune", "acid")]
    assert [each.title for each in card.sections] == ["Actions", "Legendary actions", "Traits"]
    assert lines(card)["Attacks"].note == "Rend ×3, or swap one for Acid Arrow (level 3)"
    assert lines(card)["Rend"].figures == ("+11", "10 ft", "2d6+6 slashing + 1d8 acid")
    breath = lines(card)["Acid Breath"]
    assert (str(breath.pips), breath.limit) == ("◇", "5–6")
    assert breath.figures == ("60-ft line", "Dex 18, half", "12d8 acid")
    assert [f"{each.name} {each}" for each in card.pools] == [
        "Legendary actions ◆◆◆",
        "Legendary Resistance ◆◆◆",
        "Reaction ◆",
    ]


@pytest.mark.parametrize(
    ("edition", "name", "attack", "damage"),
    [
        (2014, "Azer", "Warhammer", "1d8+3 bludgeoning (or 1d10+3 bludgeoning two-handed) + 1d6 fire"),
        (2014, "Wyvern", "Stinger", "2d6+4 piercing, + 7d6 poison on a failed save"),
        (2024, "Half-Dragon", "Claw", "1d4+4 slashing + 2d6"),
    ],
)
def test_it_is_clear_what_damage_is_added_and_what_replaced(edition, name, attack, damage):
    assert lines(monster_card(Bestiary(edition).find(name).entry.stat_block))[attack].damage == damage


def test_slots_and_daily_spells_have_pips():
    slots = lines(monster_card(Bestiary(2014).find("mage").entry.stat_block))["Spellcasting"].spells
    assert [(each.label, str(each.pips)) for each in slots[1:3]] == [("Level 1", "◆◆◆◆"), ("Level 2", "◆◆◆")]
    daily = lines(monster_card(Bestiary().find("mage").entry.stat_block))["Spellcasting"].spells[1]
    assert (daily.pips, [str(each.pips) for each in daily.spells]) == (None, ["◆◆", "◆◆"])


def test_the_gms_own_text_is_always_on_the_card():
    bite, sneak = "Melee Attack Roll: +4. Hit: 1 Fire damage. They smell.", "It hides."
    card = monster_card(StatBlock("Imp", features=(read_feature("Bite", bite), read_feature("Sneak", sneak))))
    assert [(each.note, each.text) for each in lines(card).values()] == [("", bite), (sneak, "")]
    assert card.abilities == ()


def test_a_card_as_json():
    card = card_json(DRAGON)
    assert (card["name"], card["bonus"], card["hp"], card["ac"]) == ("Adult Black Dragon", 12, 195, 19)
    assert card["saves"] == {"str": 6, "dex": 7, "con": 5, "int": 2, "wis": 6, "cha": 4}
    assert (card["resistances"], card["immunities"]) == ([], ["acid"])
    breath = next(each for each in card["actions"] if each["name"] == "Acid Breath")
    assert (breath["to_hit"], breath["dc"], breath["recharge"]) == (None, 18, 5)
    assert breath["damage"] == [{"dice": "12d8", "type": "acid"}]
    assert card_json(Entry("Zorg"))["actions"] == []


@pytest.mark.parametrize(("edition", "regains"), [(2014, 10), (2024, 15)])
def test_trolls_regenerate_and_zombies_get_up(edition, regains):
    troll, zombie = (Bestiary(edition).find(name).entry for name in ("troll", "zombie"))
    regeneration = troll.stat_block.feature("Regeneration")
    assert (troll.kept_in, regeneration.regains, regeneration.stopped_by) == (True, regains, ("acid", "fire"))
    assert (zombie.kept_in, zombie.stat_block.feature("Undead Fortitude").remind) == (False, "fortitude")


def test_an_own_monsters_card_is_fetched_only_when_it_is_used():
    whole, asked = Entry("Zorg", stat_block=StatBlock("Zorg")), []
    bestiary = Bestiary(own=[Entry("Zorg")], whole=lambda name: asked.append(name) or whole).of_edition(2014)
    assert (bestiary.suggest("zorg")[0], asked) == (Entry("Zorg"), [])
    assert (bestiary.find("Zorg 2").entry.stat_block, asked) == (whole.stat_block, ["Zorg"])


def test_suggesting_a_name_does_not_load_the_reader():
    code = (
        "import sys; from upcard.monsters.bestiary import Bestiary; Bestiary().suggest('gob');"
        "sys.exit('upcard.monsters.prose' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_condition_has_a_note_in_each_edition():
    assert all(condition_note(name, edition) for name in CONDITIONS for edition in (2014, 2024))
    assert condition_note("exhaustion", 2014) != condition_note("Exhaustion", 2024)
    assert condition_note("Hexed", 2024) == ""


def test_a_save_against_falling_does_not_stop_a_charges_damage():
    pasted = read_feature(
        "Charge", "After a run, it deals an extra 7 (2d6) fire damage. A DC 12 Strength save avoids a fall."
    )
    assert (pasted.damage[0].when, pasted.save) == ("extra", None)
    charge = Bestiary(2014).find("rhinoceros").entry.stat_block.feature("Charge")
    assert (charge.damage[0].when, charge.save, charge.adds_to) == ("extra", "str", ("Gore",))


def test_an_aura_that_burns_each_turn_has_a_reminder():
    assert Bestiary().find("salamander").entry.stat_block.feature("Fire Aura").remind == "start"


def test_a_card_knows_how_many_legendary_actions_it_has_in_its_lair():
    cards = (Bestiary().find(name).entry.stat_block for name in ("adult black dragon", "lich", "unicorn"))
    assert [card.lair_legendary for card in cards] == [4, 4, None]
    text = "Toad\nAC 9\nHP 9\nSpeed 9 ft.\nLegendary Actions\nLegendary Action Uses: 2 (3 in Lair)"
    (toad,) = read_stat_blocks(text)
    assert (toad.legendary, toad.stat_block.lair_legendary) == (2, 3)
    unsaid = replace(toad, stat_block=replace(toad.stat_block, text=""))
    assert read_stat_blocks(write_stat_block(unsaid))[0].stat_block.lair_legendary == 3


@pytest.mark.parametrize("name", ["the old man of the sea", "Huge Ogre, Elder", "#1 Fan"])
def test_a_name_that_looks_like_something_else_reads_back(name):
    for entry in (replace(DRAGON, name=name), Entry(name, hp=5, ac=10)):
        assert [each.name for each in read_stat_blocks(write_stat_block(entry))] == [name]
