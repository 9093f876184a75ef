import re

import pytest
from django.test import Client

from droidforge.campaigns.models import Comment, Submission
from rules.registry import SYSTEMS
from tests.support.campaigns import Table, edit, newest, sign_up
from tests.support.forms import Tab, text_of
from tests.support.notices import let_pass, send_all


def flags(client, review):
    return {flag.problem.key: flag for flag in client.get(review).context["flags"]}


def badge(client):
    return int(next(iter(re.findall(r"\d+", text_of(client.get("/campaigns/badge/")))), 0))


def test_a_submission_is_a_new_revision_and_a_note(table, player, droid, review):
    assert newest(player, droid)["revision"] == 2
    text = text_of(table.gm.get(review))
    assert "700 cr Pending" in text
    assert "For hauling cargo" in text


@pytest.mark.parametrize("slug", SYSTEMS)
def test_every_game_can_be_submitted_and_approved(gm, stranger, slug):
    table = Table(gm, systems=[slug])
    example = next(iter(SYSTEMS[slug].examples))
    droid = Tab(table.join(stranger, "Pilot"), f"/build/{slug}/?campaign={table.id}&example={example}").save()
    review = table.submit(stranger, droid)
    assert gm.get(review).status_code == gm.get(f"{table.url}queue/").status_code == 200
    table.decide(review)
    edit(stranger, droid, notes="Dented")
    assert "Approved by Referee" in text_of(Client().get(f"/d/{droid}/"))
    assert [(place.status, place.would_differ) for place in gm.get(table.url).context["party"]] == [("approved", False)]


def test_a_double_click_submits_once(table, player, droid):
    answers = [player.post(f"{table.url}droids/{droid}/submit/", {"base": 1})["Location"] for _ in range(2)]
    assert answers == [Submission.objects.get().get_absolute_url()] * 2


def test_a_droid_saved_since_the_page_opened_is_not_submitted_unseen(table, player, droid):
    edit(player, droid, {"size": "large"})
    response = player.post(f"{table.url}droids/{droid}/submit/", {"base": 1, "note": "Keep this note"})
    assert "saved again since you opened this page" in text_of(response)
    assert "Keep this note" in text_of(response)
    assert not Submission.objects.exists()


def test_a_new_submission_replaces_the_one_that_waits(table, player, droid, review):
    table.submit(player, droid)
    assert list(Submission.objects.order_by("created").values_list("status", flat=True)) == ["replaced", "pending"]
    assert "Pilot resubmitted Mule" in text_of(table.gm.get(f"{table.url}log/"))
    late = text_of(table.gm.post(f"{review}decide/", {"decision": "approved"}))
    assert "Pilot already replaced this submission" in late
    assert "ithdr" not in late


def test_the_queue_shows_cost_against_budget_and_counts_flags(table, player):
    table.submit(player, table.build(player, size="huge"))
    assert "Mule 1,700 cr Budget Over by 700 cr, of 1,000 cr 2 flags" in text_of(table.gm.get(f"{table.url}queue/"))


def test_the_review_does_the_checking(table, player):
    table.set_rules(limits={"hero_levels": 0})
    custom = [{"name": "Disruptor", "cost": 5}]
    droid = table.build(
        player, size="huge", hero_levels=1, speed=3, custom_items=custom, class_bonuses={"attack": 9}, feats=["Cleave"]
    )
    text = " ".join(flag.problem.message for flag in flags(table.gm, table.submit(player, droid)).values())
    for finding in (
        "over the budget",
        "at most 0 Hero levels",
        "steps of 2",
        "usually from Tiny to Large",
        "Disruptor, 5 cr",
        "Feats: Cleave",
    ):
        assert finding in text
    # The typed +9, less 2 for its size.
    assert "Typed by hand, under Attack: Melee: +7/+2" in text


def test_a_waiver_lasts_while_its_problem_is_unchanged(table, player):
    droid = table.build(player, size="huge")
    review = table.submit(player, droid)
    for flag in flags(table.gm, review).values():
        table.gm.post(f"{review}waive/", {"mark": flag.mark, "text": "A gift"})
    assert "No flags" in text_of(table.gm.get(f"{table.url}queue/"))
    edit(player, droid, {"equipment": [{"item": "taste-sensors"}]})
    now = flags(player, table.submit(player, droid))
    assert (now["budget#1"].waiver, now["caution:size#1"].waiver.reason) == (None, "A gift")
    edit(player, droid, {"size": "colossal"})
    assert flags(player, table.submit(player, droid))["caution:size#1"].waiver is None


