import pytest
from msgspec.structs import asdict

from tests.rules.notation import entries, fight, prepared
from upcard.errors import DeckTooSmall, Unknown
from upcard.rules import moves as m
from upcard.rules.lineup.finding import find
from upcard.rules.viewer import PLAYERS
from upcard.views.view import own_rows

AMBUSH = "A 18 party, Assassin 15 hidden, B 12 party"


def values(game, viewer=PLAYERS):
    return {row.name: row.value for row in game.view(viewer).combatants}


def test_in_chaos_face_down_cards_are_in_seating_order_and_a_player_sees_only_their_own():
    game = fight("B 3 party, Orc 18, A 12 party", way="chaos")
    assert list(values(game).items()) == [("B", None), ("Orc", None), ("A", None)]
    assert values(game, game.player("A")) == {"B": None, "Orc": None, "A": 12}
    assert own_rows(game.table, game.player("A")) == (game.row("A", game.player("A")),)


def test_in_chaos_the_gm_is_given_the_cards_but_told_that_they_lie_face_down():
    game = fight("Orc 18", way="chaos")
    assert (game.row("Orc").card, game.row("Orc").face_up) == (18, False)
    assert game.do(m.EnterCard(game["Orc"], (17,))).news == "Orc takes a card."


@pytest.mark.parametrize("way", ["order", "interrupt"])
def test_in_the_other_ways_a_flipped_card_stays_public(way):
    game = fight("Orc 18", way=way)
    assert values(game.do(m.Flip(game["Orc"]))) == {"Orc": 18}


@pytest.mark.parametrize(
    ("damage", "word"),
    [(0, "healthy"), (1, "hurt"), (9, "hurt"), (10, "bloodied"), (19, "bloodied"), (20, "down")],
)
def test_players_get_a_foes_health_as_a_word(damage, word):
    assert fight("Orc hp=20").damage("Orc", damage).row("Orc", PLAYERS).health == word


def test_nothing_lets_a_player_work_out_a_foes_hit_points():
    assert fight("Orc hp=20").damage("Orc", 10).view(PLAYERS) == (
        fight("Orc hp=300").damage("Orc", 299).view(PLAYERS)
    )


@pytest.mark.parametrize("side", ["", "ally"])
def test_players_get_the_value_of_a_foe_or_ally_and_none_of_its_figures(side):
    row = fight(f"Vampire +4 2 hp=144 ac=16 legendary=3 notes=Lying as=Sailor {side}").row("Vampire", PLAYERS)
    told = {key for key, known in asdict(row).items() if known is not None}
    told -= {
        "kind",
        "mark",
        "emblem",
        "lair",
        "needs_card",
        "conditions",
        "turned",
        "fled",
        "later",
        "undrawn",
    }
    assert told - {"id", "name", "side", "state", "done", "dealt", "face_up", "swarm", "effects"} == {
        "health",
        "value",
    }
    assert (row.name, row.value) == ("Sailor", 22)


def test_a_party_member_is_never_shown_a_companions_bonus_as_their_own():
    game = fight("Aria +1 party, Wolf +7 with=Aria, Bram +2 party with=Aria")
    assert game.do(m.Remove(game["Aria",])).row("Bram", PLAYERS).bonus == "+2"


def test_a_swap_does_not_show_an_allys_dice():
    game = fight("Aria party, Guard +1d8 ally")
    assert game.do(m.Swap(*game["Aria", "Guard"])).row("Aria", PLAYERS).rolled == 0


def test_players_see_the_turn_pass_over_a_hidden_assassin_and_nothing_more():
    game = fight(AMBUSH).next()
    assert (game.position(), game.position(PLAYERS)) == ("(A), *Assassin, ~B", "(A), *B")
    assert game.view(PLAYERS) == game.next().view(PLAYERS)
    assert game.position() == "(A), (Assassin), *B"


def test_a_hidden_turn_never_blocks_a_player():
    game = fight(AMBUSH).next()
    game.do(m.Flip(game["B"]), by="B")
    assert (game.view(PLAYERS).complete, game.view().up) == (True, "Assassin")


def test_the_gm_is_shown_the_effects_that_last_through_a_hidden_turn():
    game = fight(AMBUSH).effect("B", "Dodging", "start").next()
    assert (game.view().lingering, game.view(PLAYERS).lingering) == (("B: Dodging",), ())
    assert game.next().view().lingering == ()


def test_nothing_lingers_for_a_hidden_one_who_acts_in_the_middle_of_a_turn():
    game = fight("A 18, B 12, Assassin 3 hidden").effect("B", "Dodging", "start").next()
    assert game.act("Assassin").view().lingering == ()


def test_one_revealed_during_its_turn_is_up_for_everyone_and_the_visible_turn_resumes():
    game = fight(AMBUSH).next()
    assert game.do(m.Hide(game["Assassin",], hidden=False)).position(PLAYERS) == "(A), *Assassin, ~B"
    assert game.next().position(PLAYERS) == "(A), (Assassin), *B"


