"""What one viewer knows of a table. A view is built up from what may be known; nothing is struck out."""

from dataclasses import dataclass, replace
from typing import Literal

from upcard.rules.bonus import Draw
from upcard.rules.combatant import Combatant
from upcard.rules.dealing import disputes, way_of_drawing
from upcard.rules.effects import Effect
from upcard.rules.entry import Count, Side
from upcard.rules.health import Word
from upcard.rules.settings import Settings
from upcard.rules.table import Offer, Table
from upcard.rules.viewer import GM, Viewer
from upcard.rules.ways import clashing, turned_up, way_of

State = Literal["waiting", "acting", "paused", "done", "out"]


@dataclass(frozen=True)
class EffectView:
    text: str
    until: str | None


# Nobody changes a row once it is made, but freezing so many fields would be most of a view's cost.
@dataclass(slots=True, unsafe_hash=True)
class Row:
    """One combatant. Whatever the viewer may not know is null."""

    id: str
    name: str
    side: Side
    state: State
    done: bool
    dealt: bool
    """It has a card or a fixed count."""
    face_up: bool
    """How its card lies on the table."""
    group: str | None = None
    """The id of the first of those who share its card."""
    swarm: bool = False
    health: Word | None = None
    effects: tuple[EffectView, ...] = ()
    value: float | None = None
    fixed: Count | None = None
    card: int | None = None
    let_go: int | None = None
    rolled: int | None = None
    swapped: bool | None = None
    bonus: str | None = None
    draw: Draw | None = None
    range: str | None = None
    surprised: bool | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    damage: int | None = None
    ac: int | None = None
    death_saves: tuple[int, int] | None = None
    """Successes and failures, for a party member at 0 hit points."""
    save_dc: int | None = None
    alias: str | None = None
    hidden: bool | None = None
    legendary: tuple[int, int] | None = None
    """How many legendary actions are left, out of how many."""
    notes: str | None = None


@dataclass(frozen=True)
class View:
    settings: Settings
    round: int
    """0 between fights."""
    up: str | None
    up_id: str | None
    next: str | None
    next_id: str | None
    complete: bool
    """Everyone is done, and the table waits for the new round."""
    combatants: tuple[Row, ...]
    away: tuple[Row, ...] = ()
    clash: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    stock: int | None = None
    disputes: tuple[tuple[str, str], ...] = ()
    """Pairs of ids who claim one real card."""
    lingering: tuple[str, ...] = ()
    """Effects that players have seen end, but which last through the hidden turn that is up."""
    news: tuple[str, ...] = ()


def view(table: Table, viewer: Viewer = GM) -> View:
    look = _Look(table, viewer)
    seen = [c for c in (table.present if way_of(table).face_down else table.order) if viewer.sees(table, c)]
    up, following = look.up, _next(table, viewer)
    common = View(
        settings=table.settings,
        round=table.round,
        up=viewer.calls(up) if up else None,
        up_id=up.id if up else None,
        next=viewer.calls(following) if following else None,
        next_id=following.id if following else None,
        complete=table.round > 0 and all(one.done or one.out for one in seen),
        combatants=tuple(map(look.row, seen)),
        away=tuple(look.row(one) for one in table.combatants if one.away),
        clash=tuple(one.id for one in clashing(table, viewer)),
        offers=tuple(
            o for o in table.offers if all(viewer.sees(table, table.by_id[c]) for c in (o.by, o.to))
        ),
    )
    if not viewer.gm:
        return common
    return replace(
        common,
        stock=table.settings.deck.size - len({hand.card for hand in table.hands}) - len(table.spares),
        disputes=tuple(
            (table.groups[a.group][0].id, table.groups[b.group][0].id) for a, b in disputes(table)
        ),
        lingering=_lingering(table),
        news=table.news,
    )


def own_rows(table: Table, viewer: Viewer) -> tuple[Row, ...]:
    """The rows of a player's own combatants: all that their view adds to what every player knows."""
    look = _Look(table, viewer)
    return tuple(look.row(one) for one in table.combatants if viewer.plays(one))


