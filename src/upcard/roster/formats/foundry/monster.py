"""The rest of a Foundry monster: its saves, speeds, senses, defenses, features and spells."""

import math
from dataclasses import replace

from upcard import limits
from upcard.monsters.defenses import PHYSICAL
from upcard.roster.formats.draft import SIZE_BY_LETTER, Draft, Paragraph
from upcard.roster.formats.foundry.effects import system
from upcard.roster.formats.foundry.features import is_feature, paragraph, uses_of
from upcard.roster.formats.foundry.prose import plain_text
from upcard.roster.formats.foundry.values import Values
from upcard.roster.formats.node import Node
from upcard.rules.creatures.stat_block import Spells
from upcard.rules.terms import ABILITIES
from upcard.text.writing import listed

_SKILLS = {
    "acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics", "dec": "Deception",
    "his": "History", "ins": "Insight", "itm": "Intimidation", "inv": "Investigation", "med": "Medicine",
    "nat": "Nature", "prc": "Perception", "prf": "Performance", "per": "Persuasion", "rel": "Religion",
    "slt": "Sleight of Hand", "ste": "Stealth", "sur": "Survival",
}  # fmt: skip
_DEFENSES = {"dr": "resistances", "di": "immunities", "dv": "vulnerabilities", "ci": "condition_immunities"}
_MATERIALS = {"sil": "silvered", "ada": "adamantine"}
_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
_LANGUAGES = {"deep": "Deep Speech", "cant": "Thieves' Cant"}


def draft(name: str, values: Values) -> Draft:
    data = values.system
    monster = Draft(
        name,
        legendary=data["resources.legact.max"].number or None,
        scores=tuple(map(values.score, ABILITIES)),
        saves={each: save for each in ABILITIES if (save := _save(each, values)) is not None},
        lines=_lines(values) | {line: _defenses(data["traits"][key]) for key, line in _DEFENSES.items()},
        remarks=[plain_text(data["details.biography.value"].prose, values)],
    )
    monster.remark_on(hit_dice=data["attributes.hp.formula"].text, alignment=data["details.alignment"].text)
    spells, dc = _spells(values), values.spell_dc()
    casting = {"spells": spells, "dc": dc if dc and 0 < dc <= limits.DC else None}
    for item in [each for each in values.actor["items"] if is_feature(each)][: limits.FEATURES + 1]:
        written = paragraph(item, values)
        if spells and "spellcasting" in written.name.lower():
            written, spells = replace(written, figures=written.figures | casting), ()
        if written.name.lower() == "legendary actions":
            monster.remarks.append(written.text)
        else:
            monster.add(written)
    if spells:
        monster.add(Paragraph("Spellcasting", "", "trait", casting))
    return monster


def _save(ability: str, values: Values) -> int | None:
    if (modifier := values.modifier(ability)) is None:
        return None
    key = f"abilities.{ability}"
    trained = math.floor(values.proficiency * (values.system[f"{key}.proficient"].decimal or 0))
    bonuses = (
        f"{key}.bonuses.save",
        f"{key}.save.roll.bonus",
        "bonuses.abilities.save",
        "rolls.ability.save.bonus",
    )
    return modifier + trained + values.total(*bonuses)


