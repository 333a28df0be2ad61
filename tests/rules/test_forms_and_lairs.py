"""Forms, sides, rests, legendary actions and lairs."""

import pytest

from tests.rules.built_in import (
    EDITIONS,
    HEROES,
    WAYS,
    against,
    attack,
    cast,
    monster,
    start_turn,
    take_turn,
    waiting,
)
from upcard.rules import moves

ways = pytest.mark.parametrize("way", WAYS)


def become(game, name, form, **options):
    return game.do_to(name, moves.Become, monster(form, game.table.settings.edition), **options)


def test_in_2014_a_form_has_its_own_hit_points_and_the_rest_carries_over():
    game = become(against(edition=2014).effect("Aria", "Bless").damage("Aria", 10), "Aria", "Brown Bear")
    row = game.damage("Aria", 9).do(moves.Heal(game["Aria",], 5)).row("Aria")
    assert (row.form, row.hp, row.max_hp, row.ac, row.state) == ("Brown Bear", 30, 34, 11, "acting")
    assert attack(game, "Aria", "Bite").name == "Bite"
    row = game.damage("Aria", 36).row("Aria")
    assert (row.form, row.hp, row.ac, game.effects("Aria")) == (None, 84, 15, ["Bless"])


def test_in_2024_wild_shape_gives_the_druids_level_and_outlasts_it():
    game = become(against(), "Aria", "Brown Bear", level=5)
    assert (game.row("Aria").temp_hp, game.row("Aria").hp) == (5, 100)
    assert (game.damage("Aria", 9).row("Aria").form, game.row("Aria").hp) == ("Brown Bear", 96)
    assert game.effect("Aria", "Stunned").row("Aria").form is None


@pytest.mark.parametrize("edition", EDITIONS)
def test_polymorph_asks_for_a_form_and_ends_with_its_hit_points_or_the_concentration(edition):
    game = cast(against("Ogre", edition=edition), "Aria", "Polymorph", "Ogre", dc=40)
    assert waiting(game, "form")
    row, shaped = become(game, "Ogre", "Wolf").row("Ogre"), game.table
    assert (row.temp_hp if edition == 2024 else row.hp, game.reminders()) == (11, [])
    assert (game.damage("Ogre", 14).row("Ogre").damage, game.table.effects) == (3, ())
    game.table = shaped
    row = game.do_to("Aria", moves.ConcentrationSave, False).row("Ogre")
    assert (row.form, row.temp_hp, row.damage) == (None, 0, 0)


@pytest.mark.parametrize(("before", "after", "has"), [(10, 1, 11), (15, 1, 15), (1, 10, 11), (1, 20, 20)])
def test_polymorphs_temporary_hit_points_do_not_add_to_others(before, after, has):
    game = against("Ogre")
    game.do(moves.TempHp(game["Ogre",], before))
    become(cast(game, "Aria", "Polymorph", "Ogre", dc=40), "Ogre", "Wolf")
    assert game.do(moves.TempHp(game["Ogre",], after)).row("Ogre").temp_hp == has
    assert game.damage("Ogre", has - 1).row("Ogre").temp_hp == 1
    row = game.damage("Ogre", 4).row("Ogre")
    assert (row.form, row.temp_hp, row.damage) == (None, 0, 3)


def test_a_turned_hero_is_the_heroes_foe_until_the_fight_ends_and_a_fixed_count_goes_too():
    game = against("Ogre", heroes="Aria party hp=9, Bram party hp=9").do_to("Aria", moves.Edit, side="foe")
    game.do(moves.Fix(game["Bram",], 7))
    assert [each.name for each in attack(game, "Ogre", "Greatclub").targets] == ["Bram"]
    game.do(moves.EndFight())
    assert (game.one("Aria").side, game.one("Aria").turned, game.one("Bram").fixed) == ("party", False, None)


def test_one_who_fled_comes_back_with_its_wounds_and_a_corrected_maximum_keeps_them():
    game = against("Ogre").damage("Ogre", 20)
    assert game.do(moves.PutOut(game["Ogre",], fled=True)).row("Ogre").fled
    row = game.do(moves.PutOut(game["Ogre",], out=False)).row("Ogre")
    assert (row.fled, row.hp, row.max_hp) == (False, 48, 68)
    assert game.do_to("Ogre", moves.Edit, hp=100).row("Ogre").hp == 80


def test_healing_does_nothing_for_the_dead():
    game = against().damage("Aria", 200)
    assert (
        cast(game.do(moves.Heal(game["Aria",], 9)), "Bram", "Cure Wounds", "Aria", dc=13).row("Aria").hp == 0
    )
    assert game.do(moves.Revive(game["Aria",])).row("Aria").hp == 1


def test_a_short_rest_ends_what_lasts_an_hour_and_takes_each_heros_healing():
    game = against().damage("Aria", 30)
    for text in ("Invisibility", "Mage Armor", "Rage", "Cursed"):
        game.effect("Aria", text, until=None)
    game.do(moves.EndFight()).do(moves.ShortRest())
    assert game.effects("Aria") == ["Mage Armor", "Cursed"]
    (asked,) = game.view(game.player("Aria", "Bram")).reminders
    assert game.do(moves.AnswerReminder(asked.id, amount=12), "Aria").row("Aria").hp == 82


@ways
def test_a_legendary_action_is_offered_after_every_other_turn_but_never_to_the_incapacitated(way):
    game = against("Adult Red Dragon", "Ogre", way=way)
    offered = [
        bool(waiting(take_turn(game, name), "legendary")) for name in ("Aria", "Bram", "Adult Red Dragon")
    ]
    assert offered == [True, True, False]
    assert waiting(take_turn(game, "Ogre"), "legendary")
    assert not waiting(take_turn(game.effect("Adult", "Stunned"), "Aria"), "legendary")


@ways
def test_the_one_just_before_its_turn_is_paid_from_those_that_it_had_left(way):
    game = take_turn(against("Adult Red Dragon", way=way), "Aria").do_to("Adult", moves.Legendary, 2)
    attack(take_turn(game, "Bram"), "Adult", "Pounce")
    game = game if game.view().up else game.act("Adult")
    assert (game.row("Adult").legendary, waiting(game, "legendary")) == ((3, 3), [])


@ways
def test_in_its_lair_a_dragon_has_four_and_four_and_the_lairs_reminder_can_be_dismissed(way):
    game = against("Adult Red Dragon", heroes=f"{HEROES}, Lair @lair", way=way)
    assert (game.row("Adult").legendary, game.row("Adult").uses["Legendary Resistance"]) == ((4, 4), (4, 4))
    assert waiting(start_turn(game, "Lair"), "lair")
    assert not waiting(game.answer("lair", None), "lair")
    assert game.do(moves.Remove(game["Lair",])).row("Adult").legendary == (3, 3)


def test_a_waves_reminder_can_be_dismissed():
    game = against(heroes=f"{HEROES}, Orc wave=2").next(3)
    assert not waiting(game.answer("wave", None), "wave")


def test_a_lairs_legendary_actions_stay_spent_after_an_edit_or_a_turn_taken_back():
    game = against("Adult Red Dragon", heroes=f"{HEROES}, Lair @lair").do_to("Adult", moves.Legendary, 4)
    assert game.do_to("Adult", moves.Edit, notes="Angry").row("Adult").legendary == (0, 4)
    assert game.act("Adult").do_to("Adult", moves.FlipBack).row("Adult").legendary == (0, 4)
