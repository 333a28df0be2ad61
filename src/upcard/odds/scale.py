"""Values as heights on a scale with no gaps, whatever the deck's own numbers.

Height 0 is the lowest card with no bonus. A shift of s reaches the heights from s to s + size − 1, one for
each card, in the order of their values. A d20 with a bonus of s reaches the same heights as a deck of twenty.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from upcard.cards.bonus import Bonus, Draw
from upcard.cards.deck import Deck
from upcard.cards.order import Count, count_value
from upcard.odds.contender import Contender

D20 = Deck(1, 20)


class Drawer(NamedTuple):
    """Equal drawers have equal odds, and so share their work."""

    shifts: tuple[tuple[int, int], ...]
    """Each shift, lowest first, and how many rolls of the extra dice give it."""
    draw: Draw

    @property
    def rolls(self) -> int:
        return sum(rolls for _, rolls in self.shifts)

    @property
    def cards(self) -> int:
        return 1 if self.draw == "plain" else 2

    def heights(self, size: int) -> range:
        return range(self.shifts[0][0], self.shifts[-1][0] + size)


class Fixed(NamedTuple):
    """A fixed count. Of two, the greater acts first."""

    height: int
    """The lowest height that acts before it."""
    value: float
    earliness: int


Profile = Drawer | Fixed
"""All that decides one contender's odds."""


def on_cards(who: Sequence[Contender], deck: Deck) -> list[Profile]:
    return _profiles(who, deck, deck)


def on_dice(who: Sequence[Contender], deck: Deck) -> list[Profile]:
    """The same fight with d20s. A numbered count is in the deck's values, so it moves to the same height."""
    return _profiles(who, deck, D20)


def _profiles(who: Sequence[Contender], deck: Deck, used: Deck) -> list[Profile]:
    def height(count: Count) -> int:
        if isinstance(count, str):
            return _height(count, used)
        return -(-_height(count, deck) * used.size // deck.size)

    return [
        drawer(one.bonus, one.draw, used)
        if one.fixed is None
        else Fixed(height(one.fixed), count_value(one.fixed, deck), -index)
        for index, one in enumerate(who)
    ]


def drawers(profiles: Sequence[Profile]) -> Counter[Drawer]:
    return Counter(one for one in profiles if isinstance(one, Drawer))


def fixed_counts(profiles: Sequence[Profile]) -> list[Fixed]:
    return [one for one in profiles if isinstance(one, Fixed)]


@lru_cache(maxsize=256)
def drawer(bonus: Bonus, draw: Draw, deck: Deck) -> Drawer:
    lowest, rolls = bonus.flat, [1]
    for die in bonus.dice:
        sides = abs(die)
        lowest += min(die, 1)
        sums = list(accumulate([0] * sides + rolls + [0] * (sides - 1)))
        rolls = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    shifts: Counter[int] = Counter()
    for total, ways in enumerate(rolls, lowest):
        shifts[deck.shift(total)] += ways
    return Drawer(tuple(shifts.items()), draw)


def _height(count: Count, deck: Deck) -> int:
    laps, above = divmod(ceil(count_value(count, deck)) - deck.low, deck.lift)
    return laps * deck.size + min(above, deck.size)