def _lines(values: Values) -> dict[str, str]:
    data = values.system
    kind, cr = data["details.type"], data["details.cr"].decimal
    name = kind.text or kind["custom"].text or kind["value"].text
    movement, senses = data["attributes.movement"], data["attributes.senses"]
    speeds = _distances(movement["speeds"] or movement, ("walk", "burrow", "climb", "fly", "swim"), movement)
    ranges = _distances(
        senses["ranges"] or senses, ("blindsight", "darkvision", "tremorsense", "truesight"), senses
    )
    skills = {name: bonus for key, name in _SKILLS.items() if (bonus := _skill(key, values)) is not None}
    perception = skills.get("Perception", values.modifier("wis"))
    passive = "" if perception is None else f"passive Perception {10 + perception}"
    spoken = data["traits.languages"]
    languages = [_LANGUAGES.get(each.text, each.text.title()) for each in spoken["value"]]
    return {
        "size": SIZE_BY_LETTER.get(data["traits.size"].text[:1].upper(), ""),
        "type": f"{name} ({kind['subtype'].text})" if kind["subtype"].text else name,
        "speed": ", ".join(speeds).removeprefix("walk ") + " (hover)" * movement["hover"].yes,
        "senses": ", ".join(filter(None, [*ranges, senses["special"].text, passive])),
        "skills": ", ".join(f"{name} {bonus:+d}" for name, bonus in skills.items()),
        "languages": ", ".join(filter(None, [*languages, spoken["custom"].text])),
        "cr": "" if cr is None else _FRACTIONS.get(cr, str(int(cr))),
    }


def _distances(data: Node, kinds: tuple[str, ...], measured: Node) -> list[str]:
    units = measured["units"].text or "ft"
    return [f"{kind} {data[kind].number} {units}." for kind in kinds if data[kind].number]


def _skill(key: str, values: Values) -> int | None:
    skill = values.system["skills"][key]
    if not (times := skill["value"].decimal) or (modifier := values.modifier(skill["ability"].text)) is None:
        return None
    bonus = values.total(f"skills.{key}.bonuses.check", f"skills.{key}.roll.bonus")
    return modifier + math.floor(times * values.proficiency) + bonus


def _defenses(data: Node) -> str:
    """As a stat block prints them. What bypasses a defense bypasses it only for weapons' damage."""
    kinds, bypasses = [each.text for each in data["value"]], [each.text for each in data["bypasses"]]
    if "physical" in kinds:
        kinds, bypasses = [*(each for each in kinds if each != "physical"), *PHYSICAL], ["mgc"]
    weapons = [each for each in kinds if each in PHYSICAL and bypasses]
    materials = listed((_MATERIALS[each] for each in bypasses if each in _MATERIALS), "or")
    attacks = ("nonmagical attacks" if "mgc" in bypasses else "attacks") + f" that aren't {materials}" * bool(
        materials
    )
    plain = ", ".join(each for each in kinds if each not in weapons)
    return "; ".join(
        filter(None, [plain, f"{listed(weapons)} from {attacks}" * bool(weapons), data["custom"].text])
    )


def _spells(values: Values) -> tuple[Spells, ...]:
    """The spell items, grouped by how often they can be cast."""
    items = list(values.actor["items"])
    casts = {key: each for item in items for key, each in system(item)["activities"].items()}
    groups: dict[Spells, list[str]] = {}
    for item in items:
        if item["type"].text == "spell" and item["name"].text:
            cast = casts.get(item["flags.dnd5e.cachedFor"].text.rpartition(".")[2], Node())
            groups.setdefault(_group(system(item), cast, values), []).append(item["name"].text)
    ordered = sorted(groups, key=lambda each: (each.label.startswith("Level"), bool(each.uses), each.label))
    return tuple(replace(each, names=tuple(dict.fromkeys(groups[each]))) for each in ordered)


def _group(spell: Node, cast: Node, values: Values) -> Spells:
    if (limit := uses_of(cast, values) or uses_of(spell, values)).get("uses"):
        return Spells(f"{limit['uses']}/{limit['per']} each", (), limit["uses"], each=True)
    method, level = spell["method"].text or spell["preparation.mode"].text, spell["level"].number or 0
    if cast or method in ("atwill", "innate") or not level:
        return Spells("At will", ())
    slots = values.system["spells"]["pact" if method == "pact" else f"spell{level}"]
    number = slots["override"].number or slots["max"].number or slots["value"].number or 0
    return Spells(
        "Pact magic" if method == "pact" else f"Level {level}", (), min(max(number, 0), limits.USES) or None
    )
