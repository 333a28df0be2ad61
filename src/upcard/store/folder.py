"""Which folder holds the data."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from upcard.store.errors import StoreError

_STORE_PYTHON = "PythonSoftwareFoundation.Python."


def data_folder() -> Path:
    if home := os.environ.get("UPCARD_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    usual = user_data_path("upcard", appauthor=False)
    return on_windows(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def on_windows(usual: Path, home: Path, python: str) -> Path:
    """What the Microsoft Store's Python writes under AppData goes to a private folder, deleted with it.

    So its data is kept outside AppData, and from then on every Upcard on the computer uses that.
    """
    safe = home / ".upcard"
    if safe.exists():
        return safe
    from_store = _STORE_PYTHON in python
    if usual.exists():  # the Store's Python sees its private folder here
        return _copied(usual, safe) if from_store else usual
    if private := list(usual.parent.glob(f"Packages/{_STORE_PYTHON}*/LocalCache/Local/upcard")):
        return _copied(max(private, key=lambda folder: folder.stat().st_mtime), safe)
    return safe if from_store else usual


def _copied(old: Path, new: Path) -> Path:
    """The new folder appears whole or not at all. The old one is left as it is."""
    try:
        with TemporaryDirectory(prefix=".upcard-", dir=new.parent) as folder:
            draft = Path(folder) / "data"
            # Only the contents: the private folder's attributes, such as encryption, should not follow.
            shutil.copytree(old, draft, False, shutil.ignore_patterns("*.lock", "*-shm"), shutil.copyfile)
            draft.rename(new)
    except OSError as error:
        if not new.exists():  # or another Upcard has just done it
            raise StoreError(
                f"Upcard cannot copy its data from {old} to {new}, where it is safe from Python being "
                "uninstalled. Close any other Upcard, check that the disk has room, and try again."
            ) from error
    return new
