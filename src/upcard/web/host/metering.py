"""Measuring the processor time that each request and socket takes."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar

from starlette.types import ASGIApp, Receive, Scope, Send

from upcard.web.host.fairness import Fairness

T = TypeVar("T")

_charge: ContextVar[Callable[[float], None]] = ContextVar("charge")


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

        if scope["type"] == "lifespan":
            asyncio.get_running_loop().set_default_executor(_MeteredThreads())
        _charge.set(charge)
        await _timed(serve(), charge)


class _MeteredThreads(ThreadPoolExecutor):
    """What a request hands to `asyncio.to_thread` is charged like the rest of it."""

    def submit(self, job: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        charge, loop = _charge.get(None), asyncio.get_running_loop()

        def timed() -> T:
            start = time.thread_time()
            try:
                return job(*arguments, **options)
            finally:
                if charge:
                    loop.call_soon_threadsafe(charge, time.thread_time() - start)

        return super().submit(timed)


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
