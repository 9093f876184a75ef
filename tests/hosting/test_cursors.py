import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.sheets.references import Reference, titles_and_sizes


@pytest.mark.postgres
def test_postgresql_measures_droids_only_as_they_are_read(django_db_blocker):
    """It has no database mark, whose transaction a request would not have."""
    with django_db_blocker.unblock(), CaptureQueriesContext(connection) as made:
        titles_and_sizes([Reference("any")], room=0)
    [cursor] = [query["sql"] for query in made if query["sql"].startswith("DECLARE")]
    # A held cursor is run to its end before it gives a row.
    assert "WITH HOLD" not in cursor
