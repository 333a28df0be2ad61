"""Spells and actions whose results come late, on another's turn, or only in some cases."""

from dataclasses import replace

import pytest

from tests.rules.built_in import (
    EDITIONS,
    WAYS,
    against,
    attack,
    cast,
    end_turn,
    hit,
    land,
    monster,
    start_turn,
    take_turn,
    waiting,
    with_dice,
)
from upcard.errors import Illegal
from upcard.play.encounters import _renewed
from upcard.rules import moves
from upcard.rules.effects.notation import read_rider, write_rider

editions = pytest.mark.parametrize("edition", EDITIONS)


def health(game, name):
    return game.row(name).hp, game.one(name).health.maximum


def asked(game):
    return [each.text for each in waiting(game, "landing")]


@editions
def test_only_the_strongest_aid_counts_and_ending_it_takes_it_back(edition):
    game = against("Ogre", edition=edition).damage("Bram", 10)
    cast(cast(game, "Aria", "Aid", "Bram"), "Aria", "Aid", "Bram")
    assert (health(game, "Bram"), game.effects("Bram")) == ((95, 105), ["Aid"])
    assert health(cast(game, "Bram", "Aid", "Bram", level=4), "Bram") == (105, 115)
    assert health(game.do(moves.EndEffect(game["Bram",], "Aid")), "Bram") == (105, 115)
    assert health(game.do(moves.EndEffect(game["Bram",], "Aid")), "Bram") == (100, 100)


def test_aid_works_again_once_the_maximum_is_its_own():
    game = cast(against("Ogre"), "Aria", "Aid", "Bram")
    game.do(moves.ChangeMaximum(game["Bram",]))
    assert health(cast(game, "Aria", "Aid", "Bram"), "Bram") == (105, 105)


@editions
@pytest.mark.parametrize(
    ("spell", "hp", "effects"),
    [
        ("Revivify", 1, ["Prone"]),
        ("Raise Dead", 1, ["Raise Dead", "Prone"]),
        ("Resurrection", 100, ["Resurrection", "Prone"]),
        ("Reincarnate", 100, ["Prone"]),
        ("True Resurrection", 100, ["Prone"]),
    ],
)
def test_the_dead_are_revived_and_the_living_refused(edition, spell, hp, effects):
    game = cast(against("Ogre", edition=edition).damage("Bram", 200), "Aria", spell, "Bram")
    assert (game.row("Bram").hp, game.effects("Bram")) == (hp, effects)
    with pytest.raises(Illegal, match="Bram is not dead"):
        cast(game, "Aria", spell, "Bram")


def test_a_revival_offers_only_the_dead():
    game = cast(against("Ogre").damage("Bram", 200), "Aria", "Revivify")
    assert [each.name for each in game.view().roll.targets] == ["Bram"]


@editions
def test_spare_the_dying_stabilizes(edition):
    game = against("Ogre", edition=edition).damage("Bram", 100)
    assert cast(game, "Aria", "Spare the Dying", "Bram").one("Bram").health.stable


@editions
def test_acid_arrow_deals_half_on_a_miss_and_nothing_later(edition):
    game = against("Mage", edition=edition)
    with_dice(game, moves.Cast(game["Mage"], "Acid Arrow", game["Aria",], level=3), d20=[2], d4=[3])
    assert (game.row("Aria").hp, game.effects("Aria")) == (93, [])


@pytest.mark.parametrize(("edition", "bonuses"), [(2014, "11223333"), (2024, "12223333")])
def test_magic_weapon_goes_by_its_level(edition, bonuses):
    for level, bonus in enumerate(bonuses, 2):
        game = cast(against("Ogre", edition=edition), "Aria", "Magic Weapon", "Ogre", level=level)
        assert attack(game, "Ogre", "Greatclub", d20=(10,)).hit.total == 16 + int(bonus)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("edition", "name", "feature"),
    [
        (2014, "Purple Worm", "Bite"),
        (2014, "Water Elemental", "Whelm"),
        (2014, "Stirge", "Blood Drain"),
        (2024, "Behir", "Swallow"),
        (2024, "Water Elemental", "Whelm"),
        (2024, "Stirge", "Proboscis"),
    ],
)
def test_what_a_monster_holds_is_hurt_as_the_monsters_turn_starts(way, edition, name, feature):
    game = hit(against(name, edition=edition, way=way), name, feature, "Bram", failed=("Bram",))
    assert asked(start_turn(game, "Bram")) == []
    (reminder,) = waiting(start_turn(game, name), "landing")
    assert reminder.who == "Bram"


