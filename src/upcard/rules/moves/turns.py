"""Moves that say whose turn it is."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Forbidden, Illegal, TooLate
from upcard.rules.moves.move import Move, Several, Who, WhoseTurn, labels, require_fight, they
from upcard.rules.table import Table
from upcard.rules.turns import begin, finish, new_round, take_back
from upcard.rules.viewer import PLAYERS, Viewer
from upcard.rules.ways import clashing, way_of
from upcard.rules.words import listed, numeral


def _require_round(table: Table, meant: int | None) -> None:
    if meant not in (None, table.round):
        raise TooLate("That round is over.")
    require_fight(table)


def _require_cards(table: Table, asker: Viewer, *, hidden: bool = False) -> None:
    missing = [one for one in table.cardless if not one.done and (hidden or not one.hidden)]
    if missing:
        way_out = " Enter them, or deal to whoever is left." if asker.gm else ""
        raise Illegal(f"Waiting for cards: {listed(map(asker.calls, missing))}.{way_out}")


def _require_turn_left(one: Combatant, asker: Viewer) -> None:
    if one.out:
        raise Illegal(f"{asker.calls(one)} is out, and has no turn unless healed.")
    if one.done:
        raise TooLate(f"{asker.calls(one)} is already done for this round.")


@dataclass(frozen=True)
class Next(Move):
    """End the turn under way, or start the next turn or round.

    Give `round` and `up` as you saw them, and the move cannot end a turn that you did not mean.
    """

    round: int | None = None
    up: str | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        _require_round(table, self.round)
        up = asker.up(table)
        if (self.round, self.up) != (None, None) and self.up != (up and up.id):
            raise TooLate("That turn is already over.")
        if not up and table.waiting:
            _require_cards(table, asker, hidden=all(one.hidden for one in table.waiting))

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        if up := asker.up(table):
            return finish(table.saying(f"{up.label} is done."), [up])
        return way_of(table).prompt(table) if table.waiting else new_round(table)


@dataclass(frozen=True)
class Act(Move):
    """Begin a turn: freely in Chaos, cutting in in Interrupt, or early by the GM's leave in Order."""

    who: WhoseTurn
    round: int | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        _require_round(table, self.round)
        _require_turn_left(one, asker)
        if one.id in table.acting:
            raise TooLate(f"{asker.calls(one)}'s turn has already begun.")
        _require_cards(table, asker, hidden=one.hidden)
        way_of(table).check_act(table, one, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        return way_of(table).act(table, table.by_id[self.who], asker)


@dataclass(frozen=True)
class Flip(Move):
    """Flip a card to done. With `group`, for everyone who shares it, or for all of a side's henches."""

    who: WhoseTurn
    round: int | None = None
    group: bool = False

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        _require_round(table, self.round)
        if not self._ending(table, asker):
            _require_turn_left(one, asker)
        if not asker.gm and asker.up(table) not in self._ending(table, asker):
            raise Illegal(f"{one.shown} is not acting just now.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        ending = self._ending(table, asker)
        return finish(table.saying(f"{they(ending, 'is', 'are')} done."), ending)

    def _ending(self, table: Table, asker: Viewer) -> list[Combatant]:
        one = table.by_id[self.who]
        together = table.groups[one.group] if self.group else [one]
        if self.group and one.fixed == "hench":
            together = [each for each in table.present if (each.fixed, each.side) == ("hench", one.side)]
        return [c for c in together if not (c.done or c.out) and c.hidden == one.hidden and asker.plays(c)]


@dataclass(frozen=True)
class FlipBack(Move):
    """Take a flip back: this combatant is waiting again."""

    who: Who

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        require_fight(table)
        if not (one.done or one.id in table.acting):
            raise TooLate(f"{one.label} is still waiting, so there is no flip to take back.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table = take_back(table, [table.by_id[self.who]])
        one = replace(table.by_id[self.who], done=False)
        table = replace(table, lined_up=tuple(who for who in table.lined_up if who != one.id))
        return table.changing([one]).saying(f"{one.label} is waiting again.")


@dataclass(frozen=True)
class Clash(Move):
    """In Chaos, turn up these cards. They act highest first, before anyone else."""

    who: Several

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_fight(table)
        if not way_of(table).face_down:
            raise Illegal("A clash belongs to the Way of Chaos. Here the cards are already face up.")
        members = [asker.find(table, who) for who in dict.fromkeys(self.who)]
        if len(members) < 2:
            raise Illegal("A clash takes two or more.")
        if not any(map(asker.plays, members)):
            raise Forbidden("You can only call a clash that you are in.")
        for one in members:
            if one.done or one.out:
                raise Illegal(f"{asker.calls(one)} has no turn left in this round, so cannot clash.")
        _require_cards(table, asker, hidden=any(one.hidden for one in members))

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = set(self.who)
        called = [one for one in table.order if one.id in who]
        showdown = listed(f"{one.label} ({numeral(table.values[one.id])})" for one in called)
        table = take_back(table.saying(f"Clash: {showdown}."), [one for one in called if one.hidden])
        line = table.in_line | {one.id for one in called if one.hidden}
        if seen := {one.id for one in called if not one.hidden}:
            # One that is called during another joins it.
            seen |= {one.id for one in clashing(table, PLAYERS)}
            first, *others = (one for one in table.order if one.id in seen and not (one.done or one.out))
            table = take_back(table, others)
            table = finish(table, [one for one in table.stack(hidden=False) if one.id != first.id])
            table = table if first.id in table.acting else begin(table, first)
            # To players, a clash with only the hidden must look like an ordinary turn.
            if len(seen) > 1:
                line = frozenset(one.id for one in table.present if one.hidden and one.id in line) | seen
        return replace(table, lined_up=tuple(one.id for one in table.present if one.id in line))


@dataclass(frozen=True)
class EndRound(Move):
    """End the round early and start the next. Whoever has not acted loses the turn."""

    round: int | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        _require_round(table, self.round)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        left = {one.id for one in table.waiting}
        skipped = [one for one in table.present if one.id in left]
        return new_round(table.saying(f"The round ends without {labels(skipped)}.") if skipped else table)
