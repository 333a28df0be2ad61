"""A Foundry actor's armour class, which the file seldom stores."""

from upcard.roster.formats.foundry.effects import is_attuned, system
from upcard.roster.formats.foundry.values import Values
from upcard.roster.formats.node import Node

_DEX = "@abilities.dex.mod"
_ARMOURED = "@attributes.ac.armor + @attributes.ac.dex"
_UNARMOURED = {
    "unarmored": f"10 + {_DEX}",
    "mage": f"13 + {_DEX}",
    "draconic": f"13 + {_DEX}",
    "unarmoredMonk": f"10 + {_DEX} + @abilities.wis.mod",
    "unarmoredBarb": f"10 + {_DEX} + @abilities.con.mod",
    "unarmoredBard": f"10 + {_DEX} + @abilities.cha.mod",
}


def armour_class(values: Values) -> int | None:
    """None if any part of it cannot be worked out."""
    stored, method = values.system["attributes.ac"], values.word("attributes.ac.calc")
    if (override := values.number(values.word("attributes.ac.override"))) or not stored:
        return override or None
    flat = values.total("attributes.ac.flat") if stored["flat"].number is not None else None
    listed = any(key in stored for key in ("calcs", "formulas", "override")) or values.version >= 6
    if method == "flat" or not (method or listed):
        return stored["value"].number if flat is None else flat
    worn = [system(item) for item in values.actor["items"] if system(item)["equipped"].yes]
    armour = next((each for each in worn if _kind(each) in ("light", "medium", "heavy")), Node())
    shield = next((each for each in worn if _kind(each) == "shield"), Node())
    formulas = {"default": _ARMOURED, "custom": values.word("attributes.ac.formula"), "natural": str(flat)}
    chosen = [(formulas | _UNARMOURED).get(method, "?")] if method else []
    if listed:
        chosen += _applying(values, bool(armour), bool(shield), flat)
    dex, cap = values.modifier("dex") or 0, armour["armor.dex"].number
    known = {
        "attributes_ac_armor": _protection(armour) if armour else 10,
        "attributes_ac_dex": 0 if _kind(armour) == "heavy" else dex if cap is None else min(dex, cap),
    }
    bases = [values.number(each or "?", **known) for each in chosen or [str(flat)]]
    if None in bases:
        return None
    total = max(filter(None, bases), default=0) + _protection(shield) + values.total("attributes.ac.bonus")
    return max(total, values.total("attributes.ac.min"))


def _applying(values: Values, armoured: bool, shielded: bool, flat: int | None) -> list[str]:
    """From version 6, an actor has several ways to its AC. The best of those that apply counts."""
    stored = values.system["attributes.ac"]
    ways = [each.text for each in stored["calcs"]] if "calcs" in stored else ["unarmored", "armored"]
    ways += [change.value for change in values.applied("attributes.ac.calcs")]
    formulas = {"armored": _ARMOURED} if armoured else dict(_UNARMOURED)
    if shielded:
        formulas.pop("unarmoredMonk", None)
    if flat is not None:
        formulas["natural"] = str(flat)
    return [formulas[way] for way in dict.fromkeys(ways) if way in formulas] + [
        each["formula"].text
        for each in stored["formulas"].members[:20]
        if each["armored"].raw in (None, armoured) and each["shielded"].raw in (None, shielded)
    ]


def _kind(item: Node) -> str:
    return item["type.value"].text or item["armor.type"].text


def _protection(item: Node) -> int:
    return (item["armor.value"].number or 0) + (item["armor.magicalBonus"].number or 0) * is_attuned(item)
