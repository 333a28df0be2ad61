"""What one viewer knows of each combatant."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

import msgspec

from upcard.caching import cached_property
from upcard.cards.bonus import Draw
from upcard.cards.dealing import Drawer
from upcard.cards.order import Count
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.entry import Side
from upcard.rules.creatures.figures import Emblem
from upcard.rules.creatures.health import Word
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.uses import LEGENDARY, uses
from upcard.rules.effects.concentration import concentration_save
from upcard.rules.effects.effect import Effect
from upcard.rules.effects.modifiers import Modifier
from upcard.rules.effects.notation import describe, write_modifier
from upcard.rules.rounds.drawing import drawer_of
from upcard.rules.rounds.order import awaited, turned_up, way_of
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING
from upcard.rules.viewer import Viewer
from upcard.text.cleaning import fold
from upcard.text.writing import counted
from upcard.views.dice import what_applies

State = Literal["waiting", "acting", "paused", "done", "out"]


# Structs, since making and comparing dataclasses of so many fields would be most of a view's cost.
class EffectView(msgspec.Struct, frozen=True):
    id: str
    text: str
    until: str | None
    condition: str | None = None
    concentration: bool = False
    spell: str = ""
    """What is concentrated on."""
    secret: bool = False
    lasting: bool = False
    tied_to: str | None = None
    """The name of the one whose concentration it lasts for."""
    name: str = ""
    """The spell or action that it is known as."""
    does: str = ""
    """What it does besides its condition."""
    by: str | None = None
    """The name of whoever caused it."""
    save: str = ""
    """For the GM, the save that ends it, or the DC to escape it."""


class Row(msgspec.Struct, gc=False):
    """One combatant. Whatever the viewer may not know is null."""

    id: str
    name: str
    kind: str
    """Its name without the mark: the "Goblin" of "Goblin 2"."""
    mark: str
    side: Side
    state: State
    done: bool
    dealt: bool
    """It has a card or a fixed count."""
    needs_card: bool
    """The table waits for its card."""
    face_up: bool
    """How its card lies on the table."""
    undrawn: bool = False
    """Its card waits for it to draw by hand."""
    later: bool = False
    """It has put off its turn, and has yet to step in."""
    emblem: Emblem = "unknown"
    picture: str | None = None
    group: str | None = None
    """The id of the first of those who share its card."""
    owner: str | None = None
    """The id of the party member whose companion it is."""
    swarm: bool = False
    lair: bool = False
    health: Word | None = None
    effects: tuple[EffectView, ...] = ()
    conditions: tuple[str, ...] = ()
    """Those in force, in lower case."""
    rolls: dict[str, str] | None = None
    """What applies to its attacks, damage and saves."""
    form: str | None = None
    turned: bool = False
    fled: bool = False
    value: float | None = None
    fixed: Count | None = None
    card: int | None = None
    let_go: int | None = None
    let_go_value: int | None = None
    rolled: int | None = None
    swapped: bool | None = None
    draw_cause: str | None = None
    """The conditions that changed how its card was drawn."""
    bonus: str | None = None
    draw: Draw | None = None
    range: str | None = None
    surprised: bool | None = None
    hp: int | None = None
    max_hp: int | None = None
    max_change: int | None = None
    """What Aid or a drain has done to the maximum."""
    temp_hp: int | None = None
    damage: int | None = None
    ac: int | None = None
    """As it is now."""
    usual_ac: int | None = None
    usual_hp: int | None = None
    """Its own figures, whatever its effects and its form."""
    level: int | None = None
    traits: str | None = None
    death_saves: tuple[int, int] | None = None
    """Successes and failures, for a hero at 0 hit points."""
    save_dc: int | None = None
    stat_block: str | None = None
    """The id of its monster card."""
    alias: str | None = None
    hidden: bool | None = None
    wave: int | None = None
    kept_in: bool | None = None
    legendary: tuple[int, int] | None = None
    """How many legendary actions are left, out of how many."""
    uses: dict[str, tuple[int, int]] | None = None
    """Likewise, for all that it can spend."""
    notes: str | None = None


class Rows:
    """Builds one viewer's rows, with what they all need worked out once."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer
        self.up = viewer.up(table)
        self.face_down = way_of(table).face_down
        self.turned_up = turned_up(table, viewer)
        self.awaited = {one.id for one in awaited(table, hidden=viewer.gm)} if table.round else set()
        self._firsts: dict[str, str | None] = {}
        self._drawers: dict[str, Drawer] = {}
        self.plays = {one.id: one for one in viewer.seat_plays(table)} if viewer.owns else {}
        self.own_groups = {one.group for one in self.plays.values() if not one.away}

    def _first_of_group(self, one: Combatant) -> str | None:
        """Of those who are seen to share its card, if there are several."""
        if one.away or len(members := self.table.groups[one.group]) == 1:
            return None
        if one.group not in self._firsts:
            seen = [each for each in members if self.viewer.sees(self.table, each)]
            self._firsts[one.group] = seen[0].id if len(seen) > 1 else None
        return self._firsts[one.group]

    def row(self, one: Combatant) -> Row:
        table, viewer = self.table, self.viewer
        row = Row(
            id=one.id,
            name=viewer.calls(one),
            kind=viewer.kind_of(one),
            mark=one.mark if viewer.gm else str(one.number or ""),
            side=one.side,
            state=self._state(one),
            done=one.done,
            dealt=one.id in table.values,
            needs_card=one.id in self.awaited,
            face_up=self._face_up(one),
            undrawn=one.group in table.undrawn and not (one.away or one.out),
            later=one.id in table.later and one.id not in table.acting,
            group=self._first_of_group(one),
            owner=one.owner,
            swarm=one.swarm > 0,
            turned=one.turned,
            fled=one.fled,
        )
        self._add_face(row, one)
        self._add_card(row, one)
        if not table.settings.cards_only:
            self._add_health(row, one)
        if viewer.gm:
            row.alias, row.hidden, row.wave = one.shown if one.alias else None, one.hidden, one.wave
        return row

    def _state(self, one: Combatant) -> State:
        if turn := self.table.acting.get(one.id):
            return "acting" if self.up and turn.who == self.up.id else "paused"
        return "out" if one.out else "done" if one.done else "waiting"

    def _face_up(self, one: Combatant) -> bool:
        return one.group in self.turned_up if self.face_down else not one.done

    @cached_property
    def _undisguised(self) -> dict[str, Combatant]:
        """The first of each name that the viewer sees."""
        seen = (one for one in reversed(self.table.present) if self.viewer.sees(self.table, one))
        return {fold(one.name): one for one in seen if not one.alias}

    def _add_face(self, row: Row, one: Combatant) -> None:
        if one.alias and not self.viewer.gm:
            # It looks like any real one of that name, or it would stand out among them.
            if not (real := self._undisguised.get(fold(one.alias))):
                return
            one = real
        # Whether a foe has hit points is no secret, but its count is while it lies face down.
        row.lair = one.lair and (self.viewer.gm or one.group in self.turned_up)
        row.emblem = one.emblem or ("lair" if row.lair else "shield" if one.hero else "unknown")
        row.picture = one.picture

    def _add_card(self, row: Row, one: Combatant) -> None:
        table, viewer = self.table, self.viewer
        leader = one if one.away else table.leader(one)
        known = viewer.gm or one.side == "party" or (one.id in self.plays and leader.id in self.plays)
        if row.dealt and (viewer.gm or one.group in self.turned_up or one.group in self.own_groups):
            row.value, row.fixed = table.values[one.id], leader.fixed
            if known and (hand := table.held.get(one.group)):
                row.card, row.rolled, row.swapped, row.draw_cause = (
                    hand.card,
                    hand.rolled,
                    hand.swapped,
                    hand.cause,
                )
                if hand.let_go is not None:
                    row.let_go, row.let_go_value = (
                        hand.let_go,
                        hand.value_of(hand.let_go, table.settings.deck, leader.bonus),
                    )
        if known:
            if not (drawer := self._drawers.get(leader.id)):  # it looks at the whole group
                drawer = self._drawers[leader.id] = drawer_of(table, leader)
            row.bonus, row.draw, row.surprised = str(leader.bonus), drawer.draw, one.surprised
            row.range = table.settings.deck.range(drawer.bonus.flat - drawer.penalty)

    def _add_health(self, row: Row, one: Combatant) -> None:
        table, viewer = self.table, self.viewer
        now = now_of(table, one, secrets=viewer.gm)
        health, known = now.health, viewer.gm or one.side == "party" or one.id in self.plays
        row.health = health.word
        if effects := table.effects_on.get(one.id):
            row.effects = tuple(self._effect(each) for each in effects if viewer.gm or not each.secret)
            row.form = now.form.form.name if now.form and now.form.form else None
        if now.conditions:
            seen = now if known or not one.traits else now_of(table, replace(one, traits=()), secrets=False)
            row.conditions = tuple(sorted(each.lower() for each in seen.conditions - {CONCENTRATING}))
        if known:
            row.hp, row.max_hp, row.temp_hp = health.current, health.maximum, health.temporary
            row.damage, row.ac, row.level = health.lost, now.ac, one.level
            row.usual_ac, row.usual_hp = one.ac, one.hp
            row.max_change = (one.health.maximum or 0) + one.halved - (one.hp or 0)
            if health.down and one.hero:
                row.death_saves = (health.successes, health.failures)
            if now.concentrating and (save := concentration_save(table, one.id)):
                row.save_dc = save.amount
            if row.effects or one.traits:
                row.rolls, row.traits = (
                    what_applies(now.modifiers),
                    ", ".join(map(write_modifier, one.traits)),
                )
        if viewer.gm or (one.id in self.plays and (row.form or one.owner) and not one.alias):
            row.stat_block = now.block.id if now.block else None
        if viewer.gm:
            row.notes, row.kept_in, row.uses = one.notes, one.kept_in, uses(table, one, now)
            row.legendary = row.uses.get(LEGENDARY)

    def _effect(self, effect: Effect) -> EffectView:
        viewer, caster = self.viewer, self.table.by_id.get(effect.tied_to or "")
        borne = self.table.effects_on.get(effect.tied_to or "", ())
        known = viewer.gm or any(each.concentration and not each.secret for each in borne)
        tied_to = viewer.calls(caster) if caster and known and viewer.sees(self.table, caster) else None
        by = self.table.by_id.get(effect.by or "") if known or not effect.tied_to else None
        until = self._until(effect) or (
            "a save is made" if effect.save else "hurt" if effect.until_hurt else None
        )
        return EffectView(
            effect.id,
            effect.text,
            until,
            effect.condition,
            effect.concentration,
            effect.spell,
            effect.secret,
            effect.lasting,
            tied_to,
            effect.name if not effect.concentration else "",
            _does(effect.modifiers, viewer.gm),
            viewer.calls(by) if by and by.id != effect.on and viewer.sees(self.table, by) else None,
            _way_out(effect) if viewer.gm else "",
        )

    def _until(self, effect: Effect) -> str | None:
        until, table = effect.until, self.table
        if not until:
            return None
        whose = table.by_id.get(until.whose or "")
        if (minutes := round(until.round - table.round, -1) // 10) > 2:
            left = counted(round(minutes / 60), "hour") if minutes >= 90 else counted(minutes, "minute")
            return f"{left} have passed"
        if whose and self.viewer.sees(table, whose):
            return f"the {until.edge} of {self.viewer.calls(whose)}'s turn in round {until.round}"
        # Players cannot tell one timed to a hidden turn from one timed to someone who has left.
        return f"the end of round {until.round}" if self.viewer.gm or not until.whose else None


def _way_out(effect: Effect) -> str:
    save = effect.save
    ways = (
        save
        and " ".join(
            filter(None, [(save.ability or "").title(), "save", f"DC {save.dc}" if save.dc else ""])
        ),
        effect.escape is not None and f"escape DC {effect.escape}",
        not save and effect.dc is not None and effect.magic and f"DC {effect.dc}",
    )
    return ", ".join(each for each in ways if each)


@lru_cache(maxsize=1024)
def _does(modifiers: tuple[Modifier, ...], with_dcs: bool) -> str:
    return describe(each if with_dcs else replace(each, dc=None) for each in modifiers)
