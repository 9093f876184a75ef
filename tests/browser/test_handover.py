"""One browser, and the people who use it one after another."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support import campaigns, droids
from tests.support.browser import as_visitor, settle
from tests.support.campaigns import PASSWORD, secret_link
from tests.support.line import forgive_failures
from tests.support.visitors import Visitor

NUMBERS = count()
STORED = "JSON.stringify([localStorage, sessionStorage])"


@pytest.fixture
def username():
    return f"sharer-{next(NUMBERS)}"


def draft(page, name=None):
    """Opens the builder, types the name if there is one, and returns the field."""
    page.goto("/build/d20/")
    field = page.get_by_label("Name", exact=True)
    if name:
        field.fill(name)
    settle(page)
    return field


def enter(page, way, username):
    page.goto(f"/accounts/{way}/")
    page.get_by_label("Username").fill(username)
    page.locator("[type=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: way not in url)


def sign_out(page):
    page.goto("/accounts/")
    page.get_by_role("button", name="Sign out").click()


def tick(page):
    page.goto("/droids/")
    page.get_by_label("Select Mule").check()


def recovery_link(guest, droid):
    return secret_link(guest.get(f"/d/{droid}/"), "recovery-link")


def test_signing_out_asks_and_then_leaves_nothing_in_any_tab(page, server, username, console_errors):
    user = campaigns.sign_up(Visitor(server), username)
    droid = droids.save(user, name="Mule")
    tick(as_visitor(page, user, server))
    builder = page.context.new_page()
    draft(builder, "Secret plan")
    page.goto(f"/d/{droid}/play/")
    page.context.route("**/play/events/", lambda route: route.abort())
    page.get_by_role("button", name="Next round").click()

    page.once("dialog", lambda question: question.dismiss())
    sign_out(page)
    assert "Secret plan" in page.evaluate(STORED)
    page.once("dialog", lambda question: question.accept())
    with builder.expect_navigation():
        sign_out(page)
    expect(builder.get_by_label("Name", exact=True)).to_have_value("")
    expect(draft(page)).to_have_value("")
    for tab in (page, builder):
        assert [word for word in ("Secret plan", droid) if word in tab.evaluate(STORED)] == []
    forgive_failures(console_errors)


@pytest.mark.parametrize(("way", "has_droids"), [("signup", True), ("login", False)])
def test_a_guest_keeps_their_draft_on_entering_their_account(page, server, username, way, has_droids):
    if has_droids:
        droids.save(guest := Visitor(server), name="Mule")
        as_visitor(page, guest, server)
    else:
        campaigns.sign_up(Visitor(server), username)
    draft(page, "My plan")
    enter(page, way, username)
    expect(draft(page)).to_have_value("My plan")


def test_a_guests_draft_stays_with_their_droids_when_someone_signs_in(page, server, username):
    campaigns.sign_up(Visitor(server), username)
    droids.save(guest := Visitor(server), name="Mule")
    tick(as_visitor(page, guest, server))
    draft(page, "Guest's plan")
    enter(page, "login", username)
    expect(draft(page)).to_have_value("")
    assert page.evaluate("sessionStorage.selection") is None
    with page.expect_navigation(url="**/"):
        sign_out(page)
    page.wait_for_url(lambda url: "accounts" not in url)
    expect(draft(page)).to_have_value("Guest's plan")
    enter(page, "login", username)
    page.get_by_role("button", name="Add them to my account").click()
    page.wait_for_url(lambda url: "adopt" not in url)
    expect(draft(page)).to_have_value("Guest's plan")


def test_a_draft_waits_unseen_for_a_user_whose_session_has_ended(page, server, username):
    campaigns.sign_up(Visitor(server), f"{username}-next")
    enter(page, "signup", username)
    draft(page, "Secret plan")
    page.context.clear_cookies(name="sessionid")
    expect(draft(page)).to_have_value("")
    enter(page, "login", f"{username}-next")
    expect(draft(page)).to_have_value("")
    page.context.clear_cookies(name="sessionid")
    enter(page, "login", username)
    expect(draft(page)).to_have_value("Secret plan")


def test_a_browser_that_is_locked_out_forgets_its_draft(page, server):
    guest, finder = Visitor(server), Visitor(server)
    path, key = recovery_link(guest, droids.save(guest, name="Mule"))
    tick(as_visitor(page, guest, server))
    draft(page, "Secret plan")
    finder.get(path)
    assert finder.post(path, {"key": key, "lost": "on"}).status_code == 302
    expect(draft(page)).to_have_value("")
    assert [word for word in ("Secret plan", "selection") if word in page.evaluate(STORED)] == []


@pytest.mark.parametrize("link", ["recovery-link", "edit-link"])
def test_the_right_link_works_in_the_tab_that_refused_a_wrong_one(page, server, link, console_errors):
    guest = Visitor(server)
    path, key = secret_link(guest.get(f"/d/{droids.save(guest, name='Mule')}/"), link)
    for tried in (key[:-1], key[:-2], key):
        with page.expect_response(lambda reply: reply.request.method == "POST") as posted:
            page.evaluate("(address) => { location.href = address; }", f"{server.url}{path}#{tried}")
            if link == "recovery-link":
                page.get_by_role("button", name="Bring back my droids").click()
        assert posted.value.status == (302 if tried == key else 403)
        expect(page.get_by_text("does not work")).to_have_count(int(tried != key))
        page.wait_for_load_state()
    console_errors[:] = [error for error in console_errors if "403" not in error]
