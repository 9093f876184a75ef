import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns.models import Campaign, Entry, Member, Payment
from droidforge.garages.lifecycle import set_deleted
from droidforge.garages.models import Garage
from droidforge.garages.owner_actions import bring_in as bring_in_droid
from droidforge.garages.purse import balance
from droidforge.sheets.models import Droid
from tests.support.campaigns import Table, secret_link
from tests.support.droids import save
from tests.support.forms import Tab, text_of
from tests.support.garages import amounts, built, new_garage, owner_behind, planned
from tests.support.party import pay, set_money, start_garage


def seat(name):
    return Member.objects.get(name=name).id


def bring_in(table, client, garage):
    return client.post(f"{table.url}money/garages/{garage.id}/bring-in/")


def money_page(table, client):
    return text_of(client.get(f"{table.url}money/"))


def test_starting_funds_reach_garages_made_before_and_after_in_their_own_currency(table, player, fellow):
    early, gms = start_garage(table, player), start_garage(table, table.gm)
    set_money(table, funds_1="1,500", funds_2="$20 000")
    late, dollars = start_garage(table, fellow), start_garage(table, fellow, "android")
    assert [balance(each) for each in (early, late, dollars, gms)] == [1500, 1500, 20000, 0]


def test_starting_funds_come_once_whatever_the_player_does(table, player):
    set_money(table, funds_1="1500")
    first, second = start_garage(table, player), start_garage(table, player, "ffg")
    player.post(f"{table.url}money/garages/{first.id}/take-out/")
    bring_in(table, player, first)
    set_money(table, funds_1="9000")
    set_deleted(Garage.objects.filter(id=first.id), True)
    player.post(f"{table.url}members/leave/")
    table.join(player, "Pilot")
    third = start_garage(table, player)
    assert [amounts(each) for each in (first, second, third)] == [[("funds", 1500)], [], []]


def test_funds_set_while_a_player_was_away_can_be_collected(table, player):
    garage = start_garage(table, player)
    player.post(f"{table.url}members/leave/")
    set_money(table, funds_1="700")
    assert balance(garage) == 0
    table.join(player, "Pilot")
    assert "Collect it" in money_page(table, player)
    bring_in(table, player, garage)
    assert balance(garage) == 700
    assert "Collect it" not in money_page(table, player)


def test_money_for_a_member_with_no_garage_waits_and_arrives_once(table, player, fellow):
    own = start_garage(table, player)
    pay(table, "300")
    pay(table, "40", seat("Gunner"), "charge", reason="Docking fee")
    pay(table, "9", currency="$")
    assert "Docking fee" in money_page(table, fellow)
    late, second = start_garage(table, fellow), start_garage(table, fellow, "ffg")
    assert [amounts(each) for each in (own, late, second)] == [
        [("income", 300)],
        [("income", 300), ("expense", -40)],
        [],
    ]
    assert balance(start_garage(table, fellow, "android")) == 9
    assert not late.entries.filter(by_gm=False)


def test_deleting_a_garage_hides_no_debt_and_loses_no_pay(table, player):
    garage = start_garage(table, player)
    pay(table, "900", do="charge")
    player.post(f"/g/{garage.id}/delete/")
    pay(table, "100")
    assert "deleted a garage: its purse held -900 cr" in text_of(table.gm.get(f"{table.url}log/")).replace("−", "-")
    player.post(f"/g/{garage.id}/undelete/")
    assert balance(garage) == -800


def test_droids_built_from_the_roster_or_added_later_are_in_both_garage_and_campaign(table, player):
    garage, owned = start_garage(table, player), save(player)
    address = f"/build/d20/?garage={garage.id}"
    assert f'href="{address}"' in player.get(table.url).text
    new = Tab(player, address).save()
    bring_in_droid(garage, Droid.objects.get(id=owned), already_paid=True)
    assert set(Entry.objects.filter(droid__garage_droid__garage=garage).values_list("droid", flat=True)) == {new, owned}


def test_a_repeat_pays_nobody_again_and_no_newcomer(table, player):
    garage = start_garage(table, player)
    pay(table, "300", nonce="same")
    newcomer = table.join(Client(), "Medic")
    pay(table, "300", nonce="same")
    assert (balance(garage), balance(start_garage(table, newcomer))) == (300, 0)
    pay(table, "50", nonce="same")
    assert balance(garage) == 350


def test_a_gm_chooses_among_a_members_garages_and_the_party_pays_the_oldest(table, player):
    first, second = start_garage(table, player), start_garage(table, player, "ffg")
    pay(table, "100")
    pay(table, "7", second.id)
    assert "is in cr" in text_of(pay(table, "7", second.id, currency="$"))
    assert (balance(first), balance(second)) == (100, 7)


