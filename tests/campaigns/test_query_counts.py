import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns import reviewing
from droidforge.campaigns.models import Member, Status
from tests.support.crowd import submit_many


@pytest.mark.parametrize("page", ["", "queue/", "log/", "members/"])
def test_a_page_takes_as_many_queries_for_500_submissions_as_for_5(table, page):
    referee = Member.objects.get()

    def queries_after_adding(count):
        for submission in submit_many(referee.campaign, count)[:2]:
            reviewing.close(referee, submission, Status.APPROVED, "", "")
        with CaptureQueriesContext(connection) as queries:
            assert table.gm.get(table.url + page).status_code == 200
        return len(queries)

    assert queries_after_adding(5) == queries_after_adding(495)
