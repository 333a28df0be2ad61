"""Commands for the GM's own monsters and saved encounters."""

from cyclopts import App

from upcard.cli.display.output import say
from upcard.cli.entries import Fill, Pick, counted_name, read_entries
from upcard.cli.options import Entries, MakeRoom, TableName
from upcard.cli.table import USUAL, At, play
from upcard.play import bestiary_of, library, peek
from upcard.rules.bonus import SHORT
from upcard.rules.moves import Deal
from upcard.rules.words import listed, one_line
from upcard.store.database import Database

bestiary = App(name="bestiary", help="List your own monsters, or keep or forget one.")
encounters = App(name="encounters", help="List saved encounters, or save, start or forget one.")


@bestiary.default
def list_monsters() -> None:
    with Database(create=False) as db:
        monsters = library.monsters(db)
    lines = [
        f"{each.name} {each.bonus}{SHORT[each.draw or 'plain']}"
        + "".join(
            f" {word} {figure}" for word in ("hp", "ac", "legendary") if (figure := getattr(each, word))
        )
        for each in monsters
    ]
    say("\n".join(lines) or 'You have kept no monsters. Try: upcard bestiary keep "Cave Tyrant +4 hp 90"')


@bestiary.command
def keep(*monsters: Entries, pick: Pick = (), fill: Fill = (), table: TableName = None) -> None:
    """Keep monsters, to be found by name like the built-in ones.

    ```
    upcard bestiary keep "Cave Tyrant +4 hp 90 ac 17 legendary 2"
    ```
    """
    entries = read_entries(monsters, bestiary_of(table), pick=pick, fill=fill)
    with Database() as db:
        library.keep(db, entries)
    say(f"Kept {listed(each.name for each in entries)}.")


@bestiary.command(name="forget")
def forget_monster(name: str, /) -> None:
    """Forget a monster of your own."""
    with Database() as db:
        say(f"Forgot {library.forget(db, 'monster', name)}.")


@encounters.default
def list_encounters() -> None:
    with Database(create=False) as db:
        saved = library.encounters(db)
    lines = [f"{name}: {listed(map(counted_name, entries))}" for name, entries in saved.items()]
    say("\n".join(lines) or 'You have saved no encounters. Try: upcard encounters save Ambush "6 goblins"')


@encounters.command
def save(name: str, /, *foes: Entries, pick: Pick = (), fill: Fill = (), table: TableName = None) -> None:
    """Save these foes as an encounter. With none given, save those at the table.

    ```
    upcard encounters save Ambush "6 goblins" "Bugbear hidden"
    ```
    """
    entries = read_entries(foes, bestiary_of(table), pick=pick, fill=fill) or library.foes_of(peek(table))
    with Database() as db:
        library.save_encounter(db, name, entries)
    say(f"Saved {one_line(name)}: {listed(map(counted_name, entries))}.")


@encounters.command
def start(name: str, /, *, make_room: MakeRoom = None, at: At = USUAL) -> None:
    """Start a fight against a saved encounter."""
    with Database(create=False) as db:
        foes = library.encounter(db, name)
    play(at, lambda _: Deal(foes, make_room=make_room), create=True)


@encounters.command(name="forget")
def forget_encounter(name: str, /) -> None:
    """Forget a saved encounter."""
    with Database() as db:
        say(f"Forgot {library.forget(db, 'encounter', name)}.")
