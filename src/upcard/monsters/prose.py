"""Reads one trait or action from its prose. Every format's reader comes here."""

import re
from typing import Any

from upcard import limits
from upcard.monsters.damage import HALF, SENTENCE_END, TYPES, read_damage
from upcard.monsters.spells import read_spells
from upcard.rules.creatures.stat_block import Feature, Section
from upcard.rules.terms import ABILITIES, ABILITY_ENDING, Ability
from upcard.text.cleaning import lines, one_line, plain_signs, printable
from upcard.text.remembering import remembering
from upcard.wording.unread import VARYING

COUNTS = {
    "a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "seven": 7, "eight": 8,
}  # fmt: skip

_MOST_READ = 6_000
_ABILITIES: dict[str, Ability] = {name: name for name in ABILITIES}
_ABILITY = rf"(str|dex|con|int|wis|cha){ABILITY_ENDING}\b"

_BRACKETS = re.compile(r" ?\(([^()]{1,200})\)")
_RECHARGE = re.compile(r"recharges?:?(?: on)?(?: an?)? ?([1-6])(?: ?(?:\W|to|or)? ?6|\+)?")
_REST = re.compile(
    r"(?:recharges?:? (?:(?:after|on|with) )?(?:an? )?|once per )"
    r"(?:short(?: or (?:a )?|/)long |short |long )?rest"
)
_USES = re.compile(
    r"([1-9]\d?) ?(?:/|(?:times? )?per) ?(?:short or long |short |long )?(day|rest|turn|round)"
)
_IN_LAIR = re.compile(r"or ([1-9]\d?) ?/ ?day in (?:its )?lair", re.IGNORECASE)
_COST = re.compile(r"costs?:? ([1-9])|(?:costs?:? )?([1-9]) (?:legendary )?actions?")
_BARE_COST = re.compile(r"(.+?) ?\(([1-9])\)")  # "Wing Attack (2)"

_TO_HIT = re.compile(
    r"attack(?: roll)?[:.,]? ?([-+]) ?(\d{1,2})\b(?!d)|([-+]) ?(\d{1,2}) to hit"
    r"|(?:attack|roll): (\d{1,2}) to hit|to hit:? ([-+])(\d{1,2})\b"
    r"|^(?:melee|ranged)[a-z ]{0,20}[,:.]? ?\(?([-+])(\d{1,2})\b|^(\+)(\d{1,2}),"
)
_VARIES = re.compile(rf" ?(?:\+|plus) ?{VARYING}")
_HIT = re.compile(r"\bhit(?: ?: ?|[.,]? (?=\d{1,3} ?\(|\d{0,3}d\d|\d{1,3} [a-z]{4,11} damage))")
_FEET = r" ?(?:ft\b|feet|foot|')"
_REACH = re.compile(rf"(?:reach|ranged?):? (\d{{1,4}})(?:(?:{_FEET}\.?)? ?/ ?(\d{{1,4}}))?{_FEET}")
_SHAPE = re.compile(
    r"(\d{1,4})[- ]{1,2}(?:foot|ft\.?|feet)(?:[- ]long|[- ]radius)?"
    r"(?:,? \d{1,3}[- ]foot[- ](?:wide|high|tall))?[- ](line|cone|cube|sphere|cylinder|emanation|radius)"
)
_LINE = re.compile(rf"line (?:of \w+ )?that is (\d{{1,4}}){_FEET}\.? long")
_WITHIN = re.compile(rf"within (\d{{1,4}}){_FEET}")
_SAVE = re.compile(
    rf"dc ?(\d{{1,2}}) (?:{_ABILITY}|\w+ or \w+)(?: sav|,? (?=for half|half|negates)|,(?= \d))"
    rf"|\b{_ABILITY} sav(?:e|ing throw)[:,]? \(?dc:? ?(\d{{1,2}})\b(?! ?\+| plus)"
    r"|save dc:? ?(\d{1,2})\b(?! ?\+| plus)|dc ?(\d{1,2}) sav"
)
_SCANNED_DC = re.compile(r"dc [il](?=\d\b)")
_OWN_SAVE = re.compile(r"[^.]{0,80}\bregurgitat")
_CASTS = re.compile("cast|spell|cantrip|at[- ]will|/day|slot")
_ITS = "(?:each of )?(?:its|his|her|their)"
_REGAINS = re.compile(
    rf"regains (\d{{1,4}}) (?:hit points?|hp) at the (?:start|beginning) of {_ITS}"
    rf"|at the (?:start|beginning) of {_ITS} turns?,? [\w ]{{1,40}}regains (\d{{1,4}}) h"
    rf"|starts {_ITS} turn[^.]{{1,100}}regains (\d{{1,4}}) h"
    rf"|regains (\d{{1,4}}) (?:hit points?|hp) "
    rf"(?:(?:each|per|every) (?:round|turn)|[\w ]{{1,40}}starts {_ITS} turn)"
)
_STOPPED = re.compile(
    r"(?:takes|taken|took|(?:stopped|suppressed|prevented) by) ([a-z, ]{4,100}?)(?: damage|\.|$)"
    r"|\b([a-z, ]{4,60}) (?:stops?|suppress(?:es)?|prevents?|halts?|negates?|disables?)\b"
)
_WHO = r"[\w' -]{1,30}"
_FIVE_PLUS = re.compile(r"dc (?:of |equal to )?5 ?(?:\+|plus) ?(?:the )?damage")
_DOWN = re.compile(
    rf"(?:when|if) (?:the {_WHO}|it|he|she) (?:dies|drops to 0|is reduced to 0)\b"
    rf"|if damage reduces {_WHO} to 0 h|would reduce it to 0 h"
)
_START = re.compile(rf"(?:at the start of|whenever {_WHO} starts) (?:{_ITS}|(?:each of )?the {_WHO}'s) turn")


