"""Telling apart combatants of one name, without letting a gap give away one that is hidden."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from upcard.rules.combatant import Combatant
from upcard.rules.table import Table
from upcard.rules.words import fold


def numbered(table: Table) -> Table:
    if not table.round:
        # Players have seen no foe yet, so numbers can still close up.
        table = table.changing(replace(one, number=None) for one in table.combatants if one.side != "party")
    new = [one for one in table.combatants if one.number is None and not one.hidden]
    table = _number(table, [one for one in new if one.side == "party"])
    return _letter(_number(table, [one for one in new if one.side != "party"]))


def _kind(one: Combatant) -> str:
    return fold(one.alias or one.name)


def _number(table: Table, new: list[Combatant]) -> Table:
    if not new:
        return table
    seen = [one for one in table.combatants if one.number is not None]
    taken = {fold(one.shown) for one in seen}
    kinds: dict[str, list[Combatant]] = defaultdict(list)
    for one in seen + new:
        kinds[_kind(one)].append(one)
    changed = []
    # Names that stand alone come first, so that a typed "Guard 2" keeps its name among numbered guards.
    for kind in sorted({_kind(one) for one in new}, key=lambda kind: (len(kinds[kind]), kind)):
        alike = kinds[kind]
        if len(alike) == 1 and kind not in taken:
            changed.append(replace(alike[0], number=0))
            taken.add(kind)
            continue
        newest = alike[-1]
        numbers = count(max(one.number or 0 for one in alike) + 1)
        for one in alike:
            # The party's Wolf does not become Wolf 1 because wolves attack.
            if one.number is None or (one.number == 0 and (one.side != "party" or newest.side == "party")):
                number = next(each for each in numbers if f"{kind} {each}" not in taken)
                changed.append(replace(one, number=number))
                taken.add(f"{kind} {number}")
    return table.changing(changed)


def _letter(table: Table) -> Table:
    unlettered = [one for one in table.combatants if (one.alias or one.number is None) and not one.letter]
    if not unlettered:
        return table
    names = Counter(fold(one.name) for one in table.combatants)
    taken = {fold(one.label) for one in table.combatants}
    letters: dict[str, Iterator[str]] = defaultdict(_letters)
    changed = []
    for one in unlettered:
        if names[name := fold(one.name)] > 1:
            letter = next(each for each in letters[name] if f"{name} {each.lower()}" not in taken)
            changed.append(replace(one, letter=letter))
    return table.changing(changed)


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
