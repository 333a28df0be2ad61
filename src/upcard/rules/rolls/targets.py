"""Landing the last roll on its targets, attack by attack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from upcard.rules.creatures.now import now_of
from upcard.rules.effects.settling import settle
from upcard.rules.events.families import RollEvent, about
from upcard.rules.rolls.attacks import aim
from upcard.rules.rolls.d20 import ToHit
from upcard.rules.rolls.landing import land_all
from upcard.rules.rolls.results import Landing
from upcard.rules.rounds.turns import end_effects
from upcard.rules.table import Table


@dataclass(frozen=True)
class Rulings:
    """What the GM says in place of the dice."""

    saves: Mapping[str, bool] = field(default_factory=dict)
    times: Mapping[str, float] = field(default_factory=dict)
    hits: bool | None = None
    anyway: bool = False


def land_roll(table: Table, targets: Sequence[str], rulings: Rulings) -> Table:
    """Several attacks are shared out evenly. Those that a fallen target does not need are left over."""
    roll = table.roll
    assert roll
    if roll.shared:
        attack = roll.attacks[0]
        fresh = [who for who in targets if who not in attack.landed_on]
        rolled = {each.who: each for each in roll.saves}
        landings = [
            (
                _ruled(aim(table, roll, attack, table.by_id[who]).landing, rulings),
                rulings.saves.get(who, rolled.get(who)),
            )
            for who in fresh
        ]
        return _marked(land_all(table, landings, Random(f"{roll.id} {fresh}")), 0, fresh)
    coming = roll.coming
    for turn, who in enumerate(targets):
        share = coming[-(-turn * len(coming) // len(targets)) : -(-(turn + 1) * len(coming) // len(targets))]
        if who in table.by_id:  # a summons goes as its caster falls
            table, _ = strike(table, share, who, rulings)
    return replace(table, roll=table.roll and replace(table.roll, count=None))


def strike(
    table: Table, places: Sequence[int], who: str, rulings: Rulings
) -> tuple[Table, list[ToHit | None]]:
    """Each attack finds the target as the one before has left it. The dice follow from the roll's id.

    That way a screen can show just what a tap will do.
    """
    results: list[ToHit | None] = []
    was_down = table.by_id[who].health.down
    for place in places:
        table = settle(table) if results else table
        roll, target = table.roll, table.by_id.get(who)
        if not (roll and target) or (results and (target.out or target.health.down != was_down)):
            break
        attack = roll.attacks[place]
        # Landing it by itself is the GM's word that the target is willing.
        if results and attack.needs and now_of(table, target).conditions.isdisjoint(attack.needs):
            continue
        hit, landing, _ = aim(table, roll, attack, target)
        results.append(hit)
        # These go first, since the hit may bring the same again.
        used = {each.effect.id for each in hit.used if each.effect and each.effect.once} if hit else set()
        table, rng = (
            end_effects(table, [each for each in table.effects if each.id in used]),
            Random(f"{roll.id} {place} {who}"),
        )
        if rulings.hits is False or (hit and hit.result == "miss" and not rulings.hits):
            table = table.with_events(
                RollEvent("missed", *about([target]), attack.cause.name, hit and hit.total)
            )
            if attack.cause.half_on_a_miss:
                half = tuple((it.type, it.amount // 2) for it in attack.damage[:1])
                table = land_all(table, [(_ruled(Landing(who, attack.cause, half), rulings), False)], rng)
        else:
            landings = [(_ruled(landing, rulings), rulings.saves.get(who))]
            table = land_all(table, landings, rng)
        table = _marked(table, place, [who])
        if hit and hit.result is None:  # with no AC to go by, the GM judges one attack at a time
            break
    return table, results


def _ruled(landing: Landing, rulings: Rulings) -> Landing:
    return replace(landing, times=rulings.times.get(landing.on), anyway=rulings.anyway)


def _marked(table: Table, place: int, who: Sequence[str]) -> Table:
    assert table.roll
    attacks = list(table.roll.attacks)
    attacks[place] = replace(attacks[place], landed=True, landed_on=(*attacks[place].landed_on, *who))
    return replace(table, roll=replace(table.roll, attacks=tuple(attacks)))
