"""Revisions that release 1.0.0 stored, beside today's stat blocks."""

from dataclasses import replace

import pytest

from droidforge.sheets.diff import Change, diff
from droidforge.sheets.models import Revision
from rules.registry import SYSTEMS, evaluate
from rules.schema.edits import Edit, edited
from tests.support.droids import save, stored
from tests.support.first_release import SAVED, saved_in, was_corrected
from tests.support.forms import text_of

every_game = pytest.mark.parametrize("slug", SYSTEMS)
OFFER = "Use the new stat block"


def store_as_released(client, slug):
    """The release's first example, with the Result that it stored."""
    row = [row for row in SAVED if row["document"]["system"] == slug][1]
    droid = save(client, slug)
    Revision.objects.filter(droid=droid).update(document_json=row["document"], result_json=row["result"])
    return droid, row["result"]


@every_game
def test_the_same_design_shows_no_change(slug):
    for document, saved in saved_in(slug):
        changes = diff((document, saved), (document, evaluate(document)))
        # A warning that is new today is a true change.
        found = [changes.choices, changes.lines, changes.totals, changes.figures]
        assert was_corrected(document) or found == [[], [], [], []], document.as_json()


def test_an_edit_shows_only_what_it_changed():
    document, saved = saved_in("d20")[0]
    faster = edited(document, [Edit("set", "design.speed", 8)])
    today = diff((document, evaluate(document)), (faster, evaluate(faster)))
    assert today.figures
    assert diff((document, saved), (faster, evaluate(faster))) == today


def test_a_corrected_figure_is_the_one_change():
    document, saved = saved_in("d20")[0]
    wrong = replace(saved, totals=saved.totals | {"defense": 12}, edition=0)
    changes = diff((document, wrong), (document, evaluate(document)))
    assert changes.parts == [("Stat block", [Change("Defense", "12", "10", "−2")])]


@every_game
def test_a_stored_result_draws_everywhere(client, slug):
    droid, result = store_as_released(client, slug)
    sheet = text_of(client.get(f"/d/{droid}/"))
    assert "Out of date" not in sheet
    for page in (sheet, client.get(f"/api/v1/droids/{droid}/export/text").text):
        values = [figure["value"] for block in result["stat_block"] for figure in block["figures"]]
        assert [value for value in values if value not in page] == []
    assert result["headline"][0]["value"] in text_of(client.get("/cards/", {"d": droid}))


@every_game
def test_its_owner_can_take_the_new_stat_block(client, stranger, slug):
    droid, result = store_as_released(client, slug)
    assert OFFER in client.get(f"/d/{droid}/").text
    assert OFFER not in stranger.get(f"/d/{droid}/").text
    assert OFFER not in client.post(f"/d/{droid}/r/1/update/", follow=True).text
    assert stored(client, droid)["result"]["totals"]["cost"] == result["totals"]["cost"]
    assert "The design is unchanged" in text_of(client.get(f"/d/{droid}/history/"))


def test_an_old_android_shows_its_target_matrix_once(client):
    droid, result = store_as_released(client, "android")
    sheet = text_of(client.get(f"/d/{droid}/"))
    assert sheet.count("Two d6") == 1
    for row in result["details"]["target_matrix"]:
        assert all(f"{row['location']}: {hit['name']}." in sheet for hit in row["hits"])


def test_an_old_ffg_droid_exports_its_weapons(client):
    row = next(row for row in SAVED if row["document"]["system"] == "ffg" and row["document"]["design"]["weapons"])
    droid = save(client, "ffg")
    Revision.objects.filter(droid=droid).update(document_json=row["document"], result_json=row["result"])
    (adversary,) = client.get(f"/api/v1/droids/{droid}/export/adversaries").json()
    names = [each["name"] for each in row["document"]["design"]["weapons"]]
    assert [each["name"] for each in adversary["weapons"]] == names
