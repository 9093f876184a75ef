"""Garages and shops when owners are merged, downloaded or deleted. A medium d20 biped costs 700."""

import json

import pytest
from django.test import Client

from droidforge.campaigns.models import Campaign, Member
from droidforge.garages import payments
from droidforge.garages.models import Garage, GarageDroid, Listing, Refit
from droidforge.garages.party.seats import garage_for
from droidforge.garages.purse import balance
from rules.registry import SYSTEMS
from tests.support.campaigns import PASSWORD, Table, sign_in, sign_up
from tests.support.forms import save_droid, text_of
from tests.support.garages import built, new_garage

pytestmark = pytest.mark.django_db


def download(client):
    return json.loads(client.get("/accounts/download/").getvalue())


def test_a_guest_with_only_a_garage_is_asked_and_keeps_it(client):
    new_garage(sign_up(Client(), "pilot"), name="First")
    garage = new_garage(client, name="Second", funds=900)
    asked = sign_in(client, "pilot")["Location"]
    assert "Garages: Second" in text_of(client.get(asked))
    client.post(asked)
    assert [each["name"] for each in download(client)["garages"]] == ["First", "Second"]
    assert balance(garage) == 900


def test_merged_seats_get_the_pay_that_waited_and_no_second_starting_funds(client):
    table = Table(sign_up(Client(), "referee"))
    Campaign.objects.update(starting_funds={SYSTEMS["d20"].currency: 500})
    table.join(sign_up(Client(), "pilot"), "Pilot")
    table.join(client, "Phone")
    garage = garage_for(Member.objects.get(name="Phone"), SYSTEMS["d20"])
    Member.objects.get(name="Pilot").payments.create(currency=SYSTEMS["d20"].currency, amount=70)
    client.post(sign_in(client, "pilot")["Location"])
    assert (Garage.objects.get().member.name, balance(garage)) == ("Pilot", 570)
    assert [each.get(garage.get_absolute_url()).status_code for each in (table.gm, client)] == [200, 200]


def test_an_erased_droid_that_a_gm_has_on_record_leaves_its_garage_and_refunds_nothing(client):
    table = Table(sign_up(Client(), "referee"))
    garage = new_garage(table.join(client, "Pilot"), funds=900)
    droid = built(client, garage, name="Mule")
    payments.take_back(garage, garage.entries.get(kind="build"))
    payments.settle(garage, garage.entries.get(kind="build").revision, "paid")
    client.post(f"{table.url}droids/{droid}/bring-in/")
    table.submit(client, droid)
    assert "Nothing is refunded" in text_of(client.get(f"/d/{droid}/erase/"))
    client.post(f"/d/{droid}/erase/")
    assert set(garage.entries.values_list("reason", "droid", "revision")) == {("", None, None)}
    assert (balance(garage), GarageDroid.objects.count(), Refit.objects.count()) == (200, 0, 0)
    assert "Mule" not in text_of(client.get(garage.get_absolute_url()))


def test_a_shops_notes_reach_only_present_gms_and_go_with_their_writer(client):
    table = Table(sign_up(Client(), "referee"))
    deputy, fellow = (table.join(sign_up(Client(), name), name) for name in ("Deputy", "Gunner"))
    table.join(sign_up(client, "pilot"), "Pilot")
    table.change_member("Deputy", "promote")
    seats = {seat.name: seat for seat in Member.objects.all()}
    new_garage(client, member=seats["Pilot"])
    words = {"campaign_id": table.id, "seller": seats["Deputy"], "gm_note": "A spy", "description": "Like new"}
    Listing.objects.create(droid_id=save_droid(client), price=5, buyer=seats["Pilot"], **words)
    Listing.objects.create(droid_id=save_droid(deputy), price=6, **words)

    def notes(browser):
        return [(each["price"], each.get("gm_note")) for each in download(browser)["shops"]]

    assert [notes(each) for each in (table.gm, client, fellow)] == [[(5, "A spy"), (6, "A spy")], [(5, None)], []]
    assert download(table.gm)["garages"] == []
    table.change_member("Deputy", "remove")
    assert notes(deputy) == []
    deputy.post("/accounts/delete/", {"password": PASSWORD})
    assert list(Listing.objects.values_list("price", "gm_note", "description")) == [(5, "", "")]
    assert "Garages: Vex" in text_of(client.get("/accounts/delete/"))
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not (Garage.objects.exists() or Listing.objects.exists())
