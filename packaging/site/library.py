"""All the Python that the site runs, as two bundles: what the first fight needs, and the rest."""

import json
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from environments import ROOT, run

HERE = Path(__file__).parent
PYODIDE = HERE / "node_modules/pyodide"
PURE = (
    "anyio", "defusedxml", "idna", "jinja2", "markupsafe", "pypdf", "pyyaml", "starlette",
    "typing_extensions",
)  # fmt: skip
"""These are copied from this environment. Two of them have a compiled part, and work without it."""
COMPILED = ("msgspec", "python-calamine")
_UNUSED = (
    "_pyrepl", "unittest", "pydoc.py", "pdb.py", "doctest.py", "upcard/bot", "upcard/cli",
    "upcard/web/server",
)  # fmt: skip


def gather(library: Path, wheels: Path, licences: Path) -> None:
    with ZipFile(PYODIDE / "python_stdlib.zip") as standard:
        standard.extractall(library)
    for wheel in _wheels(wheels):
        with ZipFile(wheel) as archive:
            archive.extractall(library)
    for package in map(distribution, PURE):
        for file in package.files:
            if file.suffix not in (".pyc", ".so", ".pyd", ".c", ".pyi") and ".." not in file.parts:
                (library / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), library / file)
    for record in library.glob("*.dist-info"):
        for text in record.rglob("LICEN*"):
            if text.is_file():
                shutil.copyfile(text, licences / f"{record.stem} {text.name}.txt")
        shutil.rmtree(record)
    for source in (ROOT / "src/upcard", HERE / "upcard_site"):
        shutil.copytree(source, library / source.name, ignore=shutil.ignore_patterns("__pycache__", "*.typ"))
    (library / "upcard/__main__.py").unlink()
    (library / "upcard_site/compiled").mkdir()
    for unused in (library / each for each in _UNUSED):
        (shutil.rmtree if unused.is_dir() else Path.unlink)(unused)


def _wheels(folder: Path) -> list[Path]:
    facts = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    wanted = [f"{name}=={distribution(name).version}" for name in COMPILED]
    folder /= " ".join([facts["abi_version"], *wanted])
    if len(list(folder.glob("*.whl"))) < len(wanted):
        python = [
            "--python-version",
            facts["python"],
            "--platform",
            f"pyemscripten_{facts['abi_version']}_wasm32",
        ]
        options = ["-qq", "--no-deps", "--only-binary=:all:", "--dest", folder]
        run(sys.executable, "-m", "pip", "download", *options, *python, *wanted)
    return list(folder.glob("*.whl"))


def bundles(library: Path) -> tuple[bytes, bytes]:
    run("node", HERE / "compile.mjs", library)
    modules = set(json.loads((listing := library / "first.json").read_text()))
    listing.unlink()

    def is_first(file: Path) -> bool:
        name = ".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__")
        return name in modules or (name.startswith("upcard") and file.suffix != ".pyc")

    files = sorted(file.relative_to(library) for file in library.rglob("*") if file.is_file())
    first, rest = ([file for file in files if is_first(file) == wanted] for wanted in (True, False))
    return _bundle(library, first), _bundle(library, rest)


def _bundle(library: Path, files: list[Path]) -> bytes:
    """As python.js unpacks it. Compressed as a whole, it is a fifth smaller than a zip."""
    folders: dict[str, dict[str, bytes]] = {}
    for file in files:
        folders.setdefault(f"./{file.parent.as_posix()}", {})[file.name] = (library / file).read_bytes()
    sizes = {folder: [(name, len(data)) for name, data in held.items()] for folder, held in folders.items()}
    return b"".join(
        [json.dumps(sizes).encode(), b"\n", *(it for held in folders.values() for it in held.values())]
    )
