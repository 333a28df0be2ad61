"""A screen as keyed pieces of HTML, and the patch that takes it from one state to the next."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, ClassVar

import msgspec
from jinja2.runtime import Macro
from markupsafe import Markup

from upcard.web.rendering import macro

Patch = dict[str, dict[str, Any]]


class Piece(msgspec.Struct):
    """A part of a page that is replaced whole.

    A subclass is drawn by the macro of its name in `template`: `MonsterCard` by `monster_card`.
    The macro takes the element's id, the frame's flags, and then the fields.
    """

    template: ClassVar[str]
    shared: ClassVar[bool] = False
    """Several screens get the same one after a move. Its fields can be hashed, and it uses no flags."""

    def __hash__(self) -> int:  # freezing would give this, but mypy wants it repeated on every subclass
        return hash(msgspec.structs.astuple(self))

    @classmethod
    @cache
    def macro(cls) -> Macro:
        return macro(cls.template, re.sub("(?<!^)(?=[A-Z])", "_", cls.__name__).lower())


@dataclass
class Frame:
    pieces: dict[str, tuple[object, Piece]] = field(default_factory=dict)
    """By element id: what decides whether a piece has changed, and the piece."""
    flags: dict[str, str] = field(default_factory=dict)
    """What changes at every turn travels as an element's `data-is`, and is never rendered again."""
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def add(self, id: str, piece: Piece, same: object = None) -> str:
        """Add a piece. It is rendered again when it changes or, if `same` is given, when that does."""
        self.pieces[id] = (piece if same is None else same, piece)
        return id

    def include(self, other: "Frame") -> None:
        self.pieces |= other.pieces
        self.flags |= other.flags
        self.lists |= other.lists

    def html(self, id: str) -> Markup:
        piece = self.pieces[id][1]
        return _shared_html(id, piece) if piece.shared else _html(id, piece, self.flags)

    def items(self, id: str) -> Markup:
        return Markup().join(map(self.html, self.lists[id]))

    def since(self, old: "Frame") -> Patch:
        patch: Patch = {}
        was = old.pieces.get
        if ids := [
            id
            for id, new in self.pieces.items()
            if not (had := was(id)) or (had is not new and had[0] != new[0])
        ]:
            patch["html"] = {id: str(self.html(id)) for id in ids}
        alike: dict[str, list[str]] = {}  # a new round gives every card the same flags, which are sent once
        for id, flags in self.flags.items():
            if old.flags.get(id) != flags:
                alike.setdefault(flags, []).append(id)
        if alike:
            patch["flags"] = {" ".join(ids): flags for flags, ids in alike.items()}
        if lists := {id: ids for id, ids in self.lists.items() if old.lists.get(id) != ids}:
            patch["lists"] = lists
        return patch

    def __or__(self, other: "Frame") -> "Frame":
        return Frame(self.pieces | other.pieces, self.flags | other.flags, self.lists | other.lists)

    @property
    def digest(self) -> str:
        """Lets a page that was just rendered skip being sent itself. It covers only what its viewer has."""
        return sha256(repr(self.since(Frame())).encode()).hexdigest()[:16]


def _html(id: str, piece: Piece, flags: dict[str, str]) -> Markup:
    return Markup(piece.macro()(id, flags, **msgspec.structs.asdict(piece)))


@lru_cache(maxsize=8)
def _shared_html(id: str, piece: Piece) -> Markup:
    return _html(id, piece, {})


def merged(patches: Iterable[Patch]) -> Patch:
    whole: Patch = {}
    for patch in patches:
        for part, changes in patch.items():
            whole[part] = whole[part] | changes if part in whole else changes
    return whole
