"""What a monster can do. Screens call it the monster card; in code a card is always one from the deck.

Its initiative, hit points, AC and number of legendary actions are not here but among its `Figures`.
"""

from dataclasses import dataclass, fields, is_dataclass
from hashlib import sha256
from typing import Literal

from upcard import limits
from upcard.caching import cached_property
from upcard.errors import Unreadable
from upcard.rules.effects.modifiers import Rider
from upcard.rules.rolls.dice import Dice
from upcard.rules.terms import ABILITIES, CONDITIONS, Ability, DamageType
from upcard.text.cleaning import one_line, printable, texts_in

Section = Literal["trait", "action", "bonus", "reaction", "legendary", "mythic", "lair"]


ON_A_FAIL = "on a failed save"
"""The `when` of damage that hangs on an attack's save."""
IF_BLOODIED = "if bloodied"
"""The `when` of damage that goes by the monster's own wounds."""
WITH_ADVANTAGE = "with advantage"
"""The `when` of damage that goes by how the attack was rolled."""

_AREAS = ("cone", "cube", "cylinder", "emanation", "line", "radius", "sphere")


@dataclass(frozen=True)
class DamageDice:
    dice: str
    """Such as "2d6+6", or a plain number."""
    type: DamageType | None = None
    when: str = ""
    """Empty if it always counts. Otherwise it is rolled apart, for the GM to choose: "two-handed"."""
    instead: bool = False
    """When it counts, it takes the place of the first damage, and is not added to it.

    Several of different types, with the same `when`, take the places of as many.
    """

    def __post_init__(self) -> None:
        Dice.parse(self.dice)


@dataclass(frozen=True)
class Defense:
    """One resistance, immunity or vulnerability."""

    type: DamageType | None
    """None if it could not be worked out, and `when` holds it as it was written."""
    when: str = ""
    """A condition such as "nonmagical". One that has it is offered to the GM, never assumed."""


@dataclass(frozen=True)
class Spells:
    label: str
    """Such as "At will", "1/day each" or "Level 3"."""
    names: tuple[str, ...]
    uses: int | None = None
    each: bool = False
    """Each spell has that many uses. Otherwise they share them, as with slots."""

    def __post_init__(self) -> None:
        vars(self).update(label=one_line(self.label), names=tuple(map(one_line, self.names)))


@dataclass(frozen=True)
class Feature:
    """A trait, or an action of any kind."""

    name: str
    """Without its limits: "Acid Breath"."""
    section: Section = "action"
    text: str = ""
    """The GM's own text, whole. On a built-in monster, a note of what the figures cannot say."""
    to_hit: int | None = None
    reach: str = ""
    """Such as "10 ft", "80/320 ft" or "60-ft line"."""
    dc: int | None = None
    save: Ability | None = None
    half: bool = False
    """A successful save takes half the damage, and not none."""
    damage: tuple[DamageDice, ...] = ()
    recharge: int | None = None
    """The lowest roll of a d6 that brings it back."""
    uses: int | None = None
    per: str = ""
    """What the uses are counted in: "day", "rest" or "turn"."""
    cost: int = 1
    """In legendary actions."""
    spells: tuple[Spells, ...] = ()
    regains: int | None = None
    """Hit points that come back as its turn starts."""
    stopped_by: tuple[DamageType, ...] = ()
    remind: Literal["start", "down", "one-hp", "fortitude"] | None = None
    """The GM is reminded of it as the monster's turn starts, or as it drops to 0 hit points.

    With "one-hp" that reminder offers to leave it at 1 instead. "fortitude" also rolls Undead Fortitude.
    """
    riders: tuple[Rider, ...] = ()
    attacks: tuple[tuple[str, ...], ...] = ()
    """Each way of using it, as the names of the features that it makes: a Multiattack's three Rends."""
    adds_to: tuple[str, ...] = ()
    """The attacks that its damage, save and riders are offered with, as a Charge is. "any" means all."""
    shares: str = ""
    """The feature whose recharge or uses it spends."""
    lair_uses: int | None = None
    needs: tuple[str, ...] = ()
    """Its target must have one of these conditions. In a Multiattack it is otherwise left over."""

    def __post_init__(self) -> None:
        vars(self).update(name=one_line(self.name))  # names go into the log
        limits.within("The characters in an action's name", len(self.name), 0, limits.FEATURE_NAME)
        if not {*self.needs} <= {*CONDITIONS}:
            raise Unreadable("That is no condition.")
        limits.within("A recharge", self.recharge, 1, 6)
        limits.within("A bonus to hit", self.to_hit, -limits.BONUS, limits.BONUS)
        limits.within("A DC", self.dc, 0, limits.DC)
        limits.within("Hit points regained", self.regains, 0, limits.HIT_POINTS)
        limits.within("The cost of a legendary action", self.cost, 0, limits.LEGENDARY)
        limits.within("The number of attacks", max(map(len, self.attacks), default=0), 0, limits.ATTACKS)
        for uses in (self.uses, self.lair_uses, *(each.uses for each in self.spells)):
            limits.within("The number of uses", uses, 1, limits.USES)

    @property
    def is_area(self) -> bool:
        return self.to_hit is None and self.reach.endswith(_AREAS)

    @property
    def use(self) -> str:
        """The name under which its recharge or uses are counted."""
        return self.shares or self.name


