"""Dice, uses, reminders and tied effects, in the terminal."""

import re

import pytest

from upcard.play import Database, perform, tables
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import DamageDice, Defense, Feature, StatBlock
from upcard.rules.moves import Deal

WYRM = StatBlock(
    "Wyrm",
    resistances=(Defense("fire"),),
    features=(
        Feature("Regeneration", "trait", regains=10),
        Feature("Rend", to_hit=11, damage=(DamageDice("2d1+6", "slashing"), DamageDice("1d1", "acid"))),
        Feature(
            "Acid Breath", dc=18, save="dex", half=True, damage=(DamageDice("12d1", "acid"),), recharge=5
        ),
    ),
)


@pytest.fixture(autouse=True)
def fight():
    """Aria is up, then come the Wyrm and three Rats."""
    entries = (
        Entry("Aria", hp=40, fixed=20, side="party"),
        Entry("Wyrm", hp=100, fixed=15, stat_block=WYRM),
        Entry("Rat", hp=4, fixed=10, count=3),
    )
    with Database() as db:
        perform(db, tables.find_or_create(db, None).id, Deal(entries))


@pytest.fixture
def rows(upcard):
    return lambda *arguments: {row["name"]: row for row in upcard(*arguments, "--json").json["combatants"]}


def test_damage_has_a_type_and_is_halved_for_the_save_and_the_resistance(rows):
    assert rows("damage", "Wyrm", "27d1", "--type", "Fire", "--saved", "Wyrm")["Wyrm"]["hp"] == 94


def test_dice_show_their_working_also_after_another_roll(upcard):
    upcard("roll", "1d4")
    assert "[1, 1] + 3" in upcard("damage", "Aria", "2d1+3").out


def test_an_attack_shows_its_working_and_hits_only_whom_the_gm_names(upcard, rows):
    assert "No damage has been rolled" in upcard("damage", "Aria", "rolled").refusal
    shown = upcard("attack", "wyrm", "re", "--critical").refusal
    assert "Regeneration or Rend" in shown
    shown = upcard("attack", "wyrm", "rend", "--critical", "--draw", "advantage").out
    assert re.search(
        r"Wyrm: Rend\n +\d+ to hit, a critical hit +\[\d+, \d+\] \+ 11, advantage\n +10 slashing", shown
    )
    assert rows("show")["Aria"]["hp"] == 40
    assert rows("damage", "Aria", "rolled")["Aria"]["hp"] == 28


def test_saves_that_were_rolled_count_when_the_damage_lands(upcard, rows):
    shown = upcard("roll", "6", "--on", "rats", "--save", "dex", "--dc", "0").out
    assert len(re.findall(r"Rat \d saves", shown)) == 3
    assert [row["hp"] for row in rows("damage", "rat1-2", "rolled").values()] == [40, 100, 1, 1, 4]


def test_a_roll_that_lands_on_other_terms_loses_no_damage(upcard, rows):
    upcard("attack", "wyrm", "rend")
    assert rows("damage", "Aria", "rolled", "--no-half", "--critical")["Aria"]["hp"] == 28
    upcard("add", "3 goblins")
    upcard("attack", "goblin 1", "scimitar", "--group")
    assert "3 attacks" in upcard("damage", "Aria", "rolled", "--type", "fire").refusal


@pytest.mark.parametrize("option", [["--magic"], ["--by", "Aria"]])
def test_an_option_that_a_roll_would_ignore_is_refused(upcard, option):
    upcard("attack", "wyrm", "rend")
    assert "takes no --by or --magic" in upcard("damage", "Aria", "rolled", *option).refusal


def test_uses_are_spent_and_shown_as_pips(upcard, rows):
    assert rows("use", "Wyrm", "acid")["Wyrm"]["uses"]["Acid Breath"] == [0, 1]
    upcard("counter", "Wyrm", "Potions", 3)
    assert "Acid Breath ◇ · Potions ◆◇◇" in upcard("use", "Wyrm", "potions", 2).out
    assert rows("use", "Wyrm", "potions", -1)["Wyrm"]["uses"]["Potions"] == [2, 3]
    assert not re.search("Acid|Potions", upcard("show", "--as", "players").out)


@pytest.mark.parametrize(("answer", "hp"), [(("1", "yes"), 80), (("wyrm", "yes"), 80), (("1", "no"), 70)])
def test_a_reminder_is_shown_and_answered_by_number_or_name(upcard, rows, answer, hp):
    upcard("use", "Wyrm", "acid")
    upcard("damage", "Wyrm", 30)
    shown = upcard("next").out
    assert "! Wyrm's Acid Breath is" in shown
    assert "1 Wyrm: regain 10?" in shown
    assert rows("answer", *answer)["Wyrm"]["hp"] == hp
    assert "no such reminder" in upcard("answer", *answer).refusal


def test_lost_concentration_ends_its_spell_and_its_summons(upcard, rows):
    upcard("concentrate", "Aria", "Hypnotic Pattern", "--on", "rats", "--on", "Wyrm")
    upcard("add", "2 wolves ally")
    now = rows("companion", "wolves", "--of", "Aria", "--tied")
    assert (now["Wolf 2"]["owner"], now["Rat 3"]["effects"][0]["tied_to"]) == (now["Aria"]["id"], "Aria")
    after = rows("concentration", "Aria", "lost")
    assert (len(after), [row["effects"] for row in after.values()]) == (5, [[]] * 5)


def test_a_condition_says_what_it_does_and_a_secret_one_is_the_gms(upcard, rows):
    assert (
        "Poisoned: Disadvantage on attacks"
        in upcard("effect", "Wyrm", "poisoned", "--save", "con", "--dc", 13).out
    )
    upcard("effect", "Aria", "Cursed", "--secret", "--lasting")
    assert "Cursed" not in upcard("show", "--as", "players").out
    assert rows("show")["Aria"]["effects"][0]["lasting"]
    upcard("next")
    assert "Wyrm repeats the Con save against Poisoned, DC 13" in upcard("next").out


def test_a_wave_waits_and_is_brought_in(upcard, rows):
    assert "The wave for round 3: " in upcard("add", "2 wolves", "--wave", 3).out
    assert "Wolf 1" not in rows("show")
    assert "Wolf 1" in rows("wave", 3)


def test_a_group_is_one_line(upcard):
    upcard("damage", "rat1", 4)
    upcard("effect", "rat3", "prone")
    [line] = [each for each in upcard("show").out.splitlines() if re.search(r"\d +Rat", each)]
    assert re.search(r"Rat ×3 +2 left +✗#1  #2,3 4/4 · Prone \(#3\)", line)


def test_a_cards_only_table_shows_only_cards(upcard):
    view = upcard("settings", "--cards-only", "--group-turns", "one", "--json").json
    assert (view["settings"]["group_turns"], view["up"], view["way"]) == ("one", "Aria", "order")
    shown = upcard("next").out
    assert "Rat ×3" in shown
    assert not re.search("100|40|left|Breath", shown)
    assert shown.count("Wyrm is up") == 1


def test_show_gives_the_card_of_someone_at_the_table_with_the_uses_that_are_left(upcard):
    upcard("use", "Wyrm", "acid")
    assert re.search(r"Rend .*\+11.*Acid Breath ◇", upcard("show", "wy").out, re.DOTALL)
    assert upcard("show", "wy", "--json").json["actions"][0]["to_hit"] == 11
    assert "GM alone" in upcard("show", "wy", "--as", "players").refusal
    assert "GM alone" in upcard("show", "wy", "--text").refusal
