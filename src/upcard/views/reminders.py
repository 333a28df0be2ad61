"""Reminders in words, with what their answers are called."""

from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.stat_block import Feature
from upcard.rules.creatures.uses import LEGENDARY, resistances_left, uses
from upcard.rules.effects.notation import what_follows
from upcard.rules.effects.reminder import Reminder
from upcard.rules.effects.reminding import against_effect, can_resist, dc_of, due, has_failed
from upcard.rules.rolls.d20 import Circumstances, circumstances_of_save, save_bonus, save_terms
from upcard.rules.rolls.damage import damage_taken, write_amount
from upcard.rules.table import Table
from upcard.rules.terms import Ability
from upcard.rules.viewer import Viewer
from upcard.text.writing import counted, listed, numeral, signed

_Words = tuple[str, str | None, str | None]


@dataclass(frozen=True)
class ReminderView:
    id: str
    who: str
    who_id: str
    kind: str
    text: str
    yes: str | None = None
    """What answering yes is called. With neither answer, there is nothing to decide."""
    no: str | None = None
    usual: Literal["yes", "no"] | None = None
    """The answer that the dice or the rules give. There is none where a hero has yet to roll."""
    asks: str | None = None
    """The number that it takes as its `amount`."""


def reminders(table: Table, viewer: Viewer) -> tuple[ReminderView, ...]:
    found = due(table, viewer)
    return tuple(reminder_view(table, each, viewer) for each in found) if found else ()


def reminder_view(table: Table, reminder: Reminder, viewer: Viewer) -> ReminderView:
    one, kind = table.by_id[reminder.who], "trait" if reminder.kind == "down" else reminder.kind
    seen = ReminderView(reminder.id, viewer.calls(one), one.id, kind, *_words(table, reminder, one, viewer))
    if reminder.kind == "rest":
        return replace(seen, usual="yes", asks="Regained")
    saving = reminder.kind in ("save", "concentration", "death-save") or bool(
        reminder.landing and reminder.landing.cause.has_save
    )
    if not (saving or reminder.rolled):
        judged = reminder.landing and reminder.landing.when
        return replace(seen, usual="yes" if seen.yes and not judged else None)
    known = dc_of(table, reminder) is not None
    if not viewer.gm:  # they are not told the DC, so they say what they rolled
        return replace(seen, asks="Total") if known and reminder.kind != "concentration" else seen
    if can_resist(table, reminder):
        return replace(seen, yes=f"Resist ({resistances_left(table, one)} left)", usual="no")
    return replace(
        seen, usual="no" if has_failed(table, reminder) else "yes" if reminder.rolled and known else None
    )


def _words(table: Table, reminder: Reminder, one: Combatant, viewer: Viewer) -> _Words:
    name, amount, block = viewer.calls(one), reminder.amount, now_of(table, one).block
    feature = (block and block.feature(reminder.about)) or Feature(reminder.about)
    note = shorten(feature.text, 240, placeholder="…")
    match reminder.kind:
        case "recharge":
            result = "is back" if (amount or 0) >= (feature.recharge or 1) else "is still spent"
            return f"{name}'s {feature.name} {result}: rolled {amount}.", None, None
        case "regeneration" if amount:
            return f"{name}: regain {amount}?", f"Regain {amount}", "No"
        case "regeneration":
            cause = listed(feature.stopped_by, "or")
            text = f"{name} does not regenerate after {cause} damage."
            return (text, "Put it out", "Leave it") if one.health.down else (text, None, None)
        case "trait":
            return f"{name}, {feature.name}. {note}".strip(), None, None
        case "down" if feature.remind == "fortitude":
            return (
                f"{name} drops. {feature.name}: {_save(table, reminder, 'con', viewer)}.",
                "Up at 1",
                "Stays down",
            )
        case "down":
            text = f"{name} drops after {amount} damage. {feature.name}. {note}".strip()
            return (text, "Up at 1", "Stays down") if feature.remind == "one-hp" else (text, None, None)
        case "save":
            effect = next(each for each in table.effects if each.id == reminder.about)
            ability = effect.save.ability if effect.save else None
            save = _save(table, reminder, ability, viewer, effect.text, against_effect(effect))
            return f"{name} repeats the {save}.", "Saved", "Failed"
        case "concentration":
            waiting = sum((each.kind, each.who) == (reminder.kind, one.id) for each in table.reminders) - 1
            more = f" {waiting} more to make." if waiting else ""
            return f"{name} is concentrating: {_save(table, reminder, 'con', viewer)}.{more}", "Kept", "Lost"
        case "death-save":
            terms = str(save_terms(now_of(table, one, secrets=viewer.gm), ["death"], Circumstances()))
            return f"{name} makes a death save{terms and f', with {terms}'}.", "Made", "Failed"
        case "landing":
            return _landing(table, reminder, viewer)
        case "rest":
            return f"{name} is down {one.health.lost}. What do they regain?", "Heal", "Nothing"
        case "form":
            effect = next(each for each in table.effects if each.id == reminder.about)
            return f"{name} takes another form ({effect.text}). Which?", None, None
        case "legendary":
            left = counted(amount or uses(table, one)[LEGENDARY][0], "legendary action")
            return f"{name} has {left} left{', to use before its turn' * bool(amount)}.", "Spend one", None
        case "lair":
            if one.id in table.acting:
                return f"{name} takes its action.", None, None
            return f"{name} has yet to act this round.", "Act now", None
        case "wave":
            wave = listed((each.label for each in table.combatants if each.wave == reminder.round), most=4)
            return f"The wave for round {reminder.round} is due: {wave}.", "Bring them in", None


