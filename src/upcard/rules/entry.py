"""An entry: combatants as a person brings them, before they have a place at a table."""

from dataclasses import dataclass
from typing import Literal

from upcard.rules import limits
from upcard.rules.bonus import Bonus, Draw
from upcard.rules.deck import Deck
from upcard.rules.words import clean

Edition = Literal[2014, 2024]
Side = Literal["party", "ally", "foe"]
Formation = Literal["group", "separate", "swarm"]
Count = int | Literal["hench", "lair"]
"""A fixed count. Henches and lairs are kept by name, so that they follow a change of deck."""


def count_value(count: Count, deck: Deck) -> float:
    if isinstance(count, int):
        return count
    return deck.hench if count == "hench" else deck.lair


@dataclass(frozen=True)
class Entry:
    """One combatant, or `count` identical ones. None means not known."""

    name: str
    bonus: Bonus | None = None
    draw: Draw = "plain"
    hp: int | None = None
    ac: int | None = None
    count: int = 1
    formation: Formation = "group"
    fixed: Count | None = None
    side: Side | None = None
    leader: str | None = None
    """The name of the one whose card this shares."""
    alias: str | None = None
    """The name that players see."""
    hidden: bool = False
    surprised: bool = False
    legendary: int = 0
    notes: str = ""
    """For the GM alone."""

    def __post_init__(self) -> None:
        for field in ("name", "leader", "alias"):
            if (text := getattr(self, field)) is not None:
                object.__setattr__(self, field, clean(text))
        if self.notes:
            object.__setattr__(self, "notes", clean(self.notes, "A note", limits.NOTES))
        most = limits.SWARM if self.formation == "swarm" else limits.COMBATANTS
        limits.within(f"The number of {self.name}", self.count, 1, most)
        limits.within("Hit points", self.hp, 1, limits.HIT_POINTS)
        limits.within("AC", self.ac, 0, limits.ARMOUR_CLASS)
        limits.within("Legendary actions", self.legendary, 0, limits.LEGENDARY)
        if isinstance(self.fixed, int):
            limits.within("A fixed count", self.fixed, -limits.COUNT, limits.COUNT)

    @property
    def ready(self) -> bool:
        """Whether enough is known to give it a place in the order."""
        return not (self.bonus is None and self.fixed is None and self.leader is None)
