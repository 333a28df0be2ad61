"""Who is looking at a table, or asking to move."""

from dataclasses import dataclass

from upcard.errors import Forbidden, Illegal, Unknown
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import Event
from upcard.rules.table import Table


@dataclass(frozen=True)
class Viewer:
    gm: bool = False
    owns: frozenset[str] = frozenset()
    at: float | None = None
    """When they ask, in seconds since 1970. The rules have no clock of their own."""
    on_phones: frozenset[str] = frozenset()
    """The heroes whose players are there to draw their own cards, if this move deals."""

    def sees(self, table: Table, one: Combatant) -> bool:
        """Between fights, foes and allies are being prepared out of sight."""
        return self.gm or one.side == "party" or (table.round > 0 and not (one.hidden or one.wave))

    def calls(self, one: Combatant) -> str:
        return one.label if self.gm else one.shown

    def kind_of(self, one: Combatant) -> str:
        """What they call it, without its number or letter."""
        return one.name if self.gm else one.alias or one.name

    def plays(self, one: Combatant) -> bool:
        """A seat plays its party members, and those of their companions that are in sight."""
        if self.gm or (one.id in self.owns and one.side == "party"):
            return True
        return one.owner in self.owns and not (one.hidden or one.wave)

    def seat_plays(self, table: Table) -> list[Combatant]:
        """All whom it plays, if this viewer is a seat."""
        owns = self.owns
        return [one for one in table.combatants if (one.id in owns or one.owner in owns) and self.plays(one)]

    def events(self, table: Table) -> tuple[Event, ...]:
        """The last thing that they saw happen."""
        return table.events if self.gm else table.players_events

    def up(self, table: Table) -> Combatant | None:
        stack = (self.gm and table.stack(hidden=True)) or table.stack(hidden=False)
        return stack[-1] if stack else None

    def find(self, table: Table, who: str, *, away: bool = False) -> Combatant:
        """The combatant with this id. One that is unseen is refused just like one that is not there."""
        one = table.by_id.get(who)
        if one is None or not self.sees(table, one):
            raise Unknown("That combatant is not at the table.")
        if one.wave and not away:
            raise Illegal(f"{one.label} is in the wave for round {one.wave}. Bring it in first.")
        if one.away and not away:
            raise Illegal(f"{self.calls(one)} is sitting this fight out. Bring them back first.")
        return one

    def own(self, table: Table, who: str, *, away: bool = False) -> Combatant:
        one = self.find(table, who, away=away)
        if not self.plays(one):
            raise Forbidden(f"You do not play {self.calls(one)}.")
        return one

    def own_all(self, table: Table, who: tuple[str, ...], *, away: bool = False) -> list[Combatant]:
        if not who:
            raise Illegal("Name at least one combatant.")
        return [self.own(table, each, away=away) for each in dict.fromkeys(who)]


GM = Viewer(gm=True)
PLAYERS = Viewer()
"""Knows only what all players know, like the TV."""
