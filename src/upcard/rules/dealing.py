"""Drawing cards from the one deck."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from upcard.rules.bonus import Draw, drawing
from upcard.rules.combatant import Combatant
from upcard.rules.deck import Card
from upcard.rules.errors import DeckTooSmall
from upcard.rules.table import Hand, Table
from upcard.rules.viewer import Viewer


def way_of_drawing(table: Table, leader: Combatant) -> Draw:
    surprised = leader.surprised and table.settings.edition == 2024
    return drawing(leader.draw == "advantage", leader.draw == "disadvantage" or surprised)


def read(table: Table, leader: Combatant, cards: Sequence[Card], rolled: int) -> Hand:
    """The hand that these cards make: of a pair, the higher value is kept, or with disadvantage the lower."""
    deck, bonus, draw = table.settings.deck, leader.bonus.flat + rolled, way_of_drawing(table, leader)
    kept, *others = sorted(cards, key=lambda card: deck.value(card, bonus), reverse=draw != "disadvantage")
    return Hand(leader.group, kept, deck.value(kept, bonus), draw, others[0] if others else None, rolled)


def reread(table: Table, was: Combatant, rng: Random) -> Table:
    """Read a group's card again now that its leader is no longer as `was`."""
    leader, hand = table.by_id[was.id], table.held.get(was.group)
    if leader.away or not hand or hand.swapped or table.leader(leader) is not leader:
        return table
    rolled = hand.rolled if leader.bonus.dice == was.bonus.dice else leader.bonus.roll(rng)
    new = replace(hand, value=table.settings.deck.value(hand.card, leader.bonus.flat + rolled), rolled=rolled)
    return replace(table, hands=tuple(new if each is hand else each for each in table.hands))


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
            stock.extend(hands.pop(group).card for group in fallen)
        return [stock.pop(rng.randrange(len(stock)))] if stock else []

    def take_from_the_hidden() -> list[Card]:
        # Only a player's joining can overfill the deck, and the hidden must never be what stops it.
        unseen = (group for group in hands if all(one.hidden or one.out for one in table.groups[group]))
        return [hands.pop(group).card] if (group := next(unseen, None)) else []

    # Two-card draws go first and each kind in random order, so that running out favours no seat.
    rng.shuffle(leaders)
    leaders.sort(key=lambda leader: way_of_drawing(table, leader) == "plain")
    for leader in leaders:
        cards = take() or (take_from_the_hidden() if leader.side == "party" and table.round else [])
        if cards:
            if not single and way_of_drawing(table, leader) != "plain":
                cards += take()
            hand = hands[leader.group] = read(table, leader, cards, leader.bonus.roll(rng))
            spares += [card for card in cards if card != hand.card]
    return replace(table, hands=tuple(hands.values()), spares=tuple(spares))


def hand_out(table: Table, leader: Combatant, cards: Sequence[Card], rng: Random) -> Table:
    """Give a group these very cards."""
    old = table.held.get(leader.group)
    rolled = old.rolled if old and not old.swapped else leader.bonus.roll(rng)
    table = set_aside(table, {leader.group})
    hand = read(table, leader, cards, rolled)
    hands = (*table.hands, hand)
    spares = {*table.spares, *cards} - {each.card for each in hands}
    return replace(table, hands=hands, spares=tuple(sorted(spares)))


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
    now = {hand.group: way_of_drawing(table, table.groups[hand.group][0]) for hand in hands}
    return set_aside(table, {hand.group for hand in hands if hand.draw != now[hand.group]})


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
