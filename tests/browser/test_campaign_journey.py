import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, expect_total, save, settle
from tests.support.campaigns import PASSWORD


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def start_campaign(gm, username):
    gm.goto("/campaigns/")
    click(gm, "Start a campaign")
    click(gm, "Sign up")
    gm.get_by_label("Username").fill(username)
    gm.get_by_label("Password").fill(PASSWORD)
    click(gm, "Sign up")
    gm.get_by_label("Campaign name").fill("Outer Run")
    gm.get_by_label("Maximum cost per droid (cr)").fill("1,000")
    gm.get_by_label("Your name at the table").fill("Referee")
    click(gm, "Start the campaign")
    return gm.get_by_label("Invite link", exact=True).input_value()


def join(player, invite):
    player.goto(invite)
    player.get_by_label("Your name at the table").fill("Pilot")
    assert "#" not in player.url
    click(player, "Join the campaign")


def submit(player, note=""):
    if note:
        player.locator(".campaign-place").get_by_role("link", name="Outer Run").click()
        player.get_by_label("Note to the GM").fill(note)
    click(player, "ubmit to your GM")
    expect(player.locator(".standing")).to_contain_text("Pending")


def open_the_waiting_review(gm):
    gm.goto("/campaigns/")
    expect(gm.locator(".masthead .badge")).to_contain_text("1")
    click(gm, "Outer Run")
    click(gm, "Queue")
    click(gm, "Mule")


def test_waiving_one_flag_keeps_the_reason_typed_in_another(new_browser):
    gm, player = new_browser(PHONE), new_browser()
    join(player, start_campaign(gm, "waiver"))
    click(player, "New d20 droid")
    player.get_by_label("Name", exact=True).fill("Mule")
    player.get_by_role("radio", name="Huge").check()
    save(player)
    submit(player)
    open_the_waiting_review(gm)
    first, second = (gm.locator("#checks .flag").nth(index) for index in range(2))
    for flag, reason in ((first, "A gift"), (second, "Half a thought")):
        flag.locator("summary").click()
        flag.get_by_label("Reason for waiving").fill(reason)
    first.get_by_role("button", name="Waive it").click()
    expect(first).to_contain_text("Referee: A gift")
    expect(second.get_by_label("Reason for waiving")).to_have_value("Half a thought")
    expect(second.get_by_label("Reason for waiving")).to_be_visible()
    click(gm, "Request changes")
    click(gm, "Mule")
    expect(gm.locator("#checks .status", has_text="Waived")).to_have_count(1)

    click(gm, "Members")
    gm.get_by_role("heading", name="Pilot").click()
    gm.get_by_text("Remove from the campaign").click()
    assert_accessible(gm)
    click(gm, "Yes, remove them")
    expect(gm.get_by_role("status")).to_contain_text("The invite link is new")


@pytest.mark.slow
def test_a_droid_goes_from_an_invite_to_an_approval_that_stays_with_its_revision(new_browser):
    gm, player = new_browser(PHONE), new_browser()
    join(player, start_campaign(gm, "referee"))

    click(player, "New d20 droid")
    player.get_by_label("Name", exact=True).fill("Mule")
    player.get_by_role("radio", name="Huge").check()
    expect(player.locator(".panel")).to_contain_text("700 cr over the budget of 1,000 cr")
    player.get_by_role("radio", name="Large").check()
    expect_total(player, "1,000")
    expect(player.locator(".running")).to_contain_text("Legal")
    save(player)
    submit(player)

    open_the_waiting_review(gm)
    gm.get_by_label("Comment", exact=True).fill("Nearly there")
    gm.get_by_text("Large chassis").click()
    gm.get_by_label("Comment on Large chassis").fill("Too big for the airlock")
    gm.get_by_label("Comment on Large chassis").press("Enter")
    expect(gm.locator(".thread .comment")).to_contain_text("Too big for the airlock")
    assert_accessible(gm)
    gm.get_by_label("Comment on Professional 1").fill("Typed and never sent")
    click(gm, "Request changes")
    expect(gm.locator(".notice.success")).to_contain_text("You asked for changes to Mule")

    click(player, "Roster")
    click(player, "Read the review of Mule")
    expect(player.get_by_text("Too big for the airlock")).to_be_visible()
    expect(player.get_by_text("Nearly there").first).to_be_visible()
    expect(player.get_by_text("Typed and never sent")).to_be_visible()
    click(player, "Edit the droid")
    player.get_by_role("radio", name="Small").check()
    save(player)
    submit(player, "Smaller now")

    open_the_waiting_review(gm)
    expect(gm.locator("#changes").get_by_role("row", name="Cost")).to_contain_text("−450")
    expect(gm.locator("#changes").get_by_role("row", name="Size").first).to_contain_text("Small")
    click(gm, "Approve")
    expect(gm.locator(".notice.success")).to_contain_text("You approved Mule")

    click(player, "Open the sheet")
    expect(player.locator(".title-block")).to_contain_text("Approved by Referee for Outer Run")
    click(player, "Edit")
    player.get_by_role("radio", name="Medium").check()
    save(player)
    expect(player.locator(".title-block")).to_contain_text("Not approved")
    click(player, "revision 4")
    expect(player.locator(".title-block")).to_contain_text("Approved by Referee")
    expect_total(player, "550")


