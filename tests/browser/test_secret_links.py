"""No secret link, and no QR code of one, is on screen until it is asked for."""

from playwright.sync_api import expect

from tests.browser.test_campaign_journey import join, start_campaign
from tests.support.browser import PHONE, assert_accessible, save


def secrets_on_screen(page):
    """Return how many links with a key, and how many of their QR codes, can be seen."""
    fields = [each.input_value() for each in page.locator("input:visible, textarea:visible").all()]
    text = " ".join([page.locator("body").inner_text(), *fields])
    return text.count("/#"), page.locator(".qr:visible").count()


def assert_hidden_until_asked(page, label, codes=1):
    assert secrets_on_screen(page) == (0, 0)
    link = page.get_by_label(label, exact=True).input_value()
    page.get_by_role("button", name=f"Copy the {label.lower()}").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    assert secrets_on_screen(page) == (0, 0)
    expect(page.get_by_role("button", name="Copied")).to_be_hidden()
    fold = page.locator(".copy summary", has_text=label)
    fold.click()
    assert secrets_on_screen(page) == (1, codes)
    fold.click()
    assert secrets_on_screen(page) == (0, 0)
    return link


def test_every_kind_of_secret_link_is_copied_unseen_and_shown_when_asked(new_browser):
    page = new_browser(PHONE)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/d20/")
    save(page)
    expect(page.get_by_text("Keep your recovery link")).to_be_in_viewport()
    assert_hidden_until_asked(page, "Recovery link")
    assert_hidden_until_asked(page, "Edit link", codes=0)
    assert_accessible(page)

    page.goto("/droids/")
    page.get_by_role("heading", name="If you lose this browser").click()
    assert secrets_on_screen(page) == (0, 0)
    page.get_by_role("button", name="Replace the recovery link").click()
    expect(page.get_by_text("This link is new")).to_be_visible()
    assert_hidden_until_asked(page, "Recovery link")

    gm = new_browser(PHONE)
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.on("dialog", lambda dialog: dialog.accept())
    start_campaign(gm, "keeper-of-secrets")
    join(page, assert_hidden_until_asked(gm, "Invite link"))
    page.wait_for_url(lambda url: "/join/" not in url)
    gm.reload()
    for fold in gm.locator("details:has([value=rescue]) > summary").all():
        fold.click()
    gm.get_by_role("button", name="Make a rescue link").click()
    expect(gm.get_by_role("heading", name="Rescue link for")).to_be_visible()
    assert_hidden_until_asked(gm, "Rescue link")
