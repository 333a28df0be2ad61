"""The messages that wait on one socket, to be read or to be sent."""

import asyncio
from typing import Generic, TypeVar

T = TypeVar("T")


class LightQueue(Generic[T]):
    """Like `asyncio.Queue` with one reader, in a tenth of the memory."""

    __slots__ = ("_messages", "_waiting")

    def __init__(self) -> None:
        self._messages: list[T] = []
        self._waiting: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._messages)

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: T) -> None:
        self._messages.append(message)
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)

    def get_nowait(self) -> T:
        return self._messages.pop(0)

    async def get(self) -> T:
        if self.empty():
            self._waiting = asyncio.get_running_loop().create_future()
            await self._waiting
        return self.get_nowait()
