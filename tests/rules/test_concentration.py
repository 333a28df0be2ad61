import pytest

from tests.rules.built_in import against
from tests.rules.notation import fight
from tests.rules.random_play import BLOCKS
from upcard.errors import Forbidden
from upcard.rules import moves as m
from upcard.rules.viewer import PLAYERS

CAST = "Mira 18 party hp=30, Bram 15 party hp=30, Orc x2 12 hp=9"


def pattern():
    game = fight(CAST).add("Wolf x2 ally hp=11")
    game.do_to("Mira", m.Concentrate, "Hypnotic Pattern", game["Orc 1", "Orc 2"])
    return game.do(m.Companion(game["Wolf 1", "Wolf 2"], game["Mira"], tied=True))


@pytest.mark.parametrize(
    "ending",
    [
        lambda game: game.damage("Mira", 3).answer("concentration", False, by="Mira"),
        lambda game: game.damage("Mira", 30),
        lambda game: game.effect("Mira", "stunned"),
        lambda game: game.effect("Mira", "Paralysed by the ghoul"),
        lambda game: game.do_to("Mira", m.Concentrate, "Fly"),
        lambda game: game.do(m.EndEffect(game["Mira",], "Concentrating on Hypnotic Pattern")),
        lambda game: game.do(m.PutOut(game["Mira",])),
    ],
)
def test_all_that_is_tied_ends_with_the_concentration_in_one_move(ending):
    game = ending(pattern())
    assert (game.effects("Orc 1"), game.effects("Orc 2")) == ([], [])
    assert "Wolf" not in game.position()
    assert "Mira loses concentration." in game.view(PLAYERS).news


def test_a_save_that_is_kept_ends_nothing():
    game = pattern().damage("Mira", 24)
    assert game.reminders(game.player("Mira")) == ["Mira is concentrating: Con save, DC 12."]
    assert (game.answer("concentration").effects("Orc 1"), game.reminders()) == (["Hypnotic Pattern"], [])


def test_a_spell_that_runs_out_takes_its_summons_along():
    game = fight(CAST).add("Wolf 19 ally").next().do_to("Mira", m.Concentrate, "Conjure", rounds=1)
    game.do(m.Companion(game["Wolf",], game["Mira"], tied=True)).do(m.EndRound()).next()
    assert game.position() == "*Mira, Bram, Orc 1, Orc 2"


def test_text_that_only_looks_like_a_condition_is_none():
    game = pattern().effect("Mira", "Stunned silence").effect("Bram", "Concentrated acid")
    assert (game.effects("Orc 1"), game.damage("Bram", 5).row("Bram").save_dc) == (["Hypnotic Pattern"], None)


def test_a_companion_is_played_from_its_owners_seat_and_is_out_at_nought():
    game = fight("Mira 18 party, Owl party hp=1 with=Mira card=Wyrm, Bram 3 party, Wolf ally hp=11 with=Mira")
    mira, bram = game.player("Mira"), game.player("Bram")
    assert (game.row("Wolf", mira).hp, game.row("Wolf", bram).hp) == (11, None)
    assert (game.row("Owl", mira).stat_block, game.row("Owl", bram).stat_block) == (BLOCKS[0].id, None)
    game.do(m.Damage(game["Owl",], 1), by="Mira").next().do_to("Wolf", m.Flip, by="Mira")
    assert (game.position(), game.row("Owl").death_saves) == ("(Mira), -Owl, (Wolf), *Bram", None)
    with pytest.raises(Forbidden):
        game.do(m.Damage(game["Wolf",], 1), by="Bram")


@pytest.mark.parametrize("typed", ["Concentrating on Bless", "concentration: Bless", "Concentration (Bless)"])
def test_the_spell_is_known_however_it_is_typed(typed):
    assert fight(CAST).effect("Mira", typed).row("Mira").effects[0].spell == "Bless"


@pytest.mark.parametrize("anyway", [False, True])
def test_what_is_held_reaches_the_immune_only_if_one_insists(anyway):
    game = against("Zombie")
    game.do_to("Aria", m.Concentrate, "poisoned", game["Zombie",], anyway=anyway)
    assert ("poisoned" in game.row("Zombie").conditions) == anyway
