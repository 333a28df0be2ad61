"""The GM's screen."""

from upcard.web.live.board import board, without_flags
from upcard.web.live.frames import Frame
from upcard.web.live.pickers import add_pickers
from upcard.web.live.views import TableViews
from upcard.wording import phrases


def gm_frame(views: TableViews) -> Frame:
    seen, seating = views.gm_view, views.seating
    frame = board(seen, views.saved.name, gm=True)
    rows = {row.id: row for row in (*seen.combatants, *seen.away)}
    away, holders = {row.id for row in seen.away}, seating.holders
    friends: list[str] = []
    foes: list[str] = []
    for one in views.saved.table.combatants:  # by seat, so that a line stays put under the GM's hand
        row, id = rows[one.id], f"l-{one.id}"
        frame.flags[id] = "away" if row.id in away else row.state
        facts = (row.id in away, row.id in holders)
        frame.put(id, "pieces/gm.line", row, *facts, same=(without_flags(row), facts))
        (foes if row.side == "foe" else friends).append(id)
    frame.lists.update(friends=tuple(friends), foes=tuple(foes))
    frame.flags["screen"] += " empty" * (not rows)
    group = rows[seen.up_id].group or rows[seen.up_id].fixed == "hench" if seen.up_id else False
    won = bool(foes) and all(row.state == "out" for row in seen.combatants if row.side == "foe")
    frame.put("controls", "pieces/gm.controls", seen.round, seen.complete, bool(group), won)
    # The cards may have scrolled out of sight, so the news always ends with who is up.
    news = (*seen.news, f"{seen.up} is up.") if seen.up else seen.news
    frame.put("news", "pieces/gm.news", tuple(dict.fromkeys(news)))
    frame.put("stock", "pieces/gm.stock", seen.stock, seen.settings)
    names = {id: row.name for id, row in rows.items()}
    cardless = [
        (each[0].id, phrases.together(each))
        for each in (phrases.sharing(seen.combatants) if seen.round else [])
        if not any(row.dealt or row.state == "out" for row in each)
    ]
    requests = [
        (
            claim,
            names[claim.combatant],
            [names[w] for w, seat in holders.items() if seat == old and w in names],
        )
        for claim in seating.requests
        if claim.combatant in names
        for old in [holders.get(claim.combatant)]
    ]
    pairs = [[(who, names[who]) for who in pair] for pair in seen.disputes]
    offers = [(offer, names[offer.by], names[offer.to]) for offer in seen.offers]
    front = phrases.turn(views.players_view) if seen.up_id and rows[seen.up_id].hidden else ""
    frame.put("notices", "pieces/gm.notices", requests, pairs, offers, cardless, front, seen.lingering)
    add_pickers(frame, list(rows.values()), seen.combatants)
    return frame
