"""Repeated writes and races between tabs, on real workers: SQLite, or PostgreSQL when DATABASE_URL names one.

tests/test_every_route.py repeats every write. These follow the secrets through, as their user would.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from droidforge.accounts.keys import new_id
from tests.support.campaigns import PASSWORD, secret_link, sign_in, sign_up
from tests.support.databases import new_database
from tests.support.forms import Tab, save_droid, text_of
from tests.support.server import Server
from tests.support.visitors import Visitor


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), "--workers", "2", DATABASE_URL=url) as server:
        yield server


def together(*acts):
    ready = Barrier(len(acts))
    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(lambda act: (ready.wait(60), act())[1], acts))


def twin(site, browser):
    """Has the same cookies. Those in its replies never reach `browser`."""
    other = Visitor(site)
    other.http.cookies.update(browser.http.cookies)
    return other


@pytest.fixture(params=["at once", "reply lost"])
def twice(request, site):
    """Posts twice, and checks that both go through. The browser hears only the second reply."""

    def post(browser, address, data=None, **files):
        fields = (data or {}) | {"csrfmiddlewaretoken": browser.http.cookies["csrftoken"]}
        senders = twin(site, browser), browser
        acts = [lambda each=each: each.request("POST", address, data=fields, files=files or None) for each in senders]
        replies = together(*acts) if request.param == "at once" else [act() for act in acts]
        assert [reply.status_code for reply in replies] == [302, 302]
        return replies

    return post


def droids_of(browser):
    return re.findall(r'<article [^>]*id="droid-(\w+)"', browser.get("/droids/").text)


def opens(site, link):
    browser = Visitor(site)
    browser.get(link[0])
    return browser.post(link[0], {"key": link[1]}).status_code == 302


def test_i_lost_a_device(site, twice):
    lost, new = Visitor(site), Visitor(site)
    droid, (path, key) = save_droid(lost), secret_link(lost.get("/droids/"), "recovery-link")
    new.get(path)
    twice(new, path, {"key": key, "lost": "on"})
    assert (droids_of(new), droids_of(lost), opens(site, (path, key))) == ([droid], [], False)
    assert opens(site, secret_link(new.get("/droids/"), "recovery-link"))


@pytest.mark.parametrize("link", ["recovery-link", "edit-link"])
def test_opening_a_link_in_a_new_browser_and_replacing_it(site, twice, link):
    owner, other = Visitor(site), Visitor(site)
    droid = save_droid(owner)
    page = "/droids/" if link == "recovery-link" else f"/d/{droid}/"
    path, key = secret_link(owner.get(page), link)
    other.get(path)
    twice(other, path, {"key": key})
    assert droids_of(other) == [droid]
    form = {"version": re.search(r'name="version" value="(\w+)"', owner.get(page).text)[1]}
    twice(owner, f"{path}replace/", form)
    new = secret_link(owner.get(page), link)
    # A copy of the request that arrives late must not end the link that the user has kept.
    owner.post(f"{path}replace/", form)
    assert (opens(site, (path, key)), opens(site, new)) == (False, True)


@pytest.mark.exhaustive
def test_an_account_from_sign_up_to_deletion_and_import(site, twice):
    browser, name = Visitor(site), new_id()
    droid = save_droid(browser)
    twice(browser, "/accounts/signup/", {"username": name, "password1": PASSWORD})
    assert droids_of(browser) == [droid]
    twice(browser, "/accounts/", {"email": "me@example.com", "password": PASSWORD})
    twice(browser, "/accounts/edit-links/replace/")
    twice(browser, "/accounts/logout/")
    save_droid(browser)
    twice(browser, "/accounts/login/", {"login": name, "password": PASSWORD})
    twice(browser, "/accounts/adopt/")
    archive = browser.get("/accounts/download/").content
    assert len(json.loads(archive)["droids"]) == 2
    replies = twice(browser, "/accounts/delete/", {"account": name, "password": PASSWORD})
    assert [(reply["Location"], reply.cookies["forget_drafts"]) for reply in replies] == [("/", "yes")] * 2
    assert "Your account is deleted" in text_of(browser.get("/"))
    assert sign_in(browser, name).status_code == 200
    twice(browser, "/import/", file=archive)
    assert len(droids_of(browser)) == 2


@pytest.mark.parametrize("rounds", [2, pytest.param(10, marks=pytest.mark.exhaustive)])
def test_deleting_an_account_while_its_other_tabs_save(site, rounds):
    for _ in range(rounds):
        browser = sign_up(Visitor(site), new_id())
        droid = save_droid(browser)
        tabs = [Tab(twin(site, browser), address) for address in (f"/d/{droid}/edit/", "/build/d20/")]
        deleted, *_ = together(
            lambda browser=browser: browser.post("/accounts/delete/", {"password": PASSWORD}),
            *(lambda tab=tab, droid=droid: keep_saving(tab, droid) for tab in tabs),
        )
        assert deleted["Location"] == "/"


def keep_saving(tab, droid):
    """Until the account's droid is gone. Each save stores something new."""
    for attempt in range(1, 200):
        fields = {"save": str(attempt), "nonce": new_id()}
        assert tab.post(tab.form["action"], fields).status_code < 500
        if tab.client.get(f"/api/v1/droids/{droid}").status_code == 404:
            return
    pytest.fail("The droid outlived its account.")
