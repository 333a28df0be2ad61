"""Reversing an earlier hit, healing or effect, and keeping all that came after it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from upcard import limits
from upcard.errors import Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.health import Health
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.creatures.uses import spend, uses
from upcard.rules.creatures.wounds import Changes, differences, with_changes
from upcard.rules.effects.adding import with_effects
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import (
    HEALED,
    HURT,
    ConcentrationEvent,
    EffectEvent,
    Event,
    HitPointEvent,
    RollEvent,
    UndoEvent,
    UseEvent,
    about,
    effect_began,
)
from upcard.rules.events.sentences import news
from upcard.rules.moves.move import Move
from upcard.rules.rounds.turns import end_effects
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer

_REVERSIBLE = (*HURT, *HEALED, "temp-hp", "maximum", "effect-began", "effect-ended", "concentration-lost")
_PASSING = (
    "done",
    "round-began",
    "round-dealt",
    "fight-ended",
    "long-rest",
    "short-rest",
    "left",
    "reversed",
)


def is_reversible(events: Iterable[Event]) -> bool:
    """What ran out as time passed was nobody's mistake."""
    kinds = {each.kind for each in events}
    return not kinds.isdisjoint(_REVERSIBLE) and (kinds.isdisjoint(_PASSING))


def reversed_lines(events: Iterable[Event]) -> set[int]:
    return {line for it in events if isinstance(it, UndoEvent) and it.kind == "reversed" for line in it.lines}


def ended_effects(events: Iterable[Event]) -> list[Effect]:
    return [
        effect for it in events if isinstance(it, EffectEvent | ConcentrationEvent) for effect in it.ended
    ]


