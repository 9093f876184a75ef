"""The builder acts only on what was meant, on a phone with a real touch screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, save, settle, tap_at
from tests.support.line import Line


@pytest.fixture
def page(new_browser):
    return new_browser(PHONE, has_touch=True, is_mobile=True)


def opened(page, address):
    page.goto(address)
    settle(page)
    return page


def design(page):
    settle(page)
    return page.evaluate("JSON.parse(document.querySelector('[name=state]').value).design")


@pytest.mark.parametrize("speed", ["good", "slow"])
@pytest.mark.parametrize("label", ["Adventure", "Level", "Backup"])
def test_a_double_tap_logs_one_entry(page, label, speed):
    line = Line(opened(page, "/build/d20/"))
    page.locator("summary", has_text="Service log").click()
    settle(page)
    line.state = speed
    tap_at(page.get_by_role("button", name=label, exact=True), times=2)
    line.mend()
    assert len(design(page)["service_log"]) == 1


def test_a_stepper_takes_quick_taps_and_a_box_takes_one(page):
    opened(page, "/build/d20/")
    tap_at(page.get_by_role("button", name="Raise Hands"), times=3)
    tap_at(page.locator("label", has_text="Heuristic processor"), times=2)
    assert (design(page)["hands"], design(page)["heuristic_processor"]) == (3, True)


@pytest.mark.parametrize("speed", ["good", "slow"])
def test_the_dice_pad_stays_under_the_finger_through_a_failure_and_a_pass(page, speed):
    line = Line(opened(page, "/build/ffg/"))
    card = page.locator(".attempt").first
    card.locator("summary", has_text="Upgrades to hope for").click()
    card.get_by_role("button", name="Take Unobtrusive").click()
    card.locator("summary", has_text="Tap in real dice").click()
    settle(page)
    line.state = speed
    tap_at(card.get_by_role("button", name="One more advantage"))
    if speed == "good":
        settle(page)
    tap_at(card.get_by_role("button", name="One more success"), times=3, apart=400)
    line.mend()
    settle(page)
    save(page)
    (attempt,) = page.request.get(f"/api/v1/droids/{page.url.split('/')[4]}").json()["document"]["design"][
        "construction"
    ]
    assert (attempt["roll"]["success"], attempt["roll"]["advantage"]) == (3, 1)
    assert [spend["option"] for spend in attempt["spends"]] == ["unobtrusive"]


def test_a_level_that_is_typed_through_zero_keeps_its_class_and_feats(page):
    before = design(opened(page, "/build/d20/?example=guard"))
    kind = "hero_levels" if before["hero_levels"] else "professional_levels"
    field = page.locator(f"[name='design.{kind}']")
    for text in ("0", "", str(before[kind] + 1)):
        field.fill(text)
        settle(page)
    after = design(page)
    assert after["chosen_feats"] == before["chosen_feats"] != []
    assert [row["class"] for row in after["class_levels"]] == [row["class"] for row in before["class_levels"]]
    assert after[kind] == before[kind] + 1


def test_the_quick_start_asks_before_it_replaces_restored_work(page):
    opened(page, "/build/d20/").locator("[name='design.claws']").fill("7")
    settle(page)
    page.reload()
    settle(page)
    page.locator("button[form=start]").click()
    replace = page.get_by_role("button", name="Replace my work")
    expect(replace).to_be_visible()
    assert design(page)["claws"] == 7
    replace.click()
    assert design(page)["claws"] != 7
    expect(replace).to_be_hidden()


def test_text_typed_into_a_row_that_has_gone_is_reported_after_the_queue_empties(page):
    opened(page, "/build/d20/?example=guard")
    line = Line(page)
    line.state = "slow"
    row = page.locator(".row:has([name^='design.weapons.'][name$='.name'])").first
    row.locator(".remove").click()
    row.locator("[name$='.name']").evaluate("(field) => field.closest('details')?.setAttribute('open', '')")
    row.locator("[name$='.name']").fill("Bess")
    page.locator("[name=name]").fill("Later")
    line.mend()
    settle(page)
    expect(page.get_by_text("“Bess” was not entered")).to_be_visible()
