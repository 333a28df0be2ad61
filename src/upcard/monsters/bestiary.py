"""Monsters by name: the GM's own, and those of the two System Reference Documents."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from upcard.caching import cached_property
from upcard.cards.bonus import Bonus
from upcard.monsters import LEGENDARY_ACTIONS
from upcard.monsters.built_in import with_card
from upcard.rules.creatures.entry import Entry
from upcard.rules.terms import Edition
from upcard.text.plurals import forms, key

# The 2014 name, then the 2024 one. Where a name comes twice, its first pair counts.
_RENAMED = (
    ("Acolyte", "Priest Acolyte"),
    ("Androsphinx", "Sphinx of Valor"),
    ("Azer", "Azer Sentinel"),
    ("Bugbear", "Bugbear Warrior"),
    ("Centaur", "Centaur Trooper"),
    ("Cult Fanatic", "Cultist Fanatic"),
    ("Flying Sword", "Animated Flying Sword"),
    ("Giant Poisonous Snake", "Giant Venomous Snake"),
    ("Giant Sea Horse", "Giant Seahorse"),
    ("Gnoll", "Gnoll Warrior"),
    ("Goblin", "Goblin Warrior"),
    ("Gynosphinx", "Sphinx of Lore"),
    ("Half-Red Dragon Veteran", "Half-Dragon"),
    ("Hobgoblin", "Hobgoblin Warrior"),
    ("Kobold", "Kobold Warrior"),
    ("Merfolk", "Merfolk Skirmisher"),
    ("Minotaur", "Minotaur of Baphomet"),
    ("Poisonous Snake", "Venomous Snake"),
    ("Quipper", "Piranha"),
    ("Rug of Smothering", "Animated Rug of Smothering"),
    ("Sahuagin", "Sahuagin Warrior"),
    ("Sea Horse", "Seahorse"),
    ("Shrieker", "Shrieker Fungus"),
    ("Succubus/Incubus", "Succubus"),
    ("Succubus/Incubus", "Incubus"),
    ("Swarm of Poisonous Snakes", "Swarm of Venomous Snakes"),
    ("Swarm of Quippers", "Swarm of Piranhas"),
    ("Thug", "Tough"),
    ("Tribal Warrior", "Warrior Infantry"),
    ("Veteran", "Warrior Veteran"),
)
_SRD = Path(__file__).parent / "srd"
_ALSO_CALLED = {"Deep Gnome (Svirfneblin)": ("Deep Gnome", "Svirfneblin")}


@dataclass(frozen=True)
class Monster:
    figures: Entry
    """Under the name that it was asked for by. It may lack its card."""
    source: str
    """Whose figures they are: "the 2024 Goblin Warrior"."""
    note: str = ""
    load: Callable[[], Entry] | None = field(default=None, compare=False, repr=False)
    """Fetches the whole of it, if the figures are not that."""

    @property
    def name(self) -> str:
        return self.figures.name

    @cached_property
    def entry(self) -> Entry:
        """With its card, which is read only now."""
        return replace(self.load(), name=self.name) if self.load else self.figures

    def called(self, name: str) -> "Monster":
        return replace(self, figures=replace(self.figures, name=name))


@cache
def _srd(edition: Edition) -> dict[str, Monster]:
    monsters = {}
    with (_SRD / f"srd-{edition}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            figures = Entry(
                row["name"],
                Bonus(int(row["initiative"])),
                hp=int(row["hp"]),
                ac=int(row["ac"]),
                legendary=LEGENDARY_ACTIONS * int(row["legendary"]),
            )
            monster = Monster(
                figures, f"the {edition} {figures.name}", load=partial(with_card, edition, figures)
            )
            monsters[key(monster.name)] = monster
            monsters |= {key(name): monster.called(name) for name in _ALSO_CALLED.get(monster.name, ())}
    return monsters


class Bestiary:
    """The GM's own monsters come first, then the edition's, then its renamings, then the other edition's."""

    def __init__(
        self, edition: Edition = 2024, own: Iterable[Entry] = (), whole: Callable[[str], Entry] | None = None
    ) -> None:
        """If `own` comes without cards, `whole` fetches one of them by name, with its card."""
        self.edition = edition
        self._own = tuple(own)
        self._whole = whole

    def of_edition(self, edition: Edition) -> "Bestiary":
        """With the same monsters of the GM's own."""
        return self if edition == self.edition else Bestiary(edition, self._own, self._whole)

    @cached_property
    def _monsters(self) -> dict[str, Monster]:
        monsters = dict(_srd(self.edition))
        for entry in self._own:
            load = partial(self._whole, entry.name) if self._whole else None
            monsters[key(entry.name)] = Monster(entry, f"your own {entry.name}", load=load)
        for old, new in _RENAMED:
            absent, present = (old, new) if self.edition == 2024 else (new, old)
            monsters.setdefault(key(absent), monsters[key(present)].called(absent))
        other: Edition = 2014 if self.edition == 2024 else 2024
        for name, monster in _srd(other).items():
            if name not in monsters:
                note = f"The {self.edition} bestiary has no {monster.name}: the {other} one is used."
                monsters[name] = replace(monster, note=note)
        return monsters

    def names(self) -> list[str]:
        return [monster.name for _, monster in sorted(self._monsters.items())]

    def find(self, name: str) -> Monster | None:
        """The monster with just this name or its singular. "Guard 2" is a Guard."""
        if monster := self._exactly(name):
            return monster
        numbered = re.fullmatch(r"(.+)( #?\d+)", name)
        if numbered and (monster := self._exactly(numbered[1])):
            return monster.called(monster.name + numbered[2])
        return None

    def _exactly(self, name: str) -> Monster | None:
        return next((self._monsters[form] for form in forms(name) if form in self._monsters), None)

    def beginning(self, text: str) -> list[Monster]:
        """The monsters whose names begin so."""
        start = key(text)
        return [monster for name, monster in sorted(self._monsters.items()) if name.startswith(start)]

    def containing(self, text: str) -> list[Monster]:
        """The monsters whose names hold each of these words, in any order and number."""
        words = [{*forms(word), f"{word}s"} for word in key(text).split()]
        return [
            monster
            for name, monster in sorted(self._monsters.items())
            if all(word.intersection(name.split()) for word in words)
        ]

    def near(self, text: str) -> list[Monster]:
        """The monsters that a misspelling most likely meant."""
        from difflib import get_close_matches

        # Among hundreds of names, the usual cutoff always finds some that are nothing like it.
        return [self._monsters[name] for name in get_close_matches(key(text), self._monsters, cutoff=0.75)]

    def suggest(self, text: str, most: int = 10) -> list[Entry]:
        """Monsters for a half-typed name, the likeliest first. They may lack their cards."""
        start = key(text)
        if not start:
            return []
        inside = [monster for name, monster in sorted(self._monsters.items()) if f" {start}" in name]
        likely = filter(None, [self._exactly(text), *self.beginning(text), *inside, *self.containing(text)])
        return [monster.figures for monster in list(dict.fromkeys(likely)) or self.near(text)][:most]
