"""A screen as keyed pieces of HTML, and the patch that takes it from one state to the next."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar, TypeVarTuple, cast

import msgspec
from jinja2.runtime import Macro
from markupsafe import Markup

from upcard.screens.rendering import macro

Facts = TypeVarTuple("Facts")
Patch = dict[str, dict[str, Any]]


class Piece(msgspec.Struct):
    """A part of a page that is replaced whole.

    A subclass is drawn by the macro of its name in `template`: `Place` by `place`.
    The macro takes the element's id, the frame's flags, and then the fields in their order.
    """

    template: ClassVar[str]

    @classmethod
    @cache
    def macro(cls) -> Macro:
        found = macro(cls.template, re.sub("(?<!^)(?=[A-Z])", "_", cls.__name__).lower())
        assert tuple(found.arguments[2:]) == cls.__struct_fields__, cls
        return found


class Section(msgspec.Struct):
    facts: tuple[Any, ...]
    frame: "Frame"


class Frame(msgspec.Struct):
    pieces: dict[str, tuple[object, Piece]] = {}
    """By element id: what decides whether a piece has changed, and the piece."""
    flags: dict[str, str] = {}
    """What changes at every turn travels as an element's `data-is`, and is never rendered again."""
    texts: dict[str, str] = {}
    """Of elements that hold nothing else, and so need no rendering."""
    lists: dict[str, tuple[str, ...]] = {}
    sections: dict[str, Section] = {}
    earlier: "Frame | None" = None
    """While it is being filled: the frame that it follows."""

    def add(self, id: str, piece: Piece, same: object = None) -> str:
        """Add a piece. It is rendered again when it changes or, if `same` is given, when that does."""
        self.pieces[id] = (piece if same is None else same, piece)
        return id

    def section(self, id: str, fill: Callable[["Frame", str, *Facts], None], *facts: *Facts) -> str:
        """Add the pieces and flags that `fill` makes of these facts, or reuse the earlier frame's."""
        section = self.earlier and self.earlier.sections.get(id)
        if not section or section.facts != facts:
            section = Section(facts, Frame())
            fill(section.frame, id, *facts)
        self.sections[id] = section
        return id

    def include(self, other: "Frame") -> None:
        """Take all that another holds, in its sections too. A page is drawn from a frame without any."""
        for each in (other, *(section.frame for section in other.sections.values())):
            self.pieces |= each.pieces
            self.flags |= each.flags
            self.texts |= each.texts
            self.lists |= each.lists

    def html(self, id: str) -> Markup:
        piece = self.pieces[id][1]
        return cast(Markup, piece.macro()(id, self.flags, *msgspec.structs.astuple(piece)))

    def items(self, id: str) -> Markup:
        return Markup().join(map(self.html, self.lists[id]))

    def since(self, earlier: "Frame") -> Patch:
        pairs = [(self, earlier)]
        for id, section in self.sections.items():
            if section is not (before := earlier.sections.get(id, _NO_SECTION)):
                pairs.append((section.frame, before.frame))
        html: dict[str, str] = {}
        alike: dict[str, list[str]] = {}  # a new round gives every card the same flags, which are sent once
        for now, old in pairs:
            for id, (same, _) in now.pieces.items():
                if id not in old.pieces or old.pieces[id][0] != same:
                    html[id] = str(now.html(id))
            for id, flags in now.flags.items() if now.flags != old.flags else ():
                if old.flags.get(id) != flags:
                    alike.setdefault(flags, []).append(id)
        patch: Patch = {"html": html} if html else {}
        if alike:
            patch["flags"] = {" ".join(ids): flags for flags, ids in alike.items()}
        if self.texts != earlier.texts:
            patch["texts"] = _changed(self.texts, earlier.texts)
        if self.lists != earlier.lists:
            patch["lists"] = _changed(self.lists, earlier.lists)
        return patch

    @property
    def digest(self) -> str:
        """Lets a page that was just rendered skip being sent itself. It covers only what its viewer has."""
        return sha256(repr(self.since(Frame())).encode()).hexdigest()[:16]


_NO_SECTION = Section((), Frame())


def _changed(now: dict[str, Any], earlier: dict[str, Any]) -> dict[str, Any]:
    return {id: each for id, each in now.items() if earlier.get(id) != each}


def merged(patches: Iterable[Patch]) -> Patch:
    whole: Patch = {}
    for patch in patches:
        for part, changes in patch.items():
            whole[part] = whole[part] | changes if part in whole else changes
    return whole
