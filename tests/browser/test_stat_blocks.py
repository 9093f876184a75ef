"""From a pasted stat block to a saved stock droid, and marking a droid as bought."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, expect_total, save, settle
from tests.support.server import CHECKOUT

BLOCK = (CHECKOUT / "tests/reading/samples/d20-plain.md").read_text("utf-8")


def test_a_stat_block_is_previewed_opened_and_saved(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Paste its stat block").click()
    page.get_by_label("Paste its text").fill(f"{BLOCK}\n\nMood: gloomy")
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_role("heading", name="Check your droid")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Open in the builder").click()
    page.get_by_label("Stock price").fill("1,234")
    expect_total(page, "1,234")
    save(page)
    expect(page.get_by_text("Stock price").first).to_be_attached()


def test_unmarking_a_bought_droid_can_be_undone(page, server):
    page.goto(f"{server.url}/build/drone/")
    page.get_by_role("heading", name="Bought ready-made").click()
    page.get_by_role("button", name="Mark as bought").click()
    page.get_by_label("Stock price").fill("99")
    expect_total(page, "99")
    page.get_by_role("button", name="It was built, not bought").click()
    expect_total(page, "360")
    settle(page)
    page.get_by_role("button", name="Undo").first.click()
    expect_total(page, "99")
    expect(page.get_by_label("Stock price")).to_have_value("99")
