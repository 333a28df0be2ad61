"""Moves for effects and concentration."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from upcard import limits
from upcard.errors import Forbidden, Illegal, TooLate
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.now import now_of
from upcard.rules.creatures.wounds import Changes, change_maximum, with_changes
from upcard.rules.effects.adding import (
    effect_of,
    raised_by,
    require_space,
    until_of,
    with_effects,
    without_immunities,
)
from upcard.rules.effects.concentration import (
    begin_concentration,
    concentration_save,
    lose_concentration,
    require_may_concentrate,
)
from upcard.rules.effects.effect import Effect, Until
from upcard.rules.effects.modifiers import Duration, Rider
from upcard.rules.effects.typed import Meaning, meaning_of
from upcard.rules.events.families import ConcentrationEvent, EffectEvent, Event, about
from upcard.rules.moves.move import Move, Several, Who
from upcard.rules.rolls.results import Cause
from upcard.rules.rounds.turns import end_effects
from upcard.rules.spells.casters import spell_dc
from upcard.rules.spells.spell import find_spell
from upcard.rules.table import Table
from upcard.rules.terms import CONCENTRATING, Ability
from upcard.rules.viewer import Viewer
from upcard.text.cleaning import fold, one_line

Lasts = Literal["removed", "start", "end", "rounds", "turns", "round-end", "save"]


def require_concentrating(table: Table, one: Combatant, asker: Viewer) -> None:
    if not any(each.concentration for each in _known(table, one, asker)):
        raise TooLate(f"{asker.calls(one)} is not concentrating.")


def _known(table: Table, one: Combatant, asker: Viewer) -> list[Effect]:
    return [each for each in table.effects_on.get(one.id, ()) if asker.gm or not each.secret]


@dataclass(frozen=True)
class AddEffect(Move):
    """Put a condition, a spell, something such as "ac+2" or any other text on these combatants.

    It lasts as its text or its spell says, or else `until` it is removed, the start or end of the next turn
    of `whose`, so many `rounds` or whole "turns" of theirs, or the round's end. With no `whose`, each
    bearer's own turns count. Until "save", or with a `save` or `dc`, the bearer repeats the save as each of
    its turns ends.
    """

    who: Several
    text: str
    until: Lasts | None = None
    whose: Who | None = None
    rounds: int = 1
    save: Ability | None = None
    dc: int | None = None
    secret: bool = False
    lasting: bool = False
    """A long rest does not end it."""
    tied_to: Who | None = None
    """It ends with this one's concentration."""
    by: Who | None = None
    """Who caused it. If the spell takes concentration, they begin to concentrate on it."""
    anyway: bool = False
    """A condition lands on the immune too."""

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        meaning = meaning_of(self.text, table.settings.edition)
        limits.within("The number of rounds", self.rounds, 1, limits.ROUNDS)
        limits.within("A DC", self.dc, 0, limits.DC)
        if self.secret and not asker.gm:
            raise Forbidden("Only the GM can make an effect secret.")
        if self.whose:
            asker.find(table, self.whose)
        if self.tied_to:
            require_concentrating(table, asker.find(table, self.tied_to, away=True), asker)
        who = asker.own_all(table, self.who, away=True)
        for one in who:
            require_space(table, one, asker)
        casters = who if meaning.concentrating_on is not None else []
        if self.by and asker.find(table, self.by, away=True) and self._begins(table, meaning, asker):
            casters = [asker.own(table, self.by, away=True)]
        for one in casters:
            if self.secret and one.played:
                raise Illegal(
                    "A party member's concentration cannot be secret: their player makes the saves."
                )
            require_may_concentrate(table, one, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        meaning, who = meaning_of(self.text, table.settings.edition), list(dict.fromkeys(self.who))
        if meaning.concentrating_on is not None:
            for id in who:
                table = self._concentrate(table, id, meaning.text, meaning, asker, rng)
            return table
        if self.by and self._begins(table, meaning, asker):
            table = self._concentrate(
                table, self.by, f"{CONCENTRATING} on {meaning.name}", meaning, asker, rng
            )
        held = self._concentration(table, meaning, asker)
        if held and held.name == meaning.name and meaning.spell:
            meaning = meaning_of(self.text, table.settings.edition, held.steps)
        cause, new, events = self._cause(table, meaning, held, asker), list[Effect](), list[Event]()
        for one in (table.by_id[id] for id in who if id in table.by_id):  # the last spell's summons are gone
            rider: Rider | None = self._rider(meaning)
            if rider and rider.on == "self" and held:  # its caster has it as part of the concentration
                rider = None if one.id == held.on else replace(rider, modifiers=())
            if rider and not self.anyway:
                rider, immune = without_immunities(now_of(table, one, secrets=asker.gm), rider, one)
                events += immune
            if rider:
                effect = effect_of(table, rider, one, cause, asker, rng)
                until = self._until(table, rider, one, asker) if self.until or self.whose else effect.until
                new.append(
                    replace(effect, text=meaning.text, name=meaning.name, until=until, lasting=self.lasting)
                )
        if new:
            bearers = about(table.by_id[each.on] for each in new)
            events.insert(
                0, EffectEvent("effect-began", *bearers, meaning.text, tuple(each.id for each in new))
            )
        return with_effects(table, new).with_events(*events)

    def _concentrate(
        self, table: Table, who: str, text: str, meaning: Meaning, asker: Viewer, rng: Random
    ) -> Table:
        if who not in table.by_id:
            return table
        one = table.by_id[who]
        table = begin_concentration(table, one, text, Cause(dc=self.dc, secret=self.secret), asker, rng)
        if who not in table.by_id:
            return table
        effect = replace(table.effects[-1], lasting=self.lasting)
        if meaning.concentrating_on is not None and (self.until or meaning.rider.duration):
            effect = replace(effect, until=self._until(table, self._rider(meaning), one, asker))
        return with_effects(table, [effect])

    def _concentration(self, table: Table, meaning: Meaning, asker: Viewer) -> Effect | None:
        """The one that it is tied to. With no caster named, that is the only one on its spell."""
        seen = (
            each for one in table.combatants if asker.sees(table, one) for each in _known(table, one, asker)
        )
        held = [each for each in seen if each.concentration]
        if self.tied_to:
            return next((each for each in held if each.on == self.tied_to), None)
        held = [
            each
            for each in held
            if meaning.spell and each.name == meaning.name and self.by in (None, each.on)
        ]
        return held[0] if len(held) == 1 and (self.by or meaning.rider.on != "self") else None

    def _begins(self, table: Table, meaning: Meaning, asker: Viewer) -> bool:
        return bool(meaning.spell and meaning.spell.concentration) and not self._concentration(
            table, meaning, asker
        )

    def _cause(self, table: Table, meaning: Meaning, held: Effect | None, asker: Viewer) -> Cause:
        by = table.by_id.get(held.on if held else self.by or "")
        dcs = (self.dc, held and held.dc, by and meaning.spell and spell_dc(table, by))
        dc = next((each for each in dcs if isinstance(each, int)), None)
        return Cause(
            by.id if by else None,
            meaning.name,
            self.save or meaning.save,
            dc,
            magic=bool(meaning.spell),
            steps=held.steps if held else 0,
            tied=bool(held),
            secret=self.secret,
        )

    def _rider(self, meaning: Meaning) -> Rider:
        rider = meaning.rider
        has_its_own = meaning.save or any(each.save for each in rider.modifiers)
        if (
            self.until == "save"
            or (self.save not in (None, meaning.save))
            or ((self.save or self.dc) and not has_its_own)
        ):
            rider = replace(rider, repeats=True, save=self.save or rider.save)
        if self.until in (None, "save"):
            return rider
        count = self.rounds if self.until in ("rounds", "turns") else 1
        return replace(rider, duration=None if self.until == "removed" else Duration(self.until, count))

    def _until(self, table: Table, rider: Rider, bearer: Combatant, asker: Viewer) -> Until | None:
        whose = table.by_id.get(self.whose or "", bearer)
        return until_of(table, rider.duration, whose, asker) if rider.duration else None


@dataclass(frozen=True)
class EndEffect(Move):
    """Take one effect off each of these: the oldest with this text, or the one with the id in `effect`."""

    who: Several
    text: str = ""
    effect: str | None = None

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        if not self._ending(table, asker):
            raise TooLate("That effect has already ended.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        ending = self._ending(table, asker)
        ids = {each.id for each in ending}
        waiting = tuple(each for each in table.reminders if not (each.landing and each.landing.effect in ids))
        after, changes = end_effects(replace(table, reminders=waiting), ending), []
        for who in (each.on for each in ending):
            if by := raised_by(after.effects_on.get(who, ())) - raised_by(table.effects_on[who]):
                change_maximum(lowered := Changes(table.by_id[who]), by)
                changes.append(lowered)
        return with_changes(after, changes)

    def _ending(self, table: Table, asker: Viewer) -> list[Effect]:
        def is_meant(each: Effect) -> bool:
            return (
                each.id == self.effect
                if self.effect
                else fold(self.text) in (fold(each.text), fold(each.name or each.text))
            )

        borne = (_known(table, one, asker) for one in asker.own_all(table, self.who, away=True))
        return [found for effects in borne if (found := next(filter(is_meant, effects), None))]


@dataclass(frozen=True)
class Concentrate(Move):
    """Concentrate on a spell, which ends any other. It is put `on` these, and ends with the concentration.

    It lasts as long as the spell does, or for `rounds`.
    With a `save` or `dc`, those it is on repeat the save after each turn.
    With `anyway`, it is put on those who are immune too.
    """

    who: Who
    spell: str = ""
    on: Several = ()
    rounds: int | None = None
    save: Ability | None = None
    dc: int | None = None
    secret: bool = False
    anyway: bool = False

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        self._on_caster(table).check(table, asker)
        limits.within("A DC", self.dc, 0, limits.DC)
        meaning = meaning_of(one_line(self.spell) or CONCENTRATING, table.settings.edition)
        if (
            self.on and meaning.concentrating_on is not None
        ):  # the targets would only be marked as concentrating
            raise Illegal("Name the spell, as in “Bless”.")
        for one in (asker.find(table, who, away=True) for who in self.on):
            require_space(table, one, asker)
            if one.side == "foe" and not asker.gm:
                raise Forbidden("Only the GM can put a spell on a foe.")
            if not (asker.plays(one) or all(each.helps for each in meaning.rider.modifiers)):
                raise Forbidden(f"Only the GM can put that on {one.shown}.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        own = self._on_caster(table)
        table = own.play(table, asker, rng)
        if self.on and self.who in table.by_id:
            table = replace(own, who=self.on, text=self.spell, save=self.save, tied_to=self.who).play(
                table, asker, rng
            )
        return table

    def _on_caster(self, table: Table) -> AddEffect:
        spell = find_spell(self.spell, table.settings.edition)
        text = (
            f"{CONCENTRATING} on {spell.name if spell else self.spell}"
            if one_line(self.spell)
            else CONCENTRATING
        )
        own = AddEffect((self.who,), text, dc=self.dc, secret=self.secret, anyway=self.anyway)
        return (
            own if self.rounds is None else replace(own, until="rounds", whose=self.who, rounds=self.rounds)
        )


@dataclass(frozen=True)
class ConcentrationSave(Move):
    """Say whether concentration was kept. If not, it ends with all that is tied to it."""

    who: Who
    kept: bool

    for_players = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        require_concentrating(table, one, asker)
        if self.kept and not concentration_save(table, one.id):
            raise TooLate("That save has already been made.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        if not self.kept:
            return lose_concentration(table, {self.who})
        one = table.by_id[self.who]
        first = concentration_save(table, one.id)
        return replace(
            table, reminders=tuple(each for each in table.reminders if each is not first)
        ).with_events(ConcentrationEvent("concentration-kept", *about([one])))
