import re

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from droidforge.account_data.deletion import erase_droids
from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Campaign, Member
from droidforge.garages.models import Garage, Listing
from droidforge.play.models import Unit
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import PASSWORD, Table, sign_in, sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import save_droid, text_of
from tests.support.garages import built, new_garage

DROIDS, USERS = "/admin/sheets/droid/", "/admin/auth/user/"
OWNERS, CAMPAIGNS = "/admin/accounts/owner/", "/admin/campaigns/campaign/"
ENCOUNTERS = "/admin/encounters/encounter/"
GARAGES, LISTINGS = "/admin/garages/garage/", "/admin/garages/listing/"


@pytest.fixture
def operator(db):
    User.objects.create_superuser("operator", password=PASSWORD)
    client = Client()
    assert sign_in(client, "operator").status_code == 302
    return client


@pytest.fixture
def table(db):
    """A campaign in which the guest Pilot has submitted Mule."""
    table = Table(sign_up(Client(), "referee", "referee@example.org"))
    table.player = table.join(Client(), "Pilot")
    table.droid = table.build(table.player)
    table.review = table.submit(table.player, table.droid)
    return table


def every_address():
    names = get_resolver().namespace_dict["admin"][1].reverse_dict
    for name in filter(lambda name: isinstance(name, str), names):
        [(_, parameters), *_], *_ = names[name]
        yield reverse(f"admin:{name}", kwargs={each: "sheets" if each == "app_label" else 1 for each in parameters})


def found(client, address, query=""):
    return [each.pk for each in client.get(address, {"q": query}).context["cl"].result_list]


def remove(client, address, *ids):
    """Gives the text of the page that asks first."""
    chosen = {"action": "delete_selected", "_selected_action": ids}
    asked = text_of(client.post(address, chosen))
    assert client.post(address, chosen | {"post": "yes"}).status_code == 302
    return asked


@pytest.mark.any_database
def test_only_a_superuser_gets_past_the_door(db, stranger):
    staff = sign_up(Client(), "staffer")
    User.objects.update(is_staff=True)
    addresses = set(every_address()) - {"/admin/login/"}
    assert {"/admin/", DROIDS, f"{USERS}1/delete/"} <= addresses
    for address in addresses:
        for reply in (stranger.get(address), staff.post(address)):
            assert (reply.status_code, reply["Location"].partition("?")[0]) in {
                (302, "/admin/login/"),
                (302, "/admin/"),
            }
    assert staff.get(DROIDS, follow=True).status_code == 403
    assert stranger.get(DROIDS, follow=True).redirect_chain[-1][0] == f"/accounts/login/?next={DROIDS}"


def test_it_takes_no_password_of_its_own(operator, stranger):
    stranger.post("/admin/login/", {"username": "operator", "password": PASSWORD})
    assert stranger.get("/admin/").status_code == 302
    assert operator.get("/admin/password_change/")["Location"] == "/accounts/password/change/"


def test_pages_keep_the_sites_policy_and_show_no_secret(operator, table):
    droid, gm = Droid.objects.get(), User.objects.get(username="referee")
    secrets = droid.key_hash, droid.key_salt, droid.owner.key_hash, gm.password, Campaign.objects.get().invite_key
    things = {DROIDS: droid.pk, USERS: gm.pk, OWNERS: droid.owner_id, CAMPAIGNS: table.id}
    pages = [page for at, pk in things.items() for page in (at, f"{at}{pk}/change/", f"{at}{pk}/delete/")]
    policy = operator.get("/")["Content-Security-Policy"]
    for address in ("/admin/", "/admin/sheets/", *pages):
        reply = operator.get(address)
        assert (reply.status_code, reply["Content-Security-Policy"]) == (200, policy)
        assert not re.search(r"<style|\sstyle=|<script(?![^>]*\bsrc=)", reply.text)
        assert not [secret for secret in secrets if secret in reply.text]
    for at, pk in things.items():
        assert operator.post(f"{at}{pk}/change/").status_code == operator.get(f"{at}add/").status_code == 403


