"""A job: everything that decides what comes out of the printer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from upcard import limits
from upcard.cards.deck import Deck
from upcard.cards.ways import WayName
from upcard.errors import Unreadable
from upcard.printing.printed_deck import TWO_ENDED, PrintedDeck
from upcard.rules.creatures.entry import Entry
from upcard.rules.lineup.as_entries import lineup
from upcard.rules.table import Table
from upcard.rules.terms import Edition
from upcard.rules.viewer import PLAYERS
from upcard.text.cleaning import clean, one_line
from upcard.text.writing import listed

What = Literal["deck", "ranges", "lookup", "markers", "rules", "rules-card", "kit", "monsters"]
Size = Literal["poker", "bridge", "mini", "tarot", "3x5"]
Paper = Literal["a4", "letter"]
Backs = Literal["duplex", "fold", "none"]
Style = Literal["colour", "ink-saver"]
Format = Literal["pdf", "svg", "png", "tts"]

CHOICES = {
    "what": What,
    "way": WayName,
    "size": Size,
    "paper": Paper,
    "backs": Backs,
    "style": Style,
    "format": Format,
}
ADVICE: dict[Backs, str] = {
    "duplex": "Print at 100% on both sides, flipping on the long edge",
    "fold": "Print at 100%, fold on the dashes, glue, then cut",
    "none": "Print at 100%",
}
WHOLE_PAGES = ("lookup", "rules", "monsters")
TITLE = 60
BLANKS = 100
FONT_BYTES = 100_000_000


@dataclass(frozen=True)
class Job:
    what: What = "deck"
    deck: Deck = TWO_ENDED
    people: Sequence[Entry] = ()
    move: int | None = None
    """What is added to every number of the two-ended deck. None moves it as far as `people` need."""
    way: WayName = "order"
    size: Size = "poker"
    paper: Paper = "a4"
    backs: Backs = "duplex"
    style: Style = "colour"
    format: Format = "pdf"
    title: str = ""
    """Printed on the backs."""
    blanks: int | None = None
    """How many blank range cards. None fills up the last sheet."""
    font: bytes | None = field(default=None, repr=False)
    """The contents of a font file, for characters that the built-in fonts lack."""
    edition: Edition = 2024
    """Whose rules for surprise and conditions the rules sheet gives."""
    encounter: str = ""
    """The name at the head of each page of monster cards."""
    party: Sequence[Entry] = ()
    """For monster cards: those for whom the deck was printed, and perhaps moved."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in get_args(choices):
                raise Unreadable(f"For “{name}”, choose {listed(get_args(choices), 'or')}.")
        object.__setattr__(self, "people", tuple(self.people))
        object.__setattr__(self, "party", tuple(self.party))
        object.__setattr__(self, "title", one_line(self.title) and clean(self.title, "A title", TITLE))
        object.__setattr__(self, "encounter", one_line(self.encounter) and clean(self.encounter))
        heads = sum(1 if person.formation == "swarm" else person.count for person in self.people)
        limits.within("The number of combatants to print for", heads, 0, limits.COMBATANTS)
        limits.within("The number of blank cards", self.blanks, 0, BLANKS)
        limits.within("A deck's move", self.move, -limits.BONUS, limits.BONUS)
        limits.within("A font's size in bytes", len(self.font or b""), 0, FONT_BYTES)
        if self.move and not self.deck.two_ended:
            raise Unreadable(f"Only the two-ended deck can be moved; the {self.deck} deck suits any bonus.")
        if self.format == "tts" and self.what != "deck":
            raise Unreadable("Only a deck can be made for Tabletop Simulator. Choose pdf, svg or png.")
        if self.what == "monsters" and not self.people:
            raise Unreadable("There are no monsters to print. Name some, or choose a saved encounter.")
        if self.what == "ranges" and not self.people and self.blanks == 0:
            raise Unreadable("There is nothing to print. Name someone, or ask for some blank cards.")

    @classmethod
    def for_table(cls, table: Table) -> "Job":
        """A kit for this party, deck and way. A table that has not chosen a deck gets the two-ended one."""
        # Paper outlasts a fight, so it has those who are out of this one, and nobody's surprise or
        # conditions. A lineup counts those only before the first round.
        everyday = table.with_changed(replace(one, put_out=False, away=False) for one in table.combatants)
        deck = TWO_ENDED if table.settings.deck == Deck() else table.settings.deck
        party = lineup(replace(everyday, round=1), PLAYERS)
        return cls("kit", deck, party, way=table.settings.way, edition=table.settings.edition)

    @property
    def printed_deck(self) -> PrintedDeck:
        if self.move is not None:
            return PrintedDeck(self.deck, self.move)
        return PrintedDeck.fitted(self.deck, self.party if self.what == "monsters" else self.people)

    @property
    def subject(self) -> str:
        return "Monster cards" if self.what == "monsters" else str(self.printed_deck)

    @property
    def advice(self) -> str:
        """How to set the printer, if there is anything to cut out."""
        return ADVICE[self.backs] if self.format == "pdf" and self.what not in WHOLE_PAGES else ""

    @property
    def notes(self) -> list[str]:
        """What the person printing should be told, a sentence or two each."""
        if self.what == "monsters":
            bare = dict.fromkeys(each.name for each in self.people if each.bonus and not each.stat_block)
            return [f"Only figures are known for {listed(bare)}: there is no card."] if bare else []
        printed, notes = self.printed_deck, []
        if printed.move:
            notes.append(f"The deck is moved to cover bonuses {printed.cover}.")
        if left_out := printed.left_out(self.people):
            names = listed((f"{person.name} ({person.bonus})" for person in left_out), most=20)
            notes.append(
                f"This deck covers bonuses {printed.cover}, which leaves out {names}. "
                "When neither number is in their range, they add or take off 20 until one is."
            )
        return notes
