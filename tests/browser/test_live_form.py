from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_total, save, settle

LIVE = "**/build/d20/"


def test_typing_while_replies_arrive_loses_no_keystroke_and_keeps_the_caret(page):
    page.goto("/build/d20/")
    name = page.get_by_label("Name", exact=True)
    name.fill("[]")
    name.press("ArrowLeft")
    name.press_sequentially("the quick brown droid", delay=7)
    settle(page)
    expect(name).to_be_focused()
    expect(name).to_have_value("[the quick brown droid]")
    assert name.evaluate("input => input.selectionStart") == len("[the quick brown droid")


def test_a_slow_reply_never_overwrites_a_later_choice(page):
    page.goto("/build/d20/")
    held = []
    page.route(LIVE, lambda route: route.continue_() if held else held.append(route))
    page.get_by_role("radio", name="Huge").check()
    page.get_by_role("radio", name="Small").check()
    for _ in range(3):
        page.get_by_role("button", name="Raise Hands").click()
    held[0].continue_()
    expect_total(page, "1,750")  # 200 + 350 + 12 × 100
    expect(page.get_by_role("radio", name="Small")).to_be_checked()


def test_a_half_typed_number_keeps_the_totals_and_the_scroll_position(page):
    page.goto("/build/d20/")
    hands = page.get_by_role("textbox", name="Hands")
    hands.fill("2")
    expect_total(page, "1,500")
    top = hands.bounding_box()["y"]
    hands.fill("-")
    expect(page.locator(".options")).to_contain_text("Hands must be a whole number from 0 to 1,000")
    expect_total(page, "1,500")
    expect(hands).to_be_focused()
    assert hands.bounding_box()["y"] == top


def test_a_fix_mends_its_problem_and_undo_and_redo_retrace_the_steps(page):
    page.goto("/build/d20/")
    page.get_by_role("radio", name="Diminutive").check()
    page.locator(".panel").get_by_role("button", name="Raise Dex to 12").click()
    expect_total(page, "750")  # 200 + 150 + 4 × 100
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("textbox", name="Dex")).to_have_value("10")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("radio", name="Medium")).to_be_checked()
    page.get_by_role("button", name="Redo").click()
    expect_total(page, "350")


def test_reload_back_and_a_closed_tab_lose_nothing(page):
    page.goto("/build/d20/")
    page.get_by_role("radio", name="Large").check()
    page.get_by_role("textbox", name="Claws").fill("two")
    page.reload()
    expect_total(page, "1,000")
    page.goto("/")
    page.go_back()
    expect_total(page, "1,000")
    context = page.context
    page.close()
    page = context.new_page()
    page.goto("/build/d20/")
    expect_total(page, "1,000")
    expect(page.get_by_role("textbox", name="Claws")).to_have_value("two")
    page.get_by_role("button", name="Discard it").click()
    expect_total(page, "700")


def test_a_saved_droid_leaves_no_draft_behind(page):
    page.goto("/build/d20/")
    page.get_by_role("radio", name="Large").check()
    save(page)
    page.goto("/build/d20/")
    settle(page)
    expect_total(page, "700")


def test_totals_are_marked_stale_while_the_server_is_away_and_then_catch_up(page, console_errors):
    page.goto("/build/d20/")
    page.route(LIVE, lambda route: route.abort())
    page.get_by_role("radio", name="Large").check()
    page.get_by_role("button", name="Raise Hands").click()
    expect(page.locator("#connection")).to_contain_text("stale")
    page.unroute(LIVE)
    expect_total(page, "1,400")
    expect(page.locator("#connection")).to_be_hidden()
    assert all("htmx:" in error or "ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


def test_on_a_phone_the_bar_opens_and_a_problem_leads_to_its_field(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/d20/")
    page.get_by_role("radio", name="Stationary").check()
    expect(page.get_by_role("textbox", name="Speed")).to_have_value("0")
    page.get_by_role("textbox", name="Speed").fill("10")
    expect(page.locator(".panel-bar")).to_contain_text("2 problems")
    expect(page.locator(".panel .summary")).to_be_hidden()
    page.get_by_role("button", name="Details").click()
    page.get_by_role("link", name="A stationary droid has speed 0").click()
    expect(page.get_by_role("textbox", name="Speed")).to_be_in_viewport()


def test_a_new_row_takes_the_focus_and_a_search_says_when_nothing_matches(page):
    page.goto("/build/d20/")
    page.get_by_text("Add equipment").click()
    search = page.locator("#region-catalogue").get_by_role("searchbox")
    search.fill("zzz")
    expect(page.locator("#region-catalogue").get_by_role("status")).to_contain_text("Nothing here matches")
    search.fill("own item")
    page.locator("#region-catalogue").get_by_role("button", name="Your own item").click()
    expect(page.locator("[name^='design.custom_items.'][name$='.name']")).to_be_focused()
    page.keyboard.type("Winch")
    expect(page.locator(".row-title b")).to_have_text("Winch")


def test_a_fold_gets_its_prices_when_it_is_opened(page):
    page.goto("/build/drone/")
    page.get_by_role("radio", name="Large").check()
    settle(page)
    catalogue = page.locator("#region-catalogue")
    hand = catalogue.locator("""button[value*='"item":"hand"'] .price""")
    expect(hand).to_have_class("price outdated")
    catalogue.locator("summary").click()
    expect(hand).to_have_text("+100")  # 50 × a cost factor of 2
    expect(hand).to_have_class("price")


def test_from_the_keyboard_a_fix_keeps_the_focus_nearby_and_save_is_one_shortcut(page):
    page.goto("/build/d20/")
    page.get_by_role("radio", name="Diminutive").check()
    page.locator(".panel").get_by_role("button", name="Raise Dex to 12").press("Enter")
    expect_total(page, "750")
    settle(page)
    assert page.evaluate("document.activeElement.closest('#region-problems') !== null")
    page.keyboard.press("Control+s")
    page.wait_for_url("**/d/*/")


def test_a_phone_keeps_the_picture_undo_and_the_sections_in_reach(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/d20/")
    page.get_by_label("Go to a section").select_option(label="Notes")
    for each in ("[name=notes]", ".panel .schematic", "[data-history=undo]", "#save"):
        expect(page.locator(each)).to_be_in_viewport()
