"""Swapping cards, and turning down an offer."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from upcard.errors import Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.events.families import CardEvent, OfferEvent, about, as_shown
from upcard.rules.moves.cards import has_own_card, require_card, require_own_card
from upcard.rules.moves.move import Move, WhoseCard
from upcard.rules.rounds.order import way_of
from upcard.rules.rounds.turns import begin, take_back
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import PLAYERS, Viewer


def require_may_swap(table: Table, one: Combatant, asker: Viewer) -> None:
    require_card(table, one, asker)
    for member in table.groups[one.group]:
        if member.done and not member.out and asker.sees(table, member):
            raise Illegal(f"{asker.calls(member)} is done, so cannot swap in this round.")


@dataclass(frozen=True)
class Swap(Move):
    """Trade cards, each keeping its value. From a player it is an offer, until the other offers back."""

    who: WhoseCard
    other: WhoseCard

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one, other = asker.own(table, self.who), asker.find(table, self.other)
        if not asker.gm and "foe" in (other.side, table.leader(one).side):
            raise Illegal("You can only offer a swap to a friend.")
        require_own_card(table, one, asker)
        if one.group == other.group:
            raise Illegal(f"{asker.calls(one)} and {asker.calls(other)} already share a card.")
        for each in (one, other):
            require_may_swap(table, each, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one, other = table.by_id[self.who], table.by_id[self.other]
        if not (has_own_card(table, other, asker) or Offer(other.id, one.id) in table.offers):
            offers = (
                *(each for each in table.offers if (each.kind, each.by) != ("swap", one.id)),
                Offer(one.id, other.id),
            )
            return replace(table, offers=offers).with_events(
                OfferEvent("swap-offered", *about([one]), other.label)
            )
        # An offer was for the card that its maker held then.
        offers = tuple(
            o
            for o in table.offers
            if not {table.by_id[o.by].group, table.by_id[o.to].group} & {one.group, other.group}
        )
        table = replace(
            table.with_piles(table.piles.swap(one.group, other.group)), offers=offers
        ).with_events(CardEvent("swapped", *about([one, other])))
        if PLAYERS.sees(table, one) and PLAYERS.sees(table, other):
            table = table.with_players_event(CardEvent("swapped", *as_shown([one, other])))
        return _pass_turns(table, one, other) if way_of(table).by_the_cards else table


def _pass_turns(table: Table, one: Combatant, other: Combatant) -> Table:
    """A turn under way goes with the card. Hidden members of a group that is seen are left out of it."""
    partner = {(one.group, one.hidden): (other.group, other.hidden)}
    partner[other.group, other.hidden] = (one.group, one.hidden)
    stack = table.turns
    passing = [each for turn in stack if ((each := table.by_id[turn.who]).group, each.hidden) in partner]
    table = take_back(table, passing)
    was = {turn.who: index for index, turn in enumerate(stack)}
    place = dict(was)
    for giver in passing:
        heirs = (c for c in table.waiting if (c.group, c.hidden) == partner[giver.group, giver.hidden])
        if heir := next(heirs, None):
            table = begin(table, heir, picked=stack[was[giver.id]].picked)
            place[heir.id] = was[giver.id]
    return table.with_turns(sorted(table.turns, key=lambda turn: place[turn.who]))


@dataclass(frozen=True)
class Decline(Move):
    """Turn down or withdraw this combatant's offer to swap or clash with `other`, or else all of them."""

    who: WhoseCard
    other: WhoseCard | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own(table, self.who)
        if not self._offers(table):
            raise TooLate("That offer no longer stands.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        declined, one = self._offers(table), table.by_id[self.who]
        for offer in declined:
            kind: Literal["swap-declined", "clash-declined"] = (
                "swap-declined" if offer.kind == "swap" else "clash-declined"
            )
            other = table.by_id[offer.by if offer.to == one.id else offer.to]
            table = table.with_events(OfferEvent(kind, *about([one]), other.label))
            table = table.with_players_event(OfferEvent(kind, *as_shown([one]), other.shown))
        return replace(table, offers=tuple(offer for offer in table.offers if offer not in declined))

    def _offers(self, table: Table) -> list[Offer]:
        return [each for each in table.offers if {self.who, self.other or self.who} <= {each.by, each.to}]
