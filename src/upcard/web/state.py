"""Holds the database, the writer, the job queue and the open screens."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.requests import HTTPConnection

from upcard import play
from upcard.play import Action, Database, Key, Outcome, StoreError, seats
from upcard.play.decoding import perform_json
from upcard.rules.errors import Forbidden, Unknown
from upcard.store import copies, history
from upcard.web.addresses import Site
from upcard.web.job_queue import JobQueue
from upcard.web.live.screens import SHUT_OUT, LiveTable, Screen
from upcard.web.live.views import TableViews
from upcard.web.security.access import Access
from upcard.web.writer import Writer

T = TypeVar("T")
LOOK_EVERY = 0.05
COPY_EVERY = 300
PATIENCE = 3.0
"""Seconds to wait for a locked file. Every table waits meanwhile, so it is less than a command's."""


class _Old:
    def __init__(self, jobs: JobQueue) -> None:
        self.jobs = jobs

    async def run(self, job: Callable[[], T], *, seconds: float = 30, gm: bool = True) -> T:
        return await self.jobs.run(job, Key(int(gm), "", "gm" if gm else "seat", None), seconds)


class ServerState:
    def __init__(self, path: Path, site: Site) -> None:
        self.site = site
        connect = partial(Database, path, patience=PATIENCE)
        self.db = connect()
        """For reading, on the event loop."""
        self.writer = Writer(connect)
        self.jobs = JobQueue()
        self.workers = _Old(self.jobs)
        self.access = Access(self.db)
        self._live: dict[int, LiveTable] = {}
        self._chores = [asyncio.create_task(self._watch()), asyncio.create_task(self._copy())]

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self.jobs.close()
        self.writer.close()
        self.db.close()

    def views(self, table_id: int) -> TableViews:
        return TableViews(play.load(self.db, table_id), seats.seating(self.db, table_id), self.site)

    async def perform(
        self, table_id: int, key: Key, action: Action | Mapping[str, Any]
    ) -> tuple[Outcome, TableViews]:
        """Carry out a move or a command, typed or as JSON. No screen hears of it until it is on disk."""
        outcome = await self.writer.run(
            lambda db: (
                perform_json(db, table_id, key, action)
                if isinstance(action, Mapping)
                else play.perform(db, table_id, action, key)
            )
        )
        views = TableViews(outcome.saved, outcome.seating, self.site)
        if live := self._live.get(table_id):
            live.show(views)
        return outcome, views

    def enter(
        self, table_id: int, screen: Screen, digest: str | None, greeting: Mapping[str, object]
    ) -> None:
        views = self.views(table_id)
        if screen.key.id not in views.seating.valid:
            raise Forbidden("That key no longer opens this table.")
        live = self._live.setdefault(table_id, LiveTable(views))
        live.show(views)
        live.enter(screen, digest, greeting)

    def leave(self, table_id: int, screen: Screen) -> None:
        if live := self._live.get(table_id):
            live.screens = [each for each in live.screens if each is not screen]
            if not live.screens:
                del self._live[table_id]

    async def _watch(self) -> None:
        """Notice what the command line, or anything else, has changed."""
        seen = None
        while True:
            await asyncio.sleep(LOOK_EVERY)
            with suppress(StoreError):  # whoever moves next is told what is wrong with the file
                if self._live and (now := self.db.one("PRAGMA data_version")) != seen:
                    self._catch_up()
                    seen = now

    async def _copy(self) -> None:
        copied = None
        while True:
            with suppress(StoreError):
                if (now := self.db.one("PRAGMA data_version")) != copied:
                    await asyncio.to_thread(copies.refresh, self.db.path)
                    copied = now
            await asyncio.sleep(COPY_EVERY)

    def _catch_up(self) -> None:
        versions = history.versions(self.db)
        for id, live in self._live.items():
            if id not in versions:
                live.close(SHUT_OUT)
            elif versions[id] != live.views.saved.version:
                with suppress(StoreError, Unknown):
                    live.show(self.views(id))


def state_of(connection: HTTPConnection) -> ServerState:
    state: ServerState = connection.app.state.server
    return state
