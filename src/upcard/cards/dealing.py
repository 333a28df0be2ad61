"""Drawing from one deck, and where each of its cards is."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from upcard.cards.bonus import Bonus, Draw
from upcard.cards.deck import Card, Deck, Value


class Drawer(NamedTuple):
    """A group that shares one card, and how it draws just now. Someone alone is a group of one."""

    group: str
    bonus: Bonus
    draw: Draw = "plain"
    penalty: int = 0
    """What is taken from the bonus for the time being."""
    cause: str = ""
    """Why it draws otherwise than usual."""


@dataclass(frozen=True)
class Hand:
    """The card that a group holds, with its working."""

    group: str
    card: Card
    value: Value
    draw: Draw = "plain"
    let_go: Card | None = None
    """The other card of a pair."""
    rolled: int = 0
    """The total of the extra dice."""
    swapped: bool = False
    penalty: int = 0
    cause: str = ""
    undrawn: bool = False
    """It is dealt, but lies face down and unknown until its holder draws it."""

    def value_of(self, card: Card, deck: Deck, bonus: Bonus) -> Value:
        """What a card counts as under this hand's dice and penalty."""
        return deck.value(card, bonus.flat + self.rolled - self.penalty)


def read(deck: Deck, drawer: Drawer, cards: Sequence[Card], rolled: int) -> Hand:
    """The hand that these cards make: of a pair, the higher value is kept, or with disadvantage the lower."""
    values = {card: deck.value(card, drawer.bonus.flat + rolled - drawer.penalty) for card in cards}
    kept, *others = sorted(cards, key=values.__getitem__, reverse=drawer.draw != "disadvantage")
    let_go = others[0] if others else None
    return Hand(
        drawer.group, kept, values[kept], drawer.draw, let_go, rolled, False, drawer.penalty, drawer.cause
    )


@dataclass(frozen=True)
class Piles:
    """Each card is in a hand, among the spares, or else in the stock."""

    deck: Deck
    hands: tuple[Hand, ...] = ()
    spares: tuple[Card, ...] = ()
    """Cards that were let go. They stay out until the next deal, or they would cheat everyone after."""

    @property
    def stock(self) -> list[Card]:
        taken = {hand.card for hand in self.hands}.union(self.spares)
        return [card for card in self.deck.cards if card not in taken]

    @property
    def held(self) -> dict[str, Hand]:
        return {hand.group: hand for hand in self.hands}

    @property
    def disputes(self) -> list[tuple[Hand, Hand]]:
        """Each real card that was entered while it was held: the later hand, and the first."""
        first: dict[Card, Hand] = {}
        return [
            (hand, first[hand.card]) for hand in self.hands if first.setdefault(hand.card, hand) is not hand
        ]

    def deal(
        self, drawers: Iterable[Drawer], rng: Random, *, out: Collection[str] = (), single: bool = False
    ) -> "Piles":
        """Deal for as long as there are cards. With `single`, nobody takes a pair.

        When the stock is empty the spares go back in, and after them the cards of the groups that are `out`.
        """
        stock, spares, hands = self.stock, list(self.spares), self.held

        def take() -> list[Card]:
            if not stock:
                stock.extend(sorted(spares))
                spares.clear()
            if not stock:
                freed = {hands.pop(group).card for group in out if group in hands}
                stock.extend(
                    sorted(freed - {hand.card for hand in hands.values()})
                )  # a disputed one stays held
            return [stock.pop(rng.randrange(len(stock)))] if stock else []

        # Two-card draws go first and each kind in random order, so that running out favours no seat.
        rng.shuffle(shuffled := list(drawers))
        for drawer in sorted(shuffled, key=lambda drawer: drawer.draw == "plain"):
            if cards := take():
                if not single and drawer.draw != "plain":
                    cards += take()
                hand = hands[drawer.group] = read(self.deck, drawer, cards, drawer.bonus.roll(rng))
                spares += [card for card in cards if card != hand.card]
        return Piles(self.deck, tuple(hands.values()), tuple(spares))

    def hand_out(
        self, drawer: Drawer, cards: Sequence[Card], rng: Random, *, out: Collection[str] = ()
    ) -> "Piles":
        """Give a group these very cards. Any that is held stays so, as a dispute, unless it is free again."""
        old = self.held.get(drawer.group)
        rolled = old.rolled if old and not old.swapped else drawer.bonus.roll(rng)
        freed = (hand.group for hand in self.free_again(out) if hand.card in cards)
        rest = self.set_aside({drawer.group, *freed})
        hands = (*rest.hands, read(self.deck, drawer, cards, rolled))
        return Piles(self.deck, hands, tuple(sorted({*rest.spares, *cards} - {each.card for each in hands})))

    def withdraw(self, group: str) -> "Piles":
        """This group's real cards were entered by mistake, so they were never drawn."""
        if not (hand := self.held.get(group)):
            return self
        if not self.stock:  # it may be one that was shuffled back, and must not look like the stock's last
            return self.set_aside({group})
        hands = tuple(each for each in self.hands if each is not hand)
        return Piles(self.deck, hands, tuple(card for card in self.spares if card != hand.let_go))

    def free_again(self, out: Collection[str]) -> list[Hand]:
        """Once the stock is empty, the cards of the groups that are `out` can be drawn again."""
        return [] if self.stock else [hand for hand in self.hands if hand.group in out]

    def set_aside(self, groups: Collection[str]) -> "Piles":
        """These groups' cards become spares."""
        kept = tuple(hand for hand in self.hands if hand.group not in groups)
        freed = {hand.card for hand in self.hands} - {hand.card for hand in kept}
        return Piles(self.deck, kept, (*self.spares, *sorted(freed)))

    def reread(self, group: str, was: Bonus, bonus: Bonus, rng: Random) -> "Piles":
        """A corrected bonus reads the same card again, unless it came by a swap."""
        hand = self.held.get(group)
        if not hand or hand.swapped:
            return self
        hand = hand if bonus.dice == was.dice else replace(hand, rolled=bonus.roll(rng))
        hands = self.held | {group: replace(hand, value=hand.value_of(hand.card, self.deck, bonus))}
        return replace(self, hands=tuple(hands.values()))

    def swap(self, one: str, other: str) -> "Piles":
        """Two groups trade cards, and each card keeps its value."""

        def taken(hand: Hand, by: Hand) -> Hand:
            return Hand(by.group, hand.card, hand.value, by.draw, swapped=True, penalty=by.penalty)

        held = self.held
        hands = held | {one: taken(held[one], held[other]), other: taken(held[other], held[one])}
        return replace(self, hands=tuple(hands.values()))
