"""Purchases in play, and the sheet's list of changes."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.garages.purse import balance
from tests.garages.refits.test_builder import LAMP, PROD, editing, paid_droid
from tests.support.droids import save
from tests.support.forms import text_of
from tests.support.garages import new_garage
from tests.support.play import PlayPage

pytestmark = pytest.mark.django_db


def listed(address):
    """The list of changes, as a stranger reads it."""
    html = Client().get(address).text
    return " ".join(html.partition("As built, and since")[2].partition("</section>")[0].split())


def test_a_purchase_in_play_pays_once_and_undo_takes_it_back(client):
    garage, droid, had = paid_droid(client)
    page = PlayPage(client, droid)
    for _ in range(2):
        page.tap("buy_other", id="lamp", **LAMP)
    assert balance(garage) == had - 70
    page.tap("undo", event="lamp")
    assert balance(garage) == had and "Lamp" not in listed(f"/d/{droid}/")
    assert "Paid for, in" in text_of(client.get(f"/d/{droid}/"))


def test_a_purchase_in_play_never_settles_other_changes(client):
    garage, droid, had = paid_droid(client, weapons=[PROD])
    tab = editing(client, droid, weapons=[])
    tab.save(settle="paid", due="0", sale="")
    client.post(f"/d/{droid}/r/1/restore/", {"base": 2})
    PlayPage(client, droid).tap("buy_other", **LAMP)
    assert balance(garage) == had and "garage : 520 cr" in text_of(client.get(f"/d/{droid}/"))


def test_the_sheet_lists_the_build_each_refit_and_the_service_log_in_order(client):
    garage, droid, had = paid_droid(client)
    log = [{"id": "a", "event": "adventure", "xp": 300}]
    editing(client, droid, service_log=log).save()
    editing(client, droid, weapons=[PROD]).pay()
    assert editing(client, droid, service_log=[*log, {"event": "purchase", "custom_item": LAMP}]).save() == droid
    editing(client, droid, weapons=[]).save(settle="gift", sale="333")
    assert balance(garage) == had - 450 - 70 + 333
    text = listed(f"/d/{droid}/")
    order = [
        "As built",
        "Revision 2",
        "Adventure",
        "Revision 3",
        "450 cr",
        "Revision 4",
        "70 cr",
        "Removed: Prod",
        "A gift",
    ]
    assert sorted(order, key=text.index) == order and text.count("Lamp") == 1
    assert "Lamp" not in listed(f"/d/{droid}/r/3/") and "Prod" in listed(f"/d/{droid}/r/3/")
    whole = Client().get(f"/d/{droid}/").text
    assert not any(secret in whole for secret in ("Vex", garage.id, "333 cr", f"{balance(garage):,}"))


def test_a_droid_in_no_garage_asks_for_no_refits(client):
    droid = save(client)
    with CaptureQueriesContext(connection) as queries:
        assert listed(f"/d/{droid}/") == ""
    assert not any("garages_refit" in query["sql"] for query in queries)


def test_a_purchase_that_is_undone_redone_and_undone_again_costs_nothing(client):
    garage, droid, had = paid_droid(client)
    page = PlayPage(client, droid)
    page.tap("buy_other", id="lamp", **LAMP)
    page.tap("undo", id="back", event="lamp")
    page.tap("undo", event="back")
    assert balance(garage) == had - 70
    page.tap("undo", event="lamp")
    assert balance(garage) == had


def test_a_droid_that_comes_with_a_service_log_is_no_gift_and_lists_each_entry_once(client):
    log = [{"id": "a", "event": "adventure", "xp": 321}]
    garage, droid = new_garage(client), save(client, design={"service_log": log})
    assert text_of(client.get(f"/d/{droid}/")).count("of 321") == 1
    client.post(f"/g/{garage.id}/add/", {"droid": droid, "state": "paid"})
    assert "Already paid for" in listed(f"/d/{droid}/") and "of 321" in listed(f"/d/{droid}/")
    assert text_of(client.get(f"/d/{droid}/")).count("of 321") == 1
    editing(client, droid, service_log=[*log, {"event": "adventure", "xp": 654}]).save()
    sheet = text_of(client.get(f"/d/{droid}/"))
    assert (sheet.count("of 321"), sheet.count("of 654")) == (1, 1) and "gift" not in sheet
