from typing import get_args

from tests.rules.notation import fight
from upcard.rules.events import Event, Kind
from upcard.rules.news import SENTENCES, sentence
from upcard.rules.viewer import PLAYERS


def test_every_kind_of_event_has_a_sentence_that_keeps_names_as_text():
    assert set(SENTENCES) == set(get_args(Kind))
    for kind, words in SENTENCES.items():
        told = sentence(Event(kind, ("{amount} %s",), "{who}", 2, 1, 3))
        assert ("{amount} %s" in told) == ("{who}" in words or "{everyone}" in words)


def test_players_are_told_what_they_could_see_and_keep_it_through_a_secret_move():
    game = fight("Aria 18 party hp=20, Vampire 12 hp=99 as=Sailor, Spy 3 hidden hp=9")
    assert game.damage("Aria", 7).view(PLAYERS).news == ("Aria takes 7: 13 of 20 left.",)
    assert game.damage("Vampire", 50).view(PLAYERS).news == ("Sailor is bloodied.",)
    assert game.damage("Vampire", 1).damage("Spy", 9).view(PLAYERS).news == ("Sailor is bloodied.",)
    assert game.next().view(PLAYERS).news == ()


def test_a_disguise_shows_no_true_face_and_does_not_stand_out():
    game = fight("Wyrm card=Wyrm as=Sailor picture=abc, Wyrm card=Wyrm as=Brute, Brute card=Troll")
    faces = sorted((row.kind, row.emblem, row.picture) for row in game.view(PLAYERS).combatants)
    assert faces == [("Brute", "giant", None), ("Brute", "giant", None), ("Sailor", "unknown", None)]
