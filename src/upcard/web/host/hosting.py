"""What a host's process holds beside the server's own state, and its hourly upkeep."""

import asyncio
import logging
from dataclasses import dataclass

from upcard.play import Database, StoreError, gms
from upcard.web.host.fairness import Fairness
from upcard.web.host.metrics import Metrics

UPKEEP_SECONDS = 3600

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hosting:
    fairness: Fairness
    metrics: Metrics
    workers: int
    """How many heavy jobs of each kind run at once."""
    term: int | None
    """Days without play after which a GM's things are deleted. With none, nothing ever is."""

    async def keep_up(self, db: Database) -> None:
        while True:
            try:
                await asyncio.to_thread(self._tidy, db)
            except StoreError:
                _log.warning("The database could not be tidied. The next try is in an hour.")
            await asyncio.sleep(UPKEEP_SECONDS)

    def _tidy(self, like: Database) -> None:
        with like.again() as db:
            gms.tidy(db)
            if self.term and (gone := gms.expire(db, self.term)):
                _log.info("GMs deleted after %d days without play: %d.", self.term, gone)
