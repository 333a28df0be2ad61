"""Commands for effects and concentration."""

from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.cli.options import Dc, Flag, Repeated, Save
from upcard.cli.table import USUAL, At, Name, perform
from upcard.errors import Unreadable
from upcard.play import peek
from upcard.rules import moves
from upcard.rules.lineup.finding import all_named
from upcard.rules.viewer import GM
from upcard.text.matching import match

Bearer = Annotated[
    str, Parameter(help="A name, all of a kind (goblins), or party, allies, foes or everyone.")
]


def effect(
    who: Bearer,
    text: str,
    /,
    *,
    until: Literal["start", "end", "round-end", "save", "removed"] | None = None,
    rounds: int | None = None,
    of: str | None = None,
    save: Save = None,
    dc: Dc = None,
    tied_to: str | None = None,
    secret: Flag = False,
    lasting: Flag = False,
    by: str | None = None,
    anyway: Flag = False,
    at: At = USUAL,
) -> None:
    """Put a condition, a spell or any text on someone. What Upcard knows, it counts.

    ```
    upcard effect Ogre prone
    upcard effect Ogre stunned --until end --of Aria
    upcard effect party Bless --by Bram
    upcard effect Ogre "burning 1d6 fire at start"
    upcard effect Tock paralyzed --save con --dc 13
    ```

    Args:
        text: The effect.
        until: The start or the end of the next turn, the end of this round, a save, or your word.
        rounds: It ends at the start of that many turns from now.
        of: Whose turns count, if not the bearer's own.
        save: The save that the bearer repeats as each of its turns ends.
        tied_to: It ends with this one's concentration.
        secret: Players do not see it.
        lasting: A long rest does not end it.
        by: Who caused it, or cast it.
        anyway: Put a condition on someone who is immune to it.
    """
    if until and rounds is not None:
        raise Unreadable("Give --until or --rounds, not both.")
    if of is not None and rounds is None and until not in ("start", "end"):
        raise Unreadable(
            "--of says whose turn ends the effect. Add --until start, --until end or --rounds N."
        )
    move = moves.AddEffect(
        (who,),
        text,
        until or (None if rounds is None else "rounds"),
        of,
        1 if rounds is None else rounds,
        save=save,
        dc=dc,
        secret=secret,
        lasting=lasting,
        tied_to=tied_to,
        by=by,
        anyway=anyway,
    )
    perform(at, move)


def end_effect(who: Bearer, text: str, /, *, at: At = USUAL) -> None:
    """Take an effect off someone. Of two with one name, it ends one.

    ```
    upcard end-effect Ogre prone
    ```

    Args:
        text: The effect, or any unique beginning of it.
    """
    table = peek(at.table)
    bearers = {one.id for one in all_named(table, who, GM)}
    borne = {effect.text: effect.text for effect in table.effects if effect.on in bearers}
    perform(at, moves.EndEffect((who,), match(text, borne.items(), f"No effect on {who} is called")))


def concentrate(
    name: Name,
    spell: str = "",
    /,
    *,
    on: Repeated = (),
    rounds: int | None = None,
    save: Save = None,
    dc: Dc = None,
    secret: Flag = False,
    anyway: Flag = False,
    at: At = USUAL,
) -> None:
    """Mark someone as concentrating, so that damage gives the save's DC.

    ```
    upcard concentrate Bram Bless --on party
    upcard concentrate Mira "Hold Person" --on Captain --save wis --dc 14
    ```

    Args:
        spell: What they concentrate on.
        on: Someone to put the spell on. It ends with the concentration.
        rounds: How long the spell lasts at most.
        save: The save that its targets repeat as each of their turns ends.
        secret: Players see neither the concentration nor the spell.
        anyway: Put it on someone who is immune to it.
    """
    perform(at, moves.Concentrate(name, spell, on, rounds, save, dc, secret, anyway))


def concentration(name: Name, result: Literal["kept", "lost"], /, *, at: At = USUAL) -> None:
    """Say how a concentration save went. Lost ends all that is tied to it, and works at any time.

    ```
    upcard concentration Mira lost
    ```
    """
    perform(at, moves.ConcentrationSave(name, result == "kept"))
