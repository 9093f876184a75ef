"""What a campaign keeps when an account or a droid is deleted for good."""

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.account_data.deletion import erase_droids
from droidforge.campaigns.models import Campaign, Event, Member
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import PASSWORD, edit, sign_up
from tests.support.crowd import submit_many
from tests.support.forms import text_of


def everything_stored():
    models = [model for label in ("sheets", "campaigns") for model in apps.get_app_config(label).get_models()]
    return str([list(model.objects.values()) for model in models])


def delete_account(client):
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("whole_account", [True, False])
def test_only_the_submitted_revision_and_its_review_stay(table, player, droid, review, whole_account):
    table.decide(review, text="Well made")
    edit(player, droid, {"service_log": [{"event": "adventure", "xp": 4321}]}, name="Secret name", notes="Secret notes")
    table.build(player, name="Secret second")
    assert "Secret name" in everything_stored()
    delete_account(sign_up(player, "pilot")) if whole_account else erase_droids(Droid.objects.all())
    assert [word for word in ("Secret", "4,321") if word in everything_stored()] == []
    assert list(Revision.objects.values_list("number", flat=True)) == [2]
    text = text_of(table.gm.get(review))
    assert all(part in text for part in ("has since been deleted", "Mule 700 cr Approved", "Well made"))
    name = "Former member" if whole_account else "Pilot"
    assert f"{name} started a deleted droid" in text_of(table.gm.get(f"{table.url}log/"))
    assert table.gm.get(table.url).context["party"] == []


def test_a_waiting_submission_leaves_the_queue(table, review):
    erase_droids(Droid.objects.all())
    queue = table.gm.get(f"{table.url}queue/")
    assert (queue.context["for_gm"], [each.status for each in queue.context["closed"]]) == (0, ["withdrawn"])


def test_what_stays_is_listed_beforehand(table, player, review):
    player.post(f"{review}comment/", {"text": "Hello"})
    text = text_of(sign_up(player, "pilot").get("/accounts/delete/"))
    assert "Mule (revision 2)" in text
    assert "Outer Run (1 comment and your lines in its log)" in text


def test_a_submission_that_no_other_gm_could_read_is_not_kept(table, player):
    table.decide(table.submit(table.gm, table.build(table.gm, name="Ambush")))
    delete_account(table.gm)
    assert "Ambush" not in everything_stored()
    assert Campaign.objects.exists()


def test_a_campaign_goes_with_the_last_account_in_it(table):
    table.join(Client(), "Pilot").post(f"{table.url}members/leave/")
    table.submit(table.gm, table.build(table.gm))
    delete_account(table.gm)
    assert not any(model.objects.exists() for model in (Campaign, Member, Event, Droid))


def test_erasing_takes_as_many_queries_for_60_submitted_droids_as_for_3(table):
    def queries(count):
        ids = [each.droid_id for each in submit_many(Campaign.objects.get(), count)]
        with CaptureQueriesContext(connection) as made:
            erase_droids(Droid.objects.filter(id__in=ids))
        return len(made)

    assert queries(3) == queries(60)
