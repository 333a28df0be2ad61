"""Who is at a table: by the names that people type, and as entries."""

from upcard.rules.combatant import Combatant
from upcard.rules.dealing import way_of_drawing
from upcard.rules.entry import Entry
from upcard.rules.errors import Unknown
from upcard.rules.names import match
from upcard.rules.table import Table
from upcard.rules.viewer import GM, Viewer
from upcard.rules.words import fold

_SIDES = {"party": ("party",), "allies": ("ally",), "foes": ("foe",), "everyone": ("party", "ally", "foe")}


def find(table: Table, typed: str, asker: Viewer = GM, *, group: bool = False) -> Combatant:
    """The combatant meant, among those the asker can see. With `group`, any of a group's members will do."""
    seen = [one for one in table.combatants if asker.sees(table, one)]
    stands_for = {one.group: one for one in reversed(seen) if not one.out} if group else {}
    names = [(asker.calls(one), one) for one in seen] + [
        (one.shown, one) for one in seen if asker.gm and one.alias
    ]
    if group:
        names += [(name, one) for one in seen for name in _plurals(one, asker)]
    return match(
        typed, ((name, stands_for.get(one.group, one)) for name, one in names), "Nobody here is called"
    )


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
