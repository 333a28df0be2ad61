"""A Foundry VTT dnd5e actor. The file holds values as stored, before effects and before any sums."""

import math
import re

from upcard.roster.cells import modifier
from upcard.roster.formats.foundry_effects import (
    ADD,
    LOWER,
    MULTIPLY,
    OVERRIDE,
    RAISE,
    Change,
    changes,
    system,
    version,
)
from upcard.roster.formats.foundry_formula import Value, evaluate
from upcard.roster.found import Found
from upcard.roster.loose import Loose
from upcard.roster.reading import Reading
from upcard.roster.sheet import ABILITIES, Sheet, proficiency
from upcard.rules.bonus import Bonus
from upcard.rules.errors import Unreadable
from upcard.rules.words import listed

_PASSING = {"invisible", "surprised", "incapacitated", "poisoned", "exhaustion"}
_FRIENDLY = 1


def _actor(data: Loose) -> Loose:
    return data["actor"] if "items" in data["actor"] else data


def recognises(data: Loose) -> bool:
    actor = _actor(data)
    return "items" in actor and ("abilities" in system(actor) or actor["type"].text in ("group", "encounter"))


def read(data: Loose, reading: Reading) -> list[Found]:
    actor = _actor(data)
    with reading.at():
        if (kind := actor["type"].text) in ("group", "encounter"):
            raise Unreadable(f"This Foundry {kind} only points at other actors. Export each of them.")
        return [_Actor(actor).read().found(reading)]