class _Look:
    """One viewer's look at a table, with what all its rows need worked out once."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer
        self.up = viewer.up(table)
        self.face_down = way_of(table).face_down
        self.turned_up = turned_up(table, viewer)
        self.seen_members: dict[str, list[Combatant]] = {}
        for one in table.present:
            if viewer.sees(table, one):
                self.seen_members.setdefault(one.group, []).append(one)
        self.own_groups = {one.group for one in table.present if viewer.plays(one)}
        self.effects: dict[str, list[Effect]] = {}
        for effect in table.effects:
            self.effects.setdefault(effect.on, []).append(effect)

    def row(self, one: Combatant) -> Row:
        table, viewer = self.table, self.viewer
        members = [] if one.away else self.seen_members[one.group]
        leader = one if one.away else table.leader(one)
        row = Row(
            id=one.id,
            name=viewer.calls(one),
            side=one.side,
            state=self._state(one),
            done=one.done,
            dealt=one.id in table.values,
            face_up=one.group in self.turned_up if self.face_down else not one.done,
            group=members[0].id if len(members) > 1 else None,
            swarm=one.swarm > 0,
            health=one.health.word,
        )
        if effects := self.effects.get(one.id, ()):
            row.effects = tuple(EffectView(each.text, self._until(each)) for each in effects)
        open_book = viewer.gm or one.side == "party"
        if row.dealt and (one.group in self.turned_up or one.group in self.own_groups):
            row.value, row.fixed = table.values[one.id], leader.fixed
            if open_book and (hand := table.held.get(one.group)):
                row.card, row.let_go = hand.card, hand.let_go
                row.rolled, row.swapped = hand.rolled, hand.swapped
        if open_book:
            health = one.health
            row.bonus, row.draw = str(leader.bonus), way_of_drawing(table, leader)
            row.range = table.settings.deck.range(leader.bonus.flat)
            row.hp, row.max_hp, row.temp_hp = health.current, health.maximum, health.temporary
            row.damage, row.ac, row.surprised = health.lost, one.ac, one.surprised
            if health.down and one.side == "party":
                row.death_saves = (health.successes, health.failures)
            if one.save_dc and any(each.concentration for each in effects):
                row.save_dc = one.save_dc
        if viewer.gm:
            row.alias, row.hidden, row.notes = one.shown if one.alias else None, one.hidden, one.notes
            if one.legendary:
                row.legendary = (one.legendary - one.legendary_spent, one.legendary)
        return row

    def _state(self, one: Combatant) -> State:
        if one.id in self.table.acting:
            return "acting" if one is self.up else "paused"
        return "out" if one.out else "done" if one.done else "waiting"

    def _until(self, effect: Effect) -> str | None:
        until, table = effect.until, self.table
        if not until:
            return None
        whose = table.by_id.get(until.whose or "")
        if whose and self.viewer.sees(table, whose):
            return f"the {until.edge} of {self.viewer.calls(whose)}'s turn in round {until.round}"
        # Players cannot tell one timed to a hidden turn from one timed to someone who has left.
        return f"the end of round {until.round}" if self.viewer.gm or not until.whose else None


def _next(table: Table, viewer: Viewer) -> Combatant | None:
    """Who will be up once the present turn ends, where that is known."""
    if not table.round or any(viewer.sees(table, one) and not one.done for one in table.cardless):
        return None
    queue = [one for one in way_of(table).queue(table) if viewer.sees(table, one)]
    visible = table.stack(hidden=False)
    hidden = table.stack(hidden=True) if viewer.gm else []
    if len(hidden) == 1 and visible:
        due = next((one for one in queue if one.hidden and table.outranks(one, visible[0])), None)
        return due or visible[-1]
    under_way = visible + hidden
    return under_way[-2] if len(under_way) > 1 else next(iter(queue), None)


def _lingering(table: Table) -> tuple[str, ...]:
    if not any(table.acting[one.id].picked for one in table.stack(hidden=True)):
        return ()
    just_begun = [table.acting[one.id] for one in table.stack(hidden=False) if table.acting[one.id].picked]
    lapsed = [effect for turn in just_begun for effect in turn.lapsed if effect.on in table.by_id]
    return tuple(f"{table.by_id[effect.on].label}: {effect.text}" for effect in lapsed)
