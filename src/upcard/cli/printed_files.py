"""Saving what is printed: one file, an archive or a folder of pictures."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from upcard import printing
from upcard.cli.display.output import console
from upcard.cli.files import Unwritable, check_free, write_new
from upcard.printing import Job


def save(job: Job, output: Path | None, force: bool) -> str:
    """Check every name before the work starts, then do it. Says where it went."""
    names = printing.file_names(job)
    output = output or Path(names[0] if len(names) == 1 else f"upcard-{job.what}")
    ending = output.suffix.lower()
    if not os.path.isdir(output) and (ending == ".zip" or len(names) == 1):
        check_free(output, force=force)
        files = _render(job)
        write_new(output, printing.zipped(files) if ending == ".zip" else files[names[0]], force=force)
        return str(output)
    folder = output.with_suffix("") if ending in (".png", ".svg") and not os.path.isdir(output) else output
    if os.path.isdir(folder):
        _require_unmixed(folder, names)
        for name in names:
            check_free(folder / name, force=force)
    elif os.path.lexists(folder):
        raise Unwritable(
            f"These {len(names):,} pictures need a folder, but {folder} is a file. Choose another name."
        )
    else:
        check_free(folder, force=False)
    files = _render(job)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Unwritable(f"Cannot make {folder}: {error.strerror}. Choose another name or folder.") from None
    for name, data in files.items():
        write_new(folder / name, data, force=force)
    return f"{len(names):,} files in {folder}" if len(names) > 1 else str(folder / names[0])


def _require_unmixed(folder: Path, names: Sequence[str]) -> None:
    """What is left of an earlier, different deck would go to the card printer with this one."""
    kinds = {re.sub(r"\d+", "0", name) for name in names}
    others = sorted({path.name for path in folder.glob("*")} - {*names})
    if older := [name for name in others if re.sub(r"\d+", "0", name) in kinds]:
        raise Unwritable(
            f"{folder} holds pictures of another set, such as {older[0]}. Delete them, or use another folder."
        )


def _render(job: Job) -> dict[str, bytes]:
    if not sys.stderr.isatty():
        return printing.render(job)
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("Drawing", total=None)
        return printing.render(
            job, lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
        )
