"""What is taken over from the moment before is just what would have been worked out afresh."""

from dataclasses import fields, replace
from functools import cached_property

import pytest

from tests.rules.notation import fight
from tests.rules.random_play import play, runs
from tests.web.test_screens import GM, NEWCOMER, PHONE, TV, views_of
from upcard.rules.table import Table
from upcard.rules.views import own_rows
from upcard.web.live.parts import frame_of, parts

CACHED = [name for name, each in vars(Table).items() if isinstance(each, cached_property)]


@pytest.mark.parametrize("way", ["order", "chaos", "interrupt"])
def test_after_any_move_reused_rows_frames_and_orders_are_like_fresh_ones(way):
    only_turns = 0
    for seed in runs(3):
        earlier, frames = None, {}
        for step in play(seed, 120, way=way):
            afresh = Table(**{each.name: getattr(step.after, each.name) for each in fields(Table)})
            assert [getattr(step.after, name) for name in CACHED] == [
                getattr(afresh, name) for name in CACHED
            ]
            reusing, fresh = views_of(step.after), views_of(afresh)
            if earlier:
                if reusing.seating == earlier.seating:
                    reusing.seating = earlier.seating
                reusing.follow(earlier)
                only_turns += reusing.only_turns
            earlier = reusing
            assert (reusing.gm_view, reusing.players_view) == (fresh.gm_view, fresh.players_view), step.move
            phone = fresh.seating.viewer(PHONE)
            assert tuple(reusing.own_rows(phone)) == own_rows(afresh, phone)
            for key in (GM, PHONE, NEWCOMER, TV):
                for part in parts(key):
                    frames[part] = frame_of(reusing, part, frames.get(part))
                    assert frames[part] == frame_of(fresh, part), (seed, step.move)
    assert only_turns > 10


@pytest.mark.parametrize("way", ["order", "chaos", "interrupt"])
def test_what_is_skipped_while_only_turns_pass_would_have_changed_nothing(way, monkeypatch):
    def played():
        steps = (step.after for seed in runs(6) for step in play(seed, 150, way=way))
        return [(table, table.events, table.players_events) for table in steps]

    quickly = played()
    monkeypatch.setattr(Table, "only_turns_since", lambda *_: False)
    assert played() == quickly


def test_a_turn_that_passes_builds_only_the_rows_of_the_two_whom_it_concerns():
    game = fight("Aria 18 party, Bram 12 party, Orc 7, Ogre 3")
    before, after = views_of(replace(game.table)), views_of(game.next().table)
    old = before.gm_view.combatants
    after.follow(before)
    assert [new is was for new, was in zip(after.gm_view.combatants, old, strict=True)] == [
        False,
        False,
        True,
        True,
    ]
