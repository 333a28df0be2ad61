"""What each kind of screen shows. Players' screens are built from players' views, and never see the table."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from operator import attrgetter

from upcard.play import phrases
from upcard.play.seats import Seating
from upcard.rules.errors import UpcardError
from upcard.rules.moves import Act, EnterCard, Flip, may
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.rules.views import Row, View, own_rows, view
from upcard.store.history import Saved
from upcard.store.keys import Key
from upcard.web.addresses import Site
from upcard.web.frames import Frame

_STATES = ("acting", "paused", "waiting", "done", "out")
_still = attrgetter(*(each.name for each in fields(Row) if each.name not in ("state", "done", "face_up")))
"""All of a row but what its flags carry."""


class Moment:
    """A table at one moment. Each view and each shared frame is built once, and only if wanted."""

    def __init__(self, saved: Saved, seating: Seating, site: Site) -> None:
        self.saved, self.seating, self.site = saved, seating, site

    @cached_property
    def gm_view(self) -> View:
        return view(self.saved.table, GM)

    @cached_property
    def players_view(self) -> View:
        return view(self.saved.table, PLAYERS)

    def view_for(self, key: Key) -> View:
        viewer = self.seating.viewer(key)
        return (
            self.gm_view
            if viewer.gm
            else view(self.saved.table, viewer)
            if viewer.owns
            else self.players_view
        )

    def frame(self, part: str | Key) -> Frame:
        """One part of a screen: see `parts`."""
        if isinstance(part, Key):
            return _seat(self, part)
        if part == "gm":
            return _gm(self)
        if part == "public":
            return _felt(self.players_view, self.saved.name, gm=False)
        frame = Frame()
        invite = part == "tv" and self.seating.joining and not self.players_view.round
        code = self.seating.link("join") if invite else ""
        frame.put("invite", "tv.invite", self.site.address, code, code and self.site.link("join", code))
        return frame

    def whole(self, key: Key) -> Frame:
        whole = Frame()
        for part in parts(key):
            whole |= self.frame(part)
        return whole


def parts(key: Key) -> tuple[str | Key, ...]:
    """The parts of this key's screen. All but the GM's share the public part."""
    return ("gm",) if key.role == "gm" else ("public", key if key.role == "seat" else key.role)


def _felt(seen: View, name: str, *, gm: bool) -> Frame:
    """Whose turn it is, and the cards."""
    frame, settings = Frame(), seen.settings
    frame.put("name", "felt.name", name)
    frame.put("turn", "felt.turn", seen.round, seen.up, seen.up_id, seen.next, phrases.turn(seen))
    frame.flags["screen"] = f"{settings.way} {'fighting' if seen.round else 'resting'}"
    places = []
    for rows in phrases.sharing(seen.combatants):
        id = f"p-{rows[0].id}"
        state = min((row.state for row in rows), key=_STATES.index)
        face_up = any(row.face_up and row.state != "out" for row in rows)
        coming = any(row.id == seen.next_id for row in rows) and state == "waiting"
        frame.flags[id] = state + " face-up" * face_up + " next" * coming
        frame.flags.update((f"m-{row.id}", row.state) for row in rows if len(rows) > 1)
        deal = _deal(seen, rows[0])
        same = (settings.deck, deal, *map(_still, rows), *(row.state == "out" for row in rows))
        places.append(frame.put(id, "felt.place", rows, settings.deck, deal, gm, same=same))
    frame.lists["spread"] = tuple(places)
    clash = [row for who in seen.clash for row in seen.combatants if row.id == who]
    clash = clash if len(clash) > 1 else []
    frame.put(
        "showdown", "felt.showdown", clash, settings.deck, same=[(row.name, row.value) for row in clash]
    )
    return frame


def _deal(seen: View, row: Row) -> str:
    """Changes when a new card arrives, as far as the viewer can tell, so that the page can show it dealt."""
    if not row.dealt:
        return ""
    each_round = seen.round if seen.settings.redeal == "round" and row.fixed is None else ""
    return f"{each_round}/{'' if seen.settings.way == 'chaos' else row.value}"


def _pickers(frame: Frame, own: Sequence[Row], everyone: Sequence[Row]) -> None:
    """The lists in the hit point and effect dialogs, which stay on the page so as to open at once."""
    foes_first = sorted(own, key=lambda row: (row.side != "foe", _natural(row), row.id))
    targets = [(row.id, row.name, row.side == "foe") for row in foes_first]
    frame.put("hp-targets", "dialogs.targets", targets, True)
    frame.put("effect-targets", "dialogs.targets", targets, False)
    frame.put("whose", "dialogs.whose", [(row.id, row.name) for row in sorted(everyone, key=_natural)])


def _natural(row: Row) -> tuple[str, int]:
    kind, _, number = row.name.rpartition(" ")
    return (kind.casefold(), int(number)) if kind and number.isdecimal() else (row.name.casefold(), 0)


def _gm(moment: Moment) -> Frame:
    seen, seating = moment.gm_view, moment.seating
    frame = _felt(seen, moment.saved.name, gm=True)
    rows = {row.id: row for row in (*seen.combatants, *seen.away)}
    away, holders = {row.id for row in seen.away}, seating.holders
    friends: list[str] = []
    foes: list[str] = []
    for one in moment.saved.table.combatants:  # by seat, so that a line stays put under the GM's hand
        row, id = rows[one.id], f"l-{one.id}"
        frame.flags[id] = "away" if row.id in away else row.state
        facts = (row.id in away, row.id in holders)
        frame.put(id, "ledger.line", row, *facts, same=(_still(row), facts))
        (foes if row.side == "foe" else friends).append(id)
    frame.lists.update(friends=tuple(friends), foes=tuple(foes))
    frame.flags["screen"] += " empty" * (not rows)
    group = rows[seen.up_id].group or rows[seen.up_id].fixed == "hench" if seen.up_id else False
    won = bool(foes) and all(row.state == "out" for row in seen.combatants if row.side == "foe")
    frame.put("controls", "ledger.controls", seen.round, seen.complete, bool(group), won)
    # The cards may have scrolled out of sight, so the news always ends with who is up.
    news = (*seen.news, f"{seen.up} is up.") if seen.up else seen.news
    frame.put("news", "ledger.news", tuple(dict.fromkeys(news)))
    frame.put("stock", "ledger.stock", seen.stock, seen.settings)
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
    front = phrases.turn(moment.players_view) if seen.up_id and rows[seen.up_id].hidden else ""
    frame.put("notices", "ledger.notices", requests, pairs, offers, cardless, front, seen.lingering)
    _pickers(frame, list(rows.values()), seen.combatants)
    return frame


def may_enter(table: Table, who: str, viewer: Viewer) -> bool:
    try:
        EnterCard.check_may_enter(table, viewer.own(table, who), viewer)
    except UpcardError:
        return False
    return True


def _seat(moment: Moment, key: Key) -> Frame:
    frame, table, seen = Frame(), moment.saved.table, moment.players_view
    viewer, settings = moment.seating.viewer(key), seen.settings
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
        facts = (settings, _deal(seen, row), offers, any(each.id == row.id for each in seen.away))
        frame.put(id, "phone.hand", row, *facts, same=(_still(row), facts))
    frame.lists["hands"] = tuple(f"h-{row.id}" for row in own)
    up, coming = (names[who] if who in viewer.owns else None for who in (seen.up_id, seen.next_id))
    news = phrases.turn(seen) if own and seen.round and not (up or coming) else ""
    frame.put("call", "phone.call", up, None if up else coming, len(own) > 1, news)
    holders = moment.seating.holders
    asked = {each.combatant for each in moment.seating.requests if each.seat == key.id}
    others = [
        (row.name, row.id, "asked" if row.id in asked else "taken" if row.id in holders else "free")
        for row in everyone
        if row.side == "party" and row.id not in viewer.owns
    ]
    frame.put("party", "phone.party", sorted(others))
    frame.flags["seat"] = "seated" if own else "new"
    _pickers(frame, own, seen.combatants)
    return frame
