from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.members import membership
from droidforge.campaigns.models import Campaign, Entry, Member, Submission
from tests.support.campaigns import PASSWORD, secret_link, sign_in, sign_up
from tests.support.forms import save_droid, text_of


def test_a_guest_must_sign_in_to_start_a_campaign(stranger):
    assert stranger.post("/campaigns/new/", {"name": "X"})["Location"].startswith("/accounts/login/")
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(("typed", "budget"), [("1,200", 1200), (" 1 200 ", 1200), ("0", 0), ("", None)])
def test_a_budget_is_read_as_people_type_it(table, typed, budget):
    table.gm.post(f"{table.url}settings/", {"name": "Run", "system_slugs": ["d20"], "budget": typed})
    assert Campaign.objects.get().budget == budget


@pytest.mark.parametrize("typed", ["2,5", "-1", "lots", "1000000001", "1\0"])
def test_a_bad_budget_is_refused_with_the_rest_kept(table, typed):
    response = table.gm.post(f"{table.url}settings/", {"name": "New name", "system_slugs": ["d20"], "budget": typed})
    assert "whole number from 0 to 1,000,000,000" in text_of(response)
    assert 'value="New name"' in response.content.decode()
    assert Campaign.objects.get().budget == 1000


def test_a_player_joins_with_only_a_name(table, player):
    assert "Pilot joined" in text_of(player.get(table.url))
    assert "Outer Run" in text_of(player.get("/campaigns/"))


def test_opening_an_invite_joins_nobody(table, stranger):
    assert "Join Outer Run" in text_of(stranger.get(table.invite[0]))
    assert Member.objects.count() == 1


def test_joining_twice_gives_one_seat(table, player):
    table.join(player, "Pilot again")
    assert Member.objects.count() == 2


def test_a_name_in_use_is_refused_and_the_key_kept(table, player, stranger):
    path, key = table.invite
    response = stranger.post(path, {"key": key, "name": "PILOT"})
    assert "Someone here has that name" in text_of(response)
    assert key in response.content.decode()


def test_a_replaced_invite_stops_working(table, stranger):
    path, key = table.invite
    table.gm.post(f"{table.url}members/invite/")
    assert stranger.post(path, {"key": key, "name": "Late"}).status_code == 403
    table.join(stranger, "Late")


def test_only_gms_see_the_invite(table, player):
    assert table.invite[1] not in player.get(f"{table.url}members/").content.decode()


def test_a_removed_player_keeps_the_droid_and_cannot_use_the_old_invite(table, player, droid, review):
    table.change_member("Pilot", "remove")
    assert player.get(table.url).status_code == 404
    assert player.get(f"/d/{droid}/edit/").status_code == 200
    assert Submission.objects.get().status == "withdrawn"
    assert table.gm.get(table.url).context["party"] == []
    path, key = table.invite
    assert "You were removed" in text_of(player.post(path, {"key": key, "name": "Pilot"}))


def test_a_removal_can_be_undone(table, player, droid):
    table.change_member("Pilot", "remove")
    table.change_member("Pilot", "readmit")
    assert [place.revision.droid_id for place in player.get(table.url).context["party"]] == [droid]


def test_a_co_gm_can_review(table, fellow, review):
    table.change_member("Gunner", "promote")
    fellow.post(f"{review}decide/", {"decision": "approved"})
    assert Submission.objects.get().closed_by.name == "Gunner"


def test_the_last_gm_can_neither_leave_nor_step_down(table, player):
    table.change_member("Referee", "demote")
    assert "A campaign needs a GM" in text_of(table.gm.post(f"{table.url}members/leave/", follow=True))
    assert Member.objects.get(name="Referee", left=None).is_gm


def test_a_player_can_leave_and_come_back(table, player):
    player.post(f"{table.url}members/leave/")
    assert player.get(table.url).status_code == 404
    assert table.join(player, "Pilot").get(table.url).status_code == 200


def rescue_link(table):
    return secret_link(table.change_member("Pilot", "rescue"), "rescue-link")


