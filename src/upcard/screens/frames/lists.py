"""The GM's lists of hit points: a line for each combatant, a row of chips for each kind, and the fallen."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from upcard.rules.terms import Edition
from upcard.screens.frames.board import without_flags
from upcard.screens.frames.frame import Frame, Piece
from upcard.views.rows import EffectView, Row
from upcard.views.view import Known


class _ListPiece(Piece):
    template = "pieces/lists"


class Line(_ListPiece):
    row: Row
    away: bool
    phone: bool
    edition: Edition


class Chips(_ListPiece):
    members: "Members"
    edition: Edition


class Fallen(_ListPiece):
    rows: Sequence[Row]


class Waves(_ListPiece):
    rows: Sequence[Row]
    fighting: bool


class Borne(NamedTuple):
    row: Row
    effect: EffectView

    @property
    def only_one(self) -> bool:
        """Whether the bearer has no other effect with this text."""
        return [each.text for each in self.row.effects].count(self.effect.text) == 1


class Members(tuple[Row, ...]):
    """Those of one kind."""

    @property
    def effects(self) -> list[list[Borne]]:
        """Each effect once, with all who bear it."""
        alike: dict[tuple[str, bool], list[Borne]] = {}
        for row in self:
            for effect in row.effects:
                alike.setdefault((effect.text, effect.secret), []).append(Borne(row, effect))
        return list(alike.values())


def by_kind(rows: Iterable[Row]) -> list[Members]:
    """Goblin 1 and Goblin 2 go together, whether or not they share a card."""
    kinds: dict[object, list[Row]] = {}
    for row in rows:
        kinds.setdefault((row.side, row.kind) if row.mark else row.id, []).append(row)
    return [Members(sorted(each, key=_by_mark) if each[1:] else each) for each in kinds.values()]


def _by_mark(row: Row) -> tuple[int, str]:
    return len(row.mark), row.mark


def of_its_kind(row: Row, rows: Iterable[Row]) -> Members:
    return next((members for members in by_kind(rows) if row in members), Members([row]))


def add_lists(frame: Frame, rows: Sequence[Row], seen: Known, on_phones: Collection[str]) -> None:
    away, edition = {row.id for row in seen.away}, seen.settings.edition
    lists: dict[str, list[str]] = {"friends": [], "foes": []}
    for members in by_kind(row for row in rows if row.state != "out"):
        first = members[0]
        if len(members) > 1:
            id = frame.section(f"kind-{first.id}", _add_chips, members, edition)
        else:
            id = frame.section(
                f"line-{first.id}", _add_line, first, first.id in away, first.id in on_phones, edition
            )
        lists["foes" if first.side == "foe" or first.turned else "friends"].append(id)
    for name, ids in lists.items():
        frame.lists[name] = tuple(ids)
        fallen = [row for row in rows if row.state == "out" and (row.side == "foe") == (name == "foes")]
        frame.add(f"fallen-{name}", Fallen(fallen), [(row.id, row.name, row.hp, row.fled) for row in fallen])
    frame.add("waves", Waves(seen.waves, seen.round > 0))


def _add_chips(frame: Frame, id: str, members: Members, edition: Edition) -> None:
    frame.flags.update((f"chip-{row.id}", row.state) for row in members)
    frame.add(id, Chips(members, edition), (edition, *map(without_flags, members)))


def _add_line(frame: Frame, id: str, row: Row, away: bool, phone: bool, edition: Edition) -> None:
    frame.flags[id] = "away" if away else row.state
    frame.add(id, Line(row, away, phone, edition), (without_flags(row), away, phone, edition))
