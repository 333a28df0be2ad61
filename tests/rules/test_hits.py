"""A hit lands whole: its damage, its save, and what follows."""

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
from upcard.errors import NeedsInsisting, TooLate
from upcard.monsters.pasted import read_stat_blocks
from upcard.rules import moves

PASTED = """Tin Dragon
Large dragon, neutral
Armor Class 17
Hit Points 110 (13d10 + 39)
Speed 40 ft.
STR DEX CON INT WIS CHA
19 (+4) 10 (+0) 17 (+3) 12 (+1) 11 (+0) 15 (+2)
Challenge 6 (2,300 XP)
Charge. If the dragon moves at least 20 feet straight toward a target and then hits it with a horn attack on \
the same turn, the target takes an extra 7 (2d6) piercing damage. If the target is a creature, it must \
succeed on a DC 13 Strength saving throw or be knocked prone.
Actions
Horn. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) piercing damage.
Breath Weapons (Recharge 5-6). The dragon uses one of the following breath weapons.
Fire Breath. The dragon exhales fire in a 40-foot line. Each creature in that line must make a DC 14 \
Dexterity saving throw, taking 42 (12d6) fire damage on a failed save, or half as much damage on a \
successful one.
Sleep Breath. The dragon exhales gas in a 30-foot cone. Each creature in that area must succeed on a DC 14 \
Constitution saving throw or fall unconscious for 5 minutes.
"""


def test_the_working_names_all_that_counts_and_a_shield_stops_the_hit():
    game = against("Hobgoblin Warrior")
    for text in ("Poisoned", "Bane", "Exhaustion"):
        game.effect("Hobgoblin", text)
    roll = attack(game, "Hobgoblin", "Longsword", "Aria", d20=(20, 17), dice={"d4": [1]})
    assert roll.hit.working == "[20, 17] + 3 − [1] (Bane) − 2 (Exhaustion 1), disadvantage (Poisoned)"
    assert (roll.hit.total, roll.hits) == (17, True)
    assert cast(game, "Aria", "Shield").view().roll.hits is False
    assert land(game, "Aria").row("Aria").damage == 0


def test_pack_tactics_is_offered_and_not_assumed():
    game = against("Wolf")
    roll = attack(game, "Wolf", "Bite", "Aria", d20=(2, 15))
    assert (roll.hits, roll.circumstances["an ally is near the target"]) == (False, False)
    assert game.do(moves.Overrule("an ally")).view().roll.hits


@pytest.mark.parametrize(("saved", "amount"), [(False, 39), (True, 27)])
def test_a_save_touches_only_the_part_of_a_hit_that_hangs_on_it(saved, amount):
    game = hit(against("Wyvern", edition=2014), "Wyvern", "Stinger", "Aria", dice={"d6": [6, 5, 1, 1, 6, 3]})
    assert game.reminders()[0].endswith("39 damage, or 27 on a save.")
    assert game.answer("landing", saved, by="Aria").row("Aria").damage == amount


def test_a_critical_hit_does_not_double_what_hangs_on_the_save():
    game = against("Wyvern", edition=2014)
    attack(game, "Wyvern", "Stinger", "Aria", d20=[20], dice={"d6": [1]})
    assert land(game, "Aria", failed=("Aria",)).row("Aria").damage == 4 + 4 + 7


def test_a_save_halves_the_total_and_then_resistances_go_by_type():
    game = against().effect("Bram", "resist acid")
    game.do(moves.Damage(game["Aria", "Bram"], "25 acid + 9 poison", saved=game["Aria", "Bram"]))
    assert (game.row("Aria").damage, game.row("Bram").damage) == (17, 6 + 4)


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize("pasted", [False, True])
def test_a_charges_save_is_against_falling_and_not_against_its_damage(pasted, saved):
    entry, name = (read_stat_blocks(PASTED)[0], "Horn") if pasted else (monster("Elk", 2014), "Ram")
    game, usual = against(entry, edition=2014), 2 + (4 if pasted else 3)
    assert not hit(game, entry.name, name, "Bram", dice={"d6": [2]}).reminders()
    attack(game, entry.name, name, "Aria", dice={"d6": [2]})
    land(game.do(moves.Overrule("charge")), "Aria").answer("landing", saved)
    assert (game.row("Bram").damage, game.row("Aria").damage) == (usual, usual + 4)
    assert game.effects("Aria") == ([] if saved else ["Prone"])