@pytest.mark.parametrize("typed", ["2,5", "-5", "0", "lots", "99999999999999"])
def test_a_bad_amount_is_named_and_the_reason_is_kept(table, player, typed):
    refused = pay(table, typed, reason="Kessel job")
    assert f"from 1 to 1,000,000,000, not “{typed}”" in text_of(refused)
    assert b'value="Kessel job"' in refused.content
    assert not Payment.objects.exists()


def test_a_fellow_player_learns_of_party_payments_alone(table, player, fellow):
    start_garage(table, player)
    pay(table, "4,321", seat("Pilot"), reason="Hush money")
    pay(table, "100")
    log = f"{table.url}log/"
    assert "4,321 cr, Hush money" in text_of(player.get(log))
    assert "paid the party: 100 cr each" in text_of(fellow.get(log))
    assert "4,421" in money_page(table, table.gm)
    for secret in ("4,321", "4,421", "Hush"):
        assert secret not in text_of(fellow.get(log)) + money_page(table, fellow)


def test_a_removed_player_is_neither_seen_nor_paid(table, player, fellow):
    garage, pilot = start_garage(table, player), seat("Pilot")
    table.change_member("Pilot", "remove")
    pay(table, "100")
    assert "no longer here" in text_of(pay(table, "100", pilot))
    assert balance(garage) == 0
    assert "Pilot" not in money_page(table, table.gm)


def test_a_garage_brings_its_droids_and_the_gm_sees_what_the_player_entered(table, player):
    garage = new_garage(player, funds=5000)
    droid = built(player, garage)
    bring_in(table, player, garage)
    assert Entry.objects.get().droid_id == droid
    assert "its purse held 4,300 cr" in text_of(table.gm.get(f"{table.url}log/"))
    assert "The player entered 5,000 cr" in money_page(table, table.gm)


def test_a_garage_is_in_one_campaign_that_allows_its_game(table, player):
    other = Table(table.gm, "Inner Run")
    other.join(player, "Pilot")
    garage, wrong_game = start_garage(table, player), new_garage(player, "ffg")
    for each in (garage, wrong_game):
        bring_in(other, player, each)
    assert not Garage.objects.filter(member__campaign=other.id)


def test_a_rescue_link_moves_the_garage_with_its_droids(table, player):
    garage, private = start_garage(table, player), new_garage(player)
    droid, kept = planned(player, garage), planned(player, private)
    path, key = secret_link(table.change_member("Pilot", "rescue"), "rescue-link")
    phone = Client()
    phone.get(path)
    phone.post(path, {"key": key})
    old, new = owner_behind(player), owner_behind(phone)
    assert list(new.garages.values_list("id", "droids")) == [(garage.id, droid)]
    assert list(old.garages.values_list("id", "droids")) == [(private.id, kept)]
    assert Droid.objects.get(id=droid).owner == new


def test_two_gms_settings_merge_and_a_clash_is_shown(table):
    was = json.dumps(table.gm.get(f"{table.url}money/").context["settings_form"]["was"].initial)
    set_money(table, funds_1="2000", was=was)
    set_money(table, sell_percent="25%", was=was)
    assert "was changed to 2,000 cr" in text_of(set_money(table, funds_1="5", was=was))
    campaign = Campaign.objects.get()
    assert (campaign.starting_funds["cr"], campaign.sell_percent) == (2000, 25)


def test_the_money_page_takes_the_same_queries_for_a_larger_party(table, player):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.gm.get(f"{table.url}money/")
        return len(made)

    start_garage(table, player, "ffg")
    few = queries()
    for name in ("Medic", "Scout", "Cook"):
        start_garage(table, table.join(Client(), name), "ffg")
    pay(table, "5", currency="$")
    assert queries() == few


def test_a_waiting_payment_is_cancelled_for_one_player_and_a_delivered_one_is_not(table, player, fellow):
    paid = start_garage(table, fellow)
    pay(table, 500, nonce="once")
    waiting, delivered = (
        f"{table.url}money/payments/{each.id}/cancel/" for each in Payment.objects.order_by("delivered")
    )
    assert waiting in table.gm.get(f"{table.url}money/").text
    for _ in range(2):
        assert "You cancelled" in text_of(table.gm.post(waiting, follow=True))
    assert "Take it back there" in text_of(table.gm.post(delivered, follow=True))
    pay(table, 500, nonce="once")
    assert [amounts(start_garage(table, player)), amounts(paid)] == [[], [("income", 500)]]
    assert text_of(player.get(f"{table.url}log/")).count("cancelled a payment to") == 1
