"""`upcard bestiary`: finding monsters, and keeping the GM's own."""

from dataclasses import asdict
from typing import Annotated

from cyclopts import App, Parameter

from upcard.cards.bonus import SHORT
from upcard.cli.display.output import print_json, say
from upcard.cli.entries import Fill, Pick, read_found
from upcard.cli.options import Entries, Flag, Json, TableName, WhoseMonsters
from upcard.cli.questions import confirm
from upcard.cli.table import USUAL, At, opened, perform_at
from upcard.errors import Illegal
from upcard.play import Action, Database, library
from upcard.play.commands.library import Forget, Keep
from upcard.text.cleaning import fold
from upcard.text.writing import listed

bestiary = App(name="bestiary", help="Find monsters, or list, keep or forget your own.")


def run(command: Action, at: At = USUAL) -> None:
    """Do something to the library, which is the same from every table, and say what came of it."""
    with opened(at) as (db, saved):
        note = perform_at(db, saved, command).note
    say(note or "")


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
def find(
    *words: str,
    cr: str = "",
    type: str = "",
    size: str = "",
    source: str = "",
    xp: int | None = None,
    edition: WhoseMonsters = None,
    table: TableName = None,
    json: Json = False,
) -> None:
    """Find monsters, your own first and then the built-in ones.

    `upcard bestiary find --cr 3-5 --type undead`

    Args:
        words: Any parts of the name.
        cr: A CR or a range, such as 1/4, 3-5 or 10+.
        type: A type of creature, such as undead.
        size: A size, such as large.
        source: Only those from one source: own, 2024 or 2014.
        xp: Only those worth at most this much, with the biggest first.
    """
    from upcard.monsters.search import Search
    from upcard.play import searching

    edition = edition or library.table_of(table).settings.edition
    with Database(create=False) as db:
        found = searching.find(db, edition, Search(" ".join(words), cr, type, size, source, xp))
    if json:
        print_json([asdict(each) for each in found])
        return
    width = max((len(each.name) for each in found), default=0)
    lines = [f"{each.name:{width}}  {each.source:4}  {each.about}" for each in found]
    say("\n".join(lines) or "No monster fits that.")


@bestiary.command
def keep(
    *monsters: Entries,
    pick: Pick = (),
    fill: Fill = (),
    every: Annotated[Flag, Parameter(name="--all")] = False,
    replace: Flag = False,
    table: TableName = None,
) -> None:
    """Keep monsters, to be found by name like the built-in ones.

    ```
    upcard bestiary keep "Cave Tyrant +4 hp 90 ac 17 legendary 2"
    upcard bestiary keep compendium.xml --all
    ```

    Args:
        every: Take every monster in the files, with no need to pick.
        replace: Let the monsters in a file replace your own of the same names, without asking.
    """
    from upcard.roster import Bestiary

    # Read without the GM's own monsters, so that nothing of an old one lingers in the new.
    built_in = Bestiary(library.table_of(table).settings.edition)
    found, named = read_found(monsters, built_in, firm=True, pick=pick, fill=fill, every=every)
    with Database(create=False) as db:
        own = {fold(each.name) for each in library.monsters(db)}
    unasked = [each.entry.name for each in found if fold(each.entry.name) in own - named]
    if unasked and not (replace or confirm(f"Replace your own {listed(unasked)}?")):
        raise Illegal(
            f"Your bestiary already has {listed(unasked)}. Nothing was kept. "
            "Add --replace to replace them, or choose others with --pick."
        )
    run(Keep(tuple(each.entry for each in found)))


@bestiary.command(name="forget")
def forget(name: str, /) -> None:
    """Forget a monster of your own. For 30 days, `upcard deleted` can bring it back."""
    with Database(create=False) as db:
        name = library.name_beginning(db, "monster", name)
    run(Forget("monster", name))


@bestiary.command(name="text")
def as_text(monster: Entries, /, *, table: TableName = None) -> None:
    """Write a monster as a stat block, to correct or change in an editor and then keep.

    ```
    upcard bestiary text Ogre > ogre.txt
    upcard bestiary keep ogre.txt
    ```
    """
    from upcard.monsters.writing import write_stat_block

    found, _ = read_found([monster], library.bestiary_of(table), firm=True)
    print("\n".join(write_stat_block(each.entry) for each in found), end="")
