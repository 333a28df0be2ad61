"""One row of a list as an entry."""

import re
from contextlib import suppress

from upcard.cards.bonus import Draw, drawing
from upcard.errors import Unreadable
from upcard.monsters import LEGENDARY_ACTIONS
from upcard.roster import cells, grammar
from upcard.roster.context import Context
from upcard.roster.counts import ROLLED, how_many
from upcard.roster.found import Found
from upcard.roster.lists.ambiguous import Record
from upcard.roster.lists.traits import with_level_and_traits
from upcard.roster.markdown import linked, unmarked
from upcard.roster.typed import as_lair
from upcard.rules.creatures.entry import Entry, Side
from upcard.text.cleaning import fold


def read_row(record: Record, written_bonus: str, place: str, context: Context) -> Found:
    name, hidden = re.subn(r"(?i) ?\(hidden\)", "", record.get("name", "")[:500])
    row = _Row({**record, "name": name})
    bonus, marked = cells.bonus(written_bonus)
    for field in ("dex_modifier", "dex_score", "dex"):
        if bonus is None and row.plain(field) and cells.dexterity(row[field], score=True) is None:
            raise Unreadable(f"{row.quoted(field)} is not a Dexterity. Write it like 14 or +2.")
    name, written_count = row.name_and_count(context)
    count, notes = how_many(written_count, context.rng)
    legendary = row["legendary"]
    hp, ac, wave = cells.whole(row["hp"]), cells.armour_class(row["ac"]), cells.whole(row["wave"])
    entry = Entry(
        name or place.capitalize(),
        bonus,
        row.draw(marked),
        hp=hp or None,
        ac=ac,
        count=count,
        side=row.side(),
        hidden=row.flag("hidden") or bool(hidden),
        surprised=row.flag("surprised"),
        legendary=LEGENDARY_ACTIONS if cells.yes(legendary) else cells.whole(legendary) or 0,
        wave=wave if wave and wave > 1 else None,
    )
    notes += tuple(
        f"{row.quoted(field)} in {place} is not a number, so it is not used for {what}."
        for field, number, what in (
            ("hp", hp, "hit points"),
            ("ac", ac, "AC"),
            ("wave", wave, "a wave's round"),
        )
        if row.plain(field) and number is None
    )
    entry = as_lair(entry)
    found = Found(
        entry,
        notes=notes,
        where=context.where(place),
        look_for=(*linked(row["name"]), entry.name),
        zeros=("legendary",) if row.plain("legendary") and cells.yes(legendary) is False else (),
    )
    return with_level_and_traits(found, record, place)


class _Row:
    """One row's cells. A column that the list lacks is empty."""

    def __init__(self, record: Record) -> None:
        self.record = record

    def __getitem__(self, field: str) -> str:
        return self.record.get(field, "")

    def plain(self, field: str) -> str:
        return cells.plain(self[field])

    def quoted(self, field: str) -> str:
        return cells.quoted(self[field])

    def flag(self, field: str) -> bool:
        if (answer := cells.yes(self[field])) is None and fold(self[field][:40]) != field:
            raise Unreadable(f"{self.quoted(field)} under {field} is not yes or no.")
        return answer is not False

    def draw(self, marked: Draw | None) -> Draw | None:
        """None if the row leaves it blank."""
        if (draw := cells.draw(self["advantage"])) is None:
            raise Unreadable(f"{self.quoted('advantage')} under advantage is not yes, no or dis.")
        draws = {marked, draw, "disadvantage" if self.flag("disadvantage") else None}
        if draws <= {None, "plain"} and not self.plain("advantage"):
            return None
        return drawing("advantage" in draws, "disadvantage" in draws)

    def side(self) -> Side | None:
        answers = {
            field: cells.yes(self[field]) for field in ("is_party", "is_ally", "is_foe") if self.plain(field)
        }
        if answers.get("is_party") or answers.get("is_ally"):
            return "party" if answers.get("is_party") else "ally"
        if named := next(
            filter(None, (cells.side(self[field]) for field in ("side", "kind", "is_party", "player"))), None
        ):
            return named
        if answers.get("is_foe") or answers.get("is_party") is False:
            return "foe"
        # Whoever has a player is a hero, even one called Raven.
        player = self.plain("player")
        return "party" if player and cells.yes(player) is None else None

    def name_and_count(self, context: Context) -> tuple[str, str]:
        """How many is in a column of its own, or else may be with the name: "Goblin x3"."""
        name = unmarked(self["name"][:500])
        if written := self.plain("count").strip("x× "):
            if (number := cells.whole(written)) is None and not re.fullmatch(ROLLED, written):
                raise Unreadable(f"{self.quoted('count')} under count is not a whole number.")
            return name, written if number is None else str(number)
        if len(name) < 60 and re.search(r"^\d|[x×(] ?\d", name) and not context.bestiary.find(name):
            with suppress(Unreadable):
                said = grammar.parse(name, context.bestiary)
                sure = (
                    re.search(r" [x×] ?\d|^\d+ ?[x×] ", name)
                    or linked(self["name"])
                    or context.bestiary.find(said.get("name", ""))
                )
                if said.keys() == {"name", "count"} and sure:
                    return said["name"], said["count"]
        return name, "1"
