"""A table: one gaming group's party, settings and present fight, as a value that never changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import chain
from operator import attrgetter
from typing import Any, Literal

from upcard.caching import cached_property
from upcard.cards.dealing import Hand, Piles
from upcard.cards.deck import Card
from upcard.cards.order import Rank, count_value, rank
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import Event
from upcard.rules.events.sentences import news
from upcard.rules.rolls.results import RollResult
from upcard.rules.settings import Settings
from upcard.text.plurals import key


@dataclass(frozen=True)
class Turn:
    """A turn under way. It remembers what its start changed, in case it is taken back."""

    who: str
    picked: bool = False
    """It came by the cards, and not because someone chose to act."""
    fresh: bool = True
    lapsed: tuple[Effect, ...] = ()
    legendary_spent: int = 0
    reacted: bool = False
    along: tuple[str, ...] = ()
    """The others whose turns started with it, since their group acts together."""
    held_back: bool = False
    """Players have seen it begin, but for the GM a hidden turn comes first."""

    @property
    def started(self) -> tuple[str, ...]:
        return (self.who, *self.along) if self.fresh else self.along


@dataclass(frozen=True)
class Beginning:
    """A player chose to act, at this many seconds since 1970."""

    who: str
    at: float


@dataclass(frozen=True)
class Origin:
    """The saved encounter that a prepared foe belongs to, and how the foe stood in it."""

    who: str
    encounter: str
    kind: str
    version: str
    """Of the encounter's entries of that kind."""
    hidden: bool
    alias: str | None


@dataclass(frozen=True)
class Offer:
    """A player asks another combatant to swap cards, or to clash."""

    by: str
    to: str
    kind: Literal["swap", "clash"] = "swap"


