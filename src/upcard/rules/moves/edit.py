"""The move that corrects a combatant."""

from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import Any, Literal

from upcard.cards.bonus import Bonus, Draw
from upcard.errors import Forbidden, Illegal
from upcard.rules.creatures.combatant import Combatant
from upcard.rules.creatures.editing import edit_events, require_players_bonus, with_figures
from upcard.rules.creatures.entry import Entry, Side
from upcard.rules.creatures.figures import FIGURES, Emblem, creature_type
from upcard.rules.creatures.stat_block import StatBlock
from upcard.rules.effects.notation import modifiers_in
from upcard.rules.lineup.joining import new_id
from upcard.rules.moves.move import Move, Who, player_of
from upcard.rules.rounds.drawing import reread
from upcard.rules.table import Table
from upcard.rules.viewer import Viewer
from upcard.text.cleaning import clean, fold, one_line

PLAYERS_OWN = frozenset({"name", "bonus", "draw", "hp", "ac", "emblem", "picture", "traits", "level"})
"""What players may change about their own characters."""


def players_own(entry: Entry) -> Entry:
    """As much of an entry as a player may bring."""
    return Entry(**{field: getattr(entry, field) for field in (*PLAYERS_OWN, "lacks", "class_emblem")})


@dataclass(frozen=True)
class Edit(Move):
    """Correct a combatant. What is left out stays; what is in `clear` goes. An empty alias shows the name.

    In a fight, a party member who is moved to the foes is only turned, until it ends.
    A new bonus rereads the same card. A new way of drawing counts from the next draw.
    """

    who: Who
    name: str | None = None
    bonus: Bonus | None = None
    draw: Draw | None = None
    hp: int | None = None
    """The maximum."""
    ac: int | None = None
    alias: str | None = None
    notes: str | None = None
    legendary: int | None = None
    side: Side | None = None
    kept_in: bool | None = None
    emblem: Emblem | None = None
    picture: str | None = None
    stat_block: StatBlock | None = None
    clear: tuple[Literal["hp", "ac", "emblem", "picture", "stat_block", "level", "lair_of"], ...] = ()
    traits: str | None = None
    """What always counts for it, such as "resist fire, evasion"."""
    level: int | None = None
    lair_of: Who | None = None
    """For a lair, whose it is."""

    for_players = True
    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        one = asker.own(table, self.who, away=True)
        if not asker.gm:
            if one.side != "party" or not self._given().keys() <= PLAYERS_OWN:
                raise Forbidden("Only the GM can change that.")
            require_same_draw(table, one, self.bonus, self.draw)
            if self.name and fold(self.name) != fold(one.name):
                require_free_name(table, self.name, asker)
        if self.lair_of and not (one.lair and not asker.find(table, self.lair_of, away=True).lair):
            raise Illegal("Only a lair belongs to a monster.")
        if table.round and one.side == "party" and self.side == "ally":
            raise Illegal(
                f"{one.label} would leave the table with the fight. Make that change between fights."
            )
        new = self._edited(table, one)
        if new.side == "party" and (new.hidden or new.alias or new.wave):
            raise Illegal("A party member cannot be hidden, in a wave or shown under another name.")

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        was = table.by_id[self.who]
        new = self._edited(table, was)
        if self.stat_block:
            table = table.with_more_stat_blocks([self.stat_block])
        mates = [one for one in table.groups.get(was.group, []) if one is not was]
        if mates and new.side != was.side and "party" in (new.side, was.side):
            new = replace(new, group=new_id(rng))
        # Monsters of a kind that share a card share its bonus.
        alike = [one for one in mates if one.name == was.name and new.group == was.group]
        shared = [replace(c, bonus=self.bonus or c.bonus, draw=self.draw or c.draw) for c in alike]
        table = reread(table.with_changed([new, *shared]), [was, *alike], rng)
        return table.with_events(*edit_events(was, new, player_of(was, asker)))

    def _given(self) -> dict[str, Any]:
        given = {
            field: it for field, it in vars(self).items() if it is not None and field not in ("who", "clear")
        }
        return given | dict.fromkeys(self.clear)

    def _edited(self, table: Table, one: Combatant) -> Combatant:
        given = self._given()
        if self.traits is not None:
            given["traits"] = modifiers_in(self.traits)
        new = with_figures(one, {field: it for field, it in given.items() if field in FIGURES})
        if "stat_block" in given:
            block = given["stat_block"]
            emblem = new.emblem or (creature_type(block.type) if block and not new.hero else None)
            new = replace(new, stat_block=block and block.id, emblem=emblem)
        alias = one.alias if self.alias is None else clean(self.alias) if one_line(self.alias) else None
        side, turned = self.side or one.side, one.turned
        if table.round and one.side == "party" and self.side:
            side, turned = "party", self.side == "foe"
        return replace(
            new,
            alias=alias,
            number=one.number if (alias or new.name) == (one.alias or one.name) else None,
            letter=one.letter if new.name == one.name else "",
            side=side,
            turned=turned,
            lair_of=given.get("lair_of", one.lair_of),
            away=one.away and (side == "party" or bool(one.wave)),
        )


@dataclass(frozen=True)
class EditEach(Move):
    """The GM's corrections to all of a kind, none of whom changes sides. One by one, hundreds are slow."""

    edits: tuple[Edit, ...]

    changes_names = True

    def check(self, table: Table, asker: Viewer) -> None:
        for edit in self.edits:
            edit.check(table, asker)

    def play(self, table: Table, asker: Viewer, rng: Random) -> Table:
        were = [table.by_id[edit.who] for edit in self.edits]
        new = [edit._edited(table, was) for edit, was in zip(self.edits, were, strict=True)]
        table = table.with_more_stat_blocks(edit.stat_block for edit in self.edits)
        table = reread(table.with_changed(new), were, rng)
        told = (edit_events(was, one, player_of(was, asker)) for was, one in zip(were, new, strict=True))
        return table.with_events(*chain.from_iterable(told))


def require_free_name(table: Table, name: str, asker: Viewer) -> None:
    """Namesakes are numbered, so a player who took another's name would rename them too."""
    for one in table.combatants:
        called = (fold(one.shown), fold(one.alias or one.name))
        if asker.sees(table, one) and not asker.plays(one) and fold(name) in called:
            raise Forbidden(f"{one.shown} is already at the table. Use another name.")


def require_same_draw(table: Table, one: Combatant, bonus: Bonus | None, draw: Draw | None) -> None:
    """What a player may do to their own bonus."""
    if (table.round or one.group in table.held) and (
        bonus not in (None, one.bonus) or draw not in (None, one.draw)
    ):
        raise Forbidden("Once cards are out, only the GM can change a bonus.")
    require_players_bonus(None if bonus == one.bonus else bonus)
