"""Whose turn it is, and the cards: the part of a screen that everyone has."""

from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter

import msgspec

from upcard.rules.deck import Deck
from upcard.rules.entry import Edition
from upcard.rules.news import news
from upcard.rules.views import Row, View
from upcard.web.live.frames import Frame, Piece
from upcard.wording import phrases

_STATES = ("acting", "paused", "waiting", "done", "out")
_IN_THE_HEADLINE = {"up", "done", "round-complete"}
"""The kinds of event that a screen shows without a line of news."""

_UNFLAGGED = attrgetter(*(each.name for each in fields(Row) if each.name not in ("state", "done", "face_up")))


class WithoutFlags(msgspec.Struct):
    """Equal to another if their rows are, in all but what flags carry."""

    row: Row

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WithoutFlags) and (
            self.row is other.row or _UNFLAGGED(self.row) == _UNFLAGGED(other.row)
        )


class _CardsPiece(Piece):
    template = "pieces/cards"


class Theme(_CardsPiece):
    theme: str


class TableName(_CardsPiece):
    name: str


class Turn(_CardsPiece):
    shared = True

    round: int
    up: str | None
    up_id: str | None
    words: str
    next: str


class Place(_CardsPiece):
    """One card, and all who share it."""

    rows: Sequence[Row]
    deck: Deck
    deal: str
    gm: bool


class Showdown(_CardsPiece):
    rows: Sequence[Row]
    deck: Deck


class News(_CardsPiece):
    lines: Sequence[str]


class Legend(_CardsPiece):
    rows: Sequence[Row]
    edition: Edition


def board(seen: View, name: str, *, gm: bool) -> Frame:
    frame, settings = Frame(), seen.settings
    frame.add("theme", Theme(settings.theme))
    frame.add("name", TableName(name))
    frame.add("turn", Turn(seen.round, seen.up, seen.up_id, phrases.turn(seen), phrases.coming(seen)))
    frame.flags["screen"] = _screen_flags(seen)
    places = []
    for rows in phrases.sharing(seen.combatants):
        id, deal = f"p-{rows[0].id}", deal_mark(seen, rows[0])
        coming = seen.next_id in [row.id for row in rows] and card_state(rows) == "waiting"
        frame.flags[id] = card_flags(rows) + " next" * coming
        if len(rows) > 1:
            frame.flags.update((f"m-{row.id}", row.state) for row in rows)
        places.append(frame.add(id, Place(rows, settings.deck, deal, gm), (settings.deck, deal, drawn(rows))))
    frame.lists["spread"] = tuple(places)
    clash = [row for who in seen.clash for row in seen.combatants if row.id == who]
    clash = clash if len(clash) > 1 else []
    frame.add("showdown", Showdown(clash, settings.deck), (settings.deck, drawn(clash)))
    return frame


def public_frame(seen: View, name: str) -> Frame:
    """What phones and the TV share: the board, the news, and what the marks on the cards mean."""
    frame, edition = board(seen, name, gm=False), seen.settings.edition
    frame.add("news", News(news(each for each in seen.events if each.kind not in _IN_THE_HEADLINE)))
    affected = [row for row in seen.combatants if row.effects and row.state != "out"]
    frame.add("legend", Legend(affected, edition), (edition, [(row.name, row.effects) for row in affected]))
    return frame


def _screen_flags(seen: View) -> str:
    settings = seen.settings
    just_dealt = seen.round <= 1 or settings.redeal == "round"
    first_turn = just_dealt and not seen.started
    return (
        f"{'fighting' if seen.round else 'resting'} back-{settings.back}"
        + " face-down" * seen.face_down
        + " cards-only" * settings.cards_only
        + " first-turn" * first_turn
    )


def card_state(rows: Sequence[Row]) -> str:
    """A card is as far behind as the furthest behind of those who share it."""
    return rows[0].state if len(rows) == 1 else min((row.state for row in rows), key=_STATES.index)


def card_flags(rows: Sequence[Row]) -> str:
    return card_state(rows) + " face-up" * any(row.face_up and row.state != "out" for row in rows)


def drawn(rows: Sequence[Row]) -> object:
    """Changes whenever these rows must be drawn again."""
    return [(WithoutFlags(row), row.state == "out") for row in rows]


def deal_mark(seen: View, row: Row) -> str:
    """Changes when a new card arrives, as far as the viewer can tell, so that the page can show it dealt."""
    if not row.dealt:
        return ""
    each_round = seen.round if seen.settings.redeal == "round" and row.fixed is None else ""
    return f"{each_round}/{'' if seen.face_down else row.value}"
