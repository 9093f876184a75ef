import json
import re
from html import unescape

from tests.support.forms import Tab
from tests.support.garages import amounts, armed, new_garage


def pasted_from(client, builder, document):
    """Follows the builder's link to the Import page, and pastes a Document there."""
    link = re.search(r'href="([^"]+)">Paste its stat block', Tab(client, builder).html)[1]
    form = re.search(r'<form method="post" action="(/import/[^"]*)"', client.get(unescape(link)).text)[1]
    return Tab(client, client.post(unescape(form), {"text": json.dumps(document)}).url)


def test_a_droid_pasted_from_a_garages_builder_is_paid_for_there(client, db):
    garage = new_garage(client, "d20", funds=5000)
    assert pasted_from(client, f"/build/d20/?garage={garage.id}", armed("d20", price=1200)).pay()
    assert amounts(garage) == [("funds", 5000), ("build", -1200)]


def test_one_of_another_game_opens_outside_the_garage(client, db):
    garage = new_garage(client, "d20")
    assert pasted_from(client, f"/build/d20/?garage={garage.id}", armed("drone")).save()
    assert not garage.droids.exists()
