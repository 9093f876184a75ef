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


def test_a_player_builds_a_whole_droid(page):
    page.goto("/build/drone/")
    page.get_by_role("heading", name="Character and stat block").click()
    page.get_by_role("button", name="Start as soldier").click()
    expect(page.locator("#region-feats")).to_contain_text("Weapon Proficiency (rifles)")
    page.get_by_role("radio", name="4th: combat").check()
    page.get_by_role("checkbox", name="Perception").check()
    expect(page.locator("#region-skills .meter")).to_contain_text("1 of 2")
    page.get_by_text("Add a feat", exact=True).click()
    page.get_by_role("button", name="Weapon Focus (rifles)").click()
    expect(page.locator("#region-feats .meter")).to_contain_text("6 of 6")
    page.get_by_role("heading", name="Weapons").click()
    page.get_by_text("Add a weapon", exact=True).click()
    page.get_by_role("button", name="Blaster carbine").click()
    expect_total(page, "1,260")

    save(page)
    for figures in ("Ref 13", "hp 30", "Blaster carbine +3 (3d8", "Perception +5"):
        expect(page.locator(".sheet")).to_contain_text(figures, use_inner_text=True)
