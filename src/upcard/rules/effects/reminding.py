"""When reminders come and go. They never hold up a turn, and change nothing until they are answered."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.uses import resistances_left, with_spent
from upcard.rules.effects.each_turn import each_turn, may_bring, turn_of
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.reminder import Reminder
from upcard.rules.events.families import RollEvent, about
from upcard.rules.rolls.d20 import Circumstances, against, roll_save
from upcard.rules.rolls.landing import is_idle
from upcard.rules.rolls.results import Cause
from upcard.rules.rounds.order import way_of
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer

_WAITING = ("landing", "concentration")
"""These wait until they are answered, however many turns pass."""


def remind(before: Table, table: Table, rng: Random) -> Table:
    """Drop the reminders whose moment has passed, and add those that this move has brought."""
    if table.settings.cards_only:
        return replace(table, reminders=()) if table.reminders else table
    same_round = before.round == table.round
    was = before.by_id if same_round else {}
    changed = [one for one in table.present if one is not was.get(one.id)] if table.round else []
    ended = [one for one in changed if one.done and one.begun and one.id in was and not was[one.id].done]
    begun = [one for one in changed if one.begun and not (one.id in was and was[one.id].begun)]
    earlier, kept, ticking = set(before.reminders), [], []
    for each in table.reminders:
        may_pass = each.kind not in _WAITING and each in earlier
        if not (may_pass and _has_passed(table, each, begun, ended, same_round=same_round)):
            kept.append(each)
    for one in begun:
        if one.dying:
            kept.append(Reminder("death-save", one.id, table.round))
        if one.ticked != table.round and may_bring(table, one):
            ticking.append(replace(one, ticked=table.round))
    kept += each_turn(before, ended, table, ticking, rng)
    table = table.with_changed(ticking)
    for one in changed:
        if (
            one.begun
            and one.reminded != table.round
            and now_of(table, one).block
            and not table.held_back(one)
        ):
            table, new = _as_turn_starts(table, table.by_id[one.id], rng)
            kept += new
    kept += _as_turns_end(before, table, ended, rng)
    if not (kept or table.reminders):
        return table
    reminders = tuple(each for each in {each.id: each for each in kept}.values() if _applies(table, each))
    return table if reminders == table.reminders else replace(table, reminders=reminders)


def _has_passed(
    table: Table, reminder: Reminder, begun: list[Combatant], ended: list[Combatant], *, same_round: bool
) -> bool:
    one = table.by_id.get(reminder.who)
    if reminder.kind == "save":
        return one in begun
    if reminder.kind == "legendary":
        return one in begun or bool(ended)
    # The end of a hidden turn must change nothing on a player's screen.
    moved_on = one in ended or any(not each.hidden for each in ended)
    return not same_round or (moved_on and bool(one and (one.done or one.out)))


def _applies(table: Table, reminder: Reminder) -> bool:
    one = table.by_id.get(reminder.who)
    if not one or (one.away and reminder.kind not in _WAITING):
        return False
    match reminder.kind:
        case "death-save":
            return one.dying
        case "save":
            return not one.out and any(
                effect.id == reminder.about for effect in table.effects_on.get(one.id, ())
            )
        case "legendary":
            now = now_of(table, one)
            return not (one.out or now.incapacitated) and bool(
                reminder.amount or one.legendary_spent < now.legendary
            )
        case "landing" if reminder.landing:
            return not (one.out or is_idle(table, reminder.landing))
        case "rest":
            return not (table.round or one.out) and one.health.lost > 0
        case "down":
            return one.health.down
    return not one.out


def _as_turn_starts(table: Table, one: Combatant, rng: Random) -> tuple[Table, list[Reminder]]:
    block, spent, new = now_of(table, one).block, dict(one.spent), []
    for feature in block.features if block and not one.out else ():
        if feature.recharge and spent.pop(feature.name, 0):
            roll = rng.randint(1, 6)
            back = roll >= feature.recharge
            one = with_spent(one, feature.name, 0) if back else one
            table = table.with_events(
                RollEvent("recharged" if back else "not-recharged", *about([one]), feature.name, roll)
            )
            new.append(Reminder("recharge", one.id, table.round, feature.name, roll))
        if feature.regains and one.health.lost:
            amount = None if one.no_regeneration == table.round else feature.regains
            new.append(Reminder("regeneration", one.id, table.round, feature.name, amount))
        elif feature.remind == "start" and not feature.regains:
            new.append(Reminder("trait", one.id, table.round, feature.name))
    return table.with_changed([replace(one, reminded=table.round)]), new


def _as_turns_end(before: Table, table: Table, ended: list[Combatant], rng: Random) -> Iterator[Reminder]:
    for one in ended:
        for effect in table.effects_on.get(one.id, ()):
            if save := effect.save:
                rolled = (
                    roll_save(table, one, save.ability, save.dc, against_effect(effect), rng)
                    if save.ability and now_of(table, one).block
                    else None
                )
                yield Reminder("save", one.id, table.round, effect.id, rolled=rolled)
    if any(not one.lair for one in ended):
        for one in table.present:
            if not one.legendary or one in ended:
                continue
            if one.id not in table.acting or table.held_back(one):
                yield Reminder("legendary", one.id, table.round)
                continue
            # Its own turn has refilled them, but it still gets one of those that it had left.
            was = before.by_id.get(one.id)
            if was and not was.begun and (left := now_of(table, was).legendary - was.legendary_spent) > 0:
                yield Reminder("legendary", one.id, table.round, "last", left)


def dc_of(table: Table, reminder: Reminder) -> int | None:
    """Of the save that it asks for."""
    if reminder.landing:
        return reminder.landing.cause.dc
    if reminder.kind == "save":
        return next(
            (it.save.dc for it in table.effects_on[reminder.who] if it.id == reminder.about and it.save), None
        )
    return reminder.amount if reminder.kind == "concentration" or reminder.rolled else None


def has_failed(table: Table, reminder: Reminder) -> bool:
    """Upcard has rolled its save, and knows that it failed."""
    rolled = reminder.rolled
    return bool(rolled and not rolled.saved and (rolled.automatic or dc_of(table, reminder) is not None))


def can_resist(table: Table, reminder: Reminder) -> bool:
    return has_failed(table, reminder) and resistances_left(table, table.by_id[reminder.who]) > 0


def against_effect(effect: Effect) -> Circumstances:
    return against(Cause(magic=effect.magic), filter(None, [effect.condition]))


def due(table: Table, viewer: Viewer) -> list[Reminder]:
    """The reminders to show this viewer now: all of them for the GM, and a player's own for a player."""
    if table.settings.cards_only or not (viewer.gm or (viewer.owns and table.reminders)):
        return []
    found, asked = [], set()
    for each in table.reminders:
        if each.kind == "concentration":  # these are made in order
            if each.who in asked:
                continue
            asked.add(each.who)
        if _is_shown(table, each, viewer):
            found.append(each)
    if viewer.gm:
        found += [each for each in _standing(table) if each.id not in table.dismissed]
    return found


