from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, save
from tests.support.line import Line


def open_play_page(page):
    page.goto("/build/d20/")
    save(page)
    page.get_by_role("link", name="Play", exact=True).click()
    page.wait_for_url("**/play/")


def take_a_hit(page, amount):
    page.get_by_role("button", name="Take a hit", exact=True).click()
    page.get_by_role("dialog").get_by_label("Damage").first.fill(amount)
    page.keyboard.press("Enter")


def stored(page):
    return page.request.get(page.url.replace("/d/", "/api/v1/droids/").removesuffix("/")).json()


@pytest.mark.slow
def test_a_fight_on_a_phone_is_followed_in_another_browser(new_browser):
    page, watcher = new_browser(PHONE), new_browser(timezone_id="Asia/Tokyo", locale="en-GB")
    open_play_page(page)
    watcher.goto(page.url)

    take_a_hit(page, "2,5")
    expect(page.get_by_role("dialog")).to_contain_text("Damage must be a whole number")
    amount = page.get_by_role("dialog").get_by_label("Damage").first
    expect(amount).to_have_value("2,5")
    amount.fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Takes a hit of 3")
    expect(watcher.locator("#unit-log")).to_contain_text("Takes a hit of 3")
    time = watcher.locator("#unit-log time")
    in_tokyo = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=9)
    expect(time).to_contain_text(f", {in_tokyo:%H:%M}")
    expect(watcher.locator(".trackers")).to_have_text(page.locator(".trackers").text_content())

    page.get_by_role("button", name="Initiative, with options or real dice").click()
    page.get_by_label("Real dice").last.fill("17")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome").get_by_role("img", name="d20: 17")).to_be_visible()
    # axe takes a button that is scrolling under the dock for one that is too small.
    page.set_viewport_size(PHONE | {"height": 8000})
    assert_accessible(page)

    page.locator("#unit-log").get_by_role("button", name="Undo Takes a hit of 3").click()
    expect(watcher.locator("#unit-log .undone")).to_contain_text("Takes a hit of 3")
    expect(watcher.locator("#unit-log .happened")).to_have_count(3)
    assert stored(page)["state"]["damage"] == 0


def test_taps_on_a_bad_line_are_pending_outlast_a_reload_and_count_once(new_browser, console_errors):
    page = new_browser(PHONE)
    open_play_page(page)
    line, pending = Line(page), page.locator("#pending li")
    line.state = "deaf"
    take_a_hit(page, "1")
    line.wait_for_request()
    line.state = "cut"
    take_a_hit(page, "2")
    page.get_by_role("button", name="Next round").click()
    labels = ["Pending: Take a hit, 1", "Pending: Take a hit, 2", "Pending: Next round"]
    expect(pending).to_have_text(labels)
    expect(page.get_by_text("No connection")).to_be_visible()

    page.reload()
    expect(pending).to_have_text(labels)
    line.mend()
    expect(pending).to_have_count(0)
    expect(page.get_by_text("No connection")).to_be_hidden()
    expect(page.locator("#unit-log .what")).to_have_text(["Next round", "Takes a hit of 2", "Takes a hit of 1"])
    assert stored(page)["state"]["damage"] == 3
    assert [error for error in console_errors if "ERR_FAILED" not in error] == []
    console_errors.clear()


def test_the_link_to_untrained_skills_opens_them_and_a_wound_leaves_them_in_place(new_browser):
    page = new_browser(PHONE)
    open_play_page(page)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.get_by_role("link", name="Untrained skills").click()
    skill = page.locator("#group-untrained .offer").nth(1)
    expect(skill).to_be_in_viewport()
    top = skill.bounding_box()["y"]

    take_a_hit(other_tab, "1")
    expect(page.locator("#unit-state")).to_contain_text("Fatigued")
    assert skill.bounding_box()["y"] == pytest.approx(top, abs=1)

    # Playwright's own click would scroll the page, to bring the dock's button clear of the dock.
    page.locator("#unit-dock").get_by_role("button", name="Repair", exact=True).dispatch_event("click")
    page.get_by_role("dialog").locator("input[inputmode]").first.fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("#unit-state")).not_to_contain_text("Fatigued")
    assert skill.bounding_box()["y"] == pytest.approx(top, abs=1)