def read_feature(name: str, text: str, section: Section = "action") -> Feature:
    """The text is kept whole. A figure that is unclear, or past a limit, is left to it."""
    name, fields, aside = read_title(name, section)
    if "  " in text or "\n" in text or not text.isascii() or not printable(text):
        text = lines(text)
    text = f"{aside} {text}".strip()
    if "uses" in fields:  # a card that was written out has this in its text
        fields.update(_lair_uses(text))
    return Feature(name, text=text, **fields, **_figures(text[:_MOST_READ], fields["section"] == "trait"))


def read_title(written: str, section: Section) -> tuple[str, dict[str, Any], str]:
    """Like `read_name`, for a name under this section. The fields include the section."""
    name, in_name, aside = read_name(written)
    fields: dict[str, Any] = {"section": section, **in_name}
    if section in ("legendary", "mythic") and "cost" not in fields and (bare := _BARE_COST.fullmatch(name)):
        name, fields["cost"] = bare[1], int(bare[2])
    return name, fields, aside


@remembering(4096)
def read_name(written: str) -> tuple[str, dict[str, Any], str]:
    """The name without its limits, those as fields of a `Feature`, and what is left for its text to say."""
    fields: dict[str, Any] = {}
    asides = []

    def without_limits(brackets: re.Match[str]) -> str:
        kept = []
        for part in re.split("[,;] ?", brackets[1]):
            words = plain_signs(part).lower().strip()
            if found := _limit(words):
                fields.update(found)
            elif words.startswith("or ") and fields:
                asides.append(f"Or {part.strip()[3:]}.")
                fields.update(_lair_uses(words))
            else:
                kept.append(part)
        return brackets[0] if not fields else f" ({', '.join(kept)})" if kept else ""

    name = _BRACKETS.sub(without_limits, one_line(written)).strip(" .:")
    if len(name) > limits.NAME - 20:  # room to tell two of one name apart
        asides.insert(0, f"{name}.")
        name = name[:40].rstrip() + "…"
    return name or "Unnamed", fields, " ".join(asides)