def test_a_rescue_link_moves_only_that_seat_and_its_droids_once(table, player, droid, review, stranger):
    private = save_droid(player, name="Private")
    edit_path, edit_key = secret_link(player.get(f"/d/{droid}/"), "edit-link")
    path, key = rescue_link(table)
    assert stranger.post(path, {"key": key}).status_code == 302
    reached = [stranger.get(page).status_code for page in (review, f"/d/{droid}/edit/", f"/d/{private}/edit/")]
    assert reached == [200, 200, 403]
    reached = [player.get(page).status_code for page in (review, f"/d/{droid}/edit/", f"/d/{private}/edit/")]
    assert reached == [404, 403, 200]
    assert player.post(edit_path, {"key": edit_key}).status_code == 403
    assert Client().post(path, {"key": key}).status_code == 403
    log = text_of(stranger.get(f"{table.url}log/"))
    assert "Referee made a rescue link for Pilot" in log
    assert "Pilot moved to another browser" in log


def test_a_rescue_link_opened_by_another_member_changes_nothing(table, player, fellow, droid, stranger):
    path, key = rescue_link(table)
    refused = fellow.post(path, {"key": key, "merge": "yes"})
    assert "This link is for Pilot, and you are here as Gunner" in text_of(refused)
    assert (Member.objects.count(), fellow.get(f"/d/{droid}/edit/").status_code) == (3, 403)
    assert stranger.post(path, {"key": key}).status_code == 302


def test_a_rescue_joins_a_seat_that_the_player_has_left_once_they_agree(table, droid, stranger):
    second = table.build(table.join(stranger, "Pilot 2"))
    path, key = rescue_link(table)
    stranger.post(f"{table.url}members/leave/")
    assert "joins the two seats for good" in text_of(stranger.post(path, {"key": key}))
    assert Member.objects.count() == 3
    stranger.post(path, {"key": key, "merge": "yes"})
    assert set(Member.objects.get(name="Pilot").entries.values_list("droid", flat=True)) == {droid, second}
    assert Member.objects.count() == 2
    assert "from Pilot 2 to Pilot, joining the two seats" in text_of(table.gm.get(f"{table.url}log/"))


def test_a_new_name_is_logged_until_the_account_is_deleted(table, player):
    for _ in range(2):
        player.post(f"{table.url}members/rename/", {"name": "Ace"})
    player.post(f"{table.url}members/leave/")
    table.join(player, "Rookie")
    log = text_of(table.gm.get(f"{table.url}log/"))
    assert log.count("changed their name") == 2
    assert "from Pilot to Ace" in log
    assert "from Ace to Rookie" in log
    sign_up(player, "leaver").post("/accounts/delete/", {"password": PASSWORD})
    log = text_of(table.gm.get(f"{table.url}log/"))
    assert not any(name in log for name in ("Pilot", "Ace", "Rookie"))


def test_a_gm_cannot_use_a_rescue_link_and_does_not_spend_it(table, player, stranger):
    path, key = rescue_link(table)
    assert table.gm.post(path, {"key": key}).status_code == 403
    assert stranger.post(path, {"key": key}).status_code == 302


def test_a_rescue_link_runs_out(table, player, stranger):
    path, key = rescue_link(table)
    Member.objects.update(rescue_made=timezone.now() - timedelta(days=8))
    assert stranger.post(path, {"key": key}).status_code == 403


def test_a_rescue_link_cannot_take_a_seat_from_an_account(table, player, stranger):
    path, key = rescue_link(table)
    sign_up(player, "pilot")
    assert stranger.post(path, {"key": key}).status_code == 403
    assert table.change_member("Pilot", "rescue").status_code == 302


def test_signing_up_keeps_the_seat(table, player, review):
    sign_up(player, "pilot")
    elsewhere = Client()
    sign_in(elsewhere, "pilot")
    assert elsewhere.get(review).status_code == 200


def test_two_seats_of_one_person_become_one_at_sign_in(table, player, review):
    sign_in(player, "referee")
    player.post("/accounts/adopt/")
    assert Submission.objects.get().member == Member.objects.get(is_gm=True)
    assert Member.objects.count() == 1


