"""The part of a phone's screen that is its seat's alone. It is built from that seat's view."""

from collections.abc import Sequence

from msgspec.structs import replace

from upcard.play import Key, Seating
from upcard.play.requests import Request
from upcard.rules.errors import UpcardError
from upcard.rules.moves import Act, EnterCard, Flip, may
from upcard.rules.settings import Settings
from upcard.rules.stat_block import StatBlock
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import Viewer
from upcard.rules.views import ReminderView, Row, View, reminders
from upcard.web.live.board import Deal, card_flags, drawn
from upcard.web.live.frames import Frame, Piece
from upcard.web.live.pickers import add_pickers
from upcard.web.live.views import TableViews
from upcard.wording import phrases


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
    waiting: Sequence[tuple[str, str]]
    """Each request's id, and whom it is about."""
    answer: str | None


def may_enter(table: Table, who: str, viewer: Viewer) -> bool:
    try:
        EnterCard.check_may_enter(table, viewer.own(table, who), viewer)
    except UpcardError:
        return False
    return True


def add_seat(frame: Frame, views: TableViews, key: Key) -> None:
    viewer = views.seating.viewer(key)
    own = views.own_rows(viewer)
    due = reminders(views.saved.table, viewer) if own else ()
    frame.lists["hands"] = tuple([_hand(frame, views, viewer, rows, due) for rows in phrases.sharing(own)])
    frame.flags["seat"] = "seated" if own else "new"
    _add_call(frame, views.players_view, own)
    if not (views.only_turns and frame.keep("seating", "pickers")):
        frame.section("seating", _add_seating, key, views.seating, views.requests, views.heroes)
        add_pickers(frame, own, views.players_targets)


def _add_call(frame: Frame, seen: View, own: Sequence[Row]) -> None:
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
        {row.kind: table.stat_blocks[row.stat_block] for row in rows if row.stat_block},
    )
    able = [_able(table, seen, viewer, row) for row in rows]
    cutting_in = " can-act" in able and bool(seen.up) and not seen.face_down
    enters = seen.settings.real_cards and may_enter(table, first.id, viewer)
    return frame.section(f"h-{first.id}", _add_hand, hand, able, cutting_in, enters)


def _able(table: Table, seen: View, viewer: Viewer, row: Row) -> str:
    if row.state == "acting" and may(table, Flip(row.id), viewer):
        return " can-flip"
    if row.state == "waiting" and not seen.by_the_cards and may(table, Act(row.id), viewer):
        return " can-act"
    return ""


def _add_hand(frame: Frame, id: str, hand: Hand, able: list[str], cutting_in: bool, enters: bool) -> None:
    rows, first = hand.rows, hand.rows[0]
    frame.flags.update((f"o-{row.id}", row.state + can) for row, can in zip(rows, able, strict=True))
    to_come = any(row.state not in ("done", "out") for row in rows)
    frame.flags[id] = (
        card_flags(rows)
        + "".join(sorted(set(able)))
        + " cutting-in" * cutting_in
        + (" can-change" if first.dealt else " can-enter") * enters
        + " to-come" * to_come
        + " can-swap" * (to_come and first.card is not None)
    )
    frame.add(id, hand, (replace(hand, rows=()), drawn(rows)))


def _add_seating(
    frame: Frame, _: str, key: Key, seating: Seating, requests: list[Request], heroes: list[tuple[str, str]]
) -> None:
    asked = [each for each in requests if each.seat == key.id]
    waiting = [(each.id, each.name) for each in asked]
    frame.add("requests", Requests(seating.phone(key.id), waiting, seating.notices.get(key.id)))
    spoken_for = seating.viewer(key).owns.union(each.who for each in asked if each.who)
    others = [each for each in heroes if each[1] not in spoken_for]
    free = [each for each in others if each[1] not in seating.holders]
    frame.add("party", Party(free, [each for each in others if each not in free]))
