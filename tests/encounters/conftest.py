import pytest
from django.test import Client

from tests.support.campaigns import Table, sign_up
from tests.support.encounters import new_encounter


@pytest.fixture
def board(client, db):
    """A guest's, in no campaign."""
    return new_encounter(client)


@pytest.fixture
def table(db):
    return Table(sign_up(Client(), "referee"), systems=["d20", "ffg"])


@pytest.fixture
def player(table):
    return table.join(Client(), "Pilot")


@pytest.fixture
def gms_board(table):
    return new_encounter(table.gm, campaign=table.id)
