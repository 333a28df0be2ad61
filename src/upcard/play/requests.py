"""A move or errand that arrives as JSON with a key: read it, check who asks, and carry it out once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

import msgspec

from upcard.play import library, moving, seats
from upcard.play.errands import ERRANDS, Claim, Errand
from upcard.play.seats import Seating
from upcard.rules import limits
from upcard.rules.bonus import Bonus
from upcard.rules.combatant import Combatant
from upcard.rules.deck import Deck
from upcard.rules.errors import DeckTooSmall, Forbidden, Unreadable, UpcardError
from upcard.rules.joining import party_by_name
from upcard.rules.lineup import find, find_all
from upcard.rules.make_room import RoomChoice
from upcard.rules.moves import MOVES, Join, Move
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import fold, listed, one_line
from upcard.store import history, keys
from upcard.store.database import Database, StoreError
from upcard.store.exports import require_known
from upcard.store.history import Saved
from upcard.store.keys import Key

KINDS: dict[str, Any] = MOVES | ERRANDS
NAMING = ("who", "other", "whose", "saved")
"""The fields that take a combatant's id or name."""

_DEPTH = 4  # a move, its entries, one of them, its bonus, and the dice
_ID = re.compile("[0-9a-f]{12}")
_FIELDS = {name: {field.name for field in fields(kind)} for name, kind in KINDS.items()}


class NeedsRoom(DeckTooSmall):
    """Too few cards, with the values of `make_room` that would mend it."""

    def __init__(self, refusal: DeckTooSmall, ways: list[RoomChoice]) -> None:
        super().__init__(str(refusal), refusal.needed)
        self.ways = ways


@dataclass(frozen=True)
class Outcome:
    saved: Saved
    seating: Seating
    note: str | None = None
    """For the one who asked, where the view does not say it."""


def perform(db: Database, table_id: int, key: Key, request: Mapping[str, Any]) -> Outcome:
    with db.writing():
        saved, seating = history.load(db, table_id), seats.seating(db, table_id)
        if key.id not in seating.valid:
            raise Forbidden("That key no longer opens this table.")
        if key.role not in ("gm", "seat"):
            raise Forbidden("This link is only for watching.")
        id = request.get("id")
        if not (id is None or (isinstance(id, str) and len(id) <= limits.NAME and id.isascii())):
            raise Unreadable(f"A move's id is plain text of up to {limits.NAME} characters.")
        if id and history.is_repeat(db, saved, f"{key.id}:{id}"):
            return Outcome(saved, seating)
        asker = seating.viewer(key)
        deed = _read(db, saved.table, asker, request)
        try:
            with db.writing():
                return _carry_out(db, Outcome(saved, seating), key, deed)
        except DeckTooSmall as refusal:
            ways = get_args(RoomChoice) if hasattr(deed, "make_room") else ()
            raise NeedsRoom(refusal, [way for way in ways if _works(db, saved, key, deed, way)]) from refusal


def _carry_out(db: Database, was: Outcome, key: Key, deed: Move | Errand) -> Outcome:
    id = was.saved.id
    if isinstance(deed, Join) and key.role == "seat" and (twin := _unplayed_twin(was, deed)):
        claimed = _carry_out(db, was, key, Claim(twin.id))
        return replace(claimed, note=f"{twin.shown} was already in the party, and is now yours.")
    if isinstance(deed, Errand):
        note = deed.run(db, was.saved, key)
        history.touch(db, id)
        return Outcome(history.load(db, id), seats.seating(db, id), note)
    saved = moving.make(db, was.saved, [deed], was.seating.viewer(key))
    if isinstance(deed, Join) and key.role == "seat":
        for who in saved.table.by_id.keys() - was.saved.table.by_id.keys():
            keys.claim(db, key.id, who, granted=True)
        return Outcome(saved, seats.seating(db, id))
    only_news = key.role == "gm" and saved.version == was.saved.version
    return Outcome(saved, was.seating, " ".join(saved.table.news) if only_news else None)


