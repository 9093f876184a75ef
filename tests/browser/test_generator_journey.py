from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, expect_total, settle


def test_a_gm_keeps_one_rerolls_the_rest_and_saves_them(new_browser):
    page = new_browser(PHONE)
    page.goto("/")
    expect(page.locator("svg.schematic").first).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Generate droids").click()
    page.get_by_label("How many").fill("3")
    page.get_by_role("button", name="Generate").click()
    names = page.locator(".batch h3")
    expect(names).to_have_count(3)
    first = names.all_text_contents()
    page.get_by_label("Keep droid 2").check()
    page.get_by_role("button", name="Reroll all except kept").click()
    expect(names.first).not_to_have_text(first[0])
    shown = names.all_text_contents()
    page.reload()
    assert names.all_text_contents() == shown and shown[1] == first[1]
    assert_accessible(page)
    page.get_by_label("Tag them").fill("tonight")
    page.get_by_role("button", name="Save all").click()
    expect(page.get_by_text("Saved 3 droids.")).to_be_visible()
    expect(page.get_by_text(shown[0].partition("”")[0]).first).to_be_visible()


def test_a_newcomers_start_is_one_step_and_a_ranking_follows_the_crafter(page):
    page.goto("/build/ffg/")
    page.get_by_label("What is it for?").select_option("medic")
    page.get_by_label("Budget (optional)").fill("4,500")
    page.keyboard.press("Enter")
    expect_total(page, "4,500")
    settle(page)
    page.get_by_role("button", name="Undo").click()
    expect_total(page, "600")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")

    page.get_by_role("button", name="Rank by average cost").click()
    cheapest = page.locator(".ranking tbody tr").first
    expect(cheapest).to_contain_text("Monotask")
    before = cheapest.text_content()
    page.get_by_label("Mechanics", exact=True).fill("5")
    expect(cheapest).not_to_have_text(before)
    page.get_by_role("button", name="Choose Specialist").click()
    expect_total(page, "4,500")