def test_a_stirge_is_named_as_it_drinks_and_drops_off_when_dead():
    game = start_turn(hit(against("Stirge", "Ogre"), "Stirge", "Proboscis", "Bram"), "Stirge")
    assert asked(game)[0].endswith(" necrotic from Stirge.")
    assert game.damage("Stirge", 9).effects("Bram") == []


def test_a_hidden_monsters_turn_shows_nothing_to_the_one_it_holds():
    game = hit(against(monster("Stirge", hidden=True)), "Stirge", "Proboscis", "Bram")
    assert len(asked(start_turn(game, "Stirge"))) == 1
    assert game.reminders(game.player("Bram")) == []


def test_a_frog_digests_only_as_its_next_turn_ends():
    game = start_turn(against("Giant Frog", monster("Rat", side="ally", hp=30)), "Giant Frog")
    assert asked(end_turn(hit(game, "Giant Frog", "Swallow", "Rat"))) == []
    assert (len(asked(take_turn(game, "Giant Frog"))), game.effects("Rat")) == (1, [])


def test_black_tentacles_restrain_on_the_save_as_a_turn_ends():
    game = against("Mage")
    land(cast(game, "Mage", "Black Tentacles"), "Bram", saved=("Bram",))
    for _ in range(2):
        hp = game.row("Bram").hp
        take_turn(game, "Bram").answer("landing", False)
        assert (game.effects("Bram"), game.row("Bram").hp < hp) == (["Black Tentacles", "Restrained"], True)


def test_the_older_black_tentacles_crush_the_held_with_no_save():
    game = start_turn(cast(against("Mage", edition=2014), "Mage", "Black Tentacles", "Bram"), "Bram")
    (first,) = waiting(game, "landing")
    assert "restrained" in game.answer("landing", False).row("Bram").conditions
    (second,) = waiting(start_turn(game, "Bram"), "landing")
    assert (first.yes, second.yes) == ("Saved", "Apply")


def test_each_holy_burst_lands_whole_on_everyone():
    game = against("Planetar")
    roll = attack(game, "Planetar", "Multiattack", option=1, dice={"d6": [2]})
    assert roll.follows == "Still to do after this roll: Holy Burst"
    land(game, "Aria", "Bram", failed=("Aria",), saved=("Bram",))
    assert [game.row(name).hp for name in ("Aria", "Bram")] == [86, 93]


def test_a_swap_is_a_way_of_its_own_and_the_roll_says_what_is_left():
    roll = attack(against("Adult Red Dragon"), "Adult Red Dragon", "Multiattack", option=1)
    assert [each.follows for each in roll.attacks] == ["", "Still to do after this roll: Scorching Ray"]


@pytest.mark.parametrize(("edition", "claw"), [(2014, "Claws"), (2024, "Claw")])
def test_the_gm_is_asked_whether_a_ghouls_target_is_an_elf(edition, claw):
    game = against("Ghoul", edition=edition)
    assert attack(game, "Ghoul", claw).circumstances["the target is an elf"] is False
    assert "unless the target is an elf" in asked(land(game, "Aria"))[0]
    attack(game, "Ghoul", claw)
    assert len(asked(land(game.do(moves.Overrule("the target is an elf")), "Bram"))) == 1


@pytest.mark.parametrize(("saved", "hp"), [(True, 10), (False, 16)])
def test_a_wisp_heals_only_when_its_victim_fails(saved, hp):
    game = against(monster("Will-o'-Wisp", hp=30)).damage("Will", 20).damage("Bram", 100)
    hit(game, "Will", "Consume Life", "Bram", dice={"d6": [2]})
    assert game.row("Will").hp == 10
    assert game.answer("landing", saved).row("Will").hp == hp


def test_each_hit_with_a_captains_rapier_gives_the_next_advantage():
    game = against("Pirate Captain")
    attack(game, "Pirate Captain", "Multiattack", d20=(19, 1, 1, 19, 1, 19))
    assert game.view().roll.targets[0].results == ("hit",) * 3


def test_a_curse_adds_its_damage_once_it_has_taken():
    game = cast(against("Mage", "Ogre"), "Mage", "Bestow Curse", dc=40)
    land(game.do(moves.Overrule("the curse adds damage")), "Ogre")
    assert "at the cursed target" in attack(game, "Mage", "Arcane Burst").circumstances