def _limit(words: str) -> dict[str, Any]:
    if found := _RECHARGE.fullmatch(words):
        return {"recharge": int(found[1])}
    if found := _USES.fullmatch(words):
        return {"uses": int(found[1]), "per": "turn" if found[2] == "round" else found[2]}
    if found := _COST.fullmatch(words):
        return {"cost": int(found[1] or found[2])}
    if _REST.fullmatch(words):
        return {"uses": 1, "per": "rest"}
    return {"section": "bonus"} if words == "bonus action" else {}


def _lair_uses(words: str) -> dict[str, int]:
    found = _IN_LAIR.match(words)
    return {"lair_uses": int(found[1])} if found else {}


def plain_prose(text: str) -> str:
    """As much of it as is read, in lower case and with plain signs."""
    prose = _SCANNED_DC.sub("dc 1", text[:_MOST_READ].lower())
    return prose if prose.isascii() else plain_signs(prose).replace("’", "'").replace("\xad", "")


def read_count(word: str) -> int:
    return COUNTS.get(word) or int(word)


def first_save(prose: str) -> Ability | None:
    found = _save(prose)
    return _ABILITIES.get(found[2] or found[3]) if found else None


def _save(prose: str) -> re.Match[str] | None:
    """The first that is not a swallower's own."""
    return next((it for it in _SAVE.finditer(prose) if not _OWN_SAVE.match(prose, it.end())), None)


def _figures(text: str, trait: bool) -> dict[str, Any]:
    prose = plain_prose(text)
    figures = _reminders(prose) if trait else {}
    attack = _TO_HIT.search(prose) if "attack" in prose or not trait else None
    save = _save(prose) if "dc" in prose else None
    if attack and not _VARIES.match(prose, attack.end()):
        figures["to_hit"] = int("".join(filter(None, attack.groups())))
    if save:
        figures["dc"] = int(save[1] or save[4] or save[5] or save[6])
        figures["save"] = _ABILITIES.get(save[2] or save[3])
    if ":" in prose and _CASTS.search(prose) and (spells := read_spells(text)):
        return figures | {"spells": spells}

    hit = None
    if attack:
        result = _HIT.search(prose, attack.end())
        hit = result.end() if result else attack.end()
        reaches = _REACH.findall(prose, 0, hit if result else len(prose))
        figures["reach"] = " or ".join(f"{near}{'/' * bool(far)}{far} ft" for near, far in reaches[:2])
    if attack or save or "damage" in prose:
        figures["damage"], from_save = read_damage(prose, hit, save.start() if save else None)
        figures["half"] = from_save and bool(HALF.search(prose))
        if not attack and not from_save and any(part.when in ("", "extra") for part in figures["damage"]):
            # Any save is against something else, and must not stop the damage.
            return figures | {"save": None, "reach": _area(prose.partition(" damage")[0])}
    if save and not attack:
        end = SENTENCE_END.search(prose, save.end())
        figures["reach"] = _area(prose[: end.start() if end else None].partition("failure:")[0])
    return figures


def _area(prose: str) -> str:
    """The first shape, or else the first distance."""
    if found := _SHAPE.search(prose):
        return f"{found[1]}-ft {found[2]}"
    if found := _LINE.search(prose):
        return f"{found[1]}-ft line"
    found = _WITHIN.search(prose)
    return f"{found[1]} ft" if found else ""


def _reminders(prose: str) -> dict[str, Any]:
    if "regains" in prose and (regains := _REGAINS.search(prose)):
        words = " ".join(map("".join, _STOPPED.findall(prose))).replace(",", " ").split()
        stopped_by = tuple(dict.fromkeys(TYPES[word] for word in words if word in TYPES))
        return {"regains": int("".join(regains.groups(""))), "stopped_by": stopped_by}
    if ("dies" in prose or " 0 h" in prose) and _DOWN.search(prose.partition(". ")[0]):
        if "to 1 hit point" not in prose:
            return {"remind": "down"}
        return {"remind": "fortitude" if "radiant" in prose and _FIVE_PLUS.search(prose) else "one-hp"}
    return {"remind": "start"} if "start" in prose and _START.match(prose) else {}
