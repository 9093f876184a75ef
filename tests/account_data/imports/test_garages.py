"""Garages through a download and its import. A medium d20 biped costs 700."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from droidforge.account_data.imports import garages as importing
from droidforge.account_data.imports import jobs
from droidforge.campaigns.models import Member
from droidforge.garages import payments
from droidforge.garages.crafting.workshop import record_attempts
from droidforge.garages.models import EntryKind, Garage, PurseEntry, Refit
from droidforge.garages.owner_data import erase_garages
from droidforge.garages.purse import add_entry, balance, totals
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import revise
from rules.play.forms import RefusedError
from rules.registry import parse
from tests.support.campaigns import PASSWORD, Table, sign_up
from tests.support.droids import save
from tests.support.forms import text_of
from tests.support.garages import amounts, built, new_garage, newest, planned

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def within_the_request(monkeypatch):
    monkeypatch.setattr(jobs, "REQUEST_STEPS", 10**9)


def download(client):
    return json.loads(client.get("/accounts/download/").getvalue())


def upload(client, data, **options):
    file = SimpleUploadedFile("data.json", json.dumps(data, **options).encode())
    return text_of(client.post("/import/", {"file": file}, follow=True))


def copy_of(garage):
    return Garage.objects.exclude(id=garage.id).get()


def droid_in(garage, name):
    return garage.owner.droids.get(name=name)


def history(droid):
    return [(each.revision.number, each.settlement, each.price) for each in droid.refits.order_by("revision__number")]


@pytest.fixture
def garage(client):
    """5,000 of funds. Mule was built (700) and refitted (100 of sensors), a tip was taken back, and Plan is unpaid."""
    garage = new_garage(sign_up(client, "pilot"), funds=5000)
    mule = built(client, garage, name="Mule")
    revise(mule, parse({"system": "d20", "name": "Mule", "design": {"equipment": [{"item": "olfactory-sensors"}]}}), 1)
    payments.settle(garage, newest(mule), "paid")
    payments.take_back(garage, add_entry(garage, EntryKind.INCOME, "typed:tip", 30, reason="A tip"))
    add_entry(garage, EntryKind.MATERIALS, "typed:bench", 0, hours=12)
    planned(client, garage, name="Plan")
    return garage


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_garage_comes_back_after_its_account_is_deleted(client, garage, sort_keys):
    data, before, refits = download(client), amounts(garage), history(droid_in(garage, "Mule"))
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not (Garage.objects.exists() or PurseEntry.objects.exists() or Refit.objects.exists())
    assert "Imported 2 droids and 1 garage." in upload(client, data, sort_keys=sort_keys)
    copy = Garage.objects.get()
    assert (copy.name, amounts(copy), totals(copy)[:2]) == ("Vex", before, (5000 - 700 - 100, 12))
    assert history(droid_in(copy, "Mule")) == refits
    assert {row.droid.name: bool(payments.unpaid(row.droid)) for row in copy.droids.all()} == {
        "Mule": False,
        "Plan": True,
    }


def test_imported_entries_can_be_taken_back_once(client, stranger, garage):
    data = download(client)
    upload(stranger, data)
    copy = copy_of(garage)
    payments.take_back(copy, copy.entries.get(kind="income"))
    payments.take_back(copy, copy.entries.get(kind="refit"))
    assert "0 droids. " in upload(stranger, data)
    assert (balance(copy), payments.unpaid(droid_in(copy, "Mule")).cost) == (5000 - 700, 100)
    payments.settle(copy, newest(droid_in(copy, "Mule").id), "paid")
    assert (balance(copy), balance(garage)) == (4200, 4200)


def test_a_repeat_adds_nothing_and_a_later_download_only_what_is_new(client, stranger, garage):
    first = download(client)
    for browser in (client, stranger, stranger):
        upload(browser, first)
    copy = copy_of(garage)
    assert amounts(copy) == amounts(garage)
    payments.take_back(garage, garage.entries.get(kind="refit"))
    payments.settle(garage, newest(droid_in(garage, "Plan").id), "paid")
    payments.sell_droid(garage, droid_in(garage, "Plan").id, 400, "sold")
    for data in (download(client), first):
        upload(stranger, data)
        assert (amounts(copy), balance(copy)) == (amounts(garage), 5000 - 700 - 700 + 400)
        assert [(row.droid.name, payments.unpaid(row.droid).cost) for row in copy.droids.all()] == [("Mule", 100)]
    assert payments.unpaid(droid_in(copy, "Plan")) is None
    with pytest.raises(RefusedError, match="was sold"):
        payments.add_droid(copy, droid_in(copy, "Plan"))


def test_a_later_download_takes_out_a_droid_and_keeps_what_was_paid_for_it(client, stranger, garage):
    upload(stranger, download(client))
    mule, plan = droid_in(garage, "Mule"), droid_in(garage, "Plan")
    payments.take_back(garage, garage.entries.get(kind="refit"))
    payments.settle(garage, newest(plan.id), "paid")
    for droid in (mule, plan):
        payments.remove_droid(garage, droid.id)
    upload(stranger, download(client))
    copy = copy_of(garage)
    assert (copy.droids.count(), balance(copy)) == (0, 5000 - 700 - 700)
    assert (payments.unpaid(droid_in(copy, "Mule")).cost, payments.unpaid(droid_in(copy, "Plan"))) == (100, None)


def test_purses_that_went_separate_ways_are_not_mixed(client, stranger, garage):
    upload(stranger, download(client))
    add_entry(copy_of(garage), EntryKind.EXPENSE, "typed:here", -1)
    add_entry(garage, EntryKind.EXPENSE, "typed:there", -20)
    assert "Vex: Its purse has other entries here" in upload(stranger, download(client))
    assert balance(copy_of(garage)) == 4199


def test_an_erased_garage_comes_back_around_the_droids_that_stayed(client, stranger, garage):
    data = download(client)
    erase_garages(Garage.objects.all())
    upload(stranger, download(client))
    copied, original = Droid.objects.filter(name="Mule").order_by("owner")
    assert history(copied) == history(original) != []
    assert "Imported 0 droids and 1 garage." in upload(client, data)
    assert (balance(Garage.objects.get()), Garage.objects.get().droids.count(), Droid.objects.count()) == (4200, 2, 4)


def test_a_file_claims_no_seat_gm_price_or_future_payment(client, stranger, garage):
    Table(sign_up(Client(), "referee")).join(client, "Pilot")
    Garage.objects.update(member=Member.objects.get(name="Pilot"))
    next_revision = newest(droid_in(garage, "Plan").id).pk + 3
    claimed = ["funds", "gm:1", "listing:1", f"build:{next_revision}", "reversal:999", "~typed:tip"]
    for cause in claimed:
        add_entry(garage, EntryKind.INCOME, cause, 1, by_gm=True)
    data = download(client)
    data["garages"][0]["refits"][1]["price"]["cost"] = 1
    upload(stranger, data)
    copy = copy_of(garage)
    assert (copy.member, balance(copy), copy.entries.filter(by_gm=True).count()) == (None, 4206, 0)
    assert not copy.entries.filter(cause__in=claimed[:3] + claimed[4:]).exists()
    assert [price["cost"] for *_, price in history(droid_in(copy, "Mule"))] == [700, 100]
    payments.settle(copy, newest(droid_in(copy, "Plan").id), "paid")
    assert balance(copy) == 4206 - 700


def test_a_file_cannot_settle_or_take_someone_elses_droid(client, stranger, garage):
    data = download(client) | {"droids": []}
    plan = droid_in(garage, "Plan").id
    data["garages"][0]["refits"][0]["droid"] = plan
    data["refits"] = [data["garages"][0]["refits"]]
    payments.remove_droid(garage, plan)
    upload(stranger, data)
    copy = copy_of(garage)
    assert (copy.droids.count(), copy.entries.exclude(droid=None).count(), Refit.objects.count()) == (0, 0, 2)


def test_a_damaged_garage_is_named_and_none_of_it_is_stored(client, stranger, garage):
    data = download(client)
    [whole] = data["garages"]
    *head, reversal, last = whole["entries"]
    faults = [{"amount": 10**15}, {"amount": "lots"}, {"hours": None}, {"reason": "\0"}, {"reason": "\ud800"}]
    faults += [{"kind": "loot"}, {"cause": "typed:tip"}, {"created": "soon"}, reversal | {"cause": "again"}]
    damaged = [whole | {"entries": [*head, reversal, last | fault]} for fault in faults]
    damaged += [whole | {"entries": [*head, reversal | fault]} for fault in ({"reverses": None}, {"amount": 30})]
    damaged += [whole | fault for fault in ({"system": "chess"}, {"refits": [7]}, {"crafter": []})]
    rows = [each | {"id": str(number)} for number, each in enumerate([*damaged, whole])]
    page = upload(stranger, data | {"garages": rows})
    assert f"Left out: {len(damaged)} parts. Vex: It could not be read." in page
    assert amounts(copy_of(garage)) == amounts(garage)


def test_an_import_keeps_the_limits(client, stranger, garage, monkeypatch):
    data = download(client)
    data["garages"] += [data["garages"][0] | {"id": "second"}]
    monkeypatch.setattr(importing, "MAX_ENTRIES", 5)
    assert "Left out: 2 parts." in upload(stranger, data)
    for name, limit in (("MAX_ENTRIES", 6), ("MAX_GARAGES", 1), ("MAX_DROIDS", 1)):
        monkeypatch.setattr(importing, name, limit)
    page = upload(stranger, data)
    assert "holds at most 1 droids" in page and "You have 1 garages" in page
    assert copy_of(garage).droids.count() == 1


def test_a_crafter_comes_back_and_their_attempts_neither_pay_nor_earn_again(client, stranger):
    garage = new_garage(sign_up(client, "pilot"), "ffg", funds=9000)
    Garage.objects.update(crafter={"intellect": 4, "mechanics": 3})
    passed = {"roll": {"success": 2, "triumph": 1}, "spends": [{"option": "chassis-schematic"}]}
    design = {"chassis": "labor", "directive": "labor", "construction": [{"roll": {"failure": 1}}, passed]}
    droid = Droid.objects.get(id=save(client, "ffg", name="Mule", design=design))
    payments.add_droid(garage, droid, made_here=True)
    payments.settle(garage, newest(droid.id), "paid")
    data = download(client)
    assert "and 1 garage." in upload(stranger, data)
    copy = copy_of(garage)
    twin = droid_in(copy, "Mule")
    assert history(twin) == history(droid)
    record_attempts(copy, newest(twin.id))
    assert copy.crafter == {"intellect": 4, "mechanics": 3, "schematics.labor": 1}
    # The labor chassis takes 3,500 of materials an attempt.
    assert amounts(copy)[:3] == [("funds", 9000), ("materials", -3500), ("materials", -3500)]
    assert (amounts(copy), totals(copy)) == (amounts(garage), totals(garage))

    [whole] = data["garages"]
    faults = {"crafter": {"luck": 1}}, {"droids": [whole["droids"][0] | {"workshop": [{"paid": -1}]}]}
    damaged = [whole | fault | {"id": str(number)} for number, fault in enumerate(faults)]
    assert "Left out: 2 parts." in upload(stranger, data | {"garages": damaged})
