from dataclasses import replace

import pytest

from tests.roster.helpers import BESTIARY, monster
from upcard.cards.bonus import Bonus
from upcard.errors import Unreadable
from upcard.roster import Bestiary, place, read_lines, read_typed
from upcard.rules.creatures.entry import Entry

GOBLIN = monster("Goblin", 2, 10, 15)
GUARD = monster("Guard", 1, 11, 16)
BRAM = Entry("Bram", Bonus(-1), "advantage", hp=31, ac=16)


def typed(text, party=False):
    found = read_typed(text, BESTIARY)
    return place([found], put="party", firm=True)[0] if party else found


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Aria +3", Entry("Aria", Bonus(3))),
        ("Bram -1 adv hp 31 ac 16", BRAM),
        ("Mira +2+1d8 dis", Entry("Mira", Bonus(2, (8,)), "disadvantage")),
        ("Mira +2 adv dis", Entry("Mira", Bonus(2), "plain")),
        ("Pip with Aria", Entry("Pip", leader="Aria")),
        ("6 goblins", replace(GOBLIN, count=6)),
        ("Goblin x6 separate", replace(GOBLIN, count=6, formation="separate")),
        ("Minion x12 hench", Entry("Minion", count=12, fixed="hench")),
        ("Goblin x20 swarm", replace(GOBLIN, count=20, formation="swarm")),
        ("Goblin hidden surprised", replace(GOBLIN, hidden=True, surprised=True)),
        ("Goblin as Old Sailor hidden", replace(GOBLIN, alias="Old Sailor", hidden=True)),
        ("Goblin hp 3 (2d6)", replace(GOBLIN, hp=3)),
        ("Goblin +5 hp 3", replace(GOBLIN, bonus=Bonus(5), hp=3)),
        ("lair", Entry("Lair", fixed="lair")),
        ("Trap @15", Entry("Trap", fixed=15)),
        ("Guard ally", replace(GUARD, side="ally")),
        ("Tyrant +4 legendary 2", Entry("Tyrant", Bonus(4), legendary=2)),
        ("Tyrant legendary +4", Entry("Tyrant", Bonus(4), legendary=3)),
        ("Vampire legendary 0", replace(monster("Vampire", 14, 195, 16), legendary=0)),
    ],
)
def test_each_word_of_an_entry_sets_its_field(text, entry):
    assert typed(text).entry == entry


@pytest.mark.parametrize(
    "text",
    [
        "Bram AC 16 HP 31 ADV −1",
        "-1 Bram hp31 ac16 advantage",
        "Bram: -1, 31 hp, 16 AC, with advantage",
        "Bram (-1) (adv) hp: 31 ac=16",
        "adv Bram init -1 hp 31 ac 16",
        "Bram d20-1 adv hp 31 ac 16",
    ],
)
def test_words_come_in_any_order_and_case(text):
    assert typed(text).entry == BRAM


@pytest.mark.parametrize(
    "text", ["HIDDEN 3 GOBLINS", "3 hidden goblins", "3x Goblin Hidden", "Hidden Goblin ×3"]
)
def test_hidden_is_never_lost_in_a_monsters_name(text):
    assert typed(text).entry == replace(GOBLIN, count=3, hidden=True)


@pytest.mark.parametrize(
    "name",
    ["Sir Ally", "Ally", "Hidden Blade", "Varis the Hidden", "Bee Swarm", "Lair Guardian", "HK-47", "Unit 7"],
)
def test_a_name_may_hold_keywords_and_digits(name):
    assert typed(f"{name} +2").entry == Entry(name, Bonus(2))


def test_quotes_keep_a_name_whole():
    assert typed('"Man with No Name" +2').entry == Entry("Man with No Name", Bonus(2))


def test_names_with_keywords_and_digits_still_find_their_figures():
    assert typed("2 swarms of rats").entry == replace(monster("Swarm of Rats", 0, 14, 10), count=2)
    assert typed("guard 2").entry == replace(GUARD, name="Guard 2")
    assert typed("Dragon's Lair").entry == Entry("Dragon's Lair", fixed="lair")


@pytest.mark.parametrize(
    ("text", "bonus", "draw"),
    [
        ("+3", Bonus(3), None),
        ("0", Bonus(0), None),
        ("-1 adv", Bonus(-1), "advantage"),
        ("-1+1d4", Bonus(-1, (4,)), None),
    ],
)
def test_a_bare_bonus_is_its_own_name(text, bonus, draw):
    assert typed(text).entry == Entry(text, bonus, draw)


def test_the_working_names_the_monster_and_its_edition():
    assert typed("6 goblins").working == "+2 from the 2024 Goblin Warrior"
    assert typed("Goblin +5").working == ""