def _unplayed_twin(was: Outcome, join: Join) -> Combatant | None:
    """The GM has often brought in the very sheet that a player then brings."""
    twins = party_by_name(was.saved.table).get(fold(join.entry.name), [])
    return twins[0] if len(twins) == 1 and twins[0].id not in was.seating.holders else None


class _Rehearsal(Exception):
    """Rolls back what was only being tried."""


def _works(db: Database, saved: Saved, key: Key, deed: Any, way: RoomChoice) -> bool:
    try:
        with db.writing():
            _carry_out(db, Outcome(saved, seats.seating(db, saved.id)), key, replace(deed, make_room=way))
            raise _Rehearsal
    except _Rehearsal:
        return True
    except StoreError:
        raise
    except UpcardError:
        return False


def _read(db: Database, table: Table, asker: Viewer, request: Mapping[str, Any]) -> Move | Errand:
    require_modest(request, limits.COMBATANTS if asker.gm else limits.PARTY)
    name = request.get("move")
    if not isinstance(name, str) or name not in KINDS:
        raise Unreadable("“move” must name a move, such as next or damage. The manual lists them all.")
    if not (asker.gm or KINDS[name].for_players):
        raise Forbidden("Only the GM can do that.")
    given = {field: value for field, value in request.items() if field not in ("move", "id")}
    if strays := sorted(given.keys() - _FIELDS[name]):
        raise Unreadable(f"The move {name} has no {listed((one_line(each)[:40] for each in strays), 'or')}.")
    for field, value in given.items():
        if field in NAMING:
            given[field] = _ids(table, asker, value)
        elif field in ("entries", "foes") and isinstance(value, list):
            typed = iter(library.typed(db, table, [each for each in value if isinstance(each, str)]))
            given[field] = [next(typed) if isinstance(each, str) else _as_typed(each) for each in value]
        elif field == "entry":
            given[field] = _as_typed(value)
    try:
        deed: Move | Errand = msgspec.convert(msgspec.to_builtins(_as_typed(given)), KINDS[name])
    except msgspec.ValidationError as error:
        raise Unreadable(one_line(f"The move {name} cannot be read: {error}.")[:300]) from error
    require_known(given, deed)
    return deed


def require_modest(given: object, most: int = limits.COMBATANTS, depth: int = 0) -> None:
    """Refuse what is far past any limit before working on it: all tables share one writer."""
    if isinstance(given, str) and len(given) > limits.NOTES:
        raise Unreadable(f"That is too long: no text can have more than {limits.NOTES:,} characters.")
    if isinstance(given, list | dict):
        if len(given) > most:
            raise Unreadable(f"A list can hold at most {most}.")
        if depth > _DEPTH:
            raise Unreadable("That is nested more deeply than any move.")
        for each in [*given, *given.values()] if isinstance(given, dict) else given:
            require_modest(each, most, depth + 1)


def _as_typed(given: Any) -> Any:
    """Let a bonus or a deck be written as a person would: "+2+1d4", "tarot"."""
    if not isinstance(given, dict):
        return given
    readers = {"bonus": Bonus.parse, "deck": Deck.parse}
    return {k: readers[k](v) if k in readers and isinstance(v, str) else v for k, v in given.items()}


def _ids(table: Table, asker: Viewer, value: Any) -> Any:
    def is_name(each: Any) -> bool:
        if not isinstance(each, str) or _ID.fullmatch(each) or not fold(each):
            return False
        one = table.by_id.get(each)  # an imported table may have ids of another length
        return not (one and asker.sees(table, one))

    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        ids = (
            id
            for each in dict.fromkeys(value)
            for id in ([one.id for one in find_all(table, each, asker)] if is_name(each) else [each])
        )
        return list(dict.fromkeys(ids))
    return find(table, value, asker).id if is_name(value) else value
