from playwright.sync_api import expect

from tests.support.browser import expect_total, save


def test_a_player_builds_saves_and_shares_a_droid(page, new_browser):
    page.goto("/")
    page.locator("[href='/build/d20/']").click()
    expect_total(page, "700")
    page.get_by_label("Name", exact=True).fill("Mule <b>騾馬</b>")
    expect(page.locator("label.chip", has_text="Large")).to_contain_text("+300")
    page.get_by_role("radio", name="Large").check()
    expect_total(page, "1,000")
    page.get_by_role("button", name="Raise Professional levels").click()
    expect_total(page, "1,400")  # (2 × 2 + 2) × 100 + 800
    page.get_by_text("Add equipment").click()
    page.get_by_role("button", name="Taste sensors").click()
    expect_total(page, "1,500")
    page.get_by_role("checkbox", name="Improved").check()
    expect_total(page, "1,700")
    save(page)
    expect(page.get_by_role("button", name="Copy the recovery link")).to_be_visible()

    reader = new_browser()
    reader.goto(page.url)
    expect_total(reader, "1,700")
    expect(reader.get_by_role("heading", level=1)).to_have_text("Mule <b>騾馬</b>")
    expect(reader.locator(".ledger").first).to_contain_text("(2 × 2 + 2) × 100")
    expect(reader.get_by_role("link", name="Edit", exact=True)).to_have_count(0)
    assert reader.request.get(f"{page.url}edit/").status == 403
    reader.get_by_role("link", name="Make my own copy").click()
    expect_total(reader, "1,700")
    save(reader)
    assert reader.url != page.url


def test_a_player_makes_a_soldier_to_play_from_the_sheet(page):
    page.goto("/build/d20/")
    page.get_by_role("heading", name="Classes", exact=True).click()
    page.get_by_text("Add a class").click()
    page.get_by_role("button", name="Soldier").click()
    expect_total(page, "1,500")
    expect(page.get_by_label("Hero levels", exact=True)).to_have_value("1")
    page.get_by_role("heading", name="Weapons", exact=True).click()
    page.get_by_text("Add a weapon").click()
    page.locator("#region-weapon-catalogue").get_by_role("button", name="Blaster carbine").click()
    expect_total(page, "2,400")
    expect(page.locator("#region-weapons")).to_contain_text("Attack +1; damage 3d8")
    page.get_by_role("heading", name="Skills", exact=True).click()
    page.get_by_text("Add a skill").click()
    page.locator("#region-skill-catalogue").get_by_role("button", name="Repair").click()
    page.get_by_role("button", name="Raise Repair ranks").click()
    expect(page.locator("#region-skills .meter")).to_contain_text("14 left, of 16")
    save(page)
    expect(page.get_by_role("group").filter(has_text="Blaster carbine").first).to_contain_text("3d8")
    expect(page.get_by_text("Medium walking droid, Soldier 1").first).to_be_visible()
