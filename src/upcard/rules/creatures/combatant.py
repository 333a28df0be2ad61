"""One creature, lair or trap at a table."""

from dataclasses import dataclass, field

from upcard.caching import cached_property
from upcard.cards.bonus import Bonus, Draw
from upcard.cards.order import Count
from upcard.rules.creatures.entry import Side
from upcard.rules.creatures.figures import Figures
from upcard.rules.creatures.health import Health


# Every move reads all of them, and with slots each takes a quarter of the memory.
@dataclass(frozen=True, kw_only=True, slots=True)
class Combatant(Figures):
    id: str
    group: str
    """Those with the same group share a card. Someone alone is a group of one."""
    bonus: Bonus = field(default_factory=Bonus)
    draw: Draw = "plain"
    side: Side = "foe"
    fixed: Count | None = None
    usual_count: Count | None = None
    """What `fixed` goes back to when the fight ends."""
    turned: bool = False
    """A party member who fights for the foes until the fight ends."""
    lair_of: str | None = None
    """Whose lair it is, if the GM has said."""
    stat_block: str | None = None
    """An id in the table's `stat_blocks`."""
    swarm: int = 0
    owner: str | None = None
    """The party member whose companion it is."""
    tied_to: str | None = None
    """The one whose concentration it lasts for."""

    alias: str | None = None
    hidden: bool = False
    number: int | None = None
    """The 2 of "Goblin 2". It is 0 for the only one of its name, and None until players have seen it."""
    letter: str = ""
    """Tells apart, for the GM, those whom players do not know by their own name."""

    health: Health = field(default_factory=Health)
    """Its maximum is `hp`, unless Aid or a drain has changed it."""
    put_out: bool = False
    fled: bool = False
    """It was put out by fleeing."""
    halved: int = 0
    """What Exhaustion has taken from its maximum."""
    spell_dc: int | None = None
    """As it was last given, so that it is asked for once."""
    legendary_spent: int = 0
    reacted: bool = False
    spent: tuple[tuple[str, int], ...] = ()
    """How many of each of its other uses are gone."""
    no_regeneration: int = 0
    """The round in which damage keeps it from regenerating."""
    reminded: int = 0
    """The last round in which its recharges were rolled, so that a turn that is taken back rolls once."""
    ticked: int = 0
    """Likewise for what its effects do as its turn starts."""

    surprised: bool = False
    away: bool = False
    """A party member who sits this fight out, or one of a wave that has yet to come."""
    wave: int | None = None
    dealt_out: bool = False
    """Was out at the last deal, and so has no share in the group's card."""
    begun: bool = False
    done: bool = False

    @cached_property
    def mark(self) -> str:
        """The number or letter after its name, for the GM."""
        return self.letter if self.alias or self.number is None else str(self.number or "")

    @cached_property
    def label(self) -> str:
        """What the GM calls it."""
        return f"{self.name} {mark}" if (mark := self.mark) else self.name

    @cached_property
    def shown(self) -> str:
        """What players call it."""
        name = self.alias or self.name
        return f"{name} {self.number}" if self.number else name

    @cached_property
    def hero(self) -> bool:
        """A party member who is nobody's companion, and so makes death saves."""
        return self.side == "party" and not self.owner

    @cached_property
    def lair(self) -> bool:
        """A place, not a creature: it is not one of "all foes"."""
        return self.fixed == "lair" and self.hp is None

    @cached_property
    def out(self) -> bool:
        """It has no turn and gets no new card."""
        health = self.health
        return self.put_out or health.dead or (health.down and not (self.hero or self.kept_in))

    @property
    def dead(self) -> bool:
        return self.health.dead or (self.health.down and self.out)

    @property
    def played(self) -> bool:
        """It is a player's to play, as a party member or as the companion of one."""
        return self.side == "party" or bool(self.owner)

    @property
    def hostile(self) -> bool:
        """It fights for the foes."""
        return self.side == "foe" or self.turned

    @property
    def dying(self) -> bool:
        return self.hero and self.health.down and not (self.health.stable or self.out)
