import pytest

from rules.registry import SYSTEMS
from tests.support.browser import settle

PRICES = "[...document.querySelectorAll('.options :is(.price, .money)')].map((span) => span.textContent)"


@pytest.mark.parametrize("slug", SYSTEMS)
def test_prices_updated_in_place_match_a_page_drawn_afresh(page, slug):
    page.goto(f"/build/{slug}/?example={list(SYSTEMS[slug].examples)[-1]}")
    for control in (".options [type=radio]:not(:checked)", ".options .stepper button:has(.price)"):
        for each in page.locator(control).filter(visible=True).all()[:1]:
            each.click()
            settle(page)
    updated = page.evaluate(PRICES)
    page.evaluate("document.querySelectorAll('[data-mark]').forEach((region) => { region.dataset.mark = ''; })")
    page.locator("[name=name]").fill("Afresh")
    settle(page)
    assert updated == page.evaluate(PRICES)
    assert updated
