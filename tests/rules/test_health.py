import pytest

from tests.rules.notation import fight
from upcard.errors import Illegal
from upcard.rules import moves as m
from upcard.rules.viewer import PLAYERS


def save(game, *results):
    for result in results:
        game.do(m.DeathSave(game["Aria"], result))
    return game.row("Aria").death_saves


def test_the_party_and_its_hit_points_carry_over_but_foes_and_allies_do_not():
    game = fight("Aria party hp=20, Guard ally, Orc").damage("Aria", 6).do(m.EndFight())
    assert (game.position(), game.row("Aria").hp, game.view().round) == ("Aria", 14, 0)


def test_a_long_rest_restores_the_party_between_fights():
    game = fight("Aria party hp=20").damage("Aria", 20)
    with pytest.raises(Illegal, match="during a fight"):
        game.do(m.LongRest())
    assert game.do(m.EndFight()).do(m.LongRest()).row("Aria").hp == 20


def test_a_party_member_removed_from_a_fight_only_sits_it_out():
    game = fight("Aria 9 party, Bram 3 party")
    assert game.do(m.Remove(game["Aria",])).position() == "*Bram"
    assert game.do(m.EndFight()).position() == "Aria, Bram"


def test_naming_a_party_member_again_updates_them_and_makes_no_twin():
    game = fight("Aria party hp=20 ac=14").damage("Aria", 5).add("aria +4 party hp=25 notes=Cursed")
    [row] = game.view().combatants
    assert (row.name, row.bonus, row.hp, row.max_hp, row.ac, row.notes) == (
        "Aria",
        "+4",
        15,
        25,
        14,
        "Cursed",
    )


def test_without_hit_points_damage_is_only_tallied():
    row = fight("Orc").damage("Orc", 500).row("Orc")
    assert (row.hp, row.damage, row.state) == (None, 500, "acting")


def test_temporary_hit_points_go_first_and_healing_stops_at_the_maximum():
    game = fight("Orc hp=15")
    row = game.do(m.TempHp(game["Orc",], 5)).damage("Orc", 7).row("Orc")
    assert (row.hp, row.temp_hp) == (13, 0)
    assert game.do(m.Heal(game["Orc",], 9)).row("Orc").hp == 15


def test_those_who_save_take_half_rounded_down():
    game = fight("Orc x2 hp=15")
    game.do(m.Damage(game["Orc 1", "Orc 2"], 7, saved=game["Orc 2",]))
    assert [row.hp for row in game.view().combatants] == [8, 12]


@pytest.mark.parametrize("side", ["", "ally"])
def test_a_foe_or_ally_at_nought_is_out_but_holds_its_card_in_case_it_is_healed(side):
    game = fight(f"Aria 18 party, Orc 12 hp=5 {side}, Bram 3 party").damage("Orc", 9).next()
    assert game.position() == "(Aria), -Orc, *Bram"
    assert game.do(m.Heal(game["Orc",], 1)).next().position() == "(Aria), *Orc, (Bram)"


def test_at_a_new_deal_a_dead_foe_gets_neither_card_nor_turn_and_a_fallen_party_member_gets_both():
    game = fight("Aria party hp=5, Orc hp=5").damage("Aria", 5).damage("Orc", 5).do(m.NewDeal())
    assert (game.position(), game.row("Aria").dealt, game.row("Orc").dealt) == ("*Aria, -Orc", True, False)
    assert game.do(m.Heal(game["Orc",], 1)).row("Orc").dealt


def test_one_who_drops_on_its_own_turn_passes_the_turn_on():
    assert fight("Orc 12 hp=5, Aria 3 party").damage("Orc", 5).position() == "-Orc, *Aria"


def test_the_gm_may_keep_a_troll_in():
    game = fight("Aria 18 party, Troll 12 hp=5").damage("Troll", 5)
    assert game.do(m.KeepIn(game["Troll",])).next().position() == "(Aria), *Troll"


def test_three_successes_are_stable_and_healing_clears_the_tally():
    game = fight("Aria party hp=5").damage("Aria", 5)
    assert save(game, "failure", "success") == (1, 1)
    assert game.news == "Aria has made 1 death save and failed 1."
    assert (save(game, "success", "success"), game.news) == ((3, 0), "Aria is stable.")
    assert game.do(m.Heal(game["Aria",], 1)).row("Aria").death_saves is None
    assert game.damage("Aria", 1).row("Aria").death_saves == (0, 0)


def test_three_failures_put_a_party_member_out_and_no_rest_brings_them_back():
    game = fight("Aria party hp=5").damage("Aria", 5)
    save(game, "failure", "failure", "failure")
    assert game.position() == "-Aria"
    assert game.do(m.EndFight()).do(m.LongRest()).position() == "-Aria"


@pytest.mark.parametrize(("critical", "failed"), [(False, 1), (True, 2)])
def test_damage_at_nought_fails_a_death_save_and_a_critical_hit_two(critical, failed):
    game = fight("Aria party hp=5").damage("Aria", 5).damage("Aria", 1, critical=critical)
    assert game.row("Aria").death_saves == (0, failed)
    assert f"Aria has made 0 death saves and failed {failed}." in game.view(PLAYERS).news


