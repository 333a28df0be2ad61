"""A table as format 1 stored it, brought up to today's shape. Entries need no change."""

from typing import Any

from upcard.rules.effects import Effect


def upgrade(table: dict[str, Any]) -> dict[str, Any]:
    """The last move's sentences are dropped, since the log has them."""
    ids: dict[str, str] = {}

    def effect(old: dict[str, Any]) -> dict[str, Any]:
        new = Effect.typed(ids.setdefault(repr(old), f"{len(ids):012x}"), old["on"], old["text"])
        return old | {"id": new.id, "condition": new.condition, "level": new.level, "spell": new.spell}

    return {name: part for name, part in table.items() if name != "news"} | {
        "combatants": [
            one | {"hp": one.get("health", {}).get("maximum")} for one in table.get("combatants", [])
        ],
        "effects": [effect(each) for each in table.get("effects", [])],
        "turns": [
            turn | {"lapsed": [*map(effect, turn.get("lapsed", []))]} for turn in table.get("turns", [])
        ],
    }
