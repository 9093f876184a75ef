"""The sheet's Submit button, which also puts the droid in the campaign."""

import pytest

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.models import Entry, Member, Submission
from droidforge.campaigns.reviews.submissions import submit
from tests.support.campaigns import Table, edit, newest
from tests.support.forms import Tab, text_of


def outside(client, **design):
    return Tab(client, "/build/d20/").load({"system": "d20", "design": design}).save()


def press(client, droid, base=1, **fields):
    return client.post(f"/d/{droid}/campaign/submit/", {"base": base, **fields}, follow=True)


def test_one_tap_brings_a_droid_in_and_submits_it_and_a_second_changes_nothing(table, player):
    droid = outside(player)
    assert f'action="/d/{droid}/campaign/submit/"' in player.get(f"/d/{droid}/").text
    first, second = press(player, droid), press(player, droid)
    submission = Submission.objects.get(status="pending", revision__number=2)
    assert first.redirect_chain == second.redirect_chain == [(submission.get_absolute_url(), 302)]
    assert "Submitted to Outer Run" in text_of(first)
    assert (Entry.objects.get().on_roster, newest(player, droid)["revision"]) == (True, 2)


def test_rules_that_change_a_figure_are_shown_first_and_nothing_is_green(table, player):
    table.set_rules(house_rules={"prices": {"olfactory-sensors": 40}})
    droid = outside(player, equipment=[{"item": "olfactory-sensors"}])
    player.get(f"/d/{droid}/")
    asked = press(player, droid)
    assert "Cost 800 cr 740 cr" in text_of(asked)
    assert not any(f'class="{tone}' in asked.text for tone in ("notice fine", "notice success", "problem fine"))
    assert not Entry.objects.exists()
    table.submit(player, droid)
    assert Submission.objects.get().revision.result.cost == 740


def test_a_player_in_two_campaigns_is_asked_which(table, player):
    second = Table(table.gm, "Second")
    second.join(player, "Pilot")
    droid = outside(player)
    assert "Submit to Second" in text_of(press(player, droid))
    assert not Entry.objects.exists()
    press(player, droid, campaign=second.id)
    assert Submission.objects.get().campaign_id == second.id


def test_a_stale_sheet_neither_submits_nor_brings_in(table, player):
    droid = outside(player)
    edit(player, droid, name="Ox")
    assert "saved again since you opened this page" in text_of(press(player, droid))
    assert (Entry.objects.count(), Submission.objects.count()) == (0, 0)


def test_an_older_revisions_sheet_does_not_submit_the_newest(player, droid):
    edit(player, droid, name="Ox")
    pages = {"r/1/": False, "campaign/place/?revision=1": False, "": True, "campaign/place/?revision=2": True}
    assert {page: "Submit to your GM" in player.get(f"/d/{droid}/{page}").text for page in pages} == pages


def test_a_waiting_submission_keeps_its_note(player, droid, review):
    assert press(player, droid, base=2).redirect_chain == [(review, 302)]
    assert Submission.objects.get().note == "For hauling cargo"


def test_a_gm_is_offered_to_add_their_own_droid(table):
    assert "Add it to the campaign" in text_of(press(table.gm, outside(table.gm)))
    assert not Submission.objects.exists()


def test_a_droid_comes_back_to_its_approval_when_it_is_submitted_again(table, player, droid, review):
    table.decide(review)
    player.post(f"{table.url}droids/{droid}/take-out/")
    press(player, droid, base=2)
    assert "Approved by Referee" in text_of(player.get(f"/d/{droid}/"))


def test_a_removed_player_is_told_and_their_other_campaign_gets_nothing(table, player, droid):
    second = Table(table.gm, "Second")
    second.join(player, "Pilot")
    assert f'name="campaign" value="{table.id}"' in player.get(f"/d/{droid}/campaign/place/?revision=1").text
    table.change_member("Pilot", "remove")
    assert "Not submitted. You are no longer in that campaign" in text_of(press(player, droid, campaign=table.id))
    assert not Entry.objects.filter(member__campaign=second.id).exists()
    assert not Submission.objects.exists()


def test_a_player_removed_while_their_request_is_under_way_submits_nothing(table, droid):
    seat = Member.objects.get(name="Pilot")
    table.change_member("Pilot", "remove")
    with pytest.raises(RefusedError, match="your place in this campaign has just changed"):
        submit(seat, droid, 1, "", "")
    assert not Submission.objects.exists()
