"""Effects as people type them, as cards and spells state them, and as screens show them.

    paralyzed, 1 minute, save ends
    ac+2, advantage on dex saves
    3d8 radiant at start wis half

Whatever is written here reads back the same. The manual lists every phrase.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from upcard.errors import Unreadable
from upcard.rules.effects.modifiers import Duration, Modifier, ModifierKind, Rider
from upcard.rules.terms import (
    ABILITIES,
    ABILITY_ENDING,
    CONCENTRATING,
    CONDITIONS,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    EXHAUSTION,
    SIZES,
)
from upcard.text.cleaning import one_line, plain_signs
from upcard.text.writing import counted

SAVES = (*ABILITIES, "concentration", "death")
SPELLINGS = {each.lower(): each for each in CONDITIONS} | {
    "concentration": CONCENTRATING,
    "exhausted": EXHAUSTION,
    "paralysed": "Paralyzed",
}
ROUNDS_IN = {"r": 1, "round": 1, "min": 10, "minute": 10, "h": 600, "hr": 600, "hour": 600}


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def _several(word: str) -> str:
    return rf"{word}(?:(?:,? (?:and|or) |[ /]|, ){word}\b)*"


_DICE = r"(?:\d{0,4}d)?\d{1,7}(?:[-+](?:\d{0,4}d)?\d{1,7}){0,4}"
_SIGNED = r" ?(?P<amount>[-+](?:\d{0,4}d)?\d{1,7})"
_ABILITY = rf"(?P<save>{_any(ABILITIES)}){ABILITY_ENDING}"
_CONDITION = _any(each for each, name in SPELLINGS.items() if name != CONCENTRATING)
_TYPE = _any(DAMAGE_TYPES)
_SAVES = rf"(?:(?P<of>{_several(_any(SAVES))}) )?saves?"
_AT = (
    r" (?:at|on) (?:the )?(?P<at>start|end)"
    r"(?: of (?:its |their |each |(?P<of_cause>the (?:user|caster)'s ))?turns?)?"
)
_SAVED = (
    rf"(?:(?!,? \w+ (?:dc ?)?\d* ?save ends),? {_ABILITY}(?: save)?"
    r"(?: (?:dc ?)?(?P<dc>\d{1,3}))?(?P<half>,? (?:for )?half)?)?"
)
_DEFENDED = rf"(?: to| against)? (?P<of>all|{_several(_any([_TYPE, _CONDITION]))})(?: damage)?"
_ADV, _DIS = "adv(?:antage)?", "dis(?:advantage)?"

# For each kind: how it is read, and how it is written.
_MODIFIERS: dict[ModifierKind, tuple[str, str]] = {
    "ac": (rf"ac{_SIGNED}", "AC {amount}"),
    "ac-at-least": (r"ac at least (?P<amount>\d{1,2})", "AC at least {amount}"),
    "ac-with-dex": (r"ac (?P<amount>\d{1,2}) ?\+ ?dex", "AC {amount} + Dex"),
    "attacks": (rf"(?:attacks?|to hit){_SIGNED}", "attacks {amount}"),
    "saves": (rf"{_SAVES}{_SIGNED}", "{of} saves {amount}"),
    "damage": (rf"damage{_SIGNED}(?: (?P<of>{_TYPE}))?", "damage {amount} {of}"),
    "attack-advantage": (rf"{_ADV} (?:on attacks?|to hit)", "advantage on attacks"),
    "attack-disadvantage": (rf"{_DIS} (?:on attacks?|to hit)", "disadvantage on attacks"),
    "attacked-advantage": (rf"attacked with {_ADV}", "attacked with advantage"),
    "attacked-disadvantage": (rf"attacked with {_DIS}", "attacked with disadvantage"),
    "attacked-critically": ("hits on it are critical", "hits on it are critical"),
    "save-advantage": (rf"{_ADV} on {_SAVES}", "advantage on {of} saves"),
    "save-disadvantage": (rf"{_DIS} on {_SAVES}", "disadvantage on {of} saves"),
    "save-fails": (rf"fails {_SAVES}", "fails {of} saves"),
    "evasion": ("evasion", "Evasion"),
    "resist": (rf"resist(?:s|ant|ance)?{_DEFENDED}", "resists {all}"),
    "immune": (rf"immun(?:e|ity){_DEFENDED}", "immune to {all}"),
    "vulnerable": (rf"vulnerab(?:le|ility){_DEFENDED}", "vulnerable to {all}"),
    "no-healing": ("no healing", "no healing"),
    "no-reactions": ("no reactions?", "no reactions"),
    "half-maximum": ("maximum halved", "maximum halved"),
    "dies": ("dies", "dies"),
    "heal": (rf"(?:heals?|regains?) (?P<amount>{_DICE})(?:{_AT})?", "heals {amount} {at}"),
    "temp": (rf"temp (?P<amount>{_DICE})(?:{_AT})?", "temp {amount} {at}"),
    "maximum": (rf"maximum{_SIGNED}", "maximum {amount}"),
    "drain": (rf"drains(?: (?P<of>{_TYPE}))?", "drains {of}"),
    "feeds-half": (rf"feeds on half(?: (?P<of>{_TYPE}))?", "feeds on half {of}"),
    "feeds": (rf"feeds(?: (?P<of>{_TYPE}))?", "feeds {of}"),
    "form": ("another form", "another form"),
    "revives": (r"revives(?: with (?P<amount>\d{1,4}))?", "revives {with_amount}"),
    "stabilizes": ("stabilizes", "stabilizes"),
    "heal-fully": ("heals fully", "heals fully"),
    "cures-one": (rf"cures one of (?P<of>{_several(_CONDITION)})", "cures one of {of}"),
    "cures": (rf"cures (?P<of>{_several(_CONDITION)})", "cures {of}"),
    "hurt": (
        rf"(?P<amount>{_DICE})(?: (?P<of>{_TYPE}))?(?: damage)?(?: and (?P<brings>{_CONDITION}))?"
        rf"{_AT}{_SAVED}",
        "{amount} {of} {brings} {at} {save}",
    ),
    "save-or": (
        rf"{_ABILITY}(?: (?P<dc>\d{{1,3}}))? or (?P<of>{_CONDITION}){_AT}(?P<half> for that turn)?",
        "{save} or {of} {at} {briefly}",
    ),
    "condition": (
        rf"(?P<of>{_CONDITION})(?:(?:(?<=exhaustion)|(?<=exhausted)) (?P<amount>[1-6])(?= *(?:,|$)))?",
        "{of} {amount}",
    ),
}
_WHEN = r"(?: (?P<joint>if|unless|against) (?P<when>[^,]+))?"
_WHOSE = r"(?P<whose>its|their|his|her|the caster's|the user's)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?:for )?(?P<count>\d{{1,5}}|an?|{_any(_NUMBERS)}) ?"


def _timed(found: re.Match[str]) -> dict[str, Any]:
    parts = found.groupdict()
    of_cause = parts.get("whose") in ("the caster's", "the user's")
    return {"duration": Duration("start" if parts["edge"].startswith("start") else "end", 1, of_cause)}


def _count(found: re.Match[str]) -> int:
    count = found["count"]
    return int(count) if count.isdecimal() else _NUMBERS.index(count) + 1 if count in _NUMBERS else 1


def _number(text: str | None) -> int | None:
    return int(text) if text else None


def _kinds(text: str) -> tuple[str, ...]:
    return tuple(re.findall(_any(CREATURE_TYPES), text))


# The phrases that say how a rider lasts and whom it is for, each with the fields that it sets.
_TERMS: dict[str, Callable[[re.Match[str]], dict[str, Any]]] = {
    r"(?:until (?:the )?(?:end of (?:the |this )?round|round ends)|(?:for )?this round)": lambda _: {
        "duration": Duration("round-end")
    },
    rf"until {_WHOSE} next turn (?P<edge>starts|ends)": _timed,
    rf"until (?:the )?(?P<edge>start|end)(?: of(?: {_WHOSE})?(?: next)? turn)?": _timed,
    rf"{_COUNT}turns?": lambda it: {"duration": Duration("turns", _count(it))},
    rf"{_COUNT}(?P<unit>{_any(ROUNDS_IN)})s?": lambda it: {
        "duration": Duration("rounds", _count(it) * ROUNDS_IN[it["unit"]], of_cause=True)
    },
    rf"(?:{_ABILITY} (?:(?:dc ?)?(?P<dc>\d{{1,3}}) )?)?(?:save ends|until (?:a )?saved?)": lambda it: {
        "repeats": True,
        "save": it["save"],
        "dc": _number(it["dc"]),
    },
    rf"then (?P<to>{_CONDITION})(?P<more> with saves)?": lambda it: {
        "worsens_to": SPELLINGS[it["to"]],
        "keeps_saving": bool(it["more"]),
    },
    r"escape (?:dc ?)?(\d{1,3})": lambda it: {"escape": int(it[1])},
    "until (?:hurt|damaged)": lambda _: {"until_hurt": True},
    "once": lambda _: {"once": True},
    rf"up to ({_any(SIZES).lower()})": lambda it: {"up_to": it[1].title()},
    rf"only ({_several(_any(CREATURE_TYPES))})": lambda it: {"only": _kinds(it[1])},
    rf"not ({_several(_any(CREATURE_TYPES))})": lambda it: {"never": _kinds(it[1])},
    "when ([^,]+)": lambda it: {"when": it[1]},
    "unless ([^,]+)": lambda it: {"unless": it[1]},
}
_END = r"(?![\w+-])(?:,? and |, ?| |$)"


def read_rider(text: str) -> Rider | None:
    """None unless every word of it is understood."""
    rest, modifiers, fields = plain_signs(one_line(text)).lower().replace("’", "'"), [], dict[str, Any]()
    rest = re.sub(
        r"(?<!\S)([-+]\w+) (?:to |on )?(ac|attacks?|saves?|damage)\b(?! ?[-+])", r"\2\1", rest
    )  # "+2 AC"
    while rest:
        if found := _modifier(rest):
            modifiers.append(found[0])
            rest = rest[found[1] :]
        elif term := next(
            ((it, read) for each, read in _TERMS.items() if (it := re.match(each + _END, rest))), None
        ):
            fields |= term[1](term[0])
            rest = rest[term[0].end() :]
        else:
            return None
    return Rider(modifiers=tuple(modifiers), **fields)


def _modifier(text: str) -> tuple[Modifier, int] | None:
    for kind, (pattern, _) in _MODIFIERS.items():
        if found := re.match(pattern + _WHEN + _END, text):
            it: dict[str, Any] = found.groupdict()
            words = re.findall(r"\b(?!all\b|and\b|or\b)\w+", it.get("of") or "")
            of = tuple(word if word in SAVES else SPELLINGS.get(word, word) for word in words)
            when, unless = (it["when"] or "").strip(), it["joint"] == "unless"
            moment = it.get("at"), it.get("save"), _number(it.get("dc")), bool(it.get("half"))
            more = bool(it.get("of_cause")), SPELLINGS.get(it.get("brings") or "", "")
            return Modifier(kind, it.get("amount") or "", of, when, unless, *moment, *more), found.end()
    return None


def read_stated(part: str) -> Rider | None:
    """A rider as a card or a spell states it: "fail: prone"."""
    on, colon, rest = part.partition(":")
    if not (colon and on in ("hit", "fail", "all", "self")):
        return None
    rider = read_rider(rest)
    return rider and replace(rider, on=on)  # type: ignore[arg-type]


def write_modifier(it: Modifier) -> str:
    named = [each.title() if each in ABILITIES else each for each in it.of]
    of = " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))
    halves = it.half and it.kind == "hurt"
    save = f"{(it.save or '').title()} {'' if it.dc is None else it.dc} {'half' * halves}"
    words = _MODIFIERS[it.kind][1].format(
        amount=it.amount.replace("-", "−"),
        of=of,
        all=of or "all damage",
        with_amount=it.amount and f"with {it.amount}",
        brings=it.brings and f"and {it.brings}",
        at=f"at {it.at}" + " of the user's turn" * it.of_cause if it.at else "",
        save=save,
        briefly="for that turn" * it.half,
    )
    is_a_state = it.when == "bloodied" or it.when.startswith(("in ", "it ", "its ", "at ", "within "))
    stops_damage = it.kind == "immune" and {*it.of} <= {*DAMAGE_TYPES}
    is_against = (stops_damage or it.kind.startswith("save")) and not (is_a_state or it.at)
    joint = "unless" if it.unless else "against" if is_against else "if"
    return one_line(f"{words} {joint} {it.when}" if it.when else words)


def write_duration(duration: Duration) -> str:
    count = duration.count
    match duration.until:
        case "round-end":
            return "until the round ends"
        case "this-turn":
            return "for that turn"
        case "turns":
            return counted(count, "turn")
        case "rounds":
            unit = next(each for each in ("hour", "minute", "round") if not count % ROUNDS_IN[each])
            return counted(count // ROUNDS_IN[unit], unit).replace(",", "")
    whose = "the user's" if duration.of_cause else "their"
    return f"until {whose} next turn {duration.until}s"


def write_rider(rider: Rider) -> str:
    repeats = f"{(rider.save or '').title()} {'' if rider.dc is None else rider.dc} save ends"
    phrases = (
        *map(write_modifier, rider.modifiers),
        rider.duration and write_duration(rider.duration),
        rider.repeats and one_line(repeats),
        rider.worsens_to and f"then {rider.worsens_to}{' with saves' * rider.keeps_saving}",
        rider.escape is not None and f"escape DC {rider.escape}",
        rider.once and "once",
        rider.until_hurt and "until hurt",
        rider.up_to and f"up to {rider.up_to}",
        rider.only and f"only {' or '.join(rider.only)}",
        rider.never and f"not {' or '.join(rider.never)}",
        rider.when and f"when {rider.when}",
        rider.unless and f"unless {rider.unless}",
    )
    return ", ".join(each for each in phrases if each and isinstance(each, str))


def what_follows(riders: Iterable[Rider]) -> str:
    """Without the terms that say whom each is for, since those have been judged."""
    bare = (replace(each, when="", up_to="", only=(), never=()) for each in riders)
    return "; ".join("for itself: " * (it.on == "self") + said for it in bare if (said := write_rider(it)))


def modifiers_in(text: str) -> tuple[Modifier, ...]:
    """Such as a hero's own traits: "resist fire, evasion"."""
    rider = read_rider(text)
    if (
        not rider
        or rider != Rider(modifiers=rider.modifiers)
        or any(each.at_once for each in rider.modifiers)
    ):
        raise Unreadable(
            f"“{one_line(text)[:40]}” is not understood. Write it like: resist fire, immune poisoned"
        )
    return rider.modifiers


def describe(modifiers: Iterable[Modifier]) -> str:
    """As a sentence."""
    words = "; ".join(map(write_modifier, modifiers))
    return words and f"{words[0].upper()}{words[1:]}."
