"""Commands as people really type them."""

import pytest


@pytest.fixture(autouse=True)
def fight(upcard):
    upcard("party", "Aria +3 hp 30", "Druid +1 hp 20")
    upcard("deal", "2 fire elementals")


def rows(upcard, *words, among="combatants"):
    return {row["name"]: row for row in upcard(*words, "--json").json[among]}


@pytest.mark.parametrize(
    ("words", "lost"),
    [("2 7", 7), ("2 +7", 7), ("2 7 FIRE", 0), ("2 2d1 + 3", 5), ("2 4 fire + 3 cold", 3)],
)
def test_an_amount_needs_no_quotes(upcard, words, lost):
    hit = rows(upcard, "damage", "Fire Elemental", *words.split())
    assert (hit["Fire Elemental 1"]["damage"], hit["Fire Elemental 2"]["damage"]) == (0, lost)


@pytest.mark.parametrize("words", ["edit Aria --hp 1.5", "log --last x", "use Aria reaction 0.6"])
def test_a_fraction_is_not_rounded_and_no_refusal_speaks_of_ints(upcard, words):
    assert "takes a whole number" in upcard(*words.split()).refusal


def test_a_word_too_many_is_named(upcard):
    assert upcard("effect", "Aria", "on", "fire").refusal.startswith("“fire” is more than")


def test_a_wave_never_updates_a_hero_of_its_name(upcard):
    assert list(rows(upcard, "add", "Druid hp 50", "--wave", "2", among="waves")) == ["Druid A"]
    assert rows(upcard, "show")["Druid"]["max_hp"] == 20


def test_room_can_be_made_for_a_wave(upcard):
    upcard("add", "Rat x30 separate", "--wave", "2")
    assert "--make-room" in upcard("wave", "2").refusal
    assert len(rows(upcard, "wave", "2", "--make-room", "group")) == 34


def test_a_roll_of_nothing_but_heroes_saves_is_refused(upcard):
    assert "roll their own" in upcard("roll", "--on", "party", "--save", "dex", "--dc", "10").refusal


def test_the_news_tells_of_surprise_in_an_update_and_of_death_by_a_drain(upcard):
    assert "Aria is dead." in upcard("maximum", "Aria", "-30", "--json").json["news"]
    upcard("end")
    assert upcard("party", "Druid surprised", "--json").json["news"] == ["Druid is surprised."]
