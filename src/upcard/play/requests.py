"""What a seat asks of the GM: to play a character, to add one, or to change one's figures."""

from dataclasses import dataclass
from typing import Any

from upcard.rules.bonus import SHORT
from upcard.rules.combatant import Combatant
from upcard.rules.entry import Entry
from upcard.rules.joining import party_by_name
from upcard.rules.table import Table
from upcard.rules.words import fold, listed

_FIGURES = {"bonus": "bonus", "draw": "draw", "hp": "hit points", "ac": "AC"}


@dataclass(frozen=True)
class Request:
    id: str
    """What `answer` and `release` take as `who`."""
    seat: int
    phone: str
    plays: tuple[str, ...]
    """The names of the characters that the seat has already."""
    who: str | None
    """The id of the party member, unless it is a new one."""
    name: str
    entry: Entry | None
    holder: str | None
    """The other phone that plays them now."""
    changes: tuple[tuple[str, Any, Any], ...] = ()
    """Each figure that would change, from what to what."""
    own: bool = False
    """The seat plays them already, and asks only for the changes."""

    @property
    def text(self) -> str:
        asker = f"{self.phone} ({listed(self.plays, most=4)})" if self.plays else self.phone
        if self.entry and not self.who:
            new = self.entry
            figures = [
                f"{new.bonus or 'no bonus'}{SHORT[new.draw or 'plain']}",
                new.hp and f"{new.hp} hp",
                new.ac and f"AC {new.ac}",
            ]
            return f"{asker} asks to add {self.name}: {', '.join(each for each in figures if each)}."
        changes = ", ".join(
            f"{_FIGURES[figure]} {'none' if was is None else was} to {now}"
            for figure, was, now in self.changes
            if figure in _FIGURES
        )
        holder = f", whom {self.holder} plays" if self.holder else ""
        verb = "update" if self.own else "play"
        return f"{asker} asks to {verb} {self.name}{holder}{changes and f': {changes}'}."


def namesake(table: Table, entry: Entry) -> Combatant | None:
    """The party member whom the entry would update."""
    return next(iter(party_by_name(table).get(fold(entry.name), [])), None)
