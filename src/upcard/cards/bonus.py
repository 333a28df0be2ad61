"""What a combatant brings to a draw: a bonus, extra dice, and advantage."""

import re
from dataclasses import dataclass
from random import Random
from typing import Literal

from upcard import limits
from upcard.caching import cached_property
from upcard.errors import Unreadable
from upcard.text.cleaning import one_line, plain_signs
from upcard.text.writing import signed

Draw = Literal["plain", "advantage", "disadvantage"]
SHORT: dict[Draw, str] = {"plain": "", "advantage": " adv", "disadvantage": " dis"}
"""How each is written after a bonus."""

_TERM = r"([+-])(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))"


def drawing(advantage: bool, disadvantage: bool) -> Draw:
    """Both together cancel."""
    if advantage == disadvantage:
        return "plain"
    return "advantage" if advantage else "disadvantage"


@dataclass(frozen=True)
class Bonus:
    """A flat number and extra dice. Each die is given by its sides, negative if it is subtracted."""

    flat: int = 0
    dice: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        limits.within("A bonus", self.flat, -limits.BONUS, limits.BONUS)
        limits.within("The number of extra dice", len(self.dice), 0, limits.DICE)
        for sides in self.dice:
            limits.within("A die's sides", abs(sides), 2, limits.SIDES)

    @classmethod
    def parse(cls, text: str) -> "Bonus":
        """Read "+3", "3", "−1" or "+2+1d8"."""
        typed = re.sub(r" ?([+-]) ?", r"\1", plain_signs(one_line(text)).lower())
        typed = typed if typed.startswith(("+", "-")) else f"+{typed}"
        if len(typed) > limits.NAME or not re.fullmatch(f"(?:{_TERM})+", typed):
            raise Unreadable(f"“{one_line(text)[:40]}” is not a bonus. Write it like +3, -1 or +2+1d8.")
        flat = 0
        dice: list[int] = []
        for sign, count, sides, number in re.findall(_TERM, typed):
            if number:
                flat += int(sign + number)
            else:
                limits.within("The number of extra dice", int(count or 1), 1, limits.DICE)
                dice += [int(sign + sides)] * int(count or 1)
        return cls(flat, tuple(dice))

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        kinds = dict.fromkeys(self.dice)
        dice = (f"{'+' if die > 0 else '−'}{self.dice.count(die)}d{abs(die)}" for die in kinds)
        return signed(self.flat) + "".join(dice)

    def roll(self, rng: Random) -> int:
        """The total of the extra dice."""
        return sum(rng.randint(1, die) if die > 0 else -rng.randint(1, -die) for die in self.dice)
