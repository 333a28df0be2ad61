"""How a row of a view is put into words, the same on every screen."""

from collections.abc import Sequence
from itertools import groupby

from upcard.rules.deck import Deck
from upcard.rules.views import Row, View
from upcard.rules.words import listed, numeral, signed


def turn(seen: View) -> str:
    """Who is up, or what the table is waiting for."""
    if seen.up or not seen.round:
        return f"{seen.up} is up" if seen.up else "Between fights"
    if seen.complete:
        return "The round is complete"
    return "Draw your cards" if any(map(awaits_card, seen.combatants)) else "Who acts?"


def awaits_card(row: Row) -> bool:
    return not (row.dealt or row.done or row.state == "out")


def working(row: Row, deck: Deck) -> str:
    """How the value came about, where it is not simply the card: "drew 2, counts as 22"."""
    if row.fixed is not None:
        return row.fixed if isinstance(row.fixed, str) else "fixed count"
    if row.card is None or row.value is None:
        return ""
    parts = [f"{'swapped for' if row.swapped else 'drew'} {deck.face(row.card)}"]
    if row.let_go is not None:
        parts.append(f"let {deck.face(row.let_go)} go")
    if row.rolled:
        parts.append(f"rolled {signed(row.rolled)}")
    if row.value != row.card and not (deck.two_ended and row.value in deck.ends(row.card)):
        parts.append(f"counts as {numeral(row.value)}")
    return ", ".join(parts) if len(parts) > 1 or row.swapped else ""


def health(row: Row) -> str:
    """Numbers where they are known, and otherwise a word."""
    if row.hp is None:
        return f"{row.damage} taken" if row.damage else row.health or ""
    return f"{row.hp}/{row.max_hp}" + (f" +{row.temp_hp}" if row.temp_hp else "")


def fate(row: Row) -> str:
    if not row.death_saves:
        return ""
    made, failed = row.death_saves
    return "dead" if failed == 3 else "stable" if made == 3 else f"death saves: {made} made, {failed} failed"


def sharing(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows, gathered by the card that they share."""
    cards: dict[str, list[Row]] = {}
    for row in rows:
        cards.setdefault(row.group if row.group and (row.dealt or row.state != "out") else row.id, []).append(
            row
        )
    return list(cards.values())


def together(rows: Sequence[Row]) -> str:
    """Those who share a card, in few words: "Goblin ×6", "Aria and Wolf"."""
    if len(rows) == 1:
        return rows[0].name
    kinds = [(kind, list(alike)) for kind, alike in groupby(rows, _kind)]
    return listed(
        (f"{kind} ×{len(alike)}" if len(alike) > 1 else alike[0].name for kind, alike in kinds), most=3
    )


def initial(row: Row) -> str:
    """What stands on a group member's marker: the 2 of "Goblin 2", or else a first letter."""
    return row.name.removeprefix(_kind(row)).strip() or row.name[0]


def marks(rows: Sequence[Row]) -> list[tuple[str, str, str]]:
    """The wounds and effects of those who share a card: each one's kind, its words, and whom it is on."""
    bearers: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        wounds = [(str(row.health), fate(row) or health(row))] * (row.health not in (None, "healthy"))
        for mark in dict.fromkeys((*wounds, *(("effect", effect.text) for effect in row.effects))):
            bearers.setdefault(mark, []).append(f"#{initial(row)}" if initial(row).isdigit() else row.name)
    return [(*mark, "" if len(who) == len(rows) else " ".join(who)) for mark, who in bearers.items()]


def _kind(row: Row) -> str:
    name, _, mark = row.name.rpartition(" ")
    return (
        name if name and (mark.isdigit() or (row.hidden and len(mark) <= 2 and mark.isupper())) else row.name
    )
