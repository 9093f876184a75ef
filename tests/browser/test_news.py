import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, as_visitor
from tests.support.campaigns import Table, edit, sign_up
from tests.support.visitors import Visitor

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_queue_and_a_review_follow_the_news_around_what_the_gm_is_doing(new_browser, server, console_errors):
    table = Table(sign_up(Visitor(server), "listener"), budget="100")
    player, deputy = table.join(Visitor(server), "Pilot"), table.join(Visitor(server), "Deputy")
    table.change_member("Deputy", "promote")
    droid, page = table.build(player), as_visitor(new_browser(PHONE), deputy, server)
    page.clock.install()

    def soon(check):
        """Lets the page's clock run for the ten seconds that are promised, and the replies arrive."""
        for _ in range(10):
            page.clock.run_for(1000)
            page.evaluate("fetch('/ping').then(() => {}, () => {})")
        check()

    page.goto(f"{table.url}queue/", wait_until="networkidle")
    review = table.submit(player, droid)
    soon(lambda: expect(page.locator("#waiting")).to_contain_text("Mule"))
    expect(page).to_have_title(re.compile(r"^\(1\) Queue"))
    expect(page.locator(".masthead .badge")).to_contain_text("1")

    page.goto(review)
    flag, whole = page.locator("#checks details").first, page.get_by_label("Comment", exact=True)
    flag.locator("summary").click()
    flag.get_by_label("Reason for waiving").fill("Half a reason")
    whole.fill("Half a thought")
    whole.press("ArrowLeft")
    top = whole.bounding_box()["y"]
    line = page.locator(".thread input[name=line]").first.input_value()
    player.post(f"{review}comment/", {"text": "It was a bargain", "line": line})
    table.gm.post(f"{review}waive/", {"mark": flag.locator("[name=mark]").input_value(), "text": "A gift"})
    soon(lambda: expect(flag).to_contain_text("Referee: A gift"))
    expect(page.get_by_text("It was a bargain")).to_be_visible()
    expect(flag.get_by_label("Reason for waiving")).to_have_value("Half a reason")
    expect(flag.get_by_label("Reason for waiving")).to_be_visible()
    expect(flag.get_by_role("button")).to_have_text(["Waive it", "Take back the waiver"])
    assert abs(whole.bounding_box()["y"] - top) < 2
    page.keyboard.type("!")
    expect(whole).to_have_value("Half a though!t")

    page.evaluate(SET_HIDDEN, True)
    edit(player, droid, name="Ox")
    table.submit(player, droid)
    table.submit(player, table.build(player, name="Yak"))
    soon(lambda: expect(page).to_have_title(re.compile(r"^\(2\) Review of Mule")))
    expect(page.get_by_role("link", name="newer submission")).to_have_count(0)
    page.evaluate(SET_HIDDEN, False)
    soon(lambda: expect(page.get_by_role("link", name="newer submission")).to_be_visible())
    expect(page.get_by_role("heading", level=1)).to_have_text("Mule")
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)
    expect(page.locator("#discussion")).to_contain_text("This droid was submitted again")

    page.route("**/badge/**", lambda route: route.fulfill(body=""))
    soon(lambda: expect(page.get_by_text("This may be out of date")).to_be_visible())
    page.unroute("**/badge/**")
    table.change_member("Deputy", "remove")
    soon(lambda: expect(page.get_by_role("alert")).to_contain_text("no longer open to you"))
    expect(page.locator("main .written")).to_have_text(["Half a reason", "Half a though!t"])
    expect(page.locator("main")).not_to_contain_text("bargain")
    expect(page.get_by_text("This may be out of date")).to_have_count(0)
    assert ["404" in error for error in console_errors] == [True]
    console_errors.clear()
