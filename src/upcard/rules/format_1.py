"""A table as format 1 stored it, brought up to today's shape. Entries need no change."""

from typing import Any

from upcard.rules.effects import Effect


def upgrade(table: dict[str, Any]) -> dict[str, Any]:
    """The last move's sentences are dropped, since the log has them."""
    ids: dict[str, str] = {}

    def effect(old: dict[str, Any]) -> dict[str, Any]:
        new = Effect.typed(ids.setdefault(repr(old), f"{len(ids):012x}"), old["on"], old["text"])
        return old | {"id": new.id, "condition": new.condition, "level": new.level, "spell": new.spell}

    def turn(old: dict[str, Any]) -> dict[str, Any]:
        held_back = hidden_first and old.get("picked", False) and old["who"] not in hidden
        return old | {"lapsed": [*map(effect, old.get("lapsed", []))], "held_back": held_back}

    combatants, turns = table.get("combatants", []), table.get("turns", [])
    hidden = {one["id"] for one in combatants if one.get("hidden")}
    hidden_first = any(each["who"] in hidden and each.get("picked") for each in turns)
    return {name: part for name, part in table.items() if name != "news"} | {
        "combatants": [one | {"hp": one.get("health", {}).get("maximum")} for one in combatants],
        "effects": [*map(effect, table.get("effects", []))],
        "turns": [*map(turn, turns)],
    }
