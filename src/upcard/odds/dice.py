"""Everyone's exact chance of every place with ordinary d20s, where coin flips settle ties.

Think of the flips as a number u from 0 to 1 that everyone draws. For someone on a given height, each rival is
then earlier or not independently, and contributes the factor

    below + level + above·x + level·w,    where w = u·(x − 1).

The product's coefficient of x^r is for place r + 1, and averaging over u turns w^t into (x − 1)^t / (t + 1).
A product is a list by powers of w, whose items pack the powers of x into one integer. Each height needs only
one product: dividing it by someone's own factor leaves their rivals'.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm, prod

from upcard.odds.cards import unpack
from upcard.odds.scale import Drawer, Profile, drawers, fixed_counts

_D20 = {"plain": [1] * 20, "advantage": range(1, 40, 2), "disadvantage": range(39, 0, -2)}


class Rolls:
    """How many of someone's rolls land on each height, lowest first."""

    def __init__(self, kind: Drawer) -> None:
        self.heights = kind.heights(20)
        self.on = Counter(dict.fromkeys(self.heights, 0))
        for shift, ways in kind.shifts:
            for height, faces in enumerate(_D20[kind.draw], shift):
                self.on[height] += ways * faces
        self._below = [0, *accumulate(self.on[height] for height in self.heights)]
        self.total = self._below[-1]

    def below(self, height: int) -> int:
        return self._below[max(0, min(len(self.heights), height - self.heights.start))]

    def split(self, height: int) -> tuple[int, int]:
        """The rolls below this height, and those on or above it."""
        below = self.below(height)
        return below, self.total - below


@lru_cache(maxsize=512)
def rolls(kind: Drawer) -> Rolls:
    return Rolls(kind)


def places(profiles: Sequence[Profile], progress: Callable[[float], None]) -> list[tuple[Fraction, ...]]:
    kinds, counts, many = drawers(profiles), fixed_counts(profiles), len(profiles)
    everyone = [rolls(kind) for kind in kinds.elements()]
    flips = lcm(*range(1, many + 1))
    outcomes = flips * prod(one.total for one in everyone)
    slot = outcomes.bit_length()

    def times(packed: int, rest: int, above: int) -> int:
        return packed * rest + (packed * above << slot)

    found = {kind: [0] * many for kind in kinds}
    heights = sorted({height for kind in kinds for height in rolls(kind).on})
    for done, height in enumerate(heights, 1):
        product = [1 << slot * sum(count.height > height for count in counts)]
        for one in everyone:
            level, (rest, above) = one.on[height], one.split(height + 1)
            pairs = zip([*product, 0] if level else product, [0, *product], strict=False)
            product = [times(same, rest, above) + level * lower for same, lower in pairs]
        for kind, sums in found.items():
            one, rivals = rolls(kind), 0
            if level := one.on[height]:
                rest, above = one.split(height + 1)
                for power in range(len(product) - 1, 0, -1):
                    ways = product[power] - times(rivals, rest, above)
                    sums[power - 1] += ways
                    rivals = ways // level
        progress(done / len(heights))

    packed_rows: dict[Profile, int] = {}
    for kind, sums in found.items():
        packed = 0
        for power in reversed(range(many)):
            packed = (packed << slot) - packed + sums[power] * (flips // (power + 1))
        packed_rows[kind] = packed
    for count in counts:
        packed = flips << slot * sum(other > count for other in counts)
        for one in everyone:
            packed = times(packed, *one.split(count.height))
        packed_rows[count] = packed
    rows = {
        one: tuple(Fraction(ways, outcomes) for ways in unpack(packed, slot, many))
        for one, packed in packed_rows.items()
    }
    return [rows[one] for one in profiles]
