from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_total, save


def test_a_player_arms_an_android_on_a_phone_and_plays_from_its_sheet(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/android/")
    expect_total(page, "35,000")
    page.get_by_role("button", name="Type a weapon").click()
    item = page.locator(".items .row")
    item.get_by_label("Item", exact=True).fill("Flamer")
    item.get_by_label("Price").fill("5,000")
    item.get_by_label("Facing").select_option("Rear")
    page.get_by_role("checkbox", name="Communicator").check()
    page.get_by_role("button", name="Raise Head-Hunt programs").click()
    expect_total(page, "42,000")
    expect(page.locator(".odds .meter", has_text="Backfire")).to_contain_text("17%")

    save(page)
    expect(page.locator(".arcs")).to_contain_text("Rear Flamer")
    expect(page.locator(".ledger .figure", has_text="Flamer")).to_contain_text("typed")
    expect(page.get_by_role("row", name="Legs destroyed")).to_be_visible()
    boxes = page.get_by_role("checkbox", name="Damage")
    expect(boxes).to_have_count(16)
    boxes.first.check()