def test_players_see_no_foe_before_a_fight_starts_and_no_hidden_one_after():
    game = fight("A 18 party, Orc").do(m.EndFight()).add("Ogre 20, Guard ally 1, Assassin hidden")
    assert game.position(PLAYERS) == "A"
    assert game.do(m.Deal()).position(PLAYERS) == "*Ogre, A, Guard"
    assert (game.view(PLAYERS).stock, game.view(PLAYERS).news) == (
        None,
        ("The fight begins, with 3 combatants.",),
    )


def test_an_effect_timed_to_a_hidden_turn_gives_away_neither_name_nor_id():
    game = fight(AMBUSH).effect("A", "Poisoned", "end", "Assassin")
    seen = repr(game.view(game.player("A")))
    assert "Poisoned" in seen
    assert "Assassin" not in seen
    assert game["Assassin"] not in seen


def test_a_clash_with_only_the_hidden_looks_like_an_ordinary_turn():
    game, other = fight(AMBUSH, way="chaos"), fight(AMBUSH, way="chaos")
    assert game.do(m.Clash(game["B", "Assassin"])).view(PLAYERS) == other.act("B").view(PLAYERS)
    assert game.view().up == "Assassin"


def test_a_clash_among_the_hidden_leaves_a_visible_clash_as_it_is():
    game = fight("A 18 party, B 12 party, Spy x2 separate hidden", way="chaos")
    seen = game.do(m.Clash(game["A", "B"])).next().view(PLAYERS)
    assert game.do(m.Clash(game["Spy A", "Spy B"])).view(PLAYERS) == seen


def test_a_swap_with_a_group_does_not_pass_on_the_turn_of_its_hidden_member():
    game = fight("Aria 19 party, Imp 15 hidden, Guard with=Imp, Bram 9 party, Mira 3 party").next()
    assert game.do(m.Swap(*game["Guard", "Mira"])).position(PLAYERS) == "(Aria), *Mira, Bram, Guard"
    assert game.next().position() == "(Aria), *Mira, Bram, (Imp), Guard"


def test_names_and_ids_are_matched_only_among_those_the_asker_can_see():
    game = fight("Aria party, Assassin hidden, Vampire as=Sailor")
    assert find(game.table, "a", PLAYERS).name == "Aria"
    for typed in ("Assassin", "Asasin", "Vampire"):
        with pytest.raises(Unknown, match=f"“{typed}”. Choose from Aria or Sailor.$"):
            find(game.table, typed, PLAYERS)
    for id in (game["Assassin"], "f00"):
        with pytest.raises(Unknown, match="That combatant is not at the table"):
            game.do(m.Swap(game["Aria"], id), by="Aria")


def test_a_players_real_card_that_is_secretly_held_goes_to_the_gm_to_settle():
    game = fight("Aria party, Assassin 15 hidden", real_cards=True)
    game.do(m.EnterCard(game["Aria"], (15,)), by="Aria")
    assert (game.position(PLAYERS), game.view(PLAYERS).disputes) == ("*Aria", ())
    assert game.view().disputes == (game["Aria", "Assassin"],)
    game.do(m.Settle(game["Aria"]))
    assert (game.view().disputes, game.row("Aria").card, game.row("Assassin").card) == ((), 15, None)


def test_a_disputed_card_is_not_dealt_to_a_third():
    game = fight("Aria party, Orc 1 hp=1, Ogre 2 hp=1, A 3, B 4", real_cards=True, deck="1-5")
    game.do(m.EnterCard(game["Aria"], (1,)), by="Aria").damage("Orc", 1).damage("Ogre", 1)
    game.add("C, D").do(m.DealRest())
    assert {game.row("C").card, game.row("D").card} == {2, 5}


def test_a_hidden_combatant_gives_up_its_card_rather_than_stop_a_player_joining():
    game = fight("Orc x3 separate, Assassin hidden", deck="1-4", redeal="round")
    card = game.row("Assassin").card
    game.do(m.Join(*entries("Aria")), by=PLAYERS)
    assert (game.row("Aria").card, game.row("Assassin").fixed) == (card, "hench")
    assert "Assassin will act with the henches" in game.news
    assert (game.next(6).table.round, game.table.cardless) == (2, [])
    with pytest.raises(DeckTooSmall, match=r"needs 5 cards.*Ask the GM"):
        game.do(m.Join(*entries("Bram")), by=PLAYERS)


def test_prepared_foes_give_up_their_cards_rather_than_leave_the_party_without():
    game = prepared("Orc x4 separate", deck="1-4", draw_ahead=True).do(m.DealRest())
    assert game.do(m.Join(*entries("Aria")), by=PLAYERS).row("Aria", PLAYERS).dealt


def test_a_companions_player_cannot_tell_that_a_hidden_one_shares_its_card():
    game = fight("Aria 18 party, Wolf x2 7")
    game.do(m.Companion(game["Wolf 1", "Wolf 2"], game["Aria"]))
    first, second = game["Wolf 1", "Wolf 2"]
    seen = game.do(m.Hide((first,))).view(game.player("Aria"))
    assert next(row.card for row in seen.combatants if row.id == second) == 7
