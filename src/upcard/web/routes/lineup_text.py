"""The boxes of combatants on the odds page and the print page: written from a table, and read back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from upcard import roster
from upcard.rules.bonus import SHORT
from upcard.rules.entry import Entry
from upcard.rules.errors import Unreadable
from upcard.rules.words import fold, plain_signs


def written(entries: Sequence[Entry]) -> dict[bool, str]:
    """A table's lineup as a person would type it: its friends under True, and its foes under False."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.leader or entry.name, []).append(entry)
    kinds = Counter(fold(_kind(entry)) for entry in entries)
    lines: dict[bool, list[str]] = {True: [], False: []}
    for group in groups.values():
        whole_kind = len({*map(_kind, group)}) == 1 and kinds[fold(_kind(group[0]))] == len(group) > 1
        lines[group[0].side != "foe"] += _lines(group, whole_kind)
    return {friends: "\n".join(each) for friends, each in lines.items()}


def _kind(entry: Entry) -> str:
    return re.sub(r" \d+$", "", entry.name)


def _lines(group: list[Entry], whole_kind: bool) -> Iterator[str]:
    leader, *followers = group
    name = _kind(leader) if whole_kind else leader.name
    if leader.fixed is None:
        brings = plain_signs(f" {leader.bonus}{SHORT[leader.draw or 'plain']}")
    elif leader.fixed == "lair":  # only its name can say that something is a lair
        name, brings = name if re.search(r"(?i)(^| )lair$", name) else f"{name[:95]} lair", ""
    else:
        brings = " hench" if leader.fixed == "hench" else f" @{leader.fixed}"
    if whole_kind:
        yield f"{_quoted(name)}{brings} x{len(group)}"
    else:
        yield _quoted(name) + brings
        yield from (f"{_quoted(one.name)} with {_quoted(name)}" for one in followers)


@lru_cache(maxsize=1024)
def _quoted(name: str) -> str:
    """In quotes, if it would otherwise be read as more than a name."""
    try:
        as_read = roster.read_lines(f"{name} @1", roster.Bestiary(2024), party=True)
    except Unreadable:
        as_read = []
    plain = re.fullmatch(r"[^\W\d][\w '’.-]*", name) and [each.entry.name for each in as_read] == [name]
    return name if plain else '"{}"'.format(re.sub('["“”]', "'", name))


def read(text: str, bestiary: roster.Bestiary) -> list[Entry]:
    """A line with a bonus means just what it says. A name without one is looked up."""
    if not text.strip():
        return []
    found = roster.read_lines(text, bestiary, party=True)
    if any(each.problem for each in found):
        looked_up = roster.read_lines(text, bestiary)
        found = [again if each.problem else each for each, again in zip(found, looked_up, strict=True)]
    for each in found:
        if each.problem:
            raise Unreadable(each.problem)
    return [each.entry for each in found]
