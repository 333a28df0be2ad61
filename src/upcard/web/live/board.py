"""Whose turn it is, and the cards: the part of a screen that everyone has."""

from dataclasses import fields
from operator import attrgetter

from upcard.rules.views import Row, View
from upcard.web.live.frames import Frame
from upcard.wording import phrases

_STATES = ("acting", "paused", "waiting", "done", "out")
without_flags = attrgetter(
    *(each.name for each in fields(Row) if each.name not in ("state", "done", "face_up"))
)
"""All of a row but what its flags carry."""


def board(seen: View, name: str, *, gm: bool) -> Frame:
    """Whose turn it is, and the cards."""
    frame, settings = Frame(), seen.settings
    frame.put("name", "pieces/cards.name", name)
    frame.put("turn", "pieces/cards.turn", seen.round, seen.up, seen.up_id, seen.next, phrases.turn(seen))
    frame.flags["screen"] = f"{settings.way} {'fighting' if seen.round else 'resting'}"
    places = []
    for rows in phrases.sharing(seen.combatants):
        id = f"p-{rows[0].id}"
        state = min((row.state for row in rows), key=_STATES.index)
        face_up = any(row.face_up and row.state != "out" for row in rows)
        coming = any(row.id == seen.next_id for row in rows) and state == "waiting"
        frame.flags[id] = state + " face-up" * face_up + " next" * coming
        frame.flags.update((f"m-{row.id}", row.state) for row in rows if len(rows) > 1)
        deal = deal_mark(seen, rows[0])
        same = (settings.deck, deal, *map(without_flags, rows), *(row.state == "out" for row in rows))
        places.append(frame.put(id, "pieces/cards.place", rows, settings.deck, deal, gm, same=same))
    frame.lists["spread"] = tuple(places)
    clash = [row for who in seen.clash for row in seen.combatants if row.id == who]
    clash = clash if len(clash) > 1 else []
    frame.put(
        "showdown",
        "pieces/cards.showdown",
        clash,
        settings.deck,
        same=[(row.name, row.value) for row in clash],
    )
    return frame


def deal_mark(seen: View, row: Row) -> str:
    """Changes when a new card arrives, as far as the viewer can tell, so that the page can show it dealt."""
    if not row.dealt:
        return ""
    each_round = seen.round if seen.settings.redeal == "round" and row.fixed is None else ""
    return f"{each_round}/{'' if seen.settings.way == 'chaos' else row.value}"
