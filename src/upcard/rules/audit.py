"""Checking a table that came from outside, so that no hand-edited file can break play or smuggle in codes."""

import re
from collections.abc import Iterator

from upcard.rules import limits
from upcard.rules.dealing import drawers
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.table import Table
from upcard.rules.viewer import GM
from upcard.rules.words import one_line


def audit(table: Table) -> None:
    if fault := next((what for what, sound in _checks(table) if not sound), None):
        raise Unreadable(f"its {fault} do not add up")


def _checks(table: Table) -> Iterator[tuple[str, bool]]:
    everyone, deck = table.combatants, table.settings.deck
    yield "combatants", len(table.by_id) == len(everyone) <= limits.COMBATANTS
    yield "rounds", 0 <= table.round <= 10**9 and 0 <= (table.seed or 0) <= 2**53
    for one in everyone:
        Entry(one.name, ac=one.ac, fixed=one.fixed, alias=one.alias, legendary=one.legendary)
        yield "ids", all(re.fullmatch("[0-9a-f]{1,32}", id) for id in (one.id, one.group))
        yield "names", all(text == one_line(text) for text in (one.name, one.alias or "", one.notes))
        yield "notes", len(one.notes) <= limits.NOTES
        yield "numbers", 0 <= (one.number or 0) <= 10**9 and bool(re.fullmatch("[A-Z]{0,4}", one.letter))
        yield "counters", 0 <= one.legendary_spent <= one.legendary and 0 <= one.swarm <= limits.SWARM
        yield "sides", not (one.hidden or one.alias) if one.side == "party" else not one.away
    held = {hand.card for hand in table.hands}
    let_go = [hand.let_go for hand in table.hands if hand.let_go is not None]
    yield "cards", all(deck.low <= card <= deck.high for card in (*held, *let_go, *table.spares))
    yield "cards", not table.round or drawers(table, GM) <= deck.size
    yield "spares", len(held.union(table.spares)) == len(held) + len(table.spares)
    yield "hands", len(table.held) == len(table.hands) and table.held.keys() <= table.groups.keys()
    yield (
        "values",
        all((hand.value - hand.card) % deck.lift == 0 and abs(hand.value) < 10**9 for hand in table.hands),
    )
    able = {one.id for one in table.present if not (one.done or one.out)}
    yield (
        "turns",
        len(table.acting) == len(table.turns) and table.acting.keys() <= (able if table.round else set()),
    )
    yield "counters", all(turn.legendary_spent >= 0 for turn in table.turns)
    yield "offers", all({offer.by, offer.to} <= able for offer in table.offers)
    yield "effects", all(effect.on in table.by_id for effect in table.effects)
    effects = [*table.effects, *(effect for turn in table.turns for effect in turn.lapsed)]
    yield "effects", all(each.text == one_line(each.text)[: limits.NAME] for each in effects)
    yield "news", all(line == one_line(line) for line in table.news)
