"""Building, refitting and selling through the builder."""

import re

import pytest
from django.test import Client

from droidforge.garages.models import Refit
from droidforge.garages.purse import balance
from droidforge.sheets.models import Access, Droid
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS, parse
from tests.support.campaigns import Table, sign_up
from tests.support.forms import Tab, text_of
from tests.support.garages import amounts, built, new_garage, owner_behind, planned, revised
from tests.support.party import set_money, start_garage

pytestmark = pytest.mark.django_db

PROD, LAMP, LOOT = {"name": "Prod", "cost": 450}, {"name": "Lamp", "cost": 70}, {"name": "Found rifle"}


def editing(client, droid, **design):
    tab = Tab(client, f"/d/{droid}/edit/")
    return tab.load(tab.data | {"design": tab.data["design"] | design})


def paid_droid(client, system="d20", **design):
    """Gives a garage and its droid, and what building that left in the purse."""
    garage = new_garage(client, system, funds=50_000)
    droid = built(client, garage, design=design)
    return garage, droid, balance(garage)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_build_and_a_refit_each_pay_once(client, system):
    garage = new_garage(client, system, funds=500_000)
    tab = Tab(client, f"/build/{system}/?garage={garage.id}")
    left = 500_000 - tab.cost
    assert re.search(rf"leaving \$?{left:,}", tab.page.text)
    droid = tab.pay()
    assert tab.pay() == droid and balance(garage) == left
    tab = editing(client, droid, weapons=[PROD])
    assert re.search(r"This refit \$?450", tab.page.text)
    assert tab.pay() == tab.pay() == droid
    assert (balance(garage), Droid.objects.get().newest) == (left - 450, 2)


def test_a_plan_is_free_and_can_be_paid_for_after_a_lost_reply(client):
    garage = new_garage(client, funds=10)
    tab = Tab(client, f"/build/d20/?garage={garage.id}")
    assert "Overspent" in tab.page.text
    droid = tab.save()
    assert (balance(garage), garage.droids.get().droid_id) == (10, droid)
    assert "It is a plan until you pay for it" in text_of(client.get(f"/d/{droid}/"))
    assert tab.pay() == droid and balance(garage) == 10 - tab.cost < 0


@pytest.mark.parametrize(
    ("button", "spent", "how"),
    [("Pay 450", 450, "paid"), ("Save as a gift", 0, "gift"), ("Save as a corr", 0, "correction")],
)
def test_save_asks_how_a_refit_is_paid_for(client, button, spent, how):
    garage, droid, had = paid_droid(client)
    tab = editing(client, droid, weapons=[PROD])
    assert tab.save() is None and Droid.objects.get().newest == 1
    assert tab.pay(button) == droid
    assert (balance(garage), Refit.objects.latest("pk").settlement) == (had - spent, how)


def test_a_new_name_asks_nothing_and_makes_no_entry(client):
    garage, droid, _ = paid_droid(client)
    before = amounts(garage)
    assert Tab(client, f"/d/{droid}/edit/").type({"name": "Tin"}).save() == droid
    assert amounts(garage) == before


def test_a_price_that_was_not_shown_is_not_charged(client):
    garage, droid, had = paid_droid(client)
    tab = editing(client, droid, weapons=[PROD, LAMP])
    assert tab.save(settle="paid", due="450") is None
    assert "The price is now 520 cr" in tab.page.text and balance(garage) == had


def test_save_on_top_still_asks_and_keeps_both_changes(client):
    garage, droid, had = paid_droid(client)
    mine = editing(client, droid, weapons=[PROD])
    editing(client, droid, custom_items=[LAMP]).pay()
    assert mine.pay() is None and mine.save("2") is None
    assert mine.pay("Pay 450") == droid
    assert balance(garage) == had - 520 and "Lamp" in str(Droid.objects.get().revisions.get(number=3).document_json)


@pytest.mark.parametrize("weapon", [PROD, LOOT])
def test_what_is_taken_out_is_sold_once_and_restoring_makes_no_money(client, weapon):
    garage, droid, had = paid_droid(client, "android", weapons=[weapon])
    tab = editing(client, droid, weapons=[])
    assert tab.save() is None and f"Removed: {weapon['name']}" in tab.page.text
    assert tab.pay("Save the refit", sale="1,200") == tab.pay("Save the refit", sale="1,200") == droid
    client.post(f"/d/{droid}/r/1/restore/", {"base": 2})
    assert Droid.objects.get().newest == 3
    assert editing(client, droid, weapons=[]).save(settle="paid", due="0", sale="1,200") == droid
    assert balance(garage) == had + 1200


