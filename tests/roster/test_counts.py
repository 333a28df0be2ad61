"""The ways that GMs write how many of what."""

from dataclasses import replace
from random import Random

import pytest

from tests.roster.helpers import BESTIARY, figures, monster, one, read
from upcard.cards.bonus import Bonus
from upcard.errors import Unreadable
from upcard.roster import fill, fill_in, read_lines, read_typed
from upcard.rules.creatures.entry import Entry

WOLF = monster("Wolf", 2, 11, 12)
# fmt: off
THREE = [
    "Wolf (3)", "Wolves (x3)", "Wolf [3]", "Wolf(3)", "(3) wolves", "Wolf x 3", "Wolf*3", "Wolf×3", "3xWolf",
    "3 x Wolf", "3× wolves", "wolves, 3", "wolves: 3", "wolves 3", "Wolves - 3", "3: Wolf", "Wolf qty 3",
    "three wolves", "a trio of wolves", "3 (1d6) wolves", "**3 Wolves**", "3 *wolves*", "3 `Wolf`",
    "3x [[Wolf]]", "3 [[Beasts/wolf.md#Actions|wolves]]", "3 [Wolf](beasts/wolf.md)", "3 ==_Wolves_==",
]
# fmt: on


def counts(found):
    return [(each.entry.name, each.entry.count) for each in found]


@pytest.mark.parametrize("text", THREE)
def test_each_way_to_write_three_wolves_gives_three_wolves(text):
    assert read_typed(text, BESTIARY).entry == replace(WOLF, count=3)
    assert one(f"- {text}\n", "list.md").entry == replace(WOLF, count=3)
    assert one(text).entry == replace(WOLF, count=3)


@pytest.mark.parametrize(
    ("text", "count"),
    [("a wolf", 1), ("A pair of wolves", 2), ("half a dozen wolves", 6), ("twenty wolves", 20)],
)
def test_a_count_can_be_in_words(text, count):
    assert counts(read_lines(text, BESTIARY)) == [("Wolf", count)]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("1d4 wolves", 1, 4),
        ("d4 wolves", 1, 4),
        ("hidden 1d4 + 1 wolves", 2, 5),
        ("Wolf x1d3", 1, 3),
        ("Wolves (1d4+1)", 2, 5),
        ("2–4 wolves", 2, 4),
        ("2 to 4 wolves", 2, 4),
        ("Monster,Qty\nWolf,1d3", 1, 3),
    ],
)
def test_dice_and_ranges_are_rolled_and_said(text, low, high):
    rolled = [read_lines(text, BESTIARY, Random(seed))[0] for seed in range(25)]
    assert set(counts(rolled)) == {("Wolf", count) for count in range(low, high + 1)}
    assert {each.entry.bonus for each in rolled} == {Bonus(2)}
    assert f"came to {rolled[0].entry.count}" in rolled[0].notes[0]


def test_and_parts_two_kinds_but_not_a_name():
    found = read_lines("2 ogres, a wolf and three goblins; Salt and Pepper +1", BESTIARY)
    assert counts(found) == [("Ogre", 2), ("Wolf", 1), ("Goblin", 3), ("Salt and Pepper", 1)]
    with pytest.raises(Unreadable, match="is 2 entries"):
        read_typed("2 ogres and 3 goblins", BESTIARY)


def test_the_hint_for_an_unknown_monster_keeps_the_count():
    assert "“Zorg x3 +2”" in read_typed("Zorg (3)", BESTIARY).problem


@pytest.mark.parametrize("text", ["wolf,4\nskeleton,2", "Wolf: 4\nSkeleton: 2"])
def test_a_bare_number_after_a_monster_is_asked_about(text):
    wolf, skeleton = read(text)
    assert (wolf.entry.bonus, wolf.unclear_number, skeleton.unclear_number) == (None, True, True)
    assert "olf x4”" in wolf.problem
    assert fill_in(wolf, "x4", BESTIARY).entry == replace(WOLF, count=4)
    assert fill_in(wolf, "+4", BESTIARY).entry == replace(WOLF, bonus=Bonus(4))


def test_one_plural_shows_that_a_column_says_how_many():
    assert counts(read("wolves,4\nogre,1\nskeleton,2")) == [("Wolf", 4), ("Ogre", 1), ("Skeleton", 2)]


def test_a_hero_called_raven_does_not_make_bonuses_into_counts():
    assert [each.entry.bonus for each in read("Aria,4\nRaven,3")] == [Bonus(4), Bonus(3)]


def test_a_name_cell_can_hold_the_count_and_a_link():
    found = read("| Monster | HP |\n|-|-|\n| **Wolf** x3 | 5 |\n| 2 [[Skeleton\\|Archer]] | |\n| Unit 7 | |")
    assert counts(found) == [("Wolf", 3), ("Archer", 2), ("Unit 7", 1)]
    assert found[1].entry.hp == 13


def test_a_link_gives_the_monster_and_its_shown_name():
    found = read("- 2x [[Ogre]]\n- 3 [[Skeleton|Bone Archer]]\n- 1x [[dire-wolf|Dire Wolf]]\n- [[x-mm|Imp]]")
    assert [each[:3] for each in figures(found)] == [
        ("Ogre", -1, 68),
        ("Bone Archer", 3, 13),
        ("Dire Wolf", 2, 22),
        ("Imp", 3, 21),
    ]


def test_an_unsigned_bonus_does_not_end_up_in_the_name():
    found = read_typed("Bram 0", BESTIARY)
    assert fill_in(found, "0", BESTIARY).entry == Entry("Bram", Bonus(0))
    for text in ("Bram +0", "Bram 0 +0"):
        assert fill([found], [text], BESTIARY)[0].entry == Entry("Bram", Bonus(0))


@pytest.mark.parametrize("text", ["+5, +0", "5, 0", "+5 adv, +0", "Aria +5, +0"])
def test_bare_bonuses_are_an_entry_each(text):
    assert [each.entry.bonus for each in read_lines(text, BESTIARY)] == [Bonus(5), Bonus(0)]


@pytest.mark.parametrize(
    "text",
    [
        "4 wolves round 3",
        "4 wolves, in round 3",
        "Wave 3: 4 wolves",
        "Round 3:\n- 4 wolves",
        "Monster,Qty,Wave\nWolf,4,3",
    ],
)
def test_a_wave_comes_in_its_round(text):
    assert [each.entry for each in read_lines(text, BESTIARY)] == [replace(WOLF, count=4, wave=3)]


def test_kept_in_is_a_word_of_an_entry():
    assert read_typed("Wolf kept in", BESTIARY).entry == replace(WOLF, kept_in=True)


@pytest.mark.parametrize(
    ("text", "hidden", "wave"),
    [
        ("Hidden:\n- Assassin", True, None),
        ("## Hidden foes\nAssassin", True, None),
        ("Wave 2 (hidden):\nAssassin", True, 2),
        ("# The hidden temple\nAssassin", False, None),
        ("Name,Count\nAssassin (Hidden),1", True, None),
    ],
)
def test_a_list_may_hide_foes_by_a_heading_or_beside_a_name(text, hidden, wave):
    (entry,) = (each.entry for each in read(text))
    assert (entry.name, entry.hp, entry.hidden, entry.wave) == ("Assassin", 97, hidden, wave)
