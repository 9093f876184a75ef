from playwright.sync_api import expect

from tests.support.browser import expect_total, save


def saved(page, name):
    page.goto("/build/d20/")
    page.get_by_label("Name", exact=True).fill(name)
    save(page)


def test_an_edit_link_works_on_another_device_and_leaves_no_trace(page, new_browser, server):
    saved(page, "Shared")
    link = page.get_by_label("Edit link", exact=True).input_value()
    key = link.partition("#")[2]
    other, seen = new_browser(), []
    other.on("request", lambda request: seen.append(request.url + str(request.headers)))
    other.goto(link)
    other.wait_for_url("**/edit/")
    other.get_by_role("radio", name="Large").check()
    save(other)
    page.reload()
    expect_total(page, "1,000")
    assert len(key) >= 22
    assert key not in " ".join([*seen, other.url, server.log.read_text()])


def test_the_recovery_link_brings_back_droids_saved_before_and_after_it(page, new_browser):
    saved(page, "First")
    link = page.get_by_label("Recovery link", exact=True).input_value()
    saved(page, "Second")
    phone = new_browser()
    phone.goto(link)
    assert "#" not in phone.url
    phone.get_by_role("button", name="Bring back my droids").click()
    expect(phone.locator("main")).to_contain_text("First")
    expect(phone.locator("main")).to_contain_text("Second")


def test_a_stale_tab_is_refused_and_can_save_on_top(page):
    saved(page, "Twice")
    stale = page.context.new_page()
    for tab in (stale, page):
        tab.goto(f"{page.url}edit/")
    page.get_by_role("radio", name="Large").check()
    save(page)
    stale.get_by_role("radio", name="Small").check()
    stale.get_by_role("button", name="Save", exact=True).dblclick()
    stale.get_by_role("button", name="Save on top").click()
    expect(stale.locator(".title-block")).to_contain_text("revision 3")
    expect_total(stale, "550")


def test_copy_link_works_without_the_clipboard_api(page):
    saved(page, "Copied")
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    note = page.locator(".link-reach:visible")
    expect(note).to_have_count(0)
    page.get_by_role("button", name="Copy link", exact=True).click()
    expect(note).to_contain_text("This link works only on this computer.")
    expect(note).to_be_in_viewport(ratio=0.9)
    address = page.url
    page.goto("/build/d20/")
    page.get_by_label("Name", exact=True).press("Control+v")
    expect(page.get_by_label("Name", exact=True)).to_have_value(address)


def test_the_api_docs_need_no_network(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_text("/api/v1/evaluate").click()
    expect(page.get_by_text("Example Value").first).to_be_visible()
    assert all(url.startswith((server.url, "data:")) for url in asked)


def test_back_from_a_first_save_returns_to_that_droid(page):
    saved(page, "Returning")
    sheet = page.url
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Returning")
    page.get_by_role("radio", name="Large").check()
    save(page)
    assert page.url == sheet
