import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns.models import Member, Status
from droidforge.campaigns.reviews import submissions
from droidforge.sheets import models
from rules.registry import parse_stored
from tests.support.campaigns import Table
from tests.support.crowd import submit_many
from tests.support.forms import text_of


@pytest.mark.parametrize("page", ["", "queue/", "log/", "members/"])
def test_a_page_takes_as_many_queries_for_500_submissions_as_for_5(table, page):
    referee = Member.objects.get()

    def queries_after_adding(count):
        for submission in submit_many(referee.campaign, count)[:2]:
            submissions.close(referee, submission, Status.APPROVED, "", "")
        with CaptureQueriesContext(connection) as queries:
            assert table.gm.get(table.url + page).status_code == 200
        return len(queries)

    assert queries_after_adding(5) == queries_after_adding(495)


def test_lists_open_only_what_they_have_room_for(table, player, monkeypatch):
    monkeypatch.setattr("droidforge.sheets.stored_size.MOST_CHARACTERS", 1)
    for name in ("Mule", "Ox"):
        review = table.submit(player, table.build(player, name=name))
    assert re.search("Mule 700 cr .*No flags.* Ox Open it to see", text_of(table.gm.get(f"{table.url}queue/")))
    table.decide(review)
    roster = table.gm.get(table.url)
    assert [place.revision is not None for place in roster.context["party"]] == [True, False]
    assert "Ox 700 cr Approved" in text_of(roster)


def test_a_review_opens_no_other_droid_of_a_member_who_has_no_recorded_roll(gm, monkeypatch):
    table, opened = Table(gm, systems=["ffg"]), set()
    *_, droid = [table.build(gm, "ffg", name) for name in ("Ox", "Yak", "Mule")]
    review = table.submit(gm, droid)
    monkeypatch.setattr(models, "parse_stored", lambda data: opened.add(data["name"]) or parse_stored(data))
    assert gm.get(review).status_code == 200
    assert opened == {"Mule"}
