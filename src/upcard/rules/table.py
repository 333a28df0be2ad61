"""A table: one gaming group's party, settings and present fight, as a value that never changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf

from upcard.rules.bonus import Draw
from upcard.rules.combatant import Combatant
from upcard.rules.deck import Card, Value
from upcard.rules.effects import Effect
from upcard.rules.entry import count_value
from upcard.rules.settings import Settings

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


@dataclass(frozen=True)
class Turn:
    """A turn under way. It remembers what its start changed, in case it is taken back."""

    who: str
    picked: bool = False
    """It came by the cards, and not because someone chose to act."""
    fresh: bool = True
    lapsed: tuple[Effect, ...] = ()
    legendary_spent: int = 0


@dataclass(frozen=True)
class Offer:
    """One party member's offer to swap cards with another."""

    by: str
    to: str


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
    news: tuple[str, ...] = field(default=(), compare=False)
    """What the last move did, in the GM's words."""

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
        return {turn.who: turn for turn in self.turns}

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

    def saying(self, *news: str) -> "Table":
        return self.with_news(self.news + news)

    def with_news(self, news: tuple[str, ...]) -> "Table":
        """Unlike `replace`, this keeps the order and all else that has been worked out."""
        if news == self.news:
            return self
        table = object.__new__(Table)
        vars(table).update(vars(self), news=news)
        return table
