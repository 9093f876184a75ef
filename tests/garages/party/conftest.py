import pytest
from django.test import Client

from tests.support.campaigns import Table, sign_up


@pytest.fixture
def table(db):
    return Table(sign_up(Client(), "referee"), systems=["d20", "ffg", "android"])


@pytest.fixture
def player(table):
    return table.join(Client(), "Pilot")


@pytest.fixture
def fellow(table):
    return table.join(Client(), "Gunner")
