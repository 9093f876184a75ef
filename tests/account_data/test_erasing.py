"""Who may delete a droid, and what is left of one that is deleted for good."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from droidforge.accounts.models import Owner
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import PASSWORD, Table, edit, secret_link, sign_up
from tests.support.forms import save_droid, text_of

pytestmark = pytest.mark.django_db


def share(owner, droid, holder):
    path, key = secret_link(owner.get(f"/d/{droid}/"), "edit-link")
    assert holder.post(path, {"key": key}).status_code == 302


def test_a_holder_of_the_edit_link_can_only_leave(client, stranger):
    droid = save_droid(client, name="Mule")
    share(client, droid, stranger)
    page = stranger.get("/droids/").text
    assert (f"/d/{droid}/leave/" in page, f"/d/{droid}/delete/" in page) == (True, False)
    assert {stranger.post(f"/d/{droid}/{verb}/").status_code for verb in ("delete", "undelete", "erase")} == {403}
    assert "Mule" not in text_of(stranger.post(f"/d/{droid}/leave/", follow=True))
    assert [each.get(f"/d/{droid}/edit/").status_code for each in (client, stranger)] == [200, 403]


def test_a_deleted_droid_is_seen_by_its_owner_alone(client, stranger):
    droid = save_droid(client, name="Mule")
    share(client, droid, sign_up(stranger, "holder"))
    client.post(f"/d/{droid}/delete/")
    assert "Mule" not in text_of(stranger.get("/droids/?deleted=1"))
    assert json.loads(stranger.get("/accounts/download/").getvalue())["droids"] == []


@pytest.mark.parametrize("whole_account", [False, True])
def test_only_the_submitted_revision_stays_and_it_is_listed_beforehand(client, stranger, whole_account):
    table = Table(sign_up(Client(), "referee"))
    droid = table.build(table.join(sign_up(client, "pilot"), "Ace"), name="42")
    review = table.submit(client, droid)
    table.decide(review)
    submitted = Droid.objects.get().newest
    edit(client, droid, {"size": "large"}, name="Secret plan")
    share(client, droid, stranger)
    address = "/accounts/delete/" if whole_account else f"/d/{droid}/erase/"
    assert f"42 (revision {submitted})" in text_of(client.get(address))
    client.post(address, {"password": PASSWORD})
    assert list(Revision.objects.values_list("number", "droid__name", "droid__cost")) == [(submitted, "42", 700)]
    assert "42" in text_of(table.gm.get(review))
    assert "Secret plan" not in "".join(table.gm.get(page).text for page in (review, table.url, f"{table.url}log/"))
    for page in (f"/d/{droid}/", f"/d/{droid}/r/{submitted}/", f"/api/v1/droids/{droid}"):
        assert stranger.get(page).status_code == 404
    assert client.post(f"/d/{droid}/undelete/").status_code == 403


def test_deleting_an_account_leaves_other_peoples_droids(client, stranger):
    theirs = save_droid(stranger)
    share(stranger, theirs, sign_up(client, "pilot"))
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert stranger.get(f"/d/{theirs}/edit/").status_code == 200


def test_an_upgrade_settles_the_droids_that_a_deleted_account_left(client, stranger):
    shared, on_record = save_droid(client), save_droid(client)
    share(client, shared, stranger)
    by_api = client.post("/api/v1/droids", {"system": "d20"}, "application/json").json()["id"]
    Owner.objects.get(droids=shared).delete()
    Droid.objects.filter(id=on_record).update(key_hash="")
    import_module("droidforge.sheets.migrations.0004_droids_of_deleted_accounts").settle_ownerless_droids(apps, None)
    assert [client.get(f"/d/{droid}/").status_code for droid in (shared, on_record, by_api)] == [200, 404, 200]
    assert stranger.post(f"/d/{shared}/delete/").status_code == 302
