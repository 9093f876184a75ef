from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns.models import Campaign, Entry, Member, Submission
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import open_flags
from droidforge.garages import payments
from droidforge.garages.models import Garage, Listing, PurseEntry
from droidforge.garages.purse import balance
from droidforge.garages.shop import listings
from droidforge.sheets.models import Droid
from rules.registry import SYSTEMS
from tests.support.campaigns import Table, secret_link, sign_up
from tests.support.droids import save, save_again
from tests.support.forms import Tab, text_of
from tests.support.garages import amounts, new_garage, newest
from tests.support.shop import open_offer, priced, put_on_sale
from tests.support.world import restore, stored

SAMPLES = Path(__file__).parents[1] / "reading/samples"
TORCH = {"name": "Torch", "cost": 40}


@pytest.fixture
def table(db):
    table = Table(sign_up(Client(), "referee"), systems=list(SYSTEMS))
    Campaign.objects.update(starting_funds={system.currency: 5000 for system in SYSTEMS.values()})
    return table


@pytest.fixture
def pilot(table):
    return table.join(Client(), "Pilot")


@pytest.fixture
def listing(table):
    return put_on_sale(table, save(table.gm, name="Mule"), "1,200", description="One owner", gm_note="Stolen goods")


def change(table, listing, **fields):
    page = table.gm.get(listing.get_absolute_url())
    typed = page.context["form"].initial | {"version": page.context["version"]} | fields
    return table.gm.post(f"{listing.get_absolute_url()}edit/", typed)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_bought_droid_is_the_buyers_approved_and_paid_for_once(table, pilot, slug):
    example = next(iter(SYSTEMS[slug].examples.values()))
    table.set_rules(slug, house_rules=example.document.as_json()["house_rules"])
    original = save(table.gm, **example.document.as_json())
    listing = put_on_sale(table, original, "1 200")
    assert "3,800" in pilot.get(listing.get_absolute_url()).text
    buy = open_offer(pilot, listing)
    bought, again = buy().context["droid"], buy().context["droid"]

    garage = Garage.objects.get()
    assert bought == again
    assert amounts(garage) == [("funds", 5000), ("purchase", -1200)]
    assert (bought.cost, bought.garage_droid.garage, payments.unpaid(bought)) == (1200, garage, None)
    revision, member = newest(bought.id), Member.objects.get(name="Pilot")
    assert revision.result.headline == example.result.headline
    assert (revision.approval.submission.status, bought.entry.member) == ("approved", member)
    flags = Checker(member.campaign, [member]).flags(member, bought.id, revision.document, revision.result)
    assert open_flags(flags) == []
    assert [client.get(f"/d/{bought.id}/edit/").status_code for client in (pilot, table.gm)] == [200, 403]
    assert Droid.objects.get(id=original).deleted
    assert not pilot.get(f"{table.url}shop/").context["cards"]
    assert table.gm.get(revision.submission.get_absolute_url()).status_code == 200

    save_again(pilot, bought.id, name="Mine now")
    assert newest(bought.id).approval
    assert amounts(garage) == [("funds", 5000), ("purchase", -1200)]
    assert payments.unpaid(newest(bought.id)) is None


def test_a_refit_of_a_bought_droid_costs_only_the_change(pilot, listing):
    bought = open_offer(pilot, listing)().context["droid"]
    tab = Tab(pilot, f"/d/{bought.id}/edit/")
    tab.hold(tab.state | {"design": tab.state["design"] | {"custom_items": [TORCH]}}).save()
    tab.pay()
    assert (balance(Garage.objects.get()), newest(bought.id).result.cost) == (5000 - 1200 - 40, 1240)


def test_nothing_private_of_the_gms_reaches_a_player(table, pilot):
    original = save(table.gm, name="Mule", notes="SECRET first")
    save_again(table.gm, original, notes="SECRET second")
    table.gm.post(f"/d/{original}/tags/", {"tags": "SECRET"})
    assert Droid.objects.get(id=original).accesses.get().tags.exists()
    _, key = secret_link(table.gm.get(f"/d/{original}/"), "edit-link")
    listing = put_on_sale(table, original, 10, gm_note="SECRET note")
    shop = [f"{table.url}shop/", f"{table.url}shop/?show=sold", listing.get_absolute_url(), f"{table.url}log/"]
    seen = [pilot.get(address).text for address in shop]

    bought = open_offer(pilot, listing)().context["droid"]
    own = [f"/d/{bought.id}/{page}" for page in ("", "edit/", "history/", "play/")]
    own += ["/droids/", Garage.objects.get().get_absolute_url(), Submission.objects.get().get_absolute_url()]
    pages = [pilot.get(address, follow=True) for address in [*shop, *own, "/accounts/download/"]]
    assert {page.status_code for page in pages} == {200}
    seen += [page.getvalue().decode() for page in pages]
    assert not [text for text in seen if "SECRET" in text or original in text]
    assert not bought.opens_with(key)
    assert "SECRET note" in table.gm.get(f"{table.url}shop/?show=sold").text


