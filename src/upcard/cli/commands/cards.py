"""Commands about the cards themselves."""

from typing import Annotated

from cyclopts import Parameter

from upcard.cli.options import DeckName, MakeRoom
from upcard.cli.table import USUAL, At, Name, play
from upcard.rules import moves
from upcard.rules.deck import Deck
from upcard.rules.lineup import find
from upcard.rules.table import Table


def _holder(table: Table, name: str) -> str:
    return find(table, name, group=True).id


def new_deal(*, deck: DeckName = None, make_room: MakeRoom = None, at: At = USUAL) -> None:
    """Shuffle all cards and draw again, from another deck if you like. Those who are done stay done."""
    change = [] if deck is None else [moves.Choose(Deck.parse(deck))]
    play(at, lambda _: [*change, moves.NewDeal(make_room)])


def deal_rest(*, at: At = USUAL) -> None:
    """Deal to whoever has no card. Between fights, this draws ahead for prepared foes too."""
    play(at, lambda _: moves.DealRest())


def redraw(name: Name, /, *, at: At = USUAL) -> None:
    """Set a card aside and draw a new one, for Halfling Luck or inspiration."""
    play(at, lambda table: moves.Redraw(_holder(table, name)))


def swap(one: Name, other: Name, /, *, at: At = USUAL) -> None:
    """Trade two cards, each keeping its value.

    ```
    upcard swap Aria Bram
    ```
    """
    play(at, lambda table: moves.Swap(_holder(table, one), _holder(table, other)))


def card(name: Name, /, *cards: Annotated[str, Parameter(allow_leading_hyphen=True)], at: At = USUAL) -> None:
    """Enter a real card that was drawn, or hand out a chosen one.

    ```
    upcard card Aria 17
    upcard card Tock 4 19
    ```

    Args:
        cards: The card, or both of a pair.
    """
    play(at, lambda table: moves.EnterCard(_holder(table, name), cards))


def settle(name: Name, /, *, at: At = USUAL) -> None:
    """Say who keeps a real card that two have entered."""
    play(at, lambda table: moves.Settle(_holder(table, name)))
