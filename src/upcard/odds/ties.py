"""How often d20s would have tied: the chance that a fight has two equal rolls in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod, sqrt
from random import Random

from upcard.odds.dice import rolls
from upcard.odds.scale import Drawer, Profile, drawers

EXACT_STEPS = 2_000_000
"""Counting doubles with each different bonus. This much covers a dozen, and takes a moment."""
TRIALS = 2_000
_Z = 2.576  # 99% sure


@dataclass(frozen=True)
class Ties:
    chance: Fraction
    margin: float | None = None
    """None when the chance is exact. Otherwise it is estimated, and 99% sure to be within this much."""


def ties(profiles: Sequence[Profile]) -> Ties:
    kinds = drawers(profiles)
    heights = sorted({height for kind in kinds for height in rolls(kind).on})
    if kinds.total() > len(heights):
        return Ties(Fraction(1))
    if prod(alike + 1 for alike in kinds.values()) * len(kinds) * len(heights) <= EXACT_STEPS:
        return _counted(kinds, heights)
    return _estimated(kinds)


def _counted(kinds: Counter[Drawer], heights: list[int]) -> Ties:
    """Give each height to at most one, keeping the ways for each number of each kind who have theirs."""
    ways = [1] + [0] * (prod(alike + 1 for alike in kinds.values()) - 1)
    for height in heights:
        before, digit = [(case, count) for case, count in enumerate(ways) if count], 1
        for kind, alike in kinds.items():
            if here := rolls(kind).on[height]:
                for case, count in before:
                    if left := alike - case // digit % (alike + 1):
                        ways[case + digit] += count * left * here
            digit *= alike + 1
    return Ties(1 - Fraction(ways[-1], prod(rolls(kind).total for kind in kinds.elements())))


def _estimated(kinds: Counter[Drawer]) -> Ties:
    rng = Random(0)  # the same question always gets the same answer
    untied = [0] * TRIALS  # for each fight with no tie so far, a bit for each height that has been rolled
    lowest = min(rolls(kind).heights.start for kind in kinds)
    for kind in kinds.elements():
        on = rolls(kind).on
        rolled = rng.choices([1 << height - lowest for height in on], list(on.values()), k=len(untied))
        untied = [seen | roll for seen, roll in zip(untied, rolled, strict=True) if not seen & roll]
    tied = TRIALS - len(untied)
    # Wilson's interval, which stays honest when nearly every fight has a tie.
    centre = (tied + _Z**2 / 2) / (TRIALS + _Z**2)
    half = _Z * sqrt(tied * (TRIALS - tied) / TRIALS + _Z**2 / 4) / (TRIALS + _Z**2)
    return Ties(Fraction(tied, TRIALS), half + abs(centre - tied / TRIALS))
