"""Moves that say whose turn it is."""

from dataclasses import dataclass, replace
from random import Random

from upcard.errors import Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import TurnEvent, about
from upcard.rules.moves.cards import drawn_for
from upcard.rules.moves.clash import clash
from upcard.rules.moves.move import Move, Who, WhoseTurn, require_fight, require_round
from upcard.rules.rounds.order import act, awaited, check_act, clashing, prompt, way_of
from upcard.rules.rounds.turns import finish, new_round, take_back
from upcard.rules.table import Beginning, Table
from upcard.rules.viewer import PLAYERS, Viewer
from upcard.text.writing import listed

COLLISION_SECONDS = 2


def _require_none_awaited(table: Table, asker: Viewer, *, hidden: bool = False) -> None:
    if missing := awaited(table, hidden=hidden):
        way_out = "Next draws for them." if table.undrawn else "Enter them, or deal to whoever is left."
        raise Illegal(f"Waiting for cards: {listed(map(asker.calls, missing))}." + f" {way_out}" * asker.gm)


def _require_turn_left(one: Combatant, asker: Viewer) -> None:
    if one.out:
        raise Illegal(f"{asker.calls(one)} is out, and has no turn unless healed.")
    if one.done:
        raise TooLate(f"{asker.calls(one)} is already done for this round.")


@dataclass(frozen=True)
class Next(Move):
    """End the turn under way, or start the next turn or round. It draws for whoever has yet to.

    Give `round` and `up` as you saw them, and the move cannot end a turn that you did not mean.
    """

    round: int | None = None
    up: str | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        require_round(table, self.round)
        up = asker.up(table)
        if (self.round, self.up) != (None, None) and self.up != (up and up.id):
            raise TooLate(
                f"{up.label} is up already." if up and not self.up else "That turn is already over."
            )
        if not up and table.waiting and not table.undrawn:
            _require_none_awaited(table, asker, hidden=all(one.hidden for one in table.waiting))

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        slow = table.undrawn and table.undrawn & {one.group for one in awaited(table, hidden=True)}
        up = asker.up(table)
        if slow and not (up and up.hidden):  # the end of a hidden turn must change nothing for players
            table = drawn_for(table, slow)
        if up:
            return finish(table.with_events(TurnEvent("done", *about(table.sharing_turn(up)))), [up])
        if slow:
            return table
        return prompt(table) if table.waiting else new_round(table)


@dataclass(frozen=True)
class Act(Move):
    """Begin a turn: freely in Chaos, cutting in in Interrupt, or early by the GM's leave in Order.

    Give `up` as you saw it, an id or "" for nobody. If someone has begun since, in Chaos that is a clash.
    So it is if another player began within the last two seconds.
    """

    who: WhoseTurn
    round: int | None = None
    up: str | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        require_round(table, self.round)
        _require_turn_left(one, asker)
        if one.id in table.acting:
            raise TooLate(f"{asker.calls(one)}'s turn has already begun.")
        if self._rivals(table, asker):
            return
        if unseen := self._begun_unseen(table, asker):
            raise TooLate(f"{asker.calls(unseen[0])} has just begun. Look again before you act.")
        _require_none_awaited(table, asker, hidden=one.hidden)
        check_act(table, one, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        rivals = self._rivals(table, asker)
        if way_of(table).face_down and not asker.gm and asker.at is not None:
            table = replace(table, last_beginning=Beginning(self.who, asker.at))
        if rivals:
            return clash(table, {self.who, *(one.id for one in rivals)})
        return act(table, table.by_id[self.who], asker)

    def _rivals(self, table: Table, asker: Viewer) -> list[Combatant]:
        """Those with whom this beginning collides."""
        if not way_of(table).face_down:
            return []
        return self._begun_unseen(table, asker) or self._just_begun(table, asker)

    def _just_begun(self, table: Table, asker: Viewer) -> list[Combatant]:
        """Another player's, whose turn may have reached the asker's screen but not yet their eye."""
        last = table.last_beginning
        if asker.gm or asker.at is None or not last or abs(asker.at - last.at) > COLLISION_SECONDS:
            return []
        under_way = (*table.stack(hidden=False), *clashing(table, PLAYERS))
        rivals = [one for one in under_way if one.id == last.who and not (one.done or asker.plays(one))]
        return [] if self.who in table.in_line else rivals

    def _begun_unseen(self, table: Table, asker: Viewer) -> list[Combatant]:
        """Whoever began after the asker last looked. Hidden turns are the GM's own doing."""
        up, saw = PLAYERS.up(table), table.by_id.get(self.up or "")
        if self.up is None or table.by_id[self.who].hidden or (asker.gm and saw and saw.hidden):
            return []
        if up:
            return [] if self.up in table.acting and table.acting[self.up].who == up.id else [up]
        # A clash that waits for real cards has nobody up.
        return [
            one for one in clashing(table, PLAYERS) if not (one.done or one.out or self.who in table.in_line)
        ]


@dataclass(frozen=True)
class Flip(Move):
    """Flip a card to done. With `group`, for everyone who shares it, or for all of a side's henches."""

    who: WhoseTurn
    round: int | None = None
    group: bool = False

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        require_round(table, self.round)
        if not self._ending(table, asker):
            _require_turn_left(one, asker)
        up = asker.up(table)
        if not (
            asker.gm or (up and any(each in self._ending(table, asker) for each in table.sharing_turn(up)))
        ):
            raise Illegal(f"{one.shown} is not acting just now.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        ending = self._ending(table, asker)
        return finish(table.with_events(TurnEvent("done", *about(ending))), ending)

    def _ending(self, table: Table, asker: Viewer) -> list[Combatant]:
        one = table.by_id[self.who]
        together = table.groups[one.group] if self.group else [one]
        if self.group and one.fixed == "hench":
            together = [each for each in table.present if (each.fixed, each.side) == ("hench", one.side)]
        return [c for c in together if not (c.done or c.out) and c.hidden == one.hidden and asker.plays(c)]


@dataclass(frozen=True)
class FlipBack(Move):
    """Take a flip back: this combatant is waiting again. With `group`, so are all who share its card."""

    who: Who
    group: bool = False

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        require_fight(table)
        if not self._flipped(table):
            raise TooLate(f"{one.label} is still waiting, so there is no flip to take back.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = self._flipped(table)
        ids = {one.id for one in who}
        table = replace(take_back(table, who), lined_up=tuple(id for id in table.lined_up if id not in ids))
        table = table.with_changed(replace(table.by_id[id], done=False) for id in ids)
        return table.with_events(TurnEvent("waiting-again", *about(who)))

    def _flipped(self, table: Table) -> list[Combatant]:
        one = table.by_id[self.who]
        whole = self.group or table.settings.group_turns == "one"
        together = [each for each in table.groups[one.group] if each.hidden == one.hidden] if whole else [one]
        return [each for each in together if each.done or each.id in table.acting]


@dataclass(frozen=True)
class EndRound(Move):
    """End the round early and start the next. Whoever has not acted loses the turn."""

    round: int | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        require_round(table, self.round)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        left = {one.id for one in table.waiting}
        skipped = [one for one in table.present if one.id in left]
        return new_round(
            table.with_events(TurnEvent("round-cut-short", *about(skipped))) if skipped else table
        )
