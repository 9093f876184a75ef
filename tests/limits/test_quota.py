"""On a real server, since a write counts only once it is committed."""

import json
from itertools import count

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ImproperlyConfigured
from django.db import connection, transaction
from django.urls import get_resolver

from droidforge.hosting.sizes import read_quota
from droidforge.limits import quota
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import create_droid
from rules.registry import parse
from tests.support.campaigns import Table, sign_in, sign_up
from tests.support.databases import new_database
from tests.support.forms import Markup, Tab
from tests.support.server import Server
from tests.support.visitors import Visitor

QUOTA = 100 * 1024
# Each write of this stores at least 10,000 bytes, so no more than eleven can start within the quota.
WORDY = {"system": "android", "notes": "n" * 10_000}
MOST = 11
addresses = (f"198.51.100.{host}" for host in count(1))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"DROIDFORGE_DAILY_QUOTA": "100KB", "DROIDFORGE_TRUSTED_PROXIES": "127.0.0.1"}
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), DATABASE_URL=url, **settings) as server:
        yield server


def newcomer(site):
    return Visitor(site, **{"X-Forwarded-For": next(addresses)})


def through_the_api(visitor):
    return lambda: visitor.create(WORDY)


def revising(visitor):
    created, bases = visitor.create(WORDY).json(), count(1)
    return lambda: visitor.revise(created, next(bases), WORDY)


def in_the_builder(visitor):
    def save():
        tab = Tab(visitor, "/build/android/").load(WORDY)
        return tab.post(tab.form["action"], {"save": ""})

    return save


def restoring(visitor):
    droid, bases = Tab(visitor, "/build/android/").load(WORDY).save(), count(1)
    return lambda: visitor.post(f"/d/{droid}/r/1/restore/", {"base": next(bases)})


def duplicating(visitor):
    droid, nonces = Tab(visitor, "/build/android/").load(WORDY).save(), count()
    return lambda: visitor.post(f"/d/{droid}/duplicate/", {"nonce": next(nonces)})


def commenting(visitor):
    table = Table(sign_up(visitor, "referee"))
    review, numbers = table.submit(visitor, table.build(visitor)), count()
    return lambda: visitor.post(f"{review}comment/", {"text": f"{next(numbers)}{'c' * 9_990}"})


def generating(visitor):
    seeds = count()

    def save():
        shown = Markup(visitor.get(f"/generate/?system=d20&count=2&seed={next(seeds)}").text).fields
        return visitor.post("/generate/save/", {name: values[-1] for name, values in shown.items()})

    return save


@pytest.mark.parametrize(
    "way", [through_the_api, revising, in_the_builder, restoring, duplicating, commenting, generating]
)
def test_every_way_of_storing_meets_the_quota(site, way):
    write = way(newcomer(site))
    replies = [write() for _ in range(MOST + 1)]
    assert max(reply.status_code for reply in replies[:2]) < 400
    assert replies[-1].status_code == 429
    assert "MB that you may store here in a day" in replies[-1].text
    assert 0 < int(replies[-1]["Retry-After"]) <= 24 * 3600


def test_past_the_quota_one_can_still_build_sign_in_and_delete_and_others_can_save(site):
    visitor = sign_up(newcomer(site), "hoarder")
    droid = Tab(visitor, "/build/android/").load(WORDY).save()
    assert [visitor.create(WORDY).status_code for _ in range(MOST)][-1] == 429
    assert visitor.post("/import/", {"text": json.dumps(WORDY)}).status_code == 429
    assert Tab(visitor, "/build/d20/").type({"name": "Mule"}).state["name"] == "Mule"
    assert visitor.post("/accounts/logout/").status_code == sign_in(visitor, "hoarder").status_code == 302
    assert visitor.post(f"/d/{droid}/delete/").status_code == 302
    assert newcomer(site).create(WORDY).status_code == 201


def test_a_neighbour_stops_nobody_by_one_quota_and_never_stops_play(site):
    address = {"X-Forwarded-For": next(addresses)}
    player = Visitor(site, **address)
    droid = Tab(player, "/build/d20/").save()

    def use_up_a_quota():
        save = in_the_builder(Visitor(site, **address))
        return [save() for _ in range(MOST + 1)][-1]

    def tap(key):
        return player.post(f"/d/{droid}/play/events/", {"id": key, "action": "damage", "amount": "1"}).status_code

    assert "that you may store" in use_up_a_quota().text
    assert tap("first") == 302
    assert Tab(player, "/build/d20/").save()
    assert Tab(Visitor(site, **address), "/build/d20/").save()
    # A neighbour who comes back as new guests is held by the address.
    assert "Your network has used up" in [use_up_a_quota() for _ in range(2)][-1].text
    assert tap("second") == 302


def test_one_huge_write_is_cut_short_and_what_is_rolled_back_costs_nothing(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(quota, "LEEWAY", 0)
    meter = quota.WriteMeter(room=QUOTA)
    with connection.execute_wrapper(meter), django_capture_on_commit_callbacks(execute=True):
        create_droid(parse(WORDY), None, "key")
        once = meter.sent
        with pytest.raises(quota.QuotaError), transaction.atomic():
            for _ in range(MOST):
                create_droid(parse(WORDY), None, "key")
    assert meter.committed == once > 10_000
    assert Droid.objects.count() == 1


def test_every_exemption_names_a_route():
    assert quota.ALLOWED_PAST_QUOTA.issubset(get_resolver().reverse_dict)


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("5000", 5000),
        ("1,000,000", 10**6),
        ("500MB", 500 * 2**20),
        ("1.5 GiB", 3 * 2**29),
        ("2g", 2**31),
        ("Off", None),
    ],
)
def test_a_quota_is_read_as_hosts_type_it(typed, size):
    assert read_quota(typed) == size


@pytest.mark.parametrize("typed", ["0", "-1", "lots", "1,5GB", "5 MB a day"])
def test_a_quota_that_cannot_be_read_is_named(typed):
    with pytest.raises(ImproperlyConfigured, match="DROIDFORGE_DAILY_QUOTA"):
        read_quota(typed)


def test_what_a_failed_piece_of_work_had_committed_is_charged(db, rf, settings, django_capture_on_commit_callbacks):
    settings.DAILY_QUOTA = 5_000
    request = rf.post("/import/")
    request.user, request.session = AnonymousUser(), {}
    with pytest.raises(ZeroDivisionError), quota.within_quota(request):
        with django_capture_on_commit_callbacks(execute=True):
            create_droid(parse(WORDY), None, "key")
        raise ZeroDivisionError
    with pytest.raises(quota.QuotaError), quota.within_quota(request):
        pass
