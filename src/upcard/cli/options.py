"""Arguments that many commands share."""

from typing import Annotated

from cyclopts import Parameter

from upcard.rules.room import Room

Entries = Annotated[
    str, Parameter(allow_leading_hyphen=True, help='A file, or typed text such as "Aria +3" or "6 goblins".')
]
DeckName = Annotated[
    str | None,
    Parameter(help="LOW-HIGH, or two-ended, tarot, the-mind, uno, playing-cards or essentials."),
]
TableName = Annotated[str | None, Parameter(help="Use this table instead of the usual one.")]
Json = Annotated[bool, Parameter(negative=(), show_default=False, help="Print JSON, for scripts.")]
MakeRoom = Annotated[
    Room | None,
    Parameter(
        help="If cards run short: group, hench or swarm the monsters of a kind, or take a bigger deck."
    ),
]
