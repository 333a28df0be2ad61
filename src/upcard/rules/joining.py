"""Giving entries a place at the table, and taking combatants away from it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from upcard.rules import limits
from upcard.rules.bonus import Bonus
from upcard.rules.combatant import Combatant
from upcard.rules.dealing import reread
from upcard.rules.entry import Entry, Side
from upcard.rules.errors import Illegal, Unreadable
from upcard.rules.health import Health
from upcard.rules.names import match
from upcard.rules.numbering import numbered
from upcard.rules.table import Table
from upcard.rules.words import fold, listed, numeral


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(48):012x}"


def seat(table: Table, entries: Sequence[Entry], rng: Random, *, wait: bool = False) -> Table:
    """Add these entries. One that names a party member updates them, and makes no twin."""
    require_seatable(entries, len(table.combatants))
    party = [one for one in table.combatants if one.side == "party"]
    groups: dict[Entry, str] = {}
    new: list[Combatant] = []
    for entry in sorted(entries, key=lambda entry: entry.leader is not None):
        leader = None
        if entry.leader:
            table, new = _append(table, new, wait), []
            leader = _leader(numbered(table), entry)
        side: Side = entry.side or ("ally" if leader and leader.side != "foe" else "foe")
        if side == "party" and (entry.hidden or entry.alias):
            raise Illegal(f"{entry.name} is in the party, so cannot be hidden or shown under another name.")
        if leader:
            require_may_follow(side, entry.name, leader)
        # Identical monsters added together are a group, even when each has an entry of its own.
        shared = leader.group if leader else groups.setdefault(replace(entry, count=1, hp=None), new_id(rng))
        known = [
            one for one in party if side == "party" and fold(entry.name) in map(fold, (one.name, one.label))
        ]
        for one in known:
            table = _update(table, table.by_id[one.id], entry, leader, rng)
        for _ in range(_bodies(entry) - len(known)):
            apart = entry.formation != "group" and not leader
            new.append(_combatant(entry, side, new_id(rng), new_id(rng) if apart else shared))
    return _append(table, new, wait)


def require_may_follow(side: Side, name: str, leader: Combatant) -> None:
    # Players are shown their own card and bonus, which must not turn out to be the GM's.
    if side == "party" and leader.side != "party":
        raise Illegal(f"{name} is in the party, so can only share the card of another party member.")


def follow(table: Table, who: Iterable[Combatant], leader: Combatant) -> Table:
    """These share the leader's card, and act behind those who already do."""
    moved = {one.id: replace(one, group=leader.group) for one in who if one.group != leader.group}
    others = [one for one in table.combatants if one.id not in moved]
    place = 1 + max(seat for seat, one in enumerate(others) if one.group == leader.group)
    return replace(table, combatants=(*others[:place], *moved.values(), *others[place:]))


def without(table: Table, gone: Collection[str]) -> Table:
    return replace(
        table,
        combatants=tuple(one for one in table.combatants if one.id not in gone),
        turns=tuple(turn for turn in table.turns if turn.who not in gone),
        effects=tuple(effect for effect in table.effects if effect.on not in gone),
    )


def odd_counts(table: Table, who: Iterable[Combatant]) -> list[str]:
    """Point out fixed counts that lie outside the deck: most likely they were meant for a d20."""
    deck = table.settings.deck
    return [
        f"{one.label}'s count of {numeral(one.fixed)} lies outside the {deck} deck, "
        f"whose middle is {deck.hench}."
        for one in {each.group: each for each in who}.values()
        if isinstance(one.fixed, int) and not deck.low <= one.fixed <= deck.high
    ]


def _bodies(entry: Entry) -> int:
    return 1 if entry.formation == "swarm" else entry.count


def require_seatable(entries: Sequence[Entry], seated: int = 0) -> None:
    if seated + sum(map(_bodies, entries)) > limits.COMBATANTS:
        raise Unreadable(f"A table holds at most {limits.COMBATANTS} combatants. A swarm counts as one.")
    if unready := [entry.name for entry in entries if not entry.ready]:
        raise Unreadable(f"There is no bonus for {listed(unready)}. Give one, as in “{unready[0]} +2”.")


def _leader(table: Table, entry: Entry) -> Combatant:
    named = ((name, table.leader(one)) for one in table.present for name in (one.label, one.shown))
    return match(entry.leader or "", named, f"{entry.name} cannot share a card: nobody here is called")


def _combatant(entry: Entry, side: Side, id: str, group: str) -> Combatant:
    swarm = entry.count if entry.formation == "swarm" else 0
    return Combatant(
        id,
        entry.name,
        group,
        side,
        entry.bonus or Bonus(),
        entry.draw,
        entry.fixed,
        Health(entry.hp and entry.hp * (swarm or 1)),
        entry.ac,
        entry.legendary,
        swarm=swarm,
        notes=entry.notes,
        alias=entry.alias,
        hidden=entry.hidden,
        surprised=entry.surprised,
    )


def _append(table: Table, new: list[Combatant], wait: bool) -> Table:
    if table.round:
        skip = table.settings.edition == 2014
        new = [replace(one, begun=wait, done=wait or (one.surprised and skip)) for one in new]
    return replace(table, combatants=(*table.combatants, *new))


def _update(table: Table, was: Combatant, entry: Entry, leader: Combatant | None, rng: Random) -> Table:
    one = replace(
        was,
        bonus=entry.bonus or was.bonus,
        draw=entry.draw if entry.bonus else was.draw,
        fixed=entry.fixed,
        health=was.health.with_maximum(entry.hp) if entry.hp else was.health,
        ac=was.ac if entry.ac is None else entry.ac,
        surprised=was.surprised or entry.surprised,
        away=False,
    )
    table = reread(table.changing([one]), was, rng).saying(f"{one.label} is updated ({one.bonus}).")
    return follow(table, [one], leader) if leader else table
