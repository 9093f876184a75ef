"""Garages to test with."""

from django.test import RequestFactory

from droidforge.accounts.visitors import ensure_owner
from droidforge.garages import payments
from droidforge.garages.lifecycle import create_garage
from droidforge.garages.models import Settlement
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import revise
from rules.registry import parse
from tests.support.droids import save


def owner_behind(client):
    """The client's Owner. A new guest is made if it has none."""
    page = client.get("/build/d20/") if "droidforge" not in client.cookies else client.get("/rules/")
    request = RequestFactory().get("/")
    request.user, request.COOKIES = page.wsgi_request.user, {"droidforge": client.cookies["droidforge"].value}
    return ensure_owner(request)


def new_garage(client, system="d20", name="Vex", funds=0, member=None):
    """Gives a Garage that the client owns."""
    return create_garage(owner_behind(client), name, system, funds=funds, member=member)


def newest(droid_id):
    droid = Droid.objects.get(id=droid_id)
    return droid.revisions.get(number=droid.newest)


def planned(client, garage, **document):
    """Saves a droid into the garage, unpaid. Gives its id."""
    droid_id = save(client, garage.system_slug, **document)
    payments.add_droid(garage, Droid.objects.get(id=droid_id))
    return droid_id


def built(client, garage, **document):
    """Saves a droid into the garage, and pays for it. Gives its id."""
    droid_id = planned(client, garage, **document)
    payments.settle(garage, newest(droid_id), Settlement.PAID)
    return droid_id


def amounts(garage):
    """The purse's entries, oldest first, each as its kind and amount."""
    return list(garage.entries.order_by("pk").values_list("kind", "amount"))


def armed(system, *weapons, price=1000, name="Mule"):
    """The JSON of a stock droid at that price, with a weapon added for each name and cost."""
    design = {"weapons": [{"name": weapon, "cost": cost} for weapon, cost in weapons]}
    return {"system": system, "name": name, "stock": {"price": price, "design": {}}, "design": design}


def revised(droid_id, document):
    """Saves a revision as the API does, with no builder to ask how it is paid for."""
    return revise(droid_id, parse(document), Droid.objects.get(id=droid_id).newest)
