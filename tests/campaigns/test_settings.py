import json

from django.test import Client

from droidforge.campaigns.models import Campaign, Member
from tests.support.campaigns import Table
from tests.support.forms import text_of


def as_opened(form):
    """What the browser would send if nothing were typed."""
    return {field.name: "" if field.value() is None else field.value() for field in form}


def open_settings(table):
    return as_opened(table.gm.get(f"{table.url}settings/").context["form"])


def save(table, fields):
    return table.gm.post(f"{table.url}settings/", fields)


def test_a_page_opened_earlier_leaves_another_gms_budget_alone(table):
    earlier = open_settings(table)
    save(table, open_settings(table) | {"budget": "2,000"})
    assert save(table, earlier | {"name": "Inner Run"}).status_code == 302
    assert Campaign.objects.values_list("name", "budget").get() == ("Inner Run", 2000)


def test_two_changes_to_one_value_are_shown_and_nothing_typed_is_lost(table):
    earlier = open_settings(table)
    save(table, open_settings(table) | {"budget": "2,000", "system_slugs": ["ffg"]})
    refused = save(table, earlier | {"name": "Inner Run", "budget": "0"})
    assert "Not saved: this was changed to 2,000 cr after you opened the page" in text_of(refused)
    assert Campaign.objects.values_list("name", "budget").get() == ("Outer Run", 2000)
    save(table, as_opened(refused.context["form"]))
    assert Campaign.objects.values_list("name", "budget", "system_slugs").get() == ("Inner Run", 0, ["ffg"])


def test_a_members_budget_is_not_replaced_unseen(table, player):
    table.change_member("Pilot", "budget", budget="2,000")
    refused = table.change_member("Pilot", "budget", budget="500", was=json.dumps({"cr": None}))
    assert "this was changed to 2,000 cr" in text_of(refused)
    assert Member.objects.get(name="Pilot").own_budget == 2000


def test_credits_and_dollars_each_have_a_budget(gm):
    table = Table(gm, systems=["d20", "android"])
    player = table.join(Client(), "Pilot")
    save(table, open_settings(table) | {"budget": "1,000", "budget_2": "$50,000"})
    assert "Your budget is 1,000 cr or $50,000 per droid" in text_of(player.get(table.url))
    table.change_member("Pilot", "budget", budget_2="70000")
    assert "of 1,000 cr" in table.builder(player).page.text
    assert "of $70,000" in table.builder(player, "android").page.text


def test_the_log_gives_old_and_new_values_and_a_members_budget_is_private(table, player, fellow):
    save(table, open_settings(table) | {"name": "Inner Run", "budget": ""})
    table.change_member("Pilot", "budget", budget="2,000")
    own, other = (text_of(each.get(f"{table.url}log/")) for each in (player, fellow))
    assert "settings: name from “Outer Run” to “Inner Run”; budget from 1,000 cr to none" in other
    assert "budget from the campaign's to 2,000 cr" in own
    assert "2,000" not in other
