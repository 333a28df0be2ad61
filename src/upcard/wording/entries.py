"""An entry in a few words, for lists of what is about to be added or has been saved."""

from upcard.rules.bonus import SHORT
from upcard.rules.entry import Entry
from upcard.rules.words import numeral


def counted_name(entry: Entry) -> str:
    return entry.name if entry.count == 1 else f"{entry.name} ×{entry.count}"


def figures(entry: Entry) -> list[str]:
    """Such as "+2 adv", "7 hp" and "AC 15"."""
    bonus = f"{entry.bonus or ''}{SHORT[entry.draw or 'plain']}".strip()
    return [*filter(None, [bonus, entry.hp and f"{entry.hp} hp", entry.ac is not None and f"AC {entry.ac}"])]


def marks(entry: Entry) -> list[str]:
    """How it takes its place, in the words that it would be typed in."""
    words = (
        entry.formation != "group" and (entry.count > 1 or entry.formation == "swarm") and entry.formation,
        f"@{numeral(entry.fixed)}" if isinstance(entry.fixed, int) else entry.fixed,
        entry.leader and f"with {entry.leader}",
        entry.alias and f"as {entry.alias}",
        entry.hidden and "hidden",
        entry.surprised and "surprised",
        entry.legendary and f"legendary {entry.legendary}",
        entry.kept_in and "kept in",
        entry.wave and f"round {entry.wave}",
    )
    return [word for word in words if isinstance(word, str)]
