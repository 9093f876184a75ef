"""A player cannot get parts free by changing what they say that they bought."""

import pytest
from django.test import Client

from droidforge.campaigns.models import Approval, Submission
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import revise
from rules.registry import parse
from tests.support.campaigns import Table


@pytest.mark.parametrize(
    ("changes", "is_queued"),
    [
        ({"price": 10}, True),
        ({"design": {"hands": 2}}, True),
        ({"design": {"weapons": [{"item": "blaster-pistol"}]}}, True),
        ({}, False),
    ],
)
def test_a_change_to_what_was_bought_reaches_the_gm(gm, changes, is_queued):
    table = Table(gm, systems=["d20"])
    player = table.join(Client(), "Pilot")
    droid = table.build(player, "d20")
    revise(
        droid,
        parse({"system": "d20", "stock": {"model": "R-9", "price": 4500, "design": {}}}),
        Revision.objects.filter(droid=droid).count(),
    )
    table.decide(table.submit(player, droid))
    approved = Revision.objects.filter(droid=droid).latest("number")
    review = gm.get(Submission.objects.get().get_absolute_url()).text
    assert "Typed by hand: Stock price, 4,500 cr." in review
    assert "bought ready-made as R-9" in review
    data = approved.document.as_json()
    log = {"service_log": [{"event": "purchase", "equipment": {"item": "comlink"}}]}
    data |= {"stock": data["stock"] | changes, "design": data["design"] | log}
    new = revise(droid, parse(data), approved.number)
    assert Submission.objects.filter(revision=new, status="pending").exists() == is_queued
    assert Approval.objects.filter(revision=new).exists() != is_queued
