"""A flag that is added after approval reaches the queue, and an approval can be taken back."""

import json

import pytest
from django.test import Client

from droidforge.campaigns.models import Submission
from tests.support.campaigns import PASSWORD, LoadedDice, Table, edit, newest, sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import Tab, text_of
from tests.support.play import PlayPage

EARNED = {"event": "adventure", "xp": 1000}
LEVEL = {"event": "level", "kind": "professional"}
BOOSTED = LEVEL | {"class_bonuses": {"attack": 50, "vitality": 500}}
DEATH_RAY = {"event": "purchase", "weapon": {"name": "Death ray", "damage": "20d6"}}


def sheet(droid):
    return text_of(Client().get(f"/d/{droid}/"))


def is_approved(droid):
    return "Approved by Referee" in sheet(droid)


def queued(table):
    return [row["submission"].get_absolute_url() for row in table.gm.get(f"{table.url}queue/").context["rows"]]


@pytest.fixture
def approved(table, droid, review):
    table.decide(review)
    return droid


@pytest.fixture
def armed(player, approved):
    edit(player, approved, {"service_log": [DEATH_RAY]})
    return approved


@pytest.mark.parametrize(
    ("design", "flag"),
    [
        ({"service_log": [EARNED, BOOSTED]}, "a level with vitality +500 and attack +50"),
        ({"service_log": [EARNED, LEVEL | {"class": "expert", "vitality_roll": 6}]}, "a roll of 6 for a level’s"),
        ({"service_log": [DEATH_RAY]}, "Death ray (damage 20d6)"),
        ({"service_log": [{"event": "purchase", "weapon": {"item": "knife", "damage": "20d6"}}]}, "(damage 20d6)"),
        ({"service_log": [LEVEL] * 15}, "Level 16 takes 120,000 earned XP, and the droid had 0"),
        ({"service_log": [EARNED | {"xp": 999}, LEVEL]}, "Level 2 takes 1,000 earned XP, and the droid had 999"),
        ({"service_log": [LEVEL, EARNED]}, "Level 2 takes 1,000 earned XP, and the droid had 0"),
        ({"service_log": [EARNED, LEVEL | {"ability": "int"}]}, "0 ability increases, and it has taken 1"),
        ({"size": "huge"}, "over the budget"),
    ],
)
def test_a_new_flag_reaches_the_queue_and_the_gm_can_approve_it(table, player, approved, design, flag):
    edit(player, approved, design)
    assert not is_approved(approved)
    assert "not yet approved" in sheet(approved)
    assert "1 waiting" in text_of(table.gm.get("/campaigns/badge/"))
    (review,) = queued(table)
    assert flag in text_of(table.gm.get(review))
    table.decide(review)
    edit(player, approved, notes="Dented")
    assert (is_approved(approved), queued(table)) == (True, [])


def test_an_earned_level_needs_no_review_even_with_an_approved_typed_bonus_and_points_to_spend(table, player):
    soldier = {"hero_levels": 1, "professional_levels": 0, "class_levels": [{"class": "soldier", "levels": 1}]}
    droid = table.build(player, **soldier, class_bonuses={"attack": 1})
    table.decide(table.submit(player, droid))
    level = {"event": "level", "class": "soldier"}
    edit(player, droid, {"service_log": [EARNED, level]})
    assert (is_approved(droid), queued(table)) == (True, [])
    edit(player, droid, {"service_log": [EARNED, level | {"class_bonuses": {"attack": 1}}]})
    assert (is_approved(droid), len(queued(table))) == (False, 1)


def test_a_level_counts_from_the_xp_of_the_levels_as_built(table, player):
    droid = table.build(player, professional_levels=3)
    table.decide(table.submit(player, droid))
    for xp, earned in ((3000, True), (2999, False)):
        edit(player, droid, {"service_log": [EARNED | {"xp": xp}, LEVEL]})
        assert is_approved(droid) == earned


def test_taking_the_change_back_empties_the_queue(table, player, armed):
    edit(player, armed, {"service_log": []})
    assert (is_approved(armed), queued(table)) == (True, [])
    assert "made a change that needs a review to Mule" in text_of(table.gm.get(f"{table.url}log/"))


