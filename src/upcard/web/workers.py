"""Heavy jobs run in other processes, so that reading a file or working out odds never stalls a table."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import nullcontext
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from upcard.rules.errors import UpcardError

T = TypeVar("T")
AT_ONCE = 2
QUEUE = 10
IDLE_SECONDS = 60


class Busy(UpcardError):
    """Too much is being asked."""


class Workers:
    """Started when first needed, and let go when idle."""

    def __init__(self) -> None:
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._players_turn = asyncio.Lock()
        """Players share one worker between them, so there is always another for the GM."""
        self._jobs = {True: 0, False: 0}
        """How many of the GM's, and of the players', are running or waiting."""

    async def run(self, job: Callable[[], T], *, seconds: float = 30, gm: bool = True) -> T:
        """The result of a job that can be pickled, such as a `partial` of a module's function."""
        if self._jobs[gm] >= QUEUE:
            raise Busy("Upcard is busy with other long jobs. Try again in a moment.")
        self._jobs[gm] += 1
        try:
            async with nullcontext() if gm else self._players_turn, self._slots:
                result = await self._run(job, seconds)
        finally:
            self._jobs[gm] -= 1
        if isinstance(result, Exception):
            raise result
        return result

    async def _run(self, job: Callable[[], T], seconds: float) -> T | Exception:
        worker = self._take() if self._idle else _Worker()
        try:
            result: T | Exception = await asyncio.wait_for(asyncio.to_thread(worker.ask, job), seconds)
        except (TimeoutError, EOFError, OSError):
            worker.stop()
            return UpcardError(
                f"That was too much to finish in {seconds:.0f} seconds. Try something smaller."
            )
        except asyncio.CancelledError:
            worker.stop()
            raise
        self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire, worker)
        return result

    def close(self) -> None:
        while self._idle:
            self._take().stop()

    def _take(self) -> "_Worker":
        worker, timer = self._idle.popitem()
        timer.cancel()
        return worker

    def _retire(self, worker: "_Worker") -> None:
        del self._idle[worker]
        worker.stop()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()

    def ask(self, job: Callable[[], Any]) -> Any:
        self._pipe.send(job)
        return self._pipe.recv()

    def stop(self) -> None:
        self._process.kill()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops us
    if hasattr(os, "nice"):
        os.nice(10)
    while True:
        try:
            job = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(job())
        except Exception as error:  # raised again on the other side
            pipe.send(error)
