"""Notes that the newest revision no longer has are for its editors and a GM's review."""

import json

import pytest
from django.db import transaction
from django.test import Client

from droidforge.exports.formats import formats_of
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import create_droid, revise
from rules.registry import SYSTEMS, parse
from rules.schema.declarations import declared, walk
from tests.routes import table
from tests.support.campaigns import edit, newest, secret_link
from tests.support.droids import fullest, save, save_again, stored
from tests.support.first_release import saved_in
from tests.support.forms import Tab
from tests.support.play import PlayPage
from tests.support.world import browser_like, committed_world, send

MARKER = "Quillwort"
# Ends as a rated quality does, since a stat block may read and reword those.
NOTE = f"Built by {MARKER}, who lied; twice.\nAsk {MARKER} (again). It is {MARKER.lower()}, {MARKER.lower()}3"


def leaks(reply):
    return MARKER.lower().encode() in reply.getvalue().lower()


def with_notes(document, text):
    """Return the Document's JSON with this text in every note of every row."""
    data = document.as_json()
    for path, member, _ in walk(declared(type(document)), document):
        if member.kind == "notes":
            *steps, name = (int(step) if step.isdecimal() else step for step in path.split("."))
            row = data
            for step in steps:
                row = row[step]
            row[name] = text
    return data


def pages_of_revision_1(droid, slug):
    return [
        f"/d/{droid}/r/1/",
        f"/d/{droid}/r/1/texts/",
        f"/d/{droid}/history/",
        f"/compare/?d={droid}.1&d={droid}",
        f"/cards/?d={droid}.1",
        f"/build/{slug}/?copy={droid}&revision=1",
        f"/api/v1/droids/{droid}?revision=1",
        f"/d/{droid}/r/1/update/",
        f"/compare/?d={droid}.1",
        *(f"/api/v1/droids/{droid}/export/{each.slug}?revision=1" for each in formats_of(SYSTEMS[slug])),
    ]


def noted_and_cleared(document):
    droid = create_droid(parse(with_notes(document, NOTE)), None, "token").droid
    revise(droid.id, parse(with_notes(document, "")), 1)
    return droid


def price_by_other_rules(droid_id):
    first = Revision.objects.get(droid=droid_id, number=1)
    first.result_json["totals"]["cost"] += 1
    first.result_json["ledger"][0]["amount"] += 1
    first.save()


@pytest.mark.slow
@pytest.mark.parametrize("outdated", [False, True])
@pytest.mark.parametrize("slug", SYSTEMS)
def test_no_note_of_any_row_reaches_a_reader(stranger, slug, outdated):
    droid = noted_and_cleared(fullest(slug, "Plain"))
    if outdated:
        price_by_other_rules(droid.id)
    replies = {address: stranger.get(address) for address in pages_of_revision_1(droid.id, slug)}
    assert {reply.status_code for reply in replies.values()} == {200}
    assert [address for address, reply in replies.items() if leaks(reply)] == []
    saved = Revision.objects.get(droid=droid, number=1).result_json
    assert MARKER in json.dumps(saved)
    assert stored(stranger, droid.id, 1)["result"]["ledger"] == saved["ledger"]


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_result_of_the_first_release_loses_its_notes_and_keeps_its_figures(stranger, slug):
    document, result = saved_in(slug)[0]
    document = parse(document.as_json() | {"design": document.as_json()["design"] | {"weapons": [{"name": "Pike"}]}})
    droid = noted_and_cleared(document)

    def with_pike(value):
        block = {"title": "Weapons", "style": "notes", "figures": [{"label": "Pike", "value": value}]}
        return result.as_json() | {"stat_block": [*result.as_json()["stat_block"], block]}

    droid.revisions.filter(number=1).update(result_json=with_pike(f"+3; damage 1d8; {NOTE}"))
    assert stored(stranger, droid.id, 1)["result"] == with_pike("+3; damage 1d8")


def test_editors_read_them_everywhere(client):
    droid = save(client, notes=MARKER, design={"weapons": [{"name": "Pike", "notes": MARKER}]})
    save_again(client, droid, notes="", design={})
    holder = Client()
    path, key = secret_link(client.get(f"/d/{droid}/"), "edit-link")
    holder.post(path, {"key": key})
    for editor in (client, holder):
        assert [address for address in pages_of_revision_1(droid, "d20")[:7] if not leaks(editor.get(address))] == []
    client.post(f"/d/{droid}/key/replace/")
    assert not leaks(holder.get(f"/d/{droid}/r/1/"))
    client.post(f"/d/{droid}/r/1/restore/", {"base": 2})
    assert stored(holder, droid)["document"]["notes"] == MARKER


@pytest.mark.parametrize("route", ["", "/export/json"])
def test_the_edit_key_gives_them_in_the_api(stranger, route):
    droid = noted_and_cleared(SYSTEMS["d20"].blank())
    other = noted_and_cleared(SYSTEMS["d20"].blank())
    keys = [droid.key_for("token"), other.key_for("token"), "", "é"]
    address = f"/api/v1/droids/{droid.id}{route}?revision=1"
    replies = [stranger.get(address, headers={"Authorization": f"Bearer {key}"}) for key in keys]
    assert [(reply.status_code, leaks(reply)) for reply in replies] == [(200, True), *[(200, False)] * 3]


def test_notes_that_the_newest_still_has_stay_and_a_copy_takes_only_those(client, stranger):
    weapons = [{"name": "Pike", "notes": MARKER}, {"name": "Net", "notes": "Tangles"}]
    droid = save(client, notes="Hauls ore", design={"weapons": weapons})
    save_again(client, droid, design={"weapons": weapons[1:]})
    copy = Tab(stranger, f"/build/d20/?copy={droid}&revision=1").state
    assert [copy["notes"], *(row["notes"] for row in copy["design"]["weapons"])] == ["Hauls ore", "", "Tangles"]
    assert ["see its deleted notes" in each.get(f"/d/{droid}/r/1/").text for each in (stranger, client)] == [
        True,
        False,
    ]


@pytest.mark.slow
def test_no_route_shows_them_to_a_reader():
    with committed_world() as built:
        world = built.reset()
        droid, design = world.droid, newest(world.player, world.droid)["document"]["design"]
        pike = {"name": "Pike", "attack": "Melee", "damage": "3", "range": "Engaged", "notes": NOTE}
        edit(world.player, droid, {"weapons": [pike]}, notes=NOTE)
        PlayPage(world.player, droid).tap("attack", what="pike")
        assert "Pike" in world.stranger.get(world.address("play-log", number=9)).text
        number = newest(world.player, droid)["revision"]
        review = world.table.submit(world.player, droid)
        edit(world.player, droid, design, notes="")
        world.ids |= {"number": number, "submission_id": review.split("/")[-2]}
        query = f"?revision={number}&copy={droid}&d={droid}.{number}&d={droid}.{number + 1}"

        def leaking(role, names=None):
            found = set()
            for route in (each for each in table() if not names or each.name in names):
                address, data = world.address(route.name), route.data and world.filled(route.data)
                with transaction.atomic():
                    if leaks(send(browser_like(getattr(world, role)), route.name, address + query, data)):
                        found.add(route.name)
                    transaction.set_rollback(True)
            return found

        for_editors = {"revision", "history", "compare", "cards", "build", "api:read", "api:export"}
        assert leaking("player", for_editors) == for_editors
        assert [leaking(role) for role in ("fellow", "stranger")] == [set(), set()]
        assert {"review"} <= leaking("gm") <= {"review", "comment", "waive", "decide"}
