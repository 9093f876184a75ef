import pytest
from django.test import Client

from tests.support.campaigns import Table, sign_up
from tests.support.notices import StandIn, connect


@pytest.fixture
def table(db):
    return Table(sign_up(Client(), "referee", "referee@example.com"), budget="1,000", systems=["d20", "ffg"])


@pytest.fixture
def player(table):
    return table.join(Client(), "Pilot")


@pytest.fixture
def droid(table, player):
    return table.build(player)


@pytest.fixture
def discord(settings, table):
    """The campaign's channel, which gets every topic."""
    with StandIn() as stand_in:
        settings.DISCORD_API = f"{stand_in.url}/api/v10"
        connect(table)
        assert stand_in.take() == ["This is a test from DroidForge. News of **Outer Run** will be posted here."]
        yield stand_in
