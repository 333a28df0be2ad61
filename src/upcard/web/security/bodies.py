"""Reading what a request carries, within bounds of size and time."""

import asyncio
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import msgspec
from starlette.requests import ClientDisconnect, Request

from upcard.rules.errors import Unreadable
from upcard.web.security.limits import AtOnce, TooMuch

MESSAGE_BYTES = 256_000
MESSAGE_SECONDS = 10
FILE_SECONDS = 120
UPLOADS = {"gm": 8, "seat": 2}
"""How many files one key may be sending at once."""

_uploads = AtOnce("Your other files are still on their way. Try again when they have arrived.")


async def body_of(request: Request, most: int = MESSAGE_BYTES) -> bytes:
    """A message or, if more is allowed, a file. A file's sender must have shown a key."""
    if most <= MESSAGE_BYTES:
        return await _receive(request, BytesIO(), most, MESSAGE_SECONDS, TooMuch("That is too long."))
    key, too_big = request.scope["key"], TooMuch(f"That is too big: the most is {most // 10**6} MB.")
    # Files wait on disk as they arrive, so a slow one takes nothing that anyone else needs.
    with _uploads.one_more(key.id, UPLOADS[key.role]), SpooledTemporaryFile(MESSAGE_BYTES) as file:
        return await _receive(request, file, most, FILE_SECONDS, too_big)


async def _receive(request: Request, into: IO[bytes], most: int, seconds: int, too_big: TooMuch) -> bytes:
    if int(request.headers.get("content-length", 0)) > most:
        raise too_big
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                if into.tell() + len(chunk) > most:
                    raise too_big
                into.write(chunk)
    except (ClientDisconnect, TimeoutError):
        raise Unreadable("That was cut off, or came too slowly. Send it again.") from None
    except OSError as error:
        raise TooMuch("Upcard has no room on its disk to take that in.") from error
    into.seek(0)
    return into.read()


def object_in(message: bytes | str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(message, type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unreadable("That is not a JSON object.") from error