@pytest.mark.slow
def test_a_gm_sets_rules_and_pastes_equipment_on_pages_that_are_accessible(new_browser):
    gm = new_browser(PHONE)
    start_campaign(gm, "quartermaster")
    for tab in ("Members", "Roster", "Queue", "Log", "Settings"):
        click(gm, tab)
        assert_accessible(gm)
    click(gm, "d20 droid rules")
    gm.get_by_label("Largest size").select_option("medium")
    click(gm, "paste a list")
    gm.get_by_label("Your price list").fill(
        "Shop\n\nPRICE\tItem\n1,200\tJetpack\ndear\tA cape with a name that is far wider than a phone"
    )
    click(gm, "Preview")
    gm.get_by_label("Leave out row 5").check()
    assert_accessible(gm)
    click(gm, "Save 1 item")
    gm.get_by_label("Most Hero levels").fill("1")
    settle(gm)
    assert_accessible(gm)
    click(gm, "Save the rules")
    gm.get_by_text("Add a droid").click()
    click(gm, "New d20 droid")
    gm.get_by_text("Add equipment").click()
    gm.get_by_label("Find in this list").first.fill("jet")
    expect(gm.locator("#region-catalogue .chip:visible")).to_have_count(1)
    click(gm, "Jetpack")
    gm.get_by_role("radio", name="Large").check()
    expect_total(gm, "2,200")
    expect(gm.locator(".options")).to_contain_text("Large is larger than this campaign allows")


def test_a_campaign_roll_saves_the_droid_and_survives_a_reload(new_browser):
    gm, player = new_browser(), new_browser()
    join(player, start_campaign(gm, "dicemaster"))
    player.get_by_role("link", name="New FFG").click()
    player.locator("button[name=roll]").first.click()
    player.wait_for_url("**/edit/")
    player.reload()
    save(player)
    submit(player, "Rolled here")
    expect(player.get_by_text("Matches its roll")).to_be_visible()
    assert_accessible(player)


@pytest.mark.slow
def test_a_flag_added_after_approval_is_queued_and_the_gm_takes_an_approval_back(new_browser):
    gm, player = new_browser(PHONE), new_browser(PHONE)
    join(player, start_campaign(gm, "second-thoughts"))
    click(player, "New d20 droid")
    player.get_by_label("Name", exact=True).fill("Mule")
    save(player)
    sheet = player.url.partition("#")[0]
    submit(player)
    open_the_waiting_review(gm)
    click(gm, "Approve")
    expect(gm.locator(".notice.success")).to_contain_text("You approved Mule")

    player.goto(f"{sheet}edit/")
    player.get_by_role("radio", name="Huge").check()
    save(player)
    expect(player.get_by_text("This revision is not yet approved")).to_be_visible()
    gm.reload()
    open_the_waiting_review(gm)
    expect(gm.get_by_text("it came to the queue by itself")).to_be_visible()
    assert_accessible(gm)
    click(gm, "Approve")
    click(gm, "Mule")
    gm.on("dialog", lambda dialog: dialog.accept())
    click(gm, "Take back the approval")
    expect(gm.locator(".notice.success")).to_contain_text("You took back the approval of Mule")
    player.reload()
    expect(player.get_by_text("Approval taken back")).to_be_visible()