@pytest.mark.parametrize(
    ("button", "typed", "message"),
    [("Save the", "2,5", "not “2,5”"), ("Save the", "-3", "not “-3”"), ("Save as a corr", "9", "moves no money")],
)
def test_a_bad_sale_is_named_and_loses_nothing(client, button, typed, message):
    garage, droid, had = paid_droid(client, weapons=[PROD])
    tab = editing(client, droid, weapons=[])
    tab.save()
    assert tab.pay(button, sale=typed) is None
    assert message in tab.page.text and tab.page.fields["sale"] == [typed] and tab.state["design"]["weapons"] == []
    assert (balance(garage), Droid.objects.get().newest) == (had, 1)


def test_the_campaigns_rate_makes_no_fortune_from_a_stock_droids_dear_part(client):
    table = Table(sign_up(Client(), "referee"))
    set_money(table, sell_percent="25")
    garage = start_garage(table, table.join(client, "Pilot"))
    remote = {"equipment": [{"id": "a", "item": "remote-processor-5000-km"}]}
    tab = Tab(client, f"/build/d20/?garage={garage.id}")
    chassis = tab.cost
    droid = tab.load(tab.data | {"design": remote, "stock": {"price": 5000, "design": remote}}).pay()
    assert garage.member.entries.get().droid_id == droid and balance(garage) == -5000
    tab = editing(client, droid, equipment=[])
    tab.save()
    worth = 5000 * 1_000_000 // (1_000_000 + chassis)
    assert f"Campaign’s rate: {worth // 4:,} cr It is worth {worth:,} cr" in tab.page.text
    revise(droid, parse(tab.data), 1)
    assert f"it sells for {worth // 4:,} cr" in text_of(client.get(f"/g/{garage.id}/droids/{droid}/"))


def test_a_droid_stored_without_row_ids_pays_only_the_difference(client):
    garage, droid, had = paid_droid(client, "drone", locomotion=[{"type": "walking", "speed": 4}])
    first = Droid.objects.get().revisions.get()
    del first.document_json["design"]["locomotion"][0]["id"]
    first.save()
    Tab(client, f"/d/{droid}/edit/").type({"design.locomotion.0.speed": "6"}).pay()
    # Walking costs 10 × speed².
    assert balance(garage) == had - (360 - 160)


def test_a_live_update_makes_no_query_until_the_tab_has_saved(client, django_assert_num_queries):
    _, droid, had = paid_droid(client)
    tab = editing(client, droid, weapons=[PROD])
    with django_assert_num_queries(0):
        tab.type({"name": "Tin"})
    tab.pay()
    tab.fixed["base"] = ["2"]
    assert f"Nothing to pay Purse {had - 450:,} cr" in tab.send({}).page.text
    with django_assert_num_queries(0):
        tab.send({})


def test_nobody_else_sees_or_spends_the_purse(client):
    garage, droid, had = paid_droid(client)
    friend = Client()
    Access.objects.create(droid_id=droid, owner=owner_behind(friend))
    assert friend.get(f"/build/d20/?garage={garage.id}").status_code == 404
    tab = editing(friend, droid, weapons=[PROD])
    assert "Purse" not in tab.page.text
    assert tab.save(settle="paid", due="450") == droid and balance(garage) == had
    assert "Vex" not in text_of(friend.get(f"/d/{droid}/"))
    assert "Changes not paid for in Vex’s garage : 450 cr" in text_of(client.get(f"/d/{droid}/"))


def test_a_garage_that_is_deleted_meanwhile_loses_no_work(client):
    garage = new_garage(client)
    droid = planned(client, garage)
    tab = Tab(client, f"/d/{droid}/edit/")
    garage.delete()
    assert tab.pay() == droid and "so nothing was paid" in text_of(client.get(f"/d/{droid}/"))


