from playwright.sync_api import expect

from tests.support.browser import assert_accessible, expect_total


def test_an_answer_is_applied_with_one_tap_and_undone_with_another(page, console_errors):
    page.goto("/build/drone/")
    page.get_by_role("button", name="Find the best").click()
    page.get_by_label("I want").select_option(label="A flyer (Flying speed)")
    page.get_by_label("For at most").fill("5,100")
    page.get_by_text("Lock what I have chosen").click()
    page.locator("#solver").get_by_label("Size").check()
    page.route("**/solve/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Find designs").click()
    page.locator("#solver").get_by_role("button", name="Try again").click()
    use = page.get_by_role("button", name="Use this design").first
    expect(use).to_be_visible()
    assert all("ERR_FAILED" in error or "htmx:" in error for error in console_errors)
    console_errors.clear()
    assert_accessible(page)
    use.click()
    # Flight at 200 × 5², and two hands at 50.
    expect_total(page, "5,100")
    page.get_by_role("button", name="Undo").click()
    expect_total(page, "360")


def test_the_dialog_takes_up_a_new_budget_and_its_answer_fits_it(page):
    page.goto("/build/drone/")
    for budget in ("30,000", "3,300"):
        page.get_by_label("Budget (optional)").fill(budget)
        page.get_by_role("button", name="Find the best").click()
        expect(page.get_by_label("For at most")).to_have_value(budget)
        page.locator("#solver").get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Find the best").click()
    expect(page.locator("#solver-status")).to_be_empty()
    page.get_by_label("I want").select_option(label="A flyer (Flying speed)")
    page.get_by_role("button", name="Find designs").click()
    page.get_by_role("button", name="Use this design").first.click()
    expect(page.locator("#solver")).to_be_hidden()
    # Flight at 200 × 4², and two hands at 50.
    expect_total(page, "3,300")
