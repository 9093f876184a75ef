from playwright.sync_api import expect

from tests.support.browser import PHONE, save


def test_a_player_levels_up_from_the_sheet_and_takes_a_choice_back(page):
    page.goto("/build/drone/")
    page.get_by_role("heading", name="Character and stat block").click()
    page.get_by_role("button", name="Start as soldier").click()
    expect(page.get_by_role("link", name="Incomplete")).to_be_visible()
    save(page)
    page.get_by_role("link", name="Level up").click()
    section = page.locator("#region-level-up")
    expect(section).to_be_in_viewport()
    section.get_by_text("Take level 2").click()
    section.get_by_role("button", name="Scout 1").click()
    section.get_by_role("button", name="7", exact=True).click()
    expect(page.get_by_label("Rolled hit points")).to_have_value("37")

    section.get_by_text("Choose a talent").click()
    section.locator("[open] > [data-filter]").fill("sneak")
    expect(section.get_by_role("button", name="Sneak Attack")).to_contain_text("It needs")
    expect(section.get_by_role("button", name="Melee Smash")).to_have_count(0)
    section.locator("[open] > [data-filter]").fill("survivor evasion")
    section.get_by_role("button", name="Evasion").click()
    expect(page.locator("#region-talents")).to_contain_text("Evasion")
    expect(section.locator(".chip")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#region-talents")).not_to_contain_text("Evasion")


def test_on_a_phone_incomplete_fits_a_finger_and_a_hit_can_be_sent_without_scrolling(new_browser):
    page = new_browser(PHONE | {"height": 640})
    link = page.get_by_role("link", name="Incomplete")
    page.goto("/build/drone/")
    page.get_by_role("heading", name="Character and stat block").click()
    page.get_by_role("button", name="Start as soldier").click()
    heights = [link.bounding_box()["height"]]
    save(page)
    sheet = page.url.partition("?")[0]
    heights.append(link.bounding_box()["height"])
    page.goto("/droids/")
    assert min(*heights, link.bounding_box()["height"]) >= 44
    page.goto(f"{sheet}play/")
    page.get_by_role("button", name="Take a hit").click()
    expect(page.get_by_role("dialog").locator("[type=submit]")).to_be_in_viewport(ratio=1)
