"""How much Upcard takes. Each limit is far above real play."""

from upcard.errors import Unreadable

COMBATANTS = 500
PARTY = 50
"""As many as players can add themselves."""
SWARM = 10_000
NAME = 100
NOTES = 1_000
EFFECTS = 50
EFFECTS_AT_A_TABLE = 2_000
MODIFIERS = 20
ROUNDS = 10_000
BONUS = 100
COUNT = 10_000
DICE = 10
SIDES = 100
HIT_POINTS = 1_000_000
ARMOUR_CLASS = 10_000
LEVEL = 20
XP = 10_000_000
LEGENDARY = 20
DAMAGE_DICE = 200
DC = 100
USES = 100
COUNTERS = 20
ATTACKS = 20
ROLLED = 200
"""Attacks in one roll."""
FEATURES = 200
FEATURE_NAME = 200
STAT_BLOCK = 50_000
"""Characters on one monster card."""
CLASH_OFFERS = 4
PLAYERS_BONUS = 40
"""The most that players can give themselves, with their extra dice at their highest."""
SEED = 2**53
FILE_BYTES = 20_000_000
EXPORT_BYTES = 100_000_000


def within(what: str, number: int | None, low: int, high: int) -> None:
    if number is not None and not low <= number <= high:
        raise Unreadable(what + f" must be from {low:,} to {high:,}.".replace("-", "−"))
