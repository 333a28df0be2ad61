"""Who may come to a table, and whom they play."""

from dataclasses import dataclass
from functools import cached_property

from upcard.rules.errors import Forbidden
from upcard.rules.viewer import GM, Viewer
from upcard.store import history, keys
from upcard.store.database import Database
from upcard.store.keys import Claim, Key, Role

ONLOOKERS = 100
"""How many seats with no character a table keeps. Beyond that, the oldest go."""
REQUESTS = 20
"""How many requests for a character may wait for the GM."""


@dataclass(frozen=True)
class Seating:
    keys: tuple[Key, ...]
    claims: tuple[Claim, ...]
    joining: bool

    def link(self, role: Role) -> str:
        return next(each.key for each in self.keys if each.role == role)

    def viewer(self, key: Key) -> Viewer:
        if key.role == "gm":
            return GM
        return Viewer(
            owns=frozenset(each.combatant for each in self.claims if each.seat == key.id and each.granted)
        )

    @cached_property
    def valid(self) -> set[int]:
        """The ids of the keys that open the table."""
        return {each.id for each in self.keys}

    @cached_property
    def holders(self) -> dict[str, int]:
        """The seat that plays each combatant."""
        return {each.combatant: each.seat for each in self.claims if each.granted}

    @property
    def requests(self) -> list[Claim]:
        return [each for each in self.claims if not each.granted]


def seating(db: Database, table_id: int) -> Seating:
    opening, claims, _, joining = keys.seating_of(db, table_id)
    return Seating(tuple(opening), tuple(claims), joining)


def gm_key(db: Database) -> Key:  # OLD: play.gms.gm_key
    return keys.gm_key(db)


def change_gm_key(db: Database) -> Key:  # OLD: play.gms.change_key
    with db.writing():
        history.touch(db)
        return keys.change_gm_key(db)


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
    """The seats that play nobody. A claim outlasts its character, for undo's sake, but counts for nothing."""
    now, table = seating(db, table_id), history.load(db, table_id).table
    playing = {now.holders.get(one.id) for one in table.combatants if one.side == "party"}
    return [each for each in now.keys if each.role == "seat" and each.id not in playing]
