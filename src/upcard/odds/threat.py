"""What the foes' cards can do to this party: in a round, and in one turn against one hero."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from upcard.odds.contender import Contender
from upcard.odds.damage import Target, chance_of, counted_damage, most_of
from upcard.odds.duels import head_to_head, with_cards
from upcard.odds.scale import on_cards
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import ON_A_FAIL, Feature, StatBlock
from upcard.rules.creatures.uses import lacking
from upcard.rules.difficulty import opposed
from upcard.rules.rolls.attacks import made_by
from upcard.rules.rounds.drawing import way_of_drawing
from upcard.rules.spells.casters import spells_on
from upcard.rules.spells.spell import Spell, mechanics_of
from upcard.rules.table import Table
from upcard.rules.terms import Edition

CAUGHT = 2
"""How many heroes an area is taken to catch."""
_NOTICEABLE = 0.005
_MOST_STEPS = 30_000_000
"""Several times what thirty different monsters take, so that no table holds up a host."""


@dataclass(frozen=True)
class Drop:
    """The turn that is likeliest to take one hero to 0 hit points."""

    hero: str
    hp: int
    foe: str
    feature: str
    chance: float
    foe_first: float
    """The chance that a deal puts the foe before the hero."""


@dataclass(frozen=True)
class Threat:
    damage: float
    """The mean for a round, with nothing that has a recharge or a number of uses."""
    burst: float
    """The same, with those."""
    party_hp: int | None
    drops: tuple[Drop, ...]
    """Likeliest first. A hero whose chance would round to 0% is left out."""
    not_counted: tuple[str, ...]


class _Option(NamedTuple):
    feature: Feature
    made: list[Feature]

    @property
    def limited(self) -> bool:
        return any(
            it.recharge or it.shares or (it.uses and it.per != "turn") for it in (self.feature, *self.made)
        )


def threat(table: Table) -> Threat:
    """Every wave is taken to be in the fight."""
    heroes, foes = opposed(table)
    table = table.with_changed(replace(one, away=False) for one in foes if one.away)
    heroes = [one for one in heroes if not one.health.down]
    targets = [Target(table, one) for one in heroes if one.ac is not None]
    left_out = [f"{one.label} (no AC)" for one in heroes if one.ac is None]
    left_out += [f"{it.hero.label} (no hit points)" for it in targets if not it.hp]
    kinds: dict[object, list[Combatant]] = {}
    for one in foes:
        now = now_of(table, one)
        kinds.setdefault((one.name, now.block, now.legendary, one.spent), []).append(one)
    damage, burst, steps = 0.0, 0.0, _MOST_STEPS
    likeliest: dict[Target, tuple[float, Combatant, str]] = {}
    for alike in kinds.values() if targets else ():
        foe, count = alike[0], sum(one.swarm or 1 for one in alike)
        now = now_of(table, foe)
        options = list(_options(table, foe, now.block)) if now.block else []
        turns = [it for it in options if it.feature.section == "action"]
        # Other legendary actions are often once a round, or not to be had at will.
        between = [
            it for it in options
            if it.feature.section == "legendary" and not (it.limited or it.feature.uses)
            and all(made.to_hit is not None for made in it.made)
        ]  # fmt: skip
        made = {each.name: each for it in (*turns, *between) for each in it.made}
        if (needed := _steps([*turns, *between], targets)) > steps:
            left_out.append(f"{foe.name} (too much to work out)")
            continue
        steps -= needed
        taken = {it: {name: it.takes(each) for name, each in made.items()} for it in targets}
        means = {
            name: fmean(taken[it][name][0] for it in targets) * _caught(each, len(targets))
            for name, each in made.items()
        }
        dealt = [(sum(means[each.name] for each in it.made), it) for it in (*turns, *between)]
        own, legendary = dealt[: len(turns)], dealt[len(turns) :]
        extra = max((mean * (now.legendary // (it.feature.cost or 1)) for mean, it in legendary), default=0)
        damage += count * (extra + max((mean for mean, it in own if not it.limited), default=0))
        burst += count * (extra + max((mean for mean, _ in own), default=0))
        for target in targets:
            for turn in turns if target.hp else ():
                chance = chance_of(target.hp or 0, [taken[target][each.name][1] for each in turn.made])
                if chance > likeliest.get(target, (_NOTICEABLE,))[0]:
                    likeliest[target] = chance, foe, turn.feature.name
        if missed := _missed(now.block, [*turns, *between], table.settings.edition):
            left_out.append(f"{foe.name} ({', '.join(missed)})")
    left_out += [one.label for one in table.combatants if one.lair and not one.out]
    left_out += ["allies"] * any(not (one.hero or one.side == "foe") for one in table.combatants)
    drops = (
        Drop(it.hero.label, it.hp or 0, foe.name, name, chance, _first(table, foe, it.hero))
        for it, (chance, foe, name) in likeliest.items()
    )
    return Threat(
        damage,
        burst,
        sum(it.hp or 0 for it in targets)
        if heroes and sum(bool(it.hp) for it in targets) == len(heroes)
        else None,
        tuple(sorted(drops, key=lambda it: -it.chance)),
        tuple(dict.fromkeys(left_out)),
    )


def _options(table: Table, foe: Combatant, block: StatBlock) -> Iterator[_Option]:
    """Each way of dealing damage that it has not spent."""
    for feature in (it for it in block.features if not it.adds_to):
        for way in range(len(feature.attacks) or 1):
            made = [it for it in made_by(block, feature, way) if counted_damage(it)]
            if made and not (foe.spent and lacking(table, foe, {it.use: 1 for it in (feature, *made)})):
                yield _Option(feature, made)


def _caught(feature: Feature, heroes: int) -> int:
    return min(CAUGHT, heroes) if feature.is_area else 1


def _steps(options: Sequence[_Option], targets: Sequence[Target]) -> int:
    """Roughly how much work these are."""
    sizes = [most_of(counted_damage(each)) for it in options for each in it.made]
    return sum((most + 20) * (most + 20 + sum(50 + (it.hp or 0) for it in targets)) for most in sizes)


def _missed(block: StatBlock | None, counted: Sequence[_Option], edition: Edition) -> list[str]:
    """What on a card may deal damage, and is in none of the figures."""
    if not block:
        return ["no card"]
    names = {each.name for it in counted for each in (it.feature, *it.made)}
    missed = []
    for it in block.features:
        if it.name in names:
            missed += [f"part of {it.name}"] * any(
                not (d.instead or d.when in ("", ON_A_FAIL)) for d in it.damage
            )
        elif it.damage or it.attacks or it.name.startswith("Multiattack"):
            missed.append(it.name)
    return list(dict.fromkeys(missed + _harmful_spells(block, edition)))


def _harmful_spells(block: StatBlock, edition: Edition) -> list[str]:
    """The highest two by name. Any other may add to the damage too, as Hex does."""
    known = sorted(spells_on(block, edition), key=lambda it: -it.level)
    distinct = {it.spell.name: it.spell for it in known}
    names = list(islice((name for name, spell in distinct.items() if _harms(spell)), 2))
    written = {name for it in block.features for spells in it.spells for name in spells.names}
    written |= {it.written for it in known}
    more = bool(written - {it.written for it in known if it.spell.name in names})
    return names + ["other spells" if names else "spells"] * more


def _harms(spell: Spell) -> bool:
    feature = mechanics_of(spell).feature
    later = (it for rider in feature.riders for it in rider.modifiers)
    return bool(feature.damage) or any(it.kind == "hurt" for it in later)


def _first(table: Table, foe: Combatant, hero: Combatant) -> float:
    deck = table.settings.deck
    if table.settings.edition == 2014 and foe.surprised != hero.surprised and not table.round:
        return float(hero.surprised)
    pair = [
        Contender(it.name, (), it.bonus, way_of_drawing(table, it), it.fixed, it.side)
        for it in (table.leader(hero), table.leader(foe))
    ]
    beats = head_to_head(
        on_cards(pair, deck), lambda one, rival: with_cards(deck.size, one, rival), lambda _: None
    )
    return float(beats[1][0] or 0)
