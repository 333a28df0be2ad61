from pathlib import Path  # OLD

from upcard.store import backups
from upcard.store.restoring import check

__all__ = ["check", "recover", "refresh"]


def refresh(path: Path) -> None:
    backups.make_if_due(path)


def recover(path: Path) -> Path | None:
    from upcard.store import files, restoring

    return restoring.restore(path, files.backups_of(path)[0]).aside if restoring.trouble_with(path) else None
