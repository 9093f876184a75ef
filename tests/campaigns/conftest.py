import pytest
from django.test import Client

from tests.support.campaigns import Table, sign_up


@pytest.fixture
def gm(db):
    return sign_up(Client(), "referee", "referee@example.com")


@pytest.fixture
def table(gm):
    return Table(gm, budget="1,000")


@pytest.fixture
def player(table):
    return table.join(Client(), "Pilot")


@pytest.fixture
def fellow(table):
    return table.join(Client(), "Gunner")


@pytest.fixture
def droid(table, player):
    """The default d20 design: 700 credits."""
    return table.build(player)


@pytest.fixture
def review(table, player, droid):
    return table.submit(player, droid, "For hauling cargo")
