"""The part of a phone's screen that is its seat's alone. It is built from that seat's view."""

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec.structs import replace

from upcard.play import Key, Seating
from upcard.play.requests import Request
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.settings import Settings
from upcard.rules.table import Offer
from upcard.rules.viewer import Viewer
from upcard.screens.frames.board import Deal, card_flags, drawn
from upcard.screens.frames.drawing import add_drawing
from upcard.screens.frames.frame import Frame, Piece
from upcard.screens.frames.pickers import add_pickers
from upcard.screens.table_views import TableViews
from upcard.views.allowed import allowed_for
from upcard.views.reminders import ReminderView, reminders
from upcard.views.rows import Row
from upcard.views.view import Known, own_rows
from upcard.wording import phrases

_OF_A_TURN = ("flip", "act", "act-later", "step-in")


class _PhonePiece(Piece):
    template = "pieces/phone"


class Hand(_PhonePiece):
    """One card, and those of this seat who share it."""

    rows: Sequence[Row]
    settings: Settings
    face_down: bool
    deal: str
    away: bool
    offers: Sequence[tuple[Offer, str]]
    """Each with the name of the one at its other end."""
    reminders: Sequence[ReminderView]
    stat_blocks: dict[str, StatBlock]


class Party(_PhonePiece):
    free: Sequence[tuple[str, str]]
    """Names and ids."""
    taken: Sequence[tuple[str, str]]


class Requests(_PhonePiece):
    """What this seat has asked the GM, and the last answer."""

    phone: str
    waiting: Sequence[tuple[str, str, bool]]
    """Each request's id, what it is about, and whether it is a hit."""
    answer: str | None


def add_seat(frame: Frame, views: TableViews, key: Key) -> None:
    viewer = views.seating.viewer(key)
    own = own_rows(views.saved.table, viewer)
    due = reminders(views.saved.table, viewer) if own else ()
    frame.lists["hands"] = tuple([_hand(frame, views, viewer, rows, due) for rows in phrases.sharing(own)])
    frame.flags["seat"] = "seated" if own else "new"
    frame.flags["take-back"] = "allowed" * (key.id in views.saved.may_take_back)
    _add_call(frame, views.players_view, own)
    frame.section("seating", _add_seating, key, views.seating, views.requests, views.heroes)
    add_drawing(frame, own, wanted=views.players_view.settings.drawing == "phones", shared=False)
    add_pickers(frame, own, views.players_targets)


def _add_call(frame: Frame, seen: Known, own: Sequence[Row]) -> None:
    """The banner at the top: "You're up!", or else whose turn it is."""
    ids = [row.id for row in own]
    state = frame.flags["call"] = "up" if seen.up_id in ids else "next" if seen.next_id in ids else ""
    name = f", {seen.up if state == 'up' else seen.next}" if own[1:] else ""
    frame.texts["own-turn"] = state and f"You’re {state}{name}" + "!" * (state == "up")
    others = own and not state
    frame.texts["other-name"] = (seen.up or "") if others else ""
    frame.texts["other-turn"] = (" is up" if seen.up else phrases.turn(seen)) if others else ""


def _hand(
    frame: Frame, views: TableViews, viewer: Viewer, rows: Sequence[Row], due: Sequence[ReminderView]
) -> str:
    table, seen, first = views.saved.table, views.players_view, rows[0]
    ids = {row.id for row in rows}
    hand = Hand(
        rows,
        seen.settings,
        seen.face_down,
        Deal.of(seen).mark(first),
        table.by_id[first.id].away,
        [
            (each, table.by_id[each.by if each.to in ids else each.to].shown)
            for each in seen.offers
            if each.to in ids or each.by in ids
        ],
        [each for each in due if each.who_id in ids],
        {row.form or row.kind: table.stat_blocks[row.stat_block] for row in rows if row.stat_block},
    )
    buttons = _buttons(seen, rows)
    may = [allowed_for(table, viewer, row.id, buttons) if buttons else () for row in rows]
    return frame.section(f"h-{first.id}", _add_hand, hand, may, bool(seen.up) and not seen.face_down)


def _buttons(seen: Known, rows: Sequence[Row]) -> list[str]:
    """The moves that a hand shows if they are allowed."""
    buttons = ["flip", "act-later"] if any(row.state == "acting" for row in rows) else []
    if any(row.later for row in rows):
        buttons.append("step-in")
    if not seen.by_the_cards:
        buttons.append("act")
    if seen.settings.real_cards:
        buttons.append("enter-card")
    if seen.face_down:
        buttons.append("clash")
    return buttons


def _add_hand(frame: Frame, id: str, hand: Hand, may: list[tuple[str, ...]], cuts_in: bool) -> None:
    rows, first = hand.rows, hand.rows[0]
    for row, each in zip(rows, may, strict=True):
        frame.flags[f"o-{row.id}"] = row.state + _turn_flags(each)
    any_may = set(chain(*may))
    frame.flags[id] = (
        card_flags(rows)
        + _turn_flags(any_may)
        + " cutting-in" * (cuts_in and "act" in any_may)
        + (" can-change" if first.dealt else " can-enter") * ("enter-card" in may[0])
        + " can-clash" * ("clash" in any_may)
    )
    frame.add(id, hand, (replace(hand, rows=()), drawn(rows)))


def _turn_flags(may: Collection[str]) -> str:
    return "".join([f" can-{name}" for name in _OF_A_TURN if name in may])


def _add_seating(
    frame: Frame, _: str, key: Key, seating: Seating, requests: list[Request], heroes: list[tuple[str, str]]
) -> None:
    asked = [each for each in requests if each.seat == key.id]
    waiting = [(each.id, each.name, bool(each.damage)) for each in asked]
    frame.add("requests", Requests(seating.phone(key.id), waiting, seating.notices.get(key.id)))
    spoken_for = seating.viewer(key).owns.union(each.who for each in asked if each.who)
    others = [each for each in heroes if each[1] not in spoken_for]
    free = [each for each in others if each[1] not in seating.holders]
    frame.add("party", Party(free, [each for each in others if each not in free]))
