import pytest
from django.test import Client
from django.utils import timezone
from django.utils.dateformat import format as format_date

from tests.support.campaigns import edit, newest
from tests.support.forms import Tab, text_of

ADVENTURE = {"event": "adventure", "xp": 400}


def purchase(item):
    return {"event": "purchase", "equipment": {"item": item}}


def sheet(droid, revision=""):
    return text_of(Client().get(f"/d/{droid}/" + (revision and f"r/{revision}/")))


def is_approved(droid, revision=""):
    return "Approved by Referee" in sheet(droid, revision)


@pytest.fixture
def approved(table, droid, review):
    table.decide(review)
    return droid


def test_the_sheet_says_who_when_and_for_which_campaign(approved):
    assert f"Approved by Referee for Outer Run on {format_date(timezone.now(), 'j M Y')}" in sheet(approved)
    assert not is_approved(approved, 1)


@pytest.mark.parametrize("decision", ["rejected", "changes-requested"])
def test_another_decision_approves_nothing(table, droid, review, decision):
    table.decide(review, decision)
    assert "pproved" not in sheet(droid)


def test_a_change_of_design_is_not_approved_and_links_to_what_was(player, approved):
    edit(player, approved, {"age": 21})
    assert "Not approved" in sheet(approved)
    assert f"/d/{approved}/r/2/" in Client().get(f"/d/{approved}/").content.decode()
    assert is_approved(approved, 2)


@pytest.mark.parametrize(
    "claimed",
    [{"capacity_limit": 3}, {"homebrew": {"equipment": [{"slug": "x-laser", "name": "Laser", "cost": 1}]}}],
)
def test_a_change_of_house_rules_is_not_approved(player, approved, claimed):
    key = player.get(f"/d/{approved}/").context["edit_url"].partition("#")[2]
    body = {"base_revision": 2, "document": newest(player, approved)["document"] | {"house_rules": claimed}}
    player.put(f"/api/v1/droids/{approved}", body, "application/json", headers={"Authorization": f"Bearer {key}"})
    assert "Not approved" in sheet(approved)


def test_the_record_of_play_keeps_the_approval_and_reaches_the_log(table, player, approved):
    log = [ADVENTURE | {"xp": 1000}, purchase("taste-sensors"), {"event": "level"}]
    edit(player, approved, {"service_log": log}, name="Old Mule", notes="Dented")
    assert is_approved(approved)
    since = "Adventure: +1,000 XP (full share of 1,000); Purchase: Taste sensors, 100 cr; Level: Hero 1"
    assert f"Since approval: {since}" in sheet(approved)
    assert f"Pilot logged for Old Mule : {since}" in text_of(table.gm.get(f"{table.url}log/"))


def test_the_budget_bounds_only_the_cost_as_built(player, approved):
    edit(player, approved, {"service_log": [purchase("repulsorlift")]})
    assert is_approved(approved)


def test_an_entry_that_raises_a_problem_loses_the_approval(player, approved):
    edit(player, approved, {"service_log": [purchase("fusion-generator")]})
    assert not is_approved(approved)


def test_buying_what_is_banned_loses_the_approval_but_a_later_ban_does_not(table, player, approved):
    edit(player, approved, {"service_log": [purchase("taste-sensors")]})
    table.set_rules(bans={"equipment": ["equipment:taste-sensors", "equipment:tactile-sensors"]})
    edit(player, approved, notes="Still fine")
    assert is_approved(approved)
    edit(player, approved, {"service_log": [purchase("taste-sensors"), purchase("tactile-sensors")]})
    assert not is_approved(approved)


def test_rewriting_the_approved_log_loses_the_approval(table, player):
    droid = table.build(player, service_log=[ADVENTURE])
    table.decide(table.submit(player, droid))
    edit(player, droid, {"service_log": [ADVENTURE | {"xp": 4000}]})
    assert not is_approved(droid)


def test_striking_an_entry_made_since_is_logged(table, player, approved):
    edit(player, approved, {"service_log": [{"event": "wipe"}]})
    edit(player, approved, {"service_log": []})
    assert "struck from the log of Mule : Memory wipe" in text_of(table.gm.get(f"{table.url}log/"))


def test_play_while_the_submission_waited_is_approved_with_it(table, player, droid, review):
    edit(player, droid, {"service_log": [ADVENTURE]})
    edit(player, droid, {"hands": 1})
    table.decide(review)
    assert [is_approved(droid, number) for number in (2, 3, 4)] == [True, True, False]


def test_a_copy_carries_no_approval(player, approved):
    assert "pproved" not in sheet(Tab(player, f"/build/d20/?copy={approved}").save())
    assert "pproved" not in sheet(Tab(player, f"/d/{approved}/edit/").save("copy"))


def test_approvals_stand_when_the_rules_change_and_the_gm_sees_which_would_differ(table, player, approved):
    sniffer = table.build(player, name="Sniffer", equipment=[{"item": "olfactory-sensors"}])
    table.decide(table.submit(player, sniffer))
    jetpack = {"slug": "x-jetpack", "name": "Jetpack", "cost": 250}
    table.set_rules(house_rules={"prices": {"olfactory-sensors": 40}, "homebrew": {"equipment": [jetpack]}})
    party = table.gm.get(table.url).context["party"]
    assert [(place.status, place.would_differ) for place in party] == [("approved", False), ("approved", True)]
    assert "Cost 800 cr 740 cr" in text_of(table.gm.get(f"{table.url}droids/{sniffer}/"))
    edit(player, sniffer, {"service_log": [purchase("x-jetpack")]})
    assert is_approved(sniffer)
    assert newest(player, sniffer)["result"]["totals"]["cost"] == 800


