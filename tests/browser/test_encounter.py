"""A fight in two browsers: the GM on a laptop whose line fails, and a player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, as_visitor, assert_accessible
from tests.support.campaigns import Table, sign_up
from tests.support.line import FAILURES, Line
from tests.support.visitors import Visitor

# axe takes a button that is scrolling under the sticky bar for one that is too small.
TALL = {"height": 1600}
BOARD = """() => [...document.querySelectorAll("#board-head, .unit, #controls, #log")]
    .map((part) => [part.id, [...part.classList], part.textContent,
        [...part.querySelectorAll("input")].map((each) => each.value)])"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, label, text):
    page.get_by_role("dialog").get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_a_fight_in_two_browsers(server, new_browser, console_errors):
    table = Table(sign_up(Visitor(server), "fight-runner"))
    pilot = table.join(Visitor(server), "Pilot")
    table.build(pilot)
    gm, player = (
        as_visitor(new_browser(DESKTOP | TALL), table.gm, server),
        as_visitor(new_browser(PHONE | TALL), pilot, server),
    )

    gm.goto(table.url)
    gm.get_by_role("link", name="New encounter").click()
    gm.get_by_label("Name").fill("Dock ambush")
    press(gm, "Create encounter")
    assert_accessible(gm)
    press(gm, "Add to the encounter")
    for names, sight in (("Thug\nThug", "name"), ("Sniper", "hidden")):
        gm.get_by_role("link", name="Add units").click()
        gm.get_by_role("link", name="By name").click()
        gm.get_by_role("textbox", name="Names").fill(names)
        gm.get_by_label("Side").select_option("no")
        gm.get_by_label("Players see").select_option(sight)
        press(gm, "Add to the encounter")
    for name, initiative in (("Thug 1", "40"), ("Mule", "30")):
        gm.get_by_role("button", name=f"Initiative of {name}").click()
        answer(gm, "Initiative", initiative)
        expect(gm.get_by_role("button", name=f"Initiative of {name}")).to_contain_text(initiative)
    press(gm, "Roll initiative")
    press(gm, "Start")
    expect(gm.locator("#moment")).to_have_text("Round 1 Thug 1")

    player.goto(table.url)
    player.get_by_role("link", name="Dock ambush").click()
    expect(player.locator(".unit")).to_have_count(3)

    # The taps arrive, their replies do not, and the GM reloads.
    line = Line(gm)
    line.state = "deaf"
    press(gm, "Next turn")
    press(gm, "Hit Mule")
    answer(gm, "Damage", "3")
    expect(gm.locator("#pending li")).to_have_count(2)
    expect(player.locator("#moment")).to_have_text("Round 1 Your turn: Mule")
    gm.reload()
    line.mend()
    expect(gm.locator("#pending li")).to_have_count(0)
    expect(player.locator("#log .happened")).to_contain_text(["Takes a hit of 3"])
    expect(player.locator("#log .happened")).to_have_count(1)
    expect(gm.locator("#moment")).to_have_text("Round 1 Mule")
    assert console_errors and all(any(word in error for word in FAILURES) for error in console_errors)
    console_errors.clear()

    gm.get_by_label("Tick Mule").check()
    press(gm, "Opposition")
    assert_accessible(gm)
    press(gm, "Damage")
    answer(gm, "Damage", "5")
    expect(gm.locator("summary", has_text="Damage 5")).to_have_count(3)
    expect(gm.locator("#several")).to_be_hidden()

    press(player, "Hit Mule")
    answer(player, "Damage", "1")
    expect(gm.locator("#log .happened").first).to_contain_text("Pilot")
    assert "Sniper" not in player.content()
    assert "Takes a hit of 5" not in player.content()
    assert_accessible(player)

    gm.get_by_label("Tick Sniper").check()
    gm.locator("#several").get_by_role("button", name="Show or hide").click()
    gm.keyboard.press("Enter")
    expect(player.locator(".unit", has_text="Sniper")).to_be_visible()

    # A hit replaces its own card and no other, and leaves each board as a reload would.
    untouched = player.locator(".unit", has_text="Thug 2").element_handle()
    press(gm, "Hit Mule")
    answer(gm, "Damage", "4")
    for page in (gm, player):
        expect(page.locator("#log .happened").first).to_contain_text("Takes a hit of 4")
    assert untouched.evaluate("card => card.isConnected")
    for page in (gm, player):
        patched = page.evaluate(BOARD)
        page.reload()
        assert page.evaluate(BOARD) == patched

    player.get_by_role("link", name="All rolls").click()
    press(player, "Take a hit")
    answer(player, "Damage", "2")
    expect(player.locator("#last-line")).to_contain_text("Takes a hit of 2")
    assert_accessible(player)
