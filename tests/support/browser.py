"""What browser tests, the benchmark and the screenshot script do with a page."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# The headless shell comes first: it opens a page for less than half the work.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Takes from Chromium what Safari 15.4 lacks and a script here might reach for.
AS_OLD_SAFARI = """
delete AbortSignal.timeout;
delete AbortSignal.any;
delete HTMLFormElement.prototype.requestSubmit;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""

expect.set_options(timeout=20_000)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


def as_visitor(page, visitor, server):
    cookies = [{"name": name, "value": value, "url": server.url} for name, value in visitor.http.cookies.items()]
    page.context.add_cookies(cookies)
    return page


def settle(page):
    """Waits until the live form has nothing on its way to the server."""
    expect(page.locator("form[data-live]")).not_to_have_attribute("aria-busy", "true")


def tap_at(control, times=1, apart=120):
    """Touches the screen where the control is now, whatever has come to lie there by the later taps."""
    control.evaluate("(control) => control.scrollIntoView({ block: 'center', behavior: 'instant' })")
    box, page = control.bounding_box(), control.page
    # Long enough after any earlier tap to be meant.
    page.wait_for_timeout(450)
    for tap in range(times):
        page.wait_for_timeout(apart if tap else 0)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def expect_total(page, text):
    expect(page.locator("#total-cost")).to_have_text(text)


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url(lambda url: "/d/" in url and "/edit/" not in url)


def assert_accessible(page):
    """In both themes and with every fold open: no WCAG 2.2 AA violation, and nothing wider than the screen."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # Preloading would fetch styles in a way that the Content-Security-Policy refuses.
        results = Axe().run(page, options={"runOnly": WCAG_AA, "preload": False, "resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
