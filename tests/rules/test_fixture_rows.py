from dataclasses import replace

import pytest
from django.apps import apps
from django.core.management import call_command

from rules.apps import load_tables
from rules.registry import SYSTEMS

pytestmark = pytest.mark.django_db


def digests():
    """Of books that are read anew: a copy of a System has none yet."""
    return {slug: replace(system).book.digest for slug, system in SYSTEMS.items()}


def test_the_fixtures_give_the_same_books_with_and_without_a_database(settings, django_assert_num_queries):
    rules = apps.get_app_config("rules")
    for table in rules.get_models():
        table.objects.update(name="From an older release")
    load_tables(rules, "default")
    loaded = digests()
    call_command("loaddata", *SYSTEMS, app_label="rules", verbosity=0)
    assert digests() == loaded
    settings.RULE_TABLES_IN_DATABASE = False
    with django_assert_num_queries(0):
        assert digests() == loaded
