"""Commands for hit points."""

from collections.abc import Sequence
from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.cli.options import Flag
from upcard.cli.table import USUAL, At, Name, Names, joined, perform
from upcard.rules import moves
from upcard.rules.errors import Unreadable

NamesThenAmount = Annotated[str, Parameter(help="One or more names, then the amount.")]


def _split(words: Sequence[str]) -> tuple[Sequence[str], int]:
    if len(words) < 2 or not words[-1].isdecimal() or len(words[-1]) > 20:
        raise Unreadable("Give a name and then a whole number of hit points, 0 or more, as in: Aria 7")
    return words[:-1], int(words[-1])


def damage(
    *names_then_amount: NamesThenAmount,
    saved: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    at: At = USUAL,
) -> None:
    """Deal damage to one or more.

    ```
    upcard damage Aria 7
    upcard damage goblins Ogre 28 --saved Ogre --saved "Goblin 2"
    ```

    Args:
        saved: Someone who made the save, and takes half.
    """
    names, amount = _split(names_then_amount)
    perform(at, moves.Damage(joined(names) + saved, amount, saved))


def heal(*names_then_amount: NamesThenAmount, at: At = USUAL) -> None:
    """Heal one or more, up to their maximum.

    ```
    upcard heal Aria 9
    ```
    """
    names, amount = _split(names_then_amount)
    perform(at, moves.Heal(joined(names), amount))


def temp_hp(*names_then_amount: NamesThenAmount, at: At = USUAL) -> None:
    """Give temporary hit points, in place of any before.

    ```
    upcard temp-hp party 5
    ```
    """
    names, amount = _split(names_then_amount)
    perform(at, moves.TempHp(joined(names), amount))


def death_save(
    name: Name, result: Literal["success", "failure", "stable", "clear"], /, *, at: At = USUAL
) -> None:
    """Tally a death save.

    ```
    upcard death-save Bram failure
    ```
    """
    perform(at, moves.DeathSave(name, result))


def keep_in(*names: Names, off: Flag = False, at: At = USUAL) -> None:
    """Keep a foe in the fight at 0 hit points, as with a troll.

    Args:
        off: Let it drop after all.
    """
    perform(at, moves.KeepIn(joined(names), not off))


def rest(*, at: At = USUAL) -> None:
    """Take a long rest, which restores the party."""
    perform(at, moves.LongRest())
