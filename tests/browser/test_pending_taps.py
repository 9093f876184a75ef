"""The browser's one queue of taps, and what it and the outcome card cover on a small phone."""

import json
import time

import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.support.browser import as_visitor, assert_accessible
from tests.support.droids import save
from tests.support.encounters import new_encounter
from tests.support.line import Line, forgive_failures
from tests.support.visitors import Visitor

SMALL_PHONE = {"width": 360, "height": 640}
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def playing(page, server, system="d20", **document):
    owner = Visitor(server)
    droid = save(owner, system, **{"name": "Mule"} | document)
    as_visitor(page, owner, server).goto(f"/d/{droid}/play/")
    return droid


def hit(page, amount):
    page.get_by_role("button", name="Take a hit", exact=True).click()
    page.get_by_role("dialog").get_by_label("Damage").first.fill(amount)
    page.keyboard.press("Enter")


def titles(page, droid):
    return [event["title"] for event in page.request.get(f"/api/v1/droids/{droid}/play").json()["events"]]


def plant(page, droid, id, amount, **more):
    """Stores a tap as release 1.1.0 did."""
    fields = [["offer", "action=damage"], ["amount", str(amount)]]
    tap = {"id": id, "order": amount, "url": f"/d/{droid}/play/events/", "label": f"Hit {amount}", "fields": fields}
    item = [f"draft:tap:/d/{droid}/play/:{id}", json.dumps(tap | more)]
    page.evaluate("([key, tap]) => localStorage.setItem(key, tap)", item)


def test_a_tap_follows_its_user_to_any_page_and_is_sent_only_in_view(page, server, console_errors):
    droid, line = playing(page, server), Line(page)
    line.state = "cut"
    hit(page, "1")
    page.goto("/rules/")
    expect(page.locator("#pending li")).to_have_text(["Pending: Take a hit, 1 (Mule)"])
    expect(page.get_by_text("No connection")).to_be_visible()
    page.evaluate(HIDE, True)
    line.mend()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(1200)
    assert titles(page, droid) == []
    page.evaluate(HIDE, False)
    expect(page.get_by_text("Take a hit, 1 (Mule): Sent.")).to_be_visible()
    assert titles(page, droid) == ["Takes a hit of 1"]
    forgive_failures(console_errors)


def test_two_tabs_share_the_queue_and_one_finishes_what_the_other_began(page, server, console_errors):
    droid, other = playing(page, server), page.context.new_page()
    other.goto(page.url)
    lines = Line(page), Line(other)
    for line in lines:
        line.state = "deaf"
    for tab, amount in ((page, "1"), (other, "2"), (page, "3")):
        hit(tab, amount)
    for tab in (page, other):
        expect(tab.locator("#pending li")).to_have_text([f"Pending: Take a hit, {amount}" for amount in "123"])
    lines[0].state = "cut"
    page.goto("about:blank")
    lines[1].mend()
    expect(other.locator("#pending li")).to_have_count(0)
    assert titles(other, droid) == [f"Takes a hit of {amount}" for amount in "123"]
    forgive_failures(console_errors)


def test_taps_from_the_last_release_go_through_and_a_refusal_is_shown(page, server):
    droid = playing(page, server)
    for id, amount in (("b", 2), ("a", 1), ("c", -5)):
        plant(page, droid, id, amount)
    page.goto("/")
    expect(page.locator("#tap-outcomes .success")).to_have_count(2)
    expect(page.locator("#tap-outcomes .error")).to_contain_text("Hit -5: Damage")
    assert titles(page, droid) == ["Takes a hit of 1", "Takes a hit of 2"]
    assert_accessible(page)


def test_a_tap_from_hours_ago_waits_to_be_asked_for_and_holds_up_no_other(page, server):
    droid = playing(page, server)
    for id, amount in (("a", 1), ("b", 2)):
        plant(page, droid, id, amount, made=(time.time() - 2 * 60 * 60) * 1000)
    page.reload()
    hit(page, "3")
    expect(page.locator("#unit-log .what")).to_have_text(["Takes a hit of 3"])
    page.get_by_role("button", name="Discard").click()
    page.get_by_role("button", name="Send it").click()
    expect(page.locator("#unit-log .what")).to_have_text(["Takes a hit of 2", "Takes a hit of 3"])
    expect(page.get_by_role("button", name="Discard")).to_have_count(0)


