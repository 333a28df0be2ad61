"""A deck, and what each of its cards counts as under a bonus."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NewType

from upcard.errors import Unknown, Unreadable
from upcard.text.cleaning import one_line, plain_signs
from upcard.text.writing import listed, numeral

Card = NewType("Card", int)
"""The number printed on a card."""
Value = NewType("Value", int)
"""What a card counts as for the one who drew it."""

NAMED = {
    "two-ended": (1, 20),
    "tarot": (1, 20),
    "the-mind": (1, 100),
    "uno": (0, 9),
    "playing-cards": (1, 10),
    "essentials": (1, 10),
}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@dataclass(frozen=True)
class Deck:
    """A run of consecutive numbers, one card each."""

    low: int = 1
    high: int = 20
    name: str = ""

    def __post_init__(self) -> None:
        if not (self.low >= 0 and self.high <= 1000 and 4 <= self.size <= 1000):
            raise Unreadable(
                f"There can be no {self.low}–{self.high} deck: a deck has 4 to 1,000 cards, "
                "lowest first, none below 0 or above 1,000."
            )
        if self.name and NAMED.get(self.name) != (self.low, self.high):
            raise Unknown(f"No {self.low}–{self.high} deck is called “{one_line(self.name)}”.")

    @classmethod
    def parse(cls, text: str) -> "Deck":
        """Read "1-20", "3–35" or a name such as "tarot"."""
        typed = re.sub(r"[\s_-]+", "-", plain_signs(text).strip().lower())
        if typed in NAMED:
            return cls(*NAMED[typed], name=typed)
        if run := re.fullmatch(r"(\d{1,9})-(?:to-)?(\d{1,9})", typed):
            return cls(int(run[1]), int(run[2]))
        raise Unknown(
            f"There is no deck called “{one_line(text)[:40]}”. "
            f"Give LOW-HIGH, such as 1-20, or one of {listed(NAMED, 'or')}."
        )

    def __str__(self) -> str:
        return self.name or f"{self.low}–{self.high}"

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def cards(self) -> list[Card]:
        return [Card(number) for number in range(self.low, self.high + 1)]

    @property
    def two_ended(self) -> bool:
        return self.name == "two-ended"

    @property
    def lift(self) -> int:
        """What a moved card gains or loses: a round number, so the sum is easy, and too big to tie."""
        return next(step for step in (10, 20, 100, 1000) if step >= max(self.high, self.size))

    @property
    def hench(self) -> float:
        """The fixed count of henches: the middle of the deck, between two cards."""
        return (self.low + self.high) // 2 + 0.5

    @property
    def lair(self) -> int:
        """The fixed count of a lair: this deck's "initiative 20"."""
        return self.high - max(1, self.size // 20) + 1

    def shift(self, bonus: int) -> int:
        """How many cards the bonus moves. Negative for a penalty."""
        return bonus // 2 if 9 <= self.size <= 11 else bonus * self.size // 20

    def value(self, card: int, bonus: int) -> Value:
        laps = -((card - self.low - self.shift(bonus)) // self.size)  # a ceiling, in whole numbers
        return Value(card + self.lift * laps)

    def values(self, bonus: int) -> dict[Card, Value]:
        return {card: self.value(card, bonus) for card in self.cards}

    def runs(self, bonus: int) -> list[tuple[list[Card], int]]:
        """The deck cut into runs of cards that all gain the same amount, lowest values first."""
        by_gain = groupby(self.cards, lambda card: self.value(card, bonus) - card)
        return sorted(((list(cards), gain) for gain, cards in by_gain), key=lambda run: run[1])

    def range(self, bonus: int) -> str:
        """What to write on a character sheet: "4–23", or "2–9, 11" where the values have a gap."""
        return _range(self.low, self.high, self.name, bonus)

    def ends(self, card: int) -> tuple[int, int]:
        """The two numbers on a card of the two-ended deck, lower first."""
        return (card, card + 20) if card <= 12 else (card - 20, card)

    def face(self, card: int) -> str:
        """The card as it is printed."""
        if self.two_ended:
            return "/".join(numeral(end) for end in self.ends(card))
        if self.name == "tarot":
            return "X" * (card // 10) + _UNITS[card % 10]
        return "A" if self.name == "playing-cards" and card == 1 else str(card)

    def card(self, typed: str | int) -> Card:
        """The card that a person names: by its number, its face, or either of its ends."""
        text = plain_signs(str(typed)).strip().upper()
        # A two-ended deck that was printed moved has other pairs on it, each still 20 apart.
        pair = re.fullmatch(r"(-?\d{1,3})/(-?\d{1,3})", text)
        if self.two_ended and pair and abs(int(pair[1]) - int(pair[2])) == 20:
            return Card((int(pair[1]) - 1) % 20 + 1)
        if (card := _named_cards(self).get(text)) is not None:
            return card
        first, last = (13, 12) if self.two_ended else (self.low, self.high)
        raise Unknown(
            f"The {self} deck has no card “{one_line(str(typed))[:20]}”. "
            f"Its cards run from {self.face(first)} to {self.face(last)}."
            + " For a deck that was moved, give both numbers, as in 15/35."
            * self.two_ended
        )


@lru_cache(maxsize=8)
def _named_cards(deck: Deck) -> dict[str, Card]:
    faces = {card: plain_signs(deck.face(card)).split("/") for card in deck.cards}
    named = {name: card for card in deck.cards for name in (str(card), *faces[card])}
    return named | {"ACE": named["A"]} if "A" in named else named


def span(numbers: list[Card] | list[Value] | list[int]) -> str:
    """A rising run of numbers by its first and last: "4–23", or just "4"."""
    first, last = numeral(numbers[0]), numeral(numbers[-1])
    return first if first == last else f"{first}–{last}"


@lru_cache(maxsize=1024)  # every row of every view asks
def _range(low: int, high: int, name: str, bonus: int) -> str:
    values = sorted(Deck(low, high, name).values(bonus).values())
    unbroken = groupby(enumerate(values), lambda pair: pair[1] - pair[0])
    return ", ".join(span([value for _, value in run]) for _, run in unbroken)