@pytest.mark.parametrize("order", [("Fire Breath", "Sleep Breath"), ("Sleep Breath", "Fire Breath")])
@pytest.mark.parametrize("pasted", [False, True])
def test_breaths_that_share_a_recharge_spend_it(pasted, order):
    entry = read_stat_blocks(PASTED)[0] if pasted else monster("Adult Brass Dragon", 2014)
    game = against(entry, edition=2014)
    attack(game, entry.name, order[0])
    for breath in order:
        with pytest.raises(NeedsInsisting):
            attack(game, entry.name, breath)
    assert attack(game, entry.name, order[1], anyway=True).name == order[1]
    with_dice(game.next(), moves.Next(), d6=[6])
    assert attack(game, entry.name, order[1]).name == order[1]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_parry_spends_the_reaction_and_turns_one_attack(edition):
    game = against("Knight", "Ogre", edition=edition)
    assert attack(game, "Ogre", "Greatclub", "Knight", d20=[13]).hits
    assert game.do_to("Knight", moves.RollAttack, "Parry").view().roll.hits is False
    assert (game.row("Knight").ac, game.row("Knight").uses["Reaction"]) == (20, (0, 1))
    assert (land(game, "Knight").row("Knight").ac, game.row("Knight").damage) == (18, 0)
    with pytest.raises(NeedsInsisting):
        game.do_to("Knight", moves.RollAttack, "Parry")


def test_a_roll_lands_once():
    game = hit(against("Ogre"), "Ogre", "Greatclub", "Aria")
    assert (game.view().roll.left, game.view().roll.landed_on) == (0, game["Aria",])
    with pytest.raises(TooLate):
        land(game, "Aria")


def test_rolling_first_keeps_a_critical_hit_and_healing():
    game = with_dice(against(), moves.Roll("2d6+1", critical=True), d6=[3])
    assert land(game, "Aria").row("Aria").damage == 13
    with_dice(game, moves.Roll("2d4+2", healing=True), d4=[2])
    assert land(game, "Aria").row("Aria").damage == 7


def test_a_bite_drains_and_feeds_by_the_necrotic_damage_that_is_taken():
    game = against("Vampire Spawn", edition=2014).damage("Vampire", 20).effect("Aria", "resist necrotic")
    hit(game, "Vampire", "Bite", "Aria", dice={"d6": [4]})
    assert (game.row("Aria").hp, game.row("Aria").max_hp, game.row("Vampire").damage) == (89, 96, 16)


@pytest.mark.parametrize(("saved", "maximum"), [(False, 88), (True, 100)])
def test_a_drain_waits_for_the_save_and_the_damage_does_not(saved, maximum):
    game = hit(against("Specter", edition=2014), "Specter", "Life Drain", "Aria", dice={"d6": [4]})
    assert game.row("Aria").hp == 88
    assert (game.answer("landing", saved).row("Aria").max_hp, game.row("Aria").hp) == (maximum, 88)


def test_a_grapple_in_place_of_the_damage_deals_none():
    game = against("Vampire Spawn", edition=2014)
    attack(game, "Vampire", "Claws", "Aria")
    land(game.do(moves.Overrule("it grapples")), "Aria")
    assert (game.effects("Aria"), game.row("Aria").damage) == (["Grappled"], 0)


def test_what_follows_spares_the_too_big_and_the_wrong_kind():
    game = against("Wolf", "Ghoul", "Ogre", "Zombie")
    assert hit(game, "Wolf", "Bite", "Ogre").effects("Ogre") == []
    assert hit(game, "Wolf", "Bite", "Aria").effects("Aria") == ["Prone"]
    assert hit(game, "Ghoul", "Claw", "Zombie", failed=("Zombie",)).effects("Zombie") == []


@pytest.mark.parametrize("way", WAYS)
def test_a_condition_lasts_by_the_turns_that_the_card_names(way):
    game = start_turn(against("Ghoul", "Wyvern", way=way), "Ghoul")
    hit(game, "Ghoul", "Claw", "Aria").answer("landing", False)
    hit(start_turn(game, "Wyvern"), "Wyvern", "Sting", "Bram")
    assert start_turn(game, "Aria").effects("Aria") == ["Paralyzed"]
    assert take_turn(game, "Aria").effects("Aria") == []
    assert take_turn(game, "Bram").effects("Bram") == ["Poisoned"]
    assert start_turn(game, "Wyvern").effects("Bram") == []


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("saved", "left"), [(True, []), (False, ["Petrified"])])
def test_a_second_failed_save_petrifies(way, edition, saved, left):
    game = start_turn(against("Gorgon", way=way, edition=edition), "Gorgon")
    assert hit(game, "Gorgon", "Petrifying Breath", "Aria", failed=("Aria",)).effects("Aria") == [
        "Restrained"
    ]
    assert take_turn(game, "Aria").answer("save", saved).effects("Aria") == left
    assert not waiting(take_turn(game, "Aria"), "save")


