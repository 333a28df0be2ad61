"""Giving entries a place at the table, and taking combatants away from it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from upcard import limits
from upcard.errors import Illegal, Unreadable
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.editing import edit_events, updated
from upcard.rules.creatures.emblems import with_emblems
from upcard.rules.creatures.entry import PLACING, Entry, Side
from upcard.rules.creatures.figures import HeroEmblem, creature_type
from upcard.rules.creatures.health import Health
from upcard.rules.events.families import CountEvent, Event, about
from upcard.rules.lineup.finding import known_as
from upcard.rules.lineup.numbering import numbered, unnumbered
from upcard.rules.rounds.drawing import reread
from upcard.rules.table import Table, Turn
from upcard.rules.viewer import GM
from upcard.text.cleaning import fold
from upcard.text.matching import match
from upcard.text.writing import listed, numeral


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(48):012x}"


def add_entries(
    table: Table, entries: Sequence[Entry], rng: Random, *, wait: bool = False, by: str = ""
) -> Table:
    """Add these entries. One that names a party member updates them, and makes no twin.

    "With X" means the latest X among these entries, and failing that anyone at the table.
    """
    party = party_by_name(table)
    require_seatable(
        [e for e in entries if not (e.side == "party" and fold(e.name) in party)], len(table.combatants)
    )
    table = table.with_more_stat_blocks(entry.stat_block for entry in entries)
    arrivals = _Arrivals(table, rng, wait, entries, by)
    later = []
    for entry in unnumbered(entries):
        if not entry.leader:
            arrivals.add(entry, None)
        elif leader := arrivals.leaders.get(fold(entry.leader)):
            arrivals.add(entry, leader)
        else:
            later.append(entry)
    if later:
        here = numbered(arrivals.table())
        named = [(name, here.leader(one)) for name, one in known_as(here.present, GM)]
        coming = {fold(entry.name) for entry in later}
        for entry in sorted(later, key=lambda entry: fold(entry.leader or "") in coming):
            typed, missing = entry.leader or "", f"{entry.name} cannot share a card: nobody here is called"
            arrivals.add(entry, arrivals.leaders.get(fold(typed)) or match(typed, named, missing))
    return arrivals.table()


class _Arrivals:
    """The entries of one move, gathered so that the table is rebuilt only once."""

    def __init__(self, table: Table, rng: Random, wait: bool, entries: Sequence[Entry], by: str) -> None:
        self.before, self.rng, self.wait, self.by = table, rng, wait, by
        self.party = party_by_name(table)
        self.namesakes = Counter(fold(entry.name) for entry in entries)
        self.new: list[Combatant] = []
        self.updated: dict[str, Combatant] = {}
        self.followers: list[tuple[Combatant, Combatant]] = []
        self.groups: dict[Entry, str] = {}
        self.wishes: dict[str, HeroEmblem | None] = {}
        self.leaders: dict[str, Combatant] = {}
        """For each name added so far, the one whose card it has."""

    def add(self, entry: Entry, leader: Combatant | None) -> None:
        side: Side = entry.side or ("ally" if leader and leader.side != "foe" else "foe")
        if side == "party" and (entry.hidden or entry.alias):
            raise Illegal(f"{entry.name} is in the party, so cannot be hidden or shown under another name.")
        name = fold(entry.name)
        known = [updated(one, entry) for one in self._meant(entry) if side == "party"]
        self.updated.update((one.id, one) for one in known)
        if more := max(0, bodies(entry) - len(known)):
            require_seatable([replace(entry, count=more)], len(self.before.combatants) + len(self.new))
        owner = (leader.owner or leader.id) if leader and leader.side == "party" and side != "foe" else None
        new = [self._arriving(entry, side, owner) for _ in range(more)]
        if leader:
            require_may_follow(side, entry.name, leader)
            self.followers += [(one, leader) for one in known]
            new = [replace(one, group=leader.group) for one in new]
        elif entry.formation == "group" and new:
            # Identical monsters added together are a group, even when each has an entry of its own.
            shared = self.groups.setdefault(replace(entry, count=1, hp=None), new[0].group)
            new = [replace(one, group=shared) for one in new]
        self.new += new
        self.wishes |= {one.id: entry.class_emblem for one in known + new}
        if leader or len({one.group for one in known + new}) == 1:
            self.leaders[name] = leader or (known + new)[0]
        else:
            self.leaders.pop(name, None)

    def _meant(self, entry: Entry) -> list[Combatant]:
        """The party members whom an entry updates. Namesakes in one list take them in turn."""
        name = fold(entry.name)
        alike = self.party.get(name, [])
        alike = [one for one in alike if one.name == entry.name] or alike
        if self.namesakes[name] == 1:
            return alike
        return [one for one in alike if one.id not in self.updated][: bodies(entry)]

    def table(self) -> Table:
        before, changed = self.before, self.updated.values()
        table = replace(before, combatants=(*before.combatants, *self.new)).with_changed(changed)
        for one, leader in self.followers:
            table = follow(table, [table.by_id[one.id]], table.by_id[leader.id])
        table = table.with_changed(with_emblems([one for one in table.combatants if one.hero], self.wishes))
        table = reread(table, [before.by_id[one.id] for one in changed], self.rng)
        return table.with_events(
            *(e for one in changed for e in edit_events(before.by_id[one.id], one, self.by))
        )

    def _arriving(self, entry: Entry, side: Side, owner: str | None) -> Combatant:
        swarm = entry.count if entry.formation == "swarm" else 0
        hp = entry.hp and entry.hp * (swarm or 1)
        wave = None if side == "party" else entry.wave
        late = self.before.round > 0 and not wave
        card = entry.stat_block if side != "party" or owner else None
        emblem = entry.emblem or (creature_type(card.type) if card else None)
        figures = entry.stated
        figures.update(hp=hp, emblem=emblem)
        return Combatant(
            **figures,
            **{field: getattr(entry, field) for field in PLACING},
            id=new_id(self.rng),
            group=new_id(self.rng),
            side=side,
            usual_count=entry.fixed,
            owner=owner,
            stat_block=entry.stat_block.id if entry.stat_block else None,
            health=Health(hp),
            swarm=swarm,
            wave=wave,
            away=wave is not None,
            begun=late and self.wait,
            done=late and (self.wait or (entry.surprised and self.before.settings.edition == 2014)),
        )


def party_by_name(table: Table) -> dict[str, list[Combatant]]:
    """The party members that each folded name stands for, with or without its number."""
    party: dict[str, list[Combatant]] = {}
    for one in table.combatants:
        for name in {fold(one.name), fold(one.label)} if one.side == "party" else ():
            party.setdefault(name, []).append(one)
    return party


def require_may_follow(side: Side, name: str, leader: Combatant) -> None:
    # Players are shown their own card and bonus, which must not turn out to be the GM's.
    if side == "party" and leader.side != "party":
        raise Illegal(f"{name} is in the party, so can only share the card of another party member.")


def follow(table: Table, who: Iterable[Combatant], leader: Combatant) -> Table:
    """These share the leader's card, and act behind those who are seen to share it already."""
    moved = {one.id: replace(one, group=leader.group) for one in who if one.group != leader.group}
    others = [one for one in table.combatants if one.id not in moved]
    place = 1 + max(
        seat
        for seat, one in enumerate(others)
        if one.id == leader.id or (one.group == leader.group and not one.hidden)
    )
    return replace(table, combatants=(*others[:place], *moved.values(), *others[place:]))


