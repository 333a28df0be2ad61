"""What a name means in a move. The type of each field says how it is looked up."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Ambiguous
from upcard.rules.lineup import find, find_all
from upcard.rules.moves import Act
from upcard.rules.moves.move import Naming
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.rules.words import fold, listed

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{12}")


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

    def is_name(text: str) -> bool:
        one = table.by_id.get(text)  # an imported table may have ids of another length
        return not (_ID.fullmatch(text) or (one and asker.sees(table, one))) and bool(fold(text))

    def ids(text: str, naming: Naming) -> list[str]:
        if not is_name(text):
            return [text]
        if naming is Naming.SEVERAL:
            return [one.id for one in find_all(table, text, asker)]
        if naming is Naming.TURN:
            return [_whose_turn(table, text, asker, to_begin=isinstance(action, Act)).id]
        return [find(table, text, asker, group=naming is Naming.CARD).id]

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


def _whose_turn(table: Table, typed: str, asker: Viewer, *, to_begin: bool) -> Combatant:
    """Of those so named, who must share a card, the one who is acting or else the next to."""
    try:
        named = find_all(table, typed, asker)
    except Ambiguous:
        group = table.groups[find(table, typed, asker, group=True).group]
        seen = [one for one in group if asker.sees(table, one)]
        named = [one for one in seen if fold(asker.calls(one)).startswith(fold(typed))] or seen
    if len({one.group for one in named}) > 1:
        raise Ambiguous(f"Which of them? {listed(map(asker.calls, named), 'or', most=12)}.")
    acting = [] if to_begin else [table.by_id[turn.who] for turn in reversed(table.turns)]
    return next((one for one in (*acting, *table.waiting) if one in named), named[0])
