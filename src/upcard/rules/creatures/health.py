"""Hit points and death saves."""

from dataclasses import dataclass, replace
from typing import Literal

from upcard import limits
from upcard.caching import cached_property
from upcard.rules.terms import Edition

Word = Literal["healthy", "hurt", "bloodied", "down"]


@dataclass(frozen=True)
class Health:
    """With no maximum, damage is only tallied and nobody drops."""

    maximum: int | None = None
    lost: int = 0
    temporary: int = 0
    successes: int = 0
    failures: int = 0
    capped: bool = False
    """It was hurt, and is at its maximum only because that was lowered."""

    def __post_init__(self) -> None:
        limits.within("Hit points", self.maximum, 1, limits.HIT_POINTS)
        limits.within("Damage taken", self.lost, 0, self.maximum or limits.HIT_POINTS)
        limits.within("Temporary hit points", self.temporary, 0, limits.HIT_POINTS)
        limits.within("Successful death saves", self.successes, 0, 3)
        limits.within("Failed death saves", self.failures, 0, 3)

    @cached_property
    def current(self) -> int | None:
        return None if self.maximum is None else self.maximum - self.lost

    @cached_property
    def down(self) -> bool:
        return self.lost == self.maximum

    @property
    def stable(self) -> bool:
        return self.successes == 3

    @property
    def dead(self) -> bool:
        return self.failures == 3

    @cached_property
    def word(self) -> Word | None:
        if self.maximum is None:
            return "hurt" if self.lost else None
        if self.down:
            return "down"
        return "bloodied" if 2 * self.lost >= self.maximum else "hurt" if self.lost else "healthy"

    def is_killed_by(self, amount: int) -> bool:
        """Massive damage: what is left of it at 0 hit points is the maximum or more."""
        return self.maximum is not None and amount - self.temporary + self.lost >= 2 * self.maximum

    def damaged(self, amount: int) -> "Health":
        absorbed = min(amount, self.temporary)
        lost = min(self.lost + amount - absorbed, self.maximum or limits.HIT_POINTS)
        return replace(self, lost=lost, temporary=self.temporary - absorbed)

    def dying_of(self, amount: int, *, critical: bool) -> "Health":
        """Damage to one who makes death saves: it may kill outright, and at 0 hit points it fails one."""
        hurt = self.damaged(amount)
        if self.is_killed_by(amount):
            return replace(hurt, successes=0, failures=3)
        if self.down and amount > self.temporary:
            successes = 0 if self.stable else self.successes
            return replace(hurt, successes=successes, failures=min(3, self.failures + 1 + critical))
        return hurt

    def healed(self, amount: int) -> "Health":
        if self.dead or not amount:
            return self
        return Health(self.maximum, max(0, self.lost - amount), self.temporary)

    def killed(self) -> "Health":
        return Health(self.maximum, self.maximum or self.lost, failures=3)

    def changed_by(self, change: int, *, heals: bool) -> "Health":
        """The maximum raised with the hit points, as by Aid, or drained. Drained to nothing, it is dead."""
        if self.maximum is None:
            return self
        if (maximum := min(self.maximum + change, limits.HIT_POINTS)) < 1:
            return Health(1).killed()
        return self.keeping_current(maximum).healed(max(0, change) * heals)

    def keeping_wounds(self, maximum: int) -> "Health":
        return replace(
            self, maximum=maximum, lost=maximum if self.dead else min(self.lost, maximum), capped=False
        )

    def with_maximum(self, maximum: int | None) -> "Health":
        """A corrected maximum. The unhurt stay unhurt, and the hurt keep their hit points."""
        if maximum is None:
            return Health(None, self.lost, self.temporary, failures=3 * self.dead)
        if self.current is None or not (self.lost or self.capped):
            return self.keeping_wounds(maximum)
        return self.keeping_current(maximum)

    def keeping_current(self, maximum: int) -> "Health":
        """Another maximum, with the same hit points as far as they fit."""
        lost = max(0, maximum - (self.current or 0))
        return replace(self, maximum=maximum, lost=lost, capped=not lost and (self.capped or self.lost > 0))


def concentration_dc(damage: int, edition: Edition) -> int:
    dc = max(10, damage // 2)
    return min(dc, 30) if edition == 2024 else dc
