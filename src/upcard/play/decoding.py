"""A move or command that arrives as JSON. The type of each field says how it is read."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from upcard import limits
from upcard.caching import cached_property
from upcard.cards.bonus import Bonus
from upcard.cards.deck import Deck
from upcard.errors import Forbidden, Unreadable
from upcard.play import commands, library
from upcard.play.ids import field_types
from upcard.play.performing import Action, Outcome, perform, require_player
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.moves import MOVES, Add, Deal, Edit, Join
from upcard.rules.table import Table
from upcard.store import history
from upcard.store.database import Database
from upcard.store.key import Key
from upcard.text.cleaning import one_line
from upcard.text.writing import listed

if TYPE_CHECKING:
    from upcard.roster import Bestiary

T = TypeVar("T")

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")

ACTIONS: dict[str, Any] = MOVES | commands.COMMANDS
"""Every move and command, by its name in JSON."""

_WITH_ENTRIES = {Add, Deal, Edit, Join} | {
    kind for kind in ACTIONS.values() if kind.__module__ == f"{commands.__name__}.library"
}

AS_TEXT: dict[type, str] = {Bonus: "+2+1d4", Deck: "1-100", Entry: "6 goblins"}
"""The types that may be written as a person would type them, each with an example."""

_PLAIN = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


@dataclass(frozen=True)
class Envelope:
    """The fields that any move may have beside its own."""

    id: Annotated[str | None, msgspec.Meta(description="Any unique text. Sent twice, it counts once.")] = None
    expires: Annotated[
        float | None, msgspec.Meta(description="Seconds since 1970. After that, the move is refused.")
    ] = None


def perform_json(db: Database, table_id: int, key: Key, request: Mapping[str, Any]) -> Outcome:
    """Read a move or command, and perform it."""
    require_player(key)
    action, envelope = decode(request, _Entries(db, table_id).read, gm=key.role == "gm")
    return perform(db, table_id, action, key, id=envelope.id, expires=envelope.expires)


@dataclass
class _Entries:
    """Reads typed entries. Most moves bring none, and some bring hundreds."""

    db: Database
    table_id: int

    @cached_property
    def _known(self) -> "tuple[Table, Bestiary]":
        table = history.load(self.db, self.table_id).table
        return table, library.bestiary(self.db, table.settings.edition)

    def read(self, text: str) -> Entry:
        return library.completed(*self._known, [text])[0]


def may_be_slow(db: Database, table_id: int, action: Action | Mapping[str, Any]) -> bool:
    """Whether it is at a big table, brings entries, or works on the GM's library."""
    if isinstance(action, Mapping):
        kind = ACTIONS.get(name) if isinstance(name := action.get("move"), str) else None
    else:
        kind = type(action)
    return kind in _WITH_ENTRIES or history.is_big(db, table_id)


def decode(
    request: Mapping[str, Any], read_entry: Callable[[str], Entry], *, gm: bool
) -> tuple[Action, Envelope]:
    given = dict(request)
    name = given.pop("move", None)
    if not isinstance(name, str) or name not in ACTIONS:
        raise Unreadable("“move” must name a move, such as next or damage. The manual lists them all.")
    if not (gm or ACTIONS[name].for_players):
        raise Forbidden("Only the GM can do that.")
    # Typed text is looked up in the bestiary, which holds the GM's own monsters.
    reader = _Reader(read_entry, limits.COMBATANTS, True) if gm else _Reader(_no_entry, limits.PARTY, False)
    shared = {field: given.pop(field) for field in field_types(Envelope) if field in given}
    what = f"The move {name}"
    return reader.record(ACTIONS[name], given, what), reader.record(Envelope, shared, what)


def read(kind: type[T], given: Mapping[str, Any], what: str = "That") -> T:
    """Any other dataclass from JSON, with the same limits and the same plain refusals."""
    record: T = _Reader(_no_entry, limits.COMBATANTS, cards=True).record(kind, given, what)
    return record


def _no_entry(text: str) -> Entry:
    raise Unreadable('Give the character as {"name": "Aria", "bonus": "+3"}.')


