"""What waits to be sent on one socket."""

import asyncio


class Outbox:
    """Messages, then perhaps the code to close with. It is like `asyncio.Queue`, in a tenth of the memory."""

    __slots__ = ("_messages", "_waiting")

    def __init__(self) -> None:
        self._messages: list[str | int] = []
        self._waiting: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._messages)

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: str | int) -> None:
        self._messages.append(message)
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)

    def get_nowait(self) -> str | int:
        return self._messages.pop(0)

    async def get(self) -> str | int:
        if self.empty():
            self._waiting = asyncio.get_running_loop().create_future()
            await self._waiting
        return self.get_nowait()
