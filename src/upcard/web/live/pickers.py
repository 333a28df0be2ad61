"""The lists in the hit point and effect dialogs, which stay on the page so as to open at once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.rules.entry import Edition
from upcard.rules.views import Row
from upcard.web.live.frames import Frame, Piece


class Target(NamedTuple):
    """In the order of the list: foes first, and Goblin 2 before Goblin 10."""

    friend: bool
    kind: str
    digits: int
    mark: str
    id: str
    name: str
    out: bool
    lair: bool


class _PickerPiece(Piece):
    template = "pieces/dialogs"


class Targets(_PickerPiece):
    kinds: Sequence[Sequence[Target]]


class Whose(_PickerPiece):
    named: Sequence[tuple[str, str]]


class Casters(_PickerPiece):
    named: Sequence[tuple[str, str]]
    concentrating: Sequence[tuple[str, str, str]]
    """The id and name of each who is, and on what."""


class ExplainedConditions(_PickerPiece):
    edition: Edition


def add_pickers(frame: Frame, own: Sequence[Row], everyone: Sequence[Row]) -> None:
    targets = sorted(
        Target(
            row.side != "foe",
            row.kind,
            len(row.mark),
            row.mark,
            row.id,
            row.name,
            row.state == "out",
            row.lair,
        )
        for row in own
    )
    kinds = Targets([list(alike) for _, alike in groupby(targets, lambda each: (each.friend, each.kind))])
    frame.add("hp-targets", kinds)
    frame.add("effect-targets", kinds)
    by_name = sorted((row.kind, len(row.mark), row.name, row.id) for row in everyone)
    frame.add("whose", Whose([(id, name) for *_, name, id in by_name]))
    spells = [(row.id, row.name, each.text) for row in own for each in row.effects if each.concentration]
    casters = sorted(targets, key=lambda each: bool(each.mark))
    frame.add("casters", Casters([(each.id, each.name) for each in casters if not each.out], spells))
