"""The layout of the data, as one numbered step for each format. A new database takes every step.

A step that has been released never changes. Each has `upgrade_store` for the database, and `upgrade_table`
for a table's JSON. Stored tables stay as they were written, and are upgraded whenever they are read.
They leave out those of a combatant's fields that have their default, so changing one needs a step.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from upcard.store.connection import FORMAT, NOBODY, Connection
from upcard.store.errors import StoreError
from upcard.store.migrations import format_2, format_3

STEPS = {2: format_2, 3: format_3}
"""By the format that each leads to."""


def migrate(store: Connection, back_up: Callable[[], None]) -> None:
    """All of it happens or none, and once, however many processes start together."""
    with store.writing(NOBODY):
        if (found := store.format()) == FORMAT:
            return
        if found:
            back_up()
        for format, step in STEPS.items():
            if format > found:
                step.upgrade_store(store)
        store.set_format(FORMAT)
    if found == 1:
        with suppress(StoreError):
            store.run("VACUUM")  # copying has doubled the file


def upgraded(table: Any, written_in: int) -> Any:
    """A table's JSON as it would be today. What is no table is left for decoding to refuse."""
    try:
        for format, step in STEPS.items():
            table = step.upgrade_table(table) if format > written_in else table
    except (AttributeError, KeyError, TypeError):
        return None
    return table
