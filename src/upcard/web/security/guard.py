"""What every request passes through: its origin is checked, its size bounded, and its answer locked down."""

import asyncio
import time
from collections.abc import Hashable
from contextlib import nullcontext
from typing import Any

import msgspec
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.rules.errors import Unreadable, UpcardError
from upcard.web.addresses import Site

MESSAGE_BYTES = 256_000
MESSAGE_SECONDS = 10
FILE_SECONDS = 120

_PLAYERS_FILES = asyncio.Semaphore(4)  # each is held in memory as it arrives

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class TooMuch(UpcardError):
    """A message is too big."""


class TooOften(UpcardError):
    """Messages or guesses are coming too fast."""


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            if self._from_us(scope) and not scope["path"].startswith("/static/"):
                return await self._app(scope, receive, send)
            return await send({"type": "websocket.close", "code": 1008})

        async def locked_down(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Static files have their digest in their address; everything else may hold secrets.
                lasting = scope["path"].startswith("/static/") and message["status"] == 200
                cache = b"max-age=31536000, immutable" if lasting else b"no-store"
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", cache)]
            await send(message)

        if scope["method"] in ("GET", "HEAD") or self._from_us(scope):
            return await self._app(scope, receive, locked_down)
        refusal = {"error": "That came from another site's page.", "kind": "forbidden"}
        return await JSONResponse(refusal, 403)(scope, receive, locked_down)

    def _from_us(self, scope: Scope) -> bool:
        """Browsers always say where a post or a socket comes from; other programs need not."""
        headers = Headers(scope=scope)
        host = headers.get("host")
        friends = self._site.friends if scope["path"].startswith("/api/") else ()
        return headers.get("origin") in (
            None,
            f"http://{host}",
            f"https://{host}",
            self._site.public,
            *friends,
        )


class Allowance:
    """A token bucket for each sender: a burst at once, then so many a second."""

    def __init__(self, burst: int, per_second: float, refusal: str) -> None:
        self._burst, self._rate, self._refusal = burst, per_second, refusal
        self._full_at: dict[Hashable, float] = {}

    def check(self, sender: Hashable) -> None:
        if (self._full_at.get(sender, 0) - time.monotonic()) * self._rate > self._burst - 1:
            raise TooOften(self._refusal)

    def spend(self, sender: Hashable) -> None:
        self.check(sender)
        now = time.monotonic()
        if len(self._full_at) > 10_000:
            self._full_at = {each: at for each, at in list(self._full_at.items())[-5_000:] if at > now}
        self._full_at[sender] = max(now, self._full_at.get(sender, 0)) + 1 / self._rate


async def body_of(request: Request, most: int = MESSAGE_BYTES) -> bytes:
    file = most > MESSAGE_BYTES
    refusal = TooMuch(f"That is too big: the most is {most // 10**6} MB." if file else "That is too long.")
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    body = bytearray()
    turn = _PLAYERS_FILES if file and request.scope.get("role") != "gm" else nullcontext()
    try:
        async with asyncio.timeout(FILE_SECONDS if file else MESSAGE_SECONDS), turn:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise refusal
    except (ClientDisconnect, TimeoutError):
        raise Unreadable("That was cut off, or came too slowly. Send it again.") from None
    return bytes(body)


def object_in(message: bytes | str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(message, type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unreadable("That is not a JSON object.") from error
