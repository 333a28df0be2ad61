"""Holds the database, the services, the job queue and the open screens."""

from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from functools import partial
from typing import Any, TypeVar

from starlette.requests import HTTPConnection

from upcard import play
from upcard.play import Action, Database, Key, Outcome
from upcard.play.decoding import may_be_slow, perform_json
from upcard.play.gms import Overtaken
from upcard.screens.table_views import TableViews
from upcard.web.addresses import Site
from upcard.web.host.hosting import Hosting
from upcard.web.job_queue import JobQueue, Kind
from upcard.web.live.heartbeat import Heartbeat
from upcard.web.live.phones import OpenPhones
from upcard.web.live.tables import LiveTables
from upcard.web.security.access import Access
from upcard.web.services import Services, Tunnel

T = TypeVar("T")
PATIENCE = 3.0
"""Seconds to wait for a locked database. Every table waits meanwhile, so it is less than a command's."""


class ServerState:
    def __init__(self, db: Database, site: Site, services: Services, host: Hosting | None = None) -> None:
        self.site, self.services, self.host = site, services, host
        self.db = db
        """For reading, on the event loop. Use `db.of(key)` to reach a GM's things."""
        self.jobs = JobQueue(services.workers, host)
        self.access = Access(db, site, host)
        self.live = LiveTables(services.watcher, self._loaded, self.drawn)
        self.heartbeat = Heartbeat()
        self.phones = OpenPhones(self._write)
        self.tunnel: Tunnel | None = None
        """The latest that the GM has opened."""

    def close(self) -> None:
        if self.tunnel:
            self.tunnel.close()

    def gauges(self) -> dict[str, tuple[str, Callable[[], float]]]:
        return {
            "screens": ("Open screens.", lambda: len(self.live.screens)),
            "live_tables": ("Tables with a screen open.", lambda: len(self.live)),
            "jobs": ("Heavy jobs that are running or waiting.", lambda: len(self.jobs)),
        }

    def is_owner(self, key: Key | None) -> bool:
        """Whether this is the key of the GM whose own computer this is."""
        return bool(key and key.role == "gm" and not self.host)

    def views(self, table_id: int, key: Key, db: Database | None = None) -> TableViews:
        now = play.current(db or self.db.of(key), table_id)
        return TableViews(now.saved, now.seating, self.site)

    async def perform(
        self, table_id: int, key: Key, action: Action | dict[str, Any]
    ) -> tuple[Outcome, TableViews]:
        """Carry out a move or a command, typed or as JSON. No screen hears of it until it is on disk."""

        def job(db: Database) -> Outcome:
            if isinstance(action, dict):
                return perform_json(db, table_id, key, action)
            return play.perform(db, table_id, action, key)

        with self.host.metrics.move() if self.host else nullcontext(), self.live.moving(table_id):
            outcome = await self._change(key, job, slow=lambda: may_be_slow(self.db, table_id, action))
            views = TableViews(outcome.saved, outcome.seating, self.site)
            await self.live.show(views)
        return outcome, views

    async def write(self, key: Key, job: Callable[[Database], T]) -> T:
        """Change something of this key's GM, all or nothing."""

        def whole(db: Database) -> T:
            with db.writing():
                return job(db)

        return await self._change(key, whole, slow=lambda: True)

    async def read(self, key: Key, job: Callable[[Database], T]) -> T:
        """For reading and drawing that grows with what a GM has. On the event loop, all would wait."""
        if not (reader := self.services.reader):
            return job(self.db.of(key))
        if not self.host:
            return await reader.run(lambda db: job(db.of(key)))
        return await self.host.fairness.read(reader, key, job)

    async def work_on_store(
        self, key: Key, job: Callable[[Database], T], seconds: float, kind: Kind = "store"
    ) -> T:
        """Have a worker do a big job on a GM's things, with a connection of its own."""
        connect = partial(Database, self.db.path, limits=self.db.limits, url=self.db.url)
        return await self.jobs.run(partial(_connected, connect, key, job), key, seconds, kind)

    async def drawn(self, job: Callable[[], T], *tables: TableViews) -> T:
        """Big tables are drawn in a thread. For others, going there would take longer than the drawing."""
        return await self.services.workers.run_light(job) if any(each.big for each in tables) else job()

    async def _loaded(self, table_id: int, key: Key, may_be_big: bool) -> TableViews:
        if may_be_big and (reader := self.services.reader):
            return await reader.run(lambda db: self.views(table_id, key, db.of(key)))
        return self.views(table_id, key)

    async def _change(self, key: Key, job: Callable[[Database], T], slow: Callable[[], bool]) -> T:
        """On SQLite all of a host's GMs share one writer, so a reader makes any change that may be slow."""
        if self.host and (reader := self.services.reader) and self.db.shares_commits and slow():
            with suppress(Overtaken):
                return await self.host.fairness.write(reader, key, job)
        return await self._write(key, job)

    async def _write(self, key: Key, job: Callable[[Database], T]) -> T:
        if not self.host:
            return await self.services.writer.run(lambda db: job(db.of(key)))
        return await self.host.fairness.write(self.services.writer, key, job)


def _connected(connect: Callable[[], Database], key: Key, job: Callable[[Database], T]) -> T:
    with closing(connect()) as db:
        return job(db.of(key))


def state_of(connection: HTTPConnection) -> ServerState:
    state: ServerState = connection.app.state.server
    return state
