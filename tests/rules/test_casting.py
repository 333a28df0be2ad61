"""Spells that are cast, and what they go on doing. DC 1 is always made, and DC 40 never."""

from copy import deepcopy

import pytest

from tests.rules.built_in import (
    EDITIONS,
    WAYS,
    against,
    attack,
    cast,
    hit,
    land,
    monster,
    start_turn,
    take_turn,
    waiting,
    with_dice,
)
from tests.rules.notation import fight
from upcard.errors import NeedsInsisting, Unreadable
from upcard.rules import moves
from upcard.rules.effects.typed import meaning_of
from upcard.rules.spells.spell import all_spell_names
from upcard.wording.stat_blocks import monster_card

ways = pytest.mark.parametrize("way", WAYS)
editions = pytest.mark.parametrize("edition", EDITIONS)


@ways
@editions
def test_hold_person_paralyzes_until_a_save_is_made_and_then_the_spell_is_over(way, edition):
    game = cast(against("Knight", way=way, edition=edition), "Aria", "Hold Person", "Knight", dc=40)
    assert "paralyzed" in game.row("Knight").conditions
    (asked,) = waiting(take_turn(game, "Knight"), "save")
    assert (asked.usual, asked.text.endswith("and fails.")) == ("no", True)
    assert game.answer("save", True).table.effects == ()


def test_a_spell_that_all_save_against_leaves_nothing():
    assert cast(against("Knight"), "Aria", "Hold Person", "Knight", dc=1).table.effects == ()


def test_a_spell_does_nothing_to_the_wrong_kind_of_creature_unless_the_gm_insists():
    game = cast(against("Ogre", "Knight"), "Aria", "Hold Person", "Ogre", "Knight", dc=40)
    assert (game.effects("Ogre"), game.effects("Knight")) == ([], ["Hold Person"])
    assert "Hold Person does not work on a creature like Ogre." in game.table.news
    assert cast(game, "Aria", "Hold Person", "Ogre", anyway=True).effects("Ogre") == ["Hold Person"]


def test_a_spell_on_a_creature_of_unknown_kind_lands_with_a_warning():
    game = cast(against("Ogre"), "Aria", "Animal Friendship", "Bram", dc=40).answer("landing", False)
    assert game.effects("Bram") == ["Animal Friendship"]
    assert "unsuited" in [each.kind for each in game.table.events]


@editions
def test_only_the_unwilling_save_against_polymorph(edition):
    game = cast(against("Ogre", edition=edition), "Aria", "Polymorph", "Bram", dc=1)
    assert (game.effects("Bram"), waiting(game, "landing")) == (["Polymorph"], [])
    assert cast(game, "Aria", "Polymorph", "Ogre", dc=0).effects("Ogre") == []


@pytest.mark.parametrize(
    ("spell", "edition", "left", "damage"),
    [
        ("Lesser Restoration", 2024, ("blinded", "charmed", "poisoned"), 90),
        ("Greater Restoration", 2014, ("blinded", "incapacitated", "paralyzed", "poisoned"), 90),
        ("Protection from Poison", 2024, ("blinded", "charmed", "incapacitated", "paralyzed"), 90),
        ("Heal", 2014, ("charmed", "incapacitated", "paralyzed", "poisoned"), 20),
        ("Heal", 2024, ("charmed", "incapacitated", "paralyzed"), 20),
        ("Mass Heal", 2024, ("charmed", "incapacitated", "paralyzed"), 0),
        ("Power Word Heal", 2024, ("blinded",), 0),
    ],
)
def test_a_spell_cures_what_it_says(spell, edition, left, damage):
    game = against("Ogre", edition=edition).damage("Bram", 90)
    for condition in ("Poisoned", "Blinded", "Paralyzed", "Charmed"):
        game.do(moves.AddEffect(game["Bram",], condition))
    row = cast(game, "Aria", spell, "Bram").row("Bram")
    assert (row.conditions, row.damage) == (left, damage)


@editions
def test_whoever_is_raised_from_the_dead_rolls_at_minus_four(edition):
    row = cast(against("Ogre", edition=edition).damage("Bram", 200), "Aria", "Raise Dead", "Bram").row("Bram")
    assert (row.hp, row.rolls["saves"]) == (1, "−4 (Raise Dead)")


def test_a_card_that_was_read_twice_can_cast_its_spells_both_times():
    block = monster("Mage", 2014).stat_block
    for each in (block, deepcopy(block)):
        (spells,) = (it for it in monster_card(each, edition=2014).sections if it.title == "Spells")
        assert all(spell.listed for level in spells.lines[0].spells for spell in level.spells)


