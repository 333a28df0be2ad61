"""A table on a real server, and the screens that are open at it."""

import re

from playwright.sync_api import expect

from tests.live import HOST

SIZES = {"gm": (1366, 900), "join": (390, 800), "tv": (1920, 1080), "watch": (1280, 720)}
PARTY = (
    {"name": "Aria", "bonus": "+3", "hp": 27, "side": "party"},
    {"name": "Bram", "bonus": "-1", "hp": 36, "side": "party"},
)
# A test clicks faster than anyone means to, so each press is dated a second after the one before.
UNHURRIED = """{
  let seconds = 0;
  const get = () => performance.now() + 1000 * ++seconds;
  Object.defineProperty(PointerEvent.prototype, "timeStamp", { get, configurable: true });
}"""
# On a busy machine, a page would give up on its server, or take a toast away, before the test had looked.
PATIENT = """{
  const { setTimeout: set, clearTimeout: clear } = window, held = new Map();
  window.setTimeout = (then, wait) => {
    if (!(wait >= 2500 && wait < 10000)) return set(then, wait);
    const id = set(() => {});
    held.set(id, then);
    return id;
  };
  window.clearTimeout = (id) => held.delete(id) || clear(id);
  window.runOut = () => [...held].forEach(([id, then]) => held.delete(id) && then());
}"""


class Table:
    def __init__(self, server, browser, name):
        self.server, self.browser, self.name = server, browser, name
        self.id = server.gm.post("/api/tables", json={"name": name}).json()["id"]
        self.address = server.address.replace("127.0.0.1", HOST)
        self.contexts, self.errors = [], []
        self.excuses = ["404.*/dialogs/"]  # an open dialog may be refreshed just as its subject is removed

    def close(self):
        for context in self.contexts:
            context.close()

    def excuse(self, pattern):
        """Chromium logs each refused request, also those that a test provokes."""
        self.excuses.append(pattern)

    @property
    def faults(self):
        return [each for each in self.errors if not any(re.search(excuse, each) for excuse in self.excuses)]

    def move(self, move, **fields):
        return self.server.move(move, self.id, **fields)

    def ask(self, path=""):
        return self.server.gm.get(f"/api/tables/{self.id}{path}").json()

    def row(self, name):
        view = self.ask()
        return next(row for row in view["combatants"] + view["away"] if row["name"] == name)

    def fight(self, *foes, cards=(), party=PARTY, **settings):
        """Deal, having handed out these cards by name."""
        if settings:
            self.move("choose", **settings)
        self.move("add", entries=[*party, *foes])
        for who, card in dict(cards).items():
            self.move("enter-card", who=who, cards=[card])
        return self.move("deal", seed=1)

    def page(self, role, **options):
        """A blank page in a browser of its own. Its waits of a few seconds end only by `run_out`."""
        width, height = SIZES[role]
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | options
        self.contexts.append(self.browser.new_context(**options))
        self.contexts[-1].add_init_script(UNHURRIED + PATIENT)
        page = self.contexts[-1].new_page()
        page.set_default_timeout(6_000)
        page.on("console", self._heard)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        return page

    def _heard(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def link(self, role):
        if role == "gm":
            return f"{self.address}/enter/{self.server.gm_key}?table={self.id}"
        return f"{self.address}/{role}/{self.ask('/links')[role]}"

    def open(self, role, page=None, **options):
        page = page or self.page(role, **options)
        page.goto(self.link(role))
        expect_live(page)
        return page

    def phone(self, name, page=None, **options):
        page = self.open("join", page, **options)
        page.locator("#party").get_by_role("button", name=name).click()
        page.locator(".hand, #requests .notice").first.wait_for()
        if not page.locator(".hand").count():  # once face-down cards are out, the GM must agree
            asked = self.ask("/links")["requests"][-1]
            self.move("answer", seat=asked["seat"], who=asked["id"])
            press(page.locator("#requests"), "OK")
        expect(page.locator(".hand h2").first).to_have_text(name)
        expect_answered(page)  # or a test that now cuts the link would find these moves pending too
        return page


def expect_live(page):
    expect(page.locator("body")).to_have_attribute("data-link", "live")


def expect_answered(page):
    """No move is waiting to be sent, or for its answer."""
    pending = "sessionStorage.getItem(`pending ${document.body.dataset.base}`) ?? '[]'"
    wait_until(page, f"({pending}) === '[]'")


def wait_until(page, condition):
    """Playwright's `wait_for_function` would breach the Content-Security-Policy."""
    page.evaluate(f"""async () => {{
      for (let tries = 0; !({condition}); tries++) {{
        if (tries > 1000) throw new Error("It never came true.");
        await new Promise((resolve) => setTimeout(resolve, 15));
      }}
    }}""")


def run_out(page):
    """End the page's waits, which takes away its toasts."""
    page.evaluate("runOut()")


def give_up(page):
    """End a page's waits for its server until it gives up, and say how many there were.

    They end in one go, since a word of the server's that was already on its way would start another.
    """
    return page.evaluate("""() => {
      let waits = 0;
      for (; document.body.dataset.link === "live" && waits < 3; waits++) runOut();
      return waits;
    }""")


def expect_up(name, *pages):
    for page in pages:
        expect(page.locator("#turn .up")).to_have_text(f"{name} is up")


def expect_state(element, flag):
    expect(element).to_have_attribute("data-is", re.compile(rf"(^| ){flag}( |$)"))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    press(page, "Menu")
    page.get_by_role("navigation").get_by_text(name, exact=True).click()


def own_dialog(phone, button=None):
    """Tap the name on a phone's first hand."""
    phone.locator(".hand h2 button").first.click()
    dialog(phone).wait_for()
    if button:
        press(dialog(phone), button)


def unfold(page):
    """Open all that is folded away in the dialog."""
    dialog(page).locator("details").first.wait_for()
    dialog(page).locator("details").evaluate_all("all => all.forEach(it => it.open = true)")


def follow(page, name):
    """Click a link, and wait for the scripts of the page that it leads to."""
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def tap_twice(page, element):
    """The second tap comes once the first has been answered, but is dated as a double tap's would be."""
    page.evaluate("Object.defineProperty(PointerEvent.prototype, 'timeStamp', {get: () => 1e9})")
    element.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        expect_answered(page)


def dialog(page):
    return page.locator("dialog[open]")


def choose(page, name):
    """Click a button in the open dialog, and wait for the move to close it."""
    press(dialog(page), name)
    expect(dialog(page)).to_have_count(0)


def place(page, name):
    return page.locator(".place", has=page.locator(".who").get_by_text(name, exact=True))


def line(page, name):
    return page.locator(".line", has=page.get_by_role("button", name=name, exact=True))


def enter(page, text):
    page.locator("#typed").fill(text)
    page.locator("#typed").press("Enter")


def centre(element):
    element.wait_for()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
