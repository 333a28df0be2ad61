"""Moves that roll dice for the GM. They are moves so that undo and redo never roll again."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules.bonus import Draw
from upcard.rules.combatant import Combatant
from upcard.rules.damage import read_amount, roll_amount, roll_saves
from upcard.rules.dice import Dice
from upcard.rules.errors import Illegal
from upcard.rules.events import Event, named
from upcard.rules.moves.move import Move, Several, Who, require_save
from upcard.rules.names import match
from upcard.rules.rolls import RolledDamage, RollResult, as_amount, d20, roll_events
from upcard.rules.stat_block import Ability, DamageDice, DamageType, Feature
from upcard.rules.table import Table
from upcard.rules.uses import POOLS, spend, uses
from upcard.rules.viewer import Viewer
from upcard.rules.words import one_line


@dataclass(frozen=True)
class Roll(Move):
    """Roll an amount, and the saves of these monsters against a DC. Nothing is applied."""

    amount: int | str = ""
    type: DamageType | None = None
    who: Several = ()
    save: Ability | None = None
    dc: int | None = None
    half: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_save(self.save, self.dc)
        if self.save:
            who = asker.own_all(table, self.who)
            if self.amount == "" and all(one.hero for one in who):
                raise Illegal("Heroes roll their own saves, so there is nothing to roll.")
        if self.amount != "" or not self.save:
            read_amount(self.amount)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        damage = () if self.amount == "" else roll_amount(self.amount, rng, self.type)
        saves = roll_saves(
            table, asker.own_all(table, self.who) if self.save else [], self.save, self.dc, rng
        )
        roll = RollResult(None, "", None, damage, self.save, self.dc, self.half, saves, as_amount(damage))
        return replace(table, roll=roll).noting(
            *roll_events(damage), *(each.event(table.by_id[each.who]) for each in saves)
        )


@dataclass(frozen=True)
class RollAttack(Move):
    """Roll what is on a monster's card, to hit and for damage, and spend its use. Nothing is applied.

    With `critical`, any hit is a critical one, as on a paralyzed target.
    A `spell` that the feature casts is rolled in its place, and spends the `use` too, such as a slot.
    One whose cost is 0 spends nothing, since one casting is rolled several times.
    """

    who: Who
    feature: str
    draw: Draw = "plain"
    critical: bool = False
    spell: Feature | None = None
    use: str = ""

    def check(self, table: Table, asker: Viewer) -> None:
        self._feature(table, asker.own(table, self.who))

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = table.by_id[self.who]
        action = self._feature(table, one)
        feature = self.spell or action
        hit = None if feature.to_hit is None else d20(feature.to_hit, rng, self.draw)
        hit = hit and replace(hit, critical=hit.critical or self.critical)
        damage = tuple(
            _rolled(each, feature, rng, critical=bool(hit and hit.critical)) for each in feature.damage
        )
        name, amount = one_line(feature.name), as_amount(damage)
        roll = RollResult(one.id, name, hit, damage, feature.save, feature.dc, feature.half, amount=amount)
        table = replace(table, roll=roll).noting(
            Event(
                "critical-hit" if hit.critical else "attacked",
                named([one]),
                name,
                hit.total,
                working=hit.working,
            )
            if hit
            else Event("used", named([one]), name),
            *roll_events(damage),
        )
        if self.spell and not self.spell.cost:
            return table
        for use, cost in {action.name: 1, self.use: 1, POOLS.get(action.section, ""): action.cost}.items():
            table = spend(table, one.id, use, cost) if use in uses(table, one) else table
        return table

    def _feature(self, table: Table, one: Combatant) -> Feature:
        if not (block := table.stat_block(one)):
            raise Illegal(f"{one.label} has no monster card to roll from.")
        # An action and a legendary action may share a name, which then means the first.
        first = {each.name: each for each in reversed(block.features)}
        return match(self.feature, reversed(first.items()), f"Nothing on {one.label}'s card is called")


def _rolled(dice: DamageDice, feature: Feature, rng: Random, *, critical: bool) -> RolledDamage:
    # Damage that hangs on a save, such as a sting's poison, is not the attack's and is never doubled.
    roll = Dice.parse(dice.dice).roll(
        rng, critical=critical and not (feature.save and dice.when and not dice.instead)
    )
    return RolledDamage(roll.total, dice.type, roll.working, one_line(dice.when), dice.instead)