@dataclass(frozen=True)
class Table:
    settings: Settings = field(default_factory=Settings)
    combatants: tuple[Combatant, ...] = ()
    """In seating order."""
    round: int = 0
    """0 between fights."""
    hands: tuple[Hand, ...] = ()
    spares: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()
    """Latest last. Earlier ones are suspended."""
    started: bool = False
    """A visible turn has ended in this round."""
    lined_up: tuple[str, ...] = ()
    """Those who act, highest first, before anyone else: a clash."""
    later: tuple[str, ...] = ()
    """Those who have put off their turns. Unless they step in, they come last, in this order."""
    last_beginning: Beginning | None = None
    origins: tuple[Origin, ...] = ()
    effects: tuple[Effect, ...] = ()
    offers: tuple[Offer, ...] = ()
    seed: int | None = None
    reminders: tuple[Reminder, ...] = ()
    dismissed: tuple[str, ...] = ()
    """The ids of the reminders of a lair or a wave that have had their OK in this round."""
    roll: RollResult | None = None
    """What the GM last rolled in this turn."""
    stat_blocks: dict[str, StatBlock] = field(default_factory=dict, compare=False)
    """Those of the combatants, by id."""
    events: tuple[Event, ...] = field(default=(), compare=False)
    """What the last move did."""
    players_events: tuple[Event, ...] = field(default=(), compare=False)
    """The last thing that players saw happen."""

    @property
    def news(self) -> tuple[str, ...]:
        """What the last move did, in words for the GM."""
        return news(self.events)

    @cached_property
    def by_id(self) -> dict[str, Combatant]:
        return {one.id: one for one in self.combatants}

    @cached_property
    def present(self) -> list[Combatant]:
        return [one for one in self.combatants if not one.away]

    @cached_property
    def groups(self) -> dict[str, list[Combatant]]:
        """Each group's members, leader first. Players see their leader's bonus, so the party always leads."""
        groups: dict[str, list[Combatant]] = {}
        for one in self.present:
            groups.setdefault(one.group, []).append(one)
        for members in groups.values():
            if len(members) > 1:
                played = any(one.owner for one in members)  # its player would notice an unseen leader
                members.sort(key=lambda one: (one.side != "party", played and one.hidden))
        return groups

    @cached_property
    def held(self) -> dict[str, Hand]:
        """Each group's hand."""
        return self.piles.held

    @cached_property
    def values(self) -> dict[str, float]:
        """The value of everyone who has drawn a card or has a fixed count."""
        values: dict[str, float] = {}
        for group, members in self.groups.items():
            fixed, hand = members[0].fixed, self.held.get(group)
            for one in members:
                if fixed is not None:
                    values[one.id] = count_value(fixed, self.settings.deck)
                elif hand and not (hand.undrawn or one.dealt_out):
                    values[one.id] = hand.value
        return values

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        ranks = {
            one.id: rank(self.values.get(one.id), fixed=self.leader(one).fixed is not None, seat=seat)
            for seat, one in enumerate(self.present)
        }
        for seat, who in enumerate(self.later, len(self.present)):
            ranks[who] = rank(None, fixed=True, seat=seat)
        return ranks

    @cached_property
    def order(self) -> list[Combatant]:
        return sorted(self.present, key=lambda one: self.ranks[one.id])

    @cached_property
    def acting(self) -> dict[str, Turn]:
        """The turn of everyone whose turn is under way."""
        own = {turn.who: turn for turn in self.turns}
        if self.settings.group_turns == "each":
            return own
        return {one.id: turn for who, turn in own.items() for one in self.sharing_turn(self.by_id[who])} | own

    @cached_property
    def waiting(self) -> list[Combatant]:
        """Those who have yet to act, highest first."""
        return [one for one in self.order if self.is_waiting(one)]

    @cached_property
    def cardless(self) -> list[Combatant]:
        """Those who need a card and have none, or have yet to draw it."""
        return [one for one in self.present if one.id not in self.values and not one.out]

    @cached_property
    def undrawn(self) -> set[str]:
        """The groups whose card waits for them to draw it."""
        return {hand.group for hand in self.hands if hand.undrawn}

    @cached_property
    def in_line(self) -> frozenset[str]:
        return frozenset(self.lined_up)

    @property
    def just_dealt(self) -> bool:
        return not self.started and (self.round <= 1 or self.settings.redeal == "round")

    @property
    def piles(self) -> Piles:
        return Piles(self.settings.deck, self.hands, self.spares)

    @cached_property
    def effects_on(self) -> dict[str, list[Effect]]:
        borne: dict[str, list[Effect]] = {}
        for effect in self.effects:
            borne.setdefault(effect.on, []).append(effect)
        return borne

    @cached_property
    def lairs(self) -> dict[str, str]:
        """Whose each lair is. Unless the GM has said, a legendary foe's, and first one it is named after."""
        lairs = [one for one in self.present if one.lair and not one.out]
        owners = {one.id: one.lair_of for one in lairs if one.lair_of and one.lair_of in self.by_id}
        for by_name in (True, False):
            for lair in (each for each in lairs if each.id not in owners):
                free = (
                    one
                    for one in self.present
                    if one.legendary and one.hostile and one.id not in owners.values()
                )
                words = {*key(lair.name).split()}
                if owner := next(
                    (one for one in free if not by_name or words & {*key(one.name).split()}), None
                ):
                    owners[lair.id] = owner.id
        return owners

    @property
    def stat_blocks_used(self) -> set[str]:
        used = {one.stat_block for one in self.combatants if one.stat_block}
        for effect in chain(self.effects, *[turn.lapsed for turn in self.turns]):
            if effect.form and effect.form.stat_block:
                used.add(effect.form.stat_block)
        return used

    def stat_block(self, one: Combatant) -> StatBlock | None:
        """Its own, whatever form it has now."""
        return self.stat_blocks[one.stat_block] if one.stat_block else None

    def sharing_turn(self, one: Combatant) -> list[Combatant]:
        """This combatant and, where groups take one turn, the rest of its group who have one left."""
        if self.settings.group_turns == "each":
            return [one]
        others = (each for each in self.groups.get(one.group, ()) if each.id != one.id)
        return [one, *(each for each in others if each.hidden == one.hidden and not (each.done or each.out))]

    def is_waiting(self, one: Combatant) -> bool:
        return not (one.done or one.out or one.id in self.acting)

    def held_back(self, one: Combatant) -> bool:
        return one.id in self.acting and self.acting[one.id].held_back

    def leader(self, one: Combatant) -> Combatant:
        return self.groups[one.group][0]

    def stack(self, *, hidden: bool) -> list[Combatant]:
        """The turns under way, among the hidden or among the visible. Each runs without the other."""
        return self._stacks[hidden]

    @cached_property
    def _stacks(self) -> dict[bool, list[Combatant]]:
        stacks: dict[bool, list[Combatant]] = {False: [], True: []}
        for turn in self.turns:
            one = self.by_id[turn.who]
            stacks[one.hidden].append(one)
        return stacks

    def outranks(self, one: Combatant, other: Combatant) -> bool:
        return self.ranks[one.id] < self.ranks[other.id]

    def with_changed(self, changed: Iterable[Combatant]) -> "Table":
        """The table with new versions of these combatants."""
        new = {one.id: one for one in changed}
        if not new:
            return self
        return self._with(combatants=tuple([new.get(one.id, one) for one in self.combatants]))

    def with_turns(self, turns: Iterable[Turn]) -> "Table":
        return self._with(turns=tuple(turns))

    def with_events(self, *events: Event) -> "Table":
        """The table with these added to what the move did."""
        return self._with(events=(*self.events, *events)) if events else self

    def with_news(self, events: tuple[Event, ...], players_events: tuple[Event, ...]) -> "Table":
        return self._with(events=events, players_events=players_events)

    def with_players_event(self, event: Event) -> "Table":
        """For what players cannot tell from the table itself. It must name only what they know."""
        return self._with(players_events=(*self.players_events, event))

    def with_piles(self, piles: Piles) -> "Table":
        return self._with(hands=piles.hands, spares=piles.spares)

    def with_stat_blocks(self, stat_blocks: dict[str, StatBlock]) -> "Table":
        return self._with(stat_blocks=stat_blocks)

    def with_more_stat_blocks(self, blocks: Iterable[StatBlock | None]) -> "Table":
        return self.with_stat_blocks(self.stat_blocks | {each.id: each for each in blocks if each})

    def _with(self, **changes: Any) -> "Table":
        """A quick `replace`. Fields that are not compared change no cached property, so those are kept."""
        kept = vars(self) if changes.keys() <= _NOT_COMPARED else zip(_FIELDS, _values(self), strict=True)
        vars(table := object.__new__(Table)).update(kept, **changes)
        return table


_FIELDS = [each.name for each in fields(Table)]
_values = attrgetter(*_FIELDS)
_NOT_COMPARED = {each.name for each in fields(Table) if not each.compare}
