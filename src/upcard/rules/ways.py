"""The three ways to play a round."""

from dataclasses import replace

from upcard.rules.combatant import Combatant
from upcard.rules.errors import Illegal
from upcard.rules.events import Event, named
from upcard.rules.settings import WayName
from upcard.rules.table import Table
from upcard.rules.turns import begin, finish
from upcard.rules.viewer import Viewer
from upcard.rules.words import listed, numeral


class Way:
    face_down = False
    """Cards start face down, and a clash is how they are compared."""
    by_the_cards = False
    """The cards alone say who is up, so a change of cards can change it."""

    def queue(self, table: Table) -> list[Combatant]:
        """Those whose turns will come by themselves, in order."""
        return [one for one in table.waiting if one.id in table.in_line] if table.lined_up else []

    def check_act(self, table: Table, one: Combatant, asker: Viewer) -> None:
        """Refuse if this waiting combatant may not begin now."""

    def act(self, table: Table, one: Combatant, asker: Viewer) -> Table:
        return begin(table, one)

    def prompt(self, table: Table) -> Table:
        """Next, when nobody is acting and some are waiting: call the highest, and any hidden above."""
        visible = next((place for place, one in enumerate(table.waiting) if not one.hidden), 0)
        return replace(table, lined_up=tuple(one.id for one in table.waiting[: visible + 1]))


class Order(Way):
    by_the_cards = True

    def queue(self, table: Table) -> list[Combatant]:
        return table.waiting

    def check_act(self, table: Table, one: Combatant, asker: Viewer) -> None:
        if not asker.gm:
            raise Illegal(f"It is not {one.shown}'s turn yet. Only the GM can let someone act early.")


class Chaos(Way):
    face_down = True

    def check_act(self, table: Table, one: Combatant, asker: Viewer) -> None:
        clash = [each for each in self.queue(table) if not each.hidden]
        if clash and not one.hidden and one is not clash[0]:
            raise Illegal(f"The clash comes first: {listed(map(asker.calls, clash))} must act before that.")

    def act(self, table: Table, one: Combatant, asker: Viewer) -> Table:
        ended = [] if one.hidden else table.stack(hidden=False)
        return begin(finish(table, ended + (table.stack(hidden=True) if asker.gm else [])), one)

    def prompt(self, table: Table) -> Table:
        left = {one.id for one in table.waiting}
        return table.noting(Event("still-to-act", named(one for one in table.present if one.id in left)))


class Interrupt(Way):
    def check_act(self, table: Table, one: Combatant, asker: Viewer) -> None:
        rival = self._rival(table, one)
        if rival and rival.group != one.group and not table.outranks(one, rival):
            mine, theirs = (numeral(table.values[each.id]) for each in (one, rival))
            raise Illegal(
                f"{asker.calls(one)} ({mine}) cannot interrupt {asker.calls(rival)} ({theirs}): "
                "that takes a higher value. Wait for the turn to end."
            )

    def act(self, table: Table, one: Combatant, asker: Viewer) -> Table:
        rival = self._rival(table, one)
        # A group's members follow one another.
        if rival and rival.group == one.group and rival.hidden == one.hidden:
            table = finish(table, [rival])
        return begin(table, one)

    def _rival(self, table: Table, one: Combatant) -> Combatant | None:
        rival = Viewer(gm=one.hidden).up(table)
        return rival if rival and rival.id in table.values else None


WAYS: dict[WayName, Way] = {"order": Order(), "chaos": Chaos(), "interrupt": Interrupt()}


def way_of(table: Table) -> Way:
    return WAYS[table.settings.way]


def awaited(table: Table, *, hidden: bool) -> list[Combatant]:
    """Those whose real cards must be entered before play goes on. Face down, only a clash asks for cards."""
    missing = [one for one in table.cardless if not one.done and (hidden or not one.hidden)]
    if not missing or not way_of(table).face_down:
        return missing
    # A clash with the hidden looks like an ordinary turn, whose card the GM needs too.
    secret_clash = hidden and any(one.hidden and one.id in table.in_line for one in table.waiting)
    return [one for one in missing if one.id in table.in_line or (secret_clash and one.id in table.acting)]


def clashing(table: Table, viewer: Viewer) -> list[Combatant]:
    """Those in the clash, highest first, for as long as any of them has yet to finish."""
    if not (table.lined_up and way_of(table).face_down):
        return []
    members = [one for one in table.order if one.id in table.in_line and viewer.sees(table, one)]
    return members if any(not (one.done or one.out) for one in members) else []


def turned_up(table: Table, viewer: Viewer) -> set[str]:
    """The groups whose card everyone has been shown."""
    if not way_of(table).face_down:
        return set(table.groups)
    return {
        one.group
        for one in table.present
        if (one.done or one.id in table.acting or one.id in table.in_line) and viewer.sees(table, one)
    }