def test_a_saga_check_is_rolled_with_the_typed_bonus_and_a_repeat_shows_the_same_die(client):
    _, droid, _ = paid_droid(client, "drone")
    tab = editing(client, droid, weapons=[{"item": "blaster-pistol"}])
    assert "Mechanics DC 15" in tab.page.text and "Time: 10 minutes" in tab.page.text
    assert "Type the Mechanics bonus" in tab.press("Roll the check").page.text
    name = next(each["value"] for each in tab.page.buttons if each.get("name") == "check")[2:]

    def roll(attempt):
        text = tab.send({"check": f"{attempt} {name}", "bonus Mechanics": "+9"}).page.text
        total, verdict, die = re.search(r"Mechanics: (\d+)\. (\w+) DC 15\. (\d+) \+ 9 Mechanics − 5 ", text).groups()
        assert (int(total), verdict) == (int(die) + 4, "Passes" if int(die) >= 11 else "Fails")
        return die

    assert roll(1) == roll(1)
    assert any(roll(attempt) != roll(1) for attempt in range(2, 12))


def test_an_ffg_fitting_is_rolled_with_todays_crafter(client):
    garage, droid, _ = paid_droid(client, "ffg", profile={})
    garage.crafter = {"mechanics": 4}
    garage.save()
    implant = next(iter(SYSTEMS["ffg"].book.cybernetics))
    tab = editing(client, droid, cybernetics=[{"item": implant, "by": "crafter"}])
    assert "3 Proficiency, 1 Ability, 3 Difficulty (the crafter’s" in tab.press("Roll the check").page.text
    tab = editing(client, droid, cybernetics=[{"item": implant, "by": "itself"}])
    assert "5 Difficulty (the droid’s own" in tab.press("Roll the check").page.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_higher_stock_price_is_owed_and_a_lower_one_refunds_nothing(client, system):
    garage = new_garage(client, system)
    droid = planned(client, garage, stock={"price": 1000, "design": {}})
    Tab(client, f"/d/{droid}/edit/").pay()
    assert Tab(client, f"/d/{droid}/edit/").type({"stock.price": "800"}).save() == droid
    tab = Tab(client, f"/d/{droid}/edit/").type({"stock.price": "1,300"})
    assert tab.save() is None and "A higher stock price" in tab.page.text
    revised(droid, tab.data)
    assert re.search(r"Changes not paid for: \$?300", text_of(client.get(garage.get_absolute_url())))
    Tab(client, f"/d/{droid}/edit/").pay()
    assert amounts(garage) == [("build", -1000), ("refit", -300)]


def test_a_stock_droid_that_is_called_built_owes_what_its_parts_cost_more(client):
    garage, design = new_garage(client), {"weapons": [PROD | {"id": "a"}]}
    tab = Tab(client, f"/d/{built(client, garage, design=design, stock={'price': 5, 'design': design})}/edit/")
    tab.press("It was built, not bought").pay()
    assert balance(garage) == -tab.cost < -450


def test_a_repeat_that_comes_after_another_tabs_refit_asks_nothing(client):
    garage, droid, had = paid_droid(client)
    tab = editing(client, droid, weapons=[PROD])
    tab.pay()
    editing(client, droid, custom_items=[LAMP]).pay()
    assert tab.pay() == droid and balance(garage) == had - 520


def test_the_garage_gives_an_unpaid_changes_check_and_time_in_words(client):
    garage, droid, _ = paid_droid(client, "drone")
    revise(droid, parse(editing(client, droid, weapons=[{"item": "blaster-pistol"}]).data), 1)
    page = text_of(client.get(f"/g/{garage.id}/droids/{droid}/"))
    assert "Mechanics DC 15" in page and "10 minutes 500 cr" in page


def test_an_outdated_tab_or_draft_does_not_list_another_tabs_part_as_removed(client):
    _, droid, _ = paid_droid(client)
    mine = editing(client, droid, weapons=[PROD])
    editing(client, droid, custom_items=[LAMP]).pay()
    assert mine.pay() is None and "Removed: Lamp" not in mine.page.text
    draft = Tab(client, f"/d/{droid}/edit/")
    draft.fixed["base"] = ["1"]
    text = draft.load(mine.data).page.text
    assert "This refit 450 cr" in text and "Removed: Lamp" not in text
