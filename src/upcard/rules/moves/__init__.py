"""Every move, and the one way to make it."""

import re
from random import Random, SystemRandom

from upcard.errors import Forbidden, UpcardError
from upcard.rules.effects.adding import require_few_effects
from upcard.rules.lineup.numbering import numbered
from upcard.rules.moves.cards import DealRest, Draw, EnterCard, NewDeal, Redraw, Settle
from upcard.rules.moves.casting import Cast
from upcard.rules.moves.clash import Clash
from upcard.rules.moves.combatants import Add, BringWave, Companion, Hide, Join, Remove, SitOut
from upcard.rules.moves.edit import Edit
from upcard.rules.moves.effects import AddEffect, Concentrate, ConcentrationSave, EndEffect
from upcard.rules.moves.fight import Choose, Deal, EndFight, Surprise
from upcard.rules.moves.follow_up import follow_up
from upcard.rules.moves.formations import Fix, Group, Separate, Swarm
from upcard.rules.moves.forms import Become, Revert
from upcard.rules.moves.health import ChangeMaximum, DeathSave, KeepIn, PutOut, Revive
from upcard.rules.moves.hit_points import Damage, Heal, TempHp
from upcard.rules.moves.later import ActLater, StepIn
from upcard.rules.moves.levels import LevelUp
from upcard.rules.moves.move import Move
from upcard.rules.moves.offers import Decline, Swap
from upcard.rules.moves.players_events import with_players_events
from upcard.rules.moves.reminders import AnswerReminder
from upcard.rules.moves.rests import LongRest, ShortRest
from upcard.rules.moves.rolls import Land, Overrule, Roll, RollAttack
from upcard.rules.moves.turns import Act, EndRound, Flip, FlipBack, Next
from upcard.rules.moves.uses import Legendary, SetCounter, Spend
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer

__all__ = [
    "MOVES", "Act", "ActLater", "Add", "AddEffect", "AnswerReminder", "Become", "BringWave", "Cast",
    "ChangeMaximum", "Choose", "Clash", "Companion", "Concentrate", "ConcentrationSave", "Damage", "Deal",
    "DealRest", "DeathSave", "Decline", "Draw", "Edit", "EndEffect", "EndFight", "EndRound", "EnterCard",
    "Fix", "Flip", "FlipBack", "Group", "Heal", "Hide", "Join", "KeepIn", "Land", "Legendary", "LevelUp",
    "LongRest", "Move", "NewDeal", "Next", "Overrule", "PutOut", "Redraw", "Remove", "Revert", "Revive",
    "Roll", "RollAttack", "Separate", "SetCounter", "Settle", "ShortRest", "SitOut", "Spend", "StepIn",
    "Surprise", "Swap", "Swarm", "TempHp", "apply", "check", "may",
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
    after = move.play(table.with_news((), ()), asker, rng)
    require_few_effects(table, after, asker)
    if move.changes_names or len(after.combatants) < len(table.combatants):
        after = numbered(after)
    return with_players_events(table, follow_up(table, after, asker, rng))