def test_a_waiver_needs_a_reason_and_can_be_taken_back(table, player):
    review = table.submit(player, table.build(player, size="huge"))
    mark = flags(table.gm, review)["budget#1"].mark
    assert "Write something first" in text_of(table.gm.post(f"{review}waive/", {"mark": mark, "text": " "}))
    table.gm.post(f"{review}waive/", {"mark": mark, "text": "A gift"})
    table.gm.post(f"{review}waive/", {"mark": mark, "undo": ""})
    assert flags(table.gm, review)["budget#1"].waiver is None


def test_the_log_tells_the_gms_and_the_player_of_a_waiver_and_its_end(table, player, fellow):
    review = table.submit(player, table.build(player, size="huge"))
    flag = flags(table.gm, review)["budget#1"]
    for fields in ({"text": "A gift"}, {"undo": ""}):
        for _ in range(2):
            table.gm.post(f"{review}waive/", {"mark": flag.mark, **fields})
    logs = [text_of(each.get(f"{table.url}log/")) for each in (table.gm, player, fellow)]
    for verb in ("waived a problem of", "took back a waiver for"):
        assert [log.count(f"Referee {verb} Mule : {flag.problem.message}") for log in logs] == [1, 1, 0]


def test_a_thread_follows_its_line_into_the_next_submission(table, player):
    droid = table.build(player, equipment=[{"item": "taste-sensors"}])
    review = table.submit(player, droid)
    key = next(line["key"] for line in newest(player, droid)["result"]["ledger"] if "Taste" in line["label"])
    table.gm.post(f"{review}comment/", {"line": key, "text": "Why taste?"})
    player.post(f"{review}comment/", {"line": key, "text": "It cooks."})
    edit(player, droid, {"equipment": [{"item": "tactile-sensors"}, {"item": "taste-sensors"}]})
    threads = table.gm.get(table.submit(player, droid)).context["threads"]
    talked = {
        each.label: [comment.text for comment in each.comments] for each in threads.accounts[0][2] if each.comments
    }
    assert talked == {"Taste sensors": ["Why taste?", "It cooks."]}
    edit(player, droid, {"equipment": []})
    assert "On Taste sensors , which this revision does not have" in text_of(player.get(table.submit(player, droid)))


def test_a_comment_is_shown_as_text_and_sent_once(table, player, review):
    for _ in range(2):
        table.gm.post(f"{review}comment/", {"text": "<b>機械</b>"})
    assert Comment.objects.count() == 1
    assert "&lt;b&gt;機械&lt;/b&gt;" in player.get(review).content.decode()


@pytest.mark.parametrize(("text", "fault"), [("x" * 10_001, "at most 10000 characters"), ("a\0b", "Null characters")])
def test_a_bad_comment_is_refused_and_kept(table, review, text, fault):
    page = text_of(table.gm.post(f"{review}comment/", {"text": text}))
    assert fault in page
    assert text in page
    assert not Comment.objects.exists()


def test_a_resubmission_opens_on_what_changed_since_the_gm_last_looked(table, player, droid, review):
    table.gm.get(review)
    edit(player, droid, {"size": "large"})
    table.submit(player, droid)
    edit(player, droid, {"size": "small"})
    third = table.submit(player, droid)
    for _ in range(2):
        text = text_of(table.gm.get(third))
        assert "Cost 700 cr 550 cr −150" in text
        assert "Size Medium Small" in text


def test_the_second_of_two_decisions_is_told_and_keeps_its_words(table, player, review):
    player.post(f"{review}withdraw/")
    text = text_of(table.gm.post(f"{review}decide/", {"decision": "approved", "text": "Fine by me"}))
    assert "Pilot already withdrew this submission" in text
    assert "Fine by me" in text
    assert Submission.objects.get().status == "withdrawn"


def test_no_public_page_holds_anything_of_the_review(table, player, fellow, droid, review):
    table.gm.post(f"{review}comment/", {"text": "Secret remark"})
    table.decide(review, text="Secret verdict")
    pages = [f"/d/{droid}/", f"/d/{droid}/r/2/", f"/d/{droid}/history/", f"/api/v1/droids/{droid}", table.url]
    for response in [fellow.get(page) for page in (*pages, f"{table.url}log/")]:
        assert response.status_code == 200
        assert not re.search(f"Secret|hauling|{review}", response.content.decode())


def test_each_side_has_a_badge_for_what_needs_it(table, player, fellow, droid, review):
    def badges():
        return badge(table.gm), badge(player), badge(fellow)

    assert badges() == (1, 0, 0)
    table.decide(review, "changes-requested")
    player.get(review)
    assert badges() == (0, 1, 0)
    player.post(f"{review}comment/", {"text": "Which?"})
    assert badges() == (1, 1, 0)
    second = table.submit(player, droid)
    assert badges() == (1, 0, 0)
    table.decide(second)
    assert badges() == (0, 1, 0)
    player.get(second)
    assert badges() == (0, 0, 0)


