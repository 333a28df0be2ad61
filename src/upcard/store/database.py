"""Opening the data file, and changing it so that a change is either on disk or never happened."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from upcard.rules.errors import UpcardError
from upcard.store.schema import APPLICATION_ID, MIGRATIONS

PATIENCE = 10.0
"""Seconds to wait for another process to finish its move."""


class StoreError(UpcardError):
    """The data file cannot be read or written."""


class Damaged(StoreError):
    """The data file does not hold what Upcard wrote."""


def data_file() -> Path:
    if home := os.environ.get("UPCARD_HOME"):
        return Path(home).expanduser() / "upcard.db"
    from platformdirs import user_data_path

    return user_data_path("upcard", appauthor=False) / "upcard.db"


def copy_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-copy")


class Database:
    """One connection, for one thread."""

    def __init__(self, path: Path | None = None, *, create: bool = True, patience: float = PATIENCE) -> None:
        """Without `create`, a missing file reads as an empty one and stays missing."""
        self.path = path or data_file()
        self._depth = 0
        with explained(self.path):
            on_disk = self.path.exists()
            if on_disk and self.path.stat().st_size < 2 and copy_of(self.path).exists():
                raise self.damaged()  # SQLite takes a file that was cut off to nothing for a new one
            if create and not on_disk:
                # It holds the keys and the GM's secrets.
                self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self.path.touch(mode=0o600)
            self._file = self.path.stat() if create or on_disk else None
            where = self.path if self._file else ":memory:"
            self._connection = sqlite3.connect(where, timeout=patience, isolation_level=None)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *parameters: object) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def run_for_each(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        with explained(self.path):
            self._connection.executemany(sql, rows)

    def one(self, sql: str, *parameters: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.run(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and alone among processes. It nests; the outermost commits."""
        nested = self._depth > 0
        if nested:
            self._require_transaction()
        self.run("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
        self._depth += 1
        try:
            yield
            self._require_transaction()
            if not nested:
                self._require_same_file()
            self.run("RELEASE part" if nested else "COMMIT")
        except BaseException:
            with suppress(StoreError):
                for statement in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                    self.run(statement)
            raise
        finally:
            self._depth -= 1

    def recall(self, name: str) -> Any:
        return self.one("SELECT value FROM remembered WHERE name = ?", name)

    def remember(self, name: str, value: int | str) -> None:
        self.run("INSERT OR REPLACE INTO remembered VALUES (?, ?)", name, value)

    def back_up(self, to: Path) -> None:
        with explained(self.path), closing(sqlite3.connect(to)) as copy:
            self._connection.backup(copy)

    def damaged(self) -> StoreError:
        return _refusal(self.path, sqlite3.SQLITE_CORRUPT)

    def _require_transaction(self) -> None:
        if not self._connection.in_transaction:  # a full disk makes SQLite give up the whole
            raise _refusal(self.path, sqlite3.SQLITE_FULL)

    def _require_same_file(self) -> None:
        """SQLite would gladly go on writing to a file that nobody will ever open again."""
        with suppress(OSError):
            if not self._file or os.path.samestat(self._file, self.path.stat()):
                return
        raise StoreError(
            f"The data file {self.path} has been moved, replaced or put out of reach, so nothing changed. "
            "Put it back, or start Upcard again."
        )

    def _prepare(self) -> None:
        version = self._version()
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self.run(f"PRAGMA {pragma}")
        if version < len(MIGRATIONS):
            with self.writing():
                for migration in MIGRATIONS[self._version() :]:  # another process may have got there first
                    for statement in migration.split(";\n"):
                        self.run(statement)
                self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")
        # This switch does not wait for other processes, and whichever opens the file next will make it.
        with suppress(StoreError):
            self.run("PRAGMA journal_mode = WAL")

    def _version(self) -> int:
        [(application, version, used)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if (application != APPLICATION_ID or version < 1) if used else (application or version):
            raise self.damaged()
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The data file {self.path} was made by a newer Upcard. Update Upcard to open it."
            )
        return int(version)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what goes wrong with the data file into one line that names the way out."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"Upcard cannot use {path.parent} ({error.strerror}). "
            "Mend that, or set UPCARD_HOME to another folder."
        ) from error
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's complaint may quote the damage
        raise _refusal(path, getattr(error, "sqlite_errorcode", 0) & 0xFF) from error


def _refusal(path: Path, code: int) -> StoreError:
    match code:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            cause, way_out = "is locked by another program", "Close that program and try again"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            cause, way_out = "is on a disk that is full or failing", "Free some space and try again"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            cause = "or its folder is read-only or off limits"
            way_out = "Make the folder and all in it writable, or set UPCARD_HOME to another folder"
        case _:
            way_out = "Move it aside to start afresh, then import any table you have exported"
            with suppress(OSError):
                when = datetime.fromtimestamp(copy_of(path).stat().st_mtime)
                way_out = f"To go back to the copy of {when:%Y-%m-%d %H:%M}, start Upcard with --recover"
            return Damaged(
                f"The data file {path} is damaged or is not Upcard's, and is left as it is. {way_out}."
            )
    return StoreError(f"The data file {path} {cause}, so nothing changed. {way_out}.")
