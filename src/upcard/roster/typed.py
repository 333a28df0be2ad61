"""Typed entries: "Bram -1 adv hp 31 ac 16", "6 goblins", "Vampire as Sailor"."""

import re
from dataclasses import replace
from typing import Any

from upcard.monsters.bestiary import LEGENDARY_ACTIONS, Bestiary
from upcard.roster.found import Found
from upcard.roster.reading import Reading
from upcard.rules.bonus import Bonus, drawing
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.names import nearest
from upcard.rules.plurals import singular
from upcard.rules.words import clean, listed, plain_signs

LONGEST = 500

_KEYWORDS: dict[str, tuple[str, object]] = {
    "adv": ("advantage", True),
    "advantage": ("advantage", True),
    "dis": ("disadvantage", True),
    "disadv": ("disadvantage", True),
    "disadvantage": ("disadvantage", True),
    "hidden": ("hidden", True),
    "surprised": ("surprised", True),
    "ally": ("side", "ally"),
    "allies": ("side", "ally"),
    "hench": ("fixed", "hench"),
    "henches": ("fixed", "hench"),
    "separate": ("formation", "separate"),
    "separately": ("formation", "separate"),
    "swarm": ("formation", "swarm"),
    "legendary": ("legendary", LEGENDARY_ACTIONS),
}
_LINKS = {"with": "leader", "as": "alias"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TERM = r"(?:\d*d\d+|\d+)"
_TERMS = rf"{_TERM}(?: ?[+-] ?{_TERM})*"
_PART = re.compile(
    rf"""(?:
      ["“](?P<quoted>[^"“”]+)["”]
    | \(?(?:
        (?P<bonus>(?:\+\ ?|-){_TERMS.replace(" ", "[ ]")})
      | (?:init|initiative|bonus|1?d20(?=\ ?[+-]))[:=\ ]*(?P<labelled>[+-]?{_TERMS.replace(" ", "[ ]")})
      | hp[:=\ ]*(?P<hp>-?\d+(?:,\d\d\d)*)
      | ac[:=\ ]*(?P<ac>-?\d+)
      | legendary[:=\ ]*(?P<legendary>\d+)
      | @\ ?(?P<fixed>[+-]?\d+)
      | [x×]\ ?(?P<count>\d+)
      | (?P<times>\d+)\ ?[x×](?!\ ?\d)
      )\)?\.?
    )(?![^\s,;])
    | (?P<word>[^\s,;][^\s+]*)""",
    re.IGNORECASE | re.VERBOSE,
)
_LAIR = re.compile(r"(.* )?lair( actions?)?( \d+| of .*| \(.*\))?", re.IGNORECASE)
_EXAMPLE = "An entry looks like “Bram -1 adv hp 31 ac 16”."


def read_typed(text: str, bestiary: Bestiary, *, party: bool = False) -> Found:
    """One typed entry."""
    return read(text, Reading(bestiary, party))


def read(text: str, reading: Reading, place: str = "") -> Found:
    with reading.at(place):
        said = understand(text, reading.bestiary)
        if "name" not in said and "bonus" not in said:
            raise Unreadable(f"“{clean(text, most=LONGEST)}” has no name. {_EXAMPLE}")
        found = reading.look_up(as_lair(replace(Entry(said.get("name", text)), **said)), place)
    # "legendary 0" is said, not left out.
    return replace(found, entry=replace(found.entry, legendary=said.get("legendary", found.entry.legendary)))


def as_lair(entry: Entry) -> Entry:
    """Whatever is called a lair, and has no other place in the order, takes the lair's count."""
    if entry.ready or not _LAIR.fullmatch(entry.name):
        return entry
    return replace(entry, name=entry.name.capitalize() if entry.name.islower() else entry.name, fixed="lair")


def understand(text: str, bestiary: Bestiary) -> dict[str, Any]:
    """The fields of an Entry that the text gives, and no others."""
    return _Sentence(clean(text, "An entry", LONGEST), bestiary).fields()


def names_someone(text: str, bestiary: Bestiary) -> bool:
    """Whether the text holds a name, and not only words about someone named before it."""
    return "name" in _Sentence(clean(text, "An entry", LONGEST), bestiary, opening=False).fields()


class _Sentence:
    """Figures are plain wherever they stand. Between them are runs of words: names, and keywords."""

    def __init__(self, text: str, bestiary: Bestiary, opening: bool = True) -> None:
        self.text = text
        self.opening = opening
        self.bestiary = bestiary
        self.said: dict[str, Any] = {}
        self.plural = False

    def fields(self) -> dict[str, Any]:
        runs = self._runs()
        for index, (field, words) in enumerate(runs):
            if field == "name" and "name" not in self.said:
                self._take_count(words)
            opens = self.opening and index == 0 and self.text.startswith(tuple(words[:1]))
            if name := self._name(words, needed=field != "name" or (opens and not self._named(runs[1:]))):
                one_of = field == "name" and self.plural and not self._is_monster([name])
                self._say(field, singular(name) if one_of else name)
            elif field != "name":
                link = next(link for link in _LINKS if _LINKS[link] == field)
                raise Unreadable(f"“{self.text}” needs a name after “{link}”.")
        if self.said.get("name", "").isdecimal() and "bonus" not in self.said:
            self.said["bonus"] = Bonus.parse(self.said.pop("name"))
        if {"advantage", "disadvantage"} & self.said.keys():
            self.said["draw"] = drawing(
                self.said.pop("advantage", False), self.said.pop("disadvantage", False)
            )
        return self.said

    def _runs(self) -> list[tuple[str, list[str]]]:
        """Take the figures, and give back the words between them with the field that each run is for."""
        text = self.text
        if re.search(r"\d ?(hp|ac)\b(?![:= ]*\d)", text, re.IGNORECASE):
            text = re.sub(r"(?<![^ (])(\d+) ?(hp|ac)\b", r"\2 \1", text, flags=re.IGNORECASE)
        runs: list[tuple[str, list[str]]] = [("name", [])]
        for part in _PART.finditer(plain_signs(text)):
            kind, written = str(part.lastgroup), text[part.start() : part.end()]
            if kind == "word" and written.lower() in _LINKS and (part.start() or not self.opening):
                runs.append((_LINKS[written.lower()], []))
            elif kind == "word" and re.match(r"[+@]\S|-\d", part[kind]):
                raise Unreadable(
                    f"“{written}” is not a bonus or a count. Write it like +3, -1, +2+1d8 or @15."
                )
            elif kind in ("word", "quoted"):
                runs[-1][1].append(written)
            else:
                if kind in ("bonus", "labelled"):
                    self._say("bonus", Bonus.parse(part[kind]))
                else:
                    self._say("count" if kind == "times" else kind, int(part[kind].replace(",", "")))
                runs.append(("name", []))
        # "Aria with advantage" has no leader.
        return [
            ("name" if words and _keyword(words[0]).endswith(("adv", "advantage")) else field, words)
            for field, words in runs
        ]

    def _take_count(self, words: list[str]) -> None:
        """A number before the name says how many."""
        at = next((index for index, word in enumerate(words) if not _keyword(word)), 0)
        rest = [word for word in words[at + 1 :] if not _keyword(word)]
        if rest and words[at].isdecimal():
            self._say("count", int(words.pop(at)))
            self.plural = self.said["count"] > 1
        elif rest and words[at].lower() in _NUMBERS and self._is_monster(rest):
            self._say("count", 1 + _NUMBERS.index(words.pop(at).lower()))

    def _named(self, runs: list[tuple[str, list[str]]]) -> bool:
        return any(field == "name" and not all(map(_keyword, words)) for field, words in runs)

    def _name(self, words: list[str], needed: bool) -> str:
        """Take the keywords from both ends of a run, and give back the name between them."""
        words = [*words]
        least = 1 if needed and words and not _keyword(words[0]).endswith(("adv", "advantage", "dis")) else 0
        while len(words) > least and (end := self._loose_end(words)) is not None:
            self._say(*_KEYWORDS[_keyword(words.pop(end))])
        # A mark may part a name from its figures, as in "Aria: +3". One at a name's start is its own.
        name = re.sub(r"^[,;:=–— -]+( |$)", "", " ".join(words))
        name = name if name[:1] == name[-1:] else name.rstrip(" ,;:=-–—")
        return name[1:-1] if re.fullmatch(r'["“][^"“”]+["”]', name) else name

    def _loose_end(self, words: list[str]) -> int | None:
        """Which end of a run is a keyword, and not part of the name."""
        first, last = _keyword(words[0]), _keyword(words[-1])
        if all(map(_keyword, words)):
            return -1
        if not (first or last) or self._is_monster(words):
            return None
        if last and words[-2].lower() not in ("the", "of"):
            sir_ally = words[-1] == "Ally" and "bonus" in self.said and not self._is_monster(words[:-1])
            if not sir_ally and (last != "swarm" or "count" in self.said):
                return -1
        if first and words[1].lower() != "of":
            hidden_blade = words[0].istitle() and words[1].istitle() and not self._is_monster(words[1:])
            if not hidden_blade:
                return 0
        return None

    def _is_monster(self, words: list[str]) -> bool:
        return self.bestiary.find(" ".join(words)) is not None

    def _say(self, field: str, value: object) -> None:
        if field not in self.said or self.said[field] == value:
            self.said[field] = value
        elif field == "name":
            near = nearest(str(value), _KEYWORDS, most=1)
            hint = f"Did you mean {listed(near)}?" if near else _EXAMPLE
            raise Unreadable(f"“{value}” makes no sense in “{self.text}”. {hint}")
        else:
            what = {"fixed": "fixed count", "formation": "way to group", "leader": "“with”", "alias": "“as”"}
            raise Unreadable(f"“{self.text}” has more than one {what.get(field, field)}. Keep one.")


def _keyword(word: str) -> str:
    bare = word.lower().strip("(),;.")
    return bare if bare in _KEYWORDS else ""
