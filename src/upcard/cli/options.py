"""Arguments that many commands share."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from cyclopts import Parameter

from upcard.errors import Unknown
from upcard.rules.lineup.make_room import RoomChoice
from upcard.rules.terms import Ability, DamageType, Edition


def _no_options(_: object, entries: str | Sequence[str]) -> None:
    """An entry may begin with a minus, as "-1 adv" does, so a mistyped option would pass for one."""
    for entry in [entries] if isinstance(entries, str) else entries:
        if re.match("--?[a-z]", entry, re.IGNORECASE):
            raise Unknown(f"There is no option {entry[:40]} here. Add --help to see those there are.")


Entries = Annotated[
    str,
    Parameter(
        allow_leading_hyphen=True,
        validator=_no_options,
        help='A file, or typed text such as "Aria +3" or "6 goblins".',
    ),
]
DeckName = Annotated[
    str | None,
    Parameter(help="LOW-HIGH, or two-ended, tarot, the-mind, uno, playing-cards or essentials."),
]
TableName = Annotated[str | None, Parameter(help="Use this table instead of the usual one.")]
WhoseMonsters = Annotated[Edition | None, Parameter(help="Whose monsters to use, if not the table's.")]
WhoseView = Annotated[Literal["gm", "players"], Parameter(name="--as")]
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]
Json = Annotated[Flag, Parameter(help="Print JSON, for scripts.")]
MakeRoom = Annotated[
    RoomChoice | None,
    Parameter(
        help="If cards run short: group, hench or swarm the monsters of a kind, or take a bigger deck."
    ),
]
Repeated = Annotated[tuple[str, ...], Parameter(show_default=False)]
Type = Annotated[DamageType | None, Parameter(help="The type of damage, such as fire.", show_choices=False)]
Save = Annotated[Ability | None, Parameter(help="The ability that saves against it.")]
Half = Annotated[
    bool, Parameter(show_default=False, help="A save halves the damage. With --no-half, it stops all of it.")
]
Dc = Annotated[int | None, Parameter(help="The DC of that save.")]