@pytest.mark.parametrize(
    ("edition", "damage", "dc"), [(2024, 1, 10), (2024, 23, 11), (2024, 70, 30), (2014, 70, 35)]
)
def test_the_concentration_dc_is_half_the_damage_at_least_10_and_in_2024_at_most_30(edition, damage, dc):
    game = fight("Aria party hp=99", edition=edition).effect("Aria", "concentrating").damage("Aria", damage)
    assert game.row("Aria").save_dc == dc
    assert f"DC {dc}" in game.news
    assert game.do(m.EndRound()).row("Aria").save_dc == dc


def test_concentration_is_on_one_thing_and_ends_at_nought():
    game = fight("Aria party hp=9").effect("Aria", "Concentrating").effect("Aria", "Concentration: Bless")
    assert game.effects("Aria") == ["Concentration: Bless"]
    assert game.damage("Aria", 9).effects("Aria") == []


def test_legendary_actions_refill_as_the_turn_starts():
    game = fight("Aria 18 party, Dragon 12 legendary=3")
    assert game.do(m.Legendary(game["Dragon"], 2)).row("Dragon").legendary == (1, 3)
    with pytest.raises(Illegal, match="1 legendary action left"):
        game.do(m.Legendary(game["Dragon"], 2))
    assert game.next().row("Dragon").legendary == (3, 3)


def test_a_turn_taken_back_leaves_no_more_legendary_actions_spent_than_there_are():
    game = fight("Dragon 12 legendary=3, Aria 3 party")
    game.do(m.Legendary(game["Dragon"], 3)).do(m.EndRound()).do(m.Edit(game["Dragon"], legendary=1))
    assert game.do(m.Swap(*game["Dragon", "Aria"])).row("Dragon").legendary == (0, 1)


@pytest.mark.parametrize(("amount", "killed"), [(19, False), (20, True)])
def test_massive_damage_kills(amount, killed):
    game = fight("Aria party hp=12").damage("Aria", 4).damage("Aria", amount)
    assert ("enough to kill Aria outright" in game.news) == game.one("Aria").out == killed


@pytest.mark.parametrize(("options", "left"), [({}, 8), ({"replace": True}, 3)])
def test_a_new_grant_of_temporary_hit_points_keeps_the_higher_unless_told_otherwise(options, left):
    game = fight("Orc hp=15")
    assert (
        game.do(m.TempHp(game["Orc",], 8)).do(m.TempHp(game["Orc",], 3, **options)).row("Orc").temp_hp == left
    )


@pytest.mark.parametrize(
    ("hp", "lost", "changes", "steps"),
    [
        (20, 5, (5, None), [(20, 25), (20, 20)]),
        (30, 12, (-12, None), [(18, 18), (18, 30)]),
        (30, 12, (-12, 12), [(18, 18), (18, 30)]),
        (20, 20, (5,), [(5, 25)]),
    ],
)
def test_aid_raises_the_maximum_and_the_end_of_a_drain_heals_nothing(hp, lost, changes, steps):
    game = fight(f"Aria party hp={hp}").damage("Aria", lost)
    rows = [game.do(m.ChangeMaximum(game["Aria",], by)).row("Aria") for by in changes]
    assert [(row.hp, row.max_hp) for row in rows] == steps
    assert game.do(m.EndFight()).do(m.LongRest()).row("Aria").max_hp == hp


def test_lowering_a_maximum_by_hand_and_putting_it_back_heals_nothing():
    game = fight("Aria party hp=30").damage("Aria", 12)
    assert game.do_to("Aria", m.Edit, hp=18).do_to("Aria", m.Edit, hp=30).row("Aria").hp == 18


def test_a_figure_can_be_emptied_and_the_log_says_who_changed_what():
    game = fight("Aria party hp=30 ac=15").do_to("Aria", m.Edit, clear=("ac",), by="Aria")
    assert game.news == "Aria's AC is changed from 15 to none, by Aria's player."
    assert game.do_to("Aria", m.Edit, clear=("hp",)).row("Aria").hp is None
    assert game.do_to("Aria", m.Edit, ac=None).news == "Nothing changes for Aria."
    assert game.do_to("Aria", m.Edit, notes="One\r\n  two\x1b").row("Aria").notes == "One\ntwo"


def test_anyone_can_be_put_out_without_damage():
    game = fight("Orc 12 hp=5, Aria 3 party")
    assert game.do(m.PutOut(game["Orc",])).position() == "-Orc, *Aria"
    assert game.do(m.PutOut(game["Orc",], out=False)).row("Orc").hp == 5


def test_one_who_died_of_over_six_levels_of_exhaustion_stays_revived():
    game = fight("Aria party hp=9").effect("Aria", "Exhaustion 5").effect("Aria", "Exhaustion 2")
    assert game.one("Aria").dead
    assert game.do(m.Revive(game["Aria",])).row("Aria").hp == 1
    assert game.effects("Aria") == ["Exhaustion 5", "Prone"]


def test_no_healing_counts_as_a_trait_too():
    game = fight("Aria party hp=9").damage("Aria", 5).do_to("Aria", m.Edit, traits="no healing")
    assert game.do(m.Heal(game["Aria",], 3)).news == "Aria cannot be healed."


def test_traits_count_as_effects_do():
    game = fight("Aria party hp=20, Bram party hp=20")
    assert game.do_to("Aria", m.Edit, traits="maximum halved").row("Aria").max_hp == 10
    assert game.do_to("Aria", m.Edit, traits="attack+1").row("Aria").max_hp == 20
    assert game.row("Aria").rolls == {"attacks": "+1"}
    assert game.do_to("Bram", m.Edit, traits="exhaustion 6").one("Bram").dead
