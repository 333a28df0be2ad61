import pytest

from tests.rules.notation import fight, prepared
from upcard.errors import Ambiguous, Unknown, Unreadable
from upcard.rules import moves as m
from upcard.rules.creatures.entry import Entry
from upcard.rules.lineup.as_entries import lineup
from upcard.rules.lineup.finding import all_named, find, find_all
from upcard.rules.viewer import GM, PLAYERS


def names(game, viewer=GM):
    return [viewer.calls(one) for one in game.table.combatants if viewer.sees(game.table, one)]


def test_a_lone_goblin_gets_a_number_when_another_comes_and_numbers_never_close_up_in_a_fight():
    game = fight("Goblin").add("Goblin x2")
    assert names(game.do(m.Remove(game["Goblin 2",]))) == ["Goblin 1", "Goblin 3"]


def test_a_hidden_one_leaves_no_gap_and_is_numbered_when_revealed():
    game = fight("Goblin hidden, Goblin")
    assert (names(game), names(game, PLAYERS)) == (["Goblin A", "Goblin"], ["Goblin"])
    assert names(game.do(m.Hide(game["Goblin A",], hidden=False)), PLAYERS) == ["Goblin 2", "Goblin 1"]


def test_one_that_players_have_seen_keeps_its_number_when_hidden():
    game = fight("Goblin x2")
    assert names(game.do(m.Hide(game["Goblin 2",])).add("Goblin")) == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_one_under_another_name_is_numbered_among_those_of_that_name():
    game = fight("Sailor, Vampire as=Sailor, Sailor")
    assert names(game, PLAYERS) == ["Sailor 1", "Sailor 2", "Sailor 3"]
    assert game.one("Sailor 2").label == "Vampire"


def test_a_typed_number_keeps_its_name_among_numbered_guards():
    assert names(fight("Guard x2, Guard_2")) == ["Guard 1", "Guard 3", "Guard 2"]


def test_a_typed_name_that_is_taken_is_told_apart():
    assert names(fight("Guard x2").add("Guard_2")) == ["Guard 1", "Guard 2", "Guard 2 1"]
    assert names(fight("Guard x2, Guard_2 hidden")) == ["Guard 1", "Guard 2", "Guard 2 A"]
    assert names(fight("Imp x2 hidden").add("Imp_A")) == ["Imp C", "Imp B", "Imp A"]


def test_the_partys_wolf_keeps_its_name_beside_wolves():
    assert names(fight("Wolf party, Wolf x2")) == ["Wolf", "Wolf 1", "Wolf 2"]
    game = fight("Wolf x2").add("Wolf party")
    assert names(game) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert names(game.do(m.EndFight())) == ["Wolf"]


def test_a_name_matches_by_any_unique_beginning_whatever_the_case_or_accents():
    game = prepared("Éowyn, Orc, Orcus")
    assert [game.one(typed).name for typed in ("eo", "ORC", "orcu")] == ["Éowyn", "Orc", "Orcus"]


def test_an_unclear_name_lists_the_candidates_and_a_misspelling_suggests_the_nearest():
    game = prepared("Goblin x2, Aria")
    with pytest.raises(Ambiguous, match=r"Which gob\? Goblin 1 or Goblin 2\."):
        game.one("gob")
    with pytest.raises(Unknown, match=r"Did you mean Aria\?"):
        game.one("Arya")


def test_an_own_name_beats_anothers_alias():
    assert fight("Sailor, Vampire as=Sailor hidden").one("Sailor").name == "Sailor"


def test_a_group_answers_to_its_plural_which_is_never_offered_as_a_name():
    table = fight("Wolf x2, Orc x2 separate").table
    assert find(table, "wolves", group=True).label == find(table, "wolf", group=True).label == "Wolf 1"
    with pytest.raises(Ambiguous, match=r"Which orcs\? Orc 1 or Orc 2\."):
        find(table, "orcs", group=True)
    with pytest.raises(Unknown, match=r"Choose from Wolf 1, Wolf 2, Orc 1 or Orc 2\."):
        find(table, "Beholder", group=True)


def test_a_kind_or_a_side_names_all_of_them():
    table = fight("Aria party, Guard ally, Wolf x2, Orc").table
    found = {typed: len(find_all(table, typed)) for typed in ("wolves", "party", "foes", "everyone", "or")}
    assert found == {"wolves": 2, "party": 1, "foes": 3, "everyone": 5, "or": 1}


