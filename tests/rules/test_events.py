from tests.rules.notation import fight
from tests.rules.random_play import play, runs
from upcard.rules.events.families import FAMILIES
from upcard.rules.events.sentences import SENTENCES, sentence
from upcard.rules.viewer import PLAYERS


def test_every_kind_of_event_has_a_sentence_that_keeps_names_as_text():
    assert SENTENCES.keys() == FAMILIES.keys()
    for kind, words in SENTENCES.items():
        told = sentence(FAMILIES[kind](kind, ("{amount} %s",)))
        assert ("{amount} %s" in told) == any(
            gap in words for gap in ("{who}", "{everyone}", "{showing}", "{target}")
        )


def test_events_name_by_id_only_those_whom_their_reader_could_see():
    for step in (step for seed in runs(6) for step in play(seed, 200) if not step.refusal):
        everyone = step.before.by_id.keys() | step.after.by_id.keys()
        assert all(bool(event.who) == bool(event.ids) for event in step.after.events), step.move
        if step.after.players_events != step.before.players_events:
            seen = {
                id
                for it in (step.before, step.after)
                for id in everyone
                if id in it.by_id and PLAYERS.sees(it, it.by_id[id])
            }
            assert {id for event in step.after.players_events for id in event.ids} <= seen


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


def test_those_who_are_numbered_in_a_row_are_named_once():
    who = ("Aria", *(f"Orc {number}" for number in (1, 2, 3, 4, 6)), "Rat 7", "Rat 8")
    event = FAMILIES["came-back"]("came-back", who)
    assert sentence(event).startswith("Aria, Orc 1–4, Orc 6, Rat 7 and Rat 8 ")
