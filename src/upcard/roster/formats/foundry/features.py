"""A Foundry monster's weapons and feats. Their text has placeholders, so the figures are worked out."""

import re
from dataclasses import replace
from typing import Any

from upcard import limits
from upcard.monsters.damage import damage_dice
from upcard.roster.formats.draft import Paragraph
from upcard.roster.formats.foundry.effects import system
from upcard.roster.formats.foundry.formula import evaluate_amount, formula_of
from upcard.roster.formats.foundry.prose import plain_text
from upcard.roster.formats.foundry.values import Values
from upcard.roster.formats.node import Node
from upcard.rules.creatures.stat_block import ON_A_FAIL, DamageDice, Section
from upcard.rules.terms import ABILITIES

_SECTIONS: dict[str, Section] = {
    each: each for each in ("action", "bonus", "reaction", "legendary", "mythic", "lair")
}
_PERIODS = {"day": "day", "dawn": "day", "dusk": "day", "lr": "rest", "sr": "rest", "turn": "turn"}
_MOST_ACTIVITIES = _MOST_PARTS = 10


def is_feature(item: Node) -> bool:
    return item["type"].text in ("weapon", "feat")


def paragraph(item: Node, values: Values) -> Paragraph:
    data = system(item)
    activities = (
        list(data["activities"])[:_MOST_ACTIVITIES] if "activities" in data else _old_activities(data)
    )
    first = next(iter(activities), Node())
    section = "trait" if _has(data, "trait") else _SECTIONS.get(first["activation.type"].text, "trait")
    rolled = {id(each.raw): _Activity(item, each, values).figures() for each in activities}
    kinds = {each["type"].text: rolled[id(each.raw)] for each in reversed(activities)}
    computed = kinds.get("save", {}) | kinds.get("attack", {}) or rolled.get(id(first.raw), {})
    if "attack" in kinds and (on_save := kinds.get("save", {}).get("damage")):
        extra = (replace(each, when=ON_A_FAIL) for each in on_save)
        computed["damage"] = (*kinds["attack"].get("damage", ()), *extra)
    figures = uses_of(data, values) or (uses_of(first, values) if first["type"].text != "cast" else {})
    name = item["name"].text
    if name.lower().startswith("legendary resistance") and (
        most := values.system["resources.legres.max"].number
    ):
        figures = {"uses": min(max(most, 1), limits.USES), "per": "day"}
    if section == "legendary" and (cost := first["activation.value"].number):
        computed["cost"] = min(max(cost, 0), limits.LEGENDARY)
    by_id = {each["_id"].text: (each, rolled[id(each.raw)]) for each in activities}
    shown = kinds.get("damage", {}) | computed  # only the text says when a separate damage counts
    text = plain_text(data["description.value"].prose, values, item, by_id, shown)
    return Paragraph(name, text, section, figures, computed)


def uses_of(data: Node, values: Values) -> dict[str, Any]:
    """The recharge or the uses of an item or an activity."""
    recovery = next(iter(data["uses.recovery"]), Node())
    period = recovery["period"].text or data["uses.per"].text
    lowest = (recovery["formula"].number or 6) if period == "recharge" else data["recharge.value"].number
    if lowest and 1 <= lowest <= 6:
        return {"recharge": lowest}
    most = values.number(data["uses.max"].text) or 0
    return {"uses": most, "per": _PERIODS.get(period, "day")} if 0 < most <= limits.USES else {}


def _has(data: Node, name: str) -> bool:
    return data["properties"][name].yes or any(each.raw == name for each in data["properties"])


def _old_activities(data: Node) -> list[Node]:
    """Before version 4 an item was its own one activity. This gives it the newer shape."""
    kind, save = data["actionType"].text, data["save"]
    parts = [
        {"custom": {"enabled": True, "formula": formula.text}, "types": [damage_type.text]}
        for formula, damage_type, *_ in ((*each, Node(), Node()) for each in data["damage.parts"])
    ]
    shared: dict[str, object] = {
        "activation": {"type": data["activation.type"].raw, "value": data["activation.cost"].raw}
    }
    activities: list[dict[str, object]] = []
    if re.fullmatch("[mr][ws]ak", kind):
        attack = {
            "ability": data["ability"].raw,
            "bonus": data["attackBonus"].raw or data["attack.bonus"].raw,
            "flat": data["attack.flat"].raw,
            "type": {
                "value": "melee" if kind[0] == "m" else "ranged",
                "classification": "spell" if kind[1] == "s" else "weapon",
            },
        }
        activities.append(shared | {"type": "attack", "attack": attack, "damage": {"parts": parts}})
        parts = []
    if save["ability"].text:
        scaling = {"flat": "", "spell": "spellcasting"}.get(save["scaling"].text, save["scaling"].text)
        dc = {"ability": [save["ability"].text], "dc": {"calculation": scaling, "formula": save["dc"].text}}
        activities.append(shared | {"type": "save", "save": dc, "damage": {"parts": parts}})
    return [Node(each) for each in activities or [shared]]


