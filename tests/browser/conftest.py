"""A real server on loopback, and a real browser."""

import os
import re
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, launch, serve

LIGHTEST = "chromium-headless-shell"  # the same engine, with no window to build for each test
# A test's page is too short-lived to repay collecting its garbage, or optimising its code.
THRIFTY = (
    "--js-flags=--min-semi-space-size=128 --initial-old-space-size=600 --no-flush-bytecode "
    "--no-maglev --no-turbofan --single-threaded-gc"
)
MOST_IDLE = 6
USUAL = {
    "viewport": {"width": 1366, "height": 768},
    "permissions": ["clipboard-read", "clipboard-write"],
}
LASTING = re.compile(
    r"(add|emulate|expose|grant|route)(_\w+)?|set_(offline|viewport_size|extra\w+)"
)
FORGET = """async () => {
  sessionStorage.clear();
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
  }
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not (found := launch(playwright, LIGHTEST, args=["--disable-gpu", THRIFTY])):
            reason = "no Chromium, Chrome or Edge is installed"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield found
        found.close()


@pytest.fixture(scope="session")
def server(browser):
    with serve("--server.disconnectedSessionTTL=2") as address:
        yield address


class Tab:
    """A page in a browser of its own. Loading the app again costs a third of the first time."""

    def __init__(self, browser, options):
        self.options, self.is_altered = options, False
        context = browser.new_context(**USUAL | options)
        self.page = context.new_page()
        for owner in (context, self.page):
            for name in filter(LASTING.fullmatch, dir(owner)):
                setattr(owner, name, partial(self._alter, getattr(owner, name)))

    def _alter(self, method, *arguments, **options):
        self.is_altered = True
        return method(*arguments, **options)

    def wipe(self, server):
        """Leave the app, and forget all but its code."""
        self.page.goto(f"{server}/_stcore/health")
        self.page.evaluate(FORGET)
        self.page.mouse.move(0, 0)


@pytest.fixture(scope="session")
def idle_tabs():
    return []


@pytest.fixture
def new_app(browser, server, idle_tabs):
    """Opens browsers that remember nothing. None may log an error or contact another host."""
    opened = {}

    def new(address=server, **options):
        options = {"color_scheme": "light", **options}
        alike = [tab for tab in idle_tabs if tab.options == options and address == server]
        tab = idle_tabs.pop(idle_tabs.index(alike[-1])) if alike else Tab(browser, options)
        opened[tab] = App(tab.page, address)
        return opened[tab]

    yield new
    for tab, app in reversed(opened.items()):
        app.stop_watching()
        if app.page.url.startswith(server) and not (tab.is_altered or app.page.is_closed()):
            tab.wipe(server)
            idle_tabs.append(tab)
        else:
            tab.page.context.close()
    while len(idle_tabs) > MOST_IDLE:
        idle_tabs.pop(0).page.context.close()
    assert [problem for app in opened.values() for problem in app.problems] == []


@pytest.fixture
def app(new_app):
    return new_app()
