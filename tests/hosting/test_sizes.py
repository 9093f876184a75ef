"""Whatever can be stored can be edited, exported and imported; and what is too large is refused by name."""

import json
import re
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Max
from django.test import Client
from django.urls import get_resolver

from droidforge.hosting.sizes import MULTIPART_LIMITS
from droidforge.library import cards
from droidforge.sheets import history
from droidforge.sheets.models import Revision
from droidforge.sheets.references import Reference, titles_and_sizes
from droidforge.sheets.saving import create_droid, revise
from droidforge.sheets.stored_size import STORED_SIZE
from rules.registry import SYSTEMS, parse, parse_stored
from rules.schema.row_ids import without_ids
from rules.schema.validation import MalformedError, TooLargeError
from tests.support.forms import text_of
from tests.support.largest import with_most_text

pytestmark = pytest.mark.django_db


def attempts(count, spends):
    """`count` × (1 + `spends`) rows. The dice's faces are none."""
    attempt = {"faces": {"ability": [1, 2]}, "spends": [{"option": "unobtrusive"}] * spends}
    return {"system": "ffg", "design": {"construction": [attempt] * count}}


def create(document):
    return Client().post("/api/v1/droids", json.dumps(document, ensure_ascii=False), "application/json")


def post_form(client, address, **fields):
    return client.post(address, fields, headers={"HX-Request": "true"})


def test_a_document_holds_a_thousand_rows_in_all():
    full = attempts(10, 99)
    assert len(parse(full).design.construction) == 10
    full["design"]["gear"] = ["Rope"]
    refused = create(full)
    assert refused.status_code == 422
    assert refused.json()["detail"] == "The document has 1,001 rows in its lists, and the limit is 1,000 in all."


def test_rows_are_counted_before_anything_else_is_checked(client):
    nonsense = {"system": "ffg", "design": {"construction": [{"spends": ["?"] * 100}] * 200}}
    with pytest.raises(TooLargeError, match="has 20,200 rows"):
        parse(nonsense)
    refused = post_form(client, "/build/ffg/", state=json.dumps(nonsense))
    assert refused.status_code == 413
    assert "the limit is 1,000 in all" in refused.text


def test_one_list_that_is_far_too_long_is_still_named():
    with pytest.raises(MalformedError, match=r"design\.gear must be a list of at most 200 rows"):
        parse({"system": "ffg", "design": {"gear": ["Rope"] * 5000}})


def test_a_larger_document_that_is_already_stored_still_opens(client):
    data = attempts(11, 99)
    droid = create_droid(parse_stored(data), None, "key").droid_id
    revise(droid, parse_stored(data | {"name": "Renamed"}), 1)
    for address in (f"/d/{droid}/", f"/d/{droid}/history/", f"/compare/?d={droid}.1&d={droid}.2", f"/cards/?d={droid}"):
        assert "Renamed" in text_of(client.get(address))
    assert len(client.get(f"/api/v1/droids/{droid}/export/json").json()["design"]["construction"]) == 11


def test_the_largest_document_in_cyrillic_can_be_edited_exported_and_imported(client):
    document = with_most_text(SYSTEMS["android"])
    droid = create(document).json()["id"]
    file = client.get(f"/api/v1/droids/{droid}/export/json").content
    assert 990_000 < len(file) <= 1_000_001

    saved = post_form(client, "/build/android/save/", state=parse(document).model_dump_json(), save="")
    address = f"/api/v1/droids/{saved['HX-Redirect'].split('/')[2]}"
    assert without_ids(client.get(address).json()["document"]) == document
    # Its rows now have ids, which must not take it over any limit.
    file = client.get(f"{address}/export/json").content
    from_windows = SimpleUploadedFile("droid.json", file.replace(b"\n", b"\r\n"))
    assert client.post("/import/", {"file": from_windows}).status_code == 302
    assert client.post("/import/", {"text": file.decode()}).status_code == 302

    refused = create(document | {"notes": "ж" * 10_000})
    assert refused.status_code == 422
    assert "the limit is 1 MB (1,000,000 bytes)" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("address", "length", "limit"),
    [("/build/d20/", 4 * 2**20, "4 MB"), ("/recover/", 2**20, "1 MB"), ("/api/v1/evaluate", 2**20, "1 MB")],
)
def test_only_a_form_that_carries_a_document_may_pass_one_megabyte(client, address, length, limit):
    refused = post_form(client, address, state="x" * length)
    assert refused.status_code == 413
    assert f"larger than the limit of {limit}" in refused.text


def test_every_larger_limit_names_a_route():
    assert set(MULTIPART_LIMITS).issubset(get_resolver().reverse_dict)


def test_a_url_encoded_form_stops_at_one_megabyte_on_every_route(client):
    refused = client.post("/build/d20/", urlencode({"state": "x" * 2**20}), "application/x-www-form-urlencoded")
    assert (refused.status_code, "larger than the limit of 1 MB" in refused.text) == (413, True)


def test_a_history_opens_only_the_revisions_that_it_has_room_for(client, monkeypatch):
    def document(number):
        return parse({"system": "android", "name": f"Mark {number}"})

    droid = create_droid(document(1), None, "key").droid_id
    for base in range(1, 12):
        revise(droid, document(base + 1), base)
    size = Revision.objects.aggregate(size=Max(STORED_SIZE))["size"]
    for room, compared in ((size * 11, 10), (size * 3, 2), (size, 0), (0, 0)):
        monkeypatch.setattr(history, "ROOM", room)
        page = client.get(f"/d/{droid}/history/")
        assert [revision.number for revision, _ in page.context["steps"]] == [*range(12, 12 - compared, -1)]
        assert all(diff for _, diff in page.context["steps"])
        assert re.findall(r'id="r(\d+)"', page.text) == [*map(str, range(12, 2, -1))]
        assert page.text.count("See what changed") == 10 - compared
    assert f"?d={droid}.11&amp;d={droid}.12&amp;differences" in page.text


def test_cards_stop_measuring_droids_once_there_are_too_many(client, monkeypatch):
    droids = [create_droid(parse({"system": "android", "name": f"Mark {n}"}), None, "key").droid_id for n in range(3)]
    known = titles_and_sizes(map(Reference, droids), room=0)
    assert [known[Reference(droid)][0] for droid in droids] == ["Mark 0", "Mark 1", "Mark 2"]
    assert [size for _, size in known.values()].count(None) == 2
    monkeypatch.setattr(cards, "MOST_STORED", 1)
    page = text_of(client.get("/cards/", {"d": droids}))
    assert cards.TOO_MUCH_TEXT in page
    assert all(f"Mark {n}" in page for n in range(3))
