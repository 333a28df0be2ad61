"""The running server's one of everything, and the screens that are open at each table."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from starlette.requests import HTTPConnection

from upcard.play import requests, seats
from upcard.play.requests import Outcome
from upcard.rules.errors import Unknown
from upcard.store import history
from upcard.store.database import Database, StoreError
from upcard.store.keys import Key
from upcard.web.access import Door
from upcard.web.addresses import Site
from upcard.web.frames import Frame, Patch, merged
from upcard.web.guard import TooOften
from upcard.web.screens import Moment, parts
from upcard.web.workers import Workers
from upcard.web.writer import Writer

BACKLOG = 64
"""A screen that is this many messages behind is dropped. It catches up in one when it comes back."""
SCREENS = {"gm": 50, "seat": 10, "tv": 50, "watch": 500}
"""How many screens one key may have open at a table."""
LOOK_EVERY = 0.05

SHUT_OUT = 4401
FELL_BEHIND = 4408


class Screen:
    """One open socket. It is handed messages and never waited for, so a slow one holds nobody up."""

    def __init__(self, key: Key, *, json: bool) -> None:
        self.key, self.json = key, json
        self.parts = () if json else parts(key)
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        """Messages, then perhaps the code to close with."""
        self.last_view: bytes = b""

    def send(self, message: object) -> None:
        waiting = self.outbox.qsize()
        if waiting <= BACKLOG:
            self.outbox.put_nowait(
                msgspec.json.encode(message).decode() if waiting < BACKLOG else FELL_BEHIND
            )

    def show(self, moment: Moment, patches: Mapping[str | Key, Patch]) -> None:
        """Send what has changed. A view that has not changed sends nothing."""
        if not self.json:
            if patch := merged(patches[part] for part in self.parts):
                self.send(patch)
        elif (seen := msgspec.json.encode(moment.view_for(self.key))) != self.last_view:
            self.last_view = seen
            self.send({"view": msgspec.Raw(seen)})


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
        whole = Frame()
        for part in screen.parts:
            whole |= self.frames.setdefault(part, self.moment.frame(part))
        if screen.json:
            screen.show(self.moment, {})
        else:
            screen.send({} if digest and digest == whole.digest else whole.since(Frame()))

    def show(self, moment: Moment) -> None:
        if moment.saved.version <= self.moment.saved.version:
            return
        self.shut_out({each.key for each in self.screens if each.key.id not in moment.seating.valid})
        self.moment, was = moment, self.frames
        self.frames = {part: moment.frame(part) for part in {p for each in self.screens for p in each.parts}}
        patches = {part: frame.since(was[part]) for part, frame in self.frames.items()}
        for screen in self.screens:
            screen.show(moment, patches)

    def shut_out(self, keys: set[Key]) -> None:
        for screen in self.screens:
            if screen.key in keys:
                screen.outbox.put_nowait(SHUT_OUT)
        self.screens = [screen for screen in self.screens if screen.key not in keys]


class House:
    def __init__(self, path: Path, site: Site) -> None:
        self.site = site
        self.db = Database(path)
        """For reading, on the event loop."""
        self.writer = Writer(path)
        self.workers = Workers()
        self.door = Door(self.db)
        self._rooms: dict[int, Room] = {}
        self._watching = asyncio.create_task(self._watch())

    def close(self) -> None:
        self._watching.cancel()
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
