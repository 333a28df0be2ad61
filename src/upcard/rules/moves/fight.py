"""Moves that start and end a fight, and say how it is played."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from upcard.cards.deck import Deck
from upcard.cards.ways import WAYS, WayName
from upcard.errors import Illegal
from upcard.limits import SEED, within
from upcard.rules.creatures.entry import Entry
from upcard.rules.effects.effect import Effect, Until
from upcard.rules.effects.notation import ROUNDS_IN
from upcard.rules.events.families import (
    CardEvent,
    FightEvent,
    LineupEvent,
    SettingEvent,
    about,
)
from upcard.rules.lineup.joining import add_entries, odd_counts, without
from upcard.rules.lineup.make_room import RoomChoice, make_room
from upcard.rules.lineup.numbering import numbered
from upcard.rules.moves.move import Move, Several, require_fight
from upcard.rules.rewards import outcome
from upcard.rules.rolls.dice import Criticals
from upcard.rules.rounds.drawing import gather, require_cards, set_aside_outdated
from upcard.rules.rounds.turns import take_back
from upcard.rules.settings import Back, Drawing, GroupTurns, MonsterDamage, Redeal, Theme
from upcard.rules.table import Table
from upcard.rules.terms import Edition
from upcard.rules.viewer import Viewer


@dataclass(frozen=True)
class Deal(Move):
    """Start a fight against these foes and any already prepared. A seed makes its shuffles repeatable."""

    foes: tuple[Entry, ...] = ()
    seed: int | None = None
    make_room: RoomChoice | None = None

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        within("A seed", self.seed, 0, SEED)
        if table.round:
            raise Illegal(f"A fight is under way, in round {table.round}. End it first, or add to it.")
        if not (self.foes or table.present):
            raise Illegal("There is nobody to deal to. Add the party or some foes first.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        table = make_room(add_entries(table, self.foes, rng), self.make_room)
        require_cards(table, asker)
        table = numbered(set_aside_outdated(table, table.groups))
        skip = table.settings.edition == 2014
        table = replace(table, round=1, seed=self.seed).with_changed(
            replace(one, done=one.surprised and skip, dealt_out=one.out) for one in table.present
        )
        return table.with_events(
            FightEvent("fight-began", combatants=len(table.present)),
            *odd_counts(table, table.present),
        )


@dataclass(frozen=True)
class EndFight(Move):
    """End the fight. The party stays, with its hit points; foes and allies go.

    So do timed effects, unless they have over 10 rounds left.
    """

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        require_fight(table)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        left = without(table, {one.id for one in table.combatants if one.side != "party"})
        party = (
            replace(one, begun=False, done=False, away=False, surprised=False, put_out=False, fled=False)
            for one in left.combatants
        )
        rested = (
            replace(c, legendary_spent=0, reacted=False, reminded=0, ticked=0, no_regeneration=0)
            for c in party
        )
        rested = (replace(one, fixed=one.usual_count, turned=False) for one in rested)
        saves = tuple(
            it for it in left.reminders if it.kind in ("concentration", "landing") and it.who in left.by_id
        )
        effects = tuple(each for effect in left.effects if (each := _carried_over(effect, left)))
        after = Table(
            table.settings, tuple(rested), effects=effects, reminders=saves, stat_blocks=table.stat_blocks
        )
        return after.with_events(FightEvent("fight-ended", round=table.round), *outcome(table))


def _carried_over(effect: Effect, table: Table) -> Effect | None:
    """The effect as the next fight will count it, from round 1."""
    if not (until := effect.until):
        return effect
    left = until.round - table.round
    until = replace(until, round=left) if until.whose in table.by_id else Until(left)
    return replace(effect, until=until) if left > ROUNDS_IN["minute"] else None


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
    monster_damage: MonsterDamage | None = None
    criticals: Criticals | None = None
    show_xp: bool | None = None
    drawing: Drawing | None = None

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        was = table.settings
        chosen = {
            key: new for key in vars(self) if (new := getattr(self, key)) not in (None, getattr(was, key))
        }
        now = replace(was, **chosen)
        table = replace(table, settings=now)
        said: dict[str, Any] = {
            "deck": "deck-chosen",
            "way": "way-chosen",
            "redeal": "redeal-chosen",
            "edition": "edition-chosen",
            "real_cards": "real-cards-on" if now.real_cards else "real-cards-off",
            "draw_ahead": "draw-ahead-on" if now.draw_ahead else "draw-ahead-off",
            "cards_only": "cards-only-on" if now.cards_only else "cards-only-off",
            "group_turns": "group-turns-one" if now.group_turns == "one" else "group-turns-each",
            "back": "back-chosen",
            "theme": "theme-chosen",
            "monster_damage": "damage-chosen",
            "criticals": "criticals-chosen",
            "show_xp": "xp-shown" if now.show_xp else "xp-hidden",
            "drawing": f"drawing-{now.drawing}",
        }
        table = table.with_events(*(SettingEvent(said[key], choice=str(new)) for key, new in chosen.items()))
        if "way" in chosen:
            if WAYS[was.way].by_the_cards and not table.started:
                table = take_back(table, [table.by_id[turn.who] for turn in table.turns if turn.picked])
            table = replace(table, lined_up=())
        if "deck" in chosen and table.round:
            require_cards(table, asker)
            return gather(table).with_events(CardEvent("dealt-again"), *odd_counts(table, table.present))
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
        table = table.with_events(
            LineupEvent("surprised" if self.surprised else "not-surprised", *about(who))
        )
        if table.settings.edition == 2024:
            # It changes how the card is drawn, and a group has only the one.
            groups = {one.group for one in who}
            table = table.with_changed(
                replace(c, surprised=self.surprised) for c in table.present if c.group in groups
            )
            return set_aside_outdated(table, groups) if table.round else table
        table = take_back(table, who if self.surprised else [])
        return table.with_changed(
            replace(
                one,
                surprised=self.surprised,
                done=one.done if one.begun else self.surprised and table.round > 0,
            )
            for one in asker.own_all(table, self.who)
        )
