import pickle
from dataclasses import replace
from random import Random

import pytest

from tests.printing.paper import person
from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.errors import Unreadable
from upcard.printing import Job, render
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.health import Health
from upcard.rules.effects.effect import Effect
from upcard.rules.lineup.joining import add_entries
from upcard.rules.table import Table


def test_a_job_can_be_sent_to_another_process_and_used_as_a_key():
    job = Job("kit", people=[person("Aria", 3)], title=" Thursday\n night ")
    assert {job: "found"}[pickle.loads(pickle.dumps(job))] == "found"
    assert job.title == "Thursday night"


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"size": "huge"}, "choose poker, bridge, mini, tarot or 3x5"),
        ({"way": "anarchy"}, "choose order, chaos or interrupt"),
        ({"title": "x" * 61}, "at most 60 characters"),
        ({"blanks": -1}, "from 0 to 100"),
        ({"move": 101}, "from −100 to 100"),
        ({"move": 1, "deck": Deck(1, 20)}, "Only the two-ended deck can be moved"),
        ({"what": "rules", "format": "tts"}, "Only a deck"),
        ({"what": "ranges", "blanks": 0}, "nothing to print"),
        ({"people": [person("Goblin", 2, count=300)] * 2}, "from 0 to 500"),
    ],
)
def test_a_job_that_makes_no_sense_is_refused_at_once(details, message):
    with pytest.raises(Unreadable, match=message):
        Job(**details)


def test_a_job_stops_when_its_progress_callback_raises():
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        render(Job(format="svg"), progress)
    assert seen == [(0, 21), (1, 21), (2, 21)]


def test_a_tables_range_cards_outlast_a_surprise_and_a_fight_sat_out():
    party = [Entry("Aria", Bonus(3), side="party", surprised=True), Entry("Bram", Bonus(), side="party")]
    table = add_entries(Table(), [*party, Entry("Ogre", Bonus())], Random(0))
    table = table.with_changed([replace(table.combatants[1], away=True)])
    assert [(one.name, one.draw) for one in Job.for_table(table).people] == [
        ("Aria", "plain"),
        ("Bram", "plain"),
    ]


@pytest.mark.parametrize("change", [{}, {"health": Health(9, lost=9)}, {"put_out": True, "fled": True}])
def test_a_tables_range_cards_show_no_passing_state(change):
    party = [Entry("Aria", Bonus(3), hp=9, side="party"), Entry("Bram", Bonus(), "advantage", side="party")]
    table = add_entries(Table(), party, Random(0))
    aria, bram = table.combatants
    poison = Effect("poison", bram.id, "Poisoned", condition="Poisoned")
    later = replace(table, effects=(poison,)).with_changed([replace(aria, **change)])
    assert Job.for_table(later) == Job.for_table(table)
