"""Gathering the licence of everything that a download holds."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from environments import HERE, ROOT

_LEGAL = re.compile(r"licen[sc]e|copying|notice|sbom", re.IGNORECASE)


def gather(python: Path, held: set[str], into: Path) -> None:
    """`held` names the files that were taken from the environment in `python`."""
    shutil.copytree(HERE / "licences", into)
    for name in ("LICENSE", "NOTICE"):
        shutil.copyfile(ROOT / name, into / f"Upcard {name}.txt")
    for package, folder, texts in (*_from_conda(python, held), *_from_pip(python, held)):
        if not texts:
            sys.exit(f"The download holds {package}, which came with no licence.")
        for text in texts:
            copy = into / package / text.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)


def _from_conda(python: Path, held: set[str]) -> Iterator[tuple[str, Path, list[Path]]]:
    for record in (python / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if held.intersection(package["files"]):
            folder = Path(package["extracted_package_dir"]) / "info/licenses"
            texts = [file for file in folder.rglob("*") if file.is_file()]
            if not texts:  # as with SQLite, which is in the public domain
                folder, texts = folder.parent, [folder.with_name("about.json")]
            yield f"{package['name']}-{package['version']}", folder, texts


def _from_pip(python: Path, held: set[str]) -> Iterator[tuple[str, Path, list[Path]]]:
    for folder in python.glob("**/site-packages/*.dist-info"):
        package = next(iter(distributions(name=folder.name.partition("-")[0], path=[str(folder.parent)])))
        files = {(folder.parent / file).relative_to(python).as_posix() for file in package.files}
        if files & held and package.name != "upcard":
            texts = [
                f for f in folder.rglob("*") if f.is_file() and _LEGAL.search(str(f.relative_to(folder)))
            ]
            yield f"{package.name}-{package.version}", folder, texts
