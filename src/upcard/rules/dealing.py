"""Drawing cards from the one deck."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from upcard.rules.bonus import Draw, drawing
from upcard.rules.combatant import Combatant
from upcard.rules.deck import Card
from upcard.rules.effects import EXHAUSTION, INCAPACITATING
from upcard.rules.errors import DeckTooSmall
from upcard.rules.table import Hand, Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import listed


@dataclass(frozen=True)
class Drawing:
    """How a group draws just now."""

    draw: Draw
    penalty: int = 0
    cause: str = ""


def drawing_of(table: Table, leader: Combatant) -> Drawing:
    modern = table.settings.edition == 2024
    conditions, exhaustion = _conditions(table, leader)
    helps = conditions & {"Invisible"} if modern else set()
    hinders = conditions & {"Poisoned", *(INCAPACITATING if modern else [EXHAUSTION])}
    penalty = 2 * exhaustion if modern else 0
    advantage = leader.draw == "advantage" or bool(helps)
    disadvantage = leader.draw == "disadvantage" or bool(hinders) or (leader.surprised and modern)
    causes = sorted(helps | hinders) + [f"{EXHAUSTION} {exhaustion}"] * (penalty > 0)
    return Drawing(drawing(advantage, disadvantage), penalty, listed(causes))


def _conditions(table: Table, leader: Combatant) -> tuple[set[str], int]:
    """Those that count for a group, with its level of Exhaustion: all must have them, companions aside."""
    if table.settings.cards_only or not (table.effects or leader.health.down):
        return set(), 0
    kind = (leader.side, leader.hidden, leader.owner)
    group = [] if leader.away else table.groups[leader.group]
    alike = [one for one in group if (one.side, one.hidden, one.owner) == kind and not one.out] or [leader]
    each = (
        table.conditions(one) | ({"Unconscious"} if one.hero and one.health.down else set()) for one in alike
    )
    levels = (sum(e.level for e in table.in_force(one) if e.condition == EXHAUSTION) for one in alike)
    return set.intersection(*each), min(6, *levels)


def way_of_drawing(table: Table, leader: Combatant) -> Draw:
    if not (leader.id in table.effects_on or leader.surprised or leader.out or leader.health.down):
        return leader.draw  # every row of every view asks
    return drawing_of(table, leader).draw


def read(table: Table, leader: Combatant, cards: Sequence[Card], rolled: int) -> Hand:
    """The hand that these cards make: of a pair, the higher value is kept, or with disadvantage the lower."""
    deck, how = table.settings.deck, drawing_of(table, leader)
    bonus = leader.bonus.flat + rolled - how.penalty
    kept, *others = sorted(
        cards, key=lambda card: deck.value(card, bonus), reverse=how.draw != "disadvantage"
    )
    let_go = others[0] if others else None
    value = deck.value(kept, bonus)
    return Hand(leader.group, kept, value, how.draw, let_go, rolled, penalty=how.penalty, cause=how.cause)


def reread(table: Table, before: Iterable[Combatant], rng: Random) -> Table:
    """Read again the cards of these, whose bonuses were as `before`. Only a leader's bonus counts."""
    hands = dict(table.held)
    for was in before:
        one = table.by_id[was.id]
        hand = hands.get(one.group)
        if hand and not (hand.swapped or one.away) and table.leader(one) is one and one.bonus != was.bonus:
            rolled = hand.rolled if one.bonus.dice == was.bonus.dice else one.bonus.roll(rng)
            value = table.settings.deck.value(hand.card, one.bonus.flat + rolled - hand.penalty)
            hands[one.group] = replace(hand, value=value, rolled=rolled)
    return replace(table, hands=tuple(hands.values()))


def deal_to(table: Table, who: Iterable[Combatant], rng: Random, *, single: bool = False) -> Table:
    """Deal to the groups of these combatants, for as long as there are cards."""
    leaders = list({one.group: table.leader(one) for one in who}.values())
    if not leaders:
        return table
    if table.seed is not None:
        rng = Random(table.seed)
        table = replace(table, seed=rng.getrandbits(48))
    stock, spares, hands = table.stock, list(table.spares), dict(table.held)

    def take() -> list[Card]:
        if not stock:
            stock.extend(sorted(spares))
            spares.clear()
        if not stock:
            fallen = [group for group in hands if all(one.out for one in table.groups[group])]
            freed = {hands.pop(group).card for group in fallen}
            stock.extend(sorted(freed - {hand.card for hand in hands.values()}))  # a disputed one stays held
        return [stock.pop(rng.randrange(len(stock)))] if stock else []

    # Two-card draws go first and each kind in random order, so that running out favours no seat.
    rng.shuffle(leaders)
    leaders.sort(key=lambda leader: way_of_drawing(table, leader) == "plain")
    for leader in leaders:
        if cards := take():
            if not single and way_of_drawing(table, leader) != "plain":
                cards += take()
            hand = hands[leader.group] = read(table, leader, cards, leader.bonus.roll(rng))
            spares += [card for card in cards if card != hand.card]
    return replace(table, hands=tuple(hands.values()), spares=tuple(spares))


def hand_out(table: Table, leader: Combatant, cards: Sequence[Card], rng: Random) -> Table:
    """Give a group these very cards."""
    old = table.held.get(leader.group)
    rolled = old.rolled if old and not old.swapped else leader.bonus.roll(rng)
    fallen = {hand.group for hand in table.hands if hand.card in cards and is_free_again(table, hand)}
    table = set_aside(table, {leader.group, *fallen})
    hand = read(table, leader, cards, rolled)
    hands = (*table.hands, hand)
    spares = {*table.spares, *cards} - {each.card for each in hands}
    return replace(table, hands=hands, spares=tuple(sorted(spares)))


def is_free_again(table: Table, hand: Hand) -> bool:
    """Once the stock is empty, the cards of those who are out go back in."""
    return all(one.out for one in table.groups[hand.group]) and not table.stock


def set_aside(table: Table, groups: Collection[str]) -> Table:
    """These groups' cards become spares."""
    if not any(group in table.held for group in groups):
        return table
    kept = tuple(hand for hand in table.hands if hand.group not in groups)
    freed = {hand.card for hand in table.hands} - {hand.card for hand in kept}
    return replace(table, hands=kept, spares=(*table.spares, *sorted(freed)))


def set_aside_outdated(table: Table, groups: Iterable[str]) -> Table:
    """Set aside the cards that were drawn in a way that has since changed."""
    hands = [table.held[group] for group in groups if group in table.held]
    now = {hand.group: drawing_of(table, table.groups[hand.group][0]) for hand in hands}
    same = {h.group for h in hands if (h.draw, h.penalty) == (now[h.group].draw, now[h.group].penalty)}
    return set_aside(table, now.keys() - same)


def gather(table: Table) -> Table:
    """All cards go back into the deck. In a fight, that is the end of its first deal and so of surprise."""
    table = replace(table, hands=(), spares=(), offers=())
    over = table.round > 0 and table.settings.edition == 2024
    return table.changing(
        replace(one, dealt_out=one.out, surprised=one.surprised and not over)
        for one in table.combatants
        if one.out or one.surprised
    )


def disputes(table: Table) -> list[tuple[Hand, Hand]]:
    """Each real card that a player entered while it was secretly held: their hand, and the holder's."""
    first: dict[Card, Hand] = {}
    return [(hand, first[hand.card]) for hand in table.hands if first.setdefault(hand.card, hand) is not hand]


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
