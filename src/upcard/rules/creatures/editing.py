"""Changing a combatant's figures, and saying from what to what."""

from dataclasses import replace
from typing import Any, Literal

from upcard import limits
from upcard.cards.bonus import Bonus
from upcard.errors import Forbidden
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.figures import FIGURES
from upcard.rules.effects.modifiers import Modifier
from upcard.rules.effects.notation import write_modifier
from upcard.rules.events.families import EditEvent, Event, LineupEvent, about

_TOLD = (*FIGURES, "side", "alias", "fixed", "stat_block")
_TOO_LONG_TO_TELL: dict[str, Literal["notes-edited", "card-edited", "picture-edited"]] = {
    "notes": "notes-edited",
    "stat_block": "card-edited",
    "picture": "picture-edited",
}


def with_figures(one: Combatant, figures: dict[str, Any]) -> Combatant:
    """A new maximum keeps whatever Aid or a drain has done to the old one."""
    new = replace(one, **figures)
    new = replace(new, **new.checked())
    if new.hp == one.hp:
        return new
    change = (one.health.maximum or 0) - (one.hp or 0)
    maximum = new.hp and max(1, new.hp + change)
    # A monster's figure was wrong, and its wounds are real. A hero has gained a level, and no hit points with
    # it.
    if maximum and not one.hero:
        return replace(new, health=one.health.keeping_wounds(maximum))
    return replace(new, health=one.health.with_maximum(maximum))


def updated(one: Combatant, entry: Entry) -> Combatant:
    """A party member as an entry would leave them. Only what it states is changed."""
    return replace(
        with_figures(one, entry.stated | {"name": one.name, "traits": entry.traits_over(one.traits)}),
        fixed=one.fixed if entry.fixed is None else entry.fixed,
        usual_count=one.usual_count if entry.fixed is None else entry.fixed,
        stat_block=entry.stat_block.id if entry.stat_block else one.stat_block,
        surprised=one.surprised or entry.surprised,
    )


def changes(one: Combatant, entry: Entry) -> list[tuple[str, Any, Any]]:
    """Each field that the entry would update, with what it is and what it would be."""
    return _differences(one, updated(one, entry))


def edit_events(was: Combatant, now: Combatant, player: str = "") -> list[Event]:
    events: list[Event] = [
        EditEvent(_TOO_LONG_TO_TELL[field], *about([was]), player=player)
        if field in _TOO_LONG_TO_TELL
        else EditEvent("edited", *about([was]), field, was=written(old), now=written(new), player=player)
        for field, old, new in _differences(was, now)
    ]
    if now.turned != was.turned:
        events.append(LineupEvent("turned" if now.turned else "turned-back", *about([was])))
    if now.surprised and not was.surprised:
        events.append(LineupEvent("surprised", *about([was])))
    return events or [EditEvent("unchanged", *about([was]))]


def _differences(was: Combatant, now: Combatant) -> list[tuple[str, Any, Any]]:
    pairs = ((field, getattr(was, field), getattr(now, field)) for field in _TOLD)
    return [(field, old, new) for field, old, new in pairs if old != new]


def written(figure: object) -> str:
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    if isinstance(figure, tuple):
        return ", ".join(
            write_modifier(it) if isinstance(it, Modifier) else f"{it[0]} {it[1]}" for it in figure
        )
    return "" if figure is None else str(figure)


def require_players_bonus(bonus: Bonus | None) -> None:
    if bonus and bonus.flat + sum(die for die in bonus.dice if die > 0) > limits.PLAYERS_BONUS:
        raise Forbidden(f"Only the GM can give a bonus of more than +{limits.PLAYERS_BONUS}.")
