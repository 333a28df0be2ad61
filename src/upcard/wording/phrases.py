"""How a row of a view is put into words, the same on every screen."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.cards.deck import Deck
from upcard.rules.terms import CONCENTRATING
from upcard.text.cleaning import fold
from upcard.text.writing import listed, numeral, signed
from upcard.views.rows import Row
from upcard.views.view import Known

_STATES = ("acting", "paused", "waiting", "done", "out")


class Mark(NamedTuple):
    """An effect as a card shows it, once however many bear it."""

    text: str
    condition: str | None
    """A condition has a drawing, and any other effect shows its first letters."""
    bearers: list[Row]


def turn(seen: Known) -> str:
    """Who is up, or what the table is waiting for."""
    if seen.up or not seen.round:
        return f"{seen.up} is up" if seen.up else "Between fights"
    if seen.complete:
        return "The round is complete"
    awaited = [row for row in seen.combatants if row.needs_card]
    if slow := [rows[0].name for rows in sharing([row for row in awaited if row.undrawn])]:
        return f"Waiting for {listed(slow, most=4)}"
    return "Draw your cards" if awaited else "Who acts?"


def coming(seen: Known) -> str:
    """What comes after this turn, where that is known: someone's turn, or the new round."""
    if seen.next or not seen.round:
        return seen.next or ""
    standing = [row for row in seen.combatants if row.state != "out"]
    if any(row.state in ("waiting", "paused") or row.needs_card for row in standing):
        return ""
    if seen.settings.redeal == "round":
        return f"round {seen.round + 1}, a new deal"
    if standing and seen.by_the_cards and all(row.dealt for row in standing):
        return f"round {seen.round + 1}, {standing[0].name}"
    return f"round {seen.round + 1}"


def steps(row: Row, deck: Deck) -> list[str]:
    """How the value came about, where it is not simply the card: "drew 2", "counts as 22"."""
    if row.fixed is not None:
        return [] if row.lair else [row.fixed if isinstance(row.fixed, str) else "fixed count"]
    if row.card is None or row.value is None:
        return []

    def printed(card: int, value: float) -> bool:
        return value in (deck.ends(card) if deck.two_ended else (card,))

    said = [f"{'swapped for' if row.swapped else 'drew'} {deck.face(row.card)}"]
    if row.rolled:
        said.append(f"rolled {signed(row.rolled)}")
    if not printed(row.card, row.value):
        said.append(f"counts as {numeral(row.value)}")
    if row.let_go is not None:
        worth = row.let_go_value
        aside = "" if worth is None or printed(row.let_go, worth) else f" (it counted as {numeral(worth)})"
        said.append(f"let {deck.face(row.let_go)} go{aside}")
    if row.draw_cause:
        said.append(f"being {row.draw_cause}")
    return said if len(said) > 1 or row.swapped else []


def working(row: Row, deck: Deck) -> str:
    return "lair" if row.lair else ", ".join(steps(row, deck))


def deal_rest(round: int) -> str:
    """What the move of that name is called. Between fights, nobody has a card yet."""
    return "Deal to whoever is left" if round else "Everyone draws ahead"


def health(row: Row) -> str:
    """Numbers where they are known, and otherwise a word."""
    if row.fled:
        return "fled"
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
        shares = row.group and (row.dealt or row.state != "out")
        cards.setdefault(row.group if row.group and shares else row.id, []).append(row)
    return list(cards.values())


def foremost(rows: Sequence[Row]) -> Row:
    """Of those who share a card, the one who is furthest behind, and whose state stands for all."""
    return rows[0] if len(rows) == 1 else min(rows, key=lambda row: _STATES.index(row.state))


def together(rows: Sequence[Row]) -> str:
    """Those who share a card, in few words: "Goblin ×6", "Aria and Wolf"."""
    if len(rows) == 1:
        return rows[0].name
    kinds = [(kind, list(alike)) for kind, alike in groupby(rows, lambda row: row.kind)]
    return listed(
        (f"{kind} ×{len(alike)}" if len(alike) > 1 else alike[0].name for kind, alike in kinds), most=3
    )


def each_named(rows: Sequence[Row]) -> str:
    """Everyone by name, with a kind said once: "Aria, Goblin 2, 3 and 5"."""
    kinds = (enumerate(alike) for _, alike in groupby(rows, lambda row: row.kind))
    return listed(
        (row.mark if place and row.mark else row.name for kind in kinds for place, row in kind), most=30
    )


def marks(rows: Sequence[Row]) -> list[Mark]:
    """The effects on those of these rows who are still in the fight, conditions first."""
    found: dict[str, Mark] = {}
    for row in rows:
        for effect in row.effects if row.state != "out" else ():
            text = CONCENTRATING if effect.concentration else effect.text
            mark = found.setdefault(fold(text), Mark(text, effect.condition, []))
            if not (mark.bearers and mark.bearers[-1] is row):
                mark.bearers.append(row)
    return sorted(found.values(), key=lambda mark: not mark.condition)
