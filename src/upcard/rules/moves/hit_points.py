"""Moves that take or give an amount of hit points."""

from dataclasses import dataclass, field
from random import Random

from upcard import limits
from upcard.errors import Forbidden
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.wounds import Changes, grant_temporary, heal, with_changes
from upcard.rules.moves.move import Move, Several, Who, require_save, require_times
from upcard.rules.rolls.attacks import dice_events
from upcard.rules.rolls.damage import amounts_of, read_amount, roll_amount
from upcard.rules.rolls.landing import land_all
from upcard.rules.rolls.results import Amounts, Cause, Landing
from upcard.rules.table import Table
from upcard.rules.terms import Ability, DamageType
from upcard.rules.viewer import Viewer


@dataclass(frozen=True)
class _HitPoints(Move):
    who: Several
    amount: int | str
    """A number, or dice or a sum: "8d6", "56/2"."""

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who, away=True)
        read_amount(self.amount)

    def roll(self, table: Table, rng: Random) -> tuple[Table, int]:
        rolled = roll_amount(self.amount, rng)
        return table.with_events(*dice_events(rolled)), min(
            sum(it.amount for it in rolled), limits.HIT_POINTS
        )


@dataclass(frozen=True)
class Damage(_HitPoints):
    """Each of these takes the amount, less what it resists. It may have parts: "13 slashing + 5 acid".

    Those in `saved` take half, or none without `half`. With `save` and `dc`, monsters roll their own saves.
    `times` overrules all that for a target, with 0, 0.25, 0.5, 1 or 2.
    """

    saved: Several = ()
    type: DamageType | None = None
    critical: bool = False
    """Any dice are doubled, and a hero at 0 hit points fails two death saves."""
    save: Ability | None = None
    dc: int | None = None
    half: bool = True
    times: dict[Who, float] = field(default_factory=dict, hash=False)
    magic: bool = False
    """It comes from a spell, which matters to Magic Resistance and to some resistances."""
    by: Who | None = None
    """Who dealt it, for the log."""

    def check(self, table: Table, asker: Viewer) -> None:
        super().check(table, asker)
        require_save(self.save, self.dc)
        if self.save and not asker.gm:
            raise Forbidden("Only the GM can have monsters roll their saves.")
        require_times(self.times)
        if self.by:
            asker.find(table, self.by, away=True)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        rolled = roll_amount(self.amount, rng, self.type, table.settings.criticals if self.critical else None)
        landings = [
            (self.landing(who, amounts_of(rolled)), self._saved(table.by_id[who]))
            for who in dict.fromkeys(self.who)
        ]
        return land_all(table.with_events(*dice_events(rolled)), landings, rng, asker)

    def landing(self, who: str, amounts: Amounts) -> Landing:
        cause = Cause(self.by, save=self.save, dc=self.dc, half=self.half, magic=self.magic)
        return Landing(who, cause, at_stake=amounts, critical=self.critical, times=self.times.get(who))

    def _saved(self, one: Combatant) -> bool | None:
        """None where it is to be rolled."""
        return one.id in self.saved or (None if self.save and not one.hero else False)


@dataclass(frozen=True)
class Heal(_HitPoints):
    """Each of these regains the amount, up to the maximum. It does nothing for the dead."""

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table, amount = self.roll(table, rng)
        changes = [Changes(one) for one in asker.own_all(table, self.who, away=True)]
        for each in changes:
            heal(table, each, amount)
        return with_changes(table, changes)


@dataclass(frozen=True)
class TempHp(_HitPoints):
    """Give temporary hit points. Whoever has more keeps those, unless you `replace` them or give 0."""

    replace: bool = False

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table, amount = self.roll(table, rng)
        changes = [Changes(one) for one in asker.own_all(table, self.who, away=True)]
        for each in changes:
            grant_temporary(table, each, amount, replacing=self.replace or not amount)
        return with_changes(table, changes)
