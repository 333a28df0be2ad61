"""What one viewer knows of a table, and may do at it."""

from dataclasses import dataclass, field
from typing import Any

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import Event
from upcard.rules.events.sentences import news
from upcard.rules.rounds.order import awaited, clashing, queue, way_of
from upcard.rules.settings import Settings
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import GM, Viewer
from upcard.views.allowed import allowed, allowed_for
from upcard.views.reminders import ReminderView, reminders
from upcard.views.roll import RollView, roll_view
from upcard.views.rows import Row, Rows


@dataclass
class Known:
    """A live screen is drawn from this, and asks what is allowed only for the buttons that it shows."""

    settings: Settings
    round: int
    """0 between fights."""
    up: str | None
    up_id: str | None
    next: str | None
    next_id: str | None
    complete: bool
    """Everyone is done, and the table waits for the new round."""
    combatants: tuple[Row, ...]
    face_down: bool = False
    """Cards start face down, and a clash is how they are compared."""
    by_the_cards: bool = True
    """The cards alone say who is up."""
    started: bool = False
    """A turn has ended in this round."""
    just_dealt: bool = False
    """The cards were dealt for this round, and no turn has ended since."""
    away: tuple[Row, ...] = ()
    clash: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    stock: int | None = None
    disputes: tuple[tuple[str, str], ...] = ()
    """Pairs of ids who claim one real card."""
    lingering: tuple[str, ...] = ()
    """Effects that players have seen end, but which last through the hidden turn that is up."""
    reminders: tuple[ReminderView, ...] = ()
    roll: RollView | None = None
    waves: tuple[Row, ...] = ()
    won: bool = False
    """There are foes, and all of them are out."""
    events: tuple[Event, ...] = ()
    """For the GM, what the last move did. For players, the last thing that they saw happen."""
    news: tuple[str, ...] = ()
    """The events in words."""


@dataclass
class View(Known):
    may: tuple[str, ...] = ()
    """Those of the moves that need no choice which are open to the viewer, by their names in JSON."""
    may_for: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Likewise, by id, for each combatant whom the viewer plays."""


def view(table: Table, viewer: Viewer = GM) -> View:
    own = (one for one in table.combatants if viewer.plays(one) and viewer.sees(table, one))
    return View(
        **vars(known(table, viewer)),
        may=allowed(table, viewer),
        may_for={one.id: allowed_for(table, viewer, one.id) for one in own},
    )


def known(table: Table, viewer: Viewer) -> Known:
    rows = Rows(table, viewer)
    seen = [c for c in (table.present if way_of(table).face_down else table.order) if viewer.sees(table, c)]
    up, following = rows.up, _next(table, viewer)
    way, events = way_of(table), viewer.events(table)
    return Known(
        settings=table.settings,
        round=table.round,
        up=viewer.calls(up) if up else None,
        up_id=up.id if up else None,
        next=viewer.calls(following) if following else None,
        next_id=following.id if following else None,
        complete=table.round > 0 and all(one.done or one.out for one in seen),
        combatants=tuple(map(rows.row, seen)),
        face_down=way.face_down,
        by_the_cards=way.by_the_cards,
        started=table.started,
        just_dealt=table.just_dealt,
        away=tuple(rows.row(one) for one in table.combatants if one.away and not one.wave),
        clash=tuple(one.id for one in clashing(table, viewer)),
        offers=table.offers and _offers(table, viewer),
        reminders=reminders(table, viewer),
        events=events,
        news=news(events),
        **(_for_the_gm(rows) if viewer.gm else {}),
    )


def _offers(table: Table, viewer: Viewer) -> tuple[Offer, ...]:
    return tuple(it for it in table.offers if all(viewer.sees(table, table.by_id[c]) for c in (it.by, it.to)))


def _for_the_gm(rows: Rows) -> dict[str, Any]:
    table = rows.table
    foes_out = [one.out for one in table.combatants if one.side == "foe" and not one.lair]
    return {
        "stock": table.settings.deck.size - len({hand.card for hand in table.hands}) - len(table.spares),
        "disputes": tuple(
            (table.groups[a.group][0].id, table.groups[b.group][0].id) for a, b in table.piles.disputes
        ),
        "lingering": _lingering(table),
        "roll": table.roll and roll_view(table, table.roll),
        "waves": tuple(rows.row(one) for one in table.combatants if one.wave),
        "won": table.round > 0 and bool(foes_out) and all(foes_out),
    }


def own_rows(table: Table, viewer: Viewer) -> tuple[Row, ...]:
    """The rows of a player's own combatants: all that their view adds to what every player knows."""
    rows = Rows(table, viewer)
    return tuple([rows.row(one) for one in rows.plays.values() if viewer.sees(table, one)])


def _next(table: Table, viewer: Viewer) -> Combatant | None:
    """Who will be up once the present turn ends, where that is known."""
    if not table.round or awaited(table, hidden=viewer.gm):
        return None
    coming = (one for one in queue(table) if viewer.sees(table, one))
    visible = table.stack(hidden=False)
    hidden = table.stack(hidden=True) if viewer.gm else []
    if len(hidden) == 1 and visible:
        due = next((one for one in coming if one.hidden and table.outranks(one, visible[0])), None)
        return due or visible[-1]
    under_way = visible + hidden
    return under_way[-2] if len(under_way) > 1 else next(coming, None)


def _lingering(table: Table) -> tuple[str, ...]:
    return tuple(
        f"{table.by_id[effect.on].label}: {effect.text}"
        for turn in table.turns
        if turn.held_back
        for effect in turn.lapsed
        if effect.on in table.by_id
    )