def test_an_approval_covers_only_what_the_gm_read(table, player, armed):
    (read,) = queued(table)
    edit(player, armed, {"service_log": [DEATH_RAY, EARNED]}, notes="Dented")
    assert queued(table) == [read]
    edit(player, armed, {"service_log": [DEATH_RAY, EARNED, BOOSTED]})
    table.gm.post(f"{read}decide/", {"decision": "approved"})
    assert (is_approved(armed), len(queued(table))) == (False, 1)


def test_a_flag_added_while_a_submission_waits_is_queued_once_that_is_approved(table, player, droid, review):
    edit(player, droid, {"service_log": [DEATH_RAY]})
    assert queued(table) == [review]
    table.decide(review)
    assert (is_approved(droid), len(queued(table))) == (False, 1)


@pytest.mark.parametrize("decision", ["rejected", "changes-requested"])
def test_what_the_gm_turned_down_comes_back_only_when_it_changes(table, player, armed, decision):
    table.decide(queued(table)[0], decision)
    edit(player, armed, notes="Dented")
    assert (is_approved(armed), queued(table)) == (False, [])
    edit(player, armed, {"service_log": [DEATH_RAY] * 2})
    assert len(queued(table)) == 1


@pytest.mark.parametrize("resubmitted", [False, True])
def test_the_player_cannot_withdraw_it(table, player, armed, resubmitted):
    review = table.submit(player, armed, "Found it") if resubmitted else queued(table)[0]
    assert "stays in the queue" in text_of(player.post(f"{review}withdraw/"))
    assert queued(table) == [review]


@pytest.mark.parametrize("way_out", ["droids/{}/take-out/", "members/leave/"])
@pytest.mark.parametrize("while_away", [False, True])
def test_leaving_and_coming_back_does_not_get_round_it(table, player, approved, way_out, while_away):
    if not while_away:
        edit(player, approved, {"service_log": [DEATH_RAY]})
    player.post(table.url + way_out.format(approved))
    if while_away:
        edit(player, approved, {"service_log": [DEATH_RAY]})
    assert queued(table) == []
    table.join(player, "Pilot").post(f"{table.url}droids/{approved}/bring-in/")
    assert (is_approved(approved), len(queued(table))) == (False, 1)


def test_house_rules_that_a_file_claims_are_pointed_out(table, player, approved):
    key = player.get(f"/d/{approved}/").context["edit_url"].partition("#")[2]
    design = {"equipment": [{"item": "taste-sensors"}], "service_log": [DEATH_RAY]}
    document = {"system": "d20", "design": design, "house_rules": {"prices": {"taste-sensors": 1}}}
    body = {"base_revision": 2, "document": document}
    player.put(f"/api/v1/droids/{approved}", body, "application/json", headers={"Authorization": f"Bearer {key}"})
    assert "Its house rules are not the campaign's" in text_of(table.gm.get(queued(table)[0]))


def test_a_change_that_was_never_sent_goes_with_the_account(player, armed):
    sign_up(player, "leaver").post("/accounts/delete/", {"password": PASSWORD})
    assert list(Submission.objects.values_list("status", flat=True)) == ["approved"]


