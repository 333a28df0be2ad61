"""What every move has in common."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Illegal
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import listed


class Move:
    """Something a person does at the table, as data. Combatants are named by id."""

    for_players: ClassVar[bool] = False
    """A player may make it too, for their own combatants."""
    changes_names: ClassVar[bool] = False

    def check(self, table: Table, asker: Viewer) -> None:
        """Refuse the move if it cannot be made. The message holds nothing that the asker may not know."""

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        raise NotImplementedError


def require_fight(table: Table) -> None:
    if not table.round:
        raise Illegal("No fight is under way. Deal to start one.")


def labels(who: Iterable[Combatant]) -> str:
    return listed(one.label for one in who)


def they(who: list[Combatant], singular: str, plural: str) -> str:
    """The start of a sentence: "Aria is", or "Aria and Bram are"."""
    return f"{labels(who)} {singular if len(who) == 1 else plural}"
