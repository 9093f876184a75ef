"""What must fit its box, and be large enough to read, on a screen."""

from rules.registry import SYSTEMS
from tests.browser.test_print import stored
from tests.support.browser import DESKTOP, PHONE

# The button that opens the panel is a picture, with a caption.
CONTROLS = "input:not([type=checkbox], [type=radio]), select, textarea, button:not(.opener), .button, .chip, nav a"


def test_controls_on_a_phone_have_text_of_16_px(page, server):
    droid = stored(server, SYSTEMS["ffg"].examples["loader"].document)
    page.set_viewport_size(PHONE)
    for address in ("/", "/generate/", "/build/ffg/?example=loader", f"/d/{droid}/", f"/d/{droid}/play/"):
        page.goto(address)
        sizes = page.locator(CONTROLS).evaluate_all(
            "(all) => all.map((each) => [parseFloat(getComputedStyle(each).fontSize), each.cloneNode().outerHTML])"
        )
        assert min(sizes)[0] >= 16, (address, min(sizes))
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address


def test_no_table_runs_off_its_card(page, server):
    droids = [stored(server, each.document) for system in SYSTEMS.values() for each in system.examples.values()]
    page.goto("/cards/?" + "&".join(f"d={droid}" for droid in droids))
    for width in (PHONE["width"], 561, 820, 1120, DESKTOP["width"]):
        page.set_viewport_size({"width": width, "height": 900})
        spills = page.locator(".pocket").evaluate_all("(all) => all.map((card) => card.scrollWidth - card.clientWidth)")
        assert spills == [0] * len(droids), width
