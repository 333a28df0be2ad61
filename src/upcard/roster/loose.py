"""Walking another program's JSON, where anything may be missing, null or of the wrong type."""

import re
from collections.abc import Iterator

from upcard.rules.errors import Unreadable
from upcard.rules.words import one_line, plain_signs

_LONGEST = 10_000
_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d{1,20})?")


class Loose:
    """Any value. Asking for what is not there gives an empty one, never an error."""

    __slots__ = ("raw",)

    def __init__(self, raw: object = None) -> None:
        self.raw = raw

    def __getitem__(self, path: str) -> "Loose":
        """The value at a dotted path, such as "attributes.hp.max"."""
        raw = self.raw
        for step in path.split("."):
            raw = raw.get(step) if isinstance(raw, dict) else None
        return Loose(raw)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.raw, dict) and key in self.raw

    def __iter__(self) -> Iterator["Loose"]:
        """The members of a list, or the values of an object."""
        if not isinstance(self.raw, dict | list):
            return iter(())
        if len(self.raw) > _LONGEST:
            raise Unreadable(f"A list in a file can have at most {_LONGEST:,} members.")
        return map(Loose, self.raw.values() if isinstance(self.raw, dict) else self.raw)

    def __bool__(self) -> bool:
        return bool(self.raw)

    def items(self) -> list[tuple[str, "Loose"]]:
        pairs = self.raw.items() if isinstance(self.raw, dict) else ()
        return [(str(key), Loose(value)) for key, value in pairs]

    @property
    def text(self) -> str:
        """A string or a number as one line, and anything else as nothing."""
        if isinstance(self.raw, bool) or not isinstance(self.raw, str | int | float):
            return ""
        return one_line(str(self.raw)[:1000])

    @property
    def decimal(self) -> float | None:
        """A number, even if it is written as a string."""
        text = plain_signs(self.text).replace(" ", "")
        return float(text) if _NUMBER.fullmatch(text) else None

    @property
    def number(self) -> int | None:
        return None if (decimal := self.decimal) is None else int(decimal // 1)

    @property
    def yes(self) -> bool:
        return self.raw is True or self.text.lower() in ("true", "1", "yes")
