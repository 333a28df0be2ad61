"""What a host's process holds beside the server's own state, and its hourly upkeep."""

import asyncio
import logging
import time
from contextlib import closing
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
                await asyncio.to_thread(self.tidy, db)
            except StoreError:
                _log.warning("The database could not be tidied. The next try is in an hour.")
            await asyncio.sleep(UPKEEP_SECONDS)

    def tidy(self, like: Database) -> None:
        with closing(like.again()) as db:
            gms.tidy(db)
            with db.writing():
                if db.recall("term") != (self.term or 0):
                    db.remember("term", self.term or 0)
                    db.remember("term since", int(time.time()))
                shown_days = (time.time() - db.recall("term since")) / 86_400
            # Nobody loses anything to a term that they had no chance to see.
            if self.term and shown_days >= self.term and (gone := gms.expire(db, self.term)):
                _log.info("GMs deleted after %d days without play: %d.", self.term, gone)
