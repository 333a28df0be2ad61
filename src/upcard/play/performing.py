"""The one way in for every front end: check who asks, and carry out their move or command once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from upcard.play import moving, seats
from upcard.play.commands import Command
from upcard.play.naming import with_ids
from upcard.play.seats import Seating
from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.errors import DeckTooSmall, Forbidden, TooLate, Unreadable, UpcardError
from upcard.rules.joining import party_by_name
from upcard.rules.make_room import RoomChoice
from upcard.rules.moves import Join, Move
from upcard.rules.viewer import GM
from upcard.rules.words import fold
from upcard.store import history, keys
from upcard.store.database import Database
from upcard.store.errors import StoreError
from upcard.store.history import Saved
from upcard.store.keys import Key

Action = Move | Command


class NeedsRoom(DeckTooSmall):
    """Too few cards, with the values of `make_room` that would be enough."""

    def __init__(self, refusal: DeckTooSmall, ways: list[RoomChoice]) -> None:
        super().__init__(str(refusal), refusal.needed)
        self.ways = ways


@dataclass(frozen=True)
class Outcome:
    saved: Saved
    seating: Seating
    note: str | None = None
    """For the one who asked, where the view does not say it."""
    undoable: bool = False
    """A seat made a move, and may take it back until something else happens."""


def perform(
    db: Database,
    table_id: int,
    action: Action | Sequence[Move],
    key: Key | None = None,
    *,
    id: str | None = None,
    expires: float | None = None,
) -> Outcome:
    """Make a move, or several as one step, or run a command. Combatants go by id or by name.

    Without a `key`, the GM asks. With an `id`, it counts once however often it is sent. It is refused
    after `expires`, in seconds since 1970. A refusal is raised, and changes nothing.
    """
    require_player(key)
    if id is not None and not (len(id) <= limits.NAME and id.isascii() and id.isprintable()):
        raise Unreadable(f"A move's id is plain text of up to {limits.NAME} characters.")
    actions: Sequence[Action] = [action] if isinstance(action, Move | Command) else action
    try:
        return _once(db, table_id, actions, key, id and f"{key.id if key else 0}:{id}", expires)
    except DeckTooSmall as refusal:
        ways = get_args(RoomChoice) if hasattr(actions[-1], "make_room") else ()
        raise NeedsRoom(
            refusal, [way for way in ways if _works(db, table_id, actions, key, way)]
        ) from refusal


def require_player(key: Key | None) -> None:
    if key and key.role not in ("gm", "seat"):
        raise Forbidden("This link is only for watching.")


def _once(
    db: Database,
    table_id: int,
    actions: Sequence[Action],
    key: Key | None,
    id: str | None = None,
    expires: float | None = None,
) -> Outcome:
    with db.writing():
        was = Outcome(history.load(db, table_id), seats.seating(db, table_id))
        if key and key.id not in was.seating.valid:
            raise Forbidden("That key no longer opens this table.")
        if id and history.is_repeat(db, was.saved, id):
            return was
        if expires is not None and time.time() > expires:
            raise TooLate("That took too long to arrive, so it did not count. Try again.")
        return _carry_out(db, was, actions, key if key and key.role == "seat" else None)


def _carry_out(db: Database, was: Outcome, actions: Sequence[Action], seat: Key | None) -> Outcome:
    asker, id, first = was.seating.viewer(seat) if seat else GM, was.saved.id, actions[0]
    if seat and not all(each.for_players for each in actions):
        raise Forbidden("Only the GM can do that.")
    if isinstance(first, Join) and seat and (twin := _unplayed_twin(was, first)):
        from upcard.play.commands.seats import Claim

        claimed = _carry_out(db, was, [Claim(twin.id)], seat)
        return replace(claimed, note=f"{twin.shown} was already in the party, and is now yours.")
    if isinstance(first, Command):
        result = with_ids(first, was.saved.table, asker).run(db, was.saved, seat)
        if isinstance(result, Saved):
            return Outcome(result, seats.seating(db, id), " ".join(result.table.news))
        history.touch(db, id)
        return Outcome(history.load(db, id), seats.seating(db, id), result)
    saved = moving.make(db, was.saved, [each for each in actions if isinstance(each, Move)], asker)
    if isinstance(first, Join) and seat:
        for who in saved.table.by_id.keys() - was.saved.table.by_id.keys():
            keys.claim(db, seat.id, who, granted=True)
        return Outcome(saved, seats.seating(db, id))
    only_news = not seat and saved.version == was.saved.version
    return Outcome(saved, was.seating, " ".join(saved.table.news) if only_news else None)


def _unplayed_twin(was: Outcome, join: Join) -> Combatant | None:
    """The GM has often brought in the very sheet that a player then brings."""
    twins = party_by_name(was.saved.table).get(fold(join.entry.name), [])
    return twins[0] if len(twins) == 1 and twins[0].id not in was.seating.holders else None


class _Rehearsal(Exception):
    """Rolls back what was only being tried."""


def _works(db: Database, table_id: int, actions: Sequence[Any], key: Key | None, way: RoomChoice) -> bool:
    try:
        with db.writing():
            _once(db, table_id, [*actions[:-1], replace(actions[-1], make_room=way)], key)
            raise _Rehearsal
    except _Rehearsal:
        return True
    except StoreError:
        raise
    except UpcardError:
        return False