def test_those_who_attack_with_their_group_have_begun_their_turns():
    game = start_turn(against(monster("Stirge", count=2)), "Stirge 1")
    attack(game, "Stirge 1", "Proboscis", group=True)
    assert not waiting(start_turn(land(game, "Aria", "Bram"), "Stirge 2"), "landing")
    assert len(waiting(start_turn(game, "Stirge 2"), "landing")) == 2


@pytest.mark.parametrize(("resists", "effects", "left"), [(True, [], 2), (False, ["Hold Monster"], 3)])
def test_legendary_resistance_is_offered_before_anything_lands(resists, effects, left):
    game = cast(against("Adult Red Dragon"), "Aria", "Hold Monster", "Adult", dc=40)
    assert (game.effects("Adult"), game.view().reminders[0].yes) == ([], "Resist (3 left)")
    assert not game.reminders(game.player("Aria"))
    assert game.answer("landing", resists).effects("Adult") == effects
    assert game.row("Adult").uses["Legendary Resistance"] == (left, 3)


@ways
def test_shield_lasts_until_the_casters_next_turn_starts_and_spends_the_reaction(way):
    game = start_turn(against("Mage", way=way), "Bram")
    usual = game.row("Mage").ac
    assert cast(game, "Mage", "Shield").row("Mage").ac == usual + 5
    assert game.row("Mage").uses["Protective Magic"] == (2, 3)
    with pytest.raises(NeedsInsisting):
        cast(game, "Mage", "Counterspell")
    assert start_turn(game, "Mage").row("Mage").ac == usual


def test_a_slot_is_spent_at_the_level_asked_for_and_then_needs_insisting():
    game = against("Mage", edition=2014)
    with_dice(game, moves.Cast(game["Mage"], "Fireball", game["Aria", "Bram"], level=5), d6=[2])
    game.answer("landing", True).answer("landing", False)
    assert (game.row("Aria").damage, game.row("Bram").damage) == (10, 20)
    with pytest.raises(NeedsInsisting):
        cast(game, "Mage", "Cone of Cold")


@ways
@editions
def test_acid_arrow_burns_once_more_as_the_targets_next_turn_ends(way, edition):
    game = start_turn(against("Ogre", way=way, edition=edition), "Aria")
    assert cast(game, "Aria", "Acid Arrow", "Ogre", amount=10).row("Ogre").damage == 10
    assert not start_turn(game, "Ogre").reminders()
    assert 12 <= take_turn(game, "Ogre").answer("landing").row("Ogre").damage <= 18
    assert (take_turn(game, "Ogre").reminders(), game.effects("Ogre")) == ([], [])


@ways
def test_sleep_deepens_on_a_second_failed_save_and_ends_with_the_concentration(way):
    game = cast(against("Ogre", way=way), "Aria", "Sleep", "Ogre", dc=40)
    assert game.row("Ogre").conditions == ("incapacitated",)
    assert "unconscious" in take_turn(game, "Ogre").answer("save", False).row("Ogre").conditions
    assert "unconscious" not in game.do_to("Aria", moves.ConcentrationSave, False).row("Ogre").conditions


@ways
@editions
def test_spirit_guardians_hurt_whoever_is_marked_at_the_moment_that_the_edition_says(way, edition):
    game = cast(against("Ogre", way=way, edition=edition), "Aria", "Spirit Guardians", "Ogre", dc=40)
    before = game.row("Ogre").damage
    assert bool(before) == (edition == 2024)
    assert len(waiting(start_turn(game, "Ogre"), "landing")) == (edition == 2014)
    assert len(waiting(take_turn(game, "Ogre"), "landing")) == 1
    assert 3 <= game.answer("landing", False).row("Ogre").damage - before <= 24
    assert game.do_to("Aria", moves.ConcentrationSave, False).table.effects == ()


@ways
@pytest.mark.parametrize(("text", "damage"), [("burning 5 fire at start", 15), ("heals 5 at end", 5)])
def test_what_a_typed_effect_does_each_turn_waits_for_a_tap(way, text, damage):
    game = take_turn(against("Ogre", way=way).damage("Ogre", 10).effect("Ogre", text), "Ogre")
    assert game.row("Ogre").damage == 10
    assert game.answer("landing").row("Ogre").damage == damage


def test_a_known_effect_brings_its_duration_and_its_casters_concentration_and_counts_once():
    game = against()
    game.do(moves.AddEffect(game["Aria",], "shield of faith", by=game["Bram"]))
    game.do(moves.AddEffect(game["Aria",], "Shield of Faith"))
    assert (game.row("Aria").ac, game.row("Aria").effects[0].until) == (17, "10 minutes have passed")
    assert game.do_to("Bram", moves.ConcentrationSave, False).row("Aria").ac == 15


