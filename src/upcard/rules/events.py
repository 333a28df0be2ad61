"""What a move did, as data. `news.py` puts it into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from upcard.rules.combatant import Combatant

# Events are stored with a table, so a kind is never renamed or dropped.
Kind = Literal[
    "fight-began", "fight-ended", "round-began", "round-dealt", "round-complete", "round-cut-short",
    "up", "done", "waiting-again", "still-to-act", "clash", "clash-asked", "clash-declined", "cards-awaited",
    "dealt-again", "dealt-rest", "redrew", "took-card", "took-secret-card", "kept-card", "swap-offered",
    "swapped", "swap-declined", "deck-ran-out", "odd-count",
    "joined-party", "joined-fight", "prepared", "wave-prepared", "left", "sat-out", "came-back", "hidden",
    "revealed", "surprised", "not-surprised", "edited", "notes-edited", "card-edited", "picture-edited",
    "unchanged", "grouped", "separated", "swarmed", "made-henches", "fixed", "unfixed", "companion",
    "no-companion", "summoned",
    "rolled", "damaged", "damaged-out", "damage-tallied", "healed", "healing-tallied", "temp-hp", "maximum",
    "health-word", "killed-outright", "death-saves", "stable", "dead", "kept-in", "not-kept-in", "put-out",
    "long-rest", "save-made", "save-failed",
    "effect-began", "effect-ended", "concentration-save", "concentration-kept", "concentration-lost",
    "dismissed", "legendary-left", "uses-left", "counter-removed", "recharged", "not-recharged",
    "reminder-dismissed", "save-repeated", "attacked", "critical-hit", "used",
    "deck-chosen", "way-chosen", "redeal-chosen", "edition-chosen", "real-cards-on", "real-cards-off",
    "draw-ahead-on", "draw-ahead-off", "cards-only-on", "cards-only-off", "group-turns-one",
    "group-turns-each", "back-chosen", "theme-chosen",
    "undone", "redone", "claimed", "released",
]  # fmt: skip


@dataclass(frozen=True)
class Event:
    kind: Kind
    who: tuple[str, ...] = ()
    """Names as they were then, since their bearers may have left."""
    text: str = ""
    """The effect, feature, figure or choice that it is about."""
    amount: int | None = None
    left: int | None = None
    most: int | None = None
    was: str = ""
    now: str = ""
    by: str = ""
    """The character whose player did it."""
    working: str = ""


def named(who: Iterable[Combatant]) -> tuple[str, ...]:
    return tuple(one.label for one in who)


def shown(who: Iterable[Combatant]) -> tuple[str, ...]:
    """As players know them."""
    return tuple(one.shown for one in who)
