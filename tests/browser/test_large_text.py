"""The builders on a phone whose text is twice the usual size."""

from rules.registry import SYSTEMS
from tests.support.browser import PHONE


def test_a_builder_fits_the_screen_and_no_button_covers_its_total(new_browser):
    page = new_browser(PHONE, has_touch=True)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for slug, system in SYSTEMS.items():
        page.goto(f"/build/{slug}/?example={next(iter(system.examples))}")
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], slug
        total, save = (page.locator(each).bounding_box() for each in ("#total-cost", "#save"))
        assert total["y"] + total["height"] <= save["y"], slug
