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
from upcard.web.access import Door
from upcard.web.addresses import Site
from upcard.web.frames import Frame, merged
from upcard.web.guard import TooOften
from upcard.web.screens import Moment, parts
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


class Room:
    """The screens at one table, and the frames that they last saw. It lasts only while one is open."""

    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        self.screens: list[Screen] = []
        self.frames: dict[str | Key, Frame] = {}

    def enter(self, screen: Screen, digest: str | None) -> None:
        if sum(each.key == screen.key for each in self.screens) >= SCREENS[screen.key.role]:
            raise TooOften("Too many screens are open with this link. Close some.")
        self.screens.append(screen)
        if screen.json:
            return screen.show(encoded({"view": self.moment.view_for(screen.key)}))
        whole = Frame()
        for part in screen.parts:
            if part not in self.frames:
                self.frames[part] = self.moment.frame(part)
            whole |= self.frames[part]
        return screen.send(NOTHING if digest and digest == whole.digest else encoded(whole.since(Frame())))

    def show(self, moment: Moment) -> None:
        if moment.saved.version <= self.moment.saved.version:
            return
        self.shut_out({each.key for each in self.screens if each.key.id not in moment.seating.valid})
        self.moment, was, self.frames = moment, self.frames, {}
        try:
            self._tell(was)
        except Exception:  # the move is saved, so no screen may stand still, and no other table may suffer
            logging.getLogger(__name__).exception("A screen could not be drawn.")
            self.shut_out({each.key for each in self.screens}, TRY_LATER)

    def _tell(self, was: Mapping[str | Key, Frame]) -> None:
        moment = self.moment
        self.frames = {part: moment.frame(part) for part in {p for each in self.screens for p in each.parts}}
        patches = {part: frame.since(was[part]) for part, frame in self.frames.items()}
        messages: dict[tuple[int, bool], str] = {}  # a whole audience may share one key
        for screen in self.screens:
            if (alike := (screen.key.id, screen.json)) not in messages:
                messages[alike] = encoded(
                    {"view": moment.view_for(screen.key)}
                    if screen.json
                    else merged(patches[part] for part in screen.parts)
                )
            screen.show(messages[alike])

    def shut_out(self, keys: set[Key], code: int = SHUT_OUT) -> None:
        for screen in self.screens:
            if screen.key in keys:
                screen.outbox.put_nowait(code)
        self.screens = [screen for screen in self.screens if screen.key not in keys]


class House:
    def __init__(self, path: Path, site: Site) -> None:
        self.site = site
        connect = partial(Database, path, patience=PATIENCE)
        self.db = connect()
        """For reading, on the event loop."""
        self.writer = Writer(connect)
        self.workers = Workers()
        self.door = Door(self.db)
        self._rooms: dict[int, Room] = {}
        self._chores = [asyncio.create_task(self._watch()), asyncio.create_task(self._copy())]

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        self.workers.close()
        self.writer.close()
        self.db.close()

    def moment(self, table_id: int) -> Moment:
        return Moment(history.load(self.db, table_id), seats.seating(self.db, table_id), self.site)

    async def perform(self, table_id: int, key: Key, request: Mapping[str, Any]) -> tuple[Moment, str | None]:
        """Carry out a move. No screen hears of it until it is on disk."""
        outcome: Outcome = await self.writer.run(lambda db: requests.perform(db, table_id, key, request))
        moment = Moment(outcome.saved, outcome.seating, self.site)
        if room := self._rooms.get(table_id):
            room.show(moment)
        return moment, outcome.note

    def enter(self, table_id: int, screen: Screen, digest: str | None) -> None:
        moment = self.moment(table_id)
        if screen.key.id not in moment.seating.valid:
            raise Forbidden("That key no longer opens this table.")
        room = self._rooms.setdefault(table_id, Room(moment))
        room.show(moment)
        room.enter(screen, digest)

    def leave(self, table_id: int, screen: Screen) -> None:
        if room := self._rooms.get(table_id):
            room.screens = [each for each in room.screens if each is not screen]
            if not room.screens:
                del self._rooms[table_id]

    async def _watch(self) -> None:
        """Notice what the command line, or anything else, has changed."""
        seen = None
        while True:
            await asyncio.sleep(LOOK_EVERY)
            with suppress(StoreError):  # whoever moves next is told what is wrong with the file
                if self._rooms and (now := self.db.one("PRAGMA data_version")) != seen:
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
        for id, room in self._rooms.items():
            if id not in versions:
                room.shut_out({each.key for each in room.screens})
            elif versions[id] != room.moment.saved.version:
                with suppress(StoreError, Unknown):
                    room.show(self.moment(id))


def house_of(connection: HTTPConnection) -> House:
    house: House = connection.app.state.house
    return house
