"""Which of a D&D Beyond character's modifiers are live, and what gives each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from upcard.roster.formats.node import Node
from upcard.roster.traits import is_switched_on

_IN_A_RAGE = re.compile(r"while (you are |you.re )?raging|while your rage is active", re.IGNORECASE)


@dataclass(frozen=True)
class Granted:
    data: Node
    source: str
    origin: str
    levels: int
    """How many levels it counts for: its own class's, or else all of them."""
    passing: bool
    """What gives it is switched on or used up, as Rage or a potion is."""
    item: Node = field(default_factory=Node)

    @property
    def lasting(self) -> bool:
        return not (self.passing or self.data["duration.durationInterval"].number)


def granted(data: Node, level: int) -> list[Granted]:
    return [*_from_features(data, level), *_from_items(data, level)]


def features_reached(data: Node) -> Iterator[str]:
    """The names of the class features that the character has, and of the options chosen for them."""
    replaced = _replaced(data)
    reached = {
        feature["definition.id"].text: feature["definition.name"].text
        for each in data["classes"]
        for feature in each["classFeatures"]
        if (feature["definition.requiredLevel"].number or 0) <= (each["level"].number or 0)
        and feature["definition.id"].text not in replaced
    }
    yield from reached.values()
    yield from (
        it["definition.name"].text for it in data["options.class"] if it["componentId"].text in reached
    )


def _replaced(data: Node) -> set[str]:
    return {each["affectedClassFeatureId"].text for each in data["optionalClassFeatures"]} - {""}


def _from_features(data: Node, level: int) -> Iterator[Granted]:
    """The live modifiers of race, class, background and feats."""
    features = {
        feature["definition.id"].text: (feature["definition"], each["level"].number or 0)
        for each in data["classes"]
        for feature in each["classFeatures"]
    }
    replaced = _replaced(data)
    named = {
        "race": list(data["race.racialTraits"]),
        "class": [feature for each in data["classes"] for feature in each["classFeatures"]],
        "background": [],
        "feat": list(data["feats"]),
    }
    for origin, parts in named.items():
        options = list(data["options"][origin])
        names = {each["definition.id"].text: each["definition.name"].text for each in (*options, *parts)}
        owners = {option["definition.id"].text: option["componentId"].text for option in options}
        passing = {
            each["definition.id"].text for each in (*options, *parts) if _is_passing(each["definition"])
        }
        for each in data["modifiers"][origin]:
            component, levels = each["componentId"].text, level
            owner = component if component in features else owners.get(component, component)
            if origin == "class" and owner in features:
                feature, levels = features[owner]
                if (feature["requiredLevel"].number or 0) > levels:
                    continue
            if not (origin == "class" and owner in replaced):
                source = names.get(component) or f"a {origin} feature"
                yield Granted(each, source, origin, levels, bool({component, owner} & passing))


def _is_passing(feature: Node) -> bool:
    return is_switched_on(feature["name"].text) or bool(_IN_A_RAGE.search(feature["description"].text))


def _from_items(data: Node, level: int) -> Iterator[Granted]:
    for item in data["inventory"]:
        kind, attuned = item["definition"], item["isAttuned"].yes
        if (
            (item["equipped"].yes and (attuned or not kind["canAttune"].yes))
            or (attuned and not kind["canEquip"].yes)
            or not (kind["canEquip"].yes or kind["canAttune"].yes or kind["isConsumable"].yes)
        ):
            used_up = kind["filterType"].text == "Potion" or (kind["isConsumable"].yes and not attuned)
            for each in kind["grantedModifiers"]:
                yield Granted(each, kind["name"].text or "an item", "item", level, used_up, item)
