"""Moves that say who is at the table, and what players know of them."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules import limits
from upcard.rules.bonus import Bonus, Draw
from upcard.rules.combatant import Combatant
from upcard.rules.dealing import reread
from upcard.rules.entry import Entry, Side
from upcard.rules.errors import Forbidden, Illegal
from upcard.rules.joining import new_id, odd_counts, party_by_name, seat, without
from upcard.rules.make_room import RoomChoice, make_room
from upcard.rules.moves.move import Move, Several, Who, they
from upcard.rules.numbering import numbered
from upcard.rules.table import Table
from upcard.rules.turns import take_back
from upcard.rules.viewer import Viewer
from upcard.rules.words import clean, fold, one_line


def _welcome(before: Table, table: Table) -> Table:
    table = numbered(table)
    new = [one for one in table.combatants if one.id not in before.by_id]
    if party := [one for one in new if one.side == "party"]:
        table = table.saying(f"{they(party, 'joins', 'join')} the party.")
    if others := [one for one in new if one.side != "party"]:
        verbs = ("joins the fight", "join the fight") if table.round else ("is ready", "are ready")
        table = table.saying(f"{they(others, *verbs)}.")
    return table.saying(*odd_counts(table, new))


@dataclass(frozen=True)
class Add(Move):
    """Add combatants: prepared between fights, latecomers during one. With `wait`, they act next round."""

    entries: tuple[Entry, ...]
    wait: bool = False
    make_room: RoomChoice | None = None

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        if not self.entries:
            raise Illegal("Name someone to add, as in “Aria +3” or “6 goblins”.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        return _welcome(table, make_room(seat(table, self.entries, rng, wait=self.wait), self.make_room))


@dataclass(frozen=True)
class Join(Move):
    """A player adds their own character to the party, or brings one of theirs up to date."""

    entry: Entry

    for_players = True
    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        same = party_by_name(table).get(fold(self.entry.name), [])
        if not all(map(asker.plays, same)):
            raise Forbidden(f"{same[0].shown} is already in the party. Pick them, or use another name.")
        if same and table.round and not asker.gm:
            raise Forbidden("During a fight, only the GM can bring a character up to date.")
        if not same and sum(one.side == "party" for one in table.combatants) >= limits.PARTY:
            raise Illegal(f"The party is full, at {limits.PARTY}. Ask the GM to add you.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        given = self.entry
        entry = Entry(given.name, given.bonus, given.draw, given.hp, given.ac, side="party")
        return _welcome(table, seat(table, [entry], rng))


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
            table = without(table, {one.id for one in gone}).saying(
                f"{they(gone, 'leaves', 'leave')} the table."
            )
        return table


@dataclass(frozen=True)
class SitOut(Move):
    """These party members sit out this fight, or the coming one. With `away` false, they come back."""

    who: Several
    away: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        for one in asker.own_all(table, self.who, away=True):
            if one.side != "party":
                raise Illegal(f"{one.label} is not in the party. Remove or hide them instead.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who, away=True)
        news = (
            f"{they(who, 'sits', 'sit')} this fight out." if self.away else f"{they(who, 'is', 'are')} back."
        )
        if self.away and not table.started:
            table = take_back(table, who)
        return table.changing(replace(table.by_id[one.id], away=self.away) for one in who).saying(news)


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
            replace(table, turns=turns).changing(replace(one, hidden=self.hidden) for one in who)
        )
        who = asker.own_all(table, self.who)
        return table.saying(f"{they(who, 'is', 'are')} {'hidden' if self.hidden else 'revealed'}.")


@dataclass(frozen=True)
class Edit(Move):
    """Correct a combatant. What is left out stays; an empty alias shows the true name.

    A new bonus rereads the same card. A new way of drawing counts from the next draw.
    """

    who: Who
    name: str | None = None
    bonus: Bonus | None = None
    draw: Draw | None = None
    hp: int | None = None
    """The maximum."""
    ac: int | None = None
    alias: str | None = None
    notes: str | None = None
    legendary: int | None = None
    side: Side | None = None

    for_players = True
    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        if not asker.gm:
            if any(
                each is not None for each in (self.name, self.alias, self.notes, self.legendary, self.side)
            ):
                raise Forbidden("Only the GM can change that.")
            if table.round and (self.bonus not in (None, one.bonus) or self.draw not in (None, one.draw)):
                raise Forbidden("During a fight, only the GM can change a bonus.")
        new = self._edited(one)
        if new.side == "party" and (new.hidden or new.alias):
            raise Illegal("A party member cannot be hidden or shown under another name.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        was = table.by_id[self.who]
        new = self._edited(was)
        mates = [one for one in table.groups.get(was.group, []) if one is not was]
        if mates and new.side != was.side and "party" in (new.side, was.side):
            new = replace(new, group=new_id(rng))
        # Monsters of a kind that share a card share its bonus.
        alike = [one for one in mates if one.name == was.name and new.group == was.group]
        shared = [replace(c, bonus=self.bonus or c.bonus, draw=self.draw or c.draw) for c in alike]
        return reread(table.changing([new, *shared]), [was, *alike], rng).saying(f"{was.label} is changed.")

    def _edited(self, one: Combatant) -> Combatant:
        limits.within("AC", self.ac, 0, limits.ARMOUR_CLASS)
        limits.within("Legendary actions", self.legendary, 0, limits.LEGENDARY)
        name = one.name if self.name is None else clean(self.name)
        alias = one.alias if self.alias is None else clean(self.alias) if one_line(self.alias) else None
        notes = one.notes if self.notes is None else one_line(self.notes)
        legendary = one.legendary if self.legendary is None else self.legendary
        return replace(
            one,
            name=name,
            alias=alias,
            number=one.number if (alias or name) == (one.alias or one.name) else None,
            letter=one.letter if name == one.name else "",
            bonus=self.bonus or one.bonus,
            draw=self.draw or one.draw,
            health=one.health if self.hp is None else one.health.with_maximum(self.hp),
            ac=one.ac if self.ac is None else self.ac,
            notes=notes and clean(notes, "A note", limits.NOTES),
            legendary=legendary,
            legendary_spent=min(one.legendary_spent, legendary),
            side=self.side or one.side,
            away=one.away and (self.side or one.side) == "party",
        )
