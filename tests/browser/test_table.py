"""A saved droid through a campaign: its history, the list, cards, export and import."""

import json

import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.support.browser import DESKTOP, PHONE, assert_accessible, expect_total, save
from tests.support.droids import fullest


def imported(page, document):
    page.goto("/import/")
    page.get_by_label("Paste its text").fill(json.dumps(document))
    page.get_by_role("button", name="Read it").click()


def saved(page, **document):
    imported(page, {"system": "d20"} | document)
    save(page)
    return page.url.split("/")[4]


def test_an_old_revision_is_compared_and_restored(page):
    saved(page, name="Mule")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_role("radio", name="Large").check()
    save(page)
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Compare with the newest").click()
    expect(page.locator("tr.changed").first).to_have_text("Cost 700 cr 1,000 cr +300", use_inner_text=True)
    page.go_back()
    page.get_by_role("button", name="Restore revision 1").click()
    expect(page.locator(".title-block")).to_contain_text("revision 3")
    expect_total(page, "700")


def test_a_selection_lasts_through_a_search_and_prints_in_quantity(new_browser):
    page = new_browser(PHONE)
    for name in ("Guard", "Mule", "Medic"):
        saved(page, name=name)
    page.goto("/droids/")
    page.get_by_label("Select Guard").check()
    page.get_by_role("searchbox").press_sequentially("mule")
    expect(page.locator("article")).to_have_count(1)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.reload()
    expect(page.locator("article")).to_have_count(1)
    page.get_by_role("button", name="Select all shown").click()
    page.get_by_role("button", name="Print cards").click()
    page.get_by_role("spinbutton", name="Guard").fill("3")
    expect(page.locator(".pocket h2")).to_have_text(["Guard #1", "Guard #2", "Guard #3", "Mule"])
    page.reload()
    page.evaluate("() => { window.print = () => { document.title = 'Printed'; }; }")
    page.get_by_role("button", name="Print 4 cards").click()
    expect(page).to_have_title("Printed")


def test_tag_duplicate_delete_and_undo(page):
    saved(page, name="Mule")
    page.goto("/droids/")
    page.get_by_text("Manage Mule").click()
    page.get_by_label("Tags, separated by commas").fill("npc")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="npc").click()
    page.get_by_text("Manage Mule").click()
    page.get_by_role("button", name="Duplicate").click()
    page.get_by_text("Manage Mule (copy)").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("article h2")).to_have_text(["Mule"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("article h2")).to_have_text(["Mule (copy)", "Mule"])
    assert page.url.endswith("?tag=npc")


def test_an_export_is_copied_over_plain_http_and_a_download_imports_again(page, new_browser):
    saved(page, name="Mule", design={"size": "large"})
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.get_by_text("Share", exact=True).click()
    page.get_by_role("button", name="Copy Markdown").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download JSON").click()
    assert download.value.suggested_filename == "mule.json"
    page.goto("/import/")
    page.get_by_label("Paste its text").press("Control+v")
    assert page.get_by_label("Paste its text").input_value().startswith("# Mule\n\nStar Wars d20")
    other = new_browser()
    other.goto("/import/")
    other.get_by_label("Choose a file").set_input_files(download.value.path())
    other.get_by_role("button", name="Read it").click()
    expect_total(other, "1,000")
    other.get_by_role("radio", name="Small").check()
    expect_total(other, "550")
    other.reload()
    expect_total(other, "550")


def test_secret_links_are_not_printed(page):
    saved(page)
    secrets = page.get_by_label("Edit link", exact=True), page.get_by_label("Recovery link", exact=True)
    for fold in page.locator(".copy summary").all():
        fold.click()
    assert [each.is_visible() for each in secrets] == [True, True]
    page.emulate_media(media="print")
    assert [each.is_visible() for each in secrets] == [False, False]
    assert not page.locator(".qr").is_visible()


def test_a_line_in_the_builder_opens_its_rule(page):
    page.goto("/build/d20/")
    page.locator(".ledger summary", has_text="Professional 1").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Rule: Levels").first.click()
    expect(opened.value.locator(":target")).to_contain_text("Each kind of level is priced on its own count")


@pytest.mark.slow
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_page_is_accessible(new_browser, viewport):
    page = new_browser(viewport)
    droid = saved(page, name="W" * 100)
    page.goto(f"/d/{droid}/edit/")
    page.get_by_role("radio", name="Large").check()
    save(page)
    addresses = [f"/d/{droid}/{rest}" for rest in ("r/1/", "history/", "r/1/update/")]
    addresses += [f"/compare/?d={droid}", f"/compare/?d={droid}.1&d={droid}", f"/cards/?d={droid}"]
    for address in [*addresses, "/droids/", "/import/", "/rules/"]:
        page.goto(address)
        assert_accessible(page)


@pytest.mark.slow
@pytest.mark.parametrize("slug", SYSTEMS)
def test_the_rules_are_accessible_and_the_fullest_droid_fits_a_phone(new_browser, slug):
    page = new_browser(PHONE)
    page.goto(f"/rules/{slug}/")
    assert_accessible(page)
    droid = saved(page, **fullest(slug).as_json())
    for address in (
        f"/d/{droid}/",
        f"/d/{droid}/history/",
        f"/cards/?d={droid}",
        f"/compare/?d={droid}&d={droid}",
        "/droids/",
    ):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
