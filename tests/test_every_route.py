"""Every route against everyone who might try it, and every write over a poor network.

The table is in tests/routes. A route that is not listed there fails the suite, and so does a write.
"""

import pytest
from django.db import transaction

from tests.routes import ROLES, table
from tests.support.repeats import Sending, changes, landing, recovered, within_reach
from tests.support.world import committed_world, restore, routes, send, stored

ROUTES = table()
WRITES = [
    pytest.param(route, write, id=f"{route.name} {write.about}".strip()) for route in ROUTES for write in route.writes
]
INNER_IDS = {"member_id", "droid_id", "submission_id", "roll_id"}


@pytest.fixture(scope="module")
def built_world(django_db_blocker):
    with django_db_blocker.unblock(), committed_world() as world:
        yield world


@pytest.fixture
def world(built_world):
    return built_world.reset()


def attempt(world, role, name, data, **ids):
    """The status, and whether any droid or campaign changed. The change is then undone."""
    ids |= {"slug": "d20"} if name == "paste-equipment" else {}
    before = stored("sheets", "campaigns", "encounters", "garages")
    with transaction.atomic():
        response = send(getattr(world, role), name, world.address(name, **ids), data and world.filled(data))
        changed = stored("sheets", "campaigns", "encounters", "garages") != before
        transaction.set_rollback(True)
    return response.status_code, changed


def test_every_route_is_listed():
    assert {route.name for route in ROUTES} == set(routes())


def test_a_route_with_no_row_that_posts_takes_no_post(world):
    def takes_a_post(name):
        return any(attempt(world, role, name, {})[0] < 400 for role in ("gm", "player"))

    posted_to = {route.name for route in ROUTES if route.data is not None}
    assert [name for name in routes() if name not in posted_to and takes_a_post(name)] == []


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_each_role_gets_its_answer_and_a_refusal_changes_nothing(world, route):
    answers = [attempt(world, role, route.name, route.data) for role in ROLES]
    assert tuple(status for status, _ in answers) == route.answers
    may_write = any(write.stores for write in route.writes)
    assert not any(changed for status, changed in answers if status >= 400 or not may_write)
    if "campaign_id" in routes()[route.name] and INNER_IDS & set(routes()[route.name]):
        assert attempt(world, "rival", route.name, route.data, campaign_id=world.other_campaign) == (404, False)


@pytest.mark.slow
@pytest.mark.parametrize(("route", "write"), WRITES)
def test_a_write_has_one_effect_however_it_is_repeated(world, route, write):
    sending = Sending(world, route, write)
    before = stored()
    first = sending.once()
    done = stored()
    effect = changes(before, done)
    assert (first.status_code < 400, bool(effect)) == (True, write.stores), "The row does not do what it says."
    page, reach = landing(first), within_reach(first.client)

    def assert_like_the_first(reply, when):
        assert reply.status_code < 500, when
        if write.way_back:
            write.way_back(reply.client)
        elif reply.status_code != write.repeat_gets:
            assert landing(reply) == page, when
        assert within_reach(reply.client) == reach, when
        if reach["recovery link"] and any(change.model == "Owner" for change in effect):
            assert within_reach(recovered(reply.client)) | {"recovery link": True} == reach, when

    restore(done)
    again = sending.once()
    assert changes(done, stored()) == [], "after a lost reply"
    assert_like_the_first(again, "after a lost reply")

    restore(before)
    replies = sending.twice_at_once()
    assert changes(before, stored()) == effect, "twice at once"
    # A browser shows only one of the two replies, and it may be either.
    for reply in replies:
        assert_like_the_first(reply, "twice at once")
