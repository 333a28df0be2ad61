"""What the web still imports. It goes once the web uses `play.perform`."""

from upcard.play.decoding import ACTIONS as KINDS
from upcard.play.decoding import perform_json as perform
from upcard.play.naming import named_fields
from upcard.play.performing import NeedsRoom, Outcome
from upcard.rules import limits
from upcard.rules.errors import Unreadable

__all__ = ["KINDS", "NAMING", "NeedsRoom", "Outcome", "perform", "require_modest"]

NAMING = {name for kind in KINDS.values() for name in named_fields(kind)}


def require_modest(given: object, most: int = limits.COMBATANTS, depth: int = 0) -> None:
    if isinstance(given, str) and len(given) > limits.NOTES:
        raise Unreadable(f"That is too long: no text can have more than {limits.NOTES:,} characters.")
    if isinstance(given, list | dict):
        if len(given) > most:
            raise Unreadable(f"A list can hold at most {most}.")
        if depth > 4:
            raise Unreadable("That is nested more deeply than any move.")
        for each in [*given, *given.values()] if isinstance(given, dict) else given:
            require_modest(each, most, depth + 1)
