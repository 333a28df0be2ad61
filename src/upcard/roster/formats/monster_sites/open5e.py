"""A monster from either version of Open5e's API."""

from dataclasses import replace

from upcard.monsters.defenses import PHYSICAL
from upcard.roster.formats.draft import Draft, Paragraph
from upcard.roster.formats.monster_sites import parts
from upcard.roster.formats.node import Node
from upcard.roster.markdown import unmarked
from upcard.rules.creatures.stat_block import Section

_SECTIONS: dict[str, Section] = {
    "BONUS_ACTION": "bonus",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
    "MYTHIC_ACTION": "mythic",
    "LAIR_ACTION": "lair",
}
_NONMAGICAL = {"resistances": "nonmagical_attack_resistance", "immunities": "nonmagical_attack_immunity"}


def draft_of_version_1(name: str, data: Node) -> Draft:
    draft = Draft(
        name,
        hp=data["hit_points"].leading_number,
        ac=data["armor_class"].leading_number,
        scores=parts.scores(data),
        saves=parts.saves(data, "_save"),
    )
    # Older files keep each skill beside the scores.
    skills = data["skills"].items() or [(each, data[each.replace(" ", "_")]) for each in parts.SKILLS]
    draft.lines = {line: parts.defenses(data[key]) for key, line in parts.DEFENSES.items()} | {
        "size": data["size"].text,
        "type": parts.bracketed(data["type"].text, data["subtype"].text).lower(),
        "speed": parts.speed(data["speed"]),
        "skills": parts.skills({skill: bonus.number for skill, bonus in skills}),
        "senses": data["senses"].text,
        "languages": data["languages"].text,
        "cr": parts.challenge(data["challenge_rating"]) or parts.challenge(data["cr"]),
    }
    draft.remark_on(unmarked(data["armor_desc"].text), data["hit_dice"].text, data["alignment"].text)
    draft.introduce_legendary(unmarked(data["legendary_desc"].prose))
    draft.remarks.append(unmarked(data["desc"].prose))
    parts.add_sections(draft, data)
    return draft


def draft_of_version_2(name: str, data: Node) -> Draft:
    draft = Draft(
        name,
        bonus=data["initiative_bonus"].number,
        hp=data["hit_points"].number,
        ac=data["armor_class"].number,
        scores=parts.scores(data["ability_scores"]),
        saves=parts.saves(data["saving_throws"]),
    )
    senses = (parts.distance(each, data[f"{each}_range"]) for each in parts.SENSES)
    spoken = data["languages"]
    draft.lines = {line: _defenses(data, key, line) for key, line in parts.DEFENSES.items()} | {
        "size": _name(data["size"]),
        "type": _name(data["type"]).lower(),
        "speed": parts.speed(data["speed"]),
        "skills": parts.skills({skill: bonus.number for skill, bonus in data["skill_bonuses"].items()}),
        "senses": parts.commas(*senses, parts.passive(data["passive_perception"].number)),
        "languages": spoken["as_string"].text or _names(spoken["data"] or spoken).title(),
        "cr": parts.challenge(data["challenge_rating"]) or parts.challenge(data["challenge_rating_decimal"]),
        "xp": data["experience_points"].number or None,  # it has 0 for a CR 0 that the book gives 10
    }
    draft.remark_on(unmarked(data["armor_detail"].text), data["hit_dice"].text, data["alignment"].text)
    for each in data["traits"].members:
        draft.add(parts.described(each, "trait"))
    for each in sorted(data["actions"].members, key=lambda each: each["order_in_statblock"].number or 0):
        draft.add(_action(each))
    return draft


def _name(data: Node) -> str:
    """Of a size, a type or the like, which is an object or else the address of one."""
    return data["name"].text or data.text.rstrip("/").rpartition("/")[2].replace("-", " ")


def _names(listed: Node) -> str:
    return parts.commas(*map(_name, listed.members))


def _defenses(data: Node, key: str, line: str) -> str:
    """Only the printed line has conditions. Older files have a switch for the commonest one instead."""
    kept = data["resistances_and_immunities"] or data
    if printed := kept[f"{key}_display"].text:
        return printed
    names = [_name(each).lower() for each in kept[key].members]
    if line in _NONMAGICAL and data[_NONMAGICAL[line]].yes:
        others = parts.commas(*(each for each in names if each not in PHYSICAL))
        return f"{others}; bludgeoning, piercing, and slashing from nonmagical attacks"
    return parts.commas(*names)


def _action(data: Node) -> Paragraph:
    action = parts.described(data, _SECTIONS.get(data["action_type"].text, "action"))
    form = data["limited_to_form"].text or data["form_condition"].text
    cost = (data["legendary_action_cost"] or data["legendary_cost"]).number or 1
    name = parts.bracketed(
        action.name,
        form if form.lower() not in action.name.lower() else "",
        _limit(
            data["usage_limits.type"] or data["uses_type"], data["usage_limits.param"] or data["uses_param"]
        ),
        f"Costs {cost} Actions" if cost > 1 and action.section in ("legendary", "mythic") else "",
    )
    return replace(action, name=name)


def _limit(kind: Node, figure: Node) -> str:
    if kind.text == "PER_DAY":
        return f"{figure.number or 1}/Day"
    if not kind.text.startswith("RECHARGE"):
        return ""
    by_roll = figure.number and kind.text != "RECHARGE_AFTER_REST"
    return f"Recharge {figure.number}" if by_roll else "Recharges after a Short or Long Rest"
