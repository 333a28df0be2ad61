"""Who takes a place, which deck, the boss, limits, and words for people."""

import pickle
from fractions import Fraction

import pytest

from tests.odds import slow
from tests.odds.slow import fight
from upcard import odds
from upcard.cards.bonus import Bonus
from upcard.cards.deck import NAMED, Deck
from upcard.errors import DeckTooSmall, Unknown, Unreadable
from upcard.odds import figures, sentences
from upcard.rules.creatures.entry import Entry


def test_a_group_a_swarm_and_a_companion_take_one_place_and_separate_foes_one_each():
    entries = [
        Entry("Wolf", leader="Aria"),
        Entry("Goblin", Bonus(2), count=6),
        Entry("Aria", Bonus(3)),
        Entry("Rat", Bonus(), count=200, formation="swarm"),
        Entry("Orc", Bonus(1), count=2, formation="separate"),
        Entry("Zombie", count=12, fixed="hench"),
    ]
    labels = [one.label for one in odds.contenders(entries)]
    assert labels == ["Goblin ×6", "Aria & Wolf", "Rat", "Orc 1", "Orc 2", "Zombie ×12"]
    assert odds.places(entries, Deck()) == odds.places(fight("+2", "+3", "+0", "+1", "+1", "hench"), Deck())


def test_a_number_in_a_groups_own_name_is_kept():
    assert odds.contenders([Entry("Agent 47", Bonus(), count=3)])[0].label == "Agent 47 ×3"


def test_a_bare_bonus_given_twice_is_two_combatants():
    assert [one.name for one in odds.contenders([Entry("+3", Bonus(3))] * 2)] == ["+3", "+3 (2)"]


@pytest.mark.parametrize(
    ("draw", "edition", "result"),
    [("plain", 2024, "disadvantage"), ("advantage", 2024, "plain"), ("advantage", 2014, "advantage")],
)
def test_surprise_is_disadvantage_only_under_the_2024_rules(draw, edition, result):
    assert odds.contenders([Entry("Ogre", Bonus(), draw, surprised=True)], edition)[0].draw == result


def test_a_deck_that_would_run_out_of_spares_is_refused_with_the_number_needed():
    with pytest.raises(DeckTooSmall, match=r"need 5 cards, counting 2 spares .* has 4") as refusal:
        odds.work_out(fight("+0 adv", "+1 dis", "+2", "lair"), Deck(1, 4))
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.needed, str(copy)) == (5, str(refusal.value))


@pytest.mark.parametrize(
    ("typed", "deck", "message"),
    [
        (["+0"] * 101, Deck(1, 200), "at most 100 places"),
        ([f"+{seat}+1d8" for seat in range(20)], Deck(1, 100), "too long"),
        ([f"+{seat % 20} adv" for seat in range(100)], Deck(1, 1000), "too long"),
        ([f"+{seat}+10d100" for seat in range(100)], Deck(1, 1000), "too long"),
    ],
)
def test_too_much_work_is_refused_before_any_is_done(typed, deck, message):
    with pytest.raises(odds.TooMuchWork, match=message):
        odds.work_out(fight(*typed), deck, progress=lambda done: pytest.fail("The work began."))


@pytest.mark.parametrize(
    "ask",
    [
        lambda entries, told: odds.work_out(entries, Deck(), progress=told),
        lambda entries, told: odds.which_deck(entries, [Deck(1, 4)], progress=told),
        lambda entries, told: odds.against_boss(entries, Deck(), "A", ["B"], progress=told),
    ],
)
def test_progress_rises_to_the_whole_and_the_answer_can_be_pickled(ask):
    told = []
    answer = ask(fight("+1 adv", "+2+1d4", "+3 dis", "lair"), told.append)
    assert told == sorted(told)
    assert 0 < told[0] < told[-1] == 1
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_decks_are_ranked_by_their_worst_head_to_head_chance():
    entries = fight(*(f"{bonus:+d}" for bonus in range(-5, 11, 3)), "+5", "@15")
    fits = odds.which_deck(entries, [Deck(3, 35), Deck.parse("uno")])
    assert sorted(str(fit.deck) for fit in fits) == sorted([*NAMED, "3–35"])
    assert [str(fit.deck) for fit in fits[:3]] == ["the-mind", "two-ended", "tarot"]
    for fit in fits:
        found = odds.work_out(entries[:-1], fit.deck)
        pairs = zip(sum(found.cards.beats, ()), sum(found.dice.beats, ()), strict=True)
        assert fit.largest.size == max(abs(cards - dice) for cards, dice in pairs if cards is not None)
    assert sentences.decks(fits).startswith("Closest to d20s is the-mind")