@pytest.mark.parametrize(
    ("text", "damage", "said"),
    [
        (
            "3 fire at start if it is dry",
            0,
            ["Bram takes 3 fire from 3 fire at start if it is dry, if it is dry."],
        ),
        ("Sore 3 at start if bloodied", 0, []),
        ("Sore 3 at start if bloodied", 50, ["Bram takes 3 from Sore 3 at start if bloodied."]),
        ("Sore 3 at start unless prone", 0, ["Bram takes 3 from Sore 3 at start unless prone."]),
        ("Aura of Life", 99, []),
        ("Aura of Life", 100, ["Bram, Aura of Life: heals 1."]),
    ],
)
def test_what_happens_each_turn_only_in_some_cases_is_judged_or_asked(text, damage, said):
    assert asked(against("Ogre").damage("Bram", damage).effect("Bram", text).next()) == said


def test_a_trait_does_its_part_each_turn():
    game = against(monster("Ogre", traits=read_rider("temp 5 at start").modifiers))
    assert start_turn(game, "Ogre").answer("landing").one("Ogre").health.temporary == 5


@editions
def test_whoever_comes_to_is_prone_until_they_get_up(edition):
    game = (
        against("Ogre", edition=edition).damage("Bram", 100).effect("Ogre", "Sleep: unconscious, until hurt")
    )
    game.do(moves.Heal(game["Bram",], 5)).damage("Ogre", 1)
    assert [game.effects(name) for name in ("Bram", "Ogre")] == [["Prone"]] * 2
    assert game.damage("Bram", 5).do(moves.Heal(game["Bram",], 5)).effects("Bram") == ["Prone"]
    assert game.do(moves.EndEffect(game["Bram",], "Prone")).effects("Bram") == []


@editions
def test_shield_stops_magic_missile(edition):
    game = cast(against("Ogre", edition=edition), "Bram", "Shield")
    cast(game, "Aria", "Magic Missile", "Bram")
    assert game.row("Bram").hp == 100
    assert game.damage("Bram", "5 force").row("Bram").hp == 95


def test_damage_that_needs_advantage_counts_against_those_it_has_advantage_on():
    game = against("Goblin Warrior").effect("Bram", "prone")
    roll = attack(game, "Goblin", "Scimitar", dice={"d6": [1], "d4": [4]})
    assert [each.takes for each in roll.targets] == [3, 7]


@pytest.mark.parametrize(("d20", "bitten"), [(2, False), (19, True)])
def test_a_vampire_bites_only_whom_it_has_caught_unless_the_gm_insists(d20, bitten):
    game = against("Vampire")
    attack(game, "Vampire", "Multiattack", d20=(d20,))
    assert (len(asked(land(game, "Aria"))), game.view().roll.left) == (bitten, not bitten)
    if not bitten:
        assert len(asked(land(game, "Aria"))) == 1


@pytest.mark.parametrize(("by", "bonus"), [("wild-shape", "+4"), ("polymorph", "+1")])
def test_only_polymorph_changes_the_saves_of_the_mind(by, bonus):
    game = against("Mage").effect("Mage", "cursed, wis 10 save ends")
    game.do(moves.Become(game["Mage"], monster("Brown Bear"), by))
    assert f"Wis save ({bonus})" in waiting(take_turn(game, "Mage"), "save")[0].text


def test_a_spells_grip_is_told_from_its_area():
    game = cast(against("Ogre"), "Aria", "Black Tentacles", "Ogre", dc=40)
    assert game.effects("Ogre") == ["Black Tentacles: Restrained", "Black Tentacles"]


@pytest.mark.parametrize(
    "text",
    [
        "2d8 bludgeoning and Restrained at start of the user's turn Con 14 half",
        "revives with 1",
        "Paralyzed, not undead, unless the target is an elf",
    ],
)
def test_these_phrases_read_back_the_same(text):
    assert write_rider(read_rider(text)) == text


def test_a_swarm_that_was_saved_in_older_words_is_renewed():
    new = monster("Swarm of Rats")
    features = tuple(
        replace(
            it,
            riders=(),
            damage=tuple(replace(d, when=d.when and "if the swarm is bloodied") for d in it.damage),
        )
        for it in new.stat_block.features
    )
    assert _renewed(replace(new, stat_block=replace(new.stat_block, features=features))) == new


def test_attacks_on_a_summons_that_goes_with_its_caster_are_left_over():
    game = against("Adult Red Dragon", monster("Wolf", side="ally")).damage("Aria", 99)
    game.do_to("Aria", moves.Concentrate).do(moves.Companion(game["Wolf",], game["Aria"], tied=True))
    attack(game, "Adult", "Multiattack")
    assert "Wolf ends with the spell." in land(game, "Aria", "Wolf").news
    assert game.view().roll.left == 2


def test_a_save_against_a_condition_for_one_turn_says_so():
    game = start_turn(cast(against("Mage"), "Mage", "Stinking Cloud", "Bram"), "Bram")
    assert asked(game)[0].endswith("At stake: Poisoned, for that turn.")
