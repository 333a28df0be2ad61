"""A D&D Beyond character's lasting defenses, and Evasion."""

from upcard.monsters.defenses import PHYSICAL
from upcard.roster.formats.dndbeyond.granted import Granted, features_reached
from upcard.roster.formats.node import Node
from upcard.roster.traits import DEFENSES, Traits, can_be, is_evasion
from upcard.rules.effects.modifiers import ModifierKind

_KINDS = {word: kind for kind, word in DEFENSES.items()}
# A defense that a player adds by hand is stored as a type, 1 for a condition or 2 for damage, and an id.
_CONDITIONS = """blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed
    petrified poisoned prone restrained stunned unconscious"""
_DAMAGE = (
    *PHYSICAL,
    "lightning",
    "thunder",
    "poison",
    "cold",
    "radiant",
    "fire",
    "necrotic",
    "acid",
    "psychic",
)
_BY_HAND: dict[tuple[int | None, int | None], tuple[ModifierKind, str]] = {
    **{(1, id): ("immune", word) for id, word in enumerate(_CONDITIONS.split(), 1)},
    **{
        (2, id): (kind, word)
        for place, kind in enumerate(DEFENSES)
        for id, word in (*enumerate(_DAMAGE, 1 + 16 * place), (47 + place, "force"))
    },
}


def lasting_traits(data: Node, modifiers: list[Granted]) -> Traits:
    traits = Traits.whole()
    traits.evades = any(map(is_evasion, features_reached(data)))
    for each in modifiers:
        kind, what = _KINDS.get(each.data["type"].text), each.data["subType"].text
        if not (kind and each.lasting):
            continue
        condition = each.data["restriction"].text
        if can_be(kind, what) and not condition:
            traits.add(kind, what)
        elif any(can_be(kind, word) for word in what.split("-")):
            said = f"{what.replace('-', ' ')} from {each.source}"
            traits.leave_out(kind, f"{said} (“{condition[:120]}”)" if condition else said)
    for added in data["customDefenseAdjustments"]:
        if defense := _BY_HAND.get((added["type"].number, added["adjustmentId"].number)):
            traits.add(*defense)
    return traits
