"""One creature, lair or trap at a table."""

from dataclasses import dataclass, field

from upcard.rules.bonus import Bonus, Draw
from upcard.rules.entry import Count, Side
from upcard.rules.health import Health


@dataclass(frozen=True)
class Combatant:
    id: str
    name: str
    group: str
    """Those with the same group share a card. Someone alone is a group of one."""
    side: Side = "foe"
    bonus: Bonus = field(default_factory=Bonus)
    draw: Draw = "plain"
    fixed: Count | None = None
    health: Health = field(default_factory=Health)
    ac: int | None = None
    legendary: int = 0
    legendary_spent: int = 0
    swarm: int = 0
    notes: str = ""
    alias: str | None = None
    hidden: bool = False
    number: int | None = None
    """The 2 of "Goblin 2". It is 0 for the only one of its name, and None until players have seen it."""
    letter: str = ""
    """Tells apart, for the GM, those whom players do not know by their own name."""
    surprised: bool = False
    kept_in: bool = False
    away: bool = False
    """A party member who sits this fight out."""
    dealt_out: bool = False
    """Was out at the last deal, and so has no share in the group's card."""
    begun: bool = False
    done: bool = False
    save_dc: int | None = None
    """The concentration save that damage has just called for."""

    @property
    def label(self) -> str:
        """What the GM calls it."""
        mark = self.letter if self.alias or self.number is None else self.number
        return f"{self.name} {mark}" if mark else self.name

    @property
    def shown(self) -> str:
        """What players call it."""
        name = self.alias or self.name
        return f"{name} {self.number}" if self.number else name

    @property
    def out(self) -> bool:
        """It has no turn and gets no new card."""
        return self.health.dead if self.side == "party" else self.health.down and not self.kept_in