def test_the_lineup_is_who_would_draw_and_players_get_only_the_party():
    table = fight("Aria party, Wolf with=Aria, Orc x2 hp=1").damage("Orc 1", 1).table
    assert [(each.name, each.leader) for each in lineup(table, GM)] == [
        *(("Aria", None), ("Wolf", "Aria"), ("Orc 2", None))
    ]
    assert [each.name for each in lineup(table, PLAYERS)] == ["Aria"]


def test_a_name_is_one_line_of_plain_text():
    assert Entry(" Evil\x1b[2J\n\u202eOrc ").name == "Evil[2J Orc"
    for name in ("\x00", "x" * 101):
        with pytest.raises(Unreadable):
            Entry(name)


def test_monsters_that_arrive_numbered_leave_no_gap_for_one_that_is_hidden():
    assert names(fight("Imp_4, Imp_7 hidden, Imp_9"), PLAYERS) == ["Imp 1", "Imp 2"]
    game = prepared("Imp_1, Imp_2, Imp_3")
    assert (names(game), len(game.table.groups)) == (["Imp 1", "Imp 2", "Imp 3"], 3)
    assert names(game.do(m.Hide(game["Imp 2",])).do(m.Deal()), PLAYERS) == ["Imp 1", "Imp 2"]


@pytest.mark.parametrize("sailors", ["Sailor x2", "Spy x2 as=Sailor"])
def test_a_hidden_ones_alias_does_not_take_what_was_meant_for_those_in_sight(sailors):
    with pytest.raises(Ambiguous, match="Sailor 1 or Sailor 2"):
        fight(f"{sailors}, Werewolf as=Sailor hidden").one("sailor")


@pytest.mark.parametrize(
    ("first", "again", "bonuses"),
    [
        ("Aria +3 party, Aria +2 party", "Aria +3 party, Aria +2 party", [3, 2]),
        ("Zoë +1 party, Zoe +2 party", "Zoe +4 party", [1, 4]),
        ("Zoë +1 party", "zoe +4 party", [4]),
        ("Иод +1 party", "Йод +5 party", [1, 5]),
    ],
)
def test_bringing_a_party_again_updates_each_and_no_namesake(first, again, bonuses):
    assert [one.bonus.flat for one in prepared(first).add(again).table.combatants] == bonuses


def test_an_update_changes_only_what_it_states_and_says_from_what_to_what():
    game = prepared("Aria +3 adv party hp=20 @15")
    assert game.add("Aria +4 party").news == "Aria's bonus is changed from +3 to +4."
    assert game.do(m.Add((Entry("Aria", hp=30, side="party"),))).news == (
        "Aria's hit point maximum is changed from 20 to 30."
    )
    aria = game.one("Aria")
    assert (aria.bonus.flat, aria.draw, aria.hp, aria.fixed) == (4, "advantage", 30, 15)
    assert game.do(m.Add((Entry("Aria", draw="plain", side="party"),))).row("Aria").draw == "plain"


@pytest.mark.parametrize(
    ("kind", "plural"), [("Swarm_of_Rats", "Swarms of Rats"), ("Wolf", "wolves"), ("Cyclops", "cyclopes")]
)
def test_every_plural_that_deals_also_finds(kind, plural):
    assert len(find_all(fight(f"{kind} x2").table, plural)) == 2


def test_a_lair_is_not_one_of_the_foes():
    game = fight("Aria party, Orc hp=5, Lair @lair")
    assert [one.name for one in find_all(game.table, "foes")] == ["Orc"]
    assert (game.view().won, game.damage("Orc", 5).view().won) == (False, True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dragon", "Red Dragon"),
        ("vamp", "Vampire"),
        ("dragon's", "Dragon's lair"),
        ("vampire's lair", "Vampire's lair"),
        ("cave", "Cave"),
    ],
)
def test_a_short_name_means_the_monster_and_not_its_lair(typed, meant):
    lairs = (Entry(name, fixed="lair") for name in ("Dragon's lair", "Vampire's lair", "Cave"))
    foes = (Entry(name, fixed=5) for name in ("Red Dragon", "Cave Bear"))
    game = fight("Vampire").do(m.Add((*foes, *lairs)))
    assert [one.label for one in all_named(game.table, typed, GM)] == [meant]
