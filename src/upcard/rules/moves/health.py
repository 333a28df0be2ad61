"""Moves that wound and mend."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.errors import Illegal
from upcard.rules.health import Health, concentration_dc
from upcard.rules.moves.move import Move, Several, Who, labels, they
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import counted


def _standing(one: Combatant) -> str:
    health = one.health
    if health.current is None:
        return f"{health.lost} taken in all"
    return "out" if one.out else f"{health.current} of {health.maximum} left"


@dataclass(frozen=True)
class _HitPoints(Move):
    who: Several
    amount: int

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who, away=True)
        limits.within("The amount", self.amount, 0, limits.HIT_POINTS)


@dataclass(frozen=True)
class Damage(_HitPoints):
    """Each of these takes the amount. Those who are also in `saved` take half."""

    saved: Several = ()

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        concentrating = {effect.on for effect in table.effects if effect.concentration}
        saved, hit, news = set(self.saved), [], []
        for was in asker.own_all(table, self.who, away=True):
            amount = self.amount // 2 if was.id in saved else self.amount
            one = replace(was, health=was.health.damaged(amount))
            news.append(f"{one.label} takes {amount}: {_standing(one)}.")
            makes_saves = one.side == "party" and not one.out
            if makes_saves and was.health.is_killed_by(amount):
                news.append(f"That is enough to kill {one.label} outright.")
            elif makes_saves and amount and was.health.down:
                news.append("Damage at 0 hit points is a failed death save, or two on a critical hit.")
            elif amount and one.id in concentrating and not one.health.down:
                one = replace(one, save_dc=concentration_dc(amount, table.settings.edition))
                news.append(f"{one.label} is concentrating: Constitution save, DC {one.save_dc}.")
            hit.append(one)
        down = {one.id for one in hit if one.health.down} & concentrating
        news += [f"{one.label} loses concentration." for one in hit if one.id in down]
        effects = tuple(
            effect for effect in table.effects if not (effect.concentration and effect.on in down)
        )
        return replace(table, effects=effects).changing(hit).saying(*news)


@dataclass(frozen=True)
class Heal(_HitPoints):
    """Each of these regains the amount, up to the maximum."""

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who, away=True)
        healed = [replace(one, health=one.health.healed(self.amount)) for one in who]
        return table.changing(healed).saying(
            *(f"{c.label} heals {self.amount}: {_standing(c)}." for c in healed)
        )


@dataclass(frozen=True)
class TempHp(_HitPoints):
    """Each of these has the amount as temporary hit points, in place of any before."""

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who, away=True)
        table = table.changing(replace(one, health=replace(one.health, temporary=self.amount)) for one in who)
        return table.saying(f"{they(who, 'has', 'have')} {self.amount} temporary hit points.")


@dataclass(frozen=True)
class DeathSave(Move):
    """Tally a death save, or make a party member stable, or clear the tally."""

    who: Who
    result: Literal["success", "failure", "stable", "clear"]

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        if one.side != "party" or not one.health.down:
            raise Illegal("Only a party member at 0 hit points makes death saves.")
        if self.result != "clear" and (one.health.dead or one.health.stable):
            fate = "dead" if one.health.dead else "stable"
            raise Illegal(f"{asker.calls(one)} is already {fate}. Clear the tally to start again.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = table.by_id[self.who]
        good, bad = one.health.successes, one.health.failures
        tallies = {"success": (good + 1, bad), "failure": (good, bad + 1), "stable": (3, 0), "clear": (0, 0)}
        good, bad = tallies[self.result]
        health = replace(one.health, successes=good, failures=0 if good == 3 else bad)
        fate = (
            "is dead"
            if bad == 3
            else "is stable"
            if good == 3
            else f"has made {counted(good, 'death save')} and failed {bad}"
        )
        return table.changing([replace(one, health=health)]).saying(f"{one.label} {fate}.")


@dataclass(frozen=True)
class KeepIn(Move):
    """Keep these in the fight at 0 hit points, as with a troll. With `kept` false, let them drop."""

    who: Several
    kept: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        if any(one.side == "party" for one in asker.own_all(table, self.who)):
            raise Illegal("A party member always keeps card and turn at 0 hit points.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        news = f"{labels(who)} will {'stay in' if self.kept else 'be out'} at 0 hit points."
        return table.changing(replace(one, kept_in=self.kept) for one in who).saying(news)


@dataclass(frozen=True)
class LongRest(Move):
    """Restore the party's hit points. The dead stay dead."""

    def check(self, table: Table, asker: Viewer) -> None:
        if table.round:
            raise Illegal("Nobody can rest during a fight. End it first.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        living = {one.id: one for one in table.combatants if one.side == "party" and not one.out}
        effects = tuple(
            each for each in table.effects if not (each.on in living and (each.until or each.concentration))
        )
        rested = (replace(one, health=Health(one.health.maximum), save_dc=None) for one in living.values())
        return replace(table, effects=effects).changing(rested).saying("The party takes a long rest.")
