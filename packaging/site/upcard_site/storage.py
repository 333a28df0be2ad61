"""Changing the data file that data-file.js keeps, and hearing of other tabs' changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from upcard.play import Database, StoreError
from upcard.store.changes import Changed, Watched, versions

T = TypeVar("T")
_REPORT_AFTER = 0.02
_REFUSALS = {
    "full": "This browser has no room left for Upcard, so nothing changed. "
    "Free some space on this device, and try again.",
    "lost": "This browser has erased Upcard's data, or will not store it, so nothing changed. "
    "Reload the page.",
}


async def catch_up(file: Any) -> None:
    if refusal := _REFUSALS.get(await file.catchUp()):
        raise StoreError(refusal)


async def change(file: Any, job: Callable[[], T], drafted: Callable[[], object] = lambda: None) -> T:
    """The job's result, once all that it wrote is stored. If another's change comes first, it is redone."""
    while True:
        outcome: asyncio.Future[T] = asyncio.Future()
        file.beginDraft()
        try:
            outcome.set_result(job())
        except Exception as error:  # a refusal is written down too, so that a copy of the move gets the same
            outcome.set_exception(error)
            outcome.exception()  # or it is logged if this turns out not to count
        finally:
            draft = file.endDraft()
            drafted()
        stored = await file.commit(draft)
        if stored == "done":
            return outcome.result()
        if refusal := _REFUSALS.get(stored):
            raise StoreError(refusal)
        await catch_up(file)


class Storage:
    """The application's writer and watcher."""

    def __init__(self, file: Any, db: Database) -> None:
        self._file, self._db, self._turn = file, db, asyncio.Lock()
        self._report: Callable[[], None] = lambda: None

    async def run(self, job: Callable[[Database], T]) -> T:
        async with self._turn:
            try:
                return await change(self._file, partial(self._checked, job), self._forget_draft)
            finally:  # a move shows itself, and need not wait for this
                asyncio.get_running_loop().call_later(_REPORT_AFTER, self._report)

    def start(self, watched: Watched, changed: Changed) -> None:
        self._report = lambda: changed(versions(self._db, watched()))

    async def refresh(self) -> None:
        with suppress(StoreError):  # whoever moves next is told what is wrong
            await catch_up(self._file)
            self._report()

    def _checked(self, job: Callable[[Database], T]) -> T:
        self._db.connection.format()  # a newer Upcard may have had the file while this tab slept
        return job(self._db)

    def _forget_draft(self) -> None:
        """Until SQLite next reads, it has the draft cached, and could take it for another tab's commit."""
        self._db.run("PRAGMA schema_version")