def _standing(table: Table) -> Iterator[Reminder]:
    """The GM's, which follow from how the table stands and are never stored."""
    for effect in table.effects:
        if effect.modifiers and effect.needs_form:
            yield Reminder("form", effect.on, 0, effect.id)
    if not table.round:
        return
    for one in table.present:
        if one.fixed == "lair" and not (one.done or one.out):
            is_up = one is GM.up(table)
            if is_up or not (way_of(table).by_the_cards or one.id in table.acting):
                yield Reminder("lair", one.id, table.round, "up" * is_up)
    waves = {one.wave: one for one in reversed(table.combatants) if one.wave and one.wave <= table.round}
    for wave, one in sorted(waves.items()):
        yield Reminder("wave", one.id, wave)


def _is_shown(table: Table, reminder: Reminder, viewer: Viewer) -> bool:
    one, landing = table.by_id[reminder.who], reminder.landing
    if reminder.kind in ("recharge", "regeneration", "trait", "death-save") and not one.begun:
        return False  # the turn was taken back, and will come again
    at_start = reminder.round == table.round and reminder.about.endswith(" start")
    whose = turn_of(table, reminder) if landing else one
    if at_start and not whose.begun:
        return False
    if viewer.gm:
        return not ((at_start or reminder.kind == "death-save") and table.held_back(whose))
    if not (viewer.plays(one) and viewer.sees(table, one) and viewer.sees(table, whose)):
        return False
    if reminder.kind == "concentration":
        return now_of(table, one, secrets=False).concentrating
    if landing:
        return not (landing.cause.secret or reminder.rolled)
    secret = any(each.secret and each.id == reminder.about for each in table.effects_on.get(one.id, ()))
    return reminder.kind in ("death-save", "save", "rest") and not secret