def test_a_droid_with_attempts_to_roll_is_marked_as_not_built(table, pilot):
    examples = SYSTEMS["ffg"].examples
    listed = [put_on_sale(table, save(table.gm, **examples[key].document.as_json()), 9) for key in ("medic", "loader")]
    assert ["Not built yet" in pilot.get(each.get_absolute_url()).text for each in listed] == [True, False]


def test_the_description_becomes_the_droids_notes(pilot, listing):
    assert open_offer(pilot, listing)().context["document"].notes == "One owner"


@pytest.mark.parametrize(
    ("meanwhile", "says"),
    [
        (lambda table, listing: change(table, listing, price=1500), "the price is now 1,500 cr"),
        (lambda table, listing: save_again(table.gm, listing.droid_id, name="Nag"), "has just changed this droid"),
        (lambda table, listing: table.gm.post(f"{listing.get_absolute_url()}withdraw/"), "no longer on sale"),
        (lambda table, listing: table.gm.post(f"/d/{listing.droid_id}/delete/"), "no longer on sale"),
        (lambda table, listing: Member.objects.update(is_gm=False), "no longer on sale"),
        (lambda table, listing: Campaign.objects.update(system_slugs=["ffg"]), "no longer on sale"),
    ],
)
def test_a_stale_page_buys_nothing(table, pilot, listing, meanwhile, says):
    buy = open_offer(pilot, listing)
    meanwhile(table, listing)
    assert says in buy().text
    assert (Garage.objects.count(), PurseEntry.objects.count(), Droid.objects.count()) == (0, 0, 1)


def test_of_two_buyers_at_once_one_gets_it(django_db_blocker):
    with django_db_blocker.unblock():
        before = stored()
        try:
            table = Table(sign_up(Client(), "referee"))
            listing = put_on_sale(table, save(table.gm), 300)
            taps = [open_offer(table.join(Client(), name), listing) for name in ("Pilot", "Gunner")]
            both_ready = Barrier(2)

            def tap(buy):
                try:
                    both_ready.wait(30)
                    return buy().text
                finally:
                    connection.close()

            with ThreadPoolExecutor(2) as pool:
                pages = list(pool.map(tap, taps))
            told = sorted(("You bought" in page, "someone else has bought" in page) for page in pages)
            assert told == [(False, True), (True, False)]
            assert [amounts(garage) for garage in Garage.objects.all()] == [[("purchase", -300)]]
            assert Droid.objects.filter(deleted=None).count() == 1
        finally:
            restore(before)


def test_a_buyer_picks_a_purse_and_may_overspend(table, pilot, listing):
    member = Member.objects.get(name="Pilot")
    rich, poor = (new_garage(pilot, name=name, funds=funds, member=member) for name, funds in [("A", 2000), ("B", 200)])
    assert pilot.get(listing.get_absolute_url()).text.count("Overspent") == 1
    buy = open_offer(pilot, listing)
    assert "no longer in this campaign" in buy(garage=new_garage(table.gm).id).text
    buy(garage=poor.id)
    assert (balance(rich), balance(poor)) == (2000, -1000)


def test_a_buyer_gets_the_campaigns_house_rules_and_no_budget_of_the_gms(table, pilot):
    table.set_rules("ffg", house_rules={"specialist_hours": 72})
    listing = put_on_sale(table, save(table.gm, "ffg", budget=1), 10)
    document = open_offer(pilot, listing)().context["document"]
    assert (document.house_rules.specialist_hours, document.budget) == (72, None)


def test_taking_off_sale_can_be_undone(table, pilot, listing):
    address = listing.get_absolute_url()
    table.gm.post(f"{address}withdraw/")
    assert "Mule" not in pilot.get(f"{table.url}shop/?show=withdrawn").text + pilot.get(address, follow=True).text
    assert "Stolen goods" in table.gm.get(f"{table.url}shop/?show=withdrawn").text
    table.gm.post(f"{address}put-back/")
    assert "One owner" in pilot.get(f"{table.url}shop/").text


def test_a_stale_edit_replaces_nothing_and_loses_nothing(table, listing):
    stale = table.gm.get(listing.get_absolute_url()).context["version"]
    change(table, listing, price=900)
    page = change(table, listing, price=1200, gm_note="Rewritten", version=stale)
    assert "edited after you opened" in page.text
    assert "Rewritten" in page.text
    assert Listing.objects.get().price == 900


def test_only_the_note_of_a_sold_droid_can_change(table, pilot, listing):
    open_offer(pilot, listing)()
    assert "only its note can change" in change(table, listing, price=1).text
    change(table, listing, gm_note="The owner is looking")
    assert Listing.objects.values_list("price", "gm_note").get() == (1200, "The owner is looking")