def test_a_multiattack_is_one_roll_and_each_hit_asks_for_its_own_concentration_save():
    game = against("Adult Red Dragon")
    game.do_to("Aria", moves.Concentrate, "Fly")
    roll = attack(game, "Adult", "Multiattack", "Aria", d20=(19, 1, 1, 1, 19), dice={"d10": [5], "d4": [1]})
    assert (roll.targets[0].results, roll.targets[0].takes) == (("hit", "miss", "hit"), 30)
    assert land(game, "Aria").row("Aria").damage == 30
    assert "Adult Red Dragon" in game.news
    assert waiting(game.answer("concentration"), "concentration")
    assert not waiting(game.answer("concentration"), "concentration")


def test_a_groups_attacks_are_shared_out_and_the_helpless_make_none():
    game = against(monster("Hobgoblin Warrior", count=11)).effect("Hobgoblin Warrior 11", "Stunned")
    attack(game, "Hobgoblin Warrior 1", "Longsword", dice={"d10": [1]}, group=True)
    land(game.do(moves.Overrule(count=4)), "Aria")
    assert (land(game, "Bram").row("Aria").damage, game.row("Bram").damage) == (12, 18)


@pytest.mark.parametrize("way", WAYS)
def test_concentration_saves_wait_in_order_through_any_turns(way):
    game = (
        against("Ogre", way=way).do_to("Aria", moves.Concentrate, "Fly").damage("Aria", 40).damage("Aria", 4)
    )
    take_turn(take_turn(game, "Ogre"), "Aria")
    assert game.row("Aria").save_dc == 20
    assert game.answer("concentration").row("Aria").save_dc == 10
    assert not game.damage("Aria", 4).answer("concentration", False).reminders()


@pytest.mark.parametrize(("edition", "amounts"), [(2014, [0, 10, 10]), (2024, [0, 10, 20])])
def test_evasion(edition, amounts):
    game = against(monster("Assassin", edition, count=3), edition=edition).effect("Assassin 3", "Stunned")
    who = game["Assassin 1", "Assassin 2", "Assassin 3"]
    game.do(moves.Roll(20, who=who, save="dex", dc=15)).do(moves.Land(who, who[:1], who[1:]))
    assert [game.table.by_id[each].health.lost for each in who] == amounts


@pytest.mark.parametrize(("magic", "saved"), [(True, True), (False, False)])
def test_magic_resistance_counts_against_magic(magic, saved):
    game = against("Imp")
    with_dice(game, moves.Roll(who=game["Imp",], save="wis", dc=15, magic=magic), d20=(2, 19))
    assert game.view().roll.saves[0].saved == saved


@pytest.mark.parametrize(("face", "usual", "words"), [(20, "yes", "and saves"), (2, "no", "and fails")])
def test_undead_fortitude_says_whether_it_was_made(face, usual, words):
    game = against("Zombie")
    game.damage("Zombie", game.row("Zombie").hp - 1)
    (asked,) = with_dice(game, moves.Damage(game["Zombie",], 5), d20=[face]).view().reminders
    assert (asked.usual, "DC 10" in asked.text, words in asked.text) == (usual, True, True)


def test_a_hero_is_told_what_applies_and_rage_halves_weapons():
    game = against("Ogre").effect("Aria", "Rage").effect("Aria", "Bless").effect("Aria", "Poisoned")
    assert game.row("Aria", game.player("Aria")).rolls == {
        "attacks": "+1d4 (Bless), disadvantage (Poisoned)",
        "saves": "+1d4 (Bless)",
        "Str saves": "+1d4 (Bless), advantage (Rage)",
    }
    assert hit(game, "Ogre", "Greatclub", "Aria", dice={"d8": [4]}).row("Aria").damage == 6


