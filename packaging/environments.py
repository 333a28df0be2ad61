"""A Python for each system, with Upcard in it. They are kept in build/, apart from the project's .venv."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = Path(os.environ.get("UPCARD_BUILD") or ROOT / "build").resolve()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
PYTHON = "3.12"

_FREEZER = ["pyinstaller==6.22.3", "pyinstaller-hooks-contrib==2026.11"]
_EXTRAS = PROJECT["optional-dependencies"]
_NOT_FOR_TESTS = ("upcard", "axe", "import-linter", "mypy", "ruff", "types-")
_TESTERS = [
    *(each for each in _EXTRAS["dev"] if not each.startswith(_NOT_FOR_TESTS)),
    *_EXTRAS["host"],
    "pip",
    "tzdata",
]
# pip judges what a package needs by the system that pip itself is on.
_ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]
_FOR_WINDOWS = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"]


def run(*command: object, **options: object) -> None:
    if subprocess.call([str(word) for word in command], **options):
        sys.exit("That failed, for the reason above.")


def need(program: str, *debian_packages: str) -> None:
    """Install a missing program if we are root on Debian or its kin, and otherwise ask for it."""
    if shutil.which(program):
        return
    if not (debian_packages and shutil.which("apt-get") and os.geteuid() == 0):
        packages = f" On Debian or Ubuntu: sudo apt-get install {' '.join(debian_packages)}"
        sys.exit(f"This needs {program} on the PATH.{packages if debian_packages else ''}")
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "-qq", "update", env=quietly)
    run("apt-get", "-qq", "install", "--yes", *debian_packages, env=quietly)


def wine_settings() -> dict[str, str]:
    """The environment variables for a Wine of our own, which is set up the first time."""
    need("wine", "wine", "wine64")
    prefix = WORK / "wine"
    settings = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Python's `platform` module crashes Wine 8 without the first two. The rest are not needed.
        "WINEDLLOVERRIDES": "ucrtbase=b;wbemprox=d;mscoree=d;mshtml=d;winemenubuilder.exe,winedbg.exe=d",
    }
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not (prefix / "ready").exists():
        prefix.mkdir(parents=True, exist_ok=True)
        run("wine", "winecfg", "-v", "win10", env=settings)
        if not library.exists():
            need(compiler := "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")
            run(compiler, "-shared", "-o", library, HERE / "wine_random.c", "-ladvapi32")
        (prefix / "ready").touch()
    return settings


class Environment:
    def __init__(self, system: str, *, tests: bool = False) -> None:
        self.system, self.in_wine = system, system != THIS_SYSTEM
        self.folder = WORK / (f"{system}-tests" if tests else system) / "python"
        self.python = self.folder / ("python.exe" if system == "windows" else "bin/python")
        tools = _TESTERS if tests else _FREEZER
        self._needs = PROJECT["dependencies"] + tools + (_ONLY_ON_WINDOWS if self.in_wine else [])
        self._create()

    def path(self, path: Path) -> str:
        """As programs in this environment write it."""
        return "Z:" + str(path).replace("/", "\\") if self.in_wine else str(path)

    def run(self, *arguments: object, **options: object) -> None:
        libraries = self.path(self.folder / "Library/bin")
        if self.in_wine:
            # Under Wine, Python starts only if it has pipes or a terminal to talk through, and not files.
            piped = ["bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "-"]
            run(*piped, self.python, *arguments, env=wine_settings() | {"WINEPATH": libraries}, **options)
        else:
            path = os.pathsep.join([libraries, os.environ["PATH"]])
            run(self.python, *arguments, env=os.environ | {"PATH": path}, **options)

    def install_upcard(self) -> None:
        """As it is now in the source."""
        wheels = self.folder.with_name("wheel")
        # Installing for another system leaves the last version's record behind.
        for old in (wheels, *self.folder.glob("Lib/site-packages/upcard-*.dist-info")):
            shutil.rmtree(old, ignore_errors=True)
        self._pip("wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
        self._install("--no-deps", "--force-reinstall", "--no-compile", *wheels.iterdir())

    def _create(self) -> None:
        wanted = repr((PYTHON, self._needs)).encode() + (ROOT / "constraints.txt").read_bytes()
        ready = self.folder / f"ready-{hashlib.sha256(wanted).hexdigest()[:16]}"
        if ready.exists():
            return
        need("micromamba")
        print(f"Setting up Python for {self.system}.", flush=True)
        shutil.rmtree(self.folder, ignore_errors=True)
        packages = [f"python={PYTHON}", "pip"]
        packages += ["tk=*=xft*"] if self.system == "linux" else []  # the plain one has 1990s fonts
        foreign = ["--platform", "win-64"] if self.in_wine else []
        source = ["--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", "-qy", "-p", self.folder, *source, *foreign, *packages)
        (wheels := self.folder / "wheels").mkdir()
        if "odfpy" in self._needs:  # it comes only as source, which pip will not install for another system
            self._pip("wheel", "--no-deps", "--wheel-dir", wheels, "-c", ROOT / "constraints.txt", "odfpy")
        self._install("--find-links", wheels, "-c", ROOT / "constraints.txt", *self._needs)
        if self.in_wine:  # Wine 8 lacks CopyFile2, and Python can do without
            (self.folder / "Lib/site-packages/wine.pth").write_text("import _winapi; del _winapi.CopyFile2\n")
        ready.touch()

    def _install(self, *arguments: object) -> None:
        into = ["--upgrade", "--no-compile", "--target", self.folder / "Lib/site-packages", *_FOR_WINDOWS]
        self._pip("install", *(into if self.in_wine else []), *arguments)

    def _pip(self, *arguments: object) -> None:
        python = Environment(THIS_SYSTEM).python if self.in_wine else self.python
        quietly = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_NO_WARN_SCRIPT_LOCATION": "0"}
        run(python, "-I", "-m", "pip", "-qq", *arguments, env=os.environ | quietly)
