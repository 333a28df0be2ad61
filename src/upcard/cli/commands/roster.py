"""`upcard roster`: see what Upcard makes of entries and files, without adding them."""

from itertools import groupby
from typing import TYPE_CHECKING

from upcard.cli.display.output import console, print_json, say
from upcard.cli.entries import read_all
from upcard.cli.options import Entries, Json, TableName, WhoseMonsters
from upcard.errors import Unreadable
from upcard.rules.creatures.editing import written
from upcard.text.cleaning import one_line
from upcard.wording.entries import counted_name, level_and_traits, marks

if TYPE_CHECKING:
    from upcard.roster import Found


def roster(
    *entries: Entries,
    edition: WhoseMonsters = None,
    json: Json = False,
    table: TableName = None,
) -> None:
    """Show what Upcard reads from entries and files. Nothing is added.

    ```
    upcard roster "6 goblins" "Bram -1 adv hp 31 ac 16"
    upcard roster party.csv aria.json dungeon.md
    ```
    """
    from upcard.play import bestiary_of

    if not entries:
        raise Unreadable('Give a file or an entry to read, such as: upcard roster "6 goblins"')
    found = read_all(entries, bestiary_of(table, edition))
    if json:
        print_json([_as_json(each) for each in found])
        return
    for index, (section, members) in enumerate(groupby(found, lambda each: each.section)):
        if index:
            say("")
        _show(section, list(members))


def _as_json(found: "Found") -> dict[str, object]:
    from upcard.wording.stat_blocks import card_json

    entry = found.entry
    return vars(entry) | {
        "bonus": entry.bonus.flat if entry.bonus else None,
        "draw": entry.draw or "plain",
        "traits": written(entry.traits),
        "stat_block": entry.stat_block and card_json(entry),
        "dice": entry.bonus.dice if entry.bonus else (),
        "working": found.working,
        "notes": found.notes,
        "problem": found.problem,
        "section": found.section,
        "library": found.library,
    }


def _show(section: str, found: list["Found"]) -> None:
    from rich.table import Table

    screen = console()
    if section:
        screen.print(section, style="bold underline")
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Name", style="bold", overflow="fold")
    for heading in ("Bonus", "HP", "AC"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("", overflow="fold")
    for each in found:
        entry = each.entry
        figures = ("" if number is None else str(number) for number in (entry.hp, entry.ac))
        draw = entry.draw if entry.draw != "plain" else None
        about = ", ".join(filter(None, [entry.side, draw, *level_and_traits(entry), *marks(entry)]))
        details = "; ".join(filter(None, [about, each.working]))
        table.add_row(counted_name(entry), "?" if each.problem else str(entry.bonus or ""), *figures, details)
    screen.print(table)
    for note in dict.fromkeys(f"{each.entry.name}: {note}" for each in found for note in each.notes):
        say(one_line(note))
    for each in found:
        if each.problem:
            screen.print(one_line(each.problem), style="yellow", soft_wrap=True)
