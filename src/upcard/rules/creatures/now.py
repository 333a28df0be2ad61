"""A creature's figures as they are now, with all that its effects, conditions and traits make of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple

from upcard import limits
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.health import Health
from upcard.rules.creatures.stat_block import Defense, StatBlock
from upcard.rules.effects.conditions import INCAPACITATED, condition_modifiers
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.known import counted_as, trait_rider
from upcard.rules.effects.modifiers import Modifier, ModifierKind
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING, CONDITIONS, EXHAUSTION, Edition, modifier
from upcard.text.cleaning import one_line


class InForce(NamedTuple):
    source: str
    """What the working names. Empty for a plain resistance."""
    modifier: Modifier
    effect: Effect | None = None


class Now(NamedTuple):
    ac: int | None
    health: Health
    block: StatBlock | None
    legendary: int
    modifiers: tuple[InForce, ...]
    conditions: frozenset[str] = frozenset()
    """With those that others bring, as Paralyzed brings Incapacitated."""
    exhaustion: int = 0
    form: Effect | None = None
    own_block: StatBlock | None = None

    @property
    def mind(self) -> StatBlock | None:
        """The card that gives its Int, Wis and Cha. Only Polymorph changes those."""
        form = self.form and self.form.form
        return self.own_block if form and form.by != "polymorph" else self.block

    @property
    def incapacitated(self) -> bool:
        return INCAPACITATED in self.conditions

    @property
    def concentrating(self) -> bool:
        return CONCENTRATING in self.conditions

    def having(self, *kinds: ModifierKind) -> list[InForce]:
        return [each for each in self.modifiers if each.modifier.kind in kinds]

    def is_immune_to(self, condition: str) -> bool:
        return any(condition in it.of and (it.unless or not it.when) for _, it, _ in self.having("immune"))


def now_of(table: Table, one: Combatant, *, secrets: bool = True) -> Now:
    """A secret effect never counts for someone whom a player plays, and without `secrets` for nobody."""
    effects: Sequence[Effect] = table.effects_on.get(one.id, ())
    if effects and (not secrets or one.played):
        effects = [each for each in effects if not each.secret]
    block, ac, health, legendary = table.stat_block(one), one.ac, one.health, one.legendary
    if legendary and block and block.lair_legendary and one.id in table.lairs.values():
        legendary = max(legendary, block.lair_legendary)
    if not (effects or one.traits or health.down):
        own = (
            _in_force((), block, (), False, health.word == "bloodied", table.settings.edition)[0]
            if block
            else ()
        )
        return Now(ac, health, block, legendary, own)

    shaped = next((each for each in reversed(effects) if each.form), None)
    if shaped and (form := shaped.form):
        block, legendary = table.stat_blocks[form.stat_block] if form.stat_block else None, 0
        ac = ac if form.ac is None else form.ac
        if form.health and form.temporary:
            health = replace(health, temporary=max(health.temporary, form.health.current or 0))
        elif form.health:
            health = replace(form.health, temporary=health.temporary)

    senseless = one.hero and one.health.down
    modifiers, conditions, level = _in_force(
        tuple(effects), block, one.traits, senseless, health.word == "bloodied", table.settings.edition
    )
    return Now(
        _ac(ac, block, modifiers),
        health,
        block,
        legendary,
        modifiers,
        conditions,
        level,
        shaped,
        table.stat_block(one),
    )


@lru_cache(maxsize=4096)  # every view asks for everyone's, and few change from one move to the next
def _in_force(
    effects: tuple[Effect, ...],
    block: StatBlock | None,
    traits: tuple[Modifier, ...],
    senseless: bool,
    bloodied: bool,
    edition: Edition,
) -> tuple[tuple[InForce, ...], frozenset[str], int]:
    own = [*(_of_card(block) if block else ()), *(InForce("", each) for each in traits)]
    brought = [*own, *_counted_once(effects)]
    if senseless:
        brought.append(InForce("", Modifier("condition", of=("Unconscious",))))
    conditions, exhaustion, theirs = _conditions(brought, edition)
    states = {"incapacitated": INCAPACITATED in conditions, "bloodied": bloodied}  # the GM need not be asked
    counted = (
        each._replace(modifier=replace(it, when="", unless=False)) if it.when in states else each
        for each in (*brought, *theirs)
        if (it := each.modifier).kind != "condition" and states.get(it.when) != it.unless
    )
    return tuple(counted), conditions, exhaustion


@lru_cache(maxsize=1024)
def _of_card(block: StatBlock) -> tuple[InForce, ...]:
    defenses: dict[ModifierKind, tuple[Defense, ...]] = {
        "immune": block.immunities,
        "resist": block.resistances,
        "vulnerable": block.vulnerabilities,
    }
    found = [
        Modifier(
            kind,
            of=(it.type,) if it.type else (),
            when=shorten(one_line(it.when), limits.NAME, placeholder="…"),
        )
        for kind, each in defenses.items()
        for it in each
    ]
    # One with a remark, as in "charmed (with mind blank)", is left to the GM.
    named = {name.strip() for name in re.split("[,;]| and ", block.condition_immunities.lower())}
    if immune := tuple(each for each in CONDITIONS if each.lower() in named):
        found.append(Modifier("immune", of=immune))
    traits = (
        InForce(feature.name, modifier)
        for feature in block.features
        if feature.section == "trait"
        for rider in [each for each in feature.riders if each.on == "self"]
        or filter(None, [trait_rider(feature.name)])
        if not (rider.duration or feature.uses or feature.adds_to)
        for each in rider.modifiers
        if each.kind != "condition"
        for modifier in [replace(each, when=each.when or rider.when)]
    )
    return (*(InForce("", each) for each in found), *traits)


def _counted_once(effects: Iterable[Effect]) -> Iterable[InForce]:
    """Of two castings of one spell, the stronger counts."""
    found: dict[object, InForce] = {}
    for effect in effects:
        first = [Modifier("condition", str(effect.level), (effect.condition,))] if effect.condition else []
        for place, it in enumerate((*first, *effect.modifiers)):
            name = counted_as(effect.name)
            same = (name, it.kind, it.of, it.when, it.unless, it.at) if name else (effect.id, place)
            if same not in found or it.dice.average > found[same].modifier.dice.average:
                found[same] = InForce(effect.name or effect.text, it, effect)
    return found.values()


def _conditions(brought: list[InForce], edition: Edition) -> tuple[frozenset[str], int, list[InForce]]:
    """The conditions in force, the level of Exhaustion, and what they do."""
    coming = [each for each in brought if each.modifier.kind == "condition"]
    level = min(6, sum(int(it.amount or 1) for _, it, _ in coming if it.of == (EXHAUSTION,)))
    causes: dict[str, Effect | None] = {}
    does: list[InForce] = []
    for _, it, effect in coming:  # it grows as it is gone through
        if (name := it.of[0]) not in causes:
            causes[name] = effect
            source = f"{name} {level}" if name == EXHAUSTION else name
            new = [InForce(source, each, effect) for each in condition_modifiers(name, edition, level)]
            does += new
            coming += (each for each in new if each.modifier.kind == "condition")
    return frozenset(causes), level, does


def _ac(ac: int | None, block: StatBlock | None, modifiers: tuple[InForce, ...]) -> int | None:
    if ac is None:
        return None
    counted = [it for _, it, _ in modifiers if it.kind.startswith("ac") and (it.unless or not it.when)]
    if not counted:
        return ac
    if block and (dexterity := block.scores[1]) is not None:  # a hero's is not known
        ac = max([ac, *(int(it.amount) + modifier(dexterity) for it in counted if it.kind == "ac-with-dex")])
    ac += sum(int(it.amount) for it in counted if it.kind == "ac")
    return max([0, ac, *(int(it.amount) for it in counted if it.kind == "ac-at-least")])
