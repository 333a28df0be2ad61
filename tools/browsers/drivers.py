"""Starting each browser, and the three things asked of it: open a page, run a script, take a screenshot."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, TypeVar

import httpx
from websockets.sync.client import connect

KEPT = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "upcard-browsers")
WHEELS = {
    69: ("PyQt5==5.12.3", "PyQtWebEngine==5.12.1"),
    94: ("PyQt6==6.3.1", "PyQt6-Qt6==6.3.1", "PyQt6-WebEngine==6.3.1", "PyQt6-WebEngine-Qt6==6.3.1"),
}
DEBIAN = (
    "firefox-esr webkit2gtk-driver xvfb fonts-noto-core libnss3 libegl1 libgl1 libopengl0 libxcomposite1 "
    "libxcursor1 libxdamage1 libxi6 libxkbfile1 libxrandr2 libxtst6 libxkbcommon-x11-0 libxcb-icccm4 "
    "libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xinerama0"
)
T = TypeVar("T")


class Browser(Protocol):
    def open(self, address: str, width: int, height: int) -> None: ...
    def run(self, expression: str) -> Any: ...
    def screenshot(self, file: Path) -> None: ...


def install() -> None:
    """Debian's packages, unless they are there. This takes root."""
    if subprocess.run(["dpkg", "--status", *DEBIAN.split()], capture_output=True, check=False).returncode:
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *DEBIAN.split()]):
            subprocess.run(["apt-get", "-qq", *command], check=True)


def start(stack: ExitStack, *command: object, **options: Any) -> subprocess.Popen[str]:
    process = subprocess.Popen(list(map(str, command)), text=True, stderr=subprocess.DEVNULL, **options)
    stack.enter_context(process)
    stack.callback(process.terminate)
    return process


def virtual_screen(stack: ExitStack) -> None:
    screen = start(stack, "Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", stdout=subprocess.PIPE)
    assert screen.stdout
    os.environ["DISPLAY"] = f":{screen.stdout.readline().strip()}"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _once_up(attempt: Callable[[], T]) -> T:
    for _ in range(300):
        with suppress(OSError, httpx.ConnectError):
            return attempt()
        time.sleep(0.2)
    return attempt()


class Chromium:
    def __init__(self, stack: ExitStack, version: int) -> None:
        python, wheels = KEPT / f"chromium-{version}" / "bin" / "python", WHEELS[version]
        if not python.exists():
            subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", "--only-binary=:all:", *wheels], check=True)
        flags = "--disable-gpu --no-proxy-server --disable-background-networking" + " --no-sandbox" * (
            not os.geteuid()
        )
        self._window = start(
            stack,
            *(python, Path(__file__).with_name("qt_window.py"), wheels[0].partition("=")[0]),
            env=os.environ | {"QTWEBENGINE_CHROMIUM_FLAGS": flags, "QT_QUICK_BACKEND": "software"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def _ask(self, *order: object) -> Any:
        assert self._window.stdin
        assert self._window.stdout
        print(json.dumps(order), file=self._window.stdin, flush=True)
        return json.loads(self._window.stdout.readline())

    def open(self, address: str, width: int, height: int) -> None:
        self._ask("open", address, width, height)

    def run(self, expression: str) -> Any:
        return self._ask("run", expression)

    def screenshot(self, file: Path) -> None:
        self._ask("screenshot", str(file))


class Firefox:
    """Driven over WebDriver BiDi. FIREFOX names another copy than Debian's."""

    def __init__(self, stack: ExitStack) -> None:
        port, profile = _free_port(), stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        Path(profile, "user.js").write_text(
            'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
        )
        program = os.environ.get("FIREFOX") or shutil.which("firefox-esr")
        options = ("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port)
        start(stack, program, *options, stdout=subprocess.DEVNULL)
        address = f"ws://127.0.0.1:{port}/session"
        self._socket = stack.enter_context(_once_up(lambda: connect(address, max_size=None, proxy=None)))
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._socket.recv(60)).get("result", {})

    def open(self, address: str, width: int, height: int) -> None:
        self._ask(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def run(self, expression: str) -> Any:
        said = self._ask(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        return said.get("result", {}).get("value")

    def screenshot(self, file: Path) -> None:
        file.write_bytes(b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"]))


class WebKit:
    """WebKitGTK, which shares Safari's engine but is newer than Safari 15."""

    def __init__(self, stack: ExitStack) -> None:
        port = _free_port()
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        start(stack, "WebKitWebDriver", f"--port={port}", env=direct)
        self._driver = stack.enter_context(httpx.Client(trust_env=False, timeout=60))
        self._session = f"http://127.0.0.1:{port}/session"
        self._session += "/" + _once_up(lambda: self._ask("", capabilities={}))["sessionId"]
        stack.callback(self._driver.delete, self._session)

    def _ask(self, path: str, **body: object) -> Any:
        return self._driver.post(self._session + path, json=body).json()["value"]

    def open(self, address: str, width: int, height: int) -> None:
        self._ask("/window/rect", width=width, height=height)
        self._ask("/url", url=address)

    def run(self, expression: str) -> Any:
        said = self._ask("/execute/sync", script=f"return {expression}", args=[])
        return None if isinstance(said, dict) else said

    def screenshot(self, file: Path) -> None:
        file.write_bytes(b64decode(self._driver.get(f"{self._session}/screenshot").json()["value"]))
