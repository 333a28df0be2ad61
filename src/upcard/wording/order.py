"""The order as plain text, for a chat."""

from collections import defaultdict

from upcard.text.writing import numeral
from upcard.views.rows import Row
from upcard.views.view import Known
from upcard.wording import phrases
from upcard.wording.marks import runs

_SIGNS = {"acting": "▶", "paused": "‖", "waiting": "○", "done": "✓", "out": "✕"}


def as_text(seen: Known) -> str:
    """It has no columns, which a chat's font would not keep."""
    return "\n".join([heading(seen), *map(line, phrases.sharing(seen.combatants))])


def heading(seen: Known) -> str:
    return f"Round {seen.round}: {phrases.turn(seen)}" if seen.round else phrases.turn(seen)


def line(rows: list[Row]) -> str:
    first = next((row for row in rows if row.dealt), rows[0])
    value = "" if first.value is None else f"{numeral(first.value)} "
    card = f"{_SIGNS[phrases.foremost(rows).state]} {value}{phrases.together(rows)}"
    notes = _shared_notes(rows) if rows[1:] else ", ".join(_notes(first))
    return f"{card} ({notes})" if notes else card


def _shared_notes(rows: list[Row]) -> str:
    """Each is said once, as in "hurt: 1, 7; Prone: 2–6"."""
    alike, bearers = len({row.kind for row in rows}) == 1, defaultdict(list)
    for row in rows:
        for note in _notes(row):
            bearers[note].append(row.mark if alike and row.mark else row.name)
    return "; ".join(f"{note}: {runs(who)}" for note, who in bearers.items())


def _notes(row: Row) -> list[str]:
    health = phrases.fate(row) or (phrases.health(row) if row.health != "healthy" else "")
    said = ["yet to draw" * row.undrawn, "acts later" * row.later, health]
    return [*filter(None, said), *(mark.text for mark in phrases.marks([row]))]
