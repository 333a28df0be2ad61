"""Commands for how a table plays, and for what has happened at it."""

from dataclasses import asdict
from datetime import datetime

import msgspec

from upcard import limits, play
from upcard.cards.deck import Deck
from upcard.cards.ways import WayName
from upcard.cli.display.output import print_json, say
from upcard.cli.options import DeckName, Json, TableName
from upcard.cli.table import USUAL, At, opened, perform, perform_at
from upcard.play import tables
from upcard.play.commands.history import Reverse, reversible
from upcard.rules import moves
from upcard.rules.events.sentences import with_whose_turn
from upcard.rules.rolls.dice import Criticals
from upcard.rules.settings import EXPLAINED, Back, Drawing, GroupTurns, MonsterDamage, Redeal, Theme
from upcard.rules.terms import Edition
from upcard.text.writing import counted
from upcard.views.view import view


def settings(
    *,
    deck: DeckName = None,
    way: WayName | None = None,
    redeal: Redeal | None = None,
    edition: Edition | None = None,
    real_cards: bool | None = None,
    draw_ahead: bool | None = None,
    cards_only: bool | None = None,
    group_turns: GroupTurns | None = None,
    back: Back | None = None,
    theme: Theme | None = None,
    monster_damage: MonsterDamage | None = None,
    criticals: Criticals | None = None,
    xp: bool | None = None,
    drawing: Drawing | None = None,
    table: TableName = None,
    json: Json = False,
) -> None:
    """Show or change how the table plays.

    ```
    upcard settings --deck two-ended --real-cards
    ```

    Args:
        way: How a round is played.
        redeal: A new deal each fight, or each round: then a one-round effect can cover none or two turns.
        edition: Which rules to play, for surprise and for monsters' figures.
        real_cards: Draw from a deck of your own, and enter what was drawn.
        draw_ahead: The party draws for the next fight as soon as one ends.
        cards_only: Show only the cards, with no hit points, figures or lists.
        group_turns: A group's members take a turn each, or all take one turn.
        back: The back of the cards.
        theme: Light or dark screens, or whichever each device prefers.
        monster_damage: Monsters roll their damage, or deal its average.
        criticals: A critical hit rolls twice the dice, or adds their maximum to a roll.
        xp: End a fight with the XP that it earned.
        drawing: Heroes draw by hand on their phones, together on the GM's screen, or not at all.
    """
    choice = moves.Choose(
        None if deck is None else Deck.parse(deck),
        way,
        redeal,
        edition,
        real_cards,
        draw_ahead,
        cards_only,
        group_turns,
        back,
        theme,
        monster_damage,
        criticals,
        xp,
        drawing,
    )
    with opened(At(table), create=choice != moves.Choose()) as (db, saved):
        saved = perform_at(db, saved, choice).saved
    now = saved.table.settings
    if json:
        return print_json(msgspec.to_builtins(view(saved.table)) | asdict(now))
    lines = [
        *saved.table.news,
        f"Deck        {now.deck}, of {counted(now.deck.size, 'card')}.",
        f"Way         {now.way.title()}. {EXPLAINED[now.way]}",
        f"New deal    Each {now.redeal}. {EXPLAINED[now.redeal]}",
        f"Edition     {now.edition}. {EXPLAINED[now.edition]}",
        f"Real cards  {'Yes' if now.real_cards else 'No'}.",
        f"Drawing     {EXPLAINED[now.drawing]}",
        f"Draw ahead  {'Yes' if now.draw_ahead else 'No'}.",
        f"Cards only  {'Yes' if now.cards_only else 'No'}.",
        f"Groups      {EXPLAINED[now.group_turns]}",
        f"Damage      {EXPLAINED[now.monster_damage]} {EXPLAINED[now.criticals]}",
        f"XP          {'Shown' if now.show_xp else 'Hidden'}.",
        f"Card back   {now.back.title()}.",
        f"Theme       {now.theme.title()}.",
    ]
    return say("\n".join(lines))


def log(*, last: int = 50, table: TableName = None, json: Json = False) -> None:
    """Show what has happened at the table.

    Args:
        last: How many moves to show.
    """
    limits.within("--last", last, 1, 10**9)
    with play.Database(create=False) as db:
        lines = play.log(db, tables.find(db, table), last)
    if json:
        return print_json([asdict(line) for line in lines])
    numbers = reversible(lines)  # only a line that can be reversed needs its number
    told = (
        f"{datetime.fromtimestamp(line.at):%Y-%m-%d %H:%M}  {with_whose_turn(line.text, line.events)}"
        + f" [{line.number}]" * (line.number in numbers)
        for line in lines
    )
    return say("\n".join(told) or "Nothing has happened yet.")


def reverse(line: int | None = None, /, *, at: At = USUAL) -> None:
    """Reverse some damage, healing or an effect, and keep all that came after it.

    Args:
        line: Its number in `upcard log`. Without one, it is the last that can be reversed.
    """
    perform(at, Reverse(line))
