"""Finding the combatants whom a person names."""

from collections import Counter
from collections.abc import Sequence

from upcard.rules.combatant import Combatant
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
