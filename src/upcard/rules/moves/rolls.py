"""Moves that roll dice for the GM, and land them. They are moves so that undo and redo never roll again."""

from dataclasses import dataclass, field, replace
from random import Random

from upcard import limits
from upcard.cards.bonus import Draw
from upcard.errors import Illegal, TooLate, Unreadable
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import Feature
from upcard.rules.creatures.uses import costs_of, lacking, require_able, spend_all
from upcard.rules.effects.concentration import held_by
from upcard.rules.events.families import RollEvent, about
from upcard.rules.lineup.joining import new_id
from upcard.rules.moves.move import Move, Several, Who, require_save, require_times
from upcard.rules.rolls.attacks import (
    able_mates,
    circumstances,
    dice_events,
    made_by,
    own_riders,
    roll_events,
    roll_feature,
    split_parts,
)
from upcard.rules.rolls.d20 import CRITICAL
from upcard.rules.rolls.damage import read_amount, roll_amount
from upcard.rules.rolls.landing import land_on_user, save_event, save_for
from upcard.rules.rolls.results import Attack, Cause, Landing, RollResult
from upcard.rules.rolls.targets import Rulings, land_roll
from upcard.rules.rounds.turns import start_along
from upcard.rules.table import Table
from upcard.rules.terms import Ability, DamageType
from upcard.rules.viewer import Viewer
from upcard.text.matching import match
from upcard.text.writing import counted


@dataclass(frozen=True)
class Roll(Move):
    """Roll an amount, and the saves of these monsters against a DC. Nothing lands."""

    amount: int | str = ""
    type: DamageType | None = None
    who: Several = ()
    save: Ability | None = None
    dc: int | None = None
    half: bool = True
    critical: bool = False
    healing: bool = False
    magic: bool = False

    def check(self, table: Table, asker: Viewer) -> None:
        require_save(self.save, self.dc)
        who = asker.own_all(table, self.who, away=True) if self.save or self.who else []
        if self.save and self.amount == "" and all(one.hero for one in who):
            raise Illegal("Heroes roll their own saves, so there is nothing to roll.")
        if self.healing and (self.save or self.critical):
            raise Unreadable("Healing takes no save, and is never critical.")
        if self.amount != "" or not self.save:
            read_amount(self.amount)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        criticals = table.settings.criticals if self.critical else None
        damage = () if self.amount == "" else roll_amount(self.amount, rng, self.type, criticals)
        cause, on = (
            Cause(save=self.save, dc=self.dc, half=self.half, magic=self.magic),
            tuple(dict.fromkeys(self.who)),
        )
        saves = tuple(filter(None, (save_for(table, Landing(who, cause), rng) for who in on)))
        overruled = ((CRITICAL, True),) * self.critical
        roll = RollResult(
            new_id(rng), (Attack(cause, damage),), "", on, saves, overruled, healing=self.healing
        )
        return replace(table, roll=roll).with_events(
            *dice_events(damage), *(save_event(table.by_id[each.who], each) for each in saves)
        )


@dataclass(frozen=True)
class RollAttack(Move):
    """Roll what is on a monster's card, and spend its use. Nothing lands, but for what it does to itself.

    A Multiattack rolls all its attacks, in the way at the place `option`. With `group`, so does each
    of its kind that shares its card and has yet to act. With `critical`, any hit is a critical one.
    """

    who: Who
    feature: str
    draw: Draw = "plain"
    critical: bool = False
    on: Several = ()
    option: int = 0
    group: bool = False
    anyway: bool = False
    """Roll it although it is spent, or the monster is in no state to."""

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        feature = self._feature(table, one)
        limits.within("The option", self.option, 0, max(0, len(feature.attacks) - 1))
        for who in self.on:
            asker.find(table, who)
        if not self.anyway:
            require_able(table, one, costs_of(feature))
        made = len(made_by(now_of(table, one).block, feature, self.option))
        limits.within(
            "The attacks in one roll", made * len(self._attackers(table, feature)), 0, limits.ROLLED
        )

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        feature = self._feature(table, table.by_id[self.who])
        table = start_along(table, self.who, self._attackers(table, feature))
        attackers, attacks = self._attackers(table, feature), list[Attack]()
        parts, later = split_parts(now_of(table, table.by_id[self.who]).block, feature, self.option)
        for one in attackers:
            for made in parts:
                if made is not feature:  # one of a Multiattack's may have a recharge of its own
                    if lacking(table, one, costs := {made.use: 1}):
                        continue
                    table = spend_all(table, one.id, costs)
                    one = table.by_id[one.id]
                cause = Cause(one.id, made.name, made.save, made.dc, made.half)
                attacks.append(roll_feature(table, one, made, cause, rng))
        said = {self.draw: self.draw != "plain", CRITICAL: self.critical}
        overruled = tuple((word, True) for word, holds in said.items() if holds)
        roll = RollResult(
            new_id(rng),
            tuple(attacks),
            feature.name,
            tuple(dict.fromkeys(self.on)),
            (),
            overruled,
            later=tuple(later),
        )
        if not any(each.d20s for each in attacks):
            table = table.with_events(RollEvent("used", *about(attackers), feature.name))
        # A Parry answers the roll that waits, and so must leave it there.
        table = replace(table, roll=roll if attacks else table.roll).with_events(*roll_events(table, roll))
        for one in attackers:
            table = spend_all(table, one.id, costs_of(feature))
            for rider in own_riders(feature):
                table = land_on_user(table, Cause(one.id, feature.name), rider, rng)
        return table

    def _attackers(self, table: Table, feature: Feature) -> list[Combatant]:
        one = table.by_id[self.who]
        mates = able_mates(table, one) if self.group else [one]
        return [each for each in mates if each is one or not lacking(table, each, costs_of(feature))]

    def _feature(self, table: Table, one: Combatant) -> Feature:
        if not (block := now_of(table, one).block):
            raise Illegal(f"{one.label} has no monster card to roll from.")
        # An action and a legendary action may share a name, which then means the first.
        first = {each.name: each for each in reversed(block.features)}
        return match(self.feature, reversed(first.items()), f"Nothing on {one.label}'s card is called")


