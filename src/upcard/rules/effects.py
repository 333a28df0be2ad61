"""Conditions and other effects, and when they end."""

from dataclasses import dataclass
from typing import Literal

from upcard.rules.words import fold

CONCENTRATING = "Concentrating"
CONDITIONS = (
    "Blinded",
    "Charmed",
    CONCENTRATING,
    "Deafened",
    "Exhaustion",
    "Frightened",
    "Grappled",
    "Incapacitated",
    "Invisible",
    "Paralyzed",
    "Petrified",
    "Poisoned",
    "Prone",
    "Restrained",
    "Stunned",
    "Unconscious",
)


@dataclass(frozen=True)
class Until:
    """The start or end of one combatant's turn in one round; with nobody named, the end of that round.

    Everyone has one turn a round, so this names a turn wherever the cards put it, and nothing counts down.
    """

    round: int
    whose: str | None = None
    edge: Literal["start", "end"] = "end"


@dataclass(frozen=True)
class Effect:
    on: str
    text: str
    until: Until | None = None

    @property
    def concentration(self) -> bool:
        return fold(self.text).startswith("concentrati")