def test_ten_cards_cannot_tell_four_from_five():
    fits = {str(fit.deck): fit for fit in odds.which_deck(fight("+5", "+4 adv", "+4", "+6", "-1", "-2"))}
    assert sentences.alike(fits["essentials"].blurred) == "−2 and −1; +4 and +5"
    assert fits["tarot"].blurred == ()


def test_decks_that_are_too_small_come_last_and_say_what_they_need():
    fits = odds.which_deck(fight(*["+1"] * 7, "+2 adv", "+3 adv"), [Deck(1, 8), Deck(1, 11)])
    assert [fit.enough for fit in fits] == [True] * 4 + [False] * 4
    assert [sentences.cards(fit) for fit in fits[3:]] == ["enough", *["needs 11 with spares"] * 3, "needs 11"]
    horde = odds.which_deck([Entry("Orc", Bonus(), count=300, formation="separate")])
    assert sentences.decks(horde) == "None of these decks is big enough: this fight needs 300 cards."


def test_the_party_against_the_boss_is_as_in_every_deal_of_the_whole_fight():
    entries, deck = fight("+4 adv", "+0", "+7", "+3+1d2", "@4"), Deck(1, 6)
    orders, race = slow.orders_with_cards(entries, deck), odds.against_boss(entries, deck, "d", ["A", "B"])
    assert race.party_first == slow.chance(orders, lambda order: {0, 1} <= set(order[: order.index(3)]))
    assert race.boss_first == slow.chance(orders, lambda order: {0, 1} <= set(order[order.index(3) :]))


def test_the_party_is_its_side_and_any_member_names_a_group():
    entries = [
        Entry("Aria", Bonus(5), side="party"),
        Entry("Guard", Bonus(), side="ally"),
        Entry("Goblin", Bonus(2), count=3),
        Entry("Ogre", Bonus()),
    ]
    race = odds.against_boss(entries, Deck(), "goblin 2")
    assert (race.boss.name, [one.name for one in race.party]) == ("Goblin", ["Aria", "Guard"])
    with pytest.raises(Unknown, match="Did you mean Ogre"):
        odds.against_boss(entries, Deck(), "Orge")
    with pytest.raises(Unreadable, match="no party"):
        odds.against_boss(entries[2:], Deck(), "Ogre")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/10000", "<0.1%"),
        ("1/16", "6.3%"),
        ("55/76", "72.4%"),
        ("9995/10000", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_only_the_certain_and_the_impossible_look_so(chance, shown):
    assert figures.percent(Fraction(chance)) == shown


def test_places_are_named_as_in_english():
    assert list(map(figures.ordinal, (1, 2, 3, 11, 12, 21))) == ["1st", "2nd", "3rd", "11th", "12th", "21st"]


@pytest.mark.parametrize(
    ("typed", "deck", "sentence", "words"),
    [
        (["+5", "+0"], Deck(), sentences.verdict, "As fair as d20s: with the 1–20 deck"),
        ([*(f"+{n}" for n in range(8)), "lair"], Deck(), sentences.verdict, "As fair as d20s"),
        (
            [*(f"+{n}" for n in range(8)), "lair"],
            Deck(),
            sentences.changed_places,
            "3rd in 37.4% of deals and 32.2%",
        ),
        (["+2"], Deck(), sentences.verdict, "exactly the same"),
        (["+5", "+4"], Deck(1, 10), sentences.verdict, "Close to d20s"),
        (["+4", "+0"], Deck(1, 4), sentences.verdict, "Not the same as d20s"),
        (["+5", "+0"], Deck(), sentences.dice, "A acts before B in 72.4% of deals and 71.9% of rolls"),
        (["+5", "+0"], Deck(), sentences.ties, "a tie in 3.8% of fights"),
        (["+0", "+5"], Deck(), sentences.head_to_head, "B before A, in 72.4%"),
        (["+0", "+5"], Deck(), sentences.places, "from 1.3 for B to 1.7 for A"),
        (["+0", "+19"], Deck(), sentences.first, "B always acts first"),
        (["+2", "+2", "+0"], Deck(), sentences.first, "A and B are the likeliest"),
        (["+2", "+2"], Deck(), sentences.first, "Everyone has the same chance of acting first: 50.0%"),
        (["+2"], Deck(), sentences.head_to_head, "A has nobody to act before"),
        (["lair", "@3"], Deck(), sentences.ties, "Neither cards nor d20s could tie"),
    ],
)
def test_each_picture_has_a_plain_sentence(typed, deck, sentence, words):
    assert words in sentence(odds.work_out(fight(*typed), deck))


@pytest.mark.parametrize("question", [odds.work_out, odds.places])
def test_waves_alone_have_no_odds(question):
    with pytest.raises(Unreadable, match="later round"):
        question([Entry("Ogre", Bonus(), wave=3)], Deck())
