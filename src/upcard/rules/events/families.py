"""Events, in families that share their fields. They are stored, so a kind is never renamed or dropped."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, get_args

from upcard.rules.creatures.combatant import Combatant
from upcard.rules.effects.effect import Effect

Subjects = tuple[tuple[str, ...], tuple[str, ...]]


class Event:
    """One thing that a move did. Its `kind` says which family it is of: see `FAMILIES`."""

    kind: str
    who: tuple[str, ...]
    ids: tuple[str, ...]


@dataclass(frozen=True)
class _Family(Event):
    kind: str
    who: tuple[str, ...] = ()
    """Names as they were then, since their bearers may have left."""
    ids: tuple[str, ...] = ()


_ID, _LABEL, _SHOWN = map(attrgetter, ("id", "label", "shown"))


def about(who: Iterable[Combatant]) -> Subjects:
    """An event's `who` and `ids`, for the GM."""
    subjects = list(who)
    return tuple(map(_LABEL, subjects)), tuple(map(_ID, subjects))


def as_shown(who: Iterable[Combatant]) -> Subjects:
    """The same, as players know them."""
    subjects = list(who)
    return tuple(map(_SHOWN, subjects)), tuple(map(_ID, subjects))


@dataclass(frozen=True)
class FightEvent(_Family):
    kind: Literal[
        "fight-began",
        "fight-ended",
        "round-began",
        "round-dealt",
        "round-complete",
        "long-rest",
        "short-rest",
    ]
    round: int | None = None
    combatants: int | None = None
    """How many a fight begins with."""


@dataclass(frozen=True)
class RewardEvent(_Family):
    kind: Literal["fell", "got-away", "xp-earned", "xp-possible", "xp-unknown", "levelled", "not-levelled"]
    xp: int = 0
    each: int = 0
    """Each hero's share of the XP."""
    level: int | None = None


@dataclass(frozen=True)
class TurnEvent(_Family):
    kind: Literal[
        "up", "done", "waiting-again", "still-to-act", "cards-awaited", "round-cut-short", "acts-later",
        "steps-in",
    ]  # fmt: skip


@dataclass(frozen=True)
class ClashEvent(_Family):
    kind: Literal["clash"]
    values: tuple[float | None, ...] = ()
    """For the GM, each one's value where it is known."""


@dataclass(frozen=True)
class OfferEvent(_Family):
    kind: Literal["clash-asked", "clash-declined", "swap-offered", "swap-declined"]
    other: str = ""


@dataclass(frozen=True)
class CardEvent(_Family):
    kind: Literal[
        "dealt-again", "dealt-rest", "redrew", "took-card", "took-secret-card", "kept-card", "swapped",
        "took-spare", "deck-ran-out", "drew",
    ]  # fmt: skip
    card: str = ""
    """As it is printed."""


@dataclass(frozen=True)
class CountEvent(_Family):
    kind: Literal["fixed", "unfixed", "odd-count"]
    count: str = ""
    deck: str = ""
    middle: str = ""


@dataclass(frozen=True)
class LineupEvent(_Family):
    kind: Literal[
        "joined-party", "joined-fight", "prepared", "wave-prepared", "left", "sat-out", "came-back", "hidden",
        "revealed", "surprised", "not-surprised", "grouped", "separated", "swarmed", "made-henches",
        "kept-in", "not-kept-in", "put-out", "fled", "dismissed", "turned", "turned-back",
    ]  # fmt: skip
    wave: int | None = None


@dataclass(frozen=True)
class CompanionEvent(_Family):
    kind: Literal["companion", "no-companion", "summoned"]
    owner: str = ""


@dataclass(frozen=True)
class EditEvent(_Family):
    kind: Literal["edited", "notes-edited", "card-edited", "picture-edited", "unchanged"]
    figure: str = ""
    was: str = ""
    now: str = ""
    player: str = ""
    """The character whose player did it."""


