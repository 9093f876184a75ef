import pytest

from rules.registry import SYSTEMS
from tests.support.browser import DESKTOP, PHONE, assert_accessible, save, settle


@pytest.mark.slow
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_builder_with_a_problem_and_its_sheet(new_browser, slug, viewport):
    page = new_browser(viewport)
    page.goto(f"/build/{slug}/?example={list(SYSTEMS[slug].examples)[-1]}")
    page.get_by_label("Budget").fill("1")
    settle(page)
    assert_accessible(page)
    save(page)
    assert_accessible(page)


@pytest.mark.parametrize("address", ["/", "/droids/", "/recover/"])
def test_the_other_pages_on_a_phone(new_browser, address):
    page = new_browser(PHONE)
    page.goto(address)
    assert_accessible(page)
