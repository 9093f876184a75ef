import pytest
from playwright.sync_api import expect

from tests.browser.test_campaign_journey import click, start_campaign
from tests.support.browser import PHONE, assert_accessible

LIST = """Name\tCost\tWeight
Armor, light\t1,200\t8 kg
Signal booster\t\t
— 2-km range\t300\t1 kg
Shield generator\t\t
— DR 3\t4,000\t10 kg
Backup box\t5\t1 kg
Seam cutter\t3"""


@pytest.mark.slow
def test_a_gm_edits_and_confirms_pasted_rows_on_a_phone(new_browser):
    gm = new_browser(PHONE)
    start_campaign(gm, "storekeeper")
    click(gm, "Settings")
    click(gm, "d20 droid rules")
    click(gm, "paste a list")
    gm.get_by_label("Your price list").fill(LIST)
    click(gm, "Preview")
    gm.get_by_label("Row 8 is right as it stands").check()
    booster = gm.locator("#row-4")
    booster.locator("summary").click()
    booster.get_by_label("Price").fill("350")
    assert_accessible(gm)
    assert gm.evaluate("document.documentElement.scrollWidth <= innerWidth")
    booster.get_by_role("button", name="Preview the change").click()
    expect(booster.locator("summary")).to_contain_text("350 cr")
    expect(booster).to_be_in_viewport()
    gm.get_by_role("group", name="Row 7").get_by_label("Name").fill("Strongbox")
    gm.keyboard.press("Enter")
    click(gm, "Save 5 items")
    expect(gm.get_by_text("Saved 5 items.")).to_be_visible()