def test_a_campaign_closes_when_its_last_gm_is_gone(table, player, droid, stranger):
    path, key = table.invite
    table.gm.post("/accounts/delete/", {"password": PASSWORD})
    assert "This campaign is closed" in text_of(player.get(table.url))
    assert "This campaign is closed" in text_of(player.post(f"{table.url}droids/{droid}/submit/", {"base": 1}))
    assert "This campaign is closed" in text_of(stranger.post(path, {"key": key, "name": "Late"}))


def test_two_gms_removing_each_other_leave_one(table, player):
    table.change_member("Pilot", "promote")
    one, other = Member.objects.all()
    membership.remove(one, other)
    with pytest.raises(RefusedError, match="no longer a GM"):
        membership.remove(other, one)


def test_a_demoted_gms_droid_stays_hidden_until_they_show_it(table, player, fellow):
    table.change_member("Pilot", "promote")
    droid = table.build(player, name="Ambush")
    table.change_member("Pilot", "demote")
    table.decide(table.submit(player, droid))
    for page in (table.url, f"{table.url}log/"):
        assert ["Ambush" in text_of(each.get(page)) for each in (table.gm, player, fellow)] == [True, True, False]
    assert fellow.post(f"{table.url}droids/{droid}/roster/", {"on_roster": "yes"}).status_code == 404
    player.post(f"{table.url}droids/{droid}/roster/", {"on_roster": "yes"})
    assert "Ambush" in text_of(fellow.get(table.url))


def test_the_owner_can_take_back_a_droid_that_a_holder_of_its_edit_link_brought_in(table, stranger):
    droid = save_droid(stranger)
    path, key = secret_link(stranger.get(f"/d/{droid}/"), "edit-link")
    table.gm.post(path, {"key": key})
    table.gm.post(f"{table.url}droids/{droid}/bring-in/")
    assert "take it out of their campaign" in text_of(stranger.get(f"/d/{droid}/campaign/"))
    stranger.post(f"/d/{droid}/campaign/")
    assert not Entry.objects.exists()


def test_a_removal_can_replace_the_invite_link_too(table, player, stranger):
    path, key = table.invite
    version = table.gm.get(f"{table.url}members/").context["invite_version"]
    table.change_member("Pilot", "remove", replace_invite=version)
    assert stranger.post(path, {"key": key, "name": "Pilot in a hat"}).status_code == 403


def test_a_removed_players_submission_is_no_news(table, review):
    table.change_member("Pilot", "remove")
    assert "New reply" not in text_of(table.gm.get(f"{table.url}queue/"))
    assert table.gm.get(table.url).context["for_gm"] == 0


def test_letting_someone_back_in_gives_no_two_members_one_name(table, player, stranger):
    table.change_member("Pilot", "remove")
    table.join(stranger, "pilot")
    table.change_member("Pilot", "readmit")
    assert {member.name for member in Member.objects.filter(left=None)} == {"Referee", "pilot", "Pilot 2"}


def test_a_guest_co_gm_can_be_rescued(table, player, stranger):
    table.change_member("Pilot", "promote")
    path, key = rescue_link(table)
    stranger.post(path, {"key": key})
    assert [each.get(f"{table.url}queue/").status_code for each in (stranger, player)] == [200, 404]


def test_a_link_made_for_a_player_does_not_open_a_gms_seat(table, player, stranger):
    path, key = rescue_link(table)
    table.change_member("Pilot", "promote")
    assert stranger.post(path, {"key": key}).status_code == 403


def test_reloading_the_page_of_a_used_rescue_link_does_not_revive_it(table, player, stranger):
    path, key = secret_link(table.change_member("Pilot", "rescue", rescue_version=""), "rescue-link")
    stranger.post(path, {"key": key})
    table.change_member("Pilot", "rescue", rescue_version="")
    assert Client().post(path, {"key": key}).status_code == 403
    assert rescue_link(table)[1] != key
