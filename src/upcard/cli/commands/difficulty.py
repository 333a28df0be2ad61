"""The command that says how hard a fight is."""

import msgspec

from upcard.cli.display.output import print_json, say
from upcard.cli.entries import Fill, Pick, read_entries
from upcard.cli.options import Entries, Json, TableName
from upcard.errors import Illegal
from upcard.odds.judging import facing, judge
from upcard.play import Database, encounters, library
from upcard.rules.difficulty import opposed
from upcard.wording.difficulty import remarks, room, summary, title


def difficulty(
    *entries: Entries,
    encounter: str | None = None,
    table: TableName = None,
    pick: Pick = (),
    fill: Fill = (),
    json: Json = False,
) -> None:
    """Say how hard these foes are for the party, or else the foes at the table. Nothing is changed.

    ```
    upcard difficulty "2 ogres" Troll
    upcard difficulty --encounter Ambush
    ```

    Args:
        encounter: A saved encounter to judge, along with any entries.
    """
    at = library.table_of(table)
    foes = (
        read_entries(entries, library.bestiary_of(table), table=at, pick=pick, fill=fill) if entries else []
    )
    if encounter is not None:
        with Database(create=False) as db:
            _, saved = encounters.get(db, library.name_beginning(db, "encounter", encounter))
        at = encounters.against(at, [*saved, *foes])
    elif foes:
        at = facing(at, foes)
    it = judge(at)
    if json:
        return print_json(msgspec.to_builtins(it))
    if not opposed(at)[1]:
        raise Illegal('There are no foes to judge. Name some, as in: upcard difficulty "2 ogres" Troll')
    left = [f"XP left: {'; '.join(room(it).values())}."] * bool(room(it))
    return say(
        "\n".join([f"{title(it.rating)}: {summary(it)}.", *remarks(it), *left, *it.lines, *it.caveats])
    )
