import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.test import Client

from droidforge.accounts.models import Username
from tests.support.campaigns import PASSWORD, secret_link, sign_in, sign_up
from tests.support.forms import save_droid, text_of

pytestmark = pytest.mark.django_db


def can_edit(client, droid):
    return client.get(f"/d/{droid}/edit/").status_code == 200


def follow(client, link, **fields):
    client.get(link[0])
    return client.post(link[0], {"key": link[1], **fields})


def edit_link(client, droid):
    return secret_link(client.get(f"/d/{droid}/"), "edit-link")


def recovery_link(client):
    return secret_link(client.get("/droids/"), "recovery-link")


def signed_in_as(client):
    return User.objects.get(pk=client.session["_auth_user_id"]).username


def test_a_lock_out_ends_every_link_that_the_lost_phone_shows(client, stranger):
    own, friend, thief = save_droid(client), Client(), Client()
    theirs, untouched = save_droid(friend), save_droid(friend)
    for droid in (theirs, untouched):
        follow(client, edit_link(friend, droid))
    client.post(f"/d/{theirs}/key/replace/")
    shown = [edit_link(client, own), edit_link(client, theirs), recovery_link(client)]
    friends_link = edit_link(friend, untouched)
    follow(thief, shown[0])
    follow(stranger, shown[2], lost="on")
    page = stranger.get("/droids/").text
    assert "your old edit links no longer work" in page
    assert page.index('id="recovery-link"') < page.index("<h1>")
    assert [follow(client, link).status_code for link in shown] == [403] * 3
    assert (can_edit(thief, own), can_edit(friend, theirs)) == (False, True)
    working = [edit_link(stranger, own), recovery_link(stranger), friends_link]
    assert [follow(Client(), link).status_code for link in working] == [302] * 3


def test_an_account_can_replace_all_its_edit_links(client, stranger):
    droid = save_droid(sign_up(client, "pilot"))
    old = edit_link(client, droid)
    follow(stranger, old)
    client.post("/accounts/edit-links/replace/")
    assert (can_edit(client, droid), can_edit(stranger, droid), follow(stranger, old).status_code) == (True, False, 403)


@pytest.mark.parametrize("lost", [{}, {"lost": "on"}])
def test_a_recovery_link_moves_nothing_into_someone_elses_account(client, stranger, lost):
    droid, link = save_droid(client, name="Mine"), recovery_link(client)
    assert "host is signed in here" in text_of(sign_up(stranger, "host").get(link[0]))
    question = stranger.get(follow(stranger, link, **lost).url)
    assert "cannot be undone" in text_of(question)
    assert not can_edit(stranger, droid)
    assert follow(Client(), secret_link(question, "recovery-link") if lost else link).status_code == 302
    assert "Mine" in text_of(stranger.post("/accounts/logout/", {"next": "/droids/"}, follow=True))


def test_a_recovery_link_joins_ones_own_account_when_asked(client, stranger):
    droid = save_droid(client)
    stranger.post(follow(sign_up(stranger, "pilot"), recovery_link(client)).url)
    assert can_edit(stranger, droid)


def test_after_signing_up_the_other_browser_is_told_to_sign_in(client, stranger):
    droid = save_droid(client)
    follow(stranger, recovery_link(client))
    sign_up(client, "pilot")
    for address in ("/droids/", f"/d/{droid}/edit/"):
        assert "now belong to an account. Sign in" in text_of(stranger.get(address))
    assert "belong to an account" not in text_of(client.get("/droids/")) + text_of(Client().get("/droids/"))


def test_a_second_tap_after_the_first_has_signed_up_is_not_an_expired_form():
    client = Client(enforce_csrf_checks=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/accounts/signup/").text)[1]
    fields = {"username": "pilot", "password1": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 403
    taps = [client.post("/accounts/signup/", fields | {"csrfmiddlewaretoken": token}) for _ in range(2)]
    assert [tap.url for tap in taps] == ["/droids/"] * 2


@pytest.mark.parametrize(("first", "second"), [("Émile", "émile"), ("Ёж", "ёЖ"), ("Straße", "STRASSE"), ("bo", "ＢＯ")])
def test_a_username_is_one_name_in_any_case(client, stranger, first, second):
    sign_up(client, first)
    refused = stranger.post("/accounts/signup/", {"username": second, "password1": "another-pass-word"})
    assert "already exists" in text_of(refused)
    sign_in(stranger, second)
    assert signed_in_as(stranger) == first


@pytest.mark.parametrize("passwords", [("one", "two"), ("same", "same")])
def test_names_that_already_differ_by_case_alone_both_sign_in(passwords):
    accounts = dict(zip(["Émile", "émile"], passwords, strict=True))
    for name, password in accounts.items():
        User.objects.create_user(name, password=password)
    Username.objects.all().delete()
    import_module("droidforge.accounts.migrations.0003_reserve_usernames").reserve_usernames(apps, None)
    for name, password in accounts.items():
        sign_in(client := Client(), name, password)
        assert signed_in_as(client) == name
    assert "already exists" in text_of(Client().post("/accounts/signup/", {"username": "ÉMILE", "password1": PASSWORD}))


def test_wrong_passwords_are_counted_for_the_account_on_every_host_and_page(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    settings.ACCOUNT_RATE_LIMITS = {"login": None, "signup": None, "login_failed": "3/5m/key"}
    sign_up(client, "Émile")
    sign_in(Client(HTTP_HOST="localhost"), "ÉMILE", "wrong")
    sign_in(Client(HTTP_HOST="localhost:81"), "e\u0301mile", "wrong")
    Client().post("/accounts/signup/", {"username": "émile", "password1": "a-wrong-guess"})
    assert "Too many" in text_of(sign_in(Client(HTTP_HOST="127.0.0.1"), "Émile"))
    assert "already exists" in text_of(Client().post("/accounts/signup/", {"username": "Émile", "password1": PASSWORD}))
