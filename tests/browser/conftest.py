import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import AS_OLD_SAFARI, CHROMIUM, DESKTOP, launch
from tests.support.server import Server


def pytest_itemcollected(item):
    item.add_marker("browser")
    # The quick tests go once through each feature in a browser. The rest wait on timers and slow lines.
    if not item.path.stem.endswith("_journey"):
        item.add_marker("slow")


@pytest.fixture(scope="session")
def chromium():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium on PATH. Install it (Debian: apt-get install chromium) to run the browser tests.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def console_errors():
    """A test that causes errors on purpose checks them, and then empties this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_browser(chromium, server, console_errors):
    """Opens a page in a browser of its own, with no cookies."""
    contexts = []

    def open_page(viewport=DESKTOP, **options):
        # A service worker would fetch every static file for each new browser, and hide requests from `page.route`.
        options.setdefault("service_workers", "block")
        context = chromium.new_context(base_url=server.url, viewport=viewport, **options)
        context.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        context.add_init_script(AS_OLD_SAFARI)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_browser):
    return new_browser()
