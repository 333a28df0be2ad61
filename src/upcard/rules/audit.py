"""Checking a table that came from outside, so that no hand-edited file can break play or smuggle in codes."""

import re
from collections.abc import Iterator

from upcard import limits
from upcard.errors import Unreadable
from upcard.rules.creatures.entry import Entry
from upcard.rules.rounds.drawing import drawers
from upcard.rules.table import Table
from upcard.rules.terms import CONDITIONS
from upcard.rules.viewer import GM
from upcard.text.cleaning import is_one_line, one_line, texts_in


def audit(table: Table) -> None:
    if fault := next((what for what, sound in _checks(table) if not sound), None):
        raise Unreadable(f"its {fault} do not add up")


def _checks(table: Table) -> Iterator[tuple[str, bool]]:
    everyone, deck = table.combatants, table.settings.deck
    yield "combatants", len(table.by_id) == len(everyone) <= limits.COMBATANTS
    yield "rounds", 0 <= table.round <= 10**9 and 0 <= (table.seed or 0) <= limits.SEED
    for one in everyone:
        entry = Entry(**one.figures, fixed=one.fixed, alias=one.alias, wave=one.wave)
        yield "ids", all(re.fullmatch("[0-9a-f]{1,32}", id) for id in (one.id, one.group))
        yield "names", (entry.figures, entry.alias) == (one.figures, one.alias)
        yield "hit points", (one.hp is None) == (one.health.maximum is None)
        yield "monster cards", one.stat_block is None or one.stat_block in table.stat_blocks
        yield "companions", one.owner is None or (one.side != "foe" and one.owner in table.by_id)
        yield "counters", all(0 < count <= limits.USES for _, count in one.spent)
        yield "numbers", 0 <= (one.number or 0) <= 10**9 and bool(re.fullmatch("[A-Z]{0,4}", one.letter))
        yield "counters", 0 <= one.legendary_spent <= limits.LEGENDARY and 0 <= one.swarm <= limits.SWARM
        yield (
            "sides",
            not (one.hidden or one.alias or one.wave) if one.side == "party" else one.away == bool(one.wave),
        )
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
    acting = {turn.who for turn in table.turns}
    yield "turns", len(acting) == len(table.turns) and acting <= (able if table.round else set())
    yield "counters", all(0 <= turn.legendary_spent <= limits.LEGENDARY for turn in table.turns)
    yield "turns", len(set(table.later)) == len(table.later) and able.issuperset(table.later)
    yield "offers", all({offer.by, offer.to} <= able for offer in table.offers)
    yield "effects", all(effect.on in table.by_id for effect in table.effects)
    effects = [*table.effects, *(effect for turn in table.turns for effect in turn.lapsed)]
    yield "effects", all(text == one_line(text)[: limits.NAME] for e in effects for text in (e.text, e.spell))
    yield "effects", all(re.fullmatch("[0-9a-f]{1,32}", e.id) and 1 <= e.level <= 6 for e in effects)
    yield "effects", all(each.condition in (None, *CONDITIONS) for each in effects)
    yield "monster cards", all(id == block.id for id, block in table.stat_blocks.items())
    repeated = {effect.id for effect in table.effects}
    for each in table.reminders:
        yield "reminders", each.who in table.by_id and (each.kind != "save" or each.about in repeated)
    forms = [each.form for each in effects if each.form]
    yield "forms", all(each.stat_block in (None, *table.stat_blocks) for each in forms)
    yield "effects", all(each.worsens_to in ("", *CONDITIONS) and 0 <= each.steps <= 9 for each in effects)
    yield (
        "reminders",
        all((it.kind == "landing") == bool(it.landing and it.landing.on == it.who) for it in table.reminders),
    )
    attacks = table.roll.attacks if table.roll else ()
    yield "rolls", not table.roll or (bool(attacks) and all(len(each.d20s) in (0, 2) for each in attacks))
    told = (table.effects, table.events, table.players_events, table.reminders, table.roll, table.hands)
    yield "news", all(map(is_one_line, texts_in(told)))
