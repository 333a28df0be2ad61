"""What the odds page and the print page share: a box of combatants to edit, and long jobs to wait for."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache, partial
from multiprocessing.shared_memory import SharedMemory
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard import roster
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.words import fold, plain_signs
from upcard.store.keys import Key
from upcard.web.guard import body_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit
from upcard.web.workers import Busy

T = TypeVar("T")
Progress = Callable[[float], None]

SEAT_JOBS = 2
"""One job, and one more in case the page has just given up on the first."""
_DRAWS = {"plain": "", "advantage": " adv", "disadvantage": " dis"}


def written(entries: Sequence[Entry]) -> dict[bool, str]:
    """A table's lineup as a person would type it: its friends under True, and its foes under False."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.leader or entry.name, []).append(entry)
    kinds = Counter(fold(_kind(entry)) for entry in entries)
    lines: dict[bool, list[str]] = {True: [], False: []}
    for group in groups.values():
        whole_kind = len({*map(_kind, group)}) == 1 and kinds[fold(_kind(group[0]))] == len(group) > 1
        lines[group[0].side != "foe"] += _lines(group, whole_kind)
    return {friends: "\n".join(each) for friends, each in lines.items()}


def _kind(entry: Entry) -> str:
    return re.sub(r" \d+$", "", entry.name)


def _lines(group: list[Entry], whole_kind: bool) -> Iterator[str]:
    leader, *followers = group
    name = _kind(leader) if whole_kind else leader.name
    if leader.fixed is None:
        brings = plain_signs(f" {leader.bonus}{_DRAWS[leader.draw]}")
    elif leader.fixed == "lair":  # only its name can say that something is a lair
        name, brings = name if re.search(r"(?i)(^| )lair$", name) else f"{name[:95]} lair", ""
    else:
        brings = " hench" if leader.fixed == "hench" else f" @{leader.fixed}"
    if whole_kind:
        yield f"{_quoted(name)}{brings} x{len(group)}"
    else:
        yield _quoted(name) + brings
        yield from (f"{_quoted(one.name)} with {_quoted(name)}" for one in followers)


@lru_cache(maxsize=1024)
def _quoted(name: str) -> str:
    """In quotes, if it would otherwise be read as more than a name."""
    try:
        as_read = roster.read_lines(f"{name} @1", roster.Bestiary(2024), party=True)
    except Unreadable:
        as_read = []
    plain = re.fullmatch(r"[^\W\d][\w '’.-]*", name) and [each.entry.name for each in as_read] == [name]
    return name if plain else '"{}"'.format(re.sub('["“”]', "'", name))


def read(text: str, bestiary: roster.Bestiary) -> list[Entry]:
    """A line with a bonus means just what it says. A name without one is looked up."""
    if not text.strip():
        return []
    found = roster.read_lines(text, bestiary, party=True)
    if any(each.problem for each in found):
        looked_up = roster.read_lines(text, bestiary)
        found = [again if each.problem else each for each, again in zip(found, looked_up, strict=True)]
    for each in found:
        if each.problem:
            raise Unreadable(each.problem)
    return [each.entry for each in found]


async def asked(request: Request, form: type[T]) -> T:
    try:
        return msgspec.json.decode(await body_of(request), type=form, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unreadable(f"Upcard cannot read those choices ({error}).") from error


@dataclass
class _Desk:
    players_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Players share one worker between them, so there is always another for the GM."""
    gauges: dict[SharedMemory, tuple[Key, str]] = field(default_factory=dict)
    """A byte in which a worker writes its percentage, with whose job it is and what their page calls it."""


def _desk(request: Request) -> _Desk:
    if not hasattr(request.app.state, "desk"):
        request.app.state.desk = _Desk()
    desk: _Desk = request.app.state.desk
    return desk


async def work(request: Request, here: Visit, job: Callable[[Progress], T], seconds: float) -> T:
    """Have a worker do a job, for as long as the page that asked is waiting."""
    desk, gm = _desk(request), here.key.role == "gm"
    here.house.door.pace(here.key, here.table_id)
    if not gm and sum(key == here.key for key, _ in desk.gauges.values()) >= SEAT_JOBS:
        raise Busy("Your last question is still being worked out. Try again in a moment.")

    async def in_turn(gauge: SharedMemory) -> T:
        async with nullcontext() if gm else desk.players_turn:
            return await here.house.workers.run(partial(_gauged, job, gauge.name), seconds=seconds)

    with closing(SharedMemory(create=True, size=1)) as gauge:
        desk.gauges[gauge] = here.key, request.query_params.get("job", "")
        # The body has been read, so the next thing to arrive is word that the page has gone.
        working, gone = asyncio.create_task(in_turn(gauge)), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Busy("That was stopped.")
            return working.result()
        finally:
            working.cancel()
            gone.cancel()
            del desk.gauges[gauge]
            gauge.unlink()


def _gauged(job: Callable[[Progress], T], name: str) -> T:
    def tell(share: float) -> None:
        _byte(gauge)[0] = int(share * 100)

    with closing(SharedMemory(name)) as gauge:
        return job(tell)


def _byte(gauge: SharedMemory) -> memoryview:
    assert gauge.buf is not None
    return gauge.buf


async def progress(request: Request) -> Response:
    whose = visit(request).key, request.query_params.get("job")
    done = (_byte(gauge)[0] for gauge, job in _desk(request).gauges.items() if job == whose)
    return JSONResponse({"percent": next(done, 0)})


routes = [Route(path + "/progress", progress) for path in (GM_PAGE, PLAYER_PAGE)]
