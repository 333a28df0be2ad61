"""Bounds on each GM's part of a process, so that one GM's load does not slow another's turn."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator, Hashable
from contextlib import AbstractContextManager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Receive, Scope, Send

from upcard.play import Database, Key
from upcard.web.security.limits import Allowance, AtOnce
from upcard.web.writer import Writer

T = TypeVar("T")

_TOO_HEAVY = "These tables are asking too much of this host at once. Wait a moment."
_DAY = 86_400


class Fairness:
    """The GM, the players, the TVs and the watchers are counted apart, so no guest can lock out the GM."""

    def __init__(self, *, new_gms: int, screens: int) -> None:
        """`new_gms` may start from one address at once, and as many again each day."""
        self._most_screens = screens
        self._writing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._screens = AtOnce("Too many screens are open at this GM's tables. Close some.")
        self._seconds = Allowance(6, 0.1, _TOO_HEAVY)
        self._seat_seconds = Allowance(3, 0.03, _TOO_HEAVY)
        self._job_seconds = Allowance(
            1800, 1 / 4, "That is a lot of printing, odds and reading for one hour. Try again in a while."
        )
        self.new_gms = Allowance(
            new_gms,
            new_gms / _DAY,
            "Too many tables have been started from your network today. Try again in an hour.",
        )

    def screen(self, key: Key) -> AbstractContextManager[None]:
        return self._screens.one_more(_whose(key), self._most_screens)

    def check(self, key: Key) -> None:
        self._seconds.check(_whose(key))
        self._seat_seconds.check(key.id)

    def charge(self, key: Key, seconds: float) -> None:
        """Count processor time that was spent for this key."""
        self._seconds.charge(_whose(key), seconds)
        if key.role == "seat":
            self._seat_seconds.charge(key.id, seconds)

    async def write(self, writer: Writer, key: Key, job: Callable[[Database], T]) -> T:
        """A GM has one job at the writer at a time, so nobody waits behind another GM's whole queue."""
        seconds = 0.0

        def timed(db: Database) -> T:
            nonlocal seconds
            start = time.thread_time()
            try:
                return job(db.of(key))
            finally:
                seconds = time.thread_time() - start

        async with self._writing.setdefault(key.gm, asyncio.Lock()):
            self.check(key)
            try:
                return await writer.run(timed)
            finally:
                self.charge(key, seconds)

    def check_job(self, key: Key) -> None:
        self._job_seconds.check(_whose(key))

    def charge_job(self, key: Key, seconds: float) -> None:
        self._job_seconds.charge(_whose(key), seconds)


def _whose(key: Key) -> Hashable:
    return key.gm, key.role


class Metered:
    """Charges the processor time of every request and socket to the key that it showed."""

    def __init__(self, app: ASGIApp, fairness: Fairness) -> None:
        self._app, self._fairness = app, fairness

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def charge(seconds: float) -> None:
            if "key" in scope:
                self._fairness.charge(scope["key"], seconds)

        async def serve() -> None:
            await self._app(scope, receive, send)

        await _timed(serve(), charge)


@types.coroutine
def _timed(work: Coroutine[Any, Any, None], charge: Callable[[float], None]) -> Generator[Any, None, None]:
    """Run a coroutine step by step and time the steps, since between them the loop works for others."""
    interruption: BaseException | None = None
    while True:
        start = time.thread_time()
        try:
            awaited = work.throw(interruption) if interruption else work.send(None)
        except StopIteration:
            return
        finally:
            charge(time.thread_time() - start)
        try:
            interruption = None
            yield awaited
        except BaseException as error:  # such as being cancelled, which is passed on to the work
            interruption = error
