"""Whatever is slow at one GM's table, another GM of the host plays on."""

import asyncio
from contextlib import AsyncExitStack, closing
from threading import Event

import pytest

from tests.store.hosted import new_gm
from tests.web.tables import PATIENCE
from upcard.play import gms, moving
from upcard.screens import table_views
from upcard.store import snapshots
from upcard.web.addresses import Site
from upcard.web.host.fairness import Fairness
from upcard.web.host.hosting import Hosting
from upcard.web.host.metrics import Metrics
from upcard.web.live.screens import Screen
from upcard.web.server.services import start_services
from upcard.web.state import ServerState

HURT = {"move": "damage", "who": ["Goblin 7"], "amount": 1, "id": "once"}


@pytest.fixture
def clubs(host_url):
    """A GM with a crowd, and one in the sample fight."""
    with closing(gms.open_host(host_url)) as host:
        big, small = new_gm(host), new_gm(host)
        big.do("deal", foes=["Goblin x150 separate"], make_room="deck")
        small.do("sample")
        yield host, big, small


def while_held_up(clubs, monkeypatch, where, name, meanwhile):
    """Hurt a goblin, and do something while that is stuck in this function. Counts each screen's updates."""
    host, big, small = clubs
    function, stuck, freed = getattr(where, name), Event(), Event()

    def slow(table, *more, **options):
        if len(getattr(table, "combatants", ())) > 100:
            stuck.set()
            assert freed.wait(PATIENCE)
        return function(table, *more, **options)

    async def play():
        async with AsyncExitStack() as stack:
            hosting = Hosting(Fairness(new_gms=1, screens=9), Metrics(), 1, None)
            state = ServerState(host, Site("127.0.0.1"), stack.enter_context(start_services(host)), hosting)
            stack.callback(freed.set)
            screens = [Screen(club.gm, json=False) for club in (big, small)]
            for club, screen in zip((big, small), screens, strict=True):
                await stack.enter_async_context(state.live.showing(club.id, screen, None, {}))
                screen.outbox.get_nowait()
            monkeypatch.setattr(where, name, slow)
            hurting = asyncio.create_task(state.perform(big.id, big.gm, HURT))
            assert await asyncio.to_thread(stuck.wait, PATIENCE)
            await meanwhile(state)
            assert not hurting.done()
            freed.set()
            await hurting
            await state.perform(big.id, big.gm, HURT)
            return [screen.outbox.qsize() for screen in screens]

    return asyncio.run(play())


@pytest.mark.parametrize(
    ("where", "name"), [(moving, "apply"), (snapshots, "_pack_table"), (table_views, "known")]
)
def test_another_gm_moves_while_a_big_table_is_worked_out_packed_or_drawn(clubs, monkeypatch, where, name):
    _, big, small = clubs

    async def meanwhile(state):
        await state.perform(small.id, small.gm, {"move": "next"})

    assert while_held_up(clubs, monkeypatch, where, name, meanwhile) == [1, 1]
    assert big.one("Goblin 7").health.lost == 1


@pytest.mark.parametrize("host_url", [None])
def test_a_slow_move_that_another_process_overtakes_loses_neither(clubs, monkeypatch):
    _, big, _ = clubs
    apply = moving.apply

    async def meanwhile(_):
        with monkeypatch.context() as patch:
            patch.setattr(moving, "apply", apply)
            big.do("damage", who=["Goblin 7"], amount=2)

    while_held_up(clubs, monkeypatch, moving, "apply", meanwhile)
    assert big.one("Goblin 7").health.lost == 3
