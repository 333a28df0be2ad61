"""Moves that give a creature another form, and its own again."""

from dataclasses import dataclass, replace
from random import Random
from textwrap import shorten

from upcard import limits
from upcard.errors import Illegal, TooLate, Unknown
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.entry import Entry
from upcard.rules.creatures.health import Health
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.wounds import Changes, grant_temporary, with_changes
from upcard.rules.effects.adding import require_space
from upcard.rules.effects.effect import Effect, Form, Shifting
from upcard.rules.events.families import EffectEvent, about, effect_began
from upcard.rules.lineup.joining import new_id
from upcard.rules.moves.move import Move, Who
from upcard.rules.rounds.turns import end_effects
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer

_NAMES: dict[Shifting, str] = {"wild-shape": "Wild Shape", "polymorph": "Polymorph", "other": "Form"}


@dataclass(frozen=True)
class Become(Move):
    """Take another creature's AC and monster card, and keep card, place, seat and effects.

    It is `by` the spell that waits for a form, or else by Wild Shape, which in 2024 needs the druid's
    `level`. By "other", as for a shapechanger, it keeps its own hit points.
    """

    who: Who
    form: Entry
    by: Shifting | None = None
    level: int | None = None

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        limits.within("A level", self.level, 1, limits.LEVEL)
        if one.out or one.health.down:
            raise Illegal(f"{one.label} is in no state to take another form.")
        if self.form.hp is None and self.form.ac is None:
            raise Unknown(
                f"No monster is called {self.form.name}. Give its figures, as in: {self.form.name} ac12 hp30"
            )
        if not _shaping(table, one):
            require_space(table, one, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        one, block = table.by_id[self.who], self.form.stat_block
        shaping = _shaping(table, one)
        effect = shaping[-1] if shaping else None
        by = self.by or usual_shifting(table, one)
        if not effect or by != usual_shifting(table, one):
            effect = Effect(new_id(rng), one.id, "", name=_NAMES[by], magic=by == "polymorph")
        table = end_effects(table, [each for each in shaping if each.id != effect.id])

        # In 2024 a form gives temporary hit points, and only Polymorph ends with them.
        modern, level = table.settings.edition == 2024, self.level or one.level
        own = by != "other" and self.form.hp and (not modern or effect.name == "Polymorph")
        # In 2024 they start spent and are then granted, which logs the change that a reversal needs.
        health = Health(self.form.hp, lost=(self.form.hp or 0) * modern) if own else None
        form = Form(self.form.name, by, self.form.ac, block.id if block else None, health, modern)
        text = shorten(f"{effect.name}: {form.name}", limits.NAME, placeholder="…")
        effect = replace(effect, text=text, form=form, modifiers=())
        changes = Changes(replace(one, level=level), [effect], events=[effect_began(one, effect)])
        table = with_changes(table.with_more_stat_blocks([block]), [changes])
        if not modern or by == "other":
            return table
        if not (gained := level if by == "wild-shape" else self.form.hp):
            return table.with_events(EffectEvent("level-unknown", *about([one]), effect.name))
        grant_temporary(table, changes := Changes(table.by_id[one.id]), gained)
        return with_changes(table, [changes])


def usual_shifting(table: Table, one: Combatant) -> Shifting:
    last = next(reversed(_shaping(table, one)), None)
    if last and last.form:
        return last.form.by
    return "polymorph" if last and last.magic else "wild-shape"


def _shaping(table: Table, one: Combatant) -> list[Effect]:
    """Its form, and any effect that waits for one."""
    return [it for it in table.effects_on.get(one.id, ()) if it.form or it.needs_form]


@dataclass(frozen=True)
class Revert(Move):
    """Go back to one's own form."""

    who: Who

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        if not now_of(table, one, secrets=asker.gm).form:
            raise TooLate(f"{asker.calls(one)} is in no other form.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        return end_effects(table, [each for each in table.effects_on[self.who] if each.form])
