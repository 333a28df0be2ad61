"""A real server on loopback and a real browser, for tests, benchmarks and the manual's pictures."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import httpx

HOST = "table.test"
"""Phones arrive at a plain-HTTP name, where browsers withhold much that 127.0.0.1 is allowed."""


class Server:
    def __init__(self, home, *arguments, port=0, source=None):
        """With a `source` folder, it runs the Upcard that is there."""
        self.home, self.arguments, self.port = Path(home), arguments, port
        self.environment = os.environ | {"UPCARD_HOME": str(home)}
        self.environment |= {"PYTHONPATH": str(source)} if source else {}
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.stop()
        assert failure or "Traceback" not in self.log.read_text()

    def start(self):
        """Start, or start again on the same port."""
        command = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--no-browser", *self.arguments]
        self.home.parent.mkdir(parents=True, exist_ok=True)
        self.log = self.home.with_name(f"{self.home.name}.log")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "upcard", *command],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        lines = [self.process.stdout.readline().strip() for _ in range(3)]
        assert all(lines), self.log.read_text()
        self.links = dict(line.split(": ") for line in lines)
        self.address, _, self.gm_key = self.links["GM"].partition("/enter/")
        self.port = int(self.address.rpartition(":")[2])
        self.code = self.links["Players"].rpartition("/")[2]
        self.cookie = f"upcard-{self.port}"
        self.gm = self.client(self.gm_key)

    def stop(self):
        """Kill it: it must never need more."""
        self.process.kill()
        self.process.communicate()
        self.gm.close()

    def client(self, key=None):
        headers = {"authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.address, headers=headers, trust_env=False, verify=False, timeout=60)

    def move(self, move, table=1, **fields):
        """Make a move as the GM, and give the GM's view."""
        answer = self.gm.post(f"/api/tables/{table}/moves", json={"move": move, **fields})
        assert answer.status_code == 200, answer.text
        return answer.json()["view"]

    def command(self, *arguments):
        """Run the command line on the same data."""
        command = [sys.executable, "-m", "upcard", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", check=False
        )

    def link(self, name):
        """The GM, Players or TV link, as a phone would have it."""
        return self.links[name].replace("127.0.0.1", HOST)


_SHELL = "chromium-headless-shell"


def _chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def _install_chromium():
    """Debian's if we are root there, as on a build machine, and otherwise Playwright's own."""
    if sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian":
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "chromium", _SHELL, "fonts-noto-core"]):
            subprocess.run(["apt-get", "-qq", *command], env=quietly, check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def launch(playwright, profile=None, *, shell=False, **options):
    """A Chromium that reaches nothing but loopback. One is installed if there is none.

    With a `profile` folder it keeps its storage there, and this gives its one context.
    With `shell`, it is the build that has no toolbars, if that is there. It opens a page in half the time.
    """
    if not _chromium(playwright):
        _install_chromium()
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    program = (shell and shutil.which(_SHELL)) or _chromium(playwright)
    options |= {"executable_path": program, "args": [rules, "--no-proxy-server"]}
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)
