"""By no way can more free copies be saved than a construction earned."""

import random
from contextlib import suppress

import pytest
from django.test import Client

from droidforge.accounts.models import Owner
from droidforge.library import changes
from droidforge.sheets.models import Access, Droid, Revision
from droidforge.sheets.saving import revise
from rules.schema.validation import MalformedError
from tests.support.ffg import document, lucky
from tests.support.forms import Tab

pytestmark = pytest.mark.django_db


def built(client, earned=1):
    design = document(directive="repair", construction=[lucky(*["doppelganger"] * earned)], programming=[lucky()])
    return Tab(client, "/build/ffg/").load(design.as_json()).save()


def start_copy(client, droid_id):
    return Tab(client, f"/build/ffg/?copy={droid_id}&start=copy")


def newest(droid_id):
    return Revision.objects.filter(droid=droid_id).latest("number")


def free_droids():
    return Droid.objects.filter(cost=0, deleted=None).count()


def test_a_second_tab_is_refused_and_can_pay_instead(client):
    original = built(client)
    one, two = start_copy(client, original), start_copy(client, original)
    one.save()
    assert "Untick “A Doppelganger's copy”" in (two.save() or two.page.text)
    assert Droid.objects.count() == 2
    assert newest(two.type({"design.is_copy": ""}).save()).result.cost == 600


def test_two_people_who_may_edit_the_original_share_its_copies(client):
    original, friend = built(client), Client()
    friends_own = Tab(friend, "/build/ffg/").save()
    Access.objects.create(droid_id=original, owner=Droid.objects.get(id=friends_own).owner)
    mine, theirs = start_copy(client, original), start_copy(friend, original)
    theirs.save()
    mine.save()
    assert free_droids() == 1


def test_a_strangers_like_build_takes_nothing_from_mine(client):
    for browser in (client, Client()):
        start_copy(browser, built(browser)).save()
    assert free_droids() == 2


def test_a_surplus_copy_that_is_stored_already_can_still_be_edited(client):
    original = built(client, earned=2)
    first, _ = (start_copy(client, original).save() for _ in range(2))
    revise(original, document(construction=[lucky("doppelganger")]), 1)
    assert revise(first, newest(first).document.model_copy(update={"name": "Renamed"}), 1).result.cost == 0


def test_duplicating_a_copy_pays_and_earns_no_more(client):
    copy = newest(start_copy(client, built(client)).save())
    twin = changes.duplicate(copy, Owner.objects.get(), "browser", "token")
    assert (twin.result.cost, start_copy(client, twin.droid_id).cost) == (600, 600)


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_actions_gives_more_than_were_earned(client, seed):
    source, original = random.Random(seed), built(client, earned=2)
    owner, free = Owner.objects.get(), start_copy(client, original).state
    for step in range(25):
        droid = newest(source.choice(list(Droid.objects.order_by("updated").values_list("id", flat=True))))
        match source.choice(["save", "duplicate", "bin", "bring back", "claim"]):
            case "save":
                Tab(client, "/build/ffg/").load(free).save()
            case "duplicate":
                changes.duplicate(droid, owner, "browser", f"token {step}")
            case "claim":
                claim = droid.document.design.model_copy(update={"is_copy": True})
                with suppress(MalformedError):
                    revise(droid.droid_id, droid.document.model_copy(update={"design": claim}), droid.number)
            case move:
                changes.set_deleted(droid.droid_id, owner, move == "bin")
        assert free_droids() <= 2
    assert Droid.objects.filter(cost=0).count() == 2
