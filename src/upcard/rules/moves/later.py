"""Putting a turn off, and taking it up again."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from upcard.errors import Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import TurnEvent, about, as_shown
from upcard.rules.moves.move import Move, WhoseTurn, require_round
from upcard.rules.rounds.order import way_of
from upcard.rules.rounds.turns import put_off, step_in
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS, Viewer


@dataclass(frozen=True)
class ActLater(Move):
    """Whoever is up keeps their card, and the turn passes on. Unless they step in, they come last."""

    who: WhoseTurn | None = None
    round: int | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_round(table, self.round)
        one = self._who(table, asker)
        sharing, up = {each.id for each in table.sharing_turn(one)}, (GM if one.hidden else PLAYERS).up(table)
        if not (up and up.id in sharing):
            raise TooLate(f"{asker.calls(one)} is not up.")
        # Waiting only for the hidden would show players that they are there.
        others = (it for it in table.present if it.id not in sharing and (one.hidden or not it.hidden))
        if all(each.done or each.out for each in others):
            raise Illegal(f"Nobody is left to act before {asker.calls(one)} in this round.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = self._who(table, asker)
        return put_off(_told(table, "acts-later", one), one)

    def _who(self, table: Table, asker: Viewer) -> Combatant:
        if not (who := self.who or ((up := asker.up(table)) and up.id)):
            raise Illegal("Nobody is up.")
        return asker.own(table, who)


@dataclass(frozen=True)
class StepIn(Move):
    """One who chose to act later does so now, or as soon as the turn under way has ended."""

    who: WhoseTurn
    round: int | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        require_round(table, self.round)
        if one.id not in table.later or one.id in table.acting:
            raise TooLate(f"{asker.calls(one)} is not waiting to step in.")
        if way_of(table).face_down:
            raise Illegal(f"In Chaos, {asker.calls(one)} simply acts when it makes sense.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = table.by_id[self.who]
        table = step_in(_told(table, "steps-in", one), table.sharing_turn(one))
        return table if way_of(table).by_the_cards else replace(table, lined_up=(*table.lined_up, one.id))


def _told(table: Table, kind: Literal["acts-later", "steps-in"], one: Combatant) -> Table:
    who = table.sharing_turn(one)
    table = table.with_events(TurnEvent(kind, *about(who)))
    return table if one.hidden else table.with_players_event(TurnEvent(kind, *as_shown(who)))
