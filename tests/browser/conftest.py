import os
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.fonts import HAS_WIDE_FONT, WIDE_FONT_CONFIG
from tests.browser.proxy import Proxy
from tests.browser.site.table import Site, SiteTable
from tests.browser.table import Table
from tests.live import HOST, Server, launch
from upcard.store import library
from upcard.store.database import Database

expect.set_options(timeout=6_000)
_numbers = count(1)


def pytest_runtest_setup(item):
    """At the site, a test is also skipped as soon as it asks for a phone or looks at the network."""
    if item.config.getoption("site") and (
        "wifi" in item.fixturenames or item.get_closest_marker("needs_server")
    ):
        pytest.skip("it needs a server")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """UPCARD_SOURCE names the `src` folder of another version, to see that a test fails there."""
    home = tmp_path_factory.mktemp("browser") / "home"
    with Server(home, source=os.environ.get("UPCARD_SOURCE")) as server:
        yield server


@pytest.fixture(scope="module", autouse=True)
def empty_library(request):
    """Which files share a server differs from run to run, and all its tables share one library."""
    if request.config.getoption("site"):
        site = request.getfixturevalue("site")
        yield
        return site.empty_library()
    server = request.getfixturevalue("server")
    yield
    with Database(server.home / "upcard.db") as db, db.writing():
        for kind in library.KINDS:
            for name in library.names(db, kind):
                library.drop(db, kind, name)


def _browsers_scope(fixture_name, config):
    """While Playwright runs, no other test can start an event loop. The site's run has no others."""
    return "session" if config.getoption("site") else "module"


@pytest.fixture(scope=_browsers_scope)
def playwright():
    with pytest.MonkeyPatch.context() as patch:
        if HAS_WIDE_FONT:
            patch.setenv("FONTCONFIG_FILE", str(WIDE_FONT_CONFIG))
        with sync_playwright() as playwright:
            yield playwright


@pytest.fixture(scope=_browsers_scope)
def browser(playwright):
    with launch(playwright, shell=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def site(browser):
    with Site(browser) as site:
        yield site


@pytest.fixture
def table(request, browser):
    """A new table. A script's error or a breach of the Content-Security-Policy fails the test."""
    at_site = request.config.getoption("site")
    server = request.getfixturevalue("site" if at_site else "server")
    log = str if at_site else server.log.read_text  # the site's Python logs to the browser's console
    logged = len(log())
    table = (SiteTable if at_site else Table)(server, browser, f"Table {next(_numbers)}")
    yield table
    faults = table.faults
    table.close()
    assert faults == []
    assert "Traceback" not in log()[logged:]


@pytest.fixture
def wifi(table):
    """Every screen that is opened from now on goes through it."""
    table.excuse("WebSocket connection|net::ERR_")
    proxy = Proxy(table.server.port)
    table.address = f"http://{HOST}:{proxy.port}"
    yield proxy
    table.close()
    proxy.close()
