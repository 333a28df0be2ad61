"""Commands that say who is in the fight."""

from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

from upcard.cli.commands.fight import show
from upcard.cli.entries import Fill, Pick, read_entries
from upcard.cli.options import Entries, Flag, MakeRoom
from upcard.cli.table import USUAL, At, Name, Names, joined, perform
from upcard.play import bestiary_of
from upcard.rules import moves
from upcard.rules.bonus import Bonus, Draw
from upcard.rules.entry import Count, Side
from upcard.rules.errors import Unreadable
from upcard.rules.words import plain_signs

Wait = Annotated[Flag, Parameter(help="During a fight, have them wait for the next round.")]


def party(*members: Entries, wait: Wait = False, pick: Pick = (), fill: Fill = (), at: At = USUAL) -> None:
    """Add to the party, which carries over from fight to fight. Naming a member again updates them.

    ```
    upcard party "Aria +3" "Bram -1 adv hp 31 ac 16" "Wolf with Aria"
    upcard party party.csv
    ```
    """
    if not members:
        return show(at=at)
    entries = read_entries(members, bestiary_of(at.table), party=True, pick=pick, fill=fill)
    return perform(
        at, moves.Add(tuple(replace(e, side=e.side or "party") for e in entries), wait), create=True
    )


def add(
    *entries: Entries,
    wait: Wait = False,
    make_room: MakeRoom = None,
    pick: Pick = (),
    fill: Fill = (),
    at: At = USUAL,
) -> None:
    """Add foes or allies: latecomers during a fight, or prepared out of sight for the next.

    ```
    upcard add "Goblin x6 separate" "Guard ally" "Vampire as Sailor" "Trap @15"
    ```
    """
    found = read_entries(entries, bestiary_of(at.table), pick=pick, fill=fill)
    perform(at, moves.Add(tuple(found), wait, make_room), create=True)


def remove(*names: Names, for_good: Flag = False, at: At = USUAL) -> None:
    """Take combatants away. During a fight, a party member only sits it out.

    ```
    upcard remove "Goblin 2" Ogre
    ```

    Args:
        for_good: Take a party member out of the party, even during a fight.
    """
    perform(at, moves.Remove(joined(names), for_good))


def sit_out(*names: Names, at: At = USUAL) -> None:
    """Have party members sit out this fight, or the coming one."""
    perform(at, moves.SitOut(joined(names)))


def rejoin(*names: Names, at: At = USUAL) -> None:
    """Bring back party members who are sitting out."""
    perform(at, moves.SitOut(joined(names), away=False))


def hide(*names: Names, at: At = USUAL) -> None:
    """Hide foes or allies from the players."""
    perform(at, moves.Hide(joined(names)))


def reveal(*names: Names, at: At = USUAL) -> None:
    """Show hidden foes or allies to the players."""
    perform(at, moves.Hide(joined(names), hidden=False))


def surprise(*names: Names, off: Flag = False, at: At = USUAL) -> None:
    """Mark combatants as surprised, before the deal or just after it.

    ```
    upcard surprise foes
    ```

    Args:
        off: They are not surprised after all.
    """
    perform(at, moves.Surprise(joined(names), not off))


def edit(
    who: Name,
    /,
    *,
    name: str | None = None,
    bonus: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    draw: Draw | None = None,
    hp: int | None = None,
    ac: int | None = None,
    alias: Annotated[str | None, Parameter(name="--as")] = None,
    notes: str | None = None,
    legendary: int | None = None,
    side: Side | None = None,
    at: At = USUAL,
) -> None:
    """Correct a combatant.

    ```
    upcard edit Aria --bonus +4 --hp 31
    upcard edit Vampire --as ""
    ```

    Args:
        name: A new name.
        bonus: A new bonus, which rereads the same card.
        draw: How they draw from now on.
        hp: Maximum hit points.
        ac: Armour class.
        alias: The name that players see. Empty shows the true one.
        notes: A line that only the GM sees.
        legendary: Legendary actions each round.
        side: Whose side they are on.
    """
    new = None if bonus is None else Bonus.parse(bonus)
    perform(at, moves.Edit(who, name, new, draw, hp, ac, alias, notes, legendary, side))


def group(*names: Names, at: At = USUAL) -> None:
    """Have these share the card of the first, and act behind it.

    ```
    upcard group Aria Wolf
    ```
    """
    perform(at, moves.Group(joined(names)))


def separate(*names: Names, at: At = USUAL) -> None:
    """Give each of these a card of its own."""
    perform(at, moves.Separate(joined(names)))


def swarm(*names: Names, at: At = USUAL) -> None:
    """Make these into one combatant, with their hit points pooled."""
    perform(at, moves.Swarm(joined(names)))


def fix(name: Name, count: str, /, *, at: At = USUAL) -> None:
    """Give a combatant or group a fixed count instead of a card.

    ```
    upcard fix zombies hench
    upcard fix Trap 15
    ```

    Args:
        count: A number, hench, lair, or card to draw again.
    """
    words: dict[str, Count | None] = {"hench": "hench", "lair": "lair", "card": None}
    try:
        fixed = words[count.lower()] if count.lower() in words else int(plain_signs(count).lstrip("@"))
    except ValueError:
        raise Unreadable(
            f"“{count[:40]}” is not a count. Give a whole number, hench, lair or card."
        ) from None
    perform(at, moves.Fix((name,), fixed))
