"""What a name means in a move. The type of each field says how it is looked up."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Ambiguous, Unknown
from upcard.rules.finding import find, find_all
from upcard.rules.moves import Act
from upcard.rules.moves.move import Naming
from upcard.rules.plurals import forms, key
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import fold, listed, plain_signs

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{12}")
_NUMBERED = re.compile(r"([^\W\d]\D*?) ?([0-9]{1,3})(?:-([0-9]{1,3}))?")


@cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}


@cache
def named_fields(kind: type) -> dict[str, Naming]:
    """The fields of a move or command that take a name in place of an id."""
    return {name: naming for name, hint in field_types(kind).items() if (naming := _naming(hint))}


def _naming(hint: Any) -> Naming | None:
    return hint if isinstance(hint, Naming) else next(filter(None, map(_naming, get_args(hint))), None)


def with_ids(action: T, table: Table, asker: Viewer) -> T:
    """The move or command with an id for each name. Names are matched among those the asker can see."""

    def ids(text: str, naming: Naming) -> list[str]:
        if not _is_name(table, text, asker):
            return [text]
        if naming is Naming.SEVERAL:
            return [one.id for one in all_named(table, text, asker)]
        if naming is Naming.TURN:
            return [whose_turn(table, text, asker, to_begin=isinstance(action, Act)).id]
        return [one_named(table, text, asker, card=naming is Naming.CARD).id]

    changes: dict[str, Any] = {}
    for name, naming in named_fields(type(action)).items():  # type: ignore[arg-type]
        match getattr(action, name):
            case str(text):
                changes[name] = ids(text, naming)[0]
            case Mapping() as given:
                changes[name] = {id: value for text, value in given.items() for id in ids(text, naming)}
            case [*texts]:
                found = (id for text in dict.fromkeys(texts) for id in ids(text, naming))
                changes[name] = tuple(dict.fromkeys(found))
    return replace(action, **changes) if changes else action  # type: ignore[type-var]


def id_of(table: Table, text: str, asker: Viewer) -> str:
    return one_named(table, text, asker).id if _is_name(table, text, asker) else text


def _is_name(table: Table, text: str, asker: Viewer) -> bool:
    one = table.by_id.get(text)  # an imported table may have ids of another length
    return not (_ID.fullmatch(text) or (one and asker.sees(table, one))) and bool(fold(text))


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
    for one in table.present:
        if asker.sees(table, one):
            kinds.setdefault(key(one.name if asker.gm else one.alias or one.name), []).append(one)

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
