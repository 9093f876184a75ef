import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from rules.registry import SYSTEMS

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def rulebooks(django_db_setup, django_db_blocker):
    """Read once, as a worker does, so that a test with no database mark can still price a droid."""
    with django_db_blocker.unblock():
        return {slug: system.book for slug, system in SYSTEMS.items()}


@pytest.fixture
def stranger(db):
    return Client()
