"""Finding the combatants whom a person names."""

import re
from collections import Counter
from collections.abc import Sequence

from upcard.errors import Ambiguous, Unknown
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer
from upcard.text.cleaning import fold, plain_signs
from upcard.text.matching import match
from upcard.text.plurals import forms, key
from upcard.text.writing import listed

_NUMBERED = re.compile(r"([^\W\d]\D*?) ?([0-9]{1,3})(?:-([0-9]{1,3}))?")
_SIDES = {"party": ("party",), "allies": ("ally",), "foes": ("foe",), "everyone": ("party", "ally", "foe")}


def find(table: Table, typed: str, asker: Viewer = GM, *, group: bool = False) -> Combatant:
    """The combatant meant, among those the asker can see. With `group`, any of a group's members will do."""
    seen = _candidates(table, table.combatants, typed, asker)
    names = known_as(seen, asker)
    if group:
        stands_for = {one.group: one for one in reversed(seen) if not (one.out or one.away)}
        names = [(name, stands_for.get(one.group, one)) for name, one in names]
        wanted = fold(typed)
        kind = {one.group: stands_for.get(one.group, one) for one in seen if _is_plural(typed, one, asker)}
        if kind and not any(fold(name) == wanted for name, _ in names):
            if len(kind) > 1:
                raise Ambiguous(f"Which {wanted}? {listed(map(asker.calls, kind.values()), 'or', most=12)}.")
            return kind.popitem()[1]
    return match(typed, names, "Nobody here is called")


def _candidates(table: Table, among: Sequence[Combatant], typed: str, asker: Viewer) -> list[Combatant]:
    """Those whom the asker sees. For the GM, "dragon" means the Red Dragon and not the Dragon's lair."""
    seen, wanted = [one for one in among if asker.sees(table, one)], fold(typed)
    lairs = [fold(one.label) for one in seen if one.lair and asker.gm]
    if not lairs or wanted in lairs:
        return seen
    creatures = [one for one in seen if not one.lair]
    return creatures if any(f" {wanted}" in f" {fold(one.label)}" for one in creatures) else seen


def known_as(who: Sequence[Combatant], asker: Viewer) -> list[tuple[str, Combatant]]:
    """The names that these answer to. The GM may use an alias too, unless it could mean someone else."""
    names = [(asker.calls(one), one) for one in who]
    own = {fold(name) for name, _ in names}
    kinds = Counter(fold(one.alias or one.name) for one in who)
    clear = (one for one in who if one.alias and fold(one.shown) not in own and kinds[fold(one.shown)] < 2)
    return names + [(one.shown, one) for one in clear if asker.gm]


def find_all(table: Table, typed: str, asker: Viewer = GM) -> list[Combatant]:
    """One combatant, or all of a kind ("goblins"), or a side: "party", "allies", "foes" or "everyone"."""
    wanted = fold(typed)
    seen = [one for one in table.present if asker.sees(table, one)]
    if not any(fold(asker.calls(one)) == wanted for one in seen):
        if alike := [
            one
            for one in seen
            if (("foe" if one.turned else one.side) in _SIDES.get(wanted, ()) and not one.lair)
            or _is_plural(typed, one, asker)
        ]:
            return alike
        if wanted in _SIDES:
            raise Unknown(f"Nobody here counts as “{wanted}”.")
    return [find(table, typed, asker)]


def _is_plural(typed: str, one: Combatant, asker: Viewer) -> bool:
    return key(asker.kind_of(one)) in forms(typed)[1:]


def all_named(table: Table, typed: str, asker: Viewer) -> list[Combatant]:
    try:
        return find_all(table, typed, asker)
    except Unknown:
        if found := _by_short_name(table, typed, asker):
            return found
        raise


def one_named(table: Table, typed: str, asker: Viewer, *, card: bool = False) -> Combatant:
    """With `card`, the name may stand for several who share one."""
    try:
        return find(table, typed, asker, group=card)
    except Unknown:
        if not (found := _by_short_name(table, typed, asker)):
            raise
    if len({one.group if card else one.id for one in found}) > 1:
        raise _which(found, asker)
    return next((one for one in found if not one.out), found[0])


def _by_short_name(table: Table, typed: str, asker: Viewer) -> list[Combatant]:
    """Hobgoblin 3 as "hob3", four of them as "hob1-4", all as "hobs", and their captain as "cap"."""
    kinds: dict[str, list[Combatant]] = {}
    for one in _candidates(table, table.present, typed, asker):
        kinds.setdefault(key(asker.kind_of(one)), []).append(one)

    def beginning(text: str) -> list[list[Combatant]]:
        later_word = [alike for kind, alike in kinds.items() if f" {text}" in kind]
        return [alike for kind, alike in kinds.items() if kind.startswith(text)] or later_word

    if not (name := key(typed)):
        return []
    if numbered := _NUMBERED.fullmatch(plain_signs(fold(typed))):
        marks = {str(number) for number in range(int(numbered[2]), int(numbered[3] or numbered[2]) + 1)}
        found = [
            [one for one in alike if (one.mark if asker.gm else str(one.number)) in marks]
            for alike in beginning(key(numbered[1]))
        ]
    elif ones := beginning(name):
        found = [[one] for alike in ones for one in alike]
    else:
        found = next(filter(None, (beginning(stem) for stem in forms(name)[1:] if len(stem) > 1)), [])
        found = [alike for alike in found if len(alike) > 1]
    if len(found := list(filter(None, found))) > 1:
        raise _which([one for alike in found for one in alike], asker)
    return found[0] if found else []


def _which(named: list[Combatant], asker: Viewer) -> Ambiguous:
    return Ambiguous(f"Which of them? {listed(map(asker.calls, named), 'or', most=12)}.")


def whose_turn(table: Table, typed: str, asker: Viewer, *, to_begin: bool = False) -> Combatant:
    """Of those so named, who must share a card, the one who is acting or else the next to."""
    try:
        named = all_named(table, typed, asker)
    except Ambiguous:
        group = one_named(table, typed, asker, card=True).group
        seen = [one for one in table.combatants if one.group == group and asker.sees(table, one)]
        named = [one for one in seen if fold(asker.calls(one)).startswith(fold(typed))] or seen
    if len({one.group for one in named}) > 1:
        raise _which(named, asker)
    acting = [] if to_begin else [table.by_id[turn.who] for turn in reversed(table.turns)]
    return next((one for one in (*acting, *table.waiting) if one in named), named[0])
