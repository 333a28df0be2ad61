"""Moves that say who shares a card, and who takes none."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules import limits
from upcard.rules.entry import Count
from upcard.rules.errors import Illegal
from upcard.rules.events import Event, named
from upcard.rules.joining import follow, new_id, odd_counts, require_may_follow
from upcard.rules.make_room import swarmed
from upcard.rules.moves.move import Move, Several
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import listed, numeral


@dataclass(frozen=True)
class Group(Move):
    """These share the card and bonus of the first, and act behind it."""

    who: Several

    def check(self, table: Table, asker: Viewer) -> None:
        first, *others = asker.own_all(table, self.who)
        if not others:
            raise Illegal("A group takes two or more.")
        for one in others:
            require_may_follow(one.side, one.label, table.leader(first))

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        first, *others = who = asker.own_all(table, self.who)
        return follow(table, others, first).noting(Event("grouped", named(who)))


@dataclass(frozen=True)
class Separate(Move):
    """Each of these leaves its group and takes a card of its own."""

    who: Several

    def check(self, table: Table, asker: Viewer) -> None:
        who = asker.own_all(table, self.who)
        if all(len(table.groups[one.group]) == 1 for one in who):
            raise Illegal(f"{listed(named(who))} {'shares' if len(who) == 1 else 'share'} no card.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        ids = set(self.who)
        # Where a whole group breaks up, its leader keeps the card.
        keepers = {members[0].id for members in table.groups.values() if all(c.id in ids for c in members)}
        table = table.changing(replace(one, group=new_id(rng)) for one in who if one.id not in keepers)
        return table.noting(Event("separated", named(who)))


@dataclass(frozen=True)
class Swarm(Move):
    """Make these into one combatant, with their hit points pooled."""

    who: Several

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        who = asker.own_all(table, self.who)
        if len(who) < 2:
            raise Illegal("A swarm takes two or more.")
        if any(one.side == "party" for one in who):
            raise Illegal("Party members cannot be made into a swarm. Group them instead.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        return swarmed(table, [who]).noting(Event("swarmed", named(who)))


@dataclass(frozen=True)
class Fix(Move):
    """Give these, and their groups, a fixed count. With no count, they draw cards again."""

    who: Several
    count: Count | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who)
        if isinstance(self.count, int):
            limits.within("A fixed count", self.count, -limits.COUNT, limits.COUNT)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        groups = {one.group for one in asker.own_all(table, self.who)}
        who = [replace(one, fixed=self.count) for one in table.present if one.group in groups]
        table = table.changing(who)
        if self.count is None:
            return table.noting(Event("unfixed", named(who)))
        return table.noting(
            Event("fixed", named(who), numeral(table.values[who[0].id])), *odd_counts(table, who)
        )