def _landing(table: Table, reminder: Reminder, viewer: Viewer) -> _Words:
    landing, name = reminder.landing, viewer.calls(table.by_id[reminder.who])
    assert landing
    cause, by = landing.cause, table.by_id.get(landing.cause.by or "")
    # The names on a monster's card are secret, but an effect's is not.
    source = cause.name if viewer.gm or landing.effect else ""
    if by and not (landing.effect and source) and viewer.sees(table, by):
        source = "'s ".join(filter(None, [viewer.calls(by), source]))
    failed, saved = (damage_taken(table, landing, saved=each) for each in (False, True))
    follows, when = what_follows(landing.riders), landing.when and f", {landing.when}"
    if not cause.has_save:
        if not landing.damage:
            return f"{name}, {source}: {follows}{when}.", "Apply", "Skip"
        why = failed.working and viewer.gm and f" ({failed.working})"
        amount = write_amount(tuple(failed.amounts.items()) if viewer.gm else landing.damage)
        return f"{name} takes {amount} from {source}{why or ''}{when}.", "Apply", "Skip"
    text = (
        f"{name}{when}: {_save(table, reminder, cause.save, viewer, source, circumstances_of_save(landing))}."
    )
    if viewer.gm:
        text += f" {failed.amount} damage, or {saved.amount} on a save." * bool(landing.at_stake)
        text += f" At stake: {follows}." * bool(follows)
    return text, "Saved", "Failed"


def _save(
    table: Table,
    reminder: Reminder,
    ability: Ability | None,
    viewer: Viewer,
    source: str = "",
    how: Circumstances | None = None,
) -> str:
    """As in "Wis save (+2) against Hold Person, DC 15: rolled 11, and fails"."""
    one, rolled, dc = table.by_id[reminder.who], reminder.rolled, dc_of(table, reminder)
    now = now_of(table, one, secrets=viewer.gm)
    bonus = save_bonus(now, ability) if ability and viewer.gm else None
    text = f"{(ability or '').title()} save".strip() + ("" if bonus is None else f" ({signed(bonus)})")
    text += source and f" against {source}"
    text += f", DC {dc}" * (dc is not None and (viewer.gm or reminder.kind == "concentration"))
    if not (rolled and viewer.gm):
        terms = (
            str(save_terms(now, [ability or "", reminder.kind], how or Circumstances()))
            if viewer.gm or not one.alias
            else ""
        )
        return text + (terms and f", {terms}")
    if rolled.automatic:
        return f"{text}: {rolled.working}"
    verdict = "" if dc is None else ", and saves" if rolled.saved else ", and fails"
    return f"{text}: rolled {numeral(rolled.total)}{rolled.why and f' with {rolled.why}'}{verdict}"
