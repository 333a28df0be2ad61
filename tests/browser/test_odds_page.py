import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import press
from tests.browser.test_for_everyone import LONG, MARKUP, audit

SLOW = {"timeout": 30_000}
"""A worker may have to start first."""


def opened(table, role="gm"):
    page = table.open(role)
    press(page, "Menu" if role == "gm" else "More")
    page.get_by_role("link", name="Odds").click()
    expect(page.locator("#decks")).to_be_visible(**SLOW)
    return page


def test_one_click_shows_the_table_and_the_answers_follow_the_keyboard(table):
    table.fight("Ogre", "Wolf hidden")
    page = opened(table)
    expect(page.locator("#first tbody th")).to_have_text(["Aria +3", "Bram −1", "Ogre −1", "Wolf +2"])
    expect(page.locator("#race p")).to_contain_text("acts before Ogre")
    page.get_by_label("The boss", exact=True).press("ArrowDown")
    expect(page.locator("#race p")).to_contain_text("acts before Wolf")
    expect(page.get_by_label("The boss", exact=True)).to_be_focused()

    page.get_by_label("Foes").fill("Bandit +2")
    expect(page.locator("#race p")).to_contain_text("acts before Bandit")
    page.get_by_label("Rank other decks too").press_sequentially("1-10")
    page.locator("[data-deck='1–10']").press("Enter")
    expect(page.locator("#verdict")).to_contain_text("the same with the 1–10 deck: +2 and +3")
    expect(page.locator("#deck")).to_have_value("1–10")
    expect(page.locator("[data-deck='1–10']")).to_be_focused()
    assert table.ask()["settings"]["deck"]["high"] == 20


def test_a_mistake_is_explained_until_it_is_mended(table):
    table.excuse("422")
    page = opened(table)
    page.get_by_label("Foes").fill("Gobbelin")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean Goblin")
    page.get_by_label("Foes").fill("Goblin x5 separate")
    page.locator("#deck").select_option(label="Another deck…")
    page.get_by_label("Lowest-highest").fill("1-4")
    expect(page.locator("#verdict")).to_contain_text("need 5 cards")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_long_job_shows_its_progress_and_gives_way_to_a_newer_question(table):
    table.fight("Ogre", deck="1-100")
    page = opened(table)
    page.get_by_label("Foes").fill("\n".join(f"F{n}x {n % 30:+d}{' adv' * (n % 2)}" for n in range(58)))
    expect(page.locator("#waiting progress")).to_have_attribute("value", re.compile(r"\d"), **SLOW)
    page.get_by_label("Foes").fill("Lich")
    expect(page.locator("#race p")).to_contain_text("acts before Lich", **SLOW)
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_players_page_is_light_accessible_and_fits_a_phone(table):
    party = [{"name": name, "bonus": "+3", "side": "party"} for name in (LONG, MARKUP)]
    table.fight("Ogre", party=party)
    page = opened(table, "join")
    expect(page.locator("#first tbody th")).to_have_count(2)
    page.get_by_label("Foes").fill("Goblin x6 separate\nLair")
    expect(page.locator("#first tbody th")).to_have_count(9)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (
        page.evaluate("performance.getEntries().reduce((n, e) => n + (e.encodedBodySize ?? 0), 0)") < 50_000
    )
    audit(page)


@pytest.mark.parametrize(("theme", "device"), [("dark", "light"), ("light", "dark")])
def test_the_heat_maps_are_as_light_or_dark_as_the_table_whatever_the_device_likes(table, theme, device):
    table.fight("Ogre", theme=theme)
    page = opened(table)
    colours = "all => all.map(it => getComputedStyle(it).backgroundColor + getComputedStyle(it).color)"
    page.emulate_media(color_scheme=theme)
    expected = page.locator(".heat td").evaluate_all(colours)
    page.emulate_media(color_scheme=device)
    assert page.locator(".heat td").evaluate_all(colours) == expected
