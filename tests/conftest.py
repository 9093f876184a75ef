import gc
import os

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import setup_databases, teardown_databases
from hypothesis import HealthCheck, settings

from rules.registry import SYSTEMS
from tests.support.databases import new_database

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        queries = "db" in item.fixturenames or item.get_closest_marker("django_db")
        is_search = hasattr(item.function, "hypothesis") or item.get_closest_marker("exhaustive")
        is_pure = item.nodeid.startswith("tests/rules/")
        if {"database", "site"} & set(item.fixturenames):
            item.add_marker("slow")
        elif (is_search or is_pure) and not queries and "offered" not in item.fixturenames:
            item.add_marker("any_database")
    if connection.vendor != "postgresql":
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgres")])
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Unlike pytest-django's own, this runs even if no selected test asks for the database: the tables are there."""
    with django_db_blocker.unblock():
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    yield
    with django_db_blocker.unblock():
        teardown_databases(databases, verbosity=0)


@pytest.fixture(scope="session", autouse=True)
def rulebooks(django_db_setup, django_db_blocker):
    """Read once, as a worker does, so that a test with no database mark can still price a droid."""
    with django_db_blocker.unblock():
        books = {slug: system.book for slug, system in SYSTEMS.items()}
    # Also as a worker does: the collector need not keep going through every module and every collected test.
    gc.freeze()
    gc.set_threshold(10_000)
    return books


@pytest.fixture
def database():
    """The DATABASE_URL of an empty one, for a real server."""
    with new_database() as url:
        yield url


@pytest.fixture
def stranger(db):
    return Client()