class _Actor:
    def __init__(self, actor: Loose) -> None:
        self.actor, self.system, self.changes = actor, system(actor), changes(actor)
        self.sheet = Sheet(actor["name"].text)
        self.classes = [item for item in actor["items"] if item["type"].text == "class"]
        self.levels = {_identifier(item): system(item)["levels"].number or 0 for item in self.classes}
        self.level = sum(system(item)["levels"].number or 0 for item in self.classes)
        self.proficiency = proficiency(max(self.level, math.ceil(self.system["details.cr"].decimal or 0)))
        self.scores: dict[str, int | None] = {}

    def read(self) -> Sheet:
        sheet = self.sheet
        if self.actor["type"].text == "character":
            sheet.side = "party"
        elif (self.actor["prototypeToken"] or self.actor["token"])["disposition"].number == _FRIENDLY:
            sheet.side = "ally"
        self._initiative()
        sheet.hp, sheet.ac = self._hit_points(), self._armour_class()
        sheet.legendary = self.system["resources.legact.max"].number or 0
        return sheet

    def _initiative(self) -> None:
        sheet, init = self.sheet, self.system["attributes.init"]
        ability = self._word("attributes.init.ability") or "dex"
        if (score := self._score(ability)) is None:
            sheet.missing = f"the file has no {ability.capitalize()} score"
            return
        sheet.add(ability.capitalize(), modifier(score))
        # Old files keep what was typed in `value`, and a stale sum in `bonus`.
        typed = init["value"] if "value" in init and not isinstance(init["bonus"].raw, str) else init["bonus"]
        terms = self._terms("attributes.init.bonus", "initiative bonus", typed)
        terms += self._terms("attributes.init.value", "", Loose())
        terms += self._terms(f"abilities.{ability}.bonuses.check", f"{ability.capitalize()} checks")
        terms += self._terms("bonuses.abilities.check", "all checks")
        for source, (number, dice) in terms:
            sheet.add(source, Bonus(math.floor(number), dice))
        self._feats()
        for key in ("attributes.init.roll.mode", f"abilities.{ability}.check.roll.mode"):
            self._roll_mode(key)
        passing = {
            status.text
            for effect in self.actor["effects"]
            if not effect["disabled"].yes
            for status in effect["statuses"]
        }
        passing |= {"exhaustion"} if self.system["attributes.exhaustion"].number else set()
        if passing & _PASSING:
            sheet.notes.append(f"Passing conditions are not counted: {listed(sorted(passing & _PASSING))}.")

    def _feats(self) -> None:
        # The edition is a setting of the world, and the file only hints at it.
        hints = {system(item)["source.rules"].text for item in self.classes} - {""}
        old = version(self.actor) < 4 or hints == {"2014"}
        sheet = self.sheet
        if self._flag("initiativeAlert"):
            sheet.add(f"Alert ({2014 if old else 2024} rules)", 5 if old else self.proficiency)
        if self._flag("remarkableAthlete"):
            if old:
                sheet.add("Remarkable Athlete", (self.proficiency + 1) // 2)
            else:
                sheet.advantage.append("Remarkable Athlete")
        elif old and self._flag("jackOfAllTrades"):
            sheet.add("Jack of All Trades", self.proficiency // 2)
        if self._flag("initiativeAdv"):
            sheet.advantage += [
                each.source for each in self.changes.get("flags.dnd5e.initiativeAdv", ())
            ] or [""]

    def _roll_mode(self, key: str) -> None:
        """Sources of advantage and disadvantage are counted, not summed, unless one overrides the rest."""
        modes = [("", self.system[key].number)]
        for change in self._applied(key):
            mode = Loose(change.value).number
            if change.mode == OVERRIDE:
                modes.clear()
            if (change.mode, mode) not in ((RAISE, -1), (LOWER, 1)):
                modes.append((change.source, mode))
        self.sheet.advantage += [source for source, mode in modes if mode == 1]
        self.sheet.disadvantage += [source for source, mode in modes if mode == -1]

    def _hit_points(self) -> int | None:
        if self.system["attributes.hp.max"].number is not None:
            return self._total("attributes.hp.max")
        con = self._score("con")
        gains = [gain for item in self.classes for gain in _gains(item)]
        if con is None or not gains or len(gains) < self.level:
            self.sheet.notes.append("The hit points could not be worked out.")
            return None
        base = sum(max(gain + modifier(con), 1) for gain in gains)
        per_level, overall = (self._total(f"attributes.hp.bonuses.{part}") for part in ("level", "overall"))
        return base + per_level * self.level + overall

    def _armour_class(self) -> int | None:
        method = self._word("attributes.ac.calc")
        if method == "natural":
            items = [system(item) for item in self.actor["items"] if system(item)["equipped"].yes]
            shield = any("shield" in (item["type.value"].text, item["armor.type"].text) for item in items)
            if shield or self._applied("attributes.ac.bonus"):
                return None
        elif method not in ("", "flat"):
            return None
        keys = ("attributes.ac.flat", "attributes.ac.value")
        return next((self._total(key) for key in keys if self.system[key].number is not None), None)

    def _applied(self, key: str) -> list[Change]:
        for change in self.changes.get(key, ()):
            if not change.mode:
                self.sheet.notes.append(f"{change.source} is not counted, as it needs a Foundry module.")
        return [change for change in self.changes.get(key, ()) if change.mode]

    def _word(self, key: str) -> str:
        return [self.system[key].text, *(change.value for change in self._applied(key))][-1]

    def _flag(self, name: str) -> bool:
        key = f"flags.dnd5e.{name}"
        return [self.actor[key], *(Loose(change.value) for change in self._applied(key))][-1].yes

    def _score(self, ability: str) -> int | None:
        key = f"abilities.{ability}.value"
        if ability not in self.scores:
            # Set first, so that an effect which refers to the score that it changes sees the stored one.
            self.scores[ability] = self.system[key].number
            if self.scores[ability] is not None:
                self.scores[ability] = self._total(key)
        return self.scores[ability]

    def _total(self, key: str) -> int:
        return math.floor(sum(number for _, (number, _) in self._terms(key, "the sheet")))

    def _terms(self, key: str, label: str, stored: Loose | None = None) -> list[tuple[str, Value]]:
        """A field's stored value, then what each effect adds to it."""
        terms: list[tuple[str, Value]] = []
        total = 0.0
        first = Change(label, ADD, (self.system[key] if stored is None else stored).text, 0)
        for change in (first, *self._applied(key)):
            if (value := evaluate(change.value, self._look_up)) is None:
                self.sheet.notes.append(
                    f"“{change.value[:60]}” from {change.source} could not be worked out, and is not counted."
                )
                continue
            number, dice = value
            if change.mode == OVERRIDE:
                terms, total = [], 0
            reached = {MULTIPLY: total * number, LOWER: min(total, number), RAISE: max(total, number)}
            gain = reached.get(change.mode, total + number) - total
            if abs(total := total + gain) > 1e9:
                raise Unreadable(f"{change.source} makes a figure absurdly large.")
            terms.append((change.source, (gain, dice)))
        return terms

    def _look_up(self, reference: str) -> int | None:
        match reference.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"]:
                return self.level
            case ["classes", name, "levels"]:
                return self.levels.get(name, 0)
            case ["abilities", ability, "value"] if ability in ABILITIES:
                return self._score(ability)
            case ["abilities", ability, "mod"] if ability in ABILITIES:
                return None if (score := self._score(ability)) is None else modifier(score)
        return None


def _identifier(item: Loose) -> str:
    return system(item)["identifier"].text or item["name"].text.lower().replace(" ", "-")


def _gains(item: Loose) -> list[int]:
    """The hit points that each level of a class gave, before Constitution."""
    data = system(item)
    die = re.fullmatch(r"d(\d{1,3})", data["hd.denomination"].text or data["hitDice"].text)
    words = {"max": int(die[1]), "avg": int(die[1]) // 2 + 1} if die else {}
    chosen = next(
        (each["value"] for each in data["advancement"] if each["type"].text == "HitPoints"), Loose()
    )
    levels = range(1, min(data["levels"].number or 0, 30) + 1)
    gains = (words.get(chosen[str(level)].text, chosen[str(level)].number) for level in levels)
    return [gain for gain in gains if gain is not None]
