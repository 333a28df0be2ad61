"""The panel beside the table: one combatant in full, with its monster card."""

from functools import lru_cache

from markupsafe import Markup

from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.creatures.uses import uses as uses_of
from upcard.rules.rolls.attacks import able_mates
from upcard.rules.table import Table
from upcard.rules.terms import Edition
from upcard.screens.frames.board import without_flags
from upcard.screens.frames.frame import Frame, Piece
from upcard.screens.rendering import macro
from upcard.views.rows import Row
from upcard.views.view import Known
from upcard.wording.stat_blocks import lair_only, legendary_first, monster_card


class Panel(Piece):
    template = "pieces/panel"

    row: Row | None
    card: Markup = Markup()
    edition: Edition = 2024
    group_turn: bool = False
    """It is up, and others who share its card have turns to come."""
    owner: str = ""
    """For a lair, the monster whose lair actions these are."""


def panel_of(table: Table, row: Row, *, group_turn: bool = False) -> Panel:
    one, edition = table.by_id[row.id], table.settings.edition
    block = table.stat_blocks[row.stat_block] if row.stat_block else None
    if not block and (owner := table.by_id.get(table.lairs.get(one.id, "")) if one.lair else None):
        block, uses = table.stat_block(owner), (*uses_of(table, owner).items(),)
        return Panel(row, _card(block, uses, edition, "lair", "", 1), edition, group_turn, owner.id)
    uses, attacks = tuple((row.uses or {}).items()), (row.rolls or {}).get("attacks", "")
    mates = len(able_mates(table, one)) if block and row.group else 1
    return Panel(row, _card(block, uses, edition, row.state, attacks, mates), edition, group_turn)


def add_panels(frame: Frame, table: Table, seen: Known) -> None:
    """Show whoever is up. Where that leaves room, show the next monster too."""
    standing = [row for row in seen.combatants if row.state != "out" and not seen.settings.cards_only]
    up = next((row for row in standing if row.id == seen.up_id), None)
    monsters = [] if up and up.stat_block else [row for row in standing if row.stat_block]
    coming = min(monsters, key=lambda row: row.done, default=None)
    for id, row in (("acting", up), ("coming", coming)):
        if row:
            panel = panel_of(table, row, group_turn=row is up and _others_follow(row, seen))
            frame.add(
                id, panel, (without_flags(row), panel.edition, panel.group_turn, panel.card, panel.owner)
            )
        else:
            frame.add(id, Panel(None))


def _others_follow(up: Row, seen: Known) -> bool:
    if not (up.group or up.fixed == "hench"):
        return False
    waiting = (row for row in seen.combatants if row.state == "waiting" and row.side == up.side)
    return any((up.group and row.group == up.group) or row.fixed == up.fixed == "hench" for row in waiting)


@lru_cache(maxsize=256)
def _card(
    block: StatBlock | None,
    uses: tuple[tuple[str, tuple[int, int]], ...],
    edition: Edition,
    state: str,
    attacks: str,
    mates: int,
) -> Markup:
    """A card comes round every turn, and names nobody, so it is drawn once."""
    card = monster_card(block or StatBlock(""), dict(uses), edition=edition, attacks=attacks)
    if state != "acting":
        card = lair_only(card) if state == "lair" else legendary_first(card)
    return Markup(macro("pieces/monster", "monster_card")(card, True, mates))