def test_things_are_found_by_name_and_by_link(operator, table):
    other = save_droid(table.gm, name="Scout")
    assert found(operator, DROIDS, "mul") == [table.droid]
    assert found(operator, DROIDS, f"https://droids.example.org/d/{other}/r/1/") == [other]
    assert found(operator, DROIDS, "referee") == [other]
    gm = User.objects.get(username="referee")
    assert found(operator, USERS, "@example.org") == [gm.pk]
    assert f'href="{DROIDS}?owner={gm.owner.pk}"' in operator.get(USERS).text
    assert [each.pk for each in operator.get(f"{DROIDS}?owner={gm.owner.pk}").context["cl"].result_list] == [other]
    for query in ("outer", "Pilot", f"https://droids.example.org{table.review}"):
        assert found(operator, CAMPAIGNS, query) == [table.id]
    assert found(operator, CAMPAIGNS, "inner") == []


def test_owners_are_ranked_by_what_they_store_in_a_flat_number_of_queries(operator):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in (DROIDS, USERS, OWNERS, CAMPAIGNS):
                operator.get(address)
        return len(made)

    many, wordy = sign_up(Client(), "many"), sign_up(Client(), "wordy")
    Table(many)
    save_droid(many, "android")
    before = queries()
    Table(many)
    save_droid(many, "android", name="Second")
    Client().post("/api/v1/droids", {"system": "android"}, "application/json")
    document = {"system": "android", "design": {"weapons": [{"name": "Gun", "notes": "n" * 10_000}] * 9}}
    made = Client().post("/api/v1/droids", document, "application/json").json()
    wordy.post(f"/d/{made['id']}/key/", {"key": made["edit_key"]})
    first, second, *_ = operator.get(OWNERS).context["cl"].result_list
    assert [(each.user.username, each.droid_count) for each in (first, second)] == [("wordy", 1), ("many", 2)]
    assert first.size > 90_000
    assert re.search(r"with no owner.*hold \d+\.\d KB", text_of(operator.get(OWNERS)))
    assert queries() == before


def test_an_encounter_is_found_and_removed_and_its_droids_stay(operator, table):
    board, other = new_encounter(table.gm, campaign=table.id), new_encounter(table.player, name="Chase")
    board.add_names("Thug", "Thug")
    board.add_droids({save_droid(table.gm): 1}, themselves="yes")
    for query in ("ambush", "thug", "referee", f"https://droids.example.org{board.url}"):
        assert found(operator, ENCOUNTERS, query) == [board.id]
    assert "Outer Run" in text_of(operator.get(f"{ENCOUNTERS}{board.id}/change/"))
    assert "Ambush, with its units" in remove(operator, f"{ENCOUNTERS}?q=thug", board.id)
    assert found(operator, ENCOUNTERS) == [other.id]
    assert (Droid.objects.count(), [unit.is_own for unit in Unit.objects.all()]) == (2, [True])


def test_garages_and_listings_are_found_and_removed_and_their_droids_stay(operator, table):
    garage = new_garage(table.player, funds=2000, member=Member.objects.get(name="Pilot"))
    other = new_garage(table.gm, name="Dealer")
    droid = built(table.player, garage)
    listing = Listing.objects.create(campaign_id=table.id, droid_id=table.droid, price=9, gm_note="A spy")
    for query in ("vex", "outer", f"https://droids.example.org/g/{garage.id}/"):
        assert found(operator, GARAGES, query) == [garage.id]
    # 2,000 less the 700 of a medium biped.
    assert "Outer Run Balance: 1,300 Purse entries: 2" in text_of(operator.get(f"{GARAGES}{garage.id}/change/"))
    assert "Vex, with its purse" in remove(operator, GARAGES, garage.id)
    assert found(operator, GARAGES) == [other.id]
    assert found(operator, LISTINGS, "spy") == found(operator, LISTINGS, "mule") == [listing.id]
    assert "A spy" in text_of(operator.get(f"{LISTINGS}{listing.id}/change/"))
    assert "The listing of Mule in Outer Run" in remove(operator, LISTINGS, listing.id)
    assert (found(operator, LISTINGS), set(found(operator, DROIDS))) == ([], {droid, table.droid})


