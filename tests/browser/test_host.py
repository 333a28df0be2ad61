"""An open host in a real browser: the front page, the GM's link, and two GMs behind nginx."""

import json
import os
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.table import PATIENT, UNHURRIED, dialog, expect_live, expect_up, press
from tests.hosts import NGINX, Host, Nginx, free_port
from tests.live import HOST

pytestmark = pytest.mark.needs_server
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
UNCOVERED = """(button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [y + 1, y + height - 1].every((edge) => document.elementFromPoint(x + width / 2, edge) === button);
}"""


@pytest.fixture
def visitor(browser):
    """Gives a page in a browser of its own. A script's error or a breach of our policy fails the test."""
    contexts, errors = [], []

    def visit(address, **options):
        contexts.append(browser.new_context(ignore_https_errors=True, reduced_motion="reduce", **options))
        contexts[-1].add_init_script(UNHURRIED + PATIENT)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("front") / "home", None, "--delete-after", 365) as host:
        yield host.address.replace("127.0.0.1", HOST)


def to_the_first_turn(page):
    """Two taps, with no scrolling."""
    for name in ("Start a table", "Try a sample fight"):
        button = page.get_by_role("button", name=name)
        if "sample" in name:
            expect_live(page)
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate(UNCOVERED)
        button.click()
    expect(page.locator("#turn .up")).to_contain_text("is up")
    return page


def ask(page, address, move=None):
    options = {"method": "POST", "body": json.dumps(move)} if move else {}
    return page.evaluate("async ([to, options]) => (await fetch(to, options)).json()", [address, options])


def link_of(page):
    expect_live(page)
    press(page, "Show my link")
    return dialog(page).get_by_label("GM link", exact=True).input_value()


@pytest.mark.parametrize("size", [(360, 600), (390, 664), (1366, 650)])
def test_the_front_page_is_one_screen_with_one_button_and_a_calculator(visitor, address, size):
    page = visitor(address, viewport={"width": size[0], "height": size[1]})
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)
    expect(page.get_by_role("button")).to_have_count(1)
    page.get_by_label("Bonus").press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("With +4, your range is 5–24")
    page.get_by_label("Deck").select_option("1–10")
    expect(page.get_by_role("status")).to_contain_text("With +4, your range is 3–12")
    assert Axe().run(page).violations_count == 0


def test_the_invitation_names_a_page_where_its_code_can_be_typed(visitor, address):
    gm = to_the_first_turn(visitor(address))
    press(gm, "Players")
    invitation = dialog(gm).locator("p", has_text="and type")
    named, code = (invitation.locator("b").nth(each).inner_text() for each in (0, 1))
    phone = visitor(named.replace("127.0.0.1", HOST))
    phone.get_by_label("Code or link").fill(code)
    press(phone, "Open")
    expect(phone.get_by_text("Who are you?")).to_be_visible()


def test_the_smallest_phone_reaches_the_first_turn_with_the_notice_in_view(visitor, address):
    phone = to_the_first_turn(visitor(address, **PHONE | {"viewport": {"width": 320, "height": 568}}))
    expect(phone.locator("#your-link")).to_be_in_viewport(ratio=1)


def test_a_new_gm_is_told_of_their_link_once_and_can_carry_it_change_it_and_leave(visitor, address, tmp_path):
    phone = to_the_first_turn(visitor(address, **PHONE))
    expect(phone.get_by_text("Your link is your key")).to_be_in_viewport()
    old = link_of(phone).replace("127.0.0.1", HOST)
    expect(dialog(phone)).to_contain_text("after 365 days without play")
    assert Axe().run(phone).violations_count == 0
    laptop = visitor(f"{address}/join")
    laptop.get_by_label("Code or link").fill(old)
    press(laptop, "Open")
    expect_live(laptop)
    expect(laptop.locator("#turn .up")).to_have_text(phone.locator("#turn .up").inner_text())

    phone.once("dialog", lambda question: question.accept())
    press(dialog(phone), "Change it")
    expect(laptop.get_by_text("no GM link that works")).to_be_visible()
    expect(phone.get_by_text("This is your new link.")).to_be_visible()
    expect(phone.get_by_text("Your link is your key")).to_have_count(0)
    assert old[-32:] not in dialog(phone).get_by_label("GM link", exact=True).input_value()

    phone.once("dialog", lambda question: question.accept())
    press(dialog(phone), "Erase what you have deleted")
    expect(phone.get_by_text("What you had deleted is erased.")).to_be_visible()

    with phone.expect_download() as download:
        dialog(phone).get_by_role("link", name="Export everything").click()
    download.value.save_as(export := tmp_path / "everything.json")
    phone.once("dialog", lambda question: question.accept("Delete "))
    press(dialog(phone), "Delete everything")
    press(phone, "Start a table")
    expect(phone.get_by_role("button", name="Try a sample fight")).to_be_visible()
    link_of(phone)
    dialog(phone).get_by_label("Import").set_input_files(export)
    expect(phone.locator("#turn .up")).to_contain_text("is up")


def test_two_gms_play_at_once_behind_nginx_with_their_phones_on_the_other_process(
    visitor, postgres, tmp_path
):
    if not (NGINX and shutil.which("openssl")):
        assert not os.environ.get("UPCARD_TEST_ALL")
        pytest.skip("nginx is not installed")
    port, metrics = free_port(), [free_port(), free_port()]
    options = ("--public-url", f"https://{HOST}:{port}", "--proxy", "127.0.0.1", "--metrics-port")
    with ExitStack() as stack:
        hosts = [
            stack.enter_context(Host(tmp_path / "home", postgres.url, *options, each)) for each in metrics
        ]
        address = stack.enter_context(Nginx(tmp_path / "nginx", port, hosts)).address
        gms, phones = [to_the_first_turn(visitor(address)) for _ in range(2)], []
        for gm, hero in zip(gms, ("Aria", "Bram"), strict=True):
            assert link_of(gm).startswith(f"{address}/enter/")
            gm.keyboard.press("Escape")
            api = gm.url.replace("/gm/", "/api/tables/")
            for who, count in ((hero, 50), ("Mira", 49), ("Tock", 48)):
                ask(gm, f"{api}/moves", {"move": "fix", "who": [who], "count": count})
            code = ask(gm, f"{api}/links")["join"]
            phones.append(visitor(f"{address}/join/{code}", **PHONE))
            phones[-1].locator("#party").get_by_role("button", name=hero).click()
            expect(phones[-1].locator(".hand h2")).to_have_text(hero)
            assert all(cookie["secure"] for page in (gm, phones[-1]) for cookie in page.context.cookies())
        for each in metrics:
            assert "upcard_screens 2.0" in hosts[0].http.get(f"http://127.0.0.1:{each}/metrics").text

        for gm, phone, first in zip(gms, phones, ("Aria", "Bram"), strict=True):
            expect_up(first, gm, phone)
            phone.get_by_role("button", name="Done: flip my card").click()
        for gm, phone in zip(gms, phones, strict=True):
            expect_up("Mira", gm, phone)
        gms[0].locator("#next").click()
        expect_up("Tock", gms[0], phones[0])
        expect_up("Mira", gms[1], phones[1])

        assert gms[0].goto(gms[1].url).status == 404
        assert phones[0].goto(phones[1].url).status == 401
        manifest = gms[1].context.new_cdp_session(gms[1]).send("Page.getAppManifest")
        assert (manifest["url"], manifest["errors"]) == (f"{address}/manifest.webmanifest", [])
