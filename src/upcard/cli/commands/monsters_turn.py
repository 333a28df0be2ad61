"""Commands for a monster's turn: dice, uses and reminders."""

import re
from typing import Annotated

from cyclopts import Parameter

from upcard.cards.bonus import Draw
from upcard.cli.options import Dc, Flag, Half, Repeated, Save, Type
from upcard.cli.table import USUAL, At, Name, Names, joined, opened, perform, perform_at, present
from upcard.errors import Ambiguous, Unknown, Unreadable
from upcard.rules import moves
from upcard.rules.lineup.finding import all_named
from upcard.rules.table import Table
from upcard.rules.viewer import GM
from upcard.text.writing import listed
from upcard.views.reminders import ReminderView, reminders

Feature = Annotated[str, Parameter(help="Its name on the monster card, or any unique beginning of it.")]


def attack(
    name: Name,
    feature: Feature,
    /,
    *,
    on: Repeated = (),
    draw: Draw = "plain",
    critical: Flag = False,
    option: int = 1,
    group: Flag = False,
    anyway: Flag = False,
    at: At = USUAL,
) -> None:
    """Roll an attack or another action from a monster's card, and spend its use. Nothing lands yet.

    ```
    upcard attack dragon rend --on Aria
    upcard damage Aria rolled
    upcard attack "hobgoblin 1" longsword --group
    ```

    Args:
        on: Whom it is aimed at.
        draw: Advantage or disadvantage, besides what Upcard knows of.
        critical: If it hits, it is a critical hit.
        option: Which way a Multiattack is made, where the card has several.
        group: All of its kind who share its card attack too.
        anyway: Roll it although it is spent, or the monster is incapacitated.
    """
    perform(at, moves.RollAttack(name, feature, draw, critical, on, option - 1, group, anyway))


def overrule(circumstance: str, /, *, off: Flag = False, at: At = USUAL) -> None:
    """Say that something holds for the last roll. Nothing is rolled again.

    ```
    upcard overrule advantage
    upcard overrule "within 5 ft" --off
    ```

    Args:
        circumstance: Advantage, disadvantage, critical, "hits anyway", or one that is listed under the roll.
        off: It does not hold.
    """
    perform(at, moves.Overrule(circumstance, not off))


def land(*names: Names, count: int | None = None, saved: Repeated = (), at: At = USUAL) -> None:
    """Land the last roll. What misses is left out, and saves are rolled or asked for.

    ```
    upcard land Aria Bram
    upcard land Aria --count 2
    ```

    Args:
        count: How many of its attacks they get. Otherwise all are shared out evenly.
        saved: Someone who made the save.
    """
    first = [] if count is None else [moves.Overrule(count=count)]
    perform(at, [*first, moves.Land(joined(names), saved)])


def roll(
    amount: str = "",
    /,
    *,
    type: Type = None,
    on: Repeated = (),
    save: Save = None,
    dc: Dc = None,
    half: Half = True,
    critical: Flag = False,
    magic: Flag = False,
    at: At = USUAL,
) -> None:
    """Roll dice, or monsters' saves, and apply nothing.

    ```
    upcard roll 2d6+3
    upcard roll --on goblins --save wis --dc 14
    ```

    Args:
        amount: Dice or a sum.
        on: Someone who rolls the save.
        critical: Roll it as a critical hit.
        magic: It comes from a spell.
    """
    if not (amount or on):
        raise Unreadable("Give some dice, as in 2d6+3, or a save, as in: --on goblins --save wis --dc 14")
    perform(
        at, moves.Roll(amount, type=type, who=on, save=save, dc=dc, half=half, critical=critical, magic=magic)
    )


def use(name: Name, feature: Feature, spend: int = 1, /, *, at: At = USUAL) -> None:
    """Spend a use: a breath, a spell, Legendary Resistance, a reaction or a counter of your own.

    ```
    upcard use dragon "Acid Breath"
    upcard use Aria reaction
    ```

    Args:
        spend: How many. A negative number gives some back.
    """
    perform(at, moves.Spend(name, feature, spend))


def counter(name: Name, text: str, most: int, /, *, at: At = USUAL) -> None:
    """Give someone a counter of your own, which `use` spends.

    ```
    upcard counter Captain Potions 2
    ```

    Args:
        text: What it counts.
        most: How many there are. 0 takes the counter away.
    """
    perform(at, moves.SetCounter(name, text, most))


def legendary(name: Name, spend: int = 1, /, *, at: At = USUAL) -> None:
    """Spend legendary actions. They refill as the creature's turn starts.

    Args:
        spend: How many. A negative number takes some back.
    """
    perform(at, moves.Legendary(name, spend))


def answer(reminder: str, reply: str, /, *, at: At = USUAL) -> None:
    """Answer a reminder.

    ```
    upcard answer 1 yes
    upcard answer Troll no
    upcard answer Aria 14
    ```

    Args:
        reminder: Its number as last shown, or the name of whom it is about.
        reply: Yes, no or skip; or a number, which is the total of a save or what a short rest heals.
    """
    said = {"yes": True, "no": False, "skip": None}
    if reply.lower() not in said and not re.fullmatch("[0-9]{1,7}", reply):
        raise Unreadable("Reply with yes, no, skip or a number.")
    with opened(at) as (db, saved):
        move = moves.AnswerReminder(
            _meant(saved.table, reminder).id,
            said.get(reply.lower(), True),
            int(reply) if reply.isdecimal() else None,
        )
        saved = perform_at(db, saved, move).saved
    present(at, saved)


def _meant(table: Table, typed: str) -> ReminderView:
    """Only those that ask something have numbers."""
    asking = {str(number): each for number, each in enumerate((r for r in reminders(table, GM) if r.yes), 1)}
    if not typed.isdecimal():
        named = {one.id for one in all_named(table, typed, GM)}
        found = [number for number, each in asking.items() if each.who_id in named]
        if len(found) > 1:
            raise Ambiguous(f"Which reminder? Give its number: {listed(found, 'or')}.")
        typed = found[0] if found else ""
    if typed not in asking:
        raise Unknown("There is no such reminder to answer. “upcard show” lists them.")
    return asking[typed]
