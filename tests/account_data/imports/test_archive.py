"""Downloading an account, and importing the download."""

import gzip
import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import count, islice
from pathlib import Path
from threading import BoundedSemaphore

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.account_data import deletion, json_stream, merging
from droidforge.account_data import download as downloading
from droidforge.account_data.imports import droids as archive_droids
from droidforge.account_data.imports import jobs
from droidforge.account_data.imports.jobs import import_steps
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.accounts.models import Owner
from droidforge.campaigns.members import rescue
from droidforge.campaigns.models import Member
from droidforge.encounters.models import Combatant, Encounter
from droidforge.housekeeping import remove_expired
from droidforge.play.models import Event, Unit
from droidforge.sheets.models import Droid, Revision
from rules.registry import parse
from rules.schema.validation import TooLargeError
from tests.support.campaigns import PASSWORD, Table, edit, secret_link, sign_in, sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import save_droid, text_of
from tests.support.hoard import hoard

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def within_the_request(monkeypatch):
    """The background's thread could not see into a test's transaction. test_long_imports.py has a real server."""
    monkeypatch.setattr(jobs, "REQUEST_STEPS", 10**9)
    monkeypatch.setattr(jobs, "REQUEST_BYTES", 10**9)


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
    monkeypatch.setattr(archive_droids, "BATCH", 2)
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
        resaved(indent=2, sort_keys=True),
        gzip.compress,
    ],
    ids=["as it came", "BOM and CRLF", "sorted and indented", "compressed"],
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
    campaigns = [{"comments": ["x" * 100_000] * 9}] * 2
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


def counts():
    return [model.objects.count() for model in (Droid, Revision, Unit, Event, Encounter, Combatant)]


@pytest.fixture
def everything(client, archive):
    """The download of a deleted account that also had play and an encounter."""
    board = new_encounter(client)
    board.add_droids({Droid.objects.get(name="Mule").id: 2}, themselves="yes")
    board.add_names("Pilot")
    board.tap("damage", *board.ids, amount=3)
    content = download(client)
    assert counts() == EVERYTHING
    client.post("/accounts/delete/", {"password": PASSWORD})
    return content


