"""All that is replaced because a browser's Python lacks it."""

import hashlib
import hmac
import time

from upcard.errors import Unreadable
from upcard.play import pictures
from upcard.store import steps
from upcard.store.sqlite import Sqlite


def install() -> None:
    vars(hashlib)["pbkdf2_hmac"] = pbkdf2_hmac
    vars(time)["thread_time"] = time.monotonic
    vars(pictures).update(shrink=_already_shrunk, is_small_still=is_small_still)
    # Nobody else has this copy of the file, so there is no use for a journal file, or a pause between steps.
    Sqlite.let_readers_in = lambda self: self.run("PRAGMA journal_mode = MEMORY")  # type: ignore[method-assign]
    steps.PAUSE = 0


def pbkdf2_hmac(name: str, password: bytes, salt: bytes, rounds: int) -> bytes:
    block, mixed = salt + (1).to_bytes(4), 0
    for _ in range(rounds):
        block = hmac.digest(password, block, name)
        mixed ^= int.from_bytes(block)
    return mixed.to_bytes(len(block))


def _already_shrunk(data: bytes) -> bytes:
    """The browser has done it on the way in."""
    if not is_small_still(data):
        raise Unreadable(pictures.NO_PICTURE)
    return data


def is_small_still(data: bytes) -> bool:
    """Judged by the header of a WebP alone."""
    if data[:4] + data[8:12] != b"RIFFWEBP" or _number(data[4:8]) != len(data) - 8 or len(data) < 30:
        return False
    match data[12:16]:
        case b"VP8 ":
            sides = _number(data[26:28]) & 0x3FFF, _number(data[28:30]) & 0x3FFF
        case b"VP8L":
            sides = (_number(data[21:25]) & 0x3FFF) + 1, (_number(data[21:25]) >> 14 & 0x3FFF) + 1
        case b"VP8X" if not data[20] & 2:  # that bit marks an animation
            sides = _number(data[24:27]) + 1, _number(data[27:30]) + 1
        case _:
            return False
    return max(sides) <= pictures.SIDE


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
