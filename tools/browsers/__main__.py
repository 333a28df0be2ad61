"""Play the ambush on each screen in each browser, with screenshots. It needs Debian, and root at first."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.ambush import ambush
from tests.live import Server
from tools.browsers import drivers
from tools.browsers.drivers import Browser

SHOTS = drivers.KEPT / "screenshots"
WATCH_FOR_ERRORS = """(window.errors = [],
  addEventListener("error", (event) => errors.push(event.message)),
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))))"""


class Screen:
    """One browser at one table. Its taps are made by script."""

    def __init__(self, name: str, table: str, browser: Browser, server: Server) -> None:
        self.name, self.browser, self.server = name, browser, server
        self.table = server.gm.post("/api/tables", json={"name": table}).json()["id"]

    def move(self, move: str, **fields: Any) -> Any:
        return self.server.move(move, self.table, **fields)

    def open(self, role: str, width: int, height: int) -> None:
        links = self.server.gm.get(f"/api/tables/{self.table}/links").json()
        path = f"enter/{self.server.gm_key}?table={self.table}" if role == "gm" else f"{role}/{links[role]}"
        self.browser.open(f"{self.server.address}/{path}", width, height)
        self.expect(f"body.{'player' if role == 'join' else role}")

    def open_live(self, role: str, width: int, height: int) -> None:
        self.open(role, width, height)
        self.expect("body[data-link=live]")
        self.browser.run(WATCH_FOR_ERRORS)
        assert not self._ask(".too-old", "", "it.offsetHeight"), "it is told that it is too old"

    def _ask(self, selector: str, text: str, about: str) -> Any:
        matches = f"Array.from(document.querySelectorAll({json.dumps(selector)}))"
        shown = f"(it) => it.getClientRects().length && it.textContent.includes({json.dumps(text)})"
        return self.browser.run(f"{matches}.filter({shown}).slice(0, 1).map((it) => {about})[0]")

    def expect(self, selector: str, text: str = "") -> None:
        """Wait until such an element is shown."""
        deadline = time.monotonic() + 30
        while not self._ask(selector, text, "true"):
            assert time.monotonic() < deadline, f"no {selector} with “{text}” is shown"
            time.sleep(0.1)

    def tap(self, selector: str, text: str = "") -> None:
        self.expect(selector, text)
        self._ask(selector, text, "it.click()")

    def type(self, selector: str, text: str) -> None:
        self.expect(selector)
        event = "new Event('input', {bubbles: true})"
        self._ask(selector, "", f"(it.value = {json.dumps(text)}, it.dispatchEvent({event}))")

    def look(self, what: str) -> None:
        time.sleep(3)  # the cards are still moving
        self.browser.screenshot(SHOTS / f"{self.name}-{what}.png")
        errors = self.browser.run("(window.errors || []).join('; ')")
        assert not errors, errors
        assert self._ask(".emblem use", "", "it.getBBox().width") != 0, "its emblems are not drawn"


def tv(screen: Screen) -> None:
    screen.open_live("tv", 1600, 900)
    screen.look("tv-empty")
    screen.move("choose", theme="dark")
    ambush(screen.move)
    screen.expect("#turn .up", "Hobgoblin Captain is up")
    screen.expect(".place .face", "17")
    screen.expect("#legend", "Hypnotic Pattern")
    screen.look("tv")
    screen.move("next")
    screen.expect("#turn .up", "Wren is up")
    screen.move("choose", way="chaos", deck="two-ended", back="crimson")
    screen.move("clash", who=["Bram", "Ogre"])
    screen.expect("#showdown", "beats")
    screen.look("tv-clash")


def too_old(screen: Screen) -> None:
    screen.open("join", 390, 800)
    screen.expect(".too-old", "too old")
    screen.look("too-old")


def phone(screen: Screen) -> None:
    ambush(screen.move)
    screen.open_live("join", 390, 800)
    screen.tap("#party button", "Wren")
    screen.expect(".hand h2", "Wren")
    screen.move("next")
    screen.expect("#call", "You’re up")
    screen.tap(".facts .hp")
    screen.type("#hp [name=amount]", "7")
    screen.look("phone-damage")
    screen.tap("#hp button", "Damage")
    screen.expect(".facts .hp", "36/43")
    screen.tap(".upkeep button", "Name and face")
    screen.tap("#dialog label[title=Moon]")
    screen.look("phone-face")
    screen.tap("#dialog button", "Save")
    screen.expect('.hand .face use[href$="#moon"]')
    screen.look("phone")
    screen.tap(".plays .flip")
    screen.expect("#turn .up", "Wolf 1 is up")


def gm(screen: Screen) -> None:
    ambush(screen.move)
    screen.open_live("gm", 1366, 768)
    screen.look("gm")
    screen.tap("#next")
    screen.expect("#turn .up", "Wren is up")
    screen.tap("button.hp", "Ogre")
    screen.type("#hp [name=amount]", "5")
    screen.look("gm-damage")
    screen.tap("#hp button", "Damage")
    screen.expect("#news", "Ogre takes 5")
    screen.tap("[data-dialog=settings]")
    screen.expect("#dialog[open]", "How this table plays")
    screen.look("gm-settings")
    screen.tap("#dialog [data-close]")
    screen.tap("#undo")
    screen.expect("#news", "Undone")
    for page, answer in (("odds", "#answer > *"), ("print", "#pictures img")):
        screen.browser.open(f"{screen.server.address}/gm/{screen.table}/{page}", 1366, 768)
        screen.expect(answer)
        screen.look(page)


Play = Callable[[Screen], None]
BROWSERS: dict[str, tuple[Callable[[ExitStack], Browser], tuple[Play, ...]]] = {
    "chromium-69": (partial(drivers.Chromium, version=69), (tv, too_old)),
    "chromium-94": (partial(drivers.Chromium, version=94), (tv, phone, gm)),
    "firefox": (drivers.Firefox, (tv, phone, gm)),
    "webkit": (drivers.WebKit, (tv, phone, gm)),
}


def passes(name: str, server: Server) -> bool:
    start, plays = BROWSERS[name]
    failures = 0
    with ExitStack() as stack:
        browser = start(stack)
        print(f"{name}: {browser.run('navigator.userAgent')}")
        for play in plays:
            screen = Screen(name, f"{name} {play.__name__}", browser, server)
            try:
                play(screen)
                print(f"  {play.__name__}: passed")
            except AssertionError as failure:
                failures += 1
                browser.screenshot(SHOTS / f"{name}-{play.__name__}-failed.png")
                print(f"  {play.__name__}: FAILED, {failure}")
    return not failures


def main() -> None:
    names = sys.argv[1:] or list(BROWSERS)
    if not set(names) <= BROWSERS.keys():
        sys.exit(f"The browsers are {', '.join(BROWSERS)}.")
    drivers.install()
    SHOTS.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        drivers.virtual_screen(stack)
        server = stack.enter_context(Server(Path(stack.enter_context(TemporaryDirectory()), "home")))
        results = [passes(name, server) for name in names]
    print(f"The screenshots are in {SHOTS}.")
    sys.exit(not all(results))


main()
