"""The screens that are open at a table, and what each is sent when the table changes."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Protocol, TypeVar

import msgspec

from upcard.errors import Forbidden
from upcard.play import Key
from upcard.screens.frames.frame import Frame, Patch, merged
from upcard.screens.frames.parts import Part, frame_of, parts
from upcard.screens.table_views import TableViews
from upcard.web.security.limits import TooOften

T = TypeVar("T")
Frames = dict[Part, Frame]

BACKLOG = 64
"""A screen that is this many messages behind is dropped. It catches up in one when it comes back."""
SCREENS = {"gm": 50, "seat": 10, "tv": 50, "watch": 500}
"""How many screens one key may have open at a table."""

SHUT_OUT = 4401
FELL_BEHIND = 4408
TRY_LATER = 4429


def encoded(message: object) -> str:
    return msgspec.json.encode(message).decode()


NOTHING = encoded({})


class Screen:
    """One open socket. It is handed messages and never waited for, so a slow one holds nobody up."""

    def __init__(self, key: Key, *, json: bool) -> None:
        self.key, self.json = key, json
        self.parts = () if json else parts(key)
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        """Messages, and then perhaps the code to close with."""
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

    def close(self, code: int) -> None:
        self.outbox.put_nowait(code)


class Draw(Protocol):
    async def __call__(self, job: Callable[[], T], *tables: TableViews) -> T:
        """The result of a job that draws these, in whichever thread suits their size."""


class LiveTable:
    """The screens at one table, and the frames that they last saw. It lasts only while one is open."""

    def __init__(self, views: TableViews, key: Key, draw: Draw) -> None:
        self.views, self._first_key, self._draw = views, key, draw
        self.screens: list[Screen] = []
        self.frames: Frames = {}
        self._turn = asyncio.Lock()

    @property
    def key(self) -> Key:
        """One to read the table with, even while its first screen is on the way in."""
        return self.screens[0].key if self.screens else self._first_key

    async def enter(self, screen: Screen, digest: str | None, greeting: Mapping[str, object]) -> None:
        """A page is sent the greeting and, unless the digest shows that it has it, the whole table."""
        async with self._turn:
            if screen.key.id not in self.views.seating.valid:
                raise Forbidden("That key no longer opens this table.")
            if sum(each.key == screen.key for each in self.screens) >= SCREENS[screen.key.role]:
                raise TooOften("Too many screens are open with this link. Close some.")
            # The frames of screens that have left have not been kept up to date.
            current = {part: self.frames[part] for each in self.screens for part in each.parts}
            job = partial(_whole, self.views, current, screen, digest, greeting)
            self.frames, message = await self._draw(job, self.views)
            self.screens.append(screen)
            screen.show(message)

    async def show(self, views: TableViews) -> None:
        async with self._turn:
            if views.saved.version > self.views.saved.version:
                await self._change_to(views)

    async def redraw(self) -> None:
        async with self._turn:
            await self._change_to(self.views)

    def close(self, code: int) -> None:
        for screen in self.screens:
            screen.close(code)
        self.screens = []

    async def _change_to(self, views: TableViews) -> None:
        gms: list[Screen] = []
        players: list[Screen] = []
        for screen in self.screens:
            if screen.key.id in views.seating.valid:
                (gms if screen.key.role == "gm" else players).append(screen)
            else:
                screen.close(SHUT_OUT)
        self.screens = gms + players
        try:
            if players:
                await self._send_changes(views, players)
                await asyncio.sleep(0)  # so that they go out before the GM's, the slowest, is drawn
            await self._send_changes(views, gms)
        except Exception:  # the move is saved, so no screen may stand still, and no other table may suffer
            logging.getLogger(__name__).exception("A screen could not be drawn.")
            self.frames = {}
            self.close(TRY_LATER)
        self.views = TableViews(views.saved, views.seating, views.site)  # the built views are done with

    async def _send_changes(self, views: TableViews, screens: list[Screen]) -> None:
        frames, messages = await self._draw(partial(_changes, views, self.frames, screens), views, self.views)
        self.frames = self.frames | frames
        for screen in screens:
            screen.show(messages[screen.key.id, screen.json])


def _whole(
    views: TableViews, were: Frames, screen: Screen, digest: str | None, greeting: Mapping[str, object]
) -> tuple[Frames, str]:
    if screen.json:
        return were, encoded({"view": views.view_for(screen.key)})
    frames = were | {part: frame_of(views, part, screen.key) for part in screen.parts if part not in were}
    whole = Frame()
    for part in screen.parts:
        whole.include(frames[part])
    patch = {} if digest and digest == whole.digest else whole.since(Frame())
    return frames, encoded({**patch, **greeting})


def _changes(views: TableViews, were: Frames, screens: list[Screen]) -> tuple[Frames, dict[Hashable, str]]:
    frames: Frames = {}
    patches: dict[Part, Patch] = {}
    messages: dict[Hashable, str] = {}  # a whole audience may share one key
    for screen in screens:
        for part in screen.parts:
            if part not in frames:
                frame = frames[part] = frame_of(views, part, screen.key, earlier := were[part])
                patches[part] = frame.since(earlier)
        if (alike := (screen.key.id, screen.json)) not in messages:
            messages[alike] = encoded(
                {"view": views.view_for(screen.key)}
                if screen.json
                else merged(map(patches.__getitem__, screen.parts))
            )
    return frames, messages
