"""`upcard encounters`: making, editing and starting saved encounters."""

from collections.abc import Sequence

from cyclopts import App

from upcard.cli.commands.library import run
from upcard.cli.display.output import say
from upcard.cli.entries import Fill, Pick, read_found
from upcard.cli.options import Entries, Flag, MakeRoom, Repeated, TableName
from upcard.cli.questions import tell
from upcard.cli.table import USUAL, At, opened, perform_at, present
from upcard.errors import Unreadable
from upcard.play import Action, Database, encounters, library, peek
from upcard.play.commands.library import AddEncounter, EditEncounter, Forget, SaveEncounter, StartEncounter
from upcard.rules.creatures.entry import Entry
from upcard.rules.lineup.as_entries import foes_of
from upcard.text.matching import match
from upcard.text.plurals import alike
from upcard.text.writing import listed
from upcard.wording.entries import counted_name, figures, marks

app = App(name="encounters", help="List saved encounters, or save, edit, start or forget one.")


@app.default
def list_all() -> None:
    with Database(create=False) as db:
        saved = encounters.listing(db)
    lines = [f"{name}: {listed(map(counted_name, entries))}" for name, entries in saved.items()]
    say("\n".join(lines) or 'You have saved no encounters. Try: upcard encounters save Ambush "6 goblins"')


@app.command(sort_key=0)
def save(name: str, /, *foes: Entries, pick: Pick = (), fill: Fill = (), table: TableName = None) -> None:
    """Save these foes as an encounter. With none given, save those at the table.

    ```
    upcard encounters save Ambush "6 goblins" "Bugbear hidden" "4 wolves round 3"
    ```
    """
    if not ((entries := _read(foes, table, pick, fill)) or foes_of(peek(table))):
        raise Unreadable("An encounter needs foes. Name some, or prepare them at the table first.")
    run(SaveEncounter(name, entries), USUAL if entries else At(table))
    show(name)


@app.command(sort_key=1)
def show(name: str, /) -> None:
    """Show who is in a saved encounter."""
    for number, entry in enumerate(named(name)[1], 1):
        about = ", ".join([*figures(entry), *["ally"] * (entry.side == "ally"), *marks(entry)])
        say(f"{number:>3}. {counted_name(entry)}  {about}")


@app.command(sort_key=2)
def edit(
    name: str,
    /,
    *,
    add: Repeated = (),
    remove: Repeated = (),
    rename: str | None = None,
    pick: Pick = (),
    fill: Fill = (),
    table: TableName = None,
) -> None:
    """Change a saved encounter. No table is touched, so this is safe during a fight.

    ```
    upcard encounters edit Ambush --remove goblins --add "8 goblins" --add "Ogre round 2"
    ```

    Args:
        add: An entry or a file to add. Give it once for each.
        remove: A name, or a line's number in `upcard encounters show`.
        rename: A new name for the encounter.
    """
    if not (add or remove or rename is not None):
        raise Unreadable("Say what to change, with --add, --remove or --rename.")
    name, old = named(name)
    gone = {line for typed in remove for line in _lines(old, typed)}
    kept = tuple(entry for line, entry in enumerate(old) if line not in gone)
    run(EditEncounter(name, rename, kept, _read(add, table, pick, fill), encounters.version(old)))
    show(rename or name)


@app.command(sort_key=3)
def start(name: str, /, *, make_room: MakeRoom = None, at: At = USUAL) -> None:
    """Start a fight against a saved encounter."""
    _bring(at, StartEncounter(named(name)[0], make_room))


@app.command(name="add", sort_key=4)
def add_to_table(name: str, /, *, wait: Flag = False, make_room: MakeRoom = None, at: At = USUAL) -> None:
    """Add a saved encounter to the fight under way, or prepare it for the next.

    Args:
        wait: They first act in the next round.
    """
    _bring(at, AddEncounter(named(name)[0], wait, make_room))


@app.command(sort_key=5)
def forget(name: str, /) -> None:
    """Forget a saved encounter. For 30 days, `upcard deleted` can bring it back."""
    run(Forget("encounter", named(name)[0]))


def named(typed: str) -> tuple[str, tuple[Entry, ...]]:
    with Database(create=False) as db:
        return encounters.get(db, library.name_beginning(db, "encounter", typed))


def _read(arguments: Sequence[str], table: str | None, pick: Pick, fill: Fill) -> tuple[Entry, ...]:
    bestiary = library.bestiary_of(table)
    found, _ = read_found(arguments, bestiary, pick=pick, fill=fill, leave_out=False)
    return tuple(map(encounters.entry_from, found))


def _lines(entries: Sequence[Entry], typed: str) -> list[int]:
    if typed.isdecimal() and len(typed) < 5 and 1 <= int(typed) <= len(entries):
        return [int(typed) - 1]
    if not any(alike(typed, each.name) for each in entries):
        typed = match(typed, ((each.name, each.name) for each in entries), "Nobody in it is called")
    return [line for line, each in enumerate(entries) if alike(typed, each.name)]


def _bring(at: At, command: Action) -> None:
    with opened(at, create=True) as (db, saved):
        outcome = perform_at(db, saved, command)
    present(at, outcome.saved)
    if outcome.note:
        tell(outcome.note)