def test_a_gms_payments_and_approvals_can_only_be_read(operator, table):
    seat = Member.objects.get(name="Pilot")
    rows = {
        "payment": seat.payments.create(currency="cr", amount=5, reason="Bounty"),
        "crafterapproval": seat.crafter_approvals.create(system_slug="ffg", figures="Intellect 4"),
    }
    for model, row in rows.items():
        address = f"/admin/campaigns/{model}/"
        assert (found(operator, address, "outer"), found(operator, address, "referee")) == ([row.pk], [])
        assert "Pilot, in Outer Run" in text_of(operator.get(f"{address}{row.pk}/change/"))
        assert operator.post(f"{address}{row.pk}/delete/").status_code == 403


def test_a_saved_name_is_found_and_removed(operator):
    address = "/admin/encounters/savedname/"
    saved = Owner.objects.create().saved_names.create(system_slug="d20", name="Thug")
    assert found(operator, address, "thug") == [saved.id]
    assert "Thug. The encounters" in remove(operator, address, saved.id)
    assert found(operator, address) == []


def test_a_droid_is_removed_even_from_a_gms_record(operator, table):
    other = save_droid(table.player)
    assert "Mule, with 2 revisions and every review of it" in remove(operator, DROIDS, table.droid)
    assert list(Revision.objects.values_list("droid", flat=True)) == [other]
    assert table.gm.get(table.review).status_code == table.player.get(f"/d/{table.droid}/").status_code == 404
    assert "Mule" not in text_of(table.gm.get(f"{table.url}log/"))
    assert operator.post(f"{DROIDS}{table.droid}/delete/", {"post": "yes"}).status_code == 302
    assert not LogEntry.objects.exists()


def test_a_user_or_a_guest_is_removed_as_if_they_had_asked(operator, table):
    own, unsubmitted = save_droid(table.gm), save_droid(table.player)
    assert "Guest" in remove(operator, OWNERS, Droid.objects.get(id=unsubmitted).owner_id)
    assert table.gm.get(table.review).status_code == 200
    gm = User.objects.get(username="referee")
    assert "referee, with 1 droid" in text_of(operator.get(f"{USERS}{gm.pk}/delete/"))
    assert operator.post(f"{USERS}{gm.pk}/delete/", {"post": "yes"}).status_code == 302
    assert [user.username for user in User.objects.all()] == ["operator"]
    assert not Owner.objects.exclude(user__username="operator").exists()
    assert not Droid.objects.filter(id__in=[own, unsubmitted]).exists()


def test_a_campaign_is_removed_with_what_stayed_only_for_its_record(operator, table):
    erased = table.build(table.player, name="Gone")
    table.submit(table.player, erased)
    erase_droids(Droid.objects.filter(id=erased))
    new_garage(table.player, member=Member.objects.get(name="Pilot"))
    assert "Outer Run (2 members)" in remove(operator, CAMPAIGNS, table.id)
    assert Garage.objects.get().member is None
    assert table.gm.get(table.url).status_code == 404
    assert list(Droid.objects.values_list("id", flat=True)) == [table.droid]
    assert table.player.get(f"/d/{table.droid}/edit/").status_code == 200


@pytest.mark.slow
@pytest.mark.any_database
def test_every_rule_table_can_be_read_and_none_changed(operator):
    index = operator.get("/admin/").text
    for model in apps.get_app_config("rules").get_models():
        address, row = reverse(f"admin:rules_{model._meta.model_name}_changelist"), model.objects.first()
        assert f'href="{address}"' in index
        assert row.pk in found(operator, address, row.slug)
        assert operator.get(f"{address}{row.pk}/change/").status_code == 200
        assert {operator.post(f"{address}{row.pk}/{do}/").status_code for do in ("change", "delete")} == {403}
