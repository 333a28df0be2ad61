"""Moves that wound and mend."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.damage import TIMES, Taken, read_amount, roll_amount, roll_saves, shares
from upcard.rules.effects import CONCENTRATING, EXHAUSTION, Effect
from upcard.rules.errors import Forbidden, Illegal, TooLate, Unreadable
from upcard.rules.events import Event, Kind, named
from upcard.rules.health import Health, concentration_dc
from upcard.rules.moves.move import Move, Several, Who, require_save
from upcard.rules.players_events import death_saves
from upcard.rules.reminders import as_it_drops
from upcard.rules.rolls import roll_events
from upcard.rules.stat_block import Ability, DamageType
from upcard.rules.table import Table
from upcard.rules.turns import end_effects, next_turn
from upcard.rules.viewer import GM, Viewer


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
        return table.noting(*roll_events(rolled)), min(sum(each.amount for each in rolled), limits.HIT_POINTS)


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

    def check(self, table: Table, asker: Viewer) -> None:
        super().check(table, asker)
        require_save(self.save, self.dc)
        if self.save and not asker.gm:
            raise Forbidden("Only the GM can have monsters roll their saves.")
        if not TIMES.keys() >= {*self.times.values()}:
            raise Unreadable("Damage can be overruled with 0, 0.25, 0.5, 1 or 2 times the amount.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        rolled = roll_amount(self.amount, rng, self.type, critical=self.critical)
        undecided = [table.by_id[who] for who in dict.fromkeys(self.who) if who not in self.saved]
        saves = roll_saves(table, undecided, self.save, self.dc, rng)
        table = table.noting(*roll_events(rolled))
        events, hit, reminders = [], [], list(table.reminders)
        totals = {each.who: each for each in saves}
        for taken in shares(table, self, rolled, {*self.saved, *(each.who for each in saves if each.saved)}):
            was = table.by_id[taken.who]
            if save := totals.get(was.id):
                events.append(save.event(was))
            one = self._hit(table, was, taken)
            events += _damage_events(was, one, taken)
            reminders += (
                as_it_drops(table, one, taken.amount) if one.health.down and not was.health.down else []
            )
            hit.append(one)
        return replace(table, reminders=tuple(reminders)).changing(hit).noting(*events)

    def _hit(self, table: Table, one: Combatant, taken: Taken) -> Combatant:
        amount, block = taken.amount, table.stat_block(one)
        health = (
            one.health.dying_of(amount, critical=self.critical) if one.hero else one.health.damaged(amount)
        )
        one = replace(one, health=health)
        if block and any(taken.types.intersection(feature.stopped_by) for feature in block.features):
            one = replace(one, no_regeneration=next_turn(table, one, GM))
        if amount and not health.down and CONCENTRATING in table.conditions(one):
            one = replace(one, save_dc=concentration_dc(amount, table.settings.edition))
        return one


def _damage_events(was: Combatant, one: Combatant, taken: Taken) -> list[Event]:
    health, who = one.health, named([one])
    kind: Kind = "damage-tallied" if health.maximum is None else "damaged-out" if one.out else "damaged"
    left = health.lost if health.current is None else health.current
    working = "; ".join(filter(None, [taken.working, taken.offered and f"not applied: {taken.offered}"]))
    events = [Event(kind, who, amount=taken.amount, left=left, most=health.maximum, working=working)]
    if one.hero and not was.out and was.health.is_killed_by(taken.amount):
        events.append(Event("killed-outright", who))
    elif health.failures != was.health.failures:
        events.append(death_saves(one, who))
    elif one.save_dc and taken.amount and not health.down:
        events.append(Event("concentration-save", who, amount=one.save_dc))
    return events


@dataclass(frozen=True)
class Heal(_HitPoints):
    """Each of these regains the amount, up to the maximum."""

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table, amount = self.roll(table, rng)
        healed = [
            replace(c, health=c.health.healed(amount)) for c in asker.own_all(table, self.who, away=True)
        ]
        return table.changing(healed).noting(
            *(
                Event("healed", named([one]), amount=amount, left=one.health.current, most=one.health.maximum)
                if one.health.maximum
                else Event("healing-tallied", named([one]), amount=amount, left=one.health.lost)
                for one in healed
            )
        )


@dataclass(frozen=True)
class TempHp(_HitPoints):
    """Give temporary hit points. Whoever has more keeps those, unless you `replace` them or give 0."""

    replace: bool = False

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table, amount = self.roll(table, rng)
        having: dict[int, list[Combatant]] = {}
        for one in asker.own_all(table, self.who, away=True):
            now = amount if self.replace or not amount else max(amount, one.health.temporary)
            having.setdefault(now, []).append(replace(one, health=replace(one.health, temporary=now)))
        table = table.changing(one for who in having.values() for one in who)
        return table.noting(*(Event("temp-hp", named(who), amount=now) for now, who in having.items()))


@dataclass(frozen=True)
class ChangeMaximum(Move):
    """Raise the maximum and the hit points, as Aid does, or with a negative number drain the maximum.

    It lasts until a long rest. With no number it ends now, which heals nothing.
    """

    who: Several
    by: int | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        limits.within("The change", self.by, -limits.HIT_POINTS, limits.HIT_POINTS)
        for one in asker.own_all(table, self.who, away=True):
            if one.health.maximum is None:
                raise Illegal(f"{asker.calls(one)} has no maximum to change. Give it hit points first.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = [self._changed(one) for one in asker.own_all(table, self.who, away=True)]
        events = (Event("maximum", named([c]), left=c.health.current, most=c.health.maximum) for c in who)
        return table.changing(who).noting(*events)

    def _changed(self, one: Combatant) -> Combatant:
        usual, health = one.hp or 1, one.health
        maximum = usual if self.by is None else min((health.maximum or 0) + self.by, limits.HIT_POINTS)
        if maximum < 1:  # a creature whose maximum is drained to nothing dies
            return replace(one, health=Health(1, 1, failures=3 * one.hero))
        aid = 0 if maximum == usual or one.out else max(0, self.by or 0)
        return replace(one, health=health.keeping_current(maximum).healed(aid))


@dataclass(frozen=True)
class DeathSave(Move):
    """Tally a death save, or make a hero stable, or clear the tally.

    Give the `tally` that you saw, made and failed, and one save cannot count twice.
    """

    who: Who
    result: Literal["success", "failure", "stable", "clear"]
    tally: tuple[int, int] | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        if not (one.hero and one.health.down):
            raise Illegal("Only a party member at 0 hit points makes death saves.")
        if self.tally not in (None, (one.health.successes, one.health.failures)):
            raise TooLate(f"{asker.calls(one)}'s death saves have just changed, so that was not counted.")
        if self.result != "clear" and (one.health.dead or one.health.stable):
            fate = "dead" if one.health.dead else "stable"
            raise Illegal(f"{asker.calls(one)} is already {fate}. Clear the tally to start again.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = table.by_id[self.who]
        good, bad = one.health.successes, one.health.failures
        tallies = {"success": (good + 1, bad), "failure": (good, bad + 1), "stable": (3, 0), "clear": (0, 0)}
        good, bad = tallies[self.result]
        one = replace(one, health=replace(one.health, successes=good, failures=0 if good == 3 else bad))
        reminders = tuple(each for each in table.reminders if (each.kind, each.who) != ("death-save", one.id))
        return replace(table, reminders=reminders).changing([one]).noting(death_saves(one, named([one])))


@dataclass(frozen=True)
class KeepIn(Move):
    """Keep these in the fight at 0 hit points, as with a troll. With `kept` false, let them drop."""

    who: Several
    kept: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        if any(one.hero for one in asker.own_all(table, self.who)):
            raise Illegal("A party member always keeps card and turn at 0 hit points.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        event = Event("kept-in" if self.kept else "not-kept-in", named(who))
        return table.changing(replace(one, kept_in=self.kept) for one in who).noting(event)


@dataclass(frozen=True)
class PutOut(Move):
    """Put these out of the fight without damage: asleep, fled, banished. With `out` false, they are back."""

    who: Several
    out: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        for one in asker.own_all(table, self.who):
            if not self.out and replace(one, put_out=False).out:
                raise Illegal(f"{one.label} is at 0 hit points. Heal it to bring it back.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        event = Event("put-out" if self.out else "came-back", named(who))
        return table.changing(replace(one, put_out=self.out) for one in who).noting(event)


@dataclass(frozen=True)
class LongRest(Move):
    """Restore the party, and end its effects but those marked lasting. Exhaustion drops a level.

    The dead stay dead.
    """

    def check(self, table: Table, asker: Viewer) -> None:
        if table.round:
            raise Illegal("Nobody can rest during a fight. End it first.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        living = {one.id: one for one in table.combatants if one.side == "party" and not one.out}
        passing = [each for each in table.effects if each.on in living and not each.lasting]
        tired = {each.on: each for each in passing if each.condition == EXHAUSTION and not each.secret}
        eased = {each.id: _eased(each) for each in tired.values() if each.level > 1}
        ending = [each for each in passing if each.condition != EXHAUSTION or each in tired.values()]
        table = replace(table, effects=tuple(eased.get(each.id, each) for each in table.effects))
        table = end_effects(
            table.noting(Event("long-rest")), [each for each in ending if each.id not in eased]
        )
        return table.changing(
            replace(c, health=Health(c.hp), save_dc=None, spent=()) for c in living.values()
        )


def _eased(effect: Effect) -> Effect:
    return replace(effect, text=f"{EXHAUSTION} {effect.level - 1}", level=effect.level - 1)
