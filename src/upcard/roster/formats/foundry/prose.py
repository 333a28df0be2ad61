"""A Foundry description, which is HTML with placeholders, as the text that its sheet shows."""

import re
from typing import Any

from upcard import limits
from upcard.roster.formats.foundry.effects import system
from upcard.roster.formats.foundry.formula import formula_of
from upcard.roster.formats.foundry.values import Values
from upcard.roster.formats.html_text import html_text
from upcard.roster.formats.node import Node
from upcard.rules.terms import ABILITIES

Activities = dict[str, tuple[Node, dict[str, Any]]]
"""An item's activities by id, each with the figures worked out for it."""

_LINK = re.compile(r"[@&][A-Za-z]{1,20}\[([^\[\]]{1,300})\](?:\{([^{}]{1,300})\})?")
_PLACEHOLDER = re.compile(r"\[\[(/?\w*) ?((?:[^\[\]]|\[[^\[\]]{0,50}\]){0,300})\]\](?:\{([^{}]{1,300})\})?")
_ID = re.compile(r"(?:Compendium|Actor|Item|JournalEntry|RollTable)?\.\S+|[\w-]+\.[\w-]+\.\w{16}")
_UNKNOWN = "(see Foundry)"
_MOST_PLACEHOLDERS = 100


def plain_text(
    description: str,
    values: Values,
    item: Node | None = None,
    activities: Activities | None = None,
    figures: dict[str, Any] | None = None,
) -> str:
    """A placeholder that cannot be worked out says so."""
    if len(description) > 4 * limits.STAT_BLOCK:
        return description  # It is too long for a card in any case.

    def words(placeholder: re.Match[str]) -> str:
        command, rest, label = placeholder.groups()
        options = dict(re.findall(r"(\w+)=(\S+)", rest))
        given = [word for word in rest.split() if "=" not in word]
        activity, own = (activities or {}).get(options.get("activity", ""), (Node(), figures or {}))
        if command == "lookup" and given:
            path = given[0].lstrip("@")
            found = _worked_out(path, own, activity, values) or _look_up(
                path, own, activity, system(item or Node()), values.system, values.actor
            )
            return (found.lower() if "lowercase" in given else found) or label or _UNKNOWN
        shown = _named(rest, values) if command == "/item" else _roll(command, given, options, own)
        return label or shown or (_UNKNOWN if command.startswith("/") else placeholder[0].strip("[]"))

    text = html_text(description)
    text = _LINK.sub(lambda link: link[2] or _linked(link[1], values), text)
    return _PLACEHOLDER.sub(words, text, _MOST_PLACEHOLDERS).strip()


def _linked(target: str, values: Values) -> str:
    """A link with no label. The file has a name for an id only if that is one of the actor's items."""
    if found := _ID.match(target):
        return values.item_names.get(found[0].rpartition(".")[2], _UNKNOWN)
    return re.sub(r" ?\w+=false|\w+=", "", target)


def _worked_out(path: str, figures: dict[str, Any], activity: Node, values: Values) -> str:
    """A value that Foundry computes, and so leaves out of the file."""
    number = values.look_up(path)
    match path.split("."):
        case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
            number = values.spell_dc()
        case ["abilities", ability, "dc"] if ability in ABILITIES:
            number = values.spell_dc(ability)
        case ["attributes", "spell", "attack"]:
            number = None if (dc := values.spell_dc()) is None else dc - 8
        case ["healing", "formula"]:
            return formula_of(activity["healing"])
        case ["damage", "parts", place, "formula"] if place.isdecimal():
            return next((each.dice for each in figures.get("damage", ())[int(place) :]), "")
    return "" if number is None else str(number)


def _look_up(path: str, figures: dict[str, Any], activity: Node, *others: Node) -> str:
    if path == "save.dc.value":
        return str(figures.get("dc", ""))
    target = activity["target"]
    if path.endswith(".affects") and target:
        count = target["affects.count"].text or "each"
        return f"{count} {target['affects.type'].text or 'creature'}"
    if path.endswith(".template") and target:
        return f"{target['template.size'].text}-foot {target['template.type'].text}"
    return next(filter(None, (each[path].text for each in (activity, *others))), "")


def _roll(command: str, given: list[str], options: dict[str, str], figures: dict[str, Any]) -> str:
    extended = "extended" in (*given, options.get("format"))
    written = " ".join(word for word in given if word not in ("average", "extended", "long", "short"))
    written = f"{options.get('formula', '')} {written} {options.get('type', '')}".strip()
    if command == "/attack" and "to_hit" in figures:
        reach = f", {figures['reach']}" if "reach" in figures else ""
        return f"Attack Roll: {figures['to_hit']:+d}{reach}" if extended else f"{figures['to_hit']:+d}"
    if command == "/damage":
        parts = (
            f"{each.dice} {each.type or ''}".strip() for each in figures.get("damage", ()) if not each.when
        )
        amount = written or " plus ".join(parts)
        return f"Hit: {amount} damage" if extended and amount else amount
    if command in ("/save", "/check", "/skill"):
        dc = options.get("dc") or (figures.get("dc") if command == "/save" and not written else None)
        what = options.get("skill") or options.get("ability") or written or figures.get("save") or ""
        return f"{f'DC {dc} ' if dc else ''}{what.title()}".strip()
    return written if command in ("/r", "/roll", "/gmr", "/heal", "/healing") else ""


def _named(rest: str, values: Values) -> str:
    """The item that [[/item Rend]] or [[/item .id]] points at."""
    name = re.sub(r" \w+=.*", "", rest)
    return values.item_names.get(name.removeprefix("."), name)