def test_a_unique_beginning_names_a_monster_and_says_so():
    found = typed("3 zom")
    assert (found.entry.name, found.notes) == ("Zombie", ("“zom” is taken to mean Zombie.",))


def test_a_beginning_is_not_enough_with_a_bonus_a_leader_or_in_the_party():
    assert typed("Zom +1").entry == Entry("Zom", Bonus(1))
    assert typed("Zom with Aria").entry == Entry("Zom", leader="Aria")
    assert "no initiative bonus" in typed("Zom", party=True).problem


def test_a_bear_is_not_taken_for_a_bearded_devil():
    assert typed("Bear").problem == "Which Bear? Black Bear, Brown Bear, Polar Bear or Bearded Devil."


def test_a_near_miss_is_suggested_and_not_assumed():
    found = typed("gobln")
    assert found.entry.bonus is None
    assert "Did you mean Goblin" in found.problem


def test_a_number_without_a_sign_gets_advice():
    assert "“Aria +3”" in typed("Aria 3").problem


def test_a_character_called_raven_is_no_bird_but_a_companion_is():
    assert typed("Raven +3", party=True).entry == Entry("Raven", Bonus(3), side="party")
    assert typed("Raven with Aria", party=True).entry.hp == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be empty"),
        ("x3", "has no name"),
        ("Ogre +2 (12)", "makes no sense"),
        ("Aria +3 hiden", "Did you mean hidden"),
        ("Aria +3.5", "not a bonus"),
        ("Aria +3 adv +2", "more than one bonus"),
        ("Zombie hench @4", "more than one fixed count"),
        ("Wolf with", "needs a name after"),
        ("501 goblins", "from 1 to 500"),
        ("Aria +999d6", "extra dice"),
        ("Goblin hp 0", "Hit points"),
        ("A" * 101 + " +1", "at most 100 characters"),
    ],
)
def test_nonsense_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        typed(text)


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("6 goblins, Ogre; Assassin hidden", ["6 goblins", "Ogre", "Assassin hidden"]),
        ("Tonight:\n- Ogre\n\n2. Lair\n# later", ["Ogre", "Lair"]),
        ("Aria, +3, adv, Trap, @15, Wolf, with Aria", ["Aria +3 adv", "Trap @15", "Wolf with Aria"]),
        ('"Ulf, the Bold" +1, Ogre hp 1,200', ['"Ulf, the Bold" +1', "Ogre hp 1200"]),
        ("Aria\t3\nBram\t-1", ["Aria +3", "Bram -1"]),
        ("Name\tInit\tHP\nAria\t3\t27", ["Aria +3 hp 27"]),
        ("Aria, +3\nAssassin hidden, +4\n6 goblins", ["Aria +3", "Assassin hidden +4", "6 goblins"]),
    ],
)
def test_one_box_takes_several_entries_or_pasted_rows(text, entries):
    assert [each.entry for each in read_lines(text, BESTIARY)] == [typed(each).entry for each in entries]


def test_a_comma_in_the_name_of_ones_own_monster_parts_nothing():
    own = Entry("Dragon, Shadow", Bonus(4))
    assert [each.entry for each in read_lines("dragon, shadow", Bestiary(own=[own]))] == [own]


def test_an_empty_box_is_refused():
    with pytest.raises(Unreadable, match="nobody"):
        read_lines(" \n", BESTIARY)


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("six goblins", "Goblin", 6),
        ("One Eye +2", "One Eye", 1),
        ("2 Sailors +0", "Sailor", 2),
        ("4 Brutes +1 hidden", "Brute", 4),
        ("2 Glimmies +0", "Glimmies", 2),
        ("2 Lords of Blades +0", "Lords of Blades", 2),
        ("Jens x2 +0", "Jens", 2),
        ("=SUM(A1) +1", "=SUM(A1)", 1),
        (":smile: +1", ":smile:", 1),
        ("Aria: +1", "Aria", 1),
        ("hp 5 - Aria - +1", "Aria", 1),
    ],
)
def test_a_name_loses_only_what_is_surely_no_part_of_it(text, name, count):
    entry = typed(text).entry
    assert (entry.name, entry.count) == (name, count)


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("Ogre as [[Commoner|Old Tom]]", 68),
        ("[[Ogre|Grug]] as [[Commoner|Old Tom]]", 68),
        ("[[Ogre|Grug]] with [[Mage|Zed]]", 68),
        ('[[Ogre|"Man with a Club"]]', 68),
        ("Grug with [[Mage|Zed]]", None),
    ],
)
def test_only_a_link_in_the_name_gives_figures(text, hp):
    assert typed(text).entry.hp == hp
