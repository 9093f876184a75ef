import pytest

from droidforge.garages import payments
from droidforge.garages.purse import balance
from tests.support.garages import amounts, built, new_garage, newest

pytestmark = pytest.mark.django_db


def test_a_build_is_paid_for_once(client):
    garage = new_garage(client, funds=5000)
    droid = built(client, garage, stock={"price": 1200, "design": {}})
    assert payments.settle(garage, newest(droid), "paid") is None
    assert amounts(garage) == [("funds", 5000), ("build", -1200)]
    assert balance(garage) == 3800
