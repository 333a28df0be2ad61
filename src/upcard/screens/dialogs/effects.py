"""What the hit point, effect and form dialogs show of a move before it is made."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec

from upcard import limits
from upcard.errors import Unreadable, UpcardError
from upcard.monsters.bestiary import Bestiary
from upcard.play import decoding
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.adding import immune_to
from upcard.rules.effects.known import actions
from upcard.rules.effects.notation import what_follows
from upcard.rules.effects.typed import meaning_of
from upcard.rules.moves import Damage, Land, check
from upcard.rules.moves.forms import usual_shifting
from upcard.rules.rolls.attacks import aim
from upcard.rules.rolls.d20 import save_bonus
from upcard.rules.rolls.damage import damage_taken, read_amount
from upcard.rules.rolls.results import Landing
from upcard.rules.spells.spell import Spell, all_spell_names, find_spell, mechanics_of
from upcard.rules.terms import Edition
from upcard.screens.dialogs.drawing import Visitor, dialog
from upcard.views.roll import target_views
from upcard.wording.spells import meaning_note


@dialog("outcome", players=True)
def _outcome(here: Visitor) -> dict[str, Any]:
    """What some damage or the last roll would do to each target. Dice count as their average."""
    table, lands = here.views.saved.table, "land" in here.query
    try:
        given = msgspec.json.decode(here.query.get("land" if lands else "damage", ""), type=dict)
    except msgspec.MsgspecError:
        raise Unreadable("That is not an amount of damage.") from None
    move: Damage | Land = decoding.read(Land, given) if lands else decoding.read(Damage, given)
    who, problem, random = here.viewer.own_all(table, move.who, away=True), "", False
    landings: dict[str, Landing] = {}
    had = table.roll.attacks[0].landed_on if lands and table.roll and table.roll.shared else ()
    try:
        check(table, move, here.viewer)
        if isinstance(move, Damage):
            parts = read_amount(move.amount, move.type)
            averages, random = (
                tuple((kind, dice.average) for dice, kind in parts),
                any(it.random for it, _ in parts),
            )
            landings = {one.id: move.landing(one.id, averages) for one in who}
        elif roll := table.roll:
            aimed = (
                (one.id, aim(table, roll, roll.attacks[0], one).landing) for one in who if one.id not in had
            )
            landings = {id: replace(landing, times=move.times.get(id)) for id, landing in aimed}
    except UpcardError as refusal:
        problem = "" if isinstance(move, Damage) and not move.amount else str(refusal)
    rolled = {each.who for each in table.roll.saves} if lands and table.roll else set()
    return {
        "damage": move,
        "problem": problem,
        "had": had,
        "healing": "healing" in here.query or bool(lands and landings and table.roll and table.roll.healing),
        "taken": {
            id: damage_taken(table, each, saved=id in move.saved)
            for id, each in landings.items()
            if each.damage or each.at_stake
        },
        "follows": {
            id: what_follows(it for it in each.riders if it.on != "fail" or id not in move.saved)
            for id, each in landings.items()
        },
        "random": random,
        "saves": {
            id: save_bonus(now_of(table, table.by_id[id]), each.cause.save) or 0
            for id, each in landings.items()
            if each.cause.save and not (table.by_id[id].hero or id in rolled)
        },
    }


@dialog("meaning", players=True)
def _meaning(here: Visitor) -> dict[str, Any]:
    """What Upcard makes of the text of an effect."""
    table, edition = here.views.saved.table, here.views.saved.table.settings.edition
    try:
        meaning = meaning_of(here.query.get("text", ""), edition)
    except UpcardError as refusal:
        return {
            "problem": str(refusal) if here.query.get("text", "").strip() else "",
            "note": "",
            "immune": [],
        }
    ticked = here.query.get("ticked", "").split()[: limits.COMBATANTS] if here.viewer.gm else []
    immune = immune_to(table, meaning.rider, (table.by_id[who] for who in ticked if who in table.by_id))
    return {"problem": "", "note": meaning_note(meaning, edition), "immune": [one.label for one in immune]}


@dialog("spells", players=True)
def _spells(here: Visitor) -> dict[str, Any]:
    return {"spells": _known_names(here.views.saved.table.settings.edition)}


@cache
def _known_names(edition: Edition) -> list[tuple[str, str]]:
    """Each with what casting it takes."""
    spells = (spell for name in all_spell_names(edition) if (spell := find_spell(name, edition)))
    return sorted(
        [*((name, "") for name in actions(edition)), *((it.name, " ".join(_needs(it))) for it in spells)]
    )


def _needs(spell: Spell) -> Iterator[str]:
    mechanics = mechanics_of(spell)
    heals = any(it.gives_hit_points for rider in mechanics.feature.riders for it in rider.modifiers)
    needs = {
        "spell": True,
        "concentration": spell.concentration,
        "dc": mechanics.has_save or mechanics.feature.to_hit is not None or "{mod}" in spell.mechanics,
        "level": spell.level and spell.higher,
        "amount": mechanics.feature.damage or heals,
    }
    return (name for name, needed in needs.items() if needed)


@dialog("become", about_one=True)
def _become(here: Visitor) -> dict[str, Any]:
    table = here.views.saved.table
    one = here.viewer.find(table, here.query.get("who", ""), away=True)
    return {"by": usual_shifting(table, one), "beasts": _beasts(table.settings.edition)}


@cache
def _beasts(edition: Edition) -> list[str]:
    bestiary = Bestiary(edition)
    blocks = (monster.entry.stat_block for name in bestiary.names() if (monster := bestiary.find(name)))
    return sorted(each.name for each in blocks if each and each.type.lower().startswith("beast"))


@dialog("land")
def _land(here: Visitor) -> dict[str, Any]:
    """Anyone may be attacked, and not only those who have a button beside the roll."""
    table = here.views.saved.table
    if not (table.roll and table.roll.coming):
        return {"targets": []}
    standing = sorted(
        (one for one in table.present if not (one.out or one.lair)), key=lambda one: not one.hostile
    )
    names = {one.id: one.label for one in table.present}
    return {"targets": target_views(table, table.roll, standing), "names": names}
