import pytest
from django.urls import reverse

from droidforge.sheets.models import Droid
from tests.support.forms import Tab, text_of

pytestmark = pytest.mark.django_db


def test_a_profile_takes_the_place_of_crafting_and_gives_it_back(client):
    tab = Tab(client, "/build/ffg/")
    price = tab.cost
    tab.press("Type a ready-made profile")
    tab.type({"design.profile.soak": "6", "design.profile.type": "minion"})
    assert (tab.data["design"]["profile"]["soak"], tab.cost) == (6, 0)
    tab.press("Craft it instead")
    assert ("profile" in tab.data["design"], tab.cost) == (False, price)


def test_its_sheet_and_builder_have_no_workshop(client):
    tab = Tab(client, "/build/ffg/")
    tab.press("Type a ready-made profile")
    tab.save()
    droid = Droid.objects.get()
    sheet, builder = (text_of(client.get(reverse(name, args=[droid.id]))) for name in ("sheet", "edit"))
    assert "Ready-made rival" in sheet
    assert "Back to the workshop" not in sheet
    assert "Wound threshold" in builder
    assert "The character who makes the droid" not in builder
