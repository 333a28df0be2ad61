"""GMs and their keys. A laptop has one GM, and a host has many, who each reach only their own things."""

import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime

from upcard import limits
from upcard.errors import Illegal, Unknown
from upcard.play import backups
from upcard.store import deleted, gms, history, keys
from upcard.store import usage as usages
from upcard.store.backups import dumps, making
from upcard.store.changes import Watcher
from upcard.store.connection import OWNER
from upcard.store.database import PATIENCE, Database, Limits
from upcard.store.errors import Overtaken, StoreError, Unconfirmed
from upcard.store.gms import create
from upcard.store.host_file import host_file
from upcard.store.key import Key
from upcard.store.keys import gm_key
from upcard.store.locks import not_being_served
from upcard.store.tables import GONE
from upcard.store.usage import Totals, Usage, totals
from upcard.text.writing import counted

__all__ = [
    "GONE", "Limits", "Overtaken", "Totals", "Unconfirmed", "Usage", "Watcher", "all_usage", "change_key",
    "create", "delete", "expire", "gm_key", "host_file", "is_reachable", "move_to_postgres", "open_host",
    "remove", "restore_dump", "tidy", "totals", "usage",
]  # fmt: skip


def open_host(url: str | None, *, limits: Limits | None = None, patience: float = PATIENCE) -> Database:
    """A host's data, in PostgreSQL or else in the data file. It reaches nobody's things until given a key."""
    try:
        path = None if url else host_file()
        db = Database(path, patience=patience, limits=limits or Limits(), url=url or None)
    except ImportError as error:
        raise StoreError("PostgreSQL needs Upcard's host extra. Install upcard[host].") from error
    if not url and not db.recall("hosted"):
        db.remember("hosted", 1)
    return db


def is_reachable(db: Database) -> bool:
    try:
        return bool(db.one("SELECT 1 FROM gms LIMIT 1"))
    except StoreError:
        return False


def change_key(db: Database) -> Key:
    """Every screen and program that has the old key is shut out. The tables' links stay."""
    with db.writing():
        history.touch(db)
        return keys.change_gm_key(db)


def delete(db: Database) -> None:
    """Delete a host's GM with all that they have, for good."""
    if not db.limits:
        raise Illegal(f"On your own computer, delete the folder {db.path.parent} to delete everything.")
    deleted.erase_everything(db)
    gms.delete(db)


def usage(db: Database) -> Usage:
    if (found := usages.of_one(db)) is None:
        raise Unknown(f"There is no GM {db.gm}.")
    return found


def all_usage(db: Database, most: int) -> list[Usage]:
    """Those who keep the most come first."""
    limits.within("The number of GMs", most, 1, 1_000_000)
    return usages.biggest(db, most)


def remove(db: Database, id: int) -> None:
    """The operator's way to delete a GM, for good."""
    if not OWNER < id < 2**62:
        raise Unknown(f"There is no GM {id}.")
    usage(db.of_gm(id))
    delete(db.of_gm(id))


def expire(db: Database, days: int) -> int:
    """Delete the GMs who have changed nothing for this many days, and give their number."""
    limits.within("A term in days", days, 1, 100_000)
    since, gone = int(time.time()) - days * 86_400, 0
    for theirs in map(db.of_gm, gms.unused_since(db, since)):
        with theirs.writing():  # they may have come back just now, or another process may have been quicker
            if (found := usages.of_one(theirs)) and found.last_played < since:
                gms.delete(theirs)
                gone += 1
    return gone


def tidy(db: Database) -> None:
    """Forget what GMs deleted too long ago to bring back, in the backups too."""
    deleted.forget_expired(db)
    if db.url:
        dumps.keep_to_term(db)
    else:
        making.keep_to_term(db.path)


def restore_dump(url: str, dump: Iterator[bytes], *, yes: bool) -> str:
    """Go back to these lines of pg_dump's, and say what was lost. Without `yes`, say so and refuse."""
    with closing(open_host(url)) as db:
        outcome = dumps.restore(db, dump, only_try=not yes)
    when = f"{datetime.fromtimestamp(outcome.at):%Y-%m-%d %H:%M}"
    said = "Lost: whatever was played or changed after that"
    said += f", and {counted(outcome.gms_lost, 'GM')} who started since." if outcome.gms_lost else "."
    if outcome.blind:
        said += " This database has no later keys to keep, so the links are those in the dump."
    if not yes:
        raise Illegal(f"That goes back to {when}. {said} To go ahead, add --yes.")
    return f"The host has gone back to {when}. {said}"


def move_to_postgres(url: str) -> int:
    """Copy all of a host's GMs from the data file, which stays as it is, and give their number."""
    if not (path := host_file()).exists():
        raise Illegal(f"There is no data file at {path}. Set UPCARD_HOME to the host's folder.")
    with not_being_served(path, "move its data"), closing(open_host(None)) as source:
        backups.check(source)
        with closing(open_host(url)) as target:
            return gms.copy_all(source, target)
