"""Moves that say who is at the table, and what players know of them."""

from dataclasses import dataclass, replace
from random import Random

from upcard import limits
from upcard.errors import Forbidden, Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.editing import require_players_bonus
from upcard.rules.creatures.entry import Entry
from upcard.rules.events.families import CompanionEvent, LineupEvent, about
from upcard.rules.lineup.joining import add_entries, odd_counts, party_by_name, without
from upcard.rules.lineup.make_room import RoomChoice, make_room
from upcard.rules.lineup.numbering import numbered
from upcard.rules.moves.edit import players_own, require_same_draw
from upcard.rules.moves.effects import require_concentrating
from upcard.rules.moves.move import Move, Several, Who, require_fight
from upcard.rules.rounds.turns import take_back
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.text.cleaning import fold


def _with_arrivals(before: Table, table: Table) -> Table:
    table = numbered(table)
    new = [one for one in table.combatants if one.id not in before.by_id]
    arrivals: dict[LineupEvent, list[Combatant]] = {}
    for one in sorted(new, key=lambda one: one.side != "party"):
        arrivals.setdefault(_arrival(table, one), []).append(one)
    events = (LineupEvent(alike.kind, *about(who), alike.wave) for alike, who in arrivals.items())
    return table.with_events(*events, *odd_counts(table, new))


def _arrival(table: Table, one: Combatant) -> LineupEvent:
    if one.wave:
        return LineupEvent("wave-prepared", wave=one.wave)
    return LineupEvent(
        "joined-party" if one.side == "party" else "joined-fight" if table.round else "prepared"
    )


@dataclass(frozen=True)
class Add(Move):
    """Add combatants: prepared between fights, latecomers during one. With `wait` act next round."""

    entries: tuple[Entry, ...]
    wait: bool = False
    make_room: RoomChoice | None = None

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        if not self.entries:
            raise Illegal("Name someone to add, as in “Aria +3” or “6 goblins”.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        after = add_entries(table, self.entries, rng, wait=self.wait)
        # Whoever sits out is meant to come back if added alone, but not when the whole party is updated.
        if len(self.entries) == 1 and self.entries[0].side == "party":
            meant = party_by_name(table).get(fold(self.entries[0].name), [])
            if back := tuple(one.id for one in meant if one.away):
                after = replace(
                    after, events=tuple(each for each in after.events if each.kind != "unchanged")
                )
                after = SitOut(back, away=False).play(after, asker, rng)
        return _with_arrivals(table, make_room(after, self.make_room))


@dataclass(frozen=True)
class Join(Move):
    """A player adds their own character to the party, or brings one of theirs up to date.

    Given the name of a party member whom nobody plays, a seat takes them over. Their figures are replaced
    only if the GM agrees, or if the player has seen the changes and `confirmed` them.
    """

    entry: Entry
    confirmed: bool = False

    for_players = True
    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        same = party_by_name(table).get(fold(self.entry.name), [])
        if not all(map(asker.plays, same)):
            raise Forbidden(f"{same[0].shown} is already in the party. Pick them, or use another name.")
        if not asker.gm:
            for one in same:
                require_same_draw(table, one, self.entry.bonus, self.entry.draw)
            require_players_bonus(None if same else self.entry.bonus)
        if not same and sum(one.side == "party" for one in table.combatants) >= limits.PARTY:
            raise Illegal(f"The party is full, at {limits.PARTY}. Ask the GM to add you.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        entry = replace(players_own(self.entry), side="party")
        return _with_arrivals(table, add_entries(table, [entry], rng, by="" if asker.gm else entry.name))


@dataclass(frozen=True)
class Remove(Move):
    """Take these away. A party member only sits out the fight under way, unless it is `for_good`."""

    who: Several
    for_good: bool = False

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who, away=True)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who, away=True)
        resting = {one.id: one for one in who if one.side == "party" and table.round and not self.for_good}
        if resting:
            table = SitOut(tuple(resting)).play(table, asker, rng)
        if gone := [one for one in who if one.id not in resting]:
            table = without(table, {one.id for one in gone}).with_events(LineupEvent("left", *about(gone)))
        return table


@dataclass(frozen=True)
class SitOut(Move):
    """These party members sit out this fight, or the coming one. With `away` false come back."""

    who: Several
    away: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        for one in asker.own_all(table, self.who, away=True):
            if one.side != "party":
                raise Illegal(f"{one.label} is not in the party. Remove or hide them instead.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who, away=True)
        event = LineupEvent("sat-out" if self.away else "came-back", *about(who))
        if self.away and not table.started:
            table = take_back(table, who)
        return table.with_changed(replace(table.by_id[one.id], away=self.away) for one in who).with_events(
            event
        )


@dataclass(frozen=True)
class Hide(Move):
    """Hide these from players. With `hidden` false, reveal them."""

    who: Several
    hidden: bool = True

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        for one in asker.own_all(table, self.who):
            if one.side == "party" and self.hidden:
                raise Illegal(f"{one.label} is in the party, so cannot be hidden. Use the Invisible effect.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        changed = {one.id for one in who if one.hidden != self.hidden}
        # One that is revealed during its turn is up for everyone.
        turns = tuple(sorted(table.turns, key=lambda turn: turn.who in changed and not self.hidden))
        table = numbered(
            table.with_turns(turns).with_changed(replace(one, hidden=self.hidden) for one in who)
        )
        who = asker.own_all(table, self.who)
        return table.with_events(LineupEvent("hidden" if self.hidden else "revealed", *about(who)))


@dataclass(frozen=True)
class Companion(Move):
    """These are played from their owner's seat. With no owner, the GM plays them again.

    Summons that are `tied` vanish when the owner's concentration ends.
    """

    who: Several
    owner: Who | None = None
    tied: bool = False

    def check(self, table: Table, asker: Viewer) -> None:
        who = asker.own_all(table, self.who, away=True)
        if not self.owner:
            return
        owner = asker.find(table, self.owner, away=True)
        if owner in who or owner.owner:
            raise Illegal(f"{owner.label} cannot both be a companion and have one.")
        if self.tied:
            require_concentrating(table, owner, asker)
        elif not owner.hero:
            raise Illegal(
                f"{owner.label} is not in the party, so can only have summons that are tied to a spell."
            )
        if not owner.hero and any(one.side == "party" for one in who):
            raise Illegal("A party member cannot be tied to a monster's spell.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who, owner = asker.own_all(table, self.who, away=True), table.by_id.get(self.owner or "")
        if not owner:
            freed = (replace(one, owner=None, tied_to=None) for one in who)
            return table.with_changed(freed).with_events(CompanionEvent("no-companion", *about(who)))
        who = [replace(one, tied_to=owner.id if self.tied else None) for one in who]
        if owner.hero:
            who = [
                replace(one, owner=owner.id, side="ally" if one.side == "foe" else one.side) for one in who
            ]
        return table.with_changed(who).with_events(
            CompanionEvent("summoned" if self.tied else "companion", *about(who), owner.label)
        )


@dataclass(frozen=True)
class BringWave(Move):
    """Bring in the wave that was prepared for this round. Its members draw, and act like any latecomers."""

    wave: int
    make_room: RoomChoice | None = None

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_fight(table)
        if not any(one.wave == self.wave for one in table.combatants):
            raise TooLate(f"No wave is waiting for round {self.wave}.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        wave = {c.id: replace(c, wave=None, away=False) for c in table.combatants if c.wave == self.wave}
        table = numbered(make_room(table.with_changed(wave.values()), self.make_room))
        return table.with_events(
            LineupEvent("joined-fight", *about(one for one in table.combatants if one.id in wave))
        )
