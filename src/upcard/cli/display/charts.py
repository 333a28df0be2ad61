"""The odds as bars and heat maps in a terminal. Each can be read without colour."""

from collections.abc import Sequence
from fractions import Fraction

from upcard.cli.display.odds import Cell, Page
from upcard.odds import BossOdds, Chances, Contender, Fit, Odds, sentences
from upcard.odds.figures import change, decimal, ordinal, percent, points, shade, the


def overview(page: Page, odds: Odds) -> None:
    page.title(sentences.verdict(odds))
    page.title("Who acts first")
    cards, dice = odds.cards, odds.dice
    rows = [
        [_named(one), percent(first), percent(rolled), decimal(average), decimal(rolled_average)]
        for one, first, rolled, average, rolled_average in zip(
            odds.contenders, cards.first, dice.first, cards.average, dice.average, strict=True
        )
    ]
    page.bars(["", "First", "with d20s", "Average place", "with d20s"], rows, cards.first)
    page.say(sentences.first(odds))

    page.title("Every place, in %")
    _every_place(page, odds, cards)
    page.say(sentences.places(odds))

    page.title("Cards or dice")
    page.say(sentences.dice(odds), sentences.blurred(odds), sentences.ties(odds))


def head_to_head(page: Page, odds: Odds) -> None:
    page.title(f"Head to head with {the(odds.deck)}, in %")
    rows = [
        [None if each is None else _chance(each, Fraction(1)) for each in row] for row in odds.cards.beats
    ]
    page.grid(_labels(odds), rows, Fraction(1))
    page.say(sentences.head_to_head(odds))


def dice(page: Page, odds: Odds) -> None:
    cards, rolled = odds.cards, odds.dice
    page.title("Every place with d20s, in %")
    _every_place(page, odds, rolled)
    page.say(sentences.ties(odds))

    # Small differences stay pale, however they compare with each other.
    scale = max(odds.largest.size, Fraction(1, 10))

    def changes(drawn: Sequence[Fraction | None], thrown: Sequence[Fraction | None]) -> list[Cell | None]:
        return [
            None if a is None or b is None else Cell(change(a - b), change(a - b), shade(abs(a - b), scale))
            for a, b in zip(drawn, thrown, strict=True)
        ]

    page.title(f"What {the(odds.deck)} changes in each place, in points")
    page.heat(_labels(odds), _places(odds), list(map(changes, cards.places, rolled.places)))
    page.say(sentences.changed_places(odds))
    page.title("What it changes head to head, in points")
    page.grid(_labels(odds), list(map(changes, cards.beats, rolled.beats)))
    page.say(sentences.verdict(odds), sentences.blurred(odds))


def boss(page: Page, race: BossOdds) -> None:
    page.title(f"How many of the party act before {race.boss.label}, with {the(race.deck)}")
    names = ["None", *map(str, range(1, len(race.party))), "All"]
    rows = [[name, percent(a), percent(b)] for name, a, b in zip(names, race.cards, race.dice, strict=True)]
    page.bars(["", "Cards", "d20s"], rows, race.cards)
    page.say(sentences.boss(race))


def decks(page: Page, fits: Sequence[Fit]) -> None:
    page.title("Which deck? How far each is from d20s, head to head")
    rows = [
        [
            str(fit.deck),
            points(fit.largest.size) if fit.largest else "too small",
            sentences.cards(fit),
            sentences.alike(fit.blurred),
        ]
        for fit in fits
    ]
    sizes = [fit.largest.size if fit.largest else Fraction() for fit in fits]
    heads = ["Deck", "Off by up to", "Cards", "Cannot tell apart"]
    page.bars(heads, rows, sizes, full=max(*sizes, Fraction(1, 20)), words=2)
    page.say(sentences.decks(fits))


def _every_place(page: Page, odds: Odds, chances: Chances) -> None:
    rows = [[_chance(each, chances.peak) for each in row] for row in chances.places]
    page.heat(_labels(odds), _places(odds), rows, chances.peak)


def _chance(chance: Fraction, peak: Fraction) -> Cell:
    return Cell(percent(chance).rstrip("%"), percent(chance, 0).rstrip("%"), shade(chance, peak))


def _named(one: Contender) -> str:
    return f"{one.label} ({one.aside})" if one.aside else one.label


def _labels(odds: Odds) -> list[str]:
    return [one.label for one in odds.contenders]


def _places(odds: Odds) -> list[list[str]]:
    places = range(1, len(odds.contenders) + 1)
    return [[ordinal(place) for place in places], [str(place) for place in places]]
