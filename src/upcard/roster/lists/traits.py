"""The columns of a list that hold a level and traits."""

from dataclasses import replace

from upcard import limits
from upcard.roster import cells
from upcard.roster.found import Found
from upcard.roster.lists.ambiguous import Record
from upcard.roster.traits import DEFENSES, Traits
from upcard.rules.creatures.emblems import emblem_of_class
from upcard.text.cleaning import fold


def with_level_and_traits(found: Found, record: Record, place: str) -> Found:
    """An empty cell says nothing, and "none" says that there are none."""
    traits = Traits()
    for kind in DEFENSES:
        if fold((cell := record.get(kind, ""))[:40]) in ("none", "no"):
            traits.add(kind)
        elif cells.plain(cell):
            traits.add_written(kind, cell.replace("\n", ";"))
    if cells.plain(cell := record.get("conditions", "")):
        traits.add_conditions(cell.replace("\n", ";"))
    notes = traits.notes
    if cells.plain(cell := record.get("evasion", "")):
        if (answer := cells.yes(cell)) is None and fold(cell[:40]) != "evasion":
            notes.append(f"{cells.quoted(cell)} in {place} is not yes or no, so it is not used for Evasion.")
        else:
            traits.add("evasion")
            traits.evades = answer is not False
    # A monster's "level" beside its challenge is some other measure.
    cell = "" if cells.plain(record.get("cr", "")) else record.get("level", "")
    if (level := cells.level(cell) if cell else None) is None and cells.plain(cell):
        notes.append(
            f"{cells.quoted(cell)} in {place} is not a level from 1 to {limits.LEVEL}, so it is not used."
        )
    if level or traits.stated:
        found = replace(found, entry=replace(found.entry, level=level, **traits.fields))
    if emblem := emblem_of_class(f"{record.get('class', '')} {cell}"):
        found = replace(found, entry=replace(found.entry, class_emblem=emblem))
    return found.with_notes(*notes)