@pytest.mark.parametrize("price", ["12,5", "lots", "-3", "9" * 20])
def test_a_bad_price_is_named_and_loses_nothing(table, price):
    address = f"{table.url}shop/add/"
    page = table.gm.post(address, {"droids": [save(table.gm)]})
    page = table.gm.post(address, priced(page, price, gm_note="A long story"))
    assert f"“{price}”" in page.text
    assert "A long story" in page.text
    assert not Listing.objects.exists()


def test_the_generator_lists_the_ticked_droids_that_it_showed(table):
    address = f"{table.url}shop/add/generated/"
    page = table.gm.post(address, {"kind": "android", "count": 3})
    assert not Droid.objects.exists()
    (_, unticked), *rest = page.context["rows"]
    fields = priced(page) | {unticked["wanted"].html_name: "", unticked["price"].html_name: "ignored"}
    assert [table.gm.post(address, fields).status_code for _ in range(2)] == [302, 302]
    shown = [(each.document.name, each.result.cost, each.document.notes) for each, _ in rest]
    assert sorted(Listing.objects.values_list("droid__name", "price", "description")) == sorted(shown)


def test_a_stat_block_goes_on_sale_at_its_printed_price(table):
    address, text = f"{table.url}shop/add/stat-block/", (SAMPLES / "d20-plain.md").read_text()
    page = table.gm.post(address, {"text": text})
    table.gm.post(address, priced(page))
    assert f"{Listing.objects.get().price:,}" in text
    assert "The text lacks" in table.gm.post(address, {"text": "A rusty bucket"}).text
    Campaign.objects.update(system_slugs=["android"])
    assert "which this campaign does not use" in table.gm.post(address, {"text": text}).text


def test_a_gm_lists_only_their_own_droids_and_each_once(table, pilot, listing):
    address = f"{table.url}shop/add/"
    assert table.gm.post(address, {"droids": [save(pilot)]}).context["form"].errors
    second_tab = table.gm.post(address, {"droids": [listing.droid_id]})
    assert "in the shop already" in table.gm.post(address, priced(second_tab)).text
    assert Listing.objects.count() == 1


def test_a_full_shop_takes_no_more_and_saves_nothing(table, listing, monkeypatch):
    monkeypatch.setattr(listings, "MAX_ON_SALE", 2)
    address = f"{table.url}shop/add/generated/"
    page = table.gm.post(address, {"kind": "android", "count": 2})
    assert "at most 2 droids" in table.gm.post(address, priced(page)).text
    assert Droid.objects.count() == 1


def test_the_shop_takes_as_many_queries_for_many_droids_as_for_one(table, pilot, listing):
    def count():
        with CaptureQueriesContext(connection) as queries:
            pilot.get(f"{table.url}shop/")
        return len(queries)

    few = count()
    for _ in range(3):
        put_on_sale(table, save(table.gm), 5)
    assert count() == few


def test_an_unbuilt_droid_keeps_its_approval_until_its_buyer_works_on_it(table, pilot):
    bought = open_offer(pilot, put_on_sale(table, save(table.gm, "ffg"), 700))().context["droid"]
    garage = Garage.objects.get()
    pilot.post(f"/g/{garage.id}/crafter/", {"mechanics": "5", "lessons": "1"})
    tab = Tab(pilot, f"/d/{bought.id}/edit/")
    tab.hold(tab.state | {"name": "Mine now"}).save()
    assert (newest(bought.id).document.name, bool(newest(bought.id).approval)) == ("Mine now", True)

    tab = Tab(pilot, f"/d/{bought.id}/edit/")
    tab.send({"command": "enter construction 0 success"})
    tab.save()
    assert newest(bought.id).document.design.crafter.mechanics == 5
    assert not hasattr(newest(bought.id), "approval")
    assert balance(garage) == 5000 - 700


def test_a_sold_droid_leaves_the_campaign_and_comes_back_approved(pilot, listing):
    bought, garage = open_offer(pilot, listing)().context["droid"], Garage.objects.get()
    payments.sell_droid(garage, bought.id, 600, "once")
    assert not Entry.objects.filter(droid=bought).exists()
    payments.take_back(garage, garage.entries.get(kind="sale"))
    payments.sell_droid(garage, bought.id, 600, "once")
    assert Entry.objects.get(droid=bought).on_roster
    assert newest(bought.id).approval


def test_a_listing_folds_untrained_skills_as_a_sheet_does(pilot, listing):
    in_view, _, folded = pilot.get(listing.get_absolute_url()).text.partition('<details class="block tucked')
    assert "Defense" in in_view
    assert "Listen" not in in_view
    assert "Listen" in folded


def test_the_shop_says_when_a_purse_is_one_that_buying_would_start(pilot, listing, table):
    said = text_of(pilot.get(f"{table.url}shop/"))
    assert "You have no garage for Star Wars d20 yet. Its purse would start with 5,000 cr" in said
