"""A table: one gaming group's party, settings and present fight, as a value that never changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from math import inf
from typing import Literal, TypeVar

from upcard.rules.bonus import Draw
from upcard.rules.combatant import Combatant
from upcard.rules.deck import Card, Value
from upcard.rules.effects import Effect
from upcard.rules.entry import count_value
from upcard.rules.events import Event
from upcard.rules.news import news
from upcard.rules.rolls import RollResult
from upcard.rules.settings import Settings
from upcard.rules.stat_block import StatBlock

T = TypeVar("T")
Rank = tuple[float, bool, int]


@dataclass(frozen=True)
class Hand:
    """The card that a group holds, with its working."""

    group: str
    card: Card
    value: Value
    draw: Draw = "plain"
    let_go: Card | None = None
    rolled: int = 0
    swapped: bool = False
    penalty: int = 0
    """What Exhaustion took from the bonus."""
    cause: str = ""
    """The conditions that changed the draw."""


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
    """The others whose turns started with it, where groups take one turn."""
    held_back: bool = False
    """Players have seen it begin, but for the GM a hidden turn comes first."""

    @property
    def started(self) -> tuple[str, ...]:
        return (self.who, *self.along) if self.fresh else self.along


@dataclass(frozen=True)
class Offer:
    """A player asks another combatant to swap cards, or to clash."""

    by: str
    to: str
    kind: Literal["swap", "clash"] = "swap"


@dataclass(frozen=True)
class Reminder:
    kind: Literal[
        "recharge", "regeneration", "trait", "down", "save", "death-save", "concentration", "legendary",
        "lair", "wave",
    ]  # fmt: skip
    who: str
    round: int
    about: str = ""
    """The name of a feature, or the id of an effect."""
    amount: int | None = None
    rolled: int | None = None
    """A save that was rolled for the GM."""

    @property
    def id(self) -> str:
        # The numbers are left out, since they may be secret.
        return sha256(f"{self.kind} {self.who} {self.round} {self.about}".encode()).hexdigest()[:12]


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
    effects: tuple[Effect, ...] = ()
    offers: tuple[Offer, ...] = ()
    seed: int | None = None
    reminders: tuple[Reminder, ...] = ()
    roll: RollResult | None = None
    """What the GM last rolled in this turn."""
    stat_blocks: dict[str, StatBlock] = field(default_factory=dict, compare=False)
    """Those of the combatants, by id."""
    events: tuple[Event, ...] = field(default=(), compare=False)
    """What the last move did."""
    players_events: tuple[Event, ...] = field(default=(), compare=False)
    """The last thing that players saw happen."""

    def __post_init__(self) -> None:
        vars(self)["_stamp"] = object()  # only the quick copies below keep it

    def only_turns_since(self, earlier: "Table") -> bool:
        """True only if `marking`, `with_turns` and `with_notes` are all that led from that table to this."""
        return self is not earlier and vars(self)["_stamp"] is vars(earlier)["_stamp"]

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
                members.sort(key=lambda one: one.side != "party")
        return groups

    @cached_property
    def held(self) -> dict[str, Hand]:
        """Each group's hand."""
        return {hand.group: hand for hand in self.hands}

    @cached_property
    def values(self) -> dict[str, float]:
        """The value of everyone who has a card or a fixed count."""
        values: dict[str, float] = {}
        for group, members in self.groups.items():
            if members[0].fixed is not None:
                value = count_value(members[0].fixed, self.settings.deck)
                values.update((one.id, value) for one in members)
            elif hand := self.held.get(group):
                values.update((one.id, hand.value) for one in members if not one.dealt_out)
        return values

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        """Lower goes first. A fixed count loses a tie to a card, and seats settle the rest."""
        return {
            one.id: (-self.values.get(one.id, -inf), self.leader(one).fixed is not None, seat)
            for seat, one in enumerate(self.present)
        }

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
        return [one for one in self.order if not (one.done or one.out or one.id in self.acting)]

    @cached_property
    def cardless(self) -> list[Combatant]:
        """Those who need a card and have none."""
        return [one for one in self.present if one.id not in self.values and not one.out]

    @cached_property
    def in_line(self) -> frozenset[str]:
        return frozenset(self.lined_up)

    @property
    def stock(self) -> list[Card]:
        """Whatever is neither held nor spare, so a card cannot be in two places or none."""
        taken = {hand.card for hand in self.hands}.union(self.spares)
        return [card for card in self.settings.deck.cards if card not in taken]

    @cached_property
    def effects_on(self) -> dict[str, list[Effect]]:
        borne: dict[str, list[Effect]] = {}
        for effect in self.effects:
            borne.setdefault(effect.on, []).append(effect)
        return borne

    def in_force(self, one: Combatant) -> list[Effect]:
        """Its effects that count for the rules. A secret one does not where a player could tell."""
        played = one.side == "party" or one.owner
        return [each for each in self.effects_on.get(one.id, ()) if not (each.secret and played)]

    def conditions(self, one: Combatant) -> set[str]:
        return {each.condition for each in self.in_force(one) if each.condition}

    def stat_block(self, one: Combatant) -> StatBlock | None:
        return self.stat_blocks[one.stat_block] if one.stat_block else None

    def sharing_turn(self, one: Combatant) -> list[Combatant]:
        """This combatant and, where groups take one turn, the rest of its group who have one left."""
        if self.settings.group_turns == "each":
            return [one]
        others = (each for each in self.groups.get(one.group, ()) if each.id != one.id)
        return [one, *(each for each in others if each.hidden == one.hidden and not (each.done or each.out))]

    def held_back(self, one: Combatant) -> bool:
        return one.id in self.acting and self.acting[one.id].held_back

    def leader(self, one: Combatant) -> Combatant:
        return self.groups[one.group][0]

    def stack(self, *, hidden: bool) -> list[Combatant]:
        """The turns under way, among the hidden or among the visible. Each runs without the other."""
        return [one for turn in self.turns if (one := self.by_id[turn.who]).hidden == hidden]

    def outranks(self, one: Combatant, other: Combatant) -> bool:
        return self.ranks[one.id] < self.ranks[other.id]

    def changing(self, changed: Iterable[Combatant]) -> "Table":
        """The table with new versions of these combatants."""
        new = {one.id: one for one in changed}
        return (
            replace(self, combatants=tuple(new.get(one.id, one) for one in self.combatants)) if new else self
        )

    def marking(self, who: Iterable[Combatant], **marks: object) -> "Table":
        """Like `changing`, for the marks of a turn such as `done`. They leave everyone's rank as it is.

        It counts as `only_turns_since`, so it must not change who is there, seen, named or out.
        """
        new = {one.id: _copied(one, marks) for one in who}
        combatants = tuple([new.get(one.id, one) for one in self.combatants])
        return _copied(self, {"combatants": combatants}, but=_OF_COMBATANTS) if new else self

    def with_turns(self, turns: tuple[Turn, ...], *, started: bool = False) -> "Table":
        return _copied(self, {"turns": turns, "started": self.started or started}, but=_OF_TURNS)

    def noting(self, *events: Event) -> "Table":
        return self.with_events(*self.events, *events)

    def with_events(self, *events: Event) -> "Table":
        return self.with_notes(events=events)

    def telling_players(self, event: Event) -> "Table":
        """For what players cannot tell from the table itself. It must name only what they know."""
        return self.with_notes(players_events=(*self.players_events, event))

    def with_stat_blocks(self, stat_blocks: dict[str, StatBlock]) -> "Table":
        return self.with_notes(stat_blocks=stat_blocks)

    def with_notes(self, **notes: object) -> "Table":
        """Like `replace` for fields that nothing is worked out from, so it keeps the cached order."""
        return _copied(self, notes)


_OF_TURNS = ("acting", "waiting")
_OF_COMBATANTS = ("by_id", "present", "groups", "order", "cardless", *_OF_TURNS)
"""What a table has worked out that holds combatants, and not just their ids."""


def _copied(value: T, changes: Mapping[str, object], but: Iterable[str] = ()) -> T:
    """A quicker `replace`, which keeps what was cached, `but` these."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    for name in but:
        vars(copy).pop(name, None)
    return copy