def encode(action: Action) -> dict[str, Any]:
    """The JSON that `decode` reads as this move or command."""
    name = next(name for name, kind in ACTIONS.items() if kind is type(action))
    return {"move": name, **msgspec.json.decode(msgspec.json.encode(action))}


@dataclass(frozen=True)
class _Reader:
    """It refuses what is far past any limit before working on it, since all tables share one writer."""

    read_entry: Callable[[str], Entry]
    most_items: int
    cards: bool
    """Whether monster cards, with their long texts, may be given."""
    most_characters: int = limits.NOTES

    def record(self, kind: Any, given: Mapping[str, Any], what: str) -> Any:
        types = _field_choices(kind)
        # A misspelt "hidden" would show a secret to everyone.
        if strays := given.keys() - types.keys():
            named = (f"“{one_line(each[:40])}”" for each in sorted(strays)[:8])
            raise Unreadable(f"{what} has no field called {listed(named, 'or')}.")
        if missing := [f"“{name}”" for name in _required(kind) if name not in given]:
            raise Unreadable(f"{what} needs {listed(missing)}.")
        return kind(**{name: self.value(types[name], each, f"“{name}”") for name, each in given.items()})

    def value(self, choices: tuple[Any, ...], given: Any, what: str) -> Any:
        if isinstance(given, str) and len(given) > self.most_characters:
            raise Unreadable(f"{what} is too long: it can have at most {self.most_characters:,} characters.")
        if isinstance(given, list | dict) and len(given) > self.most_items:
            raise Unreadable(f"{what} can hold at most {self.most_items}.")
        for kind in choices:
            if kind is type(given) and kind in _PLAIN:
                return given
            origin, parts = get_origin(kind), get_args(kind)
            if kind in AS_TEXT and isinstance(given, str):
                return self.read_entry(given) if kind is Entry else kind.parse(given)
            if kind is StatBlock and isinstance(given, dict):
                if not self.cards:
                    raise Forbidden("Only the GM can bring a monster card.")
                for_a_card = _Reader(self.read_entry, self.most_items, self.cards, limits.STAT_BLOCK)
                return for_a_card.record(kind, given, what)
            if is_dataclass(kind):
                if isinstance(given, dict):
                    return self.record(kind, given, what)
            elif origin is tuple:
                if isinstance(given, list | tuple) and (parts[-1] is ... or len(parts) == len(given)):
                    kinds = parts[:1] * len(given) if parts[-1] is ... else parts
                    return tuple(
                        self.value(_choices(hint), each, f"Each of {what}")
                        for hint, each in zip(kinds, given, strict=True)
                    )
            elif origin in (dict, Mapping):
                if isinstance(given, dict):
                    each, (keys, values) = f"Each of {what}", map(_choices, parts)
                    return {self.value(keys, k, each): self.value(values, v, each) for k, v in given.items()}
            else:
                try:
                    return msgspec.convert(given, kind)
                except msgspec.ValidationError:
                    continue
        raise Unreadable(f"{what} must be {listed(_in_words(choices), 'or', most=40)}.")


@cache
def _required(kind: type) -> list[str]:
    return [each.name for each in fields(kind) if each.default is each.default_factory is MISSING]


@cache
def _field_choices(kind: type) -> dict[str, tuple[Any, ...]]:
    return {name: _choices(hint) for name, hint in field_types(kind).items()}


@cache
def _choices(hint: Any) -> tuple[Any, ...]:
    """The types that a field may have, without their annotations."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _choices(parts[0])
    return (
        tuple(kind for part in parts for kind in _choices(part)) if origin in (Union, UnionType) else (hint,)
    )


def _in_words(choices: tuple[Any, ...]) -> list[str]:
    words: list[str] = []
    for kind in choices:
        parts = get_args(kind)
        if get_origin(kind) is Literal:
            words += map(str, parts)
        elif get_origin(kind) is tuple:
            words.append("a list" if parts[-1] is ... else f"a list of {len(parts)}")
        elif kind in AS_TEXT:
            words += [f"text such as “{AS_TEXT[kind]}”", "an object"]
        elif kind is not NoneType:
            words.append(_PLAIN.get(kind, "an object"))
    return words