class _Activity:
    def __init__(self, item: Node, activity: Node, values: Values) -> None:
        self.item, self.data, self.activity, self.values = item, system(item), activity, values
        self.modifier = max((values.modifier(each) or 0 for each in self._abilities()), default=0)
        self.magic = self.data["magicalBonus"].number or 0

    def _abilities(self) -> list[str]:
        """Those that it may use. The best one counts."""
        attack, casting = self.activity["attack"], self.values.system["attributes.spellcasting"].text or "int"
        chosen = (attack["abilities"] or attack["ability"] or self.activity["save.dc.calculation"]).members
        if named := [casting if each.text == "spellcasting" else each.text for each in chosen[:6]]:
            return [each for each in named if each in ABILITIES]
        if attack["type.classification"].text == "spell":
            return [casting]
        kind = self.data["type.value"].text
        if _has(self.data, "fin") or (kind == "natural" and "activities" in self.data):
            return ["str", "dex"]
        return [
            "dex"
            if kind.endswith("R") or (attack["type.value"].text == "ranged" and kind[-1:] != "M")
            else "str"
        ]

    def figures(self) -> dict[str, Any]:
        """Fields of a `Feature`."""
        kind = self.activity["type"].text
        figures: dict[str, Any] = {}
        if kind == "attack":
            figures = {"to_hit": self._to_hit(), "reach": self._reach()}
        elif kind == "save":
            figures = self._save() | {"reach": self._area()}
        if kind in ("attack", "save", "damage"):
            figures["damage"] = self._damage()
        if not figures.get("damage") or "onSave" not in self.activity["damage"]:
            figures.pop("half", None)
        return {key: it for key, it in figures.items() if it not in (None, "", ())}

    def _to_hit(self) -> int | None:
        attack = self.activity["attack"]
        if (total := self.values.number(attack["bonus"].text, mod=self.modifier)) is None:
            return None
        if not attack["flat"].yes:
            trained = self.data["proficient"].raw not in (0, False)
            total += self.modifier + self.values.proficiency * trained + self.magic
        return total if abs(total) <= limits.BONUS else None

    def _save(self) -> dict[str, Any]:
        save = self.activity["save"]
        dc = self.values.number(save["dc.formula"].text)
        if save["dc.calculation"].text not in ("", "flat"):
            dc = 8 + self.values.proficiency + self.modifier
        ability = next((each.text for each in save["ability"].members if each.text in ABILITIES), None)
        half = self.activity["damage.onSave"].text == "half"
        return {"dc": dc if dc and 0 < dc <= limits.DC else None, "save": ability, "half": half}

    def _reach(self) -> str:
        span = self.activity["range"] if self.activity["range.override"].yes else self.data["range"]
        distance = "/".join(str(each) for each in (span["value"].number, span["long"].number) if each)
        melee = self.activity["attack.type.value"].text != "ranged" and not self.data[
            "type.value"
        ].text.endswith("R")
        reach = span["reach"].number or (melee and (span["long"].number or not distance) and 5)
        units = span["units"].text if span["units"].text in ("m", "mi", "km") else "ft"
        return " or ".join(f"{each} {units}" for each in (reach, distance) if each)

    def _area(self) -> str:
        template, distance = self.activity["target.template"], self.activity["range"]
        if distance["value"].number and distance["units"].text == "ft":
            return f"{distance['value'].number} ft"
        size = template["size"].number
        return f"{size}-{template['units'].text or 'ft'} {template['type'].text}" if size else ""

    def _damage(self) -> tuple[DamageDice, ...]:
        damage, weapon = self.activity["damage"], self.item["type"].text == "weapon"
        parts = [(each, False) for each in damage["parts"].members[:_MOST_PARTS]]
        if damage["includeBase"].yes and weapon:
            parts.insert(0, (self.data["damage.base"], True))
        dice = [self._dice(part, base) for part, base in parts]
        if dice and dice[0] and weapon and _has(self.data, "ver"):
            other = self.data["damage.versatile"]
            part = Node({"custom": {"enabled": True, "formula": other.text}}) if other.text else other
            if two_handed := self._dice(part, not other.text):
                dice.append(replace(two_handed, type=dice[0].type, when="two-handed", instead=True))
        return tuple(filter(None, dice))

    def _dice(self, part: Node, base: bool) -> DamageDice | None:
        formula = formula_of(part)
        if base and re.search(r"d\d", formula):
            formula += " + @mod" * ("@mod" not in formula) + f" + {self.magic}"
        known = self.values.look_up
        amount = evaluate_amount(formula, lambda name: self.modifier if name == "mod" else known(name))
        return damage_dice(amount, part["types"].joined().partition(",")[0]) if amount else None
