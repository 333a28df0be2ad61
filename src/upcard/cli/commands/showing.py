"""The command that shows the table, or a monster at it."""

import sys
from dataclasses import replace

from upcard import limits
from upcard.cli.display.output import console, print_json, say
from upcard.cli.options import Flag, WhoseView
from upcard.cli.table import USUAL, At, present
from upcard.errors import Forbidden, Unknown
from upcard.play import Database, Saved, tables
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.uses import uses
from upcard.rules.lineup.as_entries import entry_of
from upcard.rules.lineup.finding import whose_turn
from upcard.rules.table import Table
from upcard.rules.viewer import GM, PLAYERS
from upcard.text.cleaning import clean
from upcard.views.view import known
from upcard.wording.order import as_text


def show(
    name: str | None = None,
    /,
    *,
    as_: WhoseView = "gm",
    text: Flag = False,
    at: At = USUAL,
) -> None:
    """Show the table, or the monster card of someone at it.

    ```
    upcard show --as players
    upcard show dragon
    ```

    Args:
        name: Whose monster card to show.
        as_: Whose view to show.
        text: The players' view as plain text, for a chat.
    """
    with Database(create=False) as db:
        try:
            saved = tables.find(db, at.table)
        except Unknown as unplayed:
            print(unplayed, file=sys.stderr)
            saved = Saved(0, clean(at.table or ""), 0, 0, Table())
    if name is not None:
        if text or as_ != "gm":
            raise Forbidden("A monster's card is for the GM alone.")
        return _show_card(saved.table, name, json=at.json)
    if text:
        return say(as_text(known(saved.table, PLAYERS)))
    return present(at, replace(saved, table=replace(saved.table, events=())), GM if as_ == "gm" else PLAYERS)


def _show_card(table: Table, name: str, *, json: bool) -> None:
    from upcard.cli.display.monster import drawn
    from upcard.wording.stat_blocks import card_json

    one = whose_turn(table, name, GM)
    entry = replace(entry_of(table, one), name=one.label[: limits.NAME])
    if (now := now_of(table, one)).form:
        entry = replace(entry, hp=now.health.maximum, ac=now.ac, stat_block=now.block, legendary=0)
    if json:
        return print_json(card_json(entry))
    return console().print(drawn(entry, console().width, uses(table, one), table.settings.edition))
