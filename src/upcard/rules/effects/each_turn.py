"""What effects do as a turn starts or ends. Each is a reminder, and waits for a tap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import Now, now_of
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Duration, Modifier, Rider
from upcard.rules.effects.notation import SPELLINGS
from upcard.rules.effects.reminder import Reminder
from upcard.rules.rolls.landing import save_for
from upcard.rules.rolls.results import Cause, Landing
from upcard.rules.table import Table


def each_turn(
    before: Table, ended: Sequence[Combatant], table: Table, begun: Sequence[Combatant], rng: Random
) -> Iterator[Reminder]:
    """An effect that runs out as a turn ends still does its part then, so those are taken from `before`."""
    moments = [(before, "end", one) for one in ended] + [(table, "start", one) for one in begun]
    seed = None
    places: dict[str, int] = {}
    for at, moment, one in moments:
        for source, it, effect in _due(at, one, moment):
            if effect.on not in table.by_id:
                continue
            # Dice of its own, so that what a hidden combatant rolls shifts nobody else's.
            seed = seed or rng.getrandbits(64)
            places[effect.id] = places.get(effect.id, 0) + 1
            about = f"{effect.id} {places[effect.id]} {one.id} {moment}"
            dice = Random(f"{seed} {about}")
            landing = _landing(table, source, it, effect, dice)
            yield Reminder(
                "landing", effect.on, table.round, about, None, save_for(table, landing, dice), landing
            )


def turn_of(table: Table, reminder: Reminder) -> Combatant:
    """Whose turn brought it."""
    named = (table.by_id[word] for word in reminder.about.split()[-2:-1] if word in table.by_id)
    return next(named, table.by_id[reminder.who])


def may_bring(table: Table, one: Combatant) -> bool:
    """Whether the start of its turn has to be noted, so that taking it back brings nothing twice."""
    return one.id in table.effects_on or any(_due(table, one, "start"))


def _due(table: Table, one: Combatant, moment: str) -> Iterator[tuple[str, Modifier, Effect]]:
    """What this one's turn brings about, for itself or for those whom it has swallowed or the like."""
    held = (it.on for it in table.effects if it.by == one.id and any(each.of_cause for each in it.modifiers))
    for who in dict.fromkeys((one.id, *held)):
        bearer = one if who == one.id else table.by_id[who]
        now = now_of(table, bearer)
        for source, it, effect in () if bearer.out else now.modifiers:
            if it.at != moment:
                continue
            effect = effect or Effect(f"{who} trait", who, source or "a trait")
            whose = effect.by if it.of_cause and effect.by else who
            holds, until = _holds(now, it.when), effect.until if it.of_cause else None
            # One that lasts to the end of its user's next turn does its part only then.
            early = (
                until and moment == until.edge == "end" and until.whose == whose and until.round > table.round
            )
            if whose == one.id and holds != it.unless and not early:
                # One from a card is only a list of what it does, so it goes by who caused it.
                name = "" if whose != who and not effect.name else source or effect.text
                yield name, it if holds is None else replace(it, when=""), effect


def _holds(now: Now, when: str) -> bool | None:
    """None if only the GM can tell."""
    if when in SPELLINGS:
        return SPELLINGS[when] in now.conditions
    return now.health.down if when == "at 0 hit points" else None


def _landing(table: Table, source: str, it: Modifier, effect: Effect, rng: Random) -> Landing:
    dc = effect.dc if it.dc is None else it.dc
    cause = Cause(
        effect.by, source, it.save, dc if it.save else None, it.half, magic=effect.magic, secret=effect.secret
    )
    when = it.when and f"{'unless' if it.unless else 'if'} {it.when}"
    landing, amount = Landing(effect.on, cause, effect=effect.id, when=when), it.dice.roll(rng).total
    if it.kind not in ("hurt", "save-or"):
        return replace(landing, riders=(Rider("all", (Modifier(it.kind, str(amount)),)),))
    brings, brief = it.of[0] if it.kind == "save-or" else it.brings, None
    if it.kind == "hurt":
        damage: Any = ((it.of[0] if it.of else None, amount),)
        landing = replace(landing, at_stake=damage) if it.save else replace(landing, damage=damage)
        borne = table.effects_on.get(effect.on, ())
        if not brings or any((each.condition, each.by) == (brings, effect.by) for each in borne):
            return landing
    elif it.half:
        brief = Duration("this-turn")
    return replace(
        landing,
        cause=replace(cause, tied=bool(effect.tied_to and effect.tied_to == effect.by)),
        riders=(Rider("fail", (Modifier("condition", of=(brings,)),), brief),),
    )
