"""Who may come to a table, and whom they play."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from upcard.caching import cached_property
from upcard.errors import Forbidden, UpcardError
from upcard.play.requests import Hit, Request, in_words, namesake
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.entry import Entry
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS, Viewer
from upcard.store import history, keys
from upcard.store.database import Database
from upcard.store.key import Key, Role
from upcard.store.keys import Claim
from upcard.wording import entries

OPEN_SECONDS = 12 * 3600
"""For how long a phone counts as open, in case its server was stopped before it could note the closing."""
ONLOOKERS = 100
"""How many seats with no character a table keeps. Beyond that, the oldest go."""


@dataclass(frozen=True)
class SeatState:
    """What is kept for a seat besides its claims."""

    entries: dict[str, Entry] = field(default_factory=dict)
    """The characters and figures that it has brought and that wait for the GM, by each request's id."""
    added: tuple[str, ...] = ()
    """The characters that it added to the party. They count against its limit even once it frees them."""
    notice: str | None = None
    """What the GM last decided about it."""
    hits: dict[str, Hit] = field(default_factory=dict)
    """The damage that it has sent and that waits for the GM, by each request's id."""
    open_until: float = 0
    """Its phone has the table open until then, in seconds since 1970. Every process can read it here."""
    in_discord: bool = False


_NOTHING = SeatState()


@dataclass(frozen=True)
class Seating:
    keys: tuple[Key, ...]
    claims: tuple[Claim, ...]
    joining: bool
    states: Mapping[int, SeatState] = field(default_factory=dict)

    def link(self, role: Role) -> str:
        return next(each.key for each in self.keys if each.role == role)

    def viewer(self, key: Key) -> Viewer:
        if key.role == "gm":
            return GM
        return self._players.get(key.id, PLAYERS)

    def phone(self, seat: int) -> str:
        """What a seat is called, to the GM and on its own screen."""
        kind = "Discord player" if self.state(seat).in_discord else "Phone"
        return f"{kind} {next(each.number for each in self.keys if each.id == seat)}"

    def state(self, seat: int) -> SeatState:
        return self.states.get(seat) or _NOTHING

    def characters(self, seat: int, table: Table) -> list[Combatant]:
        """A claim outlasts its character, for undo's sake, but then counts for nothing."""
        return [one for one in table.combatants if one.side == "party" and self.holders.get(one.id) == seat]

    def holder(self, one: Combatant) -> int | None:
        """The seat that plays this combatant, or its owner."""
        return self.holders.get(one.id) or self.holders.get(one.owner or "")

    def requests(self, table: Table) -> list[Request]:
        """What seats have asked, and the GM has yet to answer."""
        asked, hits = [], []
        for claim in self.claims:
            if not claim.granted and (one := table.by_id.get(claim.combatant)) and one.side == "party":
                asked.append(self._request(table, claim.seat, one.id, one, None))
        for seat, state in self.states.items():
            for id, entry in state.entries.items():
                asked.append(self._request(table, seat, id, namesake(table, entry), entry))
            for id, hit in state.hits.items():
                hits.append(self._hit(table, seat, id, hit))
        return asked + hits

    def dealer(self) -> Viewer:
        """The GM, who leaves their cards to those whose phones are open."""
        now = time.time()
        there = (who for who, seat in self.holders.items() if self.state(seat).open_until > now)
        return Viewer(gm=True, on_phones=frozenset(there))

    def _hit(self, table: Table, seat: int, id: str, hit: Hit) -> Request:
        by = (one.label,) if (one := table.by_id.get(hit.damage.by or "")) else ()
        asked = Request(id, seat, self.phone(seat), by, None, hit.said, None, None)
        return replace(asked, update=in_words(hit.damage, table, GM), damage=hit.damage)

    def _request(
        self, table: Table, seat: int, id: str, one: Combatant | None, entry: Entry | None
    ) -> Request:
        holder = self.holder(one) if one else None
        return Request(
            id,
            seat,
            self.phone(seat),
            tuple(each.label for each in self.characters(seat, table)),
            one.id if one else None,
            one.label if one else entry.name if entry else "",
            entry,
            self.phone(holder) if holder and holder != seat else None,
            entries.update(one, entry) if one and entry else "",
            own=holder == seat,
        )

    @cached_property
    def valid(self) -> set[int]:
        """The ids of the keys that open the table."""
        return {each.id for each in self.keys}

    @cached_property
    def holders(self) -> dict[str, int]:
        """The seat that has claimed each combatant."""
        return {each.combatant: each.seat for each in self.claims if each.granted}

    @cached_property
    def _players(self) -> dict[int, Viewer]:
        owned: dict[int, set[str]] = {}
        for who, seat in self.holders.items():
            owned.setdefault(seat, set()).add(who)
        return {seat: Viewer(owns=frozenset(ids)) for seat, ids in owned.items()}

    @cached_property
    def notices(self) -> dict[int, str]:
        return {seat: state.notice for seat, state in self.states.items() if state.notice}


# While anything holds one of these, as a table's open screens do, it is not read again.
_seatings: WeakValueDictionary[keys.Stored, Seating] = WeakValueDictionary()


def seating(db: Database, table_id: int) -> Seating:
    if known := _seatings.get(stored := keys.seating_of(db, table_id)):
        return known
    opening, claims, states, joining = stored.read()
    try:
        read = {seat: msgspec.json.decode(text, type=SeatState) for seat, text in states.items()}
    except (msgspec.DecodeError, UpcardError) as error:
        raise db.damaged() from error
    new = _seatings[stored] = Seating(opening, claims, joining, read)
    return new


def change_state(db: Database, table_id: int, seat: int, **new: Any) -> None:
    state = replace(seating(db, table_id).state(seat), **new)
    keys.set_seat_state(db, seat, "" if state == _NOTHING else msgspec.json.encode(state).decode())


def note_open(db: Database, table_id: int, seat: int, *, open: bool) -> None:
    with db.writing():
        change_state(db, table_id, seat, open_until=time.time() + OPEN_SECONDS if open else 0)


def take_seat(db: Database, table_id: int) -> Key:
    """A new seat, for someone who has shown the join code."""
    with db.writing():
        if not seating(db, table_id).joining:
            raise Forbidden("This table is closed to new players. Ask the GM to open it.")
        for old in onlookers(db, table_id)[: 1 - ONLOOKERS]:
            keys.revoke(db, old.id)
        history.touch(db, table_id)
        return keys.new_seat(db, table_id)


def onlookers(db: Database, table_id: int) -> list[Key]:
    """The seats that play nobody."""
    now, table = seating(db, table_id), history.load(db, table_id).table
    playing = {now.holders.get(one.id) for one in table.combatants if one.side == "party"}
    return [each for each in now.keys if each.role == "seat" and each.id not in playing]