@dataclass(frozen=True)
class HitPointEvent(_Family):
    kind: Literal[
        "damaged", "damaged-out", "damage-tallied", "healed", "healing-tallied", "temp-hp", "maximum",
        "killed-outright", "not-healed", "revived", "restored",
    ]  # fmt: skip
    amount: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    tally: int | None = None
    """The damage taken in all, by one who has no maximum."""
    working: str = ""
    by: str = ""
    feature: str = ""
    """Who dealt it, and with what."""
    during: str = ""
    """Whose turn it was, where nobody is named as dealing it."""
    lost: int = 0
    absorbed: int = 0
    form_lost: int = 0
    failures: int = 0
    """What it really changed: hit points, temporary ones, a form's, and death saves."""


HURT = ("damaged", "damaged-out", "damage-tallied")
HEALED = ("healed", "healing-tallied")


@dataclass(frozen=True)
class HealthWordEvent(_Family):
    kind: Literal["health-word"]
    word: str = ""


@dataclass(frozen=True)
class DeathSaveEvent(_Family):
    kind: Literal["death-saves", "stable", "dead"]
    successes: int | None = None
    failures: int | None = None


@dataclass(frozen=True)
class RollEvent(_Family):
    kind: Literal[
        "rolled",
        "attacked",
        "critical-hit",
        "used",
        "recharged",
        "not-recharged",
        "save-made",
        "save-failed",
        "overruled",
        "missed",
        "save-lost",
        "save-asked",
        "resisted",
        "cast",
        "saved",
        "not-saved",
    ]
    feature: str = ""
    total: int | None = None
    type: str = ""
    """Of damage."""
    working: str = ""


@dataclass(frozen=True)
class EffectEvent(_Family):
    kind: Literal[
        "effect-began", "effect-ended", "save-repeated", "immune", "unsuited", "unaffected", "level-unknown"
    ]
    text: str = ""
    effects: tuple[str, ...] = ()
    """Their ids."""
    ended: tuple[Effect, ...] = ()
    """For the GM, those that ended, so that they can be brought back."""


@dataclass(frozen=True)
class ConcentrationEvent(_Family):
    kind: Literal["concentration-save", "concentration-kept", "concentration-lost"]
    dc: int | None = None
    ended: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class UseEvent(_Family):
    kind: Literal["legendary-left", "uses-left", "counter-removed"]
    use: str = ""
    left: int | None = None
    most: int | None = None
    spent: int | None = None
    """With "uses-left", how many have just gone. It is below 0 if some were given back."""


@dataclass(frozen=True)
class ReminderEvent(_Family):
    kind: Literal["reminder-dismissed"]


@dataclass(frozen=True)
class SettingEvent(_Family):
    kind: Literal[
        "deck-chosen", "way-chosen", "redeal-chosen", "edition-chosen", "real-cards-on", "real-cards-off",
        "draw-ahead-on", "draw-ahead-off", "cards-only-on", "cards-only-off", "group-turns-one",
        "group-turns-each", "back-chosen", "theme-chosen", "damage-chosen", "criticals-chosen",
        "xp-shown", "xp-hidden", "drawing-phones", "drawing-together", "drawing-off",
    ]  # fmt: skip
    choice: str = ""


@dataclass(frozen=True)
class UndoEvent(_Family):
    kind: Literal["undone", "redone", "reversed"]
    text: str = ""
    """What the log says of the move."""
    lines: tuple[int, ...] = ()
    """The numbers of the lines that leave the log, come back to it, or are reversed."""
    taken_back: tuple[int, ...] = ()
    """The numbers of the lines that a player's undo leaves in the log, though they no longer count."""


@dataclass(frozen=True)
class SeatEvent(_Family):
    kind: Literal["claimed", "released", "player-removed"]
    phone: str = ""
    """Empty where the GM did it."""


def effect_began(one: Combatant, effect: Effect) -> Event:
    return EffectEvent("effect-began", *about([one]), effect.text, (effect.id,))


def death_saves(one: Combatant, who: Subjects) -> Event:
    health = one.health
    if health.dead or health.stable:
        return DeathSaveEvent("dead" if health.dead else "stable", *who)
    return DeathSaveEvent("death-saves", *who, successes=health.successes, failures=health.failures)


FAMILIES: dict[str, type[Event]] = {
    kind: family for family in _Family.__subclasses__() for kind in get_args(family.__annotations__["kind"])
}
"""The family of each kind."""
