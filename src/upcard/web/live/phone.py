"""The part of a phone's screen that is its seat's alone. It is built from that seat's view."""

from upcard.rules.errors import UpcardError
from upcard.rules.moves import Act, EnterCard, Flip, may
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.views import own_rows
from upcard.store.keys import Key
from upcard.web.live.board import deal_mark, without_flags
from upcard.web.live.frames import Frame
from upcard.web.live.pickers import add_pickers
from upcard.web.live.views import TableViews
from upcard.wording import phrases


def may_enter(table: Table, who: str, viewer: Viewer) -> bool:
    try:
        EnterCard.check_may_enter(table, viewer.own(table, who), viewer)
    except UpcardError:
        return False
    return True


def seat_frame(views: TableViews, key: Key) -> Frame:
    frame, table, seen = Frame(), views.saved.table, views.players_view
    viewer, settings = views.seating.viewer(key), seen.settings
    own = own_rows(table, viewer) if viewer.owns else ()
    everyone = (*seen.combatants, *seen.away)
    names = {row.id: row.name for row in everyone}
    for row in own:
        can = {
            "act": row.state == "waiting" and may(table, Act(row.id), viewer),
            "flip": row.state == "acting" and may(table, Flip(row.id), viewer),
            "enter": settings.real_cards and may_enter(table, row.id, viewer),
            "trade": row.dealt and row.state in ("waiting", "acting", "paused"),
        }
        flags = [row.state, *(f"can-{verb}" for verb in can if can[verb]), *["face-up"] * row.face_up]
        id = f"h-{row.id}"
        frame.flags[id] = " ".join(flags + ["cutting-in"] * (can["act"] and bool(seen.up)))
        offers = [
            (each, names[each.by], names[each.to]) for each in seen.offers if row.id in (each.by, each.to)
        ]
        facts = (settings, deal_mark(seen, row), offers, any(each.id == row.id for each in seen.away))
        frame.put(id, "pieces/phone.hand", row, *facts, same=(without_flags(row), facts))
    frame.lists["hands"] = tuple(f"h-{row.id}" for row in own)
    up, coming = (names[who] if who in viewer.owns else None for who in (seen.up_id, seen.next_id))
    news = phrases.turn(seen) if own and seen.round and not (up or coming) else ""
    frame.put("call", "pieces/phone.call", up, None if up else coming, len(own) > 1, news)
    holders = views.seating.holders
    asked = {each.combatant for each in views.seating.requests if each.seat == key.id}
    others = [
        (row.name, row.id, "asked" if row.id in asked else "taken" if row.id in holders else "free")
        for row in everyone
        if row.side == "party" and row.id not in viewer.owns
    ]
    frame.put("party", "pieces/phone.party", sorted(others))
    frame.flags["seat"] = "seated" if own else "new"
    add_pickers(frame, own, seen.combatants)
    return frame
