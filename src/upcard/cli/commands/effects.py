"""Commands for effects, concentration and legendary actions."""

from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.cli.table import USUAL, At, Name, perform
from upcard.play import peek
from upcard.rules import moves
from upcard.rules.effects import CONCENTRATING
from upcard.rules.errors import Unreadable
from upcard.rules.lineup import find_all
from upcard.rules.moves.effects import Lasts
from upcard.rules.names import match

Bearer = Annotated[
    str, Parameter(help="A name, all of a kind (goblins), or party, allies, foes or everyone.")
]


def effect(
    who: Bearer,
    text: str,
    /,
    *,
    until: Literal["start", "end", "round-end"] | None = None,
    rounds: int | None = None,
    of: str | None = None,
    at: At = USUAL,
) -> None:
    """Put a condition or any text on someone. Unless it is timed, it lasts until you end it.

    ```
    upcard effect Ogre prone
    upcard effect Ogre stunned --until end --of Aria
    upcard effect party Bless --rounds 10 --of Bram
    ```

    Args:
        text: The effect.
        until: The start or the end of the next turn, or the end of this round.
        rounds: It ends at the start of that many turns from now.
        of: Whose turns count, if not the bearer's own.
    """
    if until and rounds is not None:
        raise Unreadable("Give --until or --rounds, not both.")
    if of is not None and rounds is None and until not in ("start", "end"):
        raise Unreadable(
            "--of says whose turn ends the effect. Add --until start, --until end or --rounds N."
        )
    lasts: Lasts = until or ("removed" if rounds is None else "rounds")
    perform(at, moves.AddEffect((who,), text, lasts, of, 1 if rounds is None else rounds))


def end_effect(who: Bearer, text: str, /, *, at: At = USUAL) -> None:
    """Take an effect off someone.

    ```
    upcard end-effect Ogre prone
    ```

    Args:
        text: The effect, or any unique beginning of it.
    """
    table = peek(at.table)
    bearers = {one.id for one in find_all(table, who)}
    borne = {effect.text: effect.text for effect in table.effects if effect.on in bearers}
    perform(at, moves.EndEffect((who,), match(text, borne.items(), f"No effect on {who} is called")))


def concentrate(name: Name, spell: str = "", /, *, at: At = USUAL) -> None:
    """Mark someone as concentrating, so that damage gives the save's DC. It ends like any effect.

    ```
    upcard concentrate Bram Bless
    ```

    Args:
        spell: What they concentrate on.
    """
    text = f"{CONCENTRATING} on {spell}" if spell else CONCENTRATING
    perform(at, moves.AddEffect((name,), text))


def legendary(name: Name, spend: int = 1, /, *, at: At = USUAL) -> None:
    """Spend legendary actions. They refill as the creature's turn starts.

    Args:
        spend: How many. A negative number takes some back.
    """
    perform(at, moves.Legendary(name, spend))
