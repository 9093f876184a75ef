from playwright.sync_api import expect

from tests.support.browser import save
from tests.support.campaigns import PASSWORD
from tests.support.server import eventually

DRAFTS = "[localStorage, sessionStorage].flatMap(Object.keys).filter((key) => key.startsWith('draft:')).length"


def test_a_failed_copy_says_so_and_selects_the_text(page):
    page.goto("/build/d20/")
    save(page)
    page.evaluate(
        "Object.defineProperty(navigator, 'clipboard', { value: undefined }); document.execCommand = () => false; 0"
    )
    link = page.get_by_label("Recovery link", exact=True).input_value()
    for name, text in [("Copy the recovery link", link), ("Copy link", page.url)]:
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator(":focus")).to_have_value(text)
    expect(page.get_by_role("button", name="Copy it by hand").first).to_be_visible()
    expect(page.get_by_text("✓ Copied")).to_have_count(0)


def test_deleting_an_account_removes_the_drafts_of_every_tab(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("leaver")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").dblclick()
    page.wait_for_url("**/droids/")
    other = page.context.new_page()
    other.goto("/build/d20/")
    other.get_by_label("Name", exact=True).fill("Secret plan")
    wait_for_drafts(other, 2)
    other.goto("/droids/")
    page.goto("/accounts/delete/")
    page.get_by_label("Your password").fill(PASSWORD)
    with other.expect_navigation():
        page.get_by_role("button", name="Delete my account").dblclick()
    expect(page.get_by_text("Your account is deleted.").first).to_be_visible()
    wait_for_drafts(other, 0)


def wait_for_drafts(page, count):
    eventually(lambda: page.evaluate(DRAFTS) == count, 20)
