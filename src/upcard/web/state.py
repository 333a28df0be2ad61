"""The running server's one of everything, and the screens that are open at each table."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from starlette.requests import HTTPConnection

from upcard.play import requests, seats
from upcard.play.requests import Outcome
from upcard.rules.errors import Forbidden, Unknown
from upcard.store import copies, history
from upcard.store.database import Database, StoreError
from upcard.store.keys import Key
from upcard.web.addresses import Site
from upcard.web.live.frames import Frame, merged
from upcard.web.live.parts import frame_of, parts
from upcard.web.live.views import TableViews
from upcard.web.security.access import Access
from upcard.web.security.guard import TooOften
from upcard.web.workers import Workers
from upcard.web.writer import Writer

BACKLOG = 64
"""A screen that is this many messages behind is dropped. It catches up in one when it comes back."""
SCREENS = {"gm": 50, "seat": 10, "tv": 50, "watch": 500}
"""How many screens one key may have open at a table."""
LOOK_EVERY = 0.05
COPY_EVERY = 300
PATIENCE = 3.0
"""Seconds to wait for a locked file. Every table waits meanwhile, so it is less than a command's."""

SHUT_OUT = 4401
FELL_BEHIND = 4408
TRY_LATER = 4429


class Screen:
    """One open socket. It is handed messages and never waited for, so a slow one holds nobody up."""

    def __init__(self, key: Key, *, json: bool) -> None:
        self.key, self.json = key, json
        self.parts = () if json else parts(key)
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        """Messages, then perhaps the code to close with."""
        self.last_view = ""

    def send(self, message: str) -> None:
        waiting = self.outbox.qsize()
        if waiting <= BACKLOG:
            self.outbox.put_nowait(message if waiting < BACKLOG else FELL_BEHIND)

    def show(self, message: str) -> None:
        """A view that has not changed sends nothing."""
        if message not in (NOTHING, self.last_view):
            self.last_view = message if self.json else ""
            self.send(message)


def encoded(message: object) -> str:
    return msgspec.json.encode(message).decode()


NOTHING = encoded({})


class LiveTable:
    """The screens at one table, and the frames that they last saw. It lasts only while one is open."""

    def __init__(self, views: TableViews) -> None:
        self.views = views
        self.screens: list[Screen] = []
        self.frames: dict[str | Key, Frame] = {}

    def enter(self, screen: Screen, digest: str | None) -> None:
        if sum(each.key == screen.key for each in self.screens) >= SCREENS[screen.key.role]:
            raise TooOften("Too many screens are open with this link. Close some.")
        self.screens.append(screen)
        if screen.json:
            return screen.show(encoded({"view": self.views.view_for(screen.key)}))
        whole = Frame()
        for part in screen.parts:
            if part not in self.frames:
                self.frames[part] = frame_of(self.views, part)
            whole |= self.frames[part]
        return screen.send(NOTHING if digest and digest == whole.digest else encoded(whole.since(Frame())))

    def show(self, views: TableViews) -> None:
        if views.saved.version <= self.views.saved.version:
            return
        self.shut_out({each.key for each in self.screens if each.key.id not in views.seating.valid})
        self.views, was, self.frames = views, self.frames, {}
        try:
            self._tell(was)
        except Exception:  # the move is saved, so no screen may stand still, and no other table may suffer
            logging.getLogger(__name__).exception("A screen could not be drawn.")
            self.shut_out({each.key for each in self.screens}, TRY_LATER)

    def _tell(self, was: Mapping[str | Key, Frame]) -> None:
        views = self.views
        self.frames = {
            part: frame_of(views, part) for part in {p for each in self.screens for p in each.parts}
        }
        patches = {part: frame.since(was[part]) for part, frame in self.frames.items()}
        messages: dict[tuple[int, bool], str] = {}  # a whole audience may share one key
        for screen in self.screens:
            if (alike := (screen.key.id, screen.json)) not in messages:
                messages[alike] = encoded(
                    {"view": views.view_for(screen.key)}
                    if screen.json
                    else merged(patches[part] for part in screen.parts)
                )
            screen.show(messages[alike])

    def shut_out(self, keys: set[Key], code: int = SHUT_OUT) -> None:
        for screen in self.screens:
            if screen.key in keys:
                screen.outbox.put_nowait(code)
        self.screens = [screen for screen in self.screens if screen.key not in keys]


class ServerState:
    def __init__(self, path: Path, site: Site) -> None:
        self.site = site
        connect = partial(Database, path, patience=PATIENCE)
        self.db = connect()
        """For reading, on the event loop."""
        self.writer = Writer(connect)
        self.workers = Workers()
        self.access = Access(self.db)
        self._live: dict[int, LiveTable] = {}
        self._chores = [asyncio.create_task(self._watch()), asyncio.create_task(self._copy())]

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self.workers.close()
        self.writer.close()
        self.db.close()

    def views(self, table_id: int) -> TableViews:
        return TableViews(history.load(self.db, table_id), seats.seating(self.db, table_id), self.site)

    async def perform(
        self, table_id: int, key: Key, request: Mapping[str, Any]
    ) -> tuple[TableViews, str | None]:
        """Carry out a move. No screen hears of it until it is on disk."""
        outcome: Outcome = await self.writer.run(lambda db: requests.perform(db, table_id, key, request))
        views = TableViews(outcome.saved, outcome.seating, self.site)
        if live := self._live.get(table_id):
            live.show(views)
        return views, outcome.note

    def enter(self, table_id: int, screen: Screen, digest: str | None) -> None:
        views = self.views(table_id)
        if screen.key.id not in views.seating.valid:
            raise Forbidden("That key no longer opens this table.")
        live = self._live.setdefault(table_id, LiveTable(views))
        live.show(views)
        live.enter(screen, digest)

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
                live.shut_out({each.key for each in live.screens})
            elif versions[id] != live.views.saved.version:
                with suppress(StoreError, Unknown):
                    live.show(self.views(id))


def state_of(connection: HTTPConnection) -> ServerState:
    state: ServerState = connection.app.state.server
    return state
