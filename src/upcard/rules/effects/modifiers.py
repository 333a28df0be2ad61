"""What an effect does, as data. Conditions, spells, traits and what a person types all come down to this."""

from dataclasses import dataclass
from typing import Literal

from upcard import limits
from upcard.errors import Unreadable
from upcard.rules.rolls.dice import Dice
from upcard.rules.terms import CONDITIONS, DAMAGE_TYPES, SIZES, Ability

NEAR = "within 5 ft"
MAGIC = "magic"
AT_ITS_CAUSE = "at whoever caused it"
"""Circumstances that Upcard can judge by itself. Any other does not hold until the GM says that it does."""
IT_HITS, THEY_FAIL = "it hits", "they fail"
"""What a roll's landing shows by itself, of a rider that is for the one who rolled."""

ModifierKind = Literal[
    "condition", "ac", "ac-at-least", "ac-with-dex", "attacks", "saves", "damage", "attack-advantage",
    "attack-disadvantage", "attacked-advantage", "attacked-disadvantage", "attacked-critically",
    "save-advantage", "save-disadvantage", "save-fails", "evasion", "resist", "immune", "vulnerable",
    "no-healing", "no-reactions", "half-maximum", "dies", "hurt", "heal", "temp", "save-or", "maximum",
    "drain", "feeds", "feeds-half", "form", "revives", "stabilizes", "heal-fully", "cures", "cures-one",
]  # fmt: skip
AT_ONCE = (
    "heal", "temp", "maximum", "drain", "feeds", "feeds-half", "form", "revives", "stabilizes", "heal-fully",
    "cures", "cures-one",
)  # fmt: skip
"""With no moment of their own, these happen as they land."""
_HELPFUL = (
    "ac-at-least", "ac-with-dex", "attack-advantage", "attacked-disadvantage", "save-advantage", "evasion",
    "resist", "immune", "heal", "temp", "revives", "stabilizes", "heal-fully", "cures", "cures-one",
)  # fmt: skip


@dataclass(frozen=True)
class Modifier:
    kind: ModifierKind
    amount: str = ""
    """A number or dice. One that is added to something has its sign."""
    of: tuple[str, ...] = ()
    """The conditions, kinds of save or types of damage that it is about. None means all."""
    when: str = ""
    """It counts only while this holds or, with `unless`, while it does not."""
    unless: bool = False
    at: Literal["start", "end"] | None = None
    """The moment of the bearer's turn at which it happens."""
    save: Ability | None = None
    dc: int | None = None
    """With none, it is the DC of whatever caused the effect."""
    half: bool = False
    of_cause: bool = False
    """The turn is that of whoever caused it, where that is known."""
    brings: str = ""
    """The condition that comes with its damage."""

    def __post_init__(self) -> None:
        limits.within("A DC", self.dc, 0, limits.DC)
        limits.within("The characters in a circumstance", len(self.when), 0, limits.NAME)
        if self.kind in ("condition", "save-or") and not (len(self.of) == 1 and self.of[0] in CONDITIONS):
            raise Unreadable("That is no condition.")
        if self.brings not in ("", *CONDITIONS):
            raise Unreadable("That is no condition.")
        if self.kind in ("hurt", "damage") and not {*self.of} <= {*DAMAGE_TYPES}:
            raise Unreadable("That is no type of damage.")
        if self.amount:
            limits.within("The amount", self.dice.average, 0, limits.HIT_POINTS)
        if (
            self.kind in ("ac", "ac-at-least", "ac-with-dex", "maximum")
            or (self.kind == "condition" and self.amount)
        ) and not self.amount.lstrip("+-").isdecimal():
            raise Unreadable("AC and a maximum change by a plain number, as in ac+2.")

    @property
    def dice(self) -> Dice:
        """The amount without its sign."""
        return Dice.parse(self.amount.lstrip("+-") or "0")

    @property
    def sign(self) -> int:
        return -1 if self.amount.startswith("-") else 1

    @property
    def helps(self) -> bool:
        """Nobody would mind having it put on them."""
        if self.kind in ("ac", "attacks", "saves", "damage", "maximum"):
            return self.sign > 0
        return self.kind in _HELPFUL or (self.kind, self.of) == ("condition", ("Invisible",))

    @property
    def gives_hit_points(self) -> bool:
        """As it lands, and not each turn."""
        return self.kind in ("heal", "temp") and self.at_once

    @property
    def at_once(self) -> bool:
        return self.kind in AT_ONCE and not self.at

    @property
    def stays(self) -> bool:
        """It is kept as an effect. A raised maximum is, so that a second casting adds nothing."""
        return not self.at_once or self.kind == "form" or (self.kind == "maximum" and self.sign > 0)


@dataclass(frozen=True)
class Duration:
    """How long an effect lasts, before it has a place in a fight."""

    until: Literal["start", "end", "rounds", "turns", "round-end", "this-turn"]
    """The start or end of the next turn, or of the `count`th from now; or the end of this round or turn."""
    count: int = 1
    of_cause: bool = False
    """The turns are those of whoever caused it, and not the bearer's."""


@dataclass(frozen=True)
class Rider:
    """What follows from a hit, a failed save or a spell besides its damage, or what a trait always does."""

    on: Literal["hit", "fail", "all", "self"] = "all"
    """Whom it is for: one who is hit, one who fails the save, every target, or the one who does it."""
    modifiers: tuple[Modifier, ...] = ()
    duration: Duration | None = None
    repeats: bool = False
    """The bearer repeats the save as each of its turns ends."""
    save: Ability | None = None
    dc: int | None = None
    """The save that is repeated, where it is not the one that was failed."""
    worsens_to: str = ""
    """The condition that takes its place when a repeated save fails."""
    keeps_saving: bool = False
    """The save is repeated against that condition too."""
    escape: int | None = None
    once: bool = False
    """It ends with the first roll that it changes."""
    until_hurt: bool = False
    up_to: str = ""
    """The biggest size that it works on."""
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    """Kinds of creature."""
    when: str = ""
    """It is offered, and follows only if the GM says that this holds."""
    unless: str = ""
    """It follows, but not if the GM says that this holds."""

    def __post_init__(self) -> None:
        for dc in (self.dc, self.escape):
            limits.within("A DC", dc, 0, limits.DC)
        if self.worsens_to not in ("", *CONDITIONS) or self.up_to not in ("", *SIZES):
            raise Unreadable("That is no condition or size.")
        limits.within("The number of things that one effect does", len(self.modifiers), 0, limits.MODIFIERS)
        limits.within(
            "The number of rounds", self.duration.count if self.duration else None, 1, limits.ROUNDS
        )

    @property
    def needs_failure(self) -> bool:
        """A save that is made stops it."""
        return self.on == "fail" or (self.on == "self" and self.when not in ("", IT_HITS))

    @property
    def conditions(self) -> list[str]:
        return [name for each in self.modifiers if each.kind == "condition" for name in each.of]
