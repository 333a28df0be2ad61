"""A download, installed as its user would, with a stand-in for the browser that it opens."""

import shutil
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "packaging"))
from environments import PROJECT, need, run, wine_settings  # noqa: E402, F401

PATIENCE = 90


def until(check, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.01)
    return found


def built(ending):
    return next((ROOT / "dist").glob(f"upcard-{PROJECT['version']}-{ending}"), None)


class Installed:
    """`folder` holds the program, and `data` the data."""

    def __init__(self, scratch, display=""):
        self.scratch, self.opened, self.started = scratch, scratch / "opened.txt", []
        self.environment = {"UPCARD_LISTEN": "127.0.0.1", "DISPLAY": display}

    def double_click(self):
        self.opened.write_text("")
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.started.append(subprocess.Popen(self.clicked, env=self.environment, cwd=self.scratch, **quiet))
        return self.started[-1]

    def link(self):
        """What the last double click opened in the browser."""
        until(lambda: self.opened.read_text().endswith("\n"), "the browser to be opened")
        return self.opened.read_text().strip()

    def command(self, *words, folder=None):
        command = [*self.program(folder or self.folder), *words]
        done = subprocess.run(command, env=self.environment, input="", capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def close(self):
        for process in self.started:
            process.kill()
            process.wait()


class Linux(Installed):
    """Nothing at all is on its PATH, so no Python is."""

    download = "linux-*.tar.gz"

    def __init__(self, scratch, display=""):
        super().__init__(scratch, display)
        self.folder, self.data = scratch / "Zoë’s games/upcard", scratch / ".local/share/upcard"
        self.clicked = self.program(self.folder)
        (browser := scratch / "browser").write_text(
            f'#!/bin/sh\necho "$1$LD_LIBRARY_PATH" >"{self.opened}"\n'
        )
        browser.chmod(0o755)
        self.environment |= {"HOME": str(scratch), "PATH": str(scratch / "nothing"), "BROWSER": str(browser)}

    def program(self, folder):
        return [folder / "upcard"]

    def install(self):
        self.uninstall()
        with tarfile.open(built(self.download)) as archive:
            archive.extractall(self.folder.parent, filter="data")

    def uninstall(self):
        shutil.rmtree(self.folder, ignore_errors=True)


class Windows(Installed):
    """Under Wine."""

    download = "windows-*-setup.exe"

    def __init__(self, scratch, display=""):
        super().__init__(scratch, display)
        settings = wine_settings()
        self.environment = {
            name: settings[name] for name in settings if not name.startswith(("UPCARD", "PYTHON"))
        } | self.environment
        self.environment.pop("BROWSER", None)
        [self.user] = Path(settings["WINEPREFIX"]).glob("drive_c/users/[!P]*")
        self.folder, self.data = (
            self.user / "AppData/Local" / name for name in ("Programs/Upcard", "upcard")
        )
        self.clicked = ["wine", self.folder / "Start Upcard.exe"]
        shutil.rmtree(self.data, ignore_errors=True)
        browser = f'C:\\windows\\system32\\cmd.exe /c echo %1 >"Z:{self.opened}"'
        self.wine("reg", "delete", r"HKCR\http\shell\open", "/f")
        assert self.wine("reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", browser, "/f") == 0

    def wine(self, *command):
        return subprocess.call(["wine", *command], env=self.environment, stdout=subprocess.DEVNULL)

    def program(self, folder):
        return ["wine", folder / "upcard.exe"]

    def try_to_install(self):
        return self.wine(built(self.download), "/S") == 0

    def install(self):
        until(self.try_to_install, "the installer")  # a worker may outlive Upcard by a moment

    def unzip(self):
        with zipfile.ZipFile(built("windows-*.zip")) as archive:
            archive.extractall(self.scratch / "unzipped")
        return self.scratch / "unzipped/upcard"

    def uninstall(self):
        self.wine(self.folder / "Uninstall.exe", "/S")
        until(lambda: not self.folder.exists(), "the uninstaller")


SYSTEMS = {"linux": Linux, "windows": Windows}
