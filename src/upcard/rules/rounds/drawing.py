"""How the groups at a table draw, given their conditions, and dealing to them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from upcard.cards.bonus import Draw, drawing
from upcard.cards.dealing import Drawer
from upcard.cards.deck import Card
from upcard.errors import DeckTooSmall
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.effects.conditions import INCAPACITATED
from upcard.rules.table import Table
from upcard.rules.terms import EXHAUSTION
from upcard.rules.viewer import Viewer
from upcard.text.writing import listed

_INCAPACITATING = {"Paralyzed", "Petrified", "Stunned", "Unconscious"}


def drawer_of(table: Table, leader: Combatant) -> Drawer:
    may_have_any = leader.id in table.effects_on or leader.traits or leader.out or leader.health.down
    conditions, exhaustion = _conditions(table, leader) if may_have_any else (set(), 0)
    if not (conditions or leader.surprised):
        return Drawer(leader.group, leader.bonus, leader.draw)
    modern = table.settings.edition == 2024
    helps = conditions & {"Invisible"} if modern else set()
    hinders = conditions & {"Poisoned", INCAPACITATED if modern else EXHAUSTION}
    if INCAPACITATED in hinders:  # the working names what brought it
        hinders = hinders - {INCAPACITATED} | (conditions & _INCAPACITATING or {INCAPACITATED})
    penalty = 2 * exhaustion if modern else 0
    advantage = leader.draw == "advantage" or bool(helps)
    disadvantage = leader.draw == "disadvantage" or bool(hinders) or (leader.surprised and modern)
    causes = sorted(helps | hinders) + [f"{EXHAUSTION} {exhaustion}"] * (penalty > 0)
    return Drawer(leader.group, leader.bonus, drawing(advantage, disadvantage), penalty, listed(causes))


def _conditions(table: Table, leader: Combatant) -> tuple[set[str], int]:
    """Those that count for a group, with its level of Exhaustion: all must have them, companions aside."""
    if table.settings.cards_only:
        return set(), 0
    kind = (leader.side, leader.hidden, leader.owner)
    group = [] if leader.away else table.groups[leader.group]
    alike = [one for one in group if (one.side, one.hidden, one.owner) == kind and not one.out] or [leader]
    each = [now_of(table, one) for one in alike]
    return set.intersection(*({*now.conditions} for now in each)), min(now.exhaustion for now in each)


def way_of_drawing(table: Table, leader: Combatant) -> Draw:
    return drawer_of(table, leader).draw


def reread(table: Table, before: Iterable[Combatant], rng: Random) -> Table:
    """Read again the cards of these, whose bonuses were as `before`. Only a leader's bonus counts."""
    piles = table.piles
    for was in before:
        one = table.by_id[was.id]
        if not one.away and table.leader(one) is one and one.bonus != was.bonus:
            piles = piles.reread(one.group, was.bonus, one.bonus, rng)
    return table.with_piles(piles)


def deal_to(table: Table, who: Iterable[Combatant], rng: Random, *, single: bool = False) -> Table:
    """Deal to those of these combatants' groups that hold no card."""
    groups = dict.fromkeys(one.group for one in who if one.group not in table.held)
    if not groups:
        return table
    if table.seed is not None:
        rng = Random(table.seed)
        table = replace(table, seed=rng.getrandbits(48))
    drawing = [drawer_of(table, table.groups[group][0]) for group in groups]
    return table.with_piles(table.piles.deal(drawing, rng, out=groups_out(table), single=single))


def leave_undrawn(table: Table, groups: Collection[str], asker: Viewer) -> Table:
    """Of these groups' new cards, those of heroes who draw by hand wait for them.

    All are dealt first, so the odds do not depend on who draws when.
    """
    drawing = table.settings.drawing
    heroes = (one for one in table.present if one.hero and one.group in groups)
    by_hand = {one.group for one in heroes if drawing == "together" or one.id in asker.on_phones}
    return _with_undrawn(table, table.undrawn | by_hand)


def draw(table: Table, groups: Collection[str]) -> Table:
    """These groups take up their cards, if they have yet to."""
    return _with_undrawn(table, table.undrawn.difference(groups))


def _with_undrawn(table: Table, groups: set[str]) -> Table:
    if groups == table.undrawn:
        return table
    return replace(table, hands=tuple(replace(hand, undrawn=hand.group in groups) for hand in table.hands))


def hand_out(table: Table, leader: Combatant, cards: Sequence[Card], rng: Random) -> Table:
    return table.with_piles(table.piles.hand_out(drawer_of(table, leader), cards, rng, out=groups_out(table)))


def groups_out(table: Table) -> set[str]:
    return {group for group, members in table.groups.items() if all(one.out for one in members)}


def set_aside(table: Table, groups: Collection[str]) -> Table:
    return table.with_piles(table.piles.set_aside(groups)) if groups else table


def set_aside_outdated(table: Table, groups: Iterable[str]) -> Table:
    """Set aside the cards that were drawn in a way that has since changed."""
    hands = [table.held[group] for group in groups if group in table.held]
    now = {hand.group: drawer_of(table, table.groups[hand.group][0]) for hand in hands}
    same = {h.group for h in hands if (h.draw, h.penalty) == (now[h.group].draw, now[h.group].penalty)}
    return set_aside(table, now.keys() - same)


def gather(table: Table) -> Table:
    """All cards go back into the deck. In a fight, that is the end of its first deal and so of surprise."""
    table = replace(table, hands=(), spares=(), offers=())
    over = table.round > 0 and table.settings.edition == 2024
    return table.with_changed(
        replace(one, dealt_out=one.out, surprised=one.surprised and not over)
        for one in table.combatants
        if one.out or one.surprised
    )


def drawers(table: Table, viewer: Viewer) -> int:
    """How many cards a deal takes, as far as the viewer knows."""
    return sum(
        members[0].fixed is None and any(not one.out and viewer.sees(table, one) for one in members)
        for members in table.groups.values()
    )


def require_cards(table: Table, asker: Viewer) -> None:
    needed, deck = drawers(table, asker), table.settings.deck
    if needed > deck.size:
        way_out = (
            "Make room with groups, henches or a swarm, or use a bigger deck."
            if asker.gm
            else "Ask the GM to make room."
        )
        raise DeckTooSmall(
            f"That needs {needed} cards, and the {deck} deck has {deck.size}. {way_out}", needed
        )
