"""When today's tables or engine would price a saved revision differently."""

from dataclasses import replace
from importlib import import_module

import pytest

from rules.registry import SYSTEMS
from tests.support.droids import fullest, save, stored
from tests.support.forms import text_of

D20 = SYSTEMS["d20"]
NOTICE = "The rules have been corrected since this droid was saved"


@pytest.fixture
def droid(client, monkeypatch):
    """Saved at 700 credits, before a Medium chassis went from 500 to 550."""
    droid = save(client)
    sizes = {**D20.book.sizes, "medium": replace(D20.book.sizes["medium"], cost=550)}
    monkeypatch.setitem(vars(D20), "book", replace(D20.book, sizes=sizes))
    return droid


def test_the_sheet_and_its_exports_keep_the_saved_figures(stranger, droid):
    text = text_of(stranger.get(f"/d/{droid}/"))
    assert NOTICE in text
    assert "Cost 700 cr" in text
    assert "Total: 700 cr" in stranger.get(f"/api/v1/droids/{droid}/export/text").text


def test_the_owner_sees_the_difference_and_updates(client, droid):
    text = text_of(client.get(f"/d/{droid}/r/1/update/"))
    assert "The tables have been corrected" in text
    assert "Medium chassis 500 cr 550 cr +50" in text
    assert stored(client, droid)["revision"] == 1
    text = text_of(client.post(f"/d/{droid}/r/1/update/", follow=True))
    assert "Cost 750 cr" in text
    assert NOTICE not in text
    assert stored(client, droid, 1)["result"]["totals"]["cost"] == 700


def test_a_stranger_cannot_update(stranger, droid):
    assert "Update to today" not in text_of(stranger.get(f"/d/{droid}/r/1/update/"))
    assert stranger.post(f"/d/{droid}/r/1/update/").status_code == 403


def test_a_correction_that_misses_the_droid_says_nothing(client, request):
    large = save(client, design={"size": "large"})
    request.getfixturevalue("droid")
    assert NOTICE not in text_of(client.get(f"/d/{large}/"))


def test_a_corrected_engine_is_noticed_with_the_same_tables(client, monkeypatch):
    droid = save(client)
    monkeypatch.setattr(import_module("rules.d20.engine.totals"), "max_gear_kg", lambda droid: (40, ""))
    assert NOTICE in text_of(client.get(f"/d/{droid}/"))
    text = text_of(client.get(f"/d/{droid}/r/1/update/"))
    assert "A calculation has been corrected" in text
    assert "Load 0 of 35 kg 0 of 40 kg" in text


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_droid_just_saved_is_up_to_date(client, slug):
    for document in [fullest(slug), *(example.document for example in SYSTEMS[slug].examples.values())]:
        assert NOTICE not in client.get(f"/d/{save(client, **document.as_json())}/").text
