"""What one viewer knows of a table. A view is built up from what may be known; nothing is struck out."""

from dataclasses import dataclass
from typing import Any

from upcard.rules.combatant import Combatant
from upcard.rules.dealing import disputes
from upcard.rules.events import Event
from upcard.rules.news import news
from upcard.rules.reminder_views import ReminderView, reminders
from upcard.rules.rolls import RollResult
from upcard.rules.rows import EffectView, Row, Rows
from upcard.rules.settings import Settings
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import GM, Viewer
from upcard.rules.ways import awaited, clashing, way_of

__all__ = ["EffectView", "ReminderView", "Row", "View", "own_rows", "reminders", "view", "view_of"]


@dataclass(slots=True)
class View:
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
    away: tuple[Row, ...] = ()
    clash: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    stock: int | None = None
    disputes: tuple[tuple[str, str], ...] = ()
    """Pairs of ids who claim one real card."""
    lingering: tuple[str, ...] = ()
    """Effects that players have seen end, but which last through the hidden turn that is up."""
    reminders: tuple[ReminderView, ...] = ()
    roll: RollResult | None = None
    waves: tuple[Row, ...] = ()
    won: bool = False
    """There are foes, and all of them are out."""
    events: tuple[Event, ...] = ()
    """For the GM, what the last move did. For players, the last thing that they saw happen."""
    news: tuple[str, ...] = ()
    """The events in words."""


def view(table: Table, viewer: Viewer = GM) -> View:
    return view_of(Rows(table, viewer))


def view_of(rows: Rows) -> View:
    table, viewer = rows.table, rows.viewer
    seen = [c for c in (table.present if way_of(table).face_down else table.order) if viewer.sees(table, c)]
    up, following = rows.up, _next(table, viewer)
    way, events = way_of(table), table.events if viewer.gm else table.players_events
    return View(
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
        away=tuple(rows.row(one) for one in table.combatants if one.away and not one.wave),
        clash=tuple(one.id for one in clashing(table, viewer)),
        offers=tuple(
            o for o in table.offers if all(viewer.sees(table, table.by_id[c]) for c in (o.by, o.to))
        ),
        reminders=reminders(table, viewer),
        events=events,
        news=news(events),
        **(_for_the_gm(rows) if viewer.gm else {}),
    )


def _for_the_gm(rows: Rows) -> dict[str, Any]:
    table = rows.table
    foes = [one for one in table.combatants if one.side == "foe" and not one.lair]
    return {
        "stock": table.settings.deck.size - len({hand.card for hand in table.hands}) - len(table.spares),
        "disputes": tuple(
            (table.groups[a.group][0].id, table.groups[b.group][0].id) for a, b in disputes(table)
        ),
        "lingering": _lingering(table),
        "roll": table.roll,
        "waves": tuple(rows.row(one) for one in table.combatants if one.wave),
        "won": table.round > 0 and bool(foes) and all(one.out for one in foes),
    }


def own_rows(table: Table, viewer: Viewer) -> tuple[Row, ...]:
    """The rows of a player's own combatants: all that their view adds to what every player knows."""
    rows = Rows(table, viewer)
    return tuple(rows.row(one) for one in table.combatants if viewer.plays(one) and viewer.sees(table, one))


def _next(table: Table, viewer: Viewer) -> Combatant | None:
    """Who will be up once the present turn ends, where that is known."""
    if not table.round or awaited(table, hidden=viewer.gm):
        return None
    queue = [one for one in way_of(table).queue(table) if viewer.sees(table, one)]
    visible = table.stack(hidden=False)
    hidden = table.stack(hidden=True) if viewer.gm else []
    if len(hidden) == 1 and visible:
        due = next((one for one in queue if one.hidden and table.outranks(one, visible[0])), None)
        return due or visible[-1]
    under_way = visible + hidden
    return under_way[-2] if len(under_way) > 1 else next(iter(queue), None)


def _lingering(table: Table) -> tuple[str, ...]:
    held_back = (turn for turn in table.turns if turn.held_back)
    lapsed = [effect for turn in held_back for effect in turn.lapsed if effect.on in table.by_id]
    return tuple(f"{table.by_id[effect.on].label}: {effect.text}" for effect in lapsed)
