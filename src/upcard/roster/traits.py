"""A creature's own resistances, immunities, vulnerabilities and Evasion, gathered from any source."""

import re
from dataclasses import dataclass, field
from typing import Any

from upcard.monsters.defenses import read_defenses
from upcard.rules.effects.modifiers import Modifier, ModifierKind
from upcard.rules.effects.notation import SPELLINGS
from upcard.rules.terms import CONCENTRATING, DAMAGE_TYPES
from upcard.text.writing import listed

DEFENSES: dict[ModifierKind, str] = {
    "resist": "resistance",
    "immune": "immunity",
    "vulnerable": "vulnerability",
}
KINDS: tuple[ModifierKind, ...] = (*DEFENSES, "evasion")
_ALL = "all"
_DAMAGE = {each: each for each in (*DAMAGE_TYPES, _ALL)}
TERMS: dict[str, str] = _DAMAGE | {word: name for word, name in SPELLINGS.items() if name != CONCENTRATING}
"""What a defense can be against, by each way to spell it."""
_IN_ORDER = tuple(dict.fromkeys(TERMS.values()))
_BETWEEN = re.compile(r"[,;/&]|\b(?:and|or|damage|resistance|immunity|vulnerability)\b")
_SWITCHED_ON = re.compile(
    r"\b(rag(e|ing)|totem spirit|wild shape|bladesong|starry form|full of stars|potion)\b", re.IGNORECASE
)


def kind_of(word: str) -> ModifierKind | None:
    """The defense that a word such as "Resistances" or "immunity" names."""
    return next((kind for kind in DEFENSES if word.lower().startswith(kind[:5])), None)


def can_be(kind: ModifierKind, word: str) -> bool:
    """Only an immunity can be to a condition."""
    return word.lower() in (TERMS if kind == "immune" else _DAMAGE)


def is_evasion(feature: str) -> bool:
    return bool(re.fullmatch(r"(\d+: )?(leading |superior hunter.s defense: )?evasion", feature.lower()))


def is_switched_on(feature: str) -> bool:
    """Whether a feature of this name lasts only a while, though a sheet may list what it gives as it is."""
    return bool(_SWITCHED_ON.search(feature))


def terms_in(text: str) -> list[str] | None:
    """The terms of a plain list, such as "fire, cold and poison damage". None if it says anything else."""
    words = _BETWEEN.sub(" ", text.lower()).strip(" .").split()
    return words if all(word in TERMS for word in words) else None


@dataclass
class Traits:
    """A kind that is in `stated` with no terms is one that the creature is said to lack."""

    stated: dict[ModifierKind, set[str]] = field(default_factory=dict)
    evades: bool = False
    notes: list[str] = field(default_factory=list)

    @classmethod
    def whole(cls) -> "Traits":
        """For a sheet that would list every one of them."""
        return cls({kind: set() for kind in KINDS})

    def add(self, kind: ModifierKind, *words: str) -> None:
        """A word that Upcard has no rule for, such as "disease", is passed over."""
        self.stated.setdefault(kind, set()).update(TERMS[it.lower()] for it in words if can_be(kind, it))

    def add_written(self, kind: ModifierKind, text: str) -> None:
        """From a cell or a line of a stat block. What comes with a condition is named, and left out."""
        unused = []
        for group in text[:500].split(";"):
            if terms := terms_in(group):
                self.add(kind, *terms)
                continue
            for each in read_defenses(group):
                if each.type and each.when:
                    unused.append(f"{each.type} ({each.when})")
                    continue
                for item in [each.type] if each.type else each.when.split(","):
                    if terms := terms_in(item):
                        self.add(kind, *terms)
                    elif terms is None:
                        unused.append(item.strip())
        if unused:
            self.leave_out(kind, listed(unused))

    def add_conditions(self, text: str) -> None:
        """Under "Condition Immunities", neither "poison" nor "all" is about damage."""
        text = re.sub(r"(?i)\bpoison\b", "poisoned", text[:500])
        self.add_written("immune", re.sub(r"(?i)\ball\b(?! conditions)", "all conditions", text))

    def leave_out(self, kind: ModifierKind, what: str) -> None:
        self.notes.append(f"Not counted as a lasting {DEFENSES[kind]}: {what[:200]}.")

    @property
    def fields(self) -> dict[str, Any]:
        """Those of an entry, where there is anything to say."""
        traits = []
        for kind in DEFENSES:
            terms = self.stated.get(kind, set())
            if _ALL in terms:
                traits.append(Modifier(kind))
                terms = terms - _DAMAGE.keys()
            if terms:
                traits.append(Modifier(kind, of=tuple(it for it in _IN_ORDER if it in terms)))
        traits += [Modifier("evasion")] * self.evades
        lacks = self.stated.keys() - {each.kind for each in traits}
        said = {"traits": tuple(traits), "lacks": tuple(kind for kind in KINDS if kind in lacks)}
        return {name: it for name, it in said.items() if it}
