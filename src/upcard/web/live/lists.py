"""The GM's lists of hit points: a line for each combatant, a row of chips for each kind, and the fallen."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from upcard.rules.entry import Edition
from upcard.rules.views import EffectView, Row, View
from upcard.web.live.board import WithoutFlags
from upcard.web.live.frames import Frame, Piece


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
    return [Members(sorted(each, key=lambda row: (len(row.mark), row.mark))) for each in kinds.values()]


def of_its_kind(row: Row, rows: Iterable[Row]) -> Members:
    return next((members for members in by_kind(rows) if row in members), Members([row]))


def add_lists(frame: Frame, rows: Sequence[Row], seen: View, on_phones: Collection[str]) -> None:
    away, edition = {row.id for row in seen.away}, seen.settings.edition
    lists: dict[str, list[str]] = {"friends": [], "foes": []}
    for members in by_kind(row for row in rows if row.state != "out"):
        first = members[0]
        if len(members) > 1:
            frame.flags.update((f"chip-{row.id}", row.state) for row in members)
            same: object = (edition, *map(WithoutFlags, members))
            id = frame.add(f"kind-{first.id}", Chips(members, edition), same)
        else:
            facts = (first.id in away, first.id in on_phones, edition)
            id = frame.add(f"line-{first.id}", Line(first, *facts), (WithoutFlags(first), facts))
            frame.flags[id] = "away" if first.id in away else first.state
        lists["foes" if first.side == "foe" else "friends"].append(id)
    for name, ids in lists.items():
        frame.lists[name] = tuple(ids)
        fallen = [row for row in rows if row.state == "out" and (row.side == "foe") == (name == "foes")]
        frame.add(f"fallen-{name}", Fallen(fallen), [(row.id, row.name, row.hp) for row in fallen])
    frame.add("waves", Waves(seen.waves, seen.round > 0))
