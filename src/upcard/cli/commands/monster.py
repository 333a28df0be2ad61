"""`upcard monster`: monster cards in the terminal."""

from upcard.cli.display.output import console, print_json
from upcard.cli.entries import read_all
from upcard.cli.options import Entries, Json, TableName, WhoseMonsters
from upcard.errors import Unreadable
from upcard.play import bestiary_of
from upcard.wording.stat_blocks import card_json


def monster(
    *entries: Entries,
    edition: WhoseMonsters = None,
    json: Json = False,
    table: TableName = None,
) -> None:
    """Show monster cards, by name or from files. Nothing changes.

    ```
    upcard monster "Adult Black Dragon"
    upcard monster goblin homebrew.md --edition 2014
    ```
    """
    if not entries:
        raise Unreadable('Name a monster or a file, as in: upcard monster "Adult Black Dragon"')
    bestiary = bestiary_of(table, edition)
    found = read_all(entries, bestiary)
    if json:
        print_json([card_json(each.entry) for each in found])
        return
    from upcard.cli.display.monster import drawn

    screen = console()
    for each in found:
        screen.print(drawn(each.entry, screen.width, edition=bestiary.edition))
        for remark in filter(None, (each.problem, *each.notes)):
            screen.print(remark, style="dim")
