"""Commands that look after tables."""

import sys
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from upcard.cli.display.output import print_json, say
from upcard.cli.files import write_new
from upcard.cli.options import DeckName, Flag, Json, TableName
from upcard.cli.table import USUAL, At, opened, present
from upcard.play import moving, tables
from upcard.rules import limits, moves
from upcard.rules.deck import Deck
from upcard.rules.entry import Edition
from upcard.rules.errors import Illegal, Unreadable
from upcard.rules.settings import EXPLAINED, Redeal, WayName
from upcard.rules.words import counted
from upcard.store import history
from upcard.store.database import Database

app = App(name="tables", help="List the tables, or use, start, rename or delete one.")


@app.default
def list_(*, json: Json = False) -> None:
    with Database(create=False) as db:
        usual = tables.find(db, None).id
        summaries = tables.summaries(db)
    if json:
        return print_json([asdict(each) | {"usual": each.id == usual} for each in summaries])
    for each in summaries:
        say(f"{'▶' if each.id == usual else ' '} {each.name}: {each.about}")
    return None


@app.command
def use(name: str, /) -> None:
    """Make this the usual table."""
    with opened(At(name)) as (db, saved):
        tables.use(db, saved.id)
    say(f"{saved.name} is now the usual table.")


@app.command
def new(name: str, /) -> None:
    """Start a table, and make it the usual one."""
    with Database() as db, db.writing():
        saved = tables.create(db, name)
        tables.use(db, saved.id)
    say(f"{saved.name} is now the usual table.")


@app.command
def rename(name: str, new_name: str, /) -> None:
    """Rename a table."""
    with opened(At(name)) as (db, saved):
        tables.rename(db, saved.id, new_name)
        renamed = history.load(db, saved.id)
    say(f"{saved.name} is now called {renamed.name}.")


@app.command
def delete(name: str, /, *, yes: Flag = False) -> None:
    """Delete a table, with its party and its log.

    Args:
        yes: Really do it. It cannot be undone.
    """
    with opened(At(name)) as (db, saved):
        if not yes:
            raise Illegal(f"Deleting {saved.name} cannot be undone. Export it first, or add --yes.")
        tables.delete(db, saved.id)
    say(f"{saved.name} is deleted.")


def settings(
    *,
    deck: DeckName = None,
    way: WayName | None = None,
    redeal: Redeal | None = None,
    edition: Edition | None = None,
    real_cards: bool | None = None,
    draw_ahead: bool | None = None,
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
    """
    choice = moves.Choose(
        None if deck is None else Deck.parse(deck), way, redeal, edition, real_cards, draw_ahead
    )
    with opened(At(table), create=choice != moves.Choose()) as (db, saved):
        saved = moving.make(db, saved, [choice])
    now = saved.table.settings
    if json:
        return print_json(asdict(now))
    lines = [
        *saved.table.news,
        f"Deck        {now.deck}, of {counted(now.deck.size, 'card')}.",
        f"Way         {now.way.title()}. {EXPLAINED[now.way]}",
        f"New deal    Each {now.redeal}. {EXPLAINED[now.redeal]}",
        f"Edition     {now.edition}. {EXPLAINED[now.edition]}",
        f"Real cards  {'Yes' if now.real_cards else 'No'}.",
        f"Draw ahead  {'Yes' if now.draw_ahead else 'No'}.",
    ]
    return say("\n".join(lines))


def log(*, last: int = 50, table: TableName = None, json: Json = False) -> None:
    """Show what has happened at the table.

    Args:
        last: How many moves to show.
    """
    limits.within("--last", last, 1, 10**9)
    with Database(create=False) as db:
        lines = history.log(db, tables.find(db, table), last)
    if json:
        return print_json([asdict(line) for line in lines])
    told = (f"{datetime.fromtimestamp(line.at):%Y-%m-%d %H:%M}  {line.text}" for line in lines)
    return say("\n".join(told) or "Nothing has happened yet.")


def export(
    file: Annotated[Path | None, Parameter(alias=("-o", "--output"))] = None,
    *,
    force: Flag = False,
    table: TableName = None,
) -> None:
    """Save the table as one JSON file, with its fight, its log and the GM's secrets.

    ```
    upcard export tuesday.json
    ```

    Args:
        file: Where to save it. Without one, it is printed.
        force: Replace the file if it exists.
    """
    with Database(create=False) as db:
        saved = tables.find(db, table)
        data = tables.export(db, saved)
    if file is None:
        sys.stdout.buffer.write(data + b"\n")
    else:
        write_new(file, data, force=force)
        say(f"{saved.name} is saved as {file}.")


def import_(file: Path, /, *, at: At = USUAL) -> None:
    """Bring in an exported table. It never replaces one that has been played; --table gives it a name.

    ```
    upcard import tuesday.json
    ```
    """
    try:
        with file.open("rb") as source:
            data = source.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{file} cannot be opened: {error.strerror}.") from error
    with Database() as db, db.writing():
        saved = tables.restore(db, data, file.name, at.table)
        if tables.usual(db) is None:
            tables.use(db, saved.id)
        usual = tables.usual(db) == saved.id
    present(at, saved)
    if not (usual or at.json):
        say(f'It is imported as {saved.name}. To play at it: upcard tables use "{saved.name}"')
