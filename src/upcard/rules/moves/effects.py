"""Moves for effects and legendary actions."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.effects import CONDITIONS, Effect, Until
from upcard.rules.errors import Illegal, TooLate
from upcard.rules.moves.move import Move, Several, Who, labels
from upcard.rules.table import Table
from upcard.rules.turns import next_turn
from upcard.rules.viewer import Viewer
from upcard.rules.words import clean, counted, fold

Lasts = Literal["removed", "start", "end", "rounds", "round-end"]


@dataclass(frozen=True)
class AddEffect(Move):
    """Put a condition or any text on these combatants.

    It lasts `until` it is removed, the start or end of the next turn of `whose`, so many `rounds` of
    their turns, or the round's end. With no `whose`, each bearer's own turns count.
    """

    who: Several
    text: str
    until: Lasts = "removed"
    whose: Who | None = None
    rounds: int = 1

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        clean(self.text, "An effect")
        limits.within("The number of rounds", self.rounds, 1, limits.ROUNDS)
        if self.whose:
            asker.find(table, self.whose)
        borne = Counter(effect.on for effect in table.effects)
        for one in asker.own_all(table, self.who, away=True):
            if borne[one.id] >= limits.EFFECTS:
                raise Illegal(f"{asker.calls(one)} has {limits.EFFECTS} effects, the most there can be.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        text = clean(self.text, "An effect")
        text = next((condition for condition in CONDITIONS if fold(condition) == fold(text)), text)
        who = asker.own_all(table, self.who, away=True)
        new = [Effect(one.id, text, self._until(table, one)) for one in who]
        # Nobody concentrates on two things.
        refocused = set(self.who) if new[0].concentration else set()
        kept = [each for each in table.effects if not (each.concentration and each.on in refocused)]
        table = replace(table, effects=tuple(dict.fromkeys(kept + new)))
        return table.saying(f"{labels(who)}: {text}.")

    def _until(self, table: Table, bearer: Combatant) -> Until | None:
        if self.until == "removed":
            return None
        if self.until == "round-end":
            return Until(max(1, table.round))
        whose = table.by_id[self.whose] if self.whose else bearer
        later = self.rounds - 1 if self.until == "rounds" else 0
        return Until(next_turn(table, whose) + later, whose.id, "end" if self.until == "end" else "start")


@dataclass(frozen=True)
class EndEffect(Move):
    """Take an effect off these combatants."""

    who: Several
    text: str

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        asker.own_all(table, self.who, away=True)
        if not self._ending(table):
            raise TooLate("That effect has already ended.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        ending = self._ending(table)
        bearers = [table.by_id[who] for who in dict.fromkeys(effect.on for effect in ending)]
        gone = set(ending)
        table = replace(table, effects=tuple(effect for effect in table.effects if effect not in gone))
        return table.saying(f"{ending[0].text} ends on {labels(bearers)}.")

    def _ending(self, table: Table) -> list[Effect]:
        who, text = set(self.who), fold(self.text)
        return [effect for effect in table.effects if effect.on in who and fold(effect.text) == text]


@dataclass(frozen=True)
class Legendary(Move):
    """Spend legendary actions, or with a negative number take them back."""

    who: Who
    spend: int = 1

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who)
        left = one.legendary - one.legendary_spent
        if not one.legendary:
            raise Illegal(f"{one.label} has no legendary actions. Edit it to give it some.")
        if self.spend > left:
            raise Illegal(f"{one.label} has {counted(left, 'legendary action')} left until its next turn.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one = table.by_id[self.who]
        one = replace(one, legendary_spent=max(0, one.legendary_spent + self.spend))
        left = counted(one.legendary - one.legendary_spent, "legendary action")
        return table.changing([one]).saying(f"{one.label} has {left} left.")
