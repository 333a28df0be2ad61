"""A Foundry character's lasting defenses, and Evasion."""

from upcard.monsters.defenses import PHYSICAL
from upcard.roster.formats.foundry.effects import OVERRIDE
from upcard.roster.formats.foundry.values import Values
from upcard.roster.traits import Traits, is_evasion, terms_in
from upcard.rules.effects.modifiers import ModifierKind
from upcard.text.writing import listed

_KEYS: dict[str, ModifierKind] = {"dr": "resist", "di": "immune", "ci": "immune", "dv": "vulnerable"}


def lasting_traits(values: Values) -> Traits:
    traits = Traits.whole()
    traits.evades = any(
        item["type"].text == "feat" and is_evasion(item["name"].text) for item in values.actor["items"]
    )
    for key, kind in _KEYS.items():
        words = _members(f"traits.{key}.value", values)
        bypassed = {*PHYSICAL} if _members(f"traits.{key}.bypasses", values) else set()
        if partial := words & {"physical", *bypassed}:  # "physical" is the old word for nonmagical weapons
            traits.leave_out(kind, f"{listed(sorted(partial))}, which some weapons get past")
        traits.add(kind, *words - partial)
        for custom in values.system[f"traits.{key}.custom"].text.split(";"):
            traits.add(kind, *terms_in(custom) or ())
    return traits


def _members(key: str, values: Values) -> set[str]:
    """A stored set, as the lasting effects leave it."""
    members = {each.text for each in values.system[key]}
    for change in values.applied(key):
        if not change.lasting:
            continue
        if change.mode == OVERRIDE:
            members.clear()
        if change.value.startswith("-"):
            members.discard(change.value.strip("-()"))
        else:
            members.add(change.value)
    return members - {""}
