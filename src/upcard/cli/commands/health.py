"""Commands for hit points."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.cli.options import Dc, Flag, Half, Repeated, Save, Type
from upcard.cli.table import USUAL, At, Name, Names, joined, opened, perform, perform_at, present
from upcard.errors import Illegal, Unreadable
from upcard.play.ids import with_ids
from upcard.rules import moves
from upcard.rules.rolls.d20 import CRITICAL
from upcard.rules.table import Table
from upcard.rules.terms import DAMAGE_TYPES
from upcard.rules.viewer import GM
from upcard.text.cleaning import plain_signs
from upcard.views.roll import roll_view

NamesThenAmount = Annotated[str, Parameter(help="One or more names, then the amount: 12, 8d6 or 56/2.")]

_TIMES = {"0": 0, "1/4": 0.25, "0.25": 0.25, "1/2": 0.5, "0.5": 0.5, "1": 1, "2": 2}


def _split(words: Sequence[str]) -> tuple[tuple[str, ...], int | str]:
    """The names, and the amount. Without quotes it may come in pieces: 2d6 + 3 fire."""
    at = len(words) - 1
    while at > 1 and (words[at].lower() in DAMAGE_TYPES or {words[at], words[at - 1]} & {"+", "-"}):
        at -= 1
    if at < 1:
        raise Unreadable("Give a name and then a whole number of hit points or some dice, as in: Aria 7")
    amount = " ".join(words[at:])
    return joined(words[:at]), int(amount) if amount.isdecimal() and len(amount) < 20 else amount


def _share(text: str) -> tuple[str, float]:
    name, _, times = text.rpartition("=")
    if not name or times.strip() not in _TIMES:
        raise Unreadable("--times takes a name and 0, 1/4, 1/2, 1 or 2, as in: --times Ogre=1/2")
    return name, _TIMES[times.strip()]


def damage(
    *names_then_amount: NamesThenAmount,
    type: Type = None,
    saved: Repeated = (),
    save: Save = None,
    dc: Dc = None,
    half: Half = True,
    critical: Flag = False,
    times: Repeated = (),
    magic: Flag = False,
    by: str | None = None,
    at: At = USUAL,
) -> None:
    """Deal damage to one or more. The amount `rolled` lands the whole of the last attack or roll.

    ```
    upcard damage Aria 7
    upcard damage goblins Ogre 28 --saved Ogre --saved "Goblin 2"
    upcard damage foes 8d6 --type fire --save dex --dc 15
    upcard damage Bram rolled
    ```

    Args:
        saved: Someone who made the save.
        save: With --dc, monsters roll this save. Heroes roll their own: name them with --saved.
        critical: Roll twice the dice. At 0 hit points, it is two failed death saves.
        times: Overrule one target's save and resistances, as in Ogre=1/2. It may be 0, 1/4, 1/2, 1 or 2.
        magic: It comes from a spell, which matters to Magic Resistance.
        by: Who dealt it, for the log.
    """
    names, amount = _split(names_then_amount)
    shares = dict(map(_share, times))
    with opened(at) as (db, now):
        who = (*names, *saved, *shares)
        move = moves.Damage(
            who,
            amount,
            saved,
            type=type,
            critical=critical,
            save=save,
            dc=dc,
            half=half,
            times=shares,
            magic=magic,
            by=by,
        )
        steps = _as_rolled(now.table, move) if str(amount).lower() == "rolled" else [move]
        now = perform_at(db, now, steps[0] if len(steps) == 1 else steps).saved
    present(at, now)


def _as_rolled(table: Table, given: moves.Damage) -> list[moves.Move]:
    """To name the target of one attack is to say that it hit. Any save has failed, unless it was made."""
    if not (roll := table.roll):
        raise Illegal("No damage has been rolled in this turn. Use “upcard attack” or “upcard roll”.")
    made, who = [each.who for each in roll.saves if each.saved], with_ids(given, table, GM).who
    first = [moves.Overrule(CRITICAL)] if given.critical and roll.attacks[0].d20s else []
    if given.save or given.dc or given.type or not given.half:  # these change the roll's own terms
        if len(roll.attacks) > 1:
            raise Illegal(f"The roll has {len(roll.attacks)} attacks. Land it as it is, or give an amount.")
        table = reduce(moves.apply, first, table)
        seen = roll_view(table, table.roll or roll)
        saved = (*given.saved, *(each for each in made if each in who))
        return [replace(given, amount=seen.amount or 0, saved=saved, half=given.half and seen.half)]
    if given.by or given.magic:
        raise Illegal("The roll lands as it was made, so it takes no --by or --magic. Or give an amount.")
    failed = tuple(each for each in who if each not in {save.who for save in roll.saves})
    land = moves.Land(who, given.saved, failed, given.times, hits=True if len(roll.attacks) == 1 else None)
    return [*first, land]


def heal(*names_then_amount: NamesThenAmount, at: At = USUAL) -> None:
    """Heal one or more, up to their maximum.

    ```
    upcard heal Aria 2d4+2
    ```
    """
    perform(at, moves.Heal(*_split(names_then_amount)))


def temp_hp(*names_then_amount: NamesThenAmount, replace: Flag = False, at: At = USUAL) -> None:
    """Give temporary hit points. Whoever has more already keeps those.

    ```
    upcard temp-hp party 5
    ```

    Args:
        replace: Take the new ones even if they are fewer.
    """
    perform(at, moves.TempHp(*_split(names_then_amount), replace=replace))


def maximum(
    *names_then_change: Annotated[str, Parameter(help="One or more names, then +N, -N or end.")],
    at: At = USUAL,
) -> None:
    """Raise or lower a hit point maximum until a long rest, as Aid or a life drain does.

    ```
    upcard maximum party +5
    upcard maximum Bram -12
    upcard maximum Bram end
    ```
    """
    *names, change = names_then_change or [""]
    change = plain_signs(change).lower()
    if not (names and re.fullmatch("[+-][0-9]{1,9}|end", change)):
        raise Unreadable("Give a name and then a change with its sign, or end, as in: Aria +5")
    perform(at, moves.ChangeMaximum(joined(names), None if change == "end" else int(change)))


def put_out(*names: Names, fled: Flag = False, off: Flag = False, at: At = USUAL) -> None:
    """Put someone out of the fight without damage, as when they flee, sleep or yield.

    Args:
        fled: They are shown as having fled.
        off: Let them fight on.
    """
    perform(at, moves.PutOut(joined(names), not off, fled))


def revive(*names: Names, hp: int = 1, at: At = USUAL) -> None:
    """Bring the dead back to life.

    Args:
        hp: The hit points that they come back with.
    """
    perform(at, moves.Revive(joined(names), hp))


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


def rest(*, short: Flag = False, at: At = USUAL) -> None:
    """Take a long rest, which restores the party.

    Args:
        short: Take a short rest, which ends what lasts an hour or less, and asks what each hero regains.
    """
    perform(at, moves.ShortRest() if short else moves.LongRest())
