"""Who is at a table: by the names that people type, and as entries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from upcard.rules import limits
from upcard.rules.combatant import Combatant
from upcard.rules.dealing import way_of_drawing
from upcard.rules.entry import PLACING, Entry
from upcard.rules.errors import Ambiguous, Unknown
from upcard.rules.names import match
from upcard.rules.plurals import forms, key
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer
from upcard.rules.words import fold, listed

_SIDES = {"party": ("party",), "allies": ("ally",), "foes": ("foe",), "everyone": ("party", "ally", "foe")}


def find(table: Table, typed: str, asker: Viewer = GM, *, group: bool = False) -> Combatant:
    """The combatant meant, among those the asker can see. With `group`, any of a group's members will do."""
    seen = [one for one in table.combatants if asker.sees(table, one)]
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
            if (one.side in _SIDES.get(wanted, ()) and not one.lair) or _is_plural(typed, one, asker)
        ]:
            return alike
        if wanted in _SIDES:
            raise Unknown(f"Nobody here counts as “{wanted}”.")
    return [find(table, typed, asker)]


def _is_plural(typed: str, one: Combatant, asker: Viewer) -> bool:
    return key(one.name if asker.gm else one.alias or one.name) in forms(typed)[1:]


def lineup(table: Table, viewer: Viewer) -> list[Entry]:
    """Who would draw at a new deal. Players know no bonus but the party's, so they get the party alone."""
    standing = {
        group: [one for one in members if not one.out and (viewer.gm or one.side == "party")]
        for group, members in table.groups.items()
    }
    kinds = Counter(one.name for members in standing.values() for one in members)
    entries = []
    for group, members in standing.items():
        leader = table.groups[group][0]
        draw = leader.draw if table.round else way_of_drawing(table, leader)
        shared = Entry(leader.name, leader.bonus, draw, fixed=leader.fixed)
        if len({(one.name, one.side) for one in members}) == 1 and kinds[members[0].name] == len(members) > 1:
            entries.append(replace(shared, name=members[0].name, count=len(members), side=members[0].side))
            continue
        for one in members:
            follows = None if one is members[0] else members[0].label[: limits.NAME]
            entries.append(replace(shared, name=one.label[: limits.NAME], side=one.side, leader=follows))
    return entries


def foes_of(table: Table) -> list[Entry]:
    """The table's foes and allies, unhurt, as entries that would bring them all back."""
    groups = {group: list(members) for group, members in table.groups.items()}
    for one in table.combatants:
        if one.wave:
            groups.setdefault(one.group, []).append(one)
    entries: list[Entry] = []
    grouped: set[Entry] = set()
    for first, *others in groups.values():
        # A party member is named as at the table; a foe by its entry, which comes just before.
        leader = first.label[: limits.NAME] if first.side == "party" else first.name
        followers = _runs([replace(entry_of(table, c), leader=leader) for c in others if c.side != "party"])
        if first.side != "party":
            head = entry_of(table, first)
            kind = replace(head, hp=None)
            alike = followers and not first.swarm and replace(followers[0], count=1, leader=None) == head
            if alike and kind not in grouped:  # a second group of one kind would merge with the first
                grouped.add(kind)
                head = replace(head, count=1 + followers.pop(0).count, formation="group")
            entries.append(head)
        entries += followers
    return entries


def entry_of(table: Table, one: Combatant) -> Entry:
    # An entry gives the hit points of each, so a swarm whose pool does not divide evenly counts as one.
    count = one.swarm if one.swarm and not (one.hp or 0) % one.swarm else 1
    figures = one.figures
    figures["hp"] = one.hp and one.hp // count
    return Entry(
        **figures,
        **{field: getattr(one, field) for field in PLACING},
        count=count,
        formation="swarm" if one.swarm else "separate",
        side=one.side,
        wave=one.wave,
        stat_block=table.stat_block(one),
    )


def _runs(entries: list[Entry]) -> list[Entry]:
    """Identical neighbours as one entry. Swarms stay apart, or their hit points would be pooled."""
    return [
        each
        for entry, run in groupby(entries)
        for each in (run if entry.formation == "swarm" else [replace(entry, count=len(list(run)))])
    ]