@pytest.mark.parametrize(
    ("text", "draw", "ac"),
    [
        ("Reckless Attack", "advantage", 15),
        ("Dodge", "disadvantage", 15),
        ("half cover", "plain", 17),
        ("three-quarters cover", "plain", 20),
    ],
)
def test_what_heroes_do(text, draw, ac):
    roll = attack(against("Ogre").effect("Aria", text), "Ogre", "Greatclub", "Aria")
    assert (roll.hit.draw, roll.targets[0].ac) == (draw, ac)


def test_only_the_better_cover_counts():
    game = against().effect("Aria", "half cover").effect("Aria", "three-quarters cover")
    assert (game.row("Aria").ac, game.row("Aria").rolls) == (20, {"Dex saves": "+5 (Three-quarters cover)"})


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_is_asked_for_a_save_and_learns_no_dc_no_name_on_the_card_and_no_hidden_attacker(hidden):
    game = hit(against(monster("Ghoul", 2014, hidden=hidden), edition=2014), "Ghoul", "Claws", "Aria")
    aria = game.player("Aria")
    (asked,) = game.view(aria).reminders
    assert (asked.text, asked.asks) == (
        "Aria: Con save." if hidden else "Aria: Con save against Ghoul.",
        "Total",
    )
    assert not game.reminders(game.player("Bram"))
    take_turn(game.do(moves.AnswerReminder(asked.id, amount=9), aria), "Aria")
    seen = repr(game.view(aria))
    assert game.reminders(aria) == ["Aria repeats the Con save against Paralyzed."]
    assert ("DC" in seen, "Claws" in seen, "Ghoul" in seen) == (False, False, not hidden)


@pytest.mark.parametrize(("bloodied", "amount"), [(False, 12), (True, 6)])
def test_several_parts_take_the_place_of_as_many(bloodied, amount):
    swarm = PASTED.replace(
        "7 (1d6 + 4) piercing damage",
        "4d6 piercing damage plus 2d6 fire damage, or 2d6 piercing damage plus 1d6 fire damage if tired",
    )
    game = against(read_stat_blocks(swarm)[0])
    attack(game, "Tin Dragon", "Horn", "Aria", dice={"d6": [2]})
    if bloodied:
        game.do(moves.Overrule("if tired"))
    assert land(game, "Aria").row("Aria").damage == amount


def test_a_trait_that_needs_its_owner_able_ends_by_itself():
    game = against("Hobgoblin Captain")
    roll = attack(game, "Hobgoblin", "Greatsword")
    assert (roll.hit.draw, "incapacitated" in roll.circumstances) == ("advantage", False)
    assert (
        attack(game.effect("Hobgoblin", "Stunned"), "Hobgoblin", "Greatsword", anyway=True).hit.draw
        == "plain"
    )


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_bloodied_swarm_deals_its_lesser_damage(edition):
    game = against("Swarm of Rats", edition=edition)
    whole = attack(game, "Swarm", "Bite")
    hurt = attack(game.damage("Swarm", 13), "Swarm", "Bite")
    assert (whole.amount, hurt.amount) == (
        f"{whole.damage[0].amount} piercing",
        f"{hurt.damage[1].amount} piercing",
    )
    assert hurt.circumstances[hurt.damage[1].when]


@pytest.mark.parametrize("change", [moves.Overrule("critical"), moves.Overrule(count=1)])
def test_a_roll_does_not_land_otherwise_than_it_was_seen(change):
    game = fight("Wyrm 18 card=Wyrm, Aria 3 party").do_to("Wyrm", moves.RollAttack, "Multiattack")
    seen = game.view().roll.version
    with pytest.raises(TooLate, match="has just been changed"):
        game.do(change).do(moves.Land(game["Aria",], seen=seen))
    assert game.do(moves.Land(game["Aria",], seen=game.view().roll.version)).view().roll.left < 3


def test_a_hit_that_renews_a_lasting_effect_leaves_it_lasting():
    game = hit(against("Otyugh").effect("Bram", "Poisoned", lasting=True), "Otyugh", "Bite", "Bram")
    assert game.do(moves.EndFight()).do(moves.LongRest()).effects("Bram") == ["Poisoned"]


def test_a_nameless_trait_leaves_no_gap_in_the_working():
    game = against("Ogre").do_to("Ogre", moves.Edit, traits="fails dex saves, damage+1d6")
    assert attack(game, "Ogre", "Greatclub", dice={"d6": [2]}).damage[-1].working == "[2]"
    game.effect("Ogre", "Paralyzed").damage("Ogre", 3, save="dex", dc=10)
    assert "fails without a roll (Paralyzed)." in game.news