def test_guiding_bolt_helps_one_attack():
    game = cast(against("Ogre", "Knight"), "Aria", "Guiding Bolt", "Ogre", amount=1)
    assert attack(game, "Knight", "Greatsword", "Ogre").hit.draw == "advantage"
    assert land(game, "Ogre").effects("Ogre") == []


def test_a_monsters_rays_are_rolled_to_hit_one_by_one():
    game = against("Adult Red Dragon")
    move = moves.Cast(game["Adult"], "Scorching Ray", game["Aria",])
    assert with_dice(game, move, d20=(19, 1, 2, 1, 20), d6=[3]).row("Aria").damage == 6 + 12
    assert game.row("Adult").legendary == (3, 3)


def test_a_hero_who_holds_a_foe_and_drops_lets_go():
    game = cast(against("Knight"), "Aria", "Hold Person", "Knight", dc=40)
    assert game.damage("Aria", 100).effects("Knight") == []


@editions
def test_a_hit_that_brings_a_condition_breaks_concentration_without_a_save(edition):
    game = against("Ghoul", edition=edition).do_to("Aria", moves.Concentrate, "Fly")
    hit(game, "Ghoul", "Claw", "Aria", failed=("Aria",))
    assert (game.effects("Aria"), game.reminders()) == (["Paralyzed"], [])


def test_a_hidden_casters_spell_names_neither_caster_nor_dc():
    game = cast(against(monster("Mage", hidden=True)), "Mage", "Hold Person", "Aria")
    aria = game.player("Aria")
    assert game.reminders(aria) == ["Aria: Wis save."]
    seen = repr(take_turn(game.answer("landing", False), "Aria").view(aria))
    assert ("Hold Person" in seen, "Mage" in seen, "DC" in seen) == (True, False, False)


@pytest.mark.parametrize(
    "text", ["burning 1d6 fire at start dex 17 half", "cursed: wis 17 or stunned at start"]
)
def test_players_do_not_see_the_dc_in_what_the_gm_types(text):
    game = against().effect("Bram", text).next()
    assert "DC 17" in game.reminders()[0]
    seen = game.view(game.player("Bram"))
    assert "17" not in " ".join([*seen.news, seen.reminders[0].text, *game.effects("Bram")])


@pytest.mark.parametrize("fate", [moves.PutOut, moves.Remove])
def test_a_spell_is_over_at_once_when_its_only_target_goes_before_saving(fate):
    game = cast(against("Adult Red Dragon", "Ogre"), "Aria", "Hold Monster", "Adult", dc=40)
    assert game.do(fate(game["Adult",])).table.effects == ()


def test_damage_wakes_a_sleeper():
    game = fight("Mira party, Orc hp=30", edition=2014)
    assert game.do_to("Mira", moves.Cast, "Sleep", game["Orc",]).effects("Orc") == ["Sleep"]
    assert game.damage("Orc", 0).effects("Orc") == ["Sleep"]
    assert game.damage("Orc", 1).effects("Orc") == ["Prone"]


def test_a_bonus_with_a_circumstance_counts_once_the_gm_says_that_it_holds():
    game = fight("Aria party ac=10, Wyrm card=Wyrm").effect("Wyrm", "attacks+2 if flanking")
    total = game.do_to("Wyrm", moves.RollAttack, "Rend").view().roll.hit.total
    assert game.do(moves.Overrule("flanking")).view().roll.hit.total == total + 2


def test_a_spell_that_adds_the_casters_modifier_needs_the_dc_or_the_roll():
    game = fight("Mira party hp=30").damage("Mira", 20)
    with pytest.raises(Unreadable, match="spell save DC"):
        game.do_to("Mira", moves.Cast, "Cure Wounds", game["Mira",])
    assert game.do_to("Mira", moves.Cast, "Cure Wounds", game["Mira",], amount=9).row("Mira").hp == 19


def test_a_spell_with_only_options_waits_until_one_is_chosen():
    game = fight("Mira party hp=30")
    assert game.do_to("Mira", moves.Cast, "Protection from Energy", game["Mira",]).view().roll.left == 1
    fire = next(each for each in game.view().roll.circumstances if "fire" in each)
    game.do(moves.Overrule(fire)).do(moves.Land(game["Mira",]))
    assert game.damage("Mira", 10, type="fire").row("Mira").hp == 25


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_spell_is_known_by_its_name_as_an_effect(edition):
    names = all_spell_names(edition)
    assert [meaning_of(name, edition).name for name in names] == names
