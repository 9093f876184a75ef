import json

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, expect_total, save, settle


def card(page, step, index):
    return page.locator(f'[id^="card-design.{step}."]').nth(index)


def tap_in(attempt, **symbols):
    attempt.get_by_text("Tap in real dice").click()
    for symbol, count in symbols.items():
        for _ in range(count):
            attempt.get_by_role("button", name=f"One more {symbol}").click()
    settle(attempt.page)


def test_from_an_empty_workshop_through_a_failure_to_a_shared_sheet(page, new_browser):
    page.goto("/build/ffg/")
    expect_total(page, "600")
    page.get_by_label("Name", exact=True).fill("Sentry")
    page.locator("#region-chassis").get_by_role("radio", name="Combat +2,650").check()
    expect_total(page, "3,250")

    first = card(page, "construction", 0)
    tap_in(first, success=1, failure=2, advantage=2)
    expect(first).to_contain_text("Failed with 1 failure, 2 advantage")
    expect_total(page, "6,500")
    first.get_by_role("button", name="Take Lessons Learned").click()
    second = card(page, "construction", 1)
    expect(second.locator(".throw")).to_contain_text("70.0%")

    tap_in(second, success=2, advantage=2, triumph=1)
    second.get_by_role("button", name="Take Deflective Carapace").click()
    second.get_by_role("button", name="Take Superior Hardware").click()
    second.get_by_label("Superior Hardware: characteristic").select_option("Agility")
    expect(second.locator(".symbols-left")).to_contain_text("nothing")

    page.locator("#region-directive").get_by_role("radio", name="Combat").check()
    for skill in ("Brawl", "Ranged (Heavy)", "Ranged (Light)"):
        page.get_by_role("checkbox", name=skill).check()
    programming = card(page, "programming", 0)
    tap_in(programming, success=1, threat=1)
    programming.get_by_role("button", name="Take Eccentric").click()
    programming.get_by_role("button", name="Roll the d100").click()
    trait = programming.get_by_label("Eccentric: trait")
    expect(trait).not_to_have_value("")
    trait.fill("Ruthless")
    page.get_by_label("Group size").fill("3")
    page.get_by_text("Add a weapon").click()
    page.get_by_role("button", name="Blaster carbine").click()
    expect_total(page, "7,350")
    expect(page.locator(".running")).to_contain_text("Legal")
    settle(page)
    save(page)

    reader = new_browser()
    reader.goto(page.url)
    expect_total(reader, "7,350")
    sheet = reader.locator(".sheet")
    expect(sheet).to_contain_text("Online: minion, Combat chassis with Combat directives")
    expect(sheet).to_contain_text("Materials for attempt 1 (lost)")
    expect(sheet).to_contain_text("108 h")  # 48 + (48 − 2 × 2) + 16
    expect(sheet).to_contain_text("Ruthless")
    expect(sheet.locator(".figure", has_text="Ranged (Heavy)").first).to_contain_text("2 Proficiency, 1 Ability")
    expect(reader.get_by_role("link", name="Reprogram")).to_have_count(0)


def test_the_site_rolls_once_and_the_roll_survives_a_reload(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/ffg/")
    page.get_by_role("button", name="Roll construction attempt 1").dblclick()
    faces = card(page, "construction", 0).locator(".face")
    expect(faces).to_have_count(5)
    settle(page)
    fallen = faces.all_text_contents()
    expect(page.locator(".face")).to_have_count(5)
    page.reload()
    expect(faces).to_have_text(fallen)
    assert_accessible(page)


def test_the_pad_stays_under_the_finger_when_a_plan_becomes_a_roll(new_browser):
    page = new_browser(PHONE)
    page.goto("/build/ffg/")
    attempt = card(page, "construction", 0)
    attempt.get_by_text("Tap in real dice").click()
    more = attempt.get_by_role("button", name="One more advantage")
    more.scroll_into_view_if_needed()
    before = more.bounding_box()
    more.click()
    expect(attempt).to_contain_text("Failed with 1 advantage")
    assert more.bounding_box() == before
    expect(more).to_be_focused()


def test_a_rolled_chassis_changes_only_after_asking(page):
    page.goto("/build/ffg/?example=loader")
    specialist = page.locator("#region-chassis").get_by_role("button", name="Specialist")
    page.once("dialog", lambda dialog: dialog.dismiss())
    specialist.click()
    settle(page)
    expect_total(page, "7,090")
    page.once("dialog", lambda dialog: dialog.accept())
    specialist.click()
    expect_total(page, "11,590")
    page.get_by_role("button", name="Undo").click()
    expect_total(page, "7,090")


def test_after_a_roll_that_saved_the_page_edits_that_droid(page):
    page.goto("/build/ffg/")
    save(page)
    droid_id = page.url.split("/")[-2]
    saved = json.dumps({"droid": droid_id, "base": 1, "url": f"/d/{droid_id}/edit/"})

    def as_for_a_campaign(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"DroidForge-Saved": saved})

    page.route("**/roll/", as_for_a_campaign)
    page.goto("/build/ffg/")
    page.get_by_label("Name", exact=True).fill("Rolled")
    page.get_by_role("button", name="Roll construction attempt 1").click()
    expect(page).to_have_url(f"/d/{droid_id}/edit/")
    save(page)
    expect(page).to_have_url(f"/d/{droid_id}/")
    expect(page.locator(".title-block")).to_contain_text("revision 2")
    page.goto("/build/ffg/")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