@pytest.mark.parametrize("configured", [True, False])
def test_each_side_gets_mail_where_it_is_configured(table, player, settings, mailoutbox, configured):
    settings.MAIL_CONFIGURED = configured
    droid = table.build(sign_up(player, "pilot", "pilot@example.com"), name="Mule\nBcc: x@example.com")
    review = table.submit(player, droid)
    table.decide(review)
    assert mailoutbox == []
    send_all()
    assert [letter.to for letter in mailoutbox] == [["referee@example.com"], ["pilot@example.com"]] * configured
    assert all(f"http://testserver{review}" in letter.body and "\n" not in letter.subject for letter in mailoutbox)


def test_a_mail_server_that_fails_loses_no_submission_and_no_letter(
    table, player, droid, settings, monkeypatch, mailoutbox
):
    def refuse(letters):
        raise ConnectionRefusedError

    settings.MAIL_CONFIGURED = True
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.EmailMessage.send", refuse)
        table.submit(player, droid)
        send_all()
    assert Submission.objects.get().pending
    let_pass(seconds=5)
    send_all()
    assert len(mailoutbox) == 1


def test_a_waived_problem_is_no_error_in_the_builder_or_on_the_players_sheet(table, player, stranger):
    droid = table.build(player, hero_levels=1)
    review = table.submit(player, droid)
    assert "Outer Run : Pending 1 problem" in text_of(player.get(f"/d/{droid}/campaign/place/"))
    table.gm.post(f"{review}waive/", {"mark": flags(table.gm, review)["budget#1"].mark, "text": "A gift"})
    assert "problem" not in text_of(player.get(f"/d/{droid}/campaign/place/"))
    tab = Tab(player, f"/d/{droid}/edit/")
    assert "1,700 cr Legal" in tab.page.text
    assert "2,000 cr 1 problem" in tab.type({"design.size": "large"}).page.text


@pytest.mark.parametrize(
    ("ending", "verb"), [("changes-requested", "asked for changes to"), ("rejected", "rejected"), ("", "withdrew")]
)
def test_other_players_cannot_read_how_a_review_went(table, player, fellow, review, ending, verb):
    table.decide(review, ending) if ending else player.post(f"{review}withdraw/")
    for page in (table.url, f"{table.url}log/"):
        assert [f"{verb} Mule" in text_of(each.get(page)) for each in (table.gm, player, fellow)] == [True, True, False]
    assert not re.search("Changes requested|Rejected", text_of(fellow.get(table.url)))


def test_a_review_says_what_has_become_of_the_droid(table, player, droid, review):
    assert not re.search("This droid (has|is no)", text_of(table.gm.get(review)))
    edit(player, droid, name="Old Mule")
    assert "has changed since it was submitted. Its design is the same" in text_of(table.gm.get(review))
    edit(player, droid, {"size": "large"})
    text = text_of(table.gm.get(review))
    assert "does not cover its new design" in text
    assert "Size Medium Large" in text
    player.post(f"{table.url}droids/{droid}/take-out/")
    text = text_of(table.gm.get(review))
    assert "no longer in the campaign" in text
    assert "Size Medium Large" not in text
    player.post(f"/d/{droid}/delete/")
    assert "has since been deleted" in text_of(table.gm.get(review))


def test_a_stale_page_neither_replaces_nor_takes_back_another_gms_waiver(table, player, fellow):
    table.change_member("Gunner", "promote")
    review = table.submit(player, table.build(player, size="huge"))
    waive = {"mark": flags(table.gm, review)["budget#1"].mark}
    table.gm.post(f"{review}waive/", waive | {"text": "A gift"})
    assert "Referee has already waived this. You wrote: A loan" in text_of(
        fellow.post(f"{review}waive/", waive | {"text": "A loan"})
    )
    undo = waive | {"undo": flags(table.gm, review)["budget#1"].waiver.pk}
    table.gm.post(f"{review}waive/", undo)
    fellow.post(f"{review}waive/", waive | {"text": "A loan"})
    table.gm.post(f"{review}waive/", undo)
    assert flags(table.gm, review)["budget#1"].waiver.reason == "A loan"


def test_the_same_words_can_be_said_again_but_a_late_repeat_adds_none(table, player, review):
    table.gm.post(f"{review}comment/", {"text": "No", "after": 0})
    player.post(f"{review}comment/", {"text": "Please?"})
    table.gm.post(f"{review}comment/", {"text": "No", "after": 0})
    table.gm.post(f"{review}comment/", {"text": "No", "after": Comment.objects.latest("id").id})
    assert [comment.text for comment in Comment.objects.order_by("id")] == ["No", "Please?", "No"]
