"""The move that casts a spell."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from upcard import limits
from upcard.errors import Illegal, Unreadable
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import DamageDice, Feature
from upcard.rules.creatures.uses import REACTION, costs_of, lacking, require_able, spend_all
from upcard.rules.effects.concentration import aimed, begin_concentration, require_may_concentrate
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Modifier, Rider
from upcard.rules.events.families import RollEvent, about
from upcard.rules.lineup.joining import new_id
from upcard.rules.moves.move import Move, Several, Who
from upcard.rules.rolls.attacks import is_rolled, roll_events, roll_feature
from upcard.rules.rolls.damage import read_amount
from upcard.rules.rolls.landing import land_all, land_on_user
from upcard.rules.rolls.results import Cause, Landing, RollResult
from upcard.rules.rolls.targets import Rulings, land_roll
from upcard.rules.spells.casters import (
    Listed,
    caster_level,
    casting_modifier,
    spell_dc,
    spells_on,
    steps_of,
    titled,
)
from upcard.rules.spells.spell import Mechanics, Spell, mechanics_of, spell_called
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING
from upcard.rules.viewer import GM, Viewer
from upcard.text.writing import counted


class _Casting(NamedTuple):
    listed: Listed | None
    running: Effect | None
    dc: int | None
    steps: int
    mechanics: Mechanics
    costs: dict[str, int]


@dataclass(frozen=True)
class Cast(Move):
    """Cast a spell `on` these. Foes roll their saves, heroes are asked for theirs, and what follows lands.

    With nobody named it is rolled, and waits for `land`. A monster's card gives its DC and level, and the
    slot or use is spent. A hero's `dc` is remembered, and `amount` is the damage or healing that they rolled.
    """

    who: Who
    spell: str
    on: Several = ()
    dc: int | None = None
    level: int | None = None
    amount: int | str = ""
    feature: str = ""
    """The line of the card that it is cast from, where there are several."""
    anyway: bool = False

    def check(self, table: Table, asker: Viewer) -> None:
        one, spell = asker.own(table, self.who), spell_called(self.spell, table.settings.edition)
        limits.within("A DC", self.dc, 0, limits.DC)
        limits.within(f"{spell.name}'s level", self.level, spell.level, 9 * bool(spell.level))
        targets = [asker.find(table, who) for who in self.on]
        if self.amount != "":
            read_amount(self.amount)
        casting = self._casting(table, one, spell)
        mechanics = casting.mechanics
        if not self.anyway:
            require_able(table, one, casting.costs)
        if spell.concentration:
            require_may_concentrate(table, one, asker)
        revives = any(it.kind == "revives" for each in mechanics.feature.riders for it in each.modifiers)
        if alive := next((each for each in targets if revives and not each.dead), None):
            raise Illegal(f"{alive.label} is not dead.")
        rolls_to_hit = mechanics.feature.to_hit is not None and not one.hero
        aims = mechanics.times > 1 or rolls_to_hit
        if aims and self.amount == "" and len({*self.on}) > mechanics.times:
            raise Illegal(
                f"{spell.name} makes {counted(mechanics.times, 'attack')}, so it needs fewer targets."
            )
        needs_dc = mechanics.has_save or rolls_to_hit or ("{mod}" in spell.mechanics and self.amount == "")
        if needs_dc and casting.dc is None:
            raise Unreadable(
                f"{spell.name} needs {one.label}'s spell save DC. Give it once, and it is remembered."
            )

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one, spell = table.by_id[self.who], spell_called(self.spell, table.settings.edition)
        listed, running, dc, steps, mechanics, costs = self._casting(table, one, spell)
        feature = self._with_figures(mechanics.feature, one, dc, listed)
        cause = Cause(
            one.id, spell.name, feature.save, dc, feature.half, True, True, steps, spell.concentration
        )
        only_on_targets = {it.on for it in feature.riders} in ({"fail"}, {"hit"}) and "," not in spell.range
        cause = replace(
            cause,
            needs_targets=only_on_targets and not mechanics.again,
            half_on_a_miss=mechanics.half_on_a_miss,
            if_unwilling=mechanics.if_unwilling,
        )
        title = titled(spell, spell.level and spell.level + steps)
        if running:
            table = table.with_events(RollEvent("used", *about([one]), spell.name))
        else:
            table = table.with_changed([replace(one, spell_dc=one.spell_dc if self.dc is None else self.dc)])
            table = table.with_events(RollEvent("cast", *about([one]), title))
            table = _on_the_caster(spend_all(table, one.id, costs), spell, mechanics, cause, rng)
        on = tuple(
            who for who in dict.fromkeys(self.on) if who in table.by_id
        )  # the last spell's summons are gone
        if not is_rolled(feature):
            # With nothing to count, it is still a label on those whom it is cast on.
            marked = [who for who in on if who != one.id] if spell.lasts != "instant" else []
            label = (Rider(duration=spell.duration),)
            return land_all(table, [(Landing(who, cause, riders=label), False) for who in marked], rng)
        times = 1 if self.amount != "" else mechanics.times
        attacks = tuple(roll_feature(table, table.by_id[one.id], feature, cause, rng) for _ in range(times))
        table = replace(table, roll=(roll := RollResult(new_id(rng), attacks, title, on)))
        table = table.with_events(*roll_events(table, roll))
        return (
            aimed(land_roll(table, on, Rulings(anyway=self.anyway)), cause)
            if on and not _needs_choice(feature)
            else table
        )

    def _casting(self, table: Table, one: Combatant, spell: Spell) -> _Casting:
        listed, running = self._listed(table, one, spell), _running(table, one, spell)
        dc = spell_dc(table, one, listed.feature if listed else None) if self.dc is None else self.dc
        caster = caster_level(table.stat_block(one), one.level)
        level = self.level or (listed.level if listed else spell.level)
        steps = running.steps if running else steps_of(spell, level, caster)
        mechanics = mechanics_of(spell, steps, casting_modifier(dc, caster))
        return _Casting(listed, running, dc, steps, mechanics, {} if running else self._costs(spell, listed))

    def _listed(self, table: Table, one: Combatant, spell: Spell) -> Listed | None:
        """Of the lines that have it, one at the level asked for, and one that is not spent."""
        block = now_of(table, one).block
        found = [it for it in spells_on(block, table.settings.edition) if it.spell == spell] if block else []
        return min(
            found,
            key=lambda it: (
                self.feature not in ("", it.feature.name),
                self.level not in (None, it.level),
                it.feature.section in ("legendary", "mythic"),
                bool(lacking(table, one, {it.use: 1})),
            ),
            default=None,
        )

    def _costs(self, spell: Spell, listed: Listed | None) -> dict[str, int]:
        costs = {REACTION: 1} if spell.time.startswith("reaction") else {}
        if not listed:
            return costs
        return (
            costs
            | costs_of(listed.feature)
            | {f"Level {self.level}" if listed.slots and self.level else listed.use: 1}
        )

    def _with_figures(
        self, feature: Feature, one: Combatant, dc: int | None, listed: Listed | None
    ) -> Feature:
        """A hero has rolled to hit already, or the spell would not be cast on anyone."""
        if feature.to_hit is not None:
            stated = listed.feature.to_hit if listed and self.dc is None else None
            feature = replace(
                feature, to_hit=None if one.hero else (dc or 8) - 8 if stated is None else stated
            )
        if self.amount == "":
            return feature
        parts = read_amount(self.amount, feature.damage[0].type if feature.damage else None)
        if feature.damage:
            return replace(feature, damage=tuple(DamageDice(str(dice), kind) for dice, kind in parts))

        def given(it: Modifier) -> Modifier:
            return replace(it, amount=str(parts[0][0])) if it.gives_hit_points else it

        return replace(
            feature,
            riders=tuple(replace(it, modifiers=tuple(map(given, it.modifiers))) for it in feature.riders),
        )


def _needs_choice(feature: Feature) -> bool:
    """It does nothing until the GM says which of its options was chosen."""
    return not feature.damage and bool(feature.riders) and all(each.when for each in feature.riders)


def _running(table: Table, one: Combatant, spell: Spell) -> Effect | None:
    """What shows that the spell is up, if it is one that is rolled again on later turns."""
    own = (it for it in table.effects_on.get(one.id, ()) if it.name == spell.name and it.by == one.id)
    return next(own, None) if mechanics_of(spell).again else None


def _on_the_caster(table: Table, spell: Spell, mechanics: Mechanics, cause: Cause, rng: Random) -> Table:
    one = table.by_id[cause.by or ""]
    own = [it for it in mechanics.feature.riders if it.on == "self" and not it.when]
    if spell.concentration:
        table = begin_concentration(table, one, f"{CONCENTRATING} on {spell.name}", cause, GM, rng)
        own = [
            replace(it, modifiers=now) for it in own if (now := tuple(m for m in it.modifiers if m.at_once))
        ]
    elif mechanics.again and not own:
        own = [Rider(duration=spell.duration)]
    for rider in own:
        table = land_on_user(table, cause, rider, rng)
    return table
