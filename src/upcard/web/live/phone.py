"""The part of a phone's screen that is its seat's alone. It is built from that seat's view."""

from collections.abc import Collection, Sequence

from upcard.play import Key
from upcard.rules.errors import UpcardError
from upcard.rules.moves import Act, EnterCard, Flip, may
from upcard.rules.settings import Settings
from upcard.rules.stat_block import StatBlock
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import Viewer
from upcard.rules.views import ReminderView, Row, View, reminders
from upcard.web.live.board import card_flags, deal_mark, drawn
from upcard.web.live.frames import Frame, Piece
from upcard.web.live.pickers import add_pickers, targets_of
from upcard.web.live.views import TableViews
from upcard.wording import phrases


class _PhonePiece(Piece):
    template = "pieces/phone"


class Call(_PhonePiece):
    """The banner at the top: "You're up!", or else whose turn it is."""

    shared = True

    up: str | None
    next: str | None
    several: bool
    otherwise: str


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


def seat_frame(views: TableViews, key: Key) -> Frame:
    frame, table, seen = Frame(), views.saved.table, views.players_view
    viewer = views.seating.viewer(key)
    own = views.own_rows(viewer)
    due = reminders(table, viewer) if own else ()
    frame.lists["hands"] = tuple(_add_hand(frame, views, viewer, rows, due) for rows in phrases.sharing(own))
    frame.flags["seat"] = "seated" if own else "new"
    frame.add("call", _call(seen, own))
    _add_seating(frame, views, key, viewer)
    add_pickers(frame, views, key.id, own, views.reused("players", targets_of, seen.combatants))
    return frame


def _call(seen: View, own: Sequence[Row]) -> Call:
    ids = {row.id for row in own}
    up = seen.up if seen.up_id in ids else None
    coming = seen.next if seen.next_id in ids and not up else None
    return Call(up, coming, len(own) > 1, phrases.turn(seen) if own and not (up or coming) else "")


def _add_hand(
    frame: Frame, views: TableViews, viewer: Viewer, rows: Sequence[Row], due: Sequence[ReminderView]
) -> str:
    table, seen, first = views.saved.table, views.players_view, rows[0]
    id, ids, able = f"h-{first.id}", {row.id for row in rows}, set()
    for row in rows:
        can = ""
        if row.state == "acting" and may(table, Flip(row.id), viewer):
            can = " can-flip"
        elif row.state == "waiting" and not seen.by_the_cards and may(table, Act(row.id), viewer):
            can = " can-act"
        frame.flags[f"o-{row.id}"] = row.state + can
        able.add(can)
    to_come = any(row.state not in ("done", "out") for row in rows)
    enters = seen.settings.real_cards and may_enter(table, first.id, viewer)
    frame.flags[id] = (
        card_flags(rows)
        + "".join(sorted(able))
        + " cutting-in" * (" can-act" in able and bool(seen.up) and not seen.face_down)
        + (" can-change" if first.dealt else " can-enter") * enters
        + " to-come" * to_come
        + " can-swap" * (to_come and first.card is not None)
    )
    facts = (
        seen.settings,
        seen.face_down,
        deal_mark(seen, first),
        any(each.id == first.id for each in seen.away),
        [
            (each, table.by_id[each.by if each.to in ids else each.to].shown)
            for each in seen.offers
            if each.to in ids or each.by in ids
        ],
        [each for each in due if each.who_id in ids],
    )
    blocks = {row.kind: table.stat_blocks[row.stat_block] for row in rows if row.stat_block}
    return frame.add(id, Hand(rows, *facts, blocks), (facts, drawn(rows)))


def _add_seating(frame: Frame, views: TableViews, key: Key, viewer: Viewer) -> None:
    seating, seen = views.seating, views.players_view
    asked = [each for each in views.requests if each.seat == key.id]
    waiting = [(each.id, each.name) for each in asked]
    frame.add("requests", Requests(seating.phone(key.id), waiting, seating.notices.get(key.id)))
    spoken_for = viewer.owns.union(each.who for each in asked if each.who)
    heroes = views.reused("players", _heroes, seen.combatants, seen.away)
    frame.add("party", views.reused(key.id, _party, heroes, spoken_for, seating.holders))


def _heroes(present: Sequence[Row], away: Sequence[Row]) -> list[tuple[str, str]]:
    return sorted((row.name, row.id) for row in (*present, *away) if row.side == "party" and not row.owner)


def _party(heroes: list[tuple[str, str]], spoken_for: Collection[str], taken: Collection[str]) -> Party:
    others = [each for each in heroes if each[1] not in spoken_for]
    return Party(
        [each for each in others if each[1] not in taken], [each for each in others if each[1] in taken]
    )
