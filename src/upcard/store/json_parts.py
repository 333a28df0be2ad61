"""Reading big JSON a part at a time. Read whole, `[[],[],…]` would take thirty times its size in memory."""

from itertools import count
from typing import Any

import msgspec
from msgspec import Raw

from upcard.errors import Unreadable

_STRETCH = 1_000_000
_BYTES = 20_000_000
VALUES = 1_500_000
TOO_LONG = "a part of it is too long"


class TooMany(Unreadable):
    """A list or an object has more members than it may."""


class _Name(str):
    """msgspec asks its hook for each of these, so they can be counted."""


def require_short_texts(data: bytes) -> None:
    """Call it first, on the whole: nothing else bounds a text before it is read."""
    for start in range(0, len(data) - _STRETCH, _STRETCH):
        stretch = data[start : start + _STRETCH].lstrip(b'\\"')
        if b'"' not in stretch.replace(b"\\\\", b"").replace(b'\\"', b""):
            raise Unreadable(TOO_LONG)


def require_small(data: bytes, values: int = VALUES) -> bytes:
    if len(data) > values and (len(data) > _BYTES or sum(map(data.count, b",:{[")) > values):
        raise Unreadable(TOO_LONG)
    return data


def loaded(part: Raw | bytes, values: int = VALUES) -> Any:
    if len(part) > _BYTES:  # before it is copied
        raise Unreadable(TOO_LONG)
    return msgspec.json.decode(require_small(bytes(part), values))


def members(part: Raw | memoryview, most: int) -> dict[str, Raw]:
    """Those of an object, unread."""
    seen = count(1)

    def name(_: type, text: str) -> _Name:
        _require_at_most(next(seen), most)
        return _Name(text)

    found = msgspec.json.decode(part, type=dict[_Name, Raw], dec_hook=name)
    return {str(name): each for name, each in found.items()}


def objects(part: Raw, most: int) -> list[Raw]:
    """Those in a list, unread."""
    if len(part) > 2 * most:
        seen = count(1)

        class Counted(msgspec.Struct, gc=False):
            def __post_init__(self) -> None:
                _require_at_most(next(seen), most)

        msgspec.json.decode(part, type=list[Counted])
    return msgspec.json.decode(part, type=list[Raw])


def _require_at_most(seen: int, most: int) -> None:
    if seen > most:
        raise TooMany(TOO_LONG)