EVERYTHING = [2, 4, 3, 3, 1, 3]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_wherever_a_file_is_cut_a_whole_copy_adds_the_rest(stranger, everything, packed, monkeypatch):
    monkeypatch.setattr(json_stream, "PIECE", 500)
    content = packed(everything)
    for tenths in range(2, 10):
        page = text_of(upload(stranger, content[: len(content) * tenths // 10]))
        assert "cut short" in page or "could not be imported" in page
    upload(stranger, content)
    assert counts() == EVERYTHING


def test_importing_as_a_guest_and_again_after_each_merger_doubles_nothing(stranger, everything):
    upload(stranger, everything)
    assert "You already had 2 droids" in text_of(upload(sign_up(stranger, "first"), everything))
    second = sign_up(Client(), "second")
    upload(second, b'{"droids": []}')
    merging.merge(Owner.objects.get(user__username="first"), Owner.objects.get(user__username="second"))
    assert "Imported 0 droids. You already had 2 droids" in text_of(upload(second, everything))
    assert counts() == EVERYTHING


def test_an_account_that_adopts_a_guest_with_the_same_import_gets_no_third_copy(stranger, everything):
    upload(sign_up(Client(), "first"), everything)
    upload(stranger, everything)
    sign_in(stranger, "first")
    stranger.post("/accounts/adopt/")
    assert "You already had 2 droids" in text_of(upload(stranger, everything))
    assert counts() == [2 * each for each in EVERYTHING]


@pytest.mark.exhaustive
@pytest.mark.parametrize("then", ["signs up", "is interrupted"])
def test_an_import_comes_out_whole_whatever_happens_between_two_steps(everything, then):
    for done in count():
        guest, account = Owner.objects.create(), Owner.objects.create()
        run = ArchiveImport(guest, "token", BytesIO(everything))
        steps = import_steps(run)
        taken = len(list(islice(steps, done)))
        merging.merge(Owner.objects.get(pk=guest.pk), account)
        list(steps if then == "signs up" else import_steps(ArchiveImport(account, "token", BytesIO(everything))))
        assert counts() == EVERYTHING
        assert (account.droids.count(), account.encounters.count()) == (2, 1)
        assert [unit.state["damage"] for unit in Unit.objects.all()] == [3, 3, 3]
        deletion.erase_owner(account)
        if taken < done:
            break
    assert done > 10


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        (lambda data: data["droids"].insert(0, {"id": None, "revisions": [GOOD]}), [0, 0, 0, 0, 0, 0]),
        (lambda data: data["droids"].insert(0, {"id": "a", "revisions": [{}]}), [0, 0, 0, 0, 0, 0]),
        (lambda data: data["encounters"].insert(0, {"name": "Bad", "units": [{}]}), [0, 0, 0, 0, 0, 0]),
        (lambda data: data["encounters"][0]["units"][1].update(sight="all"), [0, 0, 1, 1, 0, 1]),
        (lambda data: data["play"][0]["events"][0].update(role="king"), [0, 0, 0, 1, 0, 0]),
    ],
)
def test_a_part_that_cannot_be_read_does_not_stop_the_rest(stranger, everything, damage, lost):
    data = json.loads(everything)
    damage(data)
    assert "Left out: 1 part." in text_of(upload(stranger, json.dumps(data).encode()))
    assert counts() == [whole - part for whole, part in zip(EVERYTHING, lost, strict=True)]


@pytest.mark.slow
def test_a_droid_with_a_long_history_comes_back_with_all_that_follows_it(stranger, everything):
    data = json.loads(everything)
    wordy = {"system": "android", "notes": "n" * 10_000}
    history = [GOOD | {"revision": number + 1, "document": wordy} for number in range(2100)]
    data["droids"].insert(0, {"id": "long", "revisions": history})
    assert "Imported 3 droids and 1 encounter." in text_of(upload(stranger, json.dumps(data).encode()))
    assert counts() == [3, 2104, *EVERYTHING[2:]]


def test_a_design_that_only_an_earlier_release_allowed_comes_back(stranger, monkeypatch):
    monkeypatch.setattr("rules.schema.validation.MAX_DOCUMENT_BYTES", 10)
    with pytest.raises(TooLargeError):
        parse(GOOD["document"])
    content = json.dumps({"droids": [{"id": "a", "revisions": [GOOD]}]}).encode()
    monkeypatch.setattr("droidforge.account_data.imports.archive.LONGEST_OLD_DOCUMENT", 10)
    assert "Left out: 1 part." in text_of(upload(stranger, content))
    monkeypatch.setattr("droidforge.account_data.imports.archive.LONGEST_OLD_DOCUMENT", 100)
    assert "Imported 1 droid." in text_of(upload(stranger, content))


def test_a_droid_that_was_erased_but_for_a_gms_record_comes_back(stranger, archive):
    upload(stranger, archive)
    Droid.objects.filter(name="Mule", owner__user=None).update(erased=True, owner=None)
    assert "Imported 1 droid. You already had 1 droid" in text_of(upload(stranger, archive))


def test_a_co_gm_s_own_download_gives_no_copy_of_another_gm_s_encounter(client):
    table = Table(sign_up(client, "referee"))
    deputy = table.join(sign_up(Client(), "deputy"), "Deputy")
    table.change_member("Deputy", "promote")
    new_encounter(client, campaign=table.id)
    content = download(deputy)
    upload(deputy, content)
    assert (len(json.loads(content)["encounters"]), Encounter.objects.count()) == (1, 1)


def test_an_imported_encounter_that_other_gms_have_kept_comes_back_once(stranger, everything):
    table = Table(sign_up(Client(), "referee"))
    upload(table.join(sign_up(stranger, "deputy"), "Deputy"), everything)
    table.change_member("Deputy", "promote")
    stranger.post(f"/e/{Encounter.objects.get().id}/settings/", {"name": "Kept", "campaign": table.id})
    table.change_member("Deputy", "remove")
    for _ in range(2):
        upload(stranger, everything)
    names = [[each["name"] for each in json.loads(download(gm))["encounters"]] for gm in (table.gm, stranger)]
    assert names == [["Kept"], ["Ambush"]]


def test_an_import_cannot_change_a_droid_that_a_rescue_link_has_moved(client, stranger, archive):
    upload(stranger, archive)
    moved = Droid.objects.get(name="Mule", owner__user=None)
    table = Table(client)
    table.join(stranger, "Pilot").post(f"{table.url}droids/{moved.id}/bring-in/")
    gm, pilot = (Member.objects.get(is_gm=is_gm) for is_gm in (True, False))
    rescuer = Owner.objects.create()
    rescue.use_key(gm.campaign, rescue.make_key(gm, pilot, "gm"), rescuer, "new")
    edit(client, Droid.objects.get(name="Mule", owner__user__username="pilot").id, name="Later")
    upload(stranger, download(client))
    assert list(rescuer.droids.values_list("name", "newest")) == [("Mule", 3)]
    assert pilot.owner.droids.get(name="Later").newest == 4


@pytest.mark.parametrize("gap", [[0], [1], [0, 1]])
def test_a_revision_that_an_earlier_import_left_out_does_not_become_the_newest(stranger, archive, gap):
    data = json.loads(archive)
    revisions = next(droid for droid in data["droids"] if droid["tags"])["revisions"]
    revisions[2]["document"]["name"] = "Newest"
    whole = json.dumps(data).encode()
    for place in gap:
        revisions[place]["document"] = None
    upload(stranger, json.dumps(data).encode())
    assert "Later ones were imported before" in text_of(upload(stranger, whole))
    assert set(Droid.objects.filter(owner__user=None).values_list("name", flat=True)) == {"Newest", "Ёж"}


def test_a_download_too_large_to_upload_comes_compressed(client, stranger, archive, monkeypatch):
    monkeypatch.setattr(downloading, "LARGEST_PLAIN", len(archive) - 1)
    reply = client.get("/accounts/download/", headers={"Accept-Encoding": "gzip"})
    content = reply.getvalue()
    assert ("droidforge-data.json.gz" in reply["Content-Disposition"], gzip.decompress(content)) == (True, archive)
    assert "Imported 2 droids." in text_of(upload(stranger, content))


def test_a_download_is_put_off_while_others_have_half_of_the_threads(client, archive, monkeypatch):
    statuses, write = [], downloading._write_data

    def write_while_another_is_asked_for(owner, file):
        statuses.append(client.get("/accounts/download/").status_code)
        write(owner, file)

    with monkeypatch.context() as patch:
        patch.setattr(downloading, "_write_data", write_while_another_is_asked_for)
        assert client.get("/accounts/download/").status_code == 200
    assert statuses == [503, 200]
    assert client.get("/accounts/download/").status_code == 200


def test_a_download_that_fails_midway_is_an_error_and_no_file(client, archive, monkeypatch):
    monkeypatch.setattr("droidforge.sheets.owner_data._revision", lambda revision: 1 / 0)
    client.raise_request_exception = False
    reply = client.get("/accounts/download/")
    assert (reply.status_code, "Content-Disposition" in reply) == (500, False)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT name FROM pg_cursors")
            assert cursor.fetchall() == []


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_earlier_releases_download_is_imported_whole(client, release):
    content = gzip.decompress((Path(__file__).parents[2] / "cases" / f"download-{release}.json.gz").read_bytes())
    assert upload(sign_up(client, "again"), content).redirect_chain == [("/droids/", 302)]

    def summary(data):
        histories = [[each["document"]["name"] for each in droid["revisions"]] for droid in data["droids"]]
        fights = [[unit["name"] for unit in fight["units"]] for fight in data.get("encounters", [])]
        return (
            sorted(histories),
            fights,
            [(len(unit["events"]), unit["state"]["damage"]) for unit in data.get("play", [])],
        )

    before = summary(json.loads(content))
    assert summary(json.loads(download(client))) == before
    assert all(before) if release == "1.1.0" else before[0]


def test_a_files_figures_are_not_believed_and_a_malformed_revision_is_named(client, archive):
    data = json.loads(archive)
    [mule] = [droid for droid in data["droids"] if droid["tags"]]
    mule["revisions"][0]["document"]["design"]["size"] = "vast"
    mule["revisions"][1]["result"]["totals"]["cost"] = 1
    page = text_of(upload(sign_up(Client(), "forger"), json.dumps(data).encode()))
    assert "Left out: 1 part. Mule, revision 1:" in page
    revisions = Revision.objects.filter(droid__name="Mule", droid__owner__user__username="forger").order_by("number")
    assert [(each.number, each.started_from, each.result.cost) for each in revisions] == [(1, None, 1000), (2, 1, 700)]


GOOD = {"revision": 1, "saved": "2026-01-01T00:00:00Z", "document": {"system": "d20"}}


@pytest.mark.parametrize(
    "droid",
    [
        None,
        {"id": "a"},
        {"id": "a", "revisions": [7]},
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
    value = {"a": [12345, 2**70, 0.1, 'x\\"]', {"b": None}, [], True], "é": 678}
    for piece in range(1, 12):
        monkeypatch.setattr(json_stream, "PIECE", piece)
        reader = json_stream.JsonReader(BytesIO(json.dumps(value, indent=1, ensure_ascii=False).encode()))
        read = {
            key: [reader.value() for _ in reader.items()] if key == "a" else reader.value() for key in reader.members()
        }
        assert read == value


def test_the_queries_of_a_download_and_a_deletion_do_not_grow_with_the_droids():
    made = []
    for droids in (2, 40):
        client = sign_up(Client(), f"keeper{droids}")
        hoard(save_droid(client), droids)
        with CaptureQueriesContext(connection) as queries:
            assert len(json.loads(download(client))["droids"]) == droids
            client.post("/accounts/delete/", {"password": PASSWORD})
        made.append(len(queries))
        assert not Droid.objects.exists()
    assert made[0] == made[1]


def test_an_import_whose_worker_has_gone_says_how_to_go_on(client, archive):
    Owner.objects.get().imports.create(outcome_json={"imported": 7}, updated=datetime.now(UTC) - timedelta(minutes=2))
    page = client.get("/import/")
    assert "Imported 7 droids." in text_of(page)
    assert "Import the same file again" in text_of(page)
    assert "<progress" not in page.text


def test_an_import_s_outcome_is_removed_after_a_day():
    owner = Owner.objects.create()
    for hours in (23, 25):
        owner.imports.create(id=str(hours), outcome_json={}, updated=datetime.now(UTC) - timedelta(hours=hours))
    remove_expired()
    assert [row.id for row in owner.imports.all()] == ["23"]


def test_a_worker_that_is_full_of_imports_refuses_another(stranger, archive, monkeypatch):
    monkeypatch.setattr(jobs, "_places", BoundedSemaphore(0))
    reply = upload(stranger, archive)
    assert (reply.status_code, Droid.objects.count()) == (503, 2)
    assert "busy with other imports" in reply.text


@pytest.mark.parametrize("padding", [0, 2_000_000])
def test_a_download_saved_again_as_utf_16_is_told_how_to_mend_it(stranger, archive, padding):
    assert "save it again as UTF-8" in text_of(upload(stranger, (archive.decode() + " " * padding).encode("utf-16")))


@pytest.mark.parametrize(
    "fault",
    [
        b"oops",
        b" " * json_stream.PIECE + b'"\xff"',
        b"9" * 5000,
        b"1e" + b"9" * 30,
        b"[" * 600 + b"]" * 600,
        b'"%s"' % (b"x" * 400_000),
        b"[" + b"1," * 200_000 + b"1]",
        b"",
    ],
    ids=["not JSON", "not UTF-8", "long number", "huge number", "deep", "long text", "long list", "missing"],
)
def test_the_reader_gives_all_that_comes_before_a_fault(fault, monkeypatch):
    monkeypatch.setattr(json_stream, "LONGEST_VALUE", 200_000)
    reader, read = json_stream.JsonReader(BytesIO(b'[1, {"a": 2}, ' + fault + b"]")), []
    with pytest.raises(json_stream.DamagedError):
        read.extend(reader.value() for _ in reader.items())
    assert read == [1, {"a": 2}]
