"""Moves that start and end a fight, and say how it is played."""

from dataclasses import dataclass, replace
from random import Random

from upcard.rules.dealing import gather, require_cards, set_aside_outdated
from upcard.rules.deck import Deck
from upcard.rules.entry import Edition, Entry
from upcard.rules.errors import Illegal
from upcard.rules.joining import odd_counts, seat, without
from upcard.rules.limits import within
from upcard.rules.make_room import RoomChoice, make_room
from upcard.rules.moves.move import Move, Several, require_fight, they
from upcard.rules.numbering import numbered
from upcard.rules.settings import Back, GroupTurns, Redeal, Theme, WayName
from upcard.rules.table import Table
from upcard.rules.turns import take_back
from upcard.rules.viewer import Viewer
from upcard.rules.ways import WAYS
from upcard.rules.words import counted


@dataclass(frozen=True)
class Deal(Move):
    """Start a fight against these foes and any already prepared. A seed makes its shuffles repeatable."""

    foes: tuple[Entry, ...] = ()
    seed: int | None = None
    make_room: RoomChoice | None = None

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        within("A seed", self.seed, 0, 2**53)
        if table.round:
            raise Illegal(f"A fight is under way, in round {table.round}. End it first, or add to it.")
        if not (self.foes or table.present):
            raise Illegal("There is nobody to deal to. Add the party or some foes first.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table = make_room(seat(table, self.foes, rng), self.make_room)
        require_cards(table, asker)
        table = numbered(set_aside_outdated(table, table.groups))
        skip = table.settings.edition == 2014
        table = replace(table, round=1, seed=self.seed).changing(
            replace(one, done=one.surprised and skip, dealt_out=one.out) for one in table.present
        )
        return table.saying(
            f"The fight begins, with {counted(len(table.present), 'combatant')}.",
            *odd_counts(table, table.present),
        )


@dataclass(frozen=True)
class EndFight(Move):
    """End the fight. The party stays, with its hit points; foes, allies and timed effects go."""

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_fight(table)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        left = without(table, {one.id for one in table.combatants if one.side != "party"})
        party = (
            replace(
                one, begun=False, done=False, away=False, surprised=False, legendary_spent=0, save_dc=None
            )
            for one in left.combatants
        )
        lasting = tuple(effect for effect in left.effects if not effect.until)
        return Table(table.settings, tuple(party), effects=lasting).saying(
            f"The fight ends in round {table.round}."
        )


@dataclass(frozen=True)
class Choose(Move):
    """Change how the table plays. A change of deck during a fight comes with a new deal."""

    deck: Deck | None = None
    way: WayName | None = None
    redeal: Redeal | None = None
    edition: Edition | None = None
    real_cards: bool | None = None
    draw_ahead: bool | None = None
    cards_only: bool | None = None
    group_turns: GroupTurns | None = None
    back: Back | None = None
    theme: Theme | None = None

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        was = table.settings
        chosen = {
            key: new for key in vars(was) if (new := getattr(self, key)) not in (None, getattr(was, key))
        }
        now = replace(was, **chosen)
        table = replace(table, settings=now)
        said = {
            "deck": f"The deck is now {now.deck}.",
            "way": f"The way is now {now.way.title()}.",
            "redeal": f"There is now a new deal each {now.redeal}.",
            "edition": f"The table now plays the {now.edition} rules.",
            "real_cards": "The table now draws real cards." if now.real_cards else "Upcard now deals.",
            "draw_ahead": f"The party {'now draws' if now.draw_ahead else 'no longer draws'} ahead.",
        }
        table = table.saying(*(said.get(key, "A setting is changed.") for key in chosen))
        if "way" in chosen:
            if WAYS[was.way].by_the_cards and not table.started:
                table = take_back(table, [table.by_id[turn.who] for turn in table.turns if turn.picked])
            table = replace(table, lined_up=())
        if "deck" in chosen and table.round:
            require_cards(table, asker)
            return gather(table).saying("The cards are dealt again.", *odd_counts(table, table.present))
        if not table.round and ("deck" in chosen or (was.draw_ahead and not now.draw_ahead)):
            return gather(table)
        return table


@dataclass(frozen=True)
class Surprise(Move):
    """Mark these as surprised, or not: before the deal, or as the first round starts."""

    who: Several
    surprised: bool = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who)
        if table.round > 1 or (table.started and table.settings.edition == 2024):
            raise Illegal("It is too late for surprise: the first turn is over. Undo to the deal to mark it.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        who = asker.own_all(table, self.who)
        table = table.saying(f"{they(who, 'is', 'are')} {'' if self.surprised else 'not '}surprised.")
        if table.settings.edition == 2024:
            # It changes how the card is drawn, and a group has only the one.
            groups = {one.group for one in who}
            table = table.changing(
                replace(c, surprised=self.surprised) for c in table.present if c.group in groups
            )
            return set_aside_outdated(table, groups) if table.round else table
        table = take_back(table, who if self.surprised else [])
        return table.changing(
            replace(
                one,
                surprised=self.surprised,
                done=one.done if one.begun else self.surprised and table.round > 0,
            )
            for one in asker.own_all(table, self.who)
        )
