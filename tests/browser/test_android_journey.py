from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_total, save


def test_a_player_arms_an_android_on_a_phone_and_plays_from_its_sheet(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/android/")
    expect_total(page, "35,000")
    page.get_by_text("Add a weapon", exact=True).click()
    gun = page.get_by_role("button", name="4.2mm machine gun")
    expect(gun).to_contain_text("+6,000")
    gun.click()
    expect_total(page, "41,000")
    page.get_by_role("button", name="Raise Speed").click()
    page.get_by_role("button", name="Type a weapon").click()
    expect(page.locator(".items .row")).to_have_count(2)
    item = page.locator(".items .row").last
    item.get_by_label("Item", exact=True).fill("Flamer")
    item.get_by_label("Price").fill("5,000")
    item.get_by_label("Weight").fill("40")
    item.get_by_label("Facing").select_option("Rear")
    expect(page.locator("#region-performance")).to_contain_text(
        "typed for a total weight of 280, and it now weighs 320"
    )
    page.get_by_role("button", name="They still hold").first.click()
    page.get_by_role("checkbox", name="Communicator").check()
    page.get_by_role("button", name="Raise Head-Hunt programs").click()
    expect_total(page, "48,000")
    expect(page.locator(".odds .meter", has_text="Backfire")).to_contain_text("17%")

    save(page)
    expect(page.locator(".arcs")).to_contain_text("Front 4.2mm machine gun Rear Flamer")
    expect(page.locator(".ledger .figure", has_text="Flamer")).to_contain_text("typed")
    page.get_by_role("heading", name="Target matrix").click()
    expect(page.get_by_text("Legs destroyed").first).to_be_visible()
    boxes = page.locator('.track[aria-label="Damage"] .box')
    expect(boxes).to_have_count(16)
    expect(boxes.first).to_be_hidden()
    page.emulate_media(media="print")
    expect(boxes.first).to_be_visible()