@dataclass(frozen=True)
class StatBlock:
    name: str
    size: str = ""
    type: str = ""
    """The kind of creature, as written: "dragon (chromatic)"."""
    speed: str = ""
    """Such as "40 ft, fly 80, swim 40"."""
    scores: tuple[int | None, ...] = (None,) * 6
    """In the order of `ABILITIES`."""
    saves: tuple[int | None, ...] = (None,) * 6
    """All six, proficient or not. None if not known."""
    skills: str = ""
    senses: str = ""
    languages: str = ""
    cr: str = ""
    resistances: tuple[Defense, ...] = ()
    immunities: tuple[Defense, ...] = ()
    vulnerabilities: tuple[Defense, ...] = ()
    condition_immunities: str = ""
    features: tuple[Feature, ...] = ()
    text: str = ""
    """Whatever else the GM's source held, as written."""
    built_in: bool = False
    """Its features' texts are notes beside the figures, and do not repeat them."""
    lair_legendary: int | None = None
    """How many legendary actions it has in its lair."""
    xp: int | None = None
    """As it is printed, where that is not what its CR gives."""
    lair_xp: int | None = None

    def __post_init__(self) -> None:
        if not len(self.scores) == len(self.saves) == len(ABILITIES):
            raise Unreadable("A monster has six scores and six saves.")
        for number in (*self.scores, *self.saves):
            limits.within("A score or save", number, -limits.BONUS, limits.BONUS)
        limits.within("The number of traits and actions", len(self.features), 0, limits.FEATURES)
        limits.within("Legendary actions", self.lair_legendary, 0, limits.LEGENDARY)
        for xp in (self.xp, self.lair_xp):
            limits.within("XP", xp, 0, limits.XP)
        texts = "".join(texts_in(self))
        limits.within("The characters on a monster card", len(texts), 0, limits.STAT_BLOCK)
        if not printable(texts):
            raise Unreadable("A monster card cannot hold control characters.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StatBlock) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def id(self) -> str:
        """Follows from all that it holds, so that it is stored once however many use it."""
        return sha256(repr(_stated(self)).encode()).hexdigest()[:24]

    def save(self, ability: Ability) -> int | None:
        return self.saves[ABILITIES.index(ability)]

    def feature(self, name: str) -> Feature | None:
        return next((each for each in self.features if each.name == name), None)

    @cached_property
    def uses(self) -> dict[str, int]:
        """Each thing that can be spent, by name, with how many there are."""
        uses = {}
        for feature in self.features:
            if feature.recharge or (feature.uses and feature.per != "turn"):  # each turn brings those back
                uses[feature.name] = feature.uses or 1
            for spells in feature.spells:
                if spells.uses:
                    uses.update(dict.fromkeys(spells.names if spells.each else [spells.label], spells.uses))
        return uses


def _stated(part: object) -> object:
    """Without the fields that have their defaults, so that a field added later changes no stored id."""
    if isinstance(part, tuple):
        return [_stated(each) for each in part]
    if not is_dataclass(part):
        return part
    return {
        each.name: _stated(it) for each in fields(part) if (it := getattr(part, each.name)) != each.default
    }