def test_a_lowered_budget_marks_the_approved_droid_that_passes_it(table, approved):
    table.change_member("Pilot", "budget", budget="500")
    assert table.gm.get(table.url).context["party"][0].would_differ
    assert is_approved(approved)


def test_an_approved_sheet_takes_three_queries_at_most(player, approved, django_assert_max_num_queries):
    edit(player, approved, {"service_log": [ADVENTURE] * 50})
    with django_assert_max_num_queries(3):
        assert is_approved(approved)


def test_an_approved_droid_can_be_submitted_and_approved_again(table, player, approved):
    edit(player, approved, {"service_log": [ADVENTURE]})
    table.decide(table.submit(player, approved))
    assert is_approved(approved)
    assert "Since approval" not in sheet(approved)


def test_play_that_the_gm_rejects_is_not_approved_until_it_is_taken_back(table, player, approved):
    edit(player, approved, {"service_log": [purchase("repulsorlift")]})
    table.decide(table.submit(player, approved), "rejected")
    assert (is_approved(approved), table.gm.get(table.url).context["party"][0].status) == (False, "rejected")
    edit(player, approved, notes="Hoping nobody looks")
    assert not is_approved(approved)
    edit(player, approved, {"service_log": []})
    assert is_approved(approved)


def test_a_purchase_pays_todays_price_while_what_was_approved_keeps_its_own(table, player):
    jetpack = {"slug": "x-jetpack", "name": "Jetpack", "cost": 250}
    table.set_rules(house_rules={"homebrew": {"equipment": [jetpack]}})
    droid = table.build(player, equipment=[{"item": "olfactory-sensors"}])
    table.decide(table.submit(player, droid))
    prices = {"olfactory-sensors": 40, "taste-sensors": 900}
    table.set_rules(house_rules={"prices": prices, "homebrew": {"equipment": [jetpack | {"cost": 2500}]}})
    edit(player, droid, {"service_log": [purchase("taste-sensors"), purchase("x-jetpack")]})
    totals = newest(player, droid)["result"]["totals"]
    assert (is_approved(droid), totals["cost"], totals["spent_in_play"]) == (True, 800, 3400)


def test_homebrew_that_the_gm_deleted_is_no_longer_on_offer(table, player, droid):
    table.set_rules(house_rules={"homebrew": {"equipment": [{"slug": "x-jetpack", "name": "Jetpack", "cost": 250}]}})
    table.decide(table.submit(player, droid))
    table.set_rules(house_rules={})
    tab = Tab(player, f"/d/{droid}/edit/")
    assert "Jetpack" not in tab.page.text
    tab.save()
    assert is_approved(droid)


def test_taking_back_a_bad_entry_gives_the_approval_back(table, player, approved):
    table.set_rules(house_rules={"prices": {"olfactory-sensors": 40}})
    edit(player, approved, {"service_log": [purchase("fusion-generator")]})
    edit(player, approved, {"service_log": []})
    assert is_approved(approved)


def test_a_note_written_while_waiting_under_newer_rules_keeps_the_approval(table, player, droid, review):
    table.set_rules(house_rules={"hours_from": "design"})
    edit(player, droid, notes="Dented")
    table.decide(review)
    assert is_approved(droid)


def test_a_rename_while_away_keeps_the_approval(table, player, approved):
    player.post(f"{table.url}members/leave/")
    edit(player, approved, name="Old Mule")
    table.join(player, "Pilot")
    assert is_approved(approved)


@pytest.mark.parametrize("ending", ["withdraw", "replace and withdraw", "remove and readmit"])
def test_a_resubmission_that_is_withdrawn_leaves_the_approval(table, player, ending):
    droid = table.build(player, equipment=[{"item": "olfactory-sensors"}])
    table.decide(table.submit(player, droid))
    table.set_rules(house_rules={"prices": {"olfactory-sensors": 40}})
    review = table.submit(player, droid)
    assert newest(player, droid)["result"]["totals"]["cost"] == 740
    if ending == "replace and withdraw":
        review = table.submit(player, droid)
    if ending == "remove and readmit":
        table.change_member("Pilot", "remove")
        table.change_member("Pilot", "readmit")
    else:
        player.post(f"{review}withdraw/")
    assert (is_approved(droid), newest(player, droid)["result"]["totals"]["cost"]) == (True, 800)


def test_withdrawing_a_new_design_approves_nothing_and_changes_nothing(table, player, approved):
    edit(player, approved, {"size": "large"})
    player.post(f"{table.submit(player, approved)}withdraw/")
    assert (is_approved(approved), newest(player, approved)["revision"]) == (False, 4)


@pytest.mark.parametrize("way_out", ["droids/{}/take-out/", "members/leave/"])
def test_a_droid_that_is_out_of_the_campaign_is_not_approved_until_it_is_back(table, player, approved, way_out):
    player.post(table.url + way_out.format(approved))
    assert "Approved" not in sheet(approved) + sheet(approved, 2)
    assert "no longer in Outer Run" in sheet(approved)
    table.join(player, "Pilot").post(f"{table.url}droids/{approved}/bring-in/")
    assert is_approved(approved)
