"""Durations and targets in the GM's line, as people type them. It understands, or it asks."""

import pytest

from tests.rules.built_in import against
from upcard.play.line import read_line

BLESSED = ["Aria: Concentrating on Bless", "Bram: Bless"]


def typed(text):
    """The game after the line. It is Aria's turn in round 1."""
    game = against("Ogre")
    line = read_line(text, game.table)
    assert line.problem is None
    return game.do(line.move)


@pytest.mark.parametrize(
    ("time", "until", "by"),
    [
        ("2 turns", "the end of Ogre's turn in round 2", None),
        ("for two turns", "the end of Ogre's turn in round 2", None),
        ("three rounds", "the start of Ogre's turn in round 3", None),
        ("(2 rounds)", "the start of Ogre's turn in round 2", None),
        ("for a minute", "the start of Ogre's turn in round 10", None),
        ("1 hour", "60 minutes have passed", None),
        ("this round", "the end of round 1", None),
        ("until the end of aria's next turn", "the end of Aria's turn in round 2", None),
        ("until saved", "a save is made", None),
        ("by aria 2 turns", "the end of Ogre's turn in round 2", "Aria"),
        ("by aria 1 round", "the start of Aria's turn in round 2", "Aria"),
        ("by aria for 1 minute", "the start of Aria's turn in round 11", "Aria"),
    ],
)
def test_a_time_is_no_part_of_the_name(time, until, by):
    (effect,) = typed(f"ogre stunned {time}").row("Ogre").effects
    assert (effect.text, effect.condition, effect.until, effect.by) == ("Stunned", "Stunned", until, by)


@pytest.mark.parametrize("time", ["2", "2t", "next turn", "this turn", "eot", "30 seconds", "a few rounds"])
def test_a_time_that_is_unclear_is_asked_about(time):
    assert "How long?" in read_line(f"ogre stunned {time}", against("Ogre").table).problem


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("aria conc bless on bram", BLESSED),
        ("aria conc bless bram", BLESSED),
        ("aria conc bless on bram 1 minute", BLESSED),
        ("aria casts bless bram", BLESSED),
        ("aria bless on bram", BLESSED),
        ("bram bless from aria", BLESSED),
        ("aria conc bless on bram and herself", [*BLESSED, "Aria: Bless"]),
        ("aria hold monster on ogre dc 40", ["Aria: Concentrating on Hold Monster", "Ogre: Hold Monster"]),
        ("aria shield of faith", ["Aria: Shield of Faith"]),
        ("aria shield master", ["Aria: Shield master"]),
        ("aria used second wind", ["Aria: Used second wind"]),
        ("aria 3/4 cover", ["Aria: Three-quarters cover"]),
    ],
)
def test_a_spell_reaches_those_who_are_named(text, effects):
    table = typed(text).table
    assert [f"{table.by_id[each.on].name}: {each.text}" for each in table.effects] == effects


def test_a_misspelt_target_is_asked_about():
    assert "Did you mean Bram?" in read_line("aria bless on brm", against().table).problem


def test_a_grapples_dc_is_for_escaping():
    assert typed("aria grappled by ogre dc 13").row("Aria").effects[0].save == "escape DC 13"
