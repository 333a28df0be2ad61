"""Commands that look after tables."""

import os
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from upcard import limits
from upcard.cli.display.output import console, print_json, say
from upcard.cli.files import write_new
from upcard.cli.options import Flag, Json, TableName
from upcard.cli.table import USUAL, At, opened, present
from upcard.errors import Illegal, Unreadable
from upcard.play import Database, load, tables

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
        renamed = load(db, saved.id)
    say(f"{saved.name} is now called {renamed.name}.")


@app.command
def delete(name: str, /, *, yes: Flag = False) -> None:
    """Delete a table, with its party and its log.

    Args:
        yes: Really do it. For 30 days, `upcard deleted` can bring it back.
    """
    with opened(At(name)) as (db, saved):
        if not yes:
            raise Illegal(f"That deletes {saved.name}, with its party and its log. To go ahead, add --yes.")
        was = tables.usual(db)
        tables.delete(db, saved.id)
        heir = load(db, now).name if (now := tables.usual(db)) and now != was else None
    say(
        f"{saved.name} is deleted. For {tables.KEPT_DAYS} days, this brings it back: "
        f'upcard deleted "{saved.name}"'
    )
    if heir:
        say(f"{heir} is now the usual table.")


def export(
    file: Annotated[Path | None, Parameter(alias=("-o", "--output"))] = None,
    *,
    all: Flag = False,
    force: Flag = False,
    table: TableName = None,
) -> None:
    """Save the table as one JSON file, with its fight, its log and the GM's secrets.

    ```
    upcard export tuesday.json
    upcard export everything.json --all
    ```

    Args:
        file: Where to save it. Without one, it is printed.
        all: Save every table, and your monsters, encounters and pictures too.
        force: Replace the file if it exists.
    """
    if all and table is not None:
        raise Illegal("Give --all for everything or --table for one table, not both.")
    with Database(create=False) as db:
        saved = None if all else tables.find(db, table)
        warn = partial(console(stderr=True).print, soft_wrap=True)
        data = tables.export(db, saved, warn) if saved else tables.export_everything(db)
    if file is None:
        sys.stdout.buffer.write(data + b"\n")
    else:
        write_new(Path(os.path.expanduser(file)), data, force=force)
        say(f"{saved.name if saved else 'Everything'} is saved as {file}.")


def import_(file: Path, /, *, at: At = USUAL) -> None:
    """Bring in an export. It never replaces anything; --table gives an exported table a name.

    ```
    upcard import tuesday.json
    ```
    """
    try:
        with open(os.path.expanduser(file), "rb") as source:
            data = source.read(limits.EXPORT_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{file} cannot be opened: {error.strerror}.") from error
    read = tables.read_export(data, file.name)
    with Database() as db, db.writing():
        brought = tables.bring_in(db, read, at.table)
        if brought.tables and tables.usual(db) is None:
            tables.use(db, brought.tables[0].id)
        usual = tables.usual(db)
    if brought.everything:
        names = [each.name for each in brought.tables]
        return print_json({"tables": names, "note": brought.note}) if at.json else say(brought.note)
    [saved] = brought.tables
    present(at, saved)
    if not (usual == saved.id or at.json):
        say(f'{brought.note} To play at it: upcard tables use "{saved.name}"')
    return None
