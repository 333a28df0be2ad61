"""A long job that a page waits for: its choices, its progress, and stopping it when the page has gone."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from functools import partial
from multiprocessing.shared_memory import SharedMemory
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard.rules.errors import Unreadable
from upcard.store.keys import Key
from upcard.web.security.guard import body_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit
from upcard.web.workers import Busy

T = TypeVar("T")
Progress = Callable[[float], None]

SEAT_JOBS = 2
"""One job, and one more in case the page has just given up on the first."""

_gauges: dict[SharedMemory, tuple[Key, str]] = {}
"""A byte in which a worker writes its percentage, with whose job it is and what their page calls it."""


async def asked(request: Request, form: type[T]) -> T:
    try:
        return msgspec.json.decode(await body_of(request), type=form, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unreadable(f"Upcard cannot read those choices ({error}).") from error


async def work(request: Request, here: Visit, job: Callable[[Progress], T], seconds: float) -> T:
    """Have a worker do a job, for as long as the page that asked is waiting."""
    gm = here.key.role == "gm"
    here.state.access.pace(here.key, here.table_id)
    if not gm and sum(key == here.key for key, _ in _gauges.values()) >= SEAT_JOBS:
        raise Busy("Your last question is still being worked out. Try again in a moment.")

    with closing(SharedMemory(create=True, size=1)) as gauge:
        _gauges[gauge] = here.key, request.query_params.get("job", "")
        running = here.state.workers.run(partial(_gauged, job, gauge.name), seconds=seconds, gm=gm)
        # The body has been read, so the next thing to arrive is word that the page has gone.
        working, gone = asyncio.create_task(running), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Busy("That was stopped.")
            return working.result()
        finally:
            working.cancel()
            gone.cancel()
            del _gauges[gauge]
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
    done = (_byte(gauge)[0] for gauge, job in _gauges.items() if job == whose)
    return JSONResponse({"percent": next(done, 0)})


routes = [Route(path + "/progress", progress) for path in (GM_PAGE, PLAYER_PAGE)]
