"""Downloading an account, and importing the download."""

import json
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.accounts import json_stream
from droidforge.sheets import archive_import
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import PASSWORD, edit, secret_link, sign_up
from tests.support.forms import save_droid, text_of
from tests.support.hoard import hoard

pytestmark = pytest.mark.django_db


def download(client):
    return client.get("/accounts/download/").getvalue()


def upload(client, content):
    return client.post("/import/", {"file": SimpleUploadedFile("droidforge-data.json", content)}, follow=True)


def droids_in(content):
    """Without their ids, in a fixed order."""
    droids = [droid | {"id": None} for droid in json.loads(content)["droids"]]
    return sorted(droids, key=lambda droid: droid["revisions"][0]["document"]["name"])


@pytest.fixture
def archive(client, monkeypatch):
    """Mule has three revisions and two tags. The droid in the bin has a Cyrillic name."""
    monkeypatch.setattr(archive_import, "BATCH", 2)
    mule = save_droid(sign_up(client, "pilot"), name="Mule")
    edit(client, mule, {"size": "large"})
    client.post(f"/d/{mule}/r/1/restore/", {"base": 2})
    client.post(f"/d/{mule}/tags/", {"tags": "cargo, act 2"})
    client.post(f"/d/{save_droid(client, 'ffg', name='Ёж')}/delete/")
    return download(client)


def resaved(**options):
    return lambda content: json.dumps(json.loads(content), **options).encode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda content: content,
        lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"),
        lambda content: content.decode().encode("utf-16"),
        resaved(indent=2, sort_keys=True),
    ],
    ids=["as it came", "BOM and CRLF", "UTF-16", "sorted and indented"],
)
def test_a_download_brings_back_history_tags_and_the_bin_after_the_account_is_deleted(client, archive, saved):
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Droid.objects.exists()
    assert "Imported 2 droids." in text_of(upload(sign_up(client, "again"), saved(archive)))
    assert droids_in(download(client)) == droids_in(archive)
    mule = Droid.objects.get(name="Mule")
    assert [each.result.cost for each in mule.revisions.order_by("number")] == [700, 1000, 700]
    assert secret_link(client.get(mule.get_absolute_url()), "edit-link")


@pytest.mark.parametrize(("microsecond", "written"), [(0, ".000Z"), (400, ".000Z"), (123_999, ".123Z")])
def test_a_time_is_written_alike_before_and_after_an_import(client, stranger, archive, microsecond, written):
    Revision.objects.update(created=datetime(2026, 5, 4, 12, 30, 0, microsecond, UTC))
    before = download(client)
    upload(sign_up(stranger, "other"), before)
    for content in (before, download(stranger)):
        times = {each["saved"] for droid in droids_in(content) for each in droid["revisions"]}
        assert times == {f"2026-05-04T12:30:00{written}"}


def test_campaigns_too_long_to_read_at_once_do_not_stop_an_import(stranger, archive, monkeypatch):
    monkeypatch.setattr(json_stream, "LONGEST_VALUE", 200_000)
    content = json.loads(archive)
    campaigns = [{"comments": ["x" * 100_000]}] * 9
    page = text_of(upload(stranger, json.dumps({"campaigns": campaigns, "droids": content["droids"]}).encode()))
    assert "Imported 2 droids." in page
    assert "cut short" not in page


def test_a_second_import_adds_only_what_is_new(client, stranger, archive):
    assert "Imported 0 droids. You already had 2 droids" in text_of(upload(client, archive))
    upload(stranger, archive)
    assert "Imported 0 droids. You already had 2 droids" in text_of(upload(stranger, archive))
    edit(client, Droid.objects.get(name="Mule", owner__user__username="pilot").id, name="Later")
    assert "Imported 1 droid." in text_of(upload(stranger, download(client)))
    assert (Droid.objects.count(), Revision.objects.count(), Droid.objects.filter(name="Later").count()) == (4, 10, 2)


def test_a_cut_file_gives_its_whole_droids_and_a_whole_copy_the_rest(stranger, archive):
    page = text_of(upload(stranger, archive[: archive.rindex(b'"document"')]))
    assert "Imported 1 droid." in page
    assert "cut short" in page
    assert "Imported 1 droid. You already had 1 droid" in text_of(upload(stranger, archive))


def test_an_import_that_runs_out_of_time_says_how_to_go_on(stranger, archive, monkeypatch):
    monkeypatch.setattr(archive_import, "SECONDS", -1)
    assert "Import the same file again" in text_of(upload(stranger, archive))


def test_a_files_figures_are_not_believed_and_a_malformed_revision_is_named(client, archive):
    data = json.loads(archive)
    [mule] = [droid for droid in data["droids"] if droid["tags"]]
    mule["revisions"][0]["document"]["design"]["size"] = "vast"
    mule["revisions"][1]["result"]["totals"]["cost"] = 1
    page = text_of(upload(sign_up(Client(), "forger"), json.dumps(data).encode()))
    assert "Left out: 1 revision. Mule, revision 1:" in page
    revisions = Revision.objects.filter(droid__name="Mule", droid__owner__user__username="forger").order_by("number")
    assert [(each.number, each.started_from, each.result.cost) for each in revisions] == [(1, None, 1000), (2, 1, 700)]


GOOD = {"revision": 1, "saved": "2026-01-01T00:00:00Z", "document": {"system": "d20"}}


@pytest.mark.parametrize(
    "droid",
    [
        None,
        {"id": "a"},
        {"id": "a", "revisions": [7]},
        {"id": "a", "revisions": [GOOD], "tags": ["x" * 31]},
        {"id": "a", "revisions": [GOOD | {"reason": "\0"}]},
        {"id": "a", "revisions": [GOOD | {"reason": "\ud800"}]},
        {"id": "a", "revisions": [GOOD | {"saved": "0001-01-01T00:00:00+05:00"}]},
        {"id": "a", "revisions": [GOOD | {"document": {"system": "d20", "name": "\ud800"}}]},
        {"id": "a", "revisions": [GOOD | {"document": None}]},
    ],
)
def test_a_damaged_droid_is_reported_and_stores_nothing(client, droid):
    page = upload(client, json.dumps({"droids": [droid]}).encode())
    assert (page.status_code, page.redirect_chain, Droid.objects.count()) == (200, [], 0)
    assert "Imported 0 droids" in text_of(page)


def test_a_download_larger_than_other_requests_may_be_is_imported(stranger, archive):
    assert "Imported 2 droids." in text_of(upload(stranger, archive.replace(b"[", b"[" + b" " * 5_000_000, 1)))


def test_the_reader_gives_the_same_values_wherever_its_pieces_end(monkeypatch):
    value = {"a": [12345, 'x\\"]', {"b": None}, [], True], "é": 678}
    for piece in range(1, 12):
        monkeypatch.setattr(json_stream, "PIECE", piece)
        reader = json_stream.JsonReader(StringIO(json.dumps(value, indent=1)))
        read = {
            key: [reader.value() for _ in reader.items()] if key == "a" else reader.value() for key in reader.members()
        }
        assert read == value


def test_the_queries_of_a_download_and_a_deletion_do_not_grow_with_the_droids():
    counts = []
    for count in (2, 40):
        client = sign_up(Client(), f"keeper{count}")
        hoard(save_droid(client), count)
        with CaptureQueriesContext(connection) as queries:
            assert len(json.loads(download(client))["droids"]) == count
            client.post("/accounts/delete/", {"password": PASSWORD})
        counts.append(len(queries))
        assert not Droid.objects.exists()
    assert counts[0] == counts[1]
