"""Every move, and the one way to make it."""

import re
from random import Random, SystemRandom

from upcard.rules.errors import Forbidden, UpcardError
from upcard.rules.follow_up import follow_up
from upcard.rules.moves.cards import DealRest, Decline, EnterCard, NewDeal, Redraw, Settle, Swap
from upcard.rules.moves.combatants import Add, Edit, Hide, Join, Remove, SitOut
from upcard.rules.moves.effects import AddEffect, EndEffect, Legendary
from upcard.rules.moves.fight import Choose, Deal, EndFight, Surprise
from upcard.rules.moves.formations import Fix, Group, Separate, Swarm
from upcard.rules.moves.health import Damage, DeathSave, Heal, KeepIn, LongRest, TempHp
from upcard.rules.moves.move import Move
from upcard.rules.moves.turns import Act, Clash, EndRound, Flip, FlipBack, Next
from upcard.rules.numbering import numbered
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer

__all__ = [
    "MOVES", "Act", "Add", "AddEffect", "Choose", "Clash", "Damage", "Deal", "DealRest", "DeathSave",
    "Decline", "Edit", "EndEffect", "EndFight", "EndRound", "EnterCard", "Fix", "Flip", "FlipBack", "Group",
    "Heal", "Hide", "Join", "KeepIn", "Legendary", "LongRest", "Move", "NewDeal", "Next", "Redraw", "Remove",
    "Separate", "Settle", "SitOut", "Surprise", "Swap", "Swarm", "TempHp", "apply", "check", "may",
]  # fmt: skip

MOVES: dict[str, type[Move]] = {
    re.sub(r"\B(?=[A-Z])", "-", name).lower(): kind
    for name, kind in sorted(globals().items())
    if isinstance(kind, type) and issubclass(kind, Move) and kind is not Move
}
"""Each kind of move by its name in JSON, such as "flip-back"."""


def check(table: Table, move: Move, asker: Viewer = GM) -> None:
    if not (asker.gm or move.for_players):
        raise Forbidden("Only the GM can do that.")
    move.check(table, asker)


def may(table: Table, move: Move, asker: Viewer = GM) -> bool:
    """Whether the move is open to the asker. Only `apply` judges its entries, and room in the deck."""
    try:
        check(table, move, asker)
    except UpcardError:
        return False
    return True


def apply(table: Table, move: Move, rng: Random | None = None, asker: Viewer = GM) -> Table:
    """The table after the move. Without an `rng`, the operating system shuffles."""
    check(table, move, asker)
    rng = rng or SystemRandom()
    after = move.play(table.with_news(()), asker, rng)
    return follow_up(table, numbered(after) if move.changes_names else after, asker, rng)
