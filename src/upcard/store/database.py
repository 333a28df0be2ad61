"""Opening the data file, and changing it so that a change is either on disk or never happened."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from upcard.rules.errors import UpcardError
from upcard.store.schema import APPLICATION_ID, MIGRATIONS

PATIENCE = 10.0
"""Seconds to wait for another process to finish its move."""


class StoreError(UpcardError):
    """The data file cannot be read or written."""


def data_file() -> Path:
    if home := os.environ.get("UPCARD_HOME"):
        return Path(home).expanduser() / "upcard.db"
    from platformdirs import user_data_path

    return user_data_path("upcard", appauthor=False) / "upcard.db"


class Database:
    """One connection, for one thread."""

    def __init__(self, path: Path | None = None, *, create: bool = True) -> None:
        """Without `create`, a missing file reads as an empty one and stays missing."""
        self.path = path or data_file()
        self._depth = 0
        with self._explained():
            on_disk = self.path.exists()
            if create and not on_disk:
                # It holds the keys and the GM's secrets.
                self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self.path.touch(mode=0o600)
            where = self.path if create or on_disk else ":memory:"
            self._connection = sqlite3.connect(where, timeout=PATIENCE, isolation_level=None)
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
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def one(self, sql: str, *parameters: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.run(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and alone among processes. It nests; the outermost commits."""
        nested = self._depth > 0
        if nested and not self._connection.in_transaction:  # a full disk makes SQLite give up the whole
            raise StoreError(f"Upcard could not write to {self.path}, so nothing changed. Try again.")
        self.run("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
        self._depth += 1
        try:
            yield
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

    def damaged(self) -> StoreError:
        return StoreError(
            f"The data file {self.path} is damaged or is not Upcard's, and is left as it is. "
            "Move it aside to start afresh, then import any table you have exported."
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
        if used and application != APPLICATION_ID:
            raise self.damaged()
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The data file {self.path} was made by a newer Upcard. Update Upcard to open it."
            )
        return int(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Upcard cannot use {self.path.parent} ({error.strerror}). "
                "Mend that, or set UPCARD_HOME to another folder."
            ) from error
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            raise self._explain(getattr(error, "sqlite_errorcode", 0) & 0xFF) from error

    def _explain(self, code: int) -> StoreError:
        match code:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                cause, way_out = "is locked by another program", "Close that program and try again"
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                cause, way_out = "is on a disk that is full or failing", "Free some space and try again"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause = "or its folder is read-only or off limits"
                way_out = "Mend its permissions, or set UPCARD_HOME to another folder"
            case _:
                return self.damaged()
        return StoreError(f"The data file {self.path} {cause}, so nothing changed. {way_out}.")
