"""Whose turn it is, and the cards: the part of a screen that everyone has."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from upcard.cards.deck import Deck
from upcard.rules.terms import Edition
from upcard.screens.frames.frame import Frame, Piece
from upcard.views.rows import Row
from upcard.views.view import Known
from upcard.wording import phrases

_IN_THE_HEADLINE = {"up", "done", "round-complete"}
"""The kinds of event that a screen shows without a line of news."""

_ID = attrgetter("id")


class Deal(Struct, frozen=True):
    """What the cards that are on the table have in common."""

    deck: Deck
    face_down: bool
    round: int | None
    """Where each round has a deal of its own."""

    @classmethod
    def of(cls, seen: Known) -> Self:
        return cls(
            seen.settings.deck, seen.face_down, seen.round if seen.settings.redeal == "round" else None
        )

    def mark(self, row: Row) -> str:
        """Changes when the viewer can tell that a new card has come, so that the page shows it dealt."""
        if not row.dealt:
            return ""
        each_round = self.round if self.round is not None and row.fixed is None else ""
        return f"{each_round}/{'' if self.face_down else row.value}"


class _CardsPiece(Piece):
    template = "pieces/cards"


class Theme(_CardsPiece):
    theme: str


class Turn(_CardsPiece):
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


class Legend(_CardsPiece):
    rows: Sequence[Row]
    edition: Edition


def add_board(frame: Frame, seen: Known, name: str, *, gm: bool) -> None:
    settings = seen.settings
    frame.add("theme", Theme(settings.theme))
    frame.texts["name"] = name
    frame.add("turn", Turn(seen.round, seen.up, seen.up_id, phrases.turn(seen), phrases.coming(seen)))
    frame.flags["screen"] = _screen_flags(seen)
    deal = Deal.of(seen)
    frame.lists["spread"] = tuple(
        frame.section(f"p-{rows[0].id}", _add_place, rows, deal, gm, seen.next_id in map(_ID, rows))
        for rows in phrases.sharing(seen.combatants)
    )
    clash = [row for who in seen.clash for row in seen.combatants if row.id == who] if seen.clash[1:] else []
    frame.add("showdown", Showdown(clash, settings.deck), (settings.deck, drawn(clash)))


def _add_place(frame: Frame, id: str, rows: Sequence[Row], deal: Deal, gm: bool, coming: bool) -> None:
    mark = deal.mark(rows[0])
    frame.flags[id] = card_flags(rows) + " next" * (coming and phrases.foremost(rows).state == "waiting")
    if len(rows) > 1:
        frame.flags.update((f"m-{row.id}", row.state) for row in rows)
    frame.add(id, Place(rows, deal.deck, mark, gm), (deal.deck, mark, drawn(rows)))


def add_public(frame: Frame, seen: Known, name: str) -> None:
    """What phones and the TV share: the board, the news, and what the marks on the cards mean."""
    add_board(frame, seen, name, gm=False)
    edition = seen.settings.edition
    frame.texts["news"] = news_but(seen, _IN_THE_HEADLINE)
    affected = [row for row in seen.combatants if row.effects and row.state != "out"]
    frame.add("legend", Legend(affected, edition), (edition, [(row.name, row.effects) for row in affected]))


def news_but(seen: Known, kinds: Collection[str]) -> str:
    return " ".join(
        [line for event, line in zip(seen.events, seen.news, strict=True) if event.kind not in kinds]
    )


def _screen_flags(seen: Known) -> str:
    settings = seen.settings
    return (
        f"{'fighting' if seen.round else 'resting'} back-{settings.back}"
        + " face-down" * seen.face_down
        + " cards-only" * settings.cards_only
        + " first-turn" * seen.just_dealt
    )


def card_flags(rows: Sequence[Row]) -> str:
    first = phrases.foremost(rows)
    face_up = any(row.face_up and row.state != "out" for row in rows)
    return first.state + " face-up" * face_up + " undrawn" * first.undrawn + " later" * first.later


def without_flags(row: Row) -> Row:
    """To compare rows by all but what flags carry."""
    return replace(row, state="waiting", done=False, face_up=False)


def drawn(rows: Sequence[Row]) -> object:
    """Changes whenever these rows must be drawn again."""
    return [(without_flags(row), row.state == "out") for row in rows]