def require_roll(table: Table, id: str | None) -> RollResult:
    if not table.roll or id not in (None, table.roll.id):
        raise TooLate("That roll is gone. Roll again." if id else "Nothing has been rolled in this turn.")
    return table.roll


@dataclass(frozen=True)
class Overrule(Move):
    """Say whether a `circumstance` of the last roll holds, such as "advantage" or "two-handed".

    Nothing is rolled again. With `count`, the next target gets only so many of the attacks.
    """

    circumstance: str = ""
    holds: bool = True
    count: int | None = None
    roll: str | None = None
    """The id of the roll that is meant."""

    def check(self, table: Table, asker: Viewer) -> None:
        roll = require_roll(table, self.roll)
        limits.within("The number of attacks", self.count, 1, len(roll.attacks))
        if self.count is None:
            self._meant(table)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        roll = require_roll(table, self.roll)
        if self.count is not None:
            return replace(table, roll=replace(roll, count=self.count))
        said = dict(roll.overruled) | {(meant := self._meant(table)): self.holds}
        event = RollEvent("overruled", feature=meant if self.holds else f"not {meant}")
        return replace(table, roll=replace(roll, overruled=tuple(said.items()))).with_events(event)

    def _meant(self, table: Table) -> str:
        offered = circumstances(table, require_roll(table, self.roll), table.present)
        return match(
            self.circumstance, ((each, each) for each in offered), "Nothing about the roll is called"
        )


@dataclass(frozen=True)
class Land(Move):
    """Land the last roll on these: what hits, with its damage, its save and all that follows.

    Several attacks are shared out evenly. A foe's save is rolled and a hero's is asked for, unless they are
    in `saved` or `failed`. `hits` overrules the roll to hit, and `times` the damage.
    """

    who: Several
    saved: Several = ()
    failed: Several = ()
    times: dict[Who, float] = field(default_factory=dict, hash=False)
    hits: bool | None = None
    ask: bool = True
    """Without it, a hero who is not in `saved` has failed."""
    roll: str | None = None
    """The id of the roll that is meant."""
    left: int | None = None
    """How many of its attacks you saw left, so that a second tap lands no more of them."""
    seen: str | None = None
    """The roll's `version` as you saw it, so that it does not land as someone has since overruled it."""

    def check(self, table: Table, asker: Viewer) -> None:
        roll, who = require_roll(table, self.roll), asker.own_all(table, self.who, away=True)
        require_times(self.times)
        if (cause := roll.attacks[0].cause).tied and not held_by(table, cause):
            raise TooLate(f"{cause.name} has ended.")
        done = all(one.id in roll.attacks[0].landed_on for one in who) if roll.shared else not roll.left
        if done:
            raise TooLate("That roll has already landed.")
        if self.left not in (None, roll.left) and not roll.shared:
            raise TooLate("Part of that roll has just landed. Look at what is left.")
        if self.seen not in (None, roll.version):
            raise TooLate("That roll has just been changed. Look at it again.")
        if not roll.shared and len(who) > len(roll.coming):
            raise Illegal(
                f"The roll has {counted(len(roll.coming), 'attack')}, which is too few for {len(who)}."
            )

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        heroes = (who for who in self.who if not self.ask and table.by_id[who].hero)
        saves = dict.fromkeys((*heroes, *self.failed), False) | dict.fromkeys(self.saved, True)
        return land_roll(table, list(dict.fromkeys(self.who)), Rulings(saves, self.times, self.hits))
