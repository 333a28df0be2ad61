"""The odds of the turn order, with cards and with d20s."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import permutations

from upcard.caching import cached_property
from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.odds import cards, dice, duels, effort, scale
from upcard.odds.contender import Contender, contenders, require_cards
from upcard.odds.effort import Meter, Progress
from upcard.odds.ties import Ties, ties
from upcard.rules.creatures.entry import Entry
from upcard.rules.terms import Edition

Places = tuple[tuple[Fraction, ...], ...]
"""For each contender, the chance of first place, second place and so on."""


@dataclass(frozen=True)
class Chances:
    """Each tuple has one item for each contender."""

    places: Places
    beats: duels.Beats

    @property
    def first(self) -> tuple[Fraction, ...]:
        return tuple(row[0] for row in self.places)

    @cached_property
    def peak(self) -> Fraction:
        """The chance with the last shade in a heat map of places. One sure thing must not dim the rest."""
        return min(max(map(max, self.places)), Fraction(4, len(self.places)))

    @cached_property
    def average(self) -> tuple[Fraction, ...]:
        """The average place: last, less one for each who is beaten."""
        return tuple(len(row) - sum(filter(None, row), Fraction()) for row in self.beats)


@dataclass(frozen=True)
class Difference:
    """One chance, with cards and with d20s: that someone takes a place, or acts before a rival."""

    who: Contender
    what: int | Contender
    """The place, from 1, or the rival."""
    cards: Fraction
    dice: Fraction

    @property
    def size(self) -> Fraction:
        return abs(self.cards - self.dice)


@dataclass(frozen=True)
class Odds:
    deck: Deck
    contenders: tuple[Contender, ...]
    cards: Chances
    dice: Chances
    largest_place: Difference
    """The chance of a place that is furthest from d20s."""
    largest_duel: Difference | None
    """The head-to-head chance that is furthest from d20s. None for someone alone."""
    ties: Ties
    """How often the d20s would have tied."""
    blurred: tuple[tuple[Bonus, ...], ...]
    """Sets of these contenders' bonuses that are all the same on this deck."""

    @property
    def largest(self) -> Difference:
        return largest([self.largest_duel or self.largest_place, self.largest_place])


def work_out(
    entries: Sequence[Entry],
    deck: Deck,
    *,
    edition: Edition = 2024,
    progress: Progress | None = None,
    seconds: int = effort.SECONDS,
) -> Odds:
    """Everyone's chances with this deck, beside those with d20s."""
    who = _contenders(entries, deck, edition)
    drawn, rolled = scale.on_cards(who, deck), scale.on_dice(who, deck)
    stages = (
        effort.places_with_cards(drawn, deck.size),
        effort.head_to_head(drawn, deck.size),
        effort.places_with_dice(rolled),
        effort.head_to_head(rolled, 20),
    )
    meter = Meter(stages, progress, seconds)
    with_cards = Chances(
        tuple(cards.places(drawn, deck.size, meter.stage(0))),
        duels.head_to_head(drawn, partial(duels.with_cards, deck.size), meter.stage(1)),
    )
    with_dice = Chances(
        tuple(dice.places(rolled, meter.stage(2))),
        duels.head_to_head(rolled, duels.with_dice, meter.stage(3)),
    )
    in_pairs = duel_differences(who, with_cards.beats, with_dice.beats)
    in_places = [
        Difference(one, place, *pair)
        for one, *rows in zip(who, with_cards.places, with_dice.places, strict=True)
        for place, pair in enumerate(zip(*rows, strict=True), 1)
    ]
    worst = largest(in_places), largest(in_pairs) if in_pairs else None
    return Odds(deck, who, with_cards, with_dice, *worst, ties(rolled), blurred(who, deck))


def places(
    entries: Sequence[Entry],
    deck: Deck,
    *,
    edition: Edition = 2024,
    progress: Progress | None = None,
    seconds: int = effort.SECONDS,
) -> Places:
    """Only the table of places with cards."""
    drawn = scale.on_cards(_contenders(entries, deck, edition), deck)
    meter = Meter([effort.places_with_cards(drawn, deck.size)], progress, seconds)
    return tuple(cards.places(drawn, deck.size, meter.stage(0)))


def _contenders(entries: Sequence[Entry], deck: Deck, edition: Edition) -> tuple[Contender, ...]:
    who = contenders(entries, edition)
    require_cards(who, deck)
    effort.require_few(len(who))
    return who


def duel_differences(who: Sequence[Contender], drawn: duels.Beats, rolled: duels.Beats) -> list[Difference]:
    """Each pair once, told from the side of the one whom d20s favour."""
    found = []
    for one, rival in permutations(range(len(who)), 2):
        with_cards, with_dice = drawn[one][rival] or Fraction(), rolled[one][rival] or Fraction()
        if (2 * with_dice, rival) > (1, one):
            found.append(Difference(who[one], who[rival], with_cards, with_dice))
    return found


def largest(differences: Sequence[Difference]) -> Difference:
    return max(differences, key=lambda difference: difference.size)


def blurred(who: Sequence[Contender], deck: Deck) -> tuple[tuple[Bonus, ...], ...]:
    same: dict[scale.Drawer, dict[scale.Drawer, Bonus]] = {}
    for bonus in sorted((one.bonus for one in who if one.fixed is None), key=lambda bonus: bonus.flat):
        on_dice = scale.drawer(bonus, "plain", scale.D20)
        same.setdefault(scale.drawer(bonus, "plain", deck), {}).setdefault(on_dice, bonus)
    return tuple(tuple(bonuses.values()) for bonuses in same.values() if len(bonuses) > 1)
