"""Commands that run a fight."""

import sys
from dataclasses import replace
from random import Random
from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.cli.entries import Fill, Pick, read_entries
from upcard.cli.options import DeckName, Entries, Flag, MakeRoom
from upcard.cli.table import USUAL, At, Name, Names, joined, opened, perform, perform_at, present
from upcard.play import Database, Saved, bestiary_of, tables
from upcard.play.commands.history import Redo, Undo
from upcard.play.library import table_of
from upcard.rules import moves
from upcard.rules.deck import Deck
from upcard.rules.entry import Edition
from upcard.rules.errors import Unknown
from upcard.rules.settings import Redeal, WayName
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS
from upcard.rules.words import clean


def deal(
    *foes: Entries,
    deck: DeckName = None,
    way: WayName | None = None,
    redeal: Redeal | None = None,
    edition: Edition | None = None,
    seed: int | None = None,
    make_room: MakeRoom = None,
    pick: Pick = (),
    fill: Fill = (),
    at: At = USUAL,
) -> None:
    """Start a fight against these foes. The table remembers its deck, way, new deal and edition.

    ```
    upcard deal "6 goblins" "Adult Black Dragon" Lair
    upcard deal "Ogre surprised" "Assassin hidden" --way chaos --redeal round
    ```

    Args:
        way: Order: highest first. Chaos: face down, and anyone acts. Interrupt: a higher value may cut in.
        redeal: A new deal each fight, or each round: then a one-round effect can cover none or two turns.
        edition: Which rules to play, for surprise and for monsters' figures.
        seed: Makes this fight's shuffles repeatable.
    """
    choice = moves.Choose(Deck.parse(deck) if deck is not None else None, way, redeal, edition)
    rng = None if seed is None else Random(seed)
    known, table = bestiary_of(at.table, edition), table_of(at.table)
    entries = read_entries(foes, known, table=table, pick=pick, fill=fill, rng=rng)
    start = moves.Deal(tuple(entries), seed, make_room)
    with opened(at, create=True) as (db, saved):
        moves.check(saved.table, start)  # a fight under way is the first thing to say
        saved = perform_at(db, saved, [choice, start]).saved
    present(at, saved)


def show(*, as_: Annotated[Literal["gm", "players"], Parameter(name="--as")] = "gm", at: At = USUAL) -> None:
    """Show the table.

    ```
    upcard show --as players
    ```

    Args:
        as_: Whose view to show.
    """
    with Database(create=False) as db:
        try:
            saved = tables.find(db, at.table)
        except Unknown as unplayed:
            print(unplayed, file=sys.stderr)
            saved = Saved(0, clean(at.table or ""), 0, 0, Table())
    present(at, replace(saved, table=saved.table.with_events()), GM if as_ == "gm" else PLAYERS)


def next_(*, at: At = USUAL) -> None:
    """End the turn under way, or start the next turn or round."""
    perform(at, moves.Next())


def act(name: Name, /, *, at: At = USUAL) -> None:
    """Begin a turn: freely in Chaos, cutting in in Interrupt, or early in Order.

    ```
    upcard act aria
    upcard act goblins
    ```
    """
    perform(at, moves.Act(name))


def clash(*names: Names, at: At = USUAL) -> None:
    """In Chaos, turn up these cards. The highest acts first.

    ```
    upcard clash Aria "Goblin 2"
    ```
    """
    perform(at, moves.Clash(joined(names)))


def flip(name: Name, /, *, group: Flag = False, at: At = USUAL) -> None:
    """Mark a combatant as done, or with --group all who share its card.

    ```
    upcard flip Aria
    upcard flip zombies --group
    ```

    Args:
        group: End the turn of the whole group, or of all the henches.
    """
    perform(at, moves.Flip(name, group=group))


def flip_back(name: Name, /, *, group: Flag = False, at: At = USUAL) -> None:
    """Take a flip back, so that they have yet to act.

    Args:
        group: Do so for all who share the card.
    """
    perform(at, moves.FlipBack(name, group=group))


def end_round(*, at: At = USUAL) -> None:
    """End the round early, and start the next."""
    perform(at, moves.EndRound())


def end(*, at: At = USUAL) -> None:
    """End the fight. The party carries over, with its hit points."""
    perform(at, moves.EndFight())


def undo(*, at: At = USUAL) -> None:
    """Take back the last move, whatever it was."""
    perform(at, Undo())


def redo(*, at: At = USUAL) -> None:
    """Make an undone move again, with the same cards."""
    perform(at, Redo())
