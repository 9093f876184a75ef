import json
import re
from unittest.mock import patch

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from droidforge.sheets.models import Droid
from tests.support.campaigns import PASSWORD, Table, edit, secret_link, sign_in, sign_up
from tests.support.forms import save_droid, text_of
from tests.support.notices import send_all

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "brass-lamp-tango-4"


def can_edit(client, droid):
    return client.get(f"/d/{droid}/edit/").status_code == 200


def test_signing_up_keeps_the_droids_and_signing_out_leaves_none_behind(client, stranger):
    droid = save_droid(client)
    path, key = secret_link(client.get("/droids/"), "recovery-link")
    sign_up(client, "pilot")
    sign_in(stranger, "PILOT")
    assert can_edit(client, droid)
    assert can_edit(stranger, droid)
    client.post("/accounts/logout/")
    assert not can_edit(client, droid)
    assert client.post(path, {"key": key}).status_code == 403


def test_signing_in_asks_before_it_takes_the_browsers_droids(client):
    sign_up(Client(), "pilot")
    droid = save_droid(client, name="Someone's")
    question = sign_in(client, "pilot")["Location"]
    assert "Someone's" in text_of(client.get(question))
    assert not can_edit(client, droid)
    client.post("/accounts/logout/")
    assert can_edit(client, droid)
    sign_in(client, "pilot")
    assert client.post(question)["Location"] == "/droids/"
    assert can_edit(client, droid)


def test_signing_in_on_an_empty_browser_asks_nothing(client):
    sign_up(Client(), "pilot")
    assert sign_in(client, "pilot")["Location"] == "/droids/"


@pytest.mark.parametrize("onward", ["//example.com/", "https://example.com/", "my-droids"])
def test_the_question_leads_only_to_this_site(client, onward):
    assert sign_up(client, "pilot").get("/accounts/adopt/", {"next": onward})["Location"] == "/droids/"


def test_a_password_is_reset_by_mail_to_the_present_address(client, stranger, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    sign_up(client, "pilot", "old@example.com").post("/accounts/", {"email": "New@example.com", "password": PASSWORD})
    for address in ("old@example.com", "new@example.com"):
        stranger.post("/accounts/password/reset/", {"email": address})
    send_all()
    assert [letter.to for letter in mailoutbox] == [["new@example.com"]]
    form = stranger.get(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1])["Location"]
    stranger.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert sign_in(Client(), "pilot", NEW_PASSWORD).status_code == 302


def test_with_no_mail_the_host_resets_a_password(client, stranger):
    sign_up(client, "pilot")
    assert "droidforge manage changepassword" in text_of(stranger.get("/accounts/password/reset/"))
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", "pilot")
    assert sign_in(stranger, "pilot", NEW_PASSWORD).status_code == 302


def test_a_password_can_be_changed(client):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    sign_up(client, "pilot").post("/accounts/password/change/", fields)
    assert sign_in(Client(), "pilot", NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize("page", ["/accounts/", "/accounts/delete/"])
def test_changing_the_address_or_deleting_needs_the_password(client, page):
    response = sign_up(client, "pilot").post(page, {"email": "thief@example.com", "password": "guess"})
    assert "That is not your password" in text_of(response)
    assert User.objects.get().email == ""


@pytest.fixture
def reviewed(client):
    table = Table(sign_up(Client(), "referee"))
    droid = table.build(table.join(sign_up(client, "pilot"), "Ace"))
    review = table.submit(client, droid, "My note")
    client.post(f"{review}comment/", {"text": "My comment"})
    table.decide(review, text="Their answer")
    return table, droid, review


def test_the_download_holds_every_revision_and_review(client, reviewed):
    edit(client, reviewed[1], {"size": "large"})
    data = json.loads(client.get("/accounts/download/").getvalue())
    assert data["account"]["username"] == "pilot"
    assert [each["result"]["totals"]["cost"] for each in data["droids"][0]["revisions"]] == [700, 700, 1000]
    (campaign,) = data["campaigns"]
    assert [(each["note"], each["status"]) for each in campaign["submissions"]] == [("My note", "approved")]
    assert [each["text"] for each in campaign["comments"]] == ["My comment", "Their answer"]


def test_deleting_an_account_leaves_the_campaigns_record_and_nothing_else(client, reviewed, stranger):
    table, submitted, review = reviewed
    save_droid(client, name="Private")
    shared = save_droid(client, name="Shared")
    path, key = secret_link(client.get(f"/d/{shared}/"), "edit-link")
    stranger.post(path, {"key": key})
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert [user.username for user in User.objects.all()] == ["referee"]
    assert set(Droid.objects.values_list("id", flat=True)) == {submitted}
    assert stranger.get(f"/d/{shared}/").status_code == 404
    record = text_of(table.gm.get(review)) + text_of(table.gm.get(f"{table.url}log/"))
    assert "My comment" in record
    assert "Review of Mule" in record
    assert "Former member submitted a deleted droid" in record
    assert "Ace" not in record


def test_an_approval_outlives_its_gms_account(client, reviewed):
    table, droid, review = reviewed
    table.gm.post("/accounts/delete/", {"password": PASSWORD})
    assert "Approved by Former member for Outer Run" in text_of(client.get(f"/d/{droid}/"))
    assert "Their answer" in text_of(client.get(review))


def test_a_session_from_release_1_1_stays_signed_in(client):
    user = User.objects.create(username="pilot")
    client.force_login(user, backend="allauth.account.auth_backends.AuthenticationBackend")
    assert client.get("/accounts/").context["user"] == user
