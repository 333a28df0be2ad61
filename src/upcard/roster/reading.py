"""What every reader is given: whose file it is, the bestiary, and one way to say what went wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom

from upcard.monsters.bestiary import Bestiary, Monster
from upcard.roster.found import Found
from upcard.rules import limits
from upcard.rules.bonus import drawing
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.words import fold, listed, one_line

MOST_ROWS = 10_000
# Looking for a near miss is slow, and nobody reads more hints than this.
_MOST_HINTS = 50


@dataclass
class Reading:
    bestiary: Bestiary
    party: bool = False
    file: str = ""
    """The file's name, or empty for typed text."""
    rng: Random = field(default_factory=SystemRandom)
    _hints: int = 0
    _creatures: int = 0
    _sections: Counter[str] = field(default_factory=Counter)

    @property
    def stem(self) -> str:
        """A name for what the file itself leaves unnamed."""
        return self.file.rsplit(".", 1)[0][-limits.NAME :].strip() or "Unnamed"

    def section(self, name: str) -> str:
        """A section's name, numbered if the file has used it before."""
        name = one_line(name)[: limits.NAME] or "Unnamed"
        self._sections[fold(name)] += 1
        return name if (number := self._sections[fold(name)]) == 1 else f"{name} #{number}"

    def count(self) -> None:
        """Count one more creature against the limit."""
        self._creatures += 1
        if self._creatures > MOST_ROWS:
            raise Unreadable(f"A file can hold at most {MOST_ROWS:,} creatures.")

    def placed(self, place: str, message: str) -> str:
        """A message that opens with the file and the place in it: "party.csv, row 3: …"."""
        where = ", ".join(filter(None, [self.file, place]))
        return f"{where if self.file else where.capitalize()}: {message}" if where else message

    @contextmanager
    def at(self, place: str = "") -> Iterator[None]:
        """Make a refusal name the file and the place in it."""
        try:
            yield
        except Unreadable as refusal:
            raise Unreadable(self.placed(place, str(refusal))) from None

    def stated(self, entry: Entry, place: str, why: str) -> Found:
        """An entry as it stands, and `why` as its problem if it lacks a bonus."""
        return Found(entry, problem=None if entry.ready else self.placed(place, why))

    def look_up(self, entry: Entry, place: str = "") -> Found:
        """An entry, with what it leaves out taken from the bestiary."""
        in_party = entry.side == "party" or (self.party and entry.side != "foe")
        if in_party and entry.bonus is not None and entry.leader is None:
            return Found(entry)  # A character called Raven does not have a bird's hit points.
        if entry.side != "party" and (monster := self.bestiary.find(entry.name)):
            return _completed(entry, monster)
        if entry.ready:
            return Found(entry)
        if in_party:
            return self.stated(entry, place, f"{entry.name} has no initiative bonus.{self._advice(entry)}")
        if not self.file and (found := self._begun(entry, place)):
            return found
        why = f"“{entry.name}” has no bonus and is not in the bestiary."
        return self.stated(entry, place, why + self._hint(entry.name) + self._advice(entry))

    def _begun(self, entry: Entry, place: str) -> Found | None:
        if not (begun := self.bestiary.beginning(entry.name)):
            return None
        # "Bear" begins only the Bearded Devil, but is far likelier to mean one of the bears.
        meant = list(dict.fromkeys([*self.bestiary.containing(entry.name), *begun]))
        names = [monster.entry.name for monster in meant]
        if len({monster.source for monster in meant}) > 1:
            return self.stated(entry, place, f"Which {entry.name}? {listed(names, 'or', most=12)}.")
        found = _completed(entry, meant[0])
        return replace(found, notes=(f"“{entry.name}” is taken to mean {names[0]}.", *found.notes))

    def _hint(self, name: str) -> str:
        self._hints += 1
        if self._hints > _MOST_HINTS:
            return ""
        near = self.bestiary.containing(name) or self.bestiary.near(name)
        return f" Did you mean {listed((each.entry.name for each in near), 'or')}?" if near else ""

    def _advice(self, entry: Entry) -> str:
        if unsigned := re.fullmatch(r"(.+?)[ :,=-]+(\d+)", entry.name):
            return f" A bonus needs its sign: “{unsigned[1]} +{unsigned[2]}”."
        return "" if self.file else f" Type a bonus like this: “{entry.name} +2”."


def _completed(entry: Entry, monster: Monster) -> Found:
    known = monster.entry
    draws = (entry.draw, known.draw)
    whole = replace(
        entry,
        name=known.name,
        bonus=entry.bonus or known.bonus,
        draw=drawing("advantage" in draws, "disadvantage" in draws),
        hp=entry.hp or known.hp,
        ac=known.ac if entry.ac is None else entry.ac,
        fixed=entry.fixed if entry.ready else known.fixed,
        legendary=entry.legendary or known.legendary,
    )
    if not whole.ready:
        return Found(whole, problem=f"{whole.name} has no bonus in the bestiary. Type one after the name.")
    working = f"{whole.bonus} from {monster.source}" if whole.bonus != entry.bonus else ""
    borrowed = replace(whole, name=entry.name) != entry
    return Found(whole, working, (monster.note,) if monster.note and borrowed else ())
