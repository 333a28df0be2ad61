"""Hanging up on connections that never finish asking. By itself, uvicorn keeps them for ever."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from upcard.web.security.bodies import MESSAGE_SECONDS


class TimedProtocol(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look(None)

    def _look(self, before: object) -> None:
        if self not in self.connections:  # closed, or now a socket, which has pings of its own
            return
        idle = not self.cycle or self.cycle.response_complete
        if idle and before == (self.cycle, idle):
            self.transport.close()
        else:
            self.loop.call_later(MESSAGE_SECONDS, self._look, (self.cycle, idle))
