"""A droid's life in a garage, on a phone."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, settle


def test_building_rolling_a_check_and_selling_a_part(new_browser):
    page = new_browser(PHONE)
    page.goto("/garages/new/")
    page.locator("[name=name]").fill("Vex")
    page.locator("[name=system][value=drone]").check()
    page.locator("[name=funds]").fill("20,000")
    page.get_by_role("button", name="Create the garage").click()
    page.wait_for_url("**/g/*/")
    page.goto(f"/build/drone/?garage={page.url.split('/')[-2]}")
    left = 20_000 - int(page.locator("#total-cost").inner_text().replace(",", ""))
    page.get_by_role("button", name="Pay and build").click()
    page.get_by_role("link", name="Edit", exact=True).click()

    page.locator("#region-weapons > summary").click()
    page.get_by_text("Add a weapon").click()
    page.locator("#region-weapon-catalogue button", has_text=re.compile(r"^\s*Blaster pistol(?!,)")).first.click()
    expect(page.locator("#amount-due")).to_have_text("500 cr")
    page.get_by_role("button", name="Details").click()
    page.get_by_label("Mechanics bonus").fill("+30")
    page.get_by_role("button", name="Roll the check").click()
    expect(page.locator(".rolled")).to_contain_text("Passes DC 15")
    expect(page.get_by_label("Mechanics bonus")).to_have_value("+30")
    page.get_by_role("button", name="Pay and save").click()
    page.get_by_role("link", name="Edit", exact=True).click()

    page.locator("#region-weapons").get_by_role("button", name="Remove").click()
    settle(page)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Sell what is taken out for").fill("200")
    # This opens every fold, which must leave the question and the typed price as they are.
    assert_accessible(page)
    page.get_by_role("button", name="Save the refit").click()
    expect(page.get_by_text(f"The purse of Vex holds {left - 500 + 200:,} cr")).to_be_visible()
    expect(page.locator(".refits")).to_contain_text("Removed: Blaster pistol")