def passed_on(table: Table, gone: Collection[str]) -> tuple[Turn, ...]:
    """The turns under way without these. A group's one turn goes on with whoever is left of it."""
    turns = []
    for turn in table.turns:
        heirs = (id for id, each in table.acting.items() if each is turn and id not in gone)
        if turn.who not in gone:
            turns.append(turn)
        elif heir := next(heirs, None):
            turns.append(replace(turn, who=heir, fresh=False))
    return tuple(turns)


def without(table: Table, gone: Collection[str]) -> Table:
    return replace(
        table,
        combatants=tuple(one for one in table.combatants if one.id not in gone),
        turns=passed_on(table, gone),
        effects=tuple(effect for effect in table.effects if effect.on not in gone),
    )


def odd_counts(table: Table, who: Iterable[Combatant]) -> list[Event]:
    """Point out fixed counts that lie outside the deck: most likely they were meant for a d20."""
    deck = table.settings.deck
    return [
        CountEvent("odd-count", *about([one]), numeral(one.fixed), str(deck), numeral(deck.hench))
        for one in {each.group: each for each in who}.values()
        if isinstance(one.fixed, int) and not deck.low <= one.fixed <= deck.high
    ]


def bodies(entry: Entry) -> int:
    return 1 if entry.formation == "swarm" else entry.count


def require_seatable(entries: Sequence[Entry], seated: int = 0) -> None:
    if seated + sum(map(bodies, entries)) > limits.COMBATANTS:
        raise Unreadable(f"A table holds at most {limits.COMBATANTS} combatants. A swarm counts as one.")
    if unready := [entry.name for entry in entries if not entry.ready]:
        raise Unreadable(f"There is no bonus for {listed(unready)}. Give one, as in “{unready[0]} +2”.")
