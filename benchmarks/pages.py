"""What each page weighs, how soon a throttled phone can use it, and how soon a phone shows the GM's move."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks.playing import played
from tests.live import HOST, Server, launch
from upcard.store.database import Database

LOADS, MOVES = 5, 60
SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
LIVE = "document.body.dataset.link === 'live'"

# The pages' own clocks are read, since asking a page takes longer than what is being timed.
CLOCKS = """
const now = () => performance.timeOrigin + performance.now();
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
Object.assign(window, { pressed: [], shown: [] });
addEventListener("keydown", (event) => pressed.push(performance.timeOrigin + event.timeStamp), true);
document.addEventListener("patched", () => afterPaint(() => shown.push(now())));
addEventListener("DOMContentLoaded", () => afterPaint(() => window.usable = performance.now()));
new MutationObserver(() => window.live ??= document.body.dataset.link && performance.now())
  .observe(document, { subtree: true, attributeFilter: ["data-link"] });
"""


def screen(browser: Browser, link: str) -> tuple[BrowserContext, Page]:
    context = browser.new_context(viewport={"width": 390, "height": 800})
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
    usable, live = page.evaluate("[usable, window.live ?? usable]")
    page.close()
    return sum(sizes) / 1000, usable / 1000, live / 1000


def key_to_phone(gm: Page, phone: Page) -> list[float]:
    for page in (gm, phone):
        page.evaluate("pressed.length = shown.length = 0")
    for _ in range(MOVES):
        gm.keyboard.press("n")
        phone.wait_for_timeout(700)  # the cards come to rest
    times = zip(gm.evaluate("pressed"), phone.evaluate("shown"), strict=True)
    return [shown - pressed for pressed, shown in times]


def measure(server: Server, browser: Browser) -> None:
    (gms, gm), (phones, phone) = (screen(browser, server.link(name)) for name in ("GM", "Players"))
    phone.locator("#party").get_by_role("button", name="Aria").click()
    phone.locator(".hand").wait_for()
    address = server.address.replace("127.0.0.1", HOST)
    print(f"12 combatants, an empty cache, CPU 4× slower, 1.6 Mbit/s, 150 ms: the median of {LOADS} loads")
    print("Targets: 50 kB, usable in 1 s")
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
    times = key_to_phone(gm, phone)
    print(
        f"From the GM's key to the phone's screen, {MOVES} moves: "
        f"median {median(times):.0f} ms, slowest {max(times):.0f} ms   target: 30 ms"
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder, "home")
        with Database(home / "upcard.db") as db:
            played(db, None, 0)
        with Server(home) as server, sync_playwright() as playwright, launch(playwright) as browser:
            measure(server, browser)


if __name__ == "__main__":
    main()
