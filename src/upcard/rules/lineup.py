"""Who is at a table: by the names that people type, and as entries."""

from collections import Counter
from collections.abc import Sequence

from upcard.rules.combatant import Combatant
from upcard.rules.dealing import way_of_drawing
from upcard.rules.entry import Entry
from upcard.rules.errors import Ambiguous, Unknown
from upcard.rules.names import match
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
        kind = {one.group: stands_for.get(one.group, one) for one in seen if wanted in _plurals(one, asker)}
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
            one for one in seen if one.side in _SIDES.get(wanted, ()) or wanted in _plurals(one, asker)
        ]:
            return alike
        if wanted in _SIDES:
            raise Unknown(f"Nobody here counts as “{wanted}”.")
    return [find(table, typed, asker)]


def _plurals(one: Combatant, asker: Viewer) -> set[str]:
    name = fold(one.name if asker.gm else one.alias or one.name)
    endings = {"": "s", "s": "ses", "x": "xes", "h": "hes", "y": "ies", "f": "ves", "man": "men", "us": "i"}
    return {name.removesuffix(end) + plural for end, plural in endings.items() if name.endswith(end)}


def lineup(table: Table, viewer: Viewer) -> list[Entry]:
    """Who would draw at a new deal. Players know no bonus but the party's, so they get the party alone."""
    entries = []
    for members in table.groups.values():
        standing = [one for one in members if not one.out and (viewer.gm or one.side == "party")]
        leader = members[0]
        draw = way_of_drawing(table, leader) if not table.round else leader.draw
        for one in standing:
            follows = None if one is standing[0] else standing[0].label
            entries.append(
                Entry(
                    one.label[:100],
                    leader.bonus,
                    draw,
                    fixed=leader.fixed,
                    side=one.side,
                    leader=follows and follows[:100],
                )
            )
    return entries