def test_pending_taps_cover_nothing_on_a_small_phone(new_browser, server, console_errors):
    page = new_browser(SMALL_PHONE)
    playing(page, server)
    line, before = Line(page), page.locator(".dock").bounding_box()
    line.state = "cut"
    for amount in "1234":
        hit(page, amount)
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.locator("#pending li").last).to_be_in_viewport(ratio=0.9)
    assert page.locator(".dock").bounding_box() == before
    forgive_failures(console_errors)


@pytest.mark.parametrize(("system", "rolls"), [("d20", 6), ("ffg", 1), ("drone", 6), ("android", 6)])
def test_the_outcome_card_shows_the_whole_of_an_attack_on_a_small_phone(new_browser, server, system, rolls):
    page = new_browser(SMALL_PHONE)
    document = max((each.document.as_json() for each in SYSTEMS[system].examples.values()), key=lambda d: len(str(d)))
    document.pop("system")
    playing(page, server, system, **document)
    page.locator("#unit-offers .offer[type=submit]:enabled").first.click()
    card = page.locator(".latest")
    expect(card).to_be_visible()
    # Copies make it as long as a burst of attacks, whatever the dice did.
    for _ in range(rolls - card.locator(".cast").count()):
        card.locator(".cast").first.evaluate("(roll) => roll.after(roll.cloneNode(true))")
    assert card.evaluate("(card) => card.scrollHeight - card.clientHeight") == 0
    expect(card).to_be_in_viewport(ratio=0.99)


COVERED = """() => [...document.querySelectorAll("main :is(a, button, summary):not(.dock *)")].filter((control) => {
  if (!control.checkVisibility()) return false;
  scrollTo({ top: 0, behavior: "instant" });
  control.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".dock");
}).map((control) => control.textContent.trim())"""


def fight(page, server):
    owner = Visitor(server)
    droid, board = save(owner, name="Mule"), new_encounter(owner, name="The long ambush at the far docks")
    board.add_droids({droid: 1}, themselves="yes")
    board.add_names("Guard")
    board.put_in_order("Mule", "Guard")
    board.tap("next_turn")
    as_visitor(page, owner, server)
    return droid, board


def test_a_tall_dock_hides_neither_the_turn_nor_a_control_that_is_scrolled_to(new_browser, server):
    page = new_browser(SMALL_PHONE)
    droid, board = fight(page, server)
    page.goto(f"/d/{droid}/play/")
    hit(page, "3")
    expect(page.locator(".latest")).to_be_visible()
    expect(page.locator(".fight b")).to_have_text("Your turn")
    assert page.locator(".fight b").evaluate("(turn) => turn.scrollWidth - turn.clientWidth") == 0
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    assert page.evaluate(COVERED) == []
    page.goto(board.url)
    page.get_by_label("Tick Mule").check()
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    assert page.evaluate(COVERED) == []


def test_a_tap_on_a_removed_unit_is_shown_whole_and_says_why_it_failed(new_browser, server, console_errors):
    page = new_browser(SMALL_PHONE)
    board, line = fight(page, server)[1], Line(page)
    page.goto(board.url)
    line.state = "cut"
    page.get_by_role("button", name="Hit Guard").click()
    page.get_by_role("dialog").get_by_label("Damage").fill("4")
    page.keyboard.press("Enter")
    board.tap("remove", "Guard")
    page.goto("/encounters/")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.locator("#pending li")).to_be_in_viewport(ratio=0.99)
    line.mend()
    expect(page.locator("#tap-outcomes .error")).to_contain_text("It has been removed or deleted")
    console_errors[:] = [error for error in console_errors if "404" not in error]
    forgive_failures(console_errors)
