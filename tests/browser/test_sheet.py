"""A sheet on a phone."""

import httpx
import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.support.browser import DESKTOP, PHONE, assert_accessible


def open_example(page, server, slug, example):
    document = SYSTEMS[slug].examples[example].document.as_json()
    page.set_viewport_size(PHONE)
    page.goto(f"/d/{httpx.post(f'{server.url}/api/v1/droids', json=document).json()['id']}/")


def test_a_figure_in_running_text_explains_itself_and_stays_in_place(page, server):
    open_example(page, server, "d20", "guard")
    figure = page.locator(".stat-block details", has=page.get_by_text("Defense", exact=True)).first
    face, link = figure.locator("summary"), figure.get_by_role("link", name="Rule:")
    face.scroll_into_view_if_needed()
    place = face.bounding_box()
    expect(link).to_be_hidden()
    face.click()
    expect(link).to_be_visible()
    assert face.bounding_box() == place


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "example"), [("drone", "bodyguard"), ("ffg", "sentries")])
def test_running_text_tables_and_folds_are_accessible(page, server, slug, example):
    open_example(page, server, slug, example)
    assert_accessible(page)


def test_programmed_xp_stays_on_one_line(page, server):
    open_example(page, server, "d20", "guard")
    page.get_by_role("heading", name="Free will").click()
    labels = [page.get_by_text(text, exact=True) for text in ("Programmed XP", "Earned XP")]
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        long, short = (label.bounding_box()["height"] for label in labels)
        assert long == short


def test_every_d20_example_is_under_3000_px_on_a_phone(new_browser, server):
    page = new_browser(PHONE, has_touch=True)
    for example in SYSTEMS["d20"].examples:
        open_example(page, server, "d20", example)
        assert page.evaluate("document.documentElement.scrollHeight") < 3000, example


def test_an_owners_d20_sheet_is_under_3000_px_too(new_browser):
    page = new_browser(PHONE, has_touch=True)
    page.goto("/build/d20/?example=astromech")
    page.locator("#save").click()
    expect(page.get_by_text("Keep your recovery link")).to_be_visible()
    page.goto(page.url)
    expect(page.get_by_role("link", name="Portrait")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") < 3000