def test_an_honest_roll_after_approval_is_not_called_a_mismatch(gm, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    table = Table(gm, systems=["ffg"])
    player = table.join(Client(), "Pilot")
    droid = table.build(player, "ffg")
    table.decide(table.submit(player, droid))
    Tab(player, f"/d/{droid}/edit/").roll("construction 0")
    text = text_of(gm.get(queued(table)[0]))
    assert "awaits the GM" in text
    assert "does not match" not in text
    assert text_of(gm.get(f"{table.url}log/")).count("needs a review") == 1


def test_a_new_group_size_is_logged_and_shown(gm):
    table = Table(gm, systems=["ffg"])
    player = table.join(Client(), "Pilot")
    droid = table.build(player, "ffg", directive="combat", weapons=[{"name": "Zapper", "attack": "Ranged (Light)"}])
    table.decide(table.submit(player, droid))
    for size in (6, 4):
        edit(player, droid, {"group_size": size})
    assert "Since approval: Group size from 1 to 4" in sheet(droid)
    log = text_of(gm.get(f"{table.url}log/"))
    assert "Pilot changed Mule : Group size from 6 to 4" in log
    assert "struck" not in log


def test_a_gm_takes_an_approval_back(table, player, fellow, approved, review):
    edit(player, approved, {"service_log": [EARNED]})
    assert "Take back the approval" in text_of(table.gm.get(review))
    assert "Take back the approval" not in text_of(player.get(review))
    table.decide(review, "revoked", "I misread it")
    edit(player, approved, notes="Dented")
    assert "Approved" not in sheet(approved) + text_of(Client().get(f"/d/{approved}/r/2/"))
    assert "Approval taken back Read the review" in text_of(player.get(table.url))
    assert "I misread it" in text_of(player.get(review))
    assert fellow.get(table.url).context["party"][0].status == "unapproved"
    table.decide(table.submit(player, approved))
    assert is_approved(approved)


def test_an_earlier_approval_of_the_same_design_does_not_stand_in(table, player, approved):
    table.decide(again := table.submit(player, approved))
    table.decide(again, "revoked")
    edit(player, approved, notes="Dented")
    assert not is_approved(approved)


def test_only_an_approval_can_be_taken_back(table, player, droid, review):
    assert "has not been approved" in text_of(table.gm.post(f"{review}decide/", {"decision": "revoked"}))
    assert (queued(table), newest(player, droid)["revision"]) == ([review], 2)


def test_an_approval_is_not_taken_back_from_under_a_newer_one(table, player, approved, review):
    edit(player, approved, {"size": "small"})
    table.decide(newer := table.submit(player, approved))
    assert "Take back the approval" not in text_of(table.gm.get(review))
    assert "a newer submission" in text_of(table.gm.post(f"{review}decide/", {"decision": "revoked"}))
    assert set(Submission.objects.values_list("status", flat=True)) == {"approved"}
    for each in (newer, review):
        table.decide(each, "revoked")
    assert set(Submission.objects.values_list("status", flat=True)) == {"revoked"}


def test_the_roster_looks_past_an_automatic_submission_that_ended_unanswered(table, player, armed, review):
    def status():
        return table.gm.get(table.url).context["party"][0].status

    edit(player, armed, {"service_log": [], "size": "small"})
    assert status() == "changed"
    edit(player, armed, {"service_log": [DEATH_RAY]})
    (automatic,) = queued(table)
    table.decide(review, "revoked")
    assert status() == "revoked"
    assert "by Pilot" not in text_of(table.gm.get(automatic))


def test_play_and_encounters_say_when_a_droid_has_lost_its_approval(table, player, droid, review):
    board = new_encounter(table.gm, campaign=table.id)
    board.add("roster/", **{f"quantity-{droid}": 1}, themselves="yes")

    def warned():
        return ["Not approved" in page for page in (PlayPage(player, droid).page.text, board.text)]

    assert warned() == [False, False]
    table.decide(review)
    assert warned() == [False, False]
    play = PlayPage(player, droid)
    edit(player, droid, {"service_log": [DEATH_RAY]})
    assert "not yet approved" in play.poll().text
    assert warned() == [True, True]
    table.decide(automatic := queued(table)[0])
    news = play.tap("initiative").text
    assert ('id="unit-state"' in news, "Not approved" in news) == (True, False)
    table.decide(automatic, "revoked")
    assert warned() == [True, True]
    player.post(f"{table.url}droids/{droid}/take-out/")
    assert warned() == [False, False]


def test_a_download_says_which_submissions_the_player_did_not_send(player, armed):
    data = json.loads(b"".join(sign_up(player, "keeper").get("/accounts/download/")))
    assert [each["automatic"] for each in data["campaigns"][0]["submissions"]] == [False, True]


def test_a_second_gm_is_told_that_the_approval_was_taken_back_already(table, fellow, approved, review):
    table.change_member("Gunner", "promote")
    table.decide(review, "revoked")
    assert "Referee already took back" in text_of(fellow.post(f"{review}decide/", {"decision": "revoked"}))
