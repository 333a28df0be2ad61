"""Dice that have been rolled, and what is about to land. Nothing lands until the GM says so."""

from dataclasses import dataclass
from zlib import crc32

from upcard.rules.effects.modifiers import Rider
from upcard.rules.terms import Ability, DamageType

Amounts = tuple[tuple[DamageType | None, int], ...]
Holds = tuple[tuple[str, bool], ...]
"""Circumstances, each with whether it holds."""


@dataclass(frozen=True)
class RolledDamage:
    amount: int
    type: DamageType | None = None
    working: str = ""
    when: str = ""
    instead: bool = False
    critical: int | None = None
    """What it comes to on a critical hit, if that is more."""
    critical_working: str = ""


@dataclass(frozen=True)
class Extra:
    """What an effect adds to a d20."""

    amount: int
    working: str
    when: str = ""
    unless: bool = False


@dataclass(frozen=True)
class RolledSave:
    who: str
    total: int
    working: str
    saved: bool
    why: str = ""
    """What changed the roll, if anything did."""
    automatic: bool = False
    """It failed without a roll."""


@dataclass(frozen=True)
class Cause:
    """Who did something, and with what."""

    by: str | None = None
    name: str = ""
    save: Ability | None = None
    dc: int | None = None
    half: bool = True
    spell: bool = False
    """It is the spell of that name."""
    magic: bool = False
    steps: int = 0
    tied: bool = False
    """Its effects last for the concentration of whoever did it."""
    secret: bool = False
    needs_targets: bool = False
    """It is a spell that is over once it is on nobody."""
    half_on_a_miss: bool = False
    if_unwilling: bool = False
    """Those on the side of whoever did it make no save."""

    @property
    def has_save(self) -> bool:
        """A card may give a DC and no ability. A spell's DC is also for what it does later."""
        return self.save is not None or (self.dc is not None and not self.spell)


@dataclass(frozen=True)
class Attack:
    """One attack or other action, rolled. What it does depends on whom it lands on."""

    cause: Cause
    damage: tuple[RolledDamage, ...] = ()
    riders: tuple[Rider, ...] = ()
    d20s: tuple[int, ...] = ()
    """Two, so that advantage needs no new roll. With none, it is no roll to hit."""
    bonus: int = 0
    extras: tuple[Extra, ...] = ()
    given: tuple[str, ...] = ()
    """The circumstances that are taken to hold."""
    landed: bool = False
    landed_on: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """The conditions of which its target must have one."""


@dataclass(frozen=True)
class RollResult:
    id: str
    attacks: tuple[Attack, ...]
    name: str = ""
    on: tuple[str, ...] = ()
    """Those whom it was aimed at, if that was said."""
    saves: tuple[RolledSave, ...] = ()
    overruled: Holds = ()
    count: int | None = None
    """How many of its attacks the next target gets, if not all that are left."""
    healing: bool = False
    later: tuple[str, ...] = ()
    """The parts of a Multiattack that it leaves out, since each needs a roll of its own."""

    @property
    def shared(self) -> bool:
        """It is one roll that lands whole on each of its targets, as a breath does."""
        return len(self.attacks) == 1 and not self.attacks[0].d20s

    @property
    def version(self) -> str:
        """Changes whenever the roll is overruled."""
        return f"{crc32(repr((self.overruled, self.count)).encode()):x}"

    @property
    def left(self) -> int:
        """How many of its attacks have yet to land."""
        return sum(not each.landed for each in self.attacks)

    @property
    def coming(self) -> list[int]:
        """The places of the attacks that land next."""
        return [place for place, each in enumerate(self.attacks) if not each.landed][: self.count]


@dataclass(frozen=True)
class Landing:
    """All that one hit, spell or effect is about to do to one target."""

    on: str
    cause: Cause
    damage: Amounts = ()
    at_stake: Amounts = ()
    """The damage that hangs on the save."""
    riders: tuple[Rider, ...] = ()
    critical: bool = False
    times: float | None = None
    """The GM's last word on the damage."""
    overruled: Holds = ()
    anyway: bool = False
    """Conditions land on the immune too."""
    effect: str | None = None
    """The effect that does this each turn."""
    when: str = ""
    """What the GM must judge before it lands, such as "if it is raining"."""
