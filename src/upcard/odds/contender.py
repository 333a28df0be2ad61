"""Who takes a place in the order: everyone who shares a card or a fixed count takes one place together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from upcard.cards.bonus import SHORT, Bonus, Draw
from upcard.cards.deck import Deck
from upcard.cards.order import Count
from upcard.errors import DeckTooSmall, Unreadable
from upcard.odds.figures import the
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.entry import Entry, Side
from upcard.rules.lineup.joining import add_entries
from upcard.rules.lineup.numbering import numbered
from upcard.rules.rounds.drawing import way_of_drawing
from upcard.rules.settings import Settings
from upcard.rules.table import Table
from upcard.rules.terms import Edition
from upcard.text.writing import counted, numeral


@dataclass(frozen=True)
class Contender:
    """A combatant, a group or a swarm."""

    name: str
    members: tuple[str, ...]
    """Everyone who acts on this card, in the order in which they do."""
    bonus: Bonus
    draw: Draw
    """With surprise counted in."""
    fixed: Count | None
    side: Side

    @property
    def label(self) -> str:
        """The name, with a sign of who else is in the group."""
        first, *others = self.members
        if not others:
            return self.name
        if self.name != first:
            return f"{self.name} ×{len(self.members)}"
        return f"{first} & {others[0] if len(others) == 1 else f'{len(others)} more'}"

    @property
    def initiative(self) -> str:
        """Its bonus and way of drawing, or its fixed count: "+3 adv", "@15", "lair"."""
        if self.fixed is None:
            return f"{self.bonus}{SHORT[self.draw]}"
        return self.fixed if isinstance(self.fixed, str) else f"@{numeral(self.fixed)}"

    @property
    def aside(self) -> str:
        """Its initiative, unless its name already says so."""
        return (
            "" if self.name[0] in "+-−0123456789" or self.name.lower() == self.initiative else self.initiative
        )

    @property
    def cards(self) -> int:
        return 0 if self.fixed is not None else 1 if self.draw == "plain" else 2


def contenders(entries: Sequence[Entry], edition: Edition = 2024) -> tuple[Contender, ...]:
    """The entries in the order given, placed by the real rules, so that the odds are those of a deal."""
    if not entries:
        raise Unreadable("There is nobody to work out odds for. Give some bonuses, such as +5 and +0.")
    table = numbered(add_entries(Table(Settings(edition=edition)), list(_told_apart(entries)), Random(0)))
    groups = list(table.groups.values())
    if not groups:
        raise Unreadable("All of these come in a later round. Give someone who is there from the start.")
    kinds = Counter(name for members in groups for name in {one.name for one in members})

    def contender(members: list[Combatant]) -> Contender:
        leader, kind = members[0], members[0].name
        whole_kind = len(members) > 1 and kinds[kind] == 1 and all(one.name == kind for one in members)
        return Contender(
            kind if whole_kind else leader.label,
            tuple(one.label for one in members),
            leader.bonus,
            way_of_drawing(table, leader),
            leader.fixed,
            leader.side,
        )

    return tuple(map(contender, groups))


def _told_apart(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A bare "+3" given twice is two combatants, where a monster given twice is a group."""
    seen: Counter[str] = Counter()
    for entry in entries:
        if re.match(r"[+−-]d?\d|\d+$", entry.name):
            name = str(entry.bonus) if entry.bonus and entry.count > 1 else entry.name
            seen[name] += 1
            entry = replace(entry, name=name if seen[name] == 1 else f"{name[:90]} ({seen[name]})")
        yield entry


def cards_needed(who: Sequence[Contender]) -> int:
    return sum(one.cards for one in who)


def require_cards(who: Sequence[Contender], deck: Deck) -> None:
    """Refuse a deck that runs out, even if only of spares: reshuffling them changes the odds."""
    needed = cards_needed(who)
    if needed > deck.size:
        spares = sum(one.cards == 2 for one in who)
        why = f", counting {counted(spares, 'spare')} for advantage or disadvantage" if spares else ""
        raise DeckTooSmall(
            f"These odds need {needed} cards{why}, and {the(deck)} has {deck.size}. "
            "Make room with groups, henches or a swarm, or use a bigger deck.",
            needed,
        )
