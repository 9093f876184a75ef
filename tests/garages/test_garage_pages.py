"""A garage's own pages, as its owner and a GM use them."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns.models import Member
from droidforge.garages import payments
from droidforge.garages.models import Garage, PurseEntry
from droidforge.garages.purse import add_entry
from droidforge.sheets.saving import create_droid
from rules.registry import parse
from tests.support.campaigns import Table, sign_up
from tests.support.droids import save
from tests.support.forms import Markup, text_of
from tests.support.garages import amounts, armed, new_garage, newest, revised

pytestmark = pytest.mark.django_db

PROD, WINCH = ("Prod", 50), ("Winch", 900)


def housed(garage, *weapons, paid=True, **details):
    revision = create_droid(parse(armed(garage.system_slug, *weapons, **details)), garage.owner, "token")
    payments.add_droid(garage, revision.droid)
    if paid:
        payments.settle(garage, revision, "paid")
    return revision.droid_id


def settling(client, garage, droid):
    """The address of a droid's page, and its form's hidden fields as they are now."""
    address = f"/g/{garage.id}/droids/{droid}/"
    return address, {"number": newest(droid).number, "mark": client.get(address).context["mark"]}


def take_back(client, entry):
    return text_of(client.post(f"/g/{entry.garage_id}/entries/{entry.pk}/take-back/", follow=True))


def test_a_newcomer_opens_a_garage_with_no_account(client):
    assert 'href="/garages/"' in client.get("/droids/").text
    page = client.post("/garages/new/", {"name": "<Vex>", "system": "android", "funds": "$12,000"}, follow=True)
    assert "<Vex>" not in page.text
    assert "Purse $12,000" in text_of(page)
    assert "<Vex> $12,000 0 droids" in text_of(client.get("/garages/"))


def test_the_page_shows_each_droids_state_and_worth_and_flags_overspending(client):
    garage = new_garage(client, funds=2500)
    housed(garage, PROD, paid=False, name="Sketch")
    renamed, refitted = housed(garage), housed(garage, price=2000)
    revised(renamed, armed("d20", name="Hauler"))
    revised(refitted, armed("d20", WINCH, price=2000, name="Lifter"))
    text = text_of(client.get(garage.get_absolute_url()))
    assert "Lifter 2,900 cr Changes not paid for: 900 cr Hauler 1,000 cr Paid for Sketch 1,050 cr A plan" in text
    assert "Purse −500 cr Overspent" in text


@pytest.mark.parametrize("typed", ["lots", "2,5", "-5", "0", "1.5", "1000000001", "9" * 500])
def test_a_bad_amount_is_named_and_loses_nothing(client, typed):
    garage = new_garage(client)
    page = client.post(f"/g/{garage.id}/entries/", {"amount": typed, "kind": "expense", "reason": "Docking fees"})
    assert f"Amount must be a whole number from 1 to 1,000,000,000, not “{typed[:30]}" in text_of(page)
    assert all(kept in page.text for kept in (f'value="{typed}"', 'value="Docking fees"'))
    assert Markup(page.text).fields["kind"] == ["expense"]
    assert amounts(garage) == []


def test_a_form_that_is_changed_and_sent_again_makes_a_second_entry(client):
    garage = new_garage(client)
    for typed in ("5", "5", "7"):
        client.post(f"/g/{garage.id}/entries/", {"amount": typed, "kind": "income", "token": "one"})
    assert amounts(garage) == [("income", 5), ("income", 7)]


def test_a_price_that_changed_in_another_tab_is_not_paid(client):
    garage = new_garage(client)
    droid = housed(garage, paid=False)
    address, stale = settling(client, garage, droid)
    revised(droid, armed("d20", WINCH))
    text = text_of(client.post(address, stale | {"settlement": "paid"}))
    assert "Nothing was paid" in text
    assert "To pay 1,900 cr" in text
    assert amounts(garage) == []


def test_a_correction_sells_nothing(client):
    garage = new_garage(client)
    droid = housed(garage, WINCH)
    revised(droid, armed("d20"))
    address, hidden = settling(client, garage, droid)
    page = client.post(address, hidden | {"settlement": "correction", "sale_price": "450"})
    assert "A correction sells nothing" in text_of(page)
    assert amounts(garage) == [("build", -1900)]


def test_a_campaigns_rate_suggests_the_price_of_a_part_and_of_the_droid_as_paid_for(client):
    Table(sign_up(Client(), "referee")).join(client, "Pilot")
    garage = new_garage(client, member=Member.objects.get(name="Pilot"))
    droid = housed(garage, WINCH)
    revised(droid, armed("d20", ("Cannon", 5000)))
    page = client.get(f"/g/{garage.id}/droids/{droid}/")
    assert "worth 900 cr. At the campaign's rate of 50%, it sells for 450 cr." in text_of(page)
    assert Markup(page.text).fields["price"] == ["950"]


def test_a_build_that_is_taken_back_must_be_paid_for_again(client):
    garage = new_garage(client)
    droid = housed(garage)
    assert "Mule 1,000 cr A plan" in take_back(client, garage.entries.get())
    address, hidden = settling(client, garage, droid)
    client.post(address, hidden | {"settlement": "paid"})
    assert amounts(garage) == [("build", -1000), ("reversal", 1000), ("build", -1000)]


def test_a_sold_droid_is_not_refunded_or_added_again(client):
    garage = new_garage(client)
    droid = housed(garage)
    client.post(f"/g/{garage.id}/droids/{droid}/sell/", {"price": "600"})
    assert "no longer in this garage" in take_back(client, garage.entries.get(kind="build"))
    assert "Mule was sold" in text_of(client.post(f"/g/{garage.id}/add/", {"droid": droid, "state": "paid"}))
    assert amounts(garage) == [("build", -1000), ("sale", 600)]


def test_only_the_owners_free_droids_of_that_game_can_be_added(client):
    garage = new_garage(client)
    free, taken = save(client), housed(new_garage(client, name="Other"))
    assert list(client.get(f"/g/{garage.id}/add/").context["form"].droids) == [free]
    for droid in (taken, save(client, "drone"), save(Client()), "\0"):
        assert 'role="alert"' in client.post(f"/g/{garage.id}/add/", {"droid": droid, "state": "paid"}).text
    assert not garage.droids.exists()


def test_a_gm_sees_it_until_its_owner_leaves_and_alone_takes_back_a_gms_entry(client):
    table = Table(sign_up(Client(), "referee"))
    table.join(client, "Pilot")
    garage = new_garage(client, funds=10, member=Member.objects.get(name="Pilot"))
    fine = add_entry(garage, "expense", "gm:fine", -300, by_gm=True)
    assert "Only a GM can take back" in take_back(client, fine)
    text = take_back(table.gm, fine)
    assert all(words in text for words in ("Purse 10 cr", "by a GM · taken back", "by the player"))
    assert "Add income" not in text
    table.change_member("Pilot", "remove")
    assert [each.get(garage.get_absolute_url()).status_code for each in (table.gm, client)] == [404, 200]


def test_deleting_can_be_undone_and_never_takes_a_droid(client):
    garage = new_garage(client)
    droid, address = housed(garage), garage.get_absolute_url()
    client.post(f"{address}erase/")
    client.post(f"{address}delete/")
    assert client.get(address).status_code == 404
    assert "Mule 1,000 cr Paid for" in text_of(client.post(f"{address}undelete/", follow=True))
    client.post(f"{address}delete/")
    client.post(f"{address}erase/")
    assert (Garage.objects.count(), client.get(f"/d/{droid}/").status_code) == (0, 200)


def test_each_limit_gets_a_message(client, monkeypatch):
    garage = new_garage(client)
    housed(garage)
    for limit in ("purse.MAX_ENTRIES", "payments.MAX_DROIDS", "lifecycle.MAX_GARAGES"):
        monkeypatch.setattr(f"droidforge.garages.{limit}", 1)
    for address, data in [
        (f"/g/{garage.id}/entries/", {"amount": "5", "kind": "income"}),
        (f"/g/{garage.id}/add/", {"droid": save(client), "state": "plan"}),
        ("/garages/new/", {"name": "Second", "system": "d20"}),
    ]:
        assert "at most 1 " in text_of(client.post(address, data))
    assert (Garage.objects.count(), garage.droids.count(), garage.entries.count()) == (1, 1, 1)


def test_a_large_garage_takes_as_many_queries_as_a_small_one_and_its_pages_add_up(client):
    small, large = new_garage(client, name="Small"), new_garage(client, name="Large")
    housed(small)
    housed(small, paid=False)
    droids = [housed(large, paid=number < 20) for number in range(100)]
    revised(droids[0], armed("d20", PROD))
    entries = (PurseEntry(garage=large, kind="income", cause=f"typed:{number}", amount=1) for number in range(4980))
    PurseEntry.objects.bulk_create(entries)
    counts = []
    for garage in (small, large):
        with CaptureQueriesContext(connection) as queries:
            page = client.get(garage.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "Purse −15,020 cr" in text_of(page)
    last = client.get(large.get_absolute_url(), {"page": "200", "droids": "nonsense"}).context["entries"]
    assert (last[0]["left"], last[-1]["left"]) == ("−19,995 cr", "−1,000 cr")
