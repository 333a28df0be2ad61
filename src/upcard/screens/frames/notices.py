"""What waits for the GM's answer: reminders, a roll, seats' requests, and trouble with the cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from upcard.play.requests import Request
from upcard.rules.moves import AnswerReminder, may
from upcard.rules.table import Offer, Table
from upcard.screens.frames.frame import Frame, Piece
from upcard.screens.table_views import TableViews
from upcard.views.reminders import ReminderView
from upcard.views.roll import RollView
from upcard.views.rows import Row
from upcard.views.view import Known
from upcard.wording import phrases


class _NoticePiece(Piece):
    template = "pieces/notices"


class Requests(_NoticePiece):
    requests: Sequence[tuple[Request, Sequence[str]]]
    """Each with all that the present holder's phone plays."""


class Notices(_NoticePiece):
    names: Mapping[str, str]
    disputes: Sequence[tuple[str, str]]
    offers: Sequence[Offer]
    awaited: Sequence[str]
    players_see: str
    """During a hidden turn, what the players' screens say."""
    lingering: Sequence[str]
    won: bool


class Reminders(_NoticePiece):
    reminders: Sequence[ReminderView]


class Rolled(Piece):
    template = "pieces/roll"

    roll: RollView | None
    names: Mapping[str, str] = {}


def add_notices(frame: Frame, views: TableViews, rows: Mapping[str, Row]) -> None:
    seen, seating, table = views.gm_view, views.seating, views.saved.table
    requests = [
        (each, [one.label for one in seating.characters(seating.holders.get(each.who or "", 0), table)])
        for each in views.requests
    ]
    frame.add("requests", Requests(requests))
    frame.add("reminders", Reminders([_answerable(table, each) for each in seen.reminders]))
    frame.add(
        "roll", Rolled(seen.roll, {id: row.name for id, row in rows.items()}) if seen.roll else Rolled(None)
    )

    real = [row for row in seen.combatants if row.needs_card and not row.undrawn]
    awaited = list(map(phrases.together, phrases.sharing(real)))
    players_see = phrases.turn(views.players_view) if seen.up_id and rows[seen.up_id].hidden else ""
    names = _names(seen, rows) if seen.disputes or seen.offers else {}
    frame.add(
        "notices", Notices(names, seen.disputes, seen.offers, awaited, players_see, seen.lingering, seen.won)
    )


def _names(seen: Known, rows: Mapping[str, Row]) -> dict[str, str]:
    pairs = (*seen.disputes, *((each.by, each.to) for each in seen.offers))
    return {who: rows[who].name for pair in pairs for who in pair}


def _answerable(table: Table, reminder: ReminderView) -> ReminderView:
    """A lair waits for a turn that it cannot interrupt, and so does its button."""
    waits = reminder.kind == "lair" and not may(table, AnswerReminder(reminder.id))
    return replace(reminder, yes=None) if waits else reminder
