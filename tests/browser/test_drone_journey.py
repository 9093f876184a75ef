from playwright.sync_api import expect

from tests.support.browser import expect_total, save


def test_a_player_prices_a_drone_and_brings_it_within_budget(page):
    page.goto("/build/drone/")
    expect_total(page, "360")
    page.get_by_role("radio", name="Small").check()
    expect_total(page, "320")
    page.get_by_role("checkbox", name="Climbing claws").check()
    expect_total(page, "640")
    page.get_by_role("radio", name="Hovering").check()
    expect(page.get_by_role("checkbox", name="Jump servos")).to_have_count(0)
    page.get_by_role("button", name="Take off climbing claws").first.click()
    expect_total(page, "7,200")
    expect(page.get_by_role("img", name="5: 5,000; 6: 7,200")).to_be_visible()

    page.get_by_label("Budget").fill("3,500")
    slower = page.get_by_role("button", name="Slow hovering to 4 squares")
    expect(slower).to_contain_text("Enough")
    slower.click()
    expect_total(page, "3,200")
    expect(page.get_by_label("Speed (squares)", exact=True)).to_have_value("4")
    page.locator(".advice").get_by_role("button", name="Comlink").click()
    expect_total(page, "3,450")

    save(page)
    expect(page.locator(".ledger").first).to_contain_text("100 × 2 × 4²")
    expect(page.locator(".sheet")).to_contain_text("4 squares (6 m)")
