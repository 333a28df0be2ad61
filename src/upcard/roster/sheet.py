"""A creature's sheet in another program, and the sum that makes its bonus."""

from dataclasses import dataclass, field, replace

from upcard.roster.found import Found
from upcard.roster.reading import Reading
from upcard.rules import limits
from upcard.rules.bonus import Bonus, drawing
from upcard.rules.entry import Entry, Side
from upcard.rules.words import listed

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


@dataclass
class Sheet:
    """What a reader has worked out so far."""

    name: str
    side: Side | None = None
    hp: int | None = None
    ac: int | None = None
    hidden: bool = False
    legendary: int = 0
    terms: list[tuple[str, Bonus]] = field(default_factory=list)
    """The parts of the bonus, each with the name of what gives it."""
    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missing: str = ""
    """What the bonus cannot be worked out without."""

    def add(self, source: str, amount: int | Bonus) -> None:
        """Add a term. One that comes to nothing is left out, unless it is the first."""
        bonus = amount if isinstance(amount, Bonus) else Bonus(amount)
        if bonus != Bonus() or not self.terms:
            self.terms.append((source[:60], bonus))

    def found(self, reading: Reading) -> Found:
        notes = list(dict.fromkeys(self.notes))
        hp, ac = self.hp, self.ac
        if hp is not None and not 1 <= hp <= limits.HIT_POINTS:
            notes.append(f"The file gives {hp:,} hit points, so they are left blank.")
            hp = None
        if ac is not None and not 0 <= ac <= limits.ARMOUR_CLASS:
            notes.append(f"The file gives an AC of {ac:,}, so it is left blank.")
            ac = None
        entry = Entry(
            self.name or reading.stem,
            draw=drawing(bool(self.advantage), bool(self.disadvantage)),
            hp=hp,
            ac=ac,
            side=self.side,
            hidden=self.hidden,
            legendary=min(max(self.legendary, 0), limits.LEGENDARY),
        )
        if self.missing:
            why = f"The bonus of {entry.name} cannot be worked out: {self.missing}."
            return replace(reading.stated(entry, "", why), notes=tuple(notes))
        dice = tuple(die for _, term in self.terms for die in term.dice)
        total = Bonus(sum(term.flat for _, term in self.terms), dice)
        return Found(replace(entry, bonus=total), self._working(total), tuple(notes))

    def _working(self, total: Bonus) -> str:
        terms = (
            f"{source} {str(term).removeprefix('+0') if term.dice else term}" for source, term in self.terms
        )
        parts = [f"{total} = {', '.join(terms)}"]
        for kind, sources in (("advantage", self.advantage), ("disadvantage", self.disadvantage)):
            if named := [source for source in dict.fromkeys(sources) if source]:
                parts.append(f"{kind} from {listed(named)}")
        return "; ".join(parts)
