"""What each page weighs, how soon a throttled phone can use it, and how soon screens show the GM's move."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from tests.ambush import ambush
from tests.live import HOST, Server, launch

LOADS, MOVES = (1, 8) if "--small" in sys.argv else (5, 60)
SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}

# The pages' own clocks are read, since asking a page takes longer than what is being timed.
CLOCKS = """
const now = () => performance.timeOrigin + performance.now();
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
Object.assign(window, { pressed: [], shown: [] });
addEventListener("keydown", (event) => pressed.push(performance.timeOrigin + event.timeStamp), true);
document.addEventListener("patched", () => {
  const card = Boolean(document.querySelector("#acting .monster li"));
  afterPaint(() => shown.push([now(), card]));
});
addEventListener("DOMContentLoaded", () => afterPaint(() => window.usable = performance.now()));
new MutationObserver(() => window.live ??= document.body.dataset.link && performance.now())
  .observe(document, { subtree: true, attributeFilter: ["data-link"] });
"""


def screen(browser: Browser, link: str, width: int, height: int) -> tuple[BrowserContext, Page]:
    context = browser.new_context(viewport={"width": width, "height": height})
    context.add_init_script(CLOCKS)
    page = context.new_page()
    page.goto(link)
    return context, page


def first_visit(context: BrowserContext, address: str) -> tuple[float, float, float]:
    """With an empty cache: the kB on the wire, and the seconds until it takes taps and until it is live."""
    page, sizes = context.new_page(), []
    tools = context.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.send("Network.enable")
    tools.send("Network.clearBrowserCache")
    tools.send("Network.emulateNetworkConditions", SLOW)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(address, wait_until="networkidle")
    while not page.evaluate("window.usable && (window.live || !document.getElementById('link'))"):
        page.wait_for_timeout(100)
    usable, live = page.evaluate("[usable, window.live ?? usable]")
    page.close()
    return sum(sizes) / 1000, usable / 1000, live / 1000


def after_next(gm: Page, phone: Page) -> tuple[list[float], list[float]]:
    """From each press of the key: the ms to the phone's screen, and to a monster card on the GM's."""
    for page in (gm, phone):
        page.evaluate("pressed.length = shown.length = 0")
    for _ in range(MOVES):
        gm.keyboard.press("n")
        phone.wait_for_timeout(700)  # the cards come to rest
    pressed = gm.evaluate("pressed")
    to_phone = [at - key for key, (at, _) in zip(pressed, phone.evaluate("shown"), strict=True)]
    return to_phone, [at - key for key, (at, card) in zip(pressed, gm.evaluate("shown"), strict=True) if card]


def measure(server: Server, browser: Browser) -> None:
    gms, gm = screen(browser, server.link("GM"), 1366, 768)
    phones, phone = screen(browser, server.link("Players"), 390, 800)
    phone.locator("#party").get_by_role("button", name="Wren").click()
    phone.locator(".hand").first.wait_for()
    address = server.address.replace("127.0.0.1", HOST)
    print(f"The ambush of 29, an empty cache, CPU 4× slower, 1.6 Mbit/s, 150 ms: the median of {LOADS} loads")
    print("Targets: 50 kB (the GM's 60), usable in 1 s. The phone is the druid's, with her eight wolves.")
    for name, context, link in (
        ("Phone", phones, phone.url),
        ("Phone, from the QR code", phones, server.link("Players")),
        ("TV", phones, server.link("TV")),
        ("GM", gms, gm.url),
        ("Odds", gms, f"{gm.url}/odds"),
        ("Print, with its preview", gms, f"{gm.url}/print"),
        ("Front door", phones, address),
    ):
        size, usable, live = map(
            median, zip(*(first_visit(context, link) for _ in range(LOADS)), strict=True)
        )
        print(f"{name:24} {size:4.1f} kB   usable in {usable:.2f} s   live in {live:.2f} s", flush=True)
    goals = (("the phone's screen", "a median of 17"), ("a monster card on the GM's", "50"))
    for (what, target), times in zip(goals, after_next(gm, phone), strict=True):
        print(
            f"From the GM's key to {what}, {len(times)} moves: "
            f"median {median(times):.0f} ms, slowest {max(times):.0f} ms   target: {target} ms"
        )


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "home")) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        ambush(server.move)
        measure(server, browser)


if __name__ == "__main__":
    main()
