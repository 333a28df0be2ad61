"""What applies to the rolls of someone who rolls real dice."""

from functools import lru_cache

from upcard.rules.creatures.health import Health
from upcard.rules.creatures.now import InForce, Now
from upcard.rules.effects.notation import SAVES
from upcard.rules.rolls.d20 import Circumstances, attack_terms, named, save_terms
from upcard.rules.terms import ABILITIES
from upcard.text.writing import listed


@lru_cache(maxsize=1024)
def what_applies(modifiers: tuple[InForce, ...]) -> dict[str, str]:
    """By the kind of roll, as in {"attacks": "+1d4 (Bless), disadvantage (Poisoned)"}."""
    now = Now(None, Health(), None, 0, modifiers)
    found = {"attacks": str(attack_terms(now, None, Circumstances()))}
    extras = Circumstances().count(now.having("damage"))
    found["damage"] = ", ".join(
        " ".join((it.modifier.amount, *it.modifier.of)) + named([it]) for it in extras
    )
    found["saves"] = usual = str(save_terms(now, (), Circumstances()))
    special = {kind for _, it, _ in now.modifiers if it.kind.startswith("save") for kind in it.of}
    alike: dict[str, list[str]] = {}
    for kind in (each for each in SAVES if each in special):
        if (terms := str(save_terms(now, [kind], Circumstances()))) != usual:
            alike.setdefault(terms, []).append(kind.title() if kind in ABILITIES else kind)
    found |= {f"{listed(kinds)} saves": terms for terms, kinds in alike.items()}
    return {kind: terms for kind, terms in found.items() if terms}
