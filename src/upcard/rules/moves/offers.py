"""Swapping cards, and turning down an offer."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Illegal, TooLate
from upcard.rules.events import Event, Kind, named, shown
from upcard.rules.moves.cards import has_own_card, require_card, require_own_card
from upcard.rules.moves.move import Move, WhoseCard
from upcard.rules.table import Offer, Table
from upcard.rules.turns import begin, take_back
from upcard.rules.viewer import PLAYERS, Viewer
from upcard.rules.ways import way_of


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
            require_card(table, each, asker)
            for member in table.groups[each.group]:
                if member.done and not member.out and asker.sees(table, member):
                    raise Illegal(f"{asker.calls(member)} is done, so cannot swap in this round.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one, other = table.by_id[self.who], table.by_id[self.other]
        if not (has_own_card(table, other, asker) or Offer(other.id, one.id) in table.offers):
            offers = (
                *(each for each in table.offers if (each.kind, each.by) != ("swap", one.id)),
                Offer(one.id, other.id),
            )
            return replace(table, offers=offers).noting(Event("swap-offered", named([one]), other.label))
        partner = {one.group: other.group, other.group: one.group}
        hands = tuple(
            replace(
                hand,
                group=to,
                draw=table.held[to].draw,
                let_go=None,
                rolled=0,
                swapped=True,
                penalty=table.held[to].penalty,
                cause="",
            )
            if (to := partner.get(hand.group))
            else hand
            for hand in table.hands
        )
        # An offer was for the card that its maker held then.
        offers = tuple(
            o for o in table.offers if not {table.by_id[o.by].group, table.by_id[o.to].group} & {*partner}
        )
        table = replace(table, hands=hands, offers=offers).noting(Event("swapped", named([one, other])))
        if PLAYERS.sees(table, one) and PLAYERS.sees(table, other):
            table = table.telling_players(Event("swapped", shown([one, other])))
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
    return replace(table, turns=tuple(sorted(table.turns, key=lambda turn: place[turn.who])))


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
            kind: Kind = "swap-declined" if offer.kind == "swap" else "clash-declined"
            other = table.by_id[offer.by if offer.to == one.id else offer.to]
            table = table.noting(Event(kind, named([one]), other.label))
            table = table.telling_players(Event(kind, shown([one]), other.shown))
        return replace(table, offers=tuple(offer for offer in table.offers if offer not in declined))

    def _offers(self, table: Table) -> list[Offer]:
        return [each for each in table.offers if {self.who, self.other or self.who} <= {each.by, each.to}]
