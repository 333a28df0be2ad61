"""A spare copy of the data file, which the server keeps, and the way back to it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from upcard.store import history
from upcard.store.database import Damaged, Database, StoreError, copy_of, explained


def check(db: Database) -> None:
    """Look through the whole file, since a move reads only a few pages of it."""
    if db.one("PRAGMA integrity_check(1)") != "ok":
        raise db.damaged()
    for id in history.versions(db):
        history.load(db, id)


def refresh(path: Path) -> None:
    """Copy the file if it is sound. If that fails, the last copy stays: play must not depend on it."""
    draft = path.with_name(f".upcard-draft-{os.getpid()}")
    with suppress(StoreError), explained(path):
        try:
            with Database(path, create=False) as db:
                check(db)
                if not db.one("SELECT 1 FROM log"):  # an empty file must never replace a year of play
                    return
                draft.touch(mode=0o600)
                db.back_up(draft)
            draft.replace(copy_of(path))
        finally:
            for left in path.parent.glob(".upcard-draft-*"):  # also what a killed server left
                left.unlink()


def recover(path: Path) -> Path | None:
    """If the file is damaged, put the copy in its place, and give the folder that it was moved to."""
    try:
        with Database(path, create=False) as db:
            check(db)
        return None
    except Damaged:
        if not copy_of(path).exists():
            raise
    aside, draft = (
        path.with_name(time.strftime("damaged-%Y%m%d-%H%M%S")),
        path.with_name(".upcard-draft-recovered"),
    )
    with explained(path):
        shutil.copy(copy_of(path), draft)
        aside.mkdir(mode=0o700)
        for name in (f"{path.name}-wal", f"{path.name}-shm", path.name):  # its log must not reach the copy
            with suppress(FileNotFoundError):
                path.with_name(name).replace(aside / name)
        draft.replace(path)
    return aside