@dataclass(frozen=True)
class Reversal(Move):
    """A table holds no past, so this is given the `log`: each line's events by its number, oldest first."""

    line: int
    log: Mapping[int, tuple[Event, ...]] = field(hash=False)
    forms: tuple[StatBlock, ...] = ()
    """The cards of the forms that the line ended, which the table has let go."""

    @property
    def events(self) -> tuple[Event, ...]:
        return self.log[self.line]

    @property
    def later(self) -> list[Event]:
        return [event for number, events in self.log.items() if number > self.line for event in events]

    def check(self, table: Table, asker: Viewer) -> None:
        if not is_reversible(self.events):
            raise Illegal("Only damage, healing and effects can be reversed.")
        if self.line in reversed_lines(self.later):
            raise TooLate("That has already been reversed.")
        if any(each.kind == "long-rest" for each in self.later):
            raise TooLate("A long rest has come since, so there is nothing left to reverse.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        text = " ".join(news(each for each in self.events if each.kind in _REVERSIBLE))
        table = table.with_more_stat_blocks(self.forms)
        after = table.with_events(UndoEvent("reversed", text=text, lines=(self.line,)))
        after = self._reminders(self._effects(after))
        touched = [one for one in table.combatants if _about(self.events, one)]
        since, standing = self._since()
        for one in touched:
            after = _hit_points(after, one, *(_about(each, one) for each in (self.events, since, standing)))
        after = self._uses(after)
        if after == table and not touched:
            raise TooLate("Nothing of that is left to reverse.")
        return after

    def _since(self) -> tuple[list[Event], list[Event]]:
        """All that has happened since the first line that this bears on, and those of them that stand."""
        struck = {self.line}
        for number in reversed(list(self.log)):
            if number >= min(struck) and (lines := reversed_lines(self.log[number]) & self.log.keys()):
                struck |= {number, *lines}
        first = min(struck)
        since = [(number, it) for number, events in self.log.items() if number >= first for it in events]
        return [it for _, it in since], [it for number, it in since if number not in struck]

    def _effects(self, table: Table) -> Table:
        began = {
            id
            for it in self.events
            if isinstance(it, EffectEvent) and it.kind == "effect-began"
            for id in it.effects
        }
        table = end_effects(table, [each for each in table.effects if each.id in began])
        for effect in ended_effects(self.events):
            borne = table.effects_on.get(effect.on, ())
            replaced = any(it.id == effect.id or (it.concentration and effect.concentration) for it in borne)
            if effect.on in table.by_id and not (
                replaced or _has_run_out(table, effect) or len(borne) >= limits.EFFECTS
            ):
                form = effect.form
                if form and form.stat_block not in table.stat_blocks:  # as after a restored backup
                    form = replace(form, stat_block=None)
                event = effect_began(table.by_id[effect.on], effect)
                table = with_effects(table, [replace(effect, form=form)]).with_events(event)
        return table

    def _uses(self, table: Table) -> Table:
        """What the line spent is given back, unless it has come back by itself since."""
        later = [it for it in self.later if isinstance(it, UseEvent)]
        for it in self.events:
            if isinstance(it, UseEvent) and it.spent and (one := table.by_id.get(it.ids[0])):
                since = sum(each.spent or 0 for each in later if (each.ids, each.use) == (it.ids, it.use))
                if (now := uses(table, one).get(it.use)) and now[0] + since == it.left:
                    table = spend(table, one.id, it.use, -it.spent)
        return table

    def _reminders(self, table: Table) -> Table:
        waiting = list(table.reminders)
        for event in self.events:
            asked = next(
                (each for each in reversed(waiting) if each.who in event.ids and _was_asked(each, event)),
                None,
            )
            waiting = [each for each in waiting if each is not asked]
        return replace(table, reminders=tuple(waiting))


def _was_asked(reminder: Reminder, event: Event) -> bool:
    if isinstance(event, ConcentrationEvent):
        return (reminder.kind, reminder.amount) == ("concentration", event.dc)
    landing = reminder.landing
    return (
        isinstance(event, RollEvent)
        and event.kind == "save-asked"
        and bool(landing and landing.cause.name == event.feature)
    )


def _has_run_out(table: Table, effect: Effect) -> bool:
    return bool(effect.until and effect.until.round < table.round)


def _about(events: Iterable[Event], one: Combatant) -> list[HitPointEvent]:
    return [each for each in events if isinstance(each, HitPointEvent) and one.id in each.ids]


def _within(number: int, most: int | None) -> int:
    return min(most or limits.HIT_POINTS, max(0, number))


def _again(health: Health, event: HitPointEvent, *, hero: bool) -> Health:
    amount = (event.amount or 0) - abs(event.form_lost)
    if event.kind in HURT:
        return health.dying_of(amount, critical=event.failures == 2) if hero else health.damaged(amount)
    if event.kind in HEALED:
        return health.healed(amount)
    if event.kind == "temp-hp":
        return replace(health, temporary=amount) if event.absorbed else health
    if event.kind == "revived":
        return replace(health, failures=0).healed(amount) if health.down else health
    return replace(health, lost=_within(health.lost + event.lost, health.maximum))


def _hit_points(
    table: Table,
    one: Combatant,
    own: Sequence[HitPointEvent],
    since: Sequence[HitPointEvent],
    standing: Sequence[HitPointEvent],
) -> Table:
    """All is taken back and what stands is played again, as it may have been more than there was room for."""
    was, shaped = one.health, now_of(table, one).form
    maximum = was.maximum and max(1, was.maximum - sum(it.amount or 0 for it in own if it.kind == "maximum"))
    health = Health(
        maximum,
        _within(was.lost - sum(each.lost for each in since), maximum),
        _within(was.temporary + sum(each.absorbed for each in since), None),
    )
    for each in standing:
        health = _again(health, each, hero=one.hero)
    if health.down:  # the death saves that were rolled since it was last up still count
        rolled = was.failures
        for each in reversed(since):
            if each.kind in (*HEALED, "revived") and any(each is it for it in standing):
                break
            rolled -= each.failures
        health = replace(health, successes=was.successes, failures=_within(health.failures + rolled, 3))
    changes = Changes(replace(one, health=health))
    if shaped and shaped.form and (pool := shaped.form.health):
        pool = replace(pool, lost=_within(pool.lost - sum(each.form_lost for each in own), pool.maximum))
        changes.effects.append(replace(shaped, form=replace(shaped.form, health=pool)))
    changes.events.append(
        HitPointEvent(
            "restored",
            *about([one]),
            None,
            health.current,
            maximum,
            None if maximum else health.lost,
            **differences(was, health),
        )
    )
    return with_changes(table, [changes])
