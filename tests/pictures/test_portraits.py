import gzip
import json
from base64 import b64decode
from datetime import timedelta
from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from droidforge.account_data.deletion import erase_droids
from droidforge.hosting import backups
from droidforge.limits.quota import WriteMeter
from droidforge.pictures.models import Portrait
from droidforge.pictures.portraits.changes import erase_expired_portraits, set_portrait
from droidforge.pictures.portraits.images import Jpegs
from droidforge.sheets.models import Droid
from tests.support.campaigns import Table, sign_up
from tests.support.droids import save
from tests.support.encounters import new_encounter
from tests.support.forms import Tab, text_of
from tests.support.party import pay, start_garage
from tests.support.portraits import (
    BLUE,
    GREEN,
    RED,
    File,
    addresses_in,
    colour_at,
    encoded,
    is_near,
    plain,
    shows,
    upload,
)
from tests.support.shop import open_offer, put_on_sale


@pytest.fixture
def droid(client):
    droid = save(client, name="Mule")
    assert upload(client, droid).status_code == 302
    return droid


@pytest.fixture
def table():
    return Table(sign_up(Client(), "referee"))


def key_of(droid):
    return Droid.objects.get(id=droid).portrait_key


def test_a_new_portrait_shows_everywhere_and_makes_no_revision(client, droid):
    pages = [f"/d/{droid}/", f"/d/{droid}/r/1/", f"/d/{droid}/play/", f"/cards/?d={droid}", "/droids/"]
    assert [page for page in pages if not shows(client, page, RED)] == []
    old = addresses_in(client.get(pages[0]))[0]
    upload(client, droid, plain(GREEN))
    assert [page for page in pages if not shows(client, page, GREEN)] == []
    assert client.get(old).status_code == 404
    for name, size in (("picture", (1200, 630)), ("token", (400, 400))):
        png = Client().get(f"/d/{droid}/{name}.png").content
        assert Image.open(BytesIO(png)).size == size
        assert is_near(colour_at(png), GREEN)
    assert Droid.objects.get().newest == 1


def test_a_refused_file_leaves_the_portrait(client, droid):
    reply = upload(client, droid, b"words")
    assert (reply.status_code, "not a JPEG" in text_of(reply)) == (422, True)
    assert "Choose a picture first" in text_of(client.post(f"/d/{droid}/portrait/"))
    assert "larger than 20 MB" in text_of(upload(client, droid, plain().ljust(20_000_001)))
    assert upload(client, droid, plain().ljust(20_100_000)).status_code == 413
    assert shows(client, f"/d/{droid}/", RED)
    assert upload(client, droid, plain(BLUE).ljust(20_000_000)).status_code == 302


def test_removing_can_be_undone_for_a_day(client, droid):
    page, fields = f"/d/{droid}/portrait/", {"key": key_of(droid)}
    client.post(f"{page}remove/", fields)
    erase_expired_portraits()
    assert addresses_in(client.get(f"/d/{droid}/")) == []
    client.post(f"{page}restore/", fields)
    assert shows(client, f"/d/{droid}/", RED)
    client.post(f"{page}remove/", fields)
    Portrait.objects.update(removed=timezone.now() - timedelta(hours=25))
    assert "no longer kept" in text_of(client.post(f"{page}restore/", fields, follow=True))
    erase_expired_portraits()
    assert not Portrait.objects.exists()


def test_an_old_tab_does_not_remove_a_newer_portrait(client, droid):
    fields = {"key": key_of(droid)}
    upload(client, droid, plain(GREEN))
    upload(client, droid, plain(BLUE))
    assert "Nothing was removed" in text_of(client.post(f"/d/{droid}/portrait/remove/", fields, follow=True))
    assert shows(client, f"/d/{droid}/", BLUE)
    assert Portrait.objects.count() == 2


def test_each_kind_of_copy_has_a_portrait_of_its_own(client, droid):
    client.post(f"/d/{droid}/duplicate/", {"nonce": "once"})
    Tab(Client(), f"/build/d20/?copy={droid}").save()
    Tab(client, f"/d/{droid}/edit/").save("copy")
    erase_droids(Droid.objects.filter(id=droid))
    assert [shows(client, each.get_absolute_url(), RED) for each in Droid.objects.all()] == [True] * 3


def test_the_bin_hides_it_and_erasing_deletes_it_even_from_a_gms_record(client, table):
    droid = table.build(table.join(client, "Pilot"))
    upload(client, droid)
    review = table.submit(client, droid)
    assert shows(table.gm, review, RED)
    address = addresses_in(client.get(f"/d/{droid}/"))[0]
    client.post(f"/d/{droid}/delete/")
    assert client.get(address).status_code == 404
    erase_droids(Droid.objects.all())
    assert (Portrait.objects.count(), key_of(droid)) == (0, "")


@pytest.mark.parametrize("sight", ["hidden", "name", "figures"])
def test_a_board_shows_it_only_with_the_figures_and_never_the_droids_id(client, table, sight):
    table.join(client, "Pilot")
    droid, board = save(table.gm, name="Lurker"), new_encounter(table.gm, campaign=table.id)
    board.add_droids({droid: 1}, sight=sight)
    board.tap("show", on="true")
    seen = board.seen
    upload(table.gm, droid)
    assert addresses_in(board.poll(seen))
    page = client.get(board.url)
    assert (page.status_code, droid in page.text) == (200, False)
    assert shows(client, board.url, RED) == (key_of(droid) in page.text) == (sight == "figures")


def test_it_goes_from_the_shop_to_the_buyers_garage(client, table):
    droid = save(table.gm, name="Stock")
    upload(table.gm, droid)
    start_garage(table, table.join(client, "Pilot"))
    pay(table, 500)
    listing = put_on_sale(table, droid, 100)
    assert shows(client, listing.get_absolute_url(), RED)
    open_offer(client, listing)()
    bought = Droid.objects.get(deleted=None)
    assert bought.id != droid
    assert shows(client, bought.garage_droid.garage.get_absolute_url(), RED)


def test_it_follows_a_guest_into_an_account_its_download_and_an_import(client, droid):
    sign_up(client, "pilot")
    data = json.loads(client.get("/accounts/download/").getvalue())
    assert is_near(colour_at(b64decode(data["droids"][0]["portrait"])), RED)
    data["droids"].append(data["droids"][0] | {"id": "other", "portrait": "bm8gcGljdHVyZQ=="})
    other = Client()
    for _ in range(2):
        reply = other.post("/import/", {"file": File(json.dumps(data).encode())}, follow=True)
        assert "Mule: Its portrait could not be read." in text_of(reply)
    assert (Droid.objects.count(), Portrait.objects.count()) == (3, 2)
    assert shows(other, "/droids/", RED)


def test_a_backup_holds_its_bytes(droid, monkeypatch):
    # The test's own transaction is the snapshot.
    monkeypatch.setattr(backups, "_snapshot", backups.transaction.atomic)
    file = BytesIO()
    backups.write_backup(file)
    lines = [json.loads(line) for line in gzip.decompress(file.getvalue()).splitlines()]
    at = next(index for index, line in enumerate(lines) if "pictures.portrait" in str(line)[:40])
    row = dict(zip(lines[at]["columns"], lines[at + 1], strict=True))
    assert bytes(Portrait._meta.get_field("large").to_python(row["large"])) == bytes(Portrait.objects.get().large)


def test_the_quota_counts_its_bytes(droid):
    meter = WriteMeter(room=10**6)
    with connection.execute_wrapper(meter):
        set_portrait(droid, Jpegs(bytes(50_000), bytes(5_000)))
    assert 55_000 < meter.sent < 55_500


def test_portraits_add_no_query_to_a_page(client, table):
    droids = [table.build(table.join(client, "Pilot") if index == 0 else client) for index in range(2)]
    pages = ["/droids/", f"/d/{droids[0]}/", f"/cards/?d={droids[0]}&d={droids[1]}", f"/c/{table.id}/"]

    def count(page):
        client.get(page)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page).status_code == 200
        return len(queries)

    before = [count(page) for page in pages]
    for droid in droids:
        upload(client, droid, encoded(Image.new("RGB", (9, 9), RED), "PNG"))
    assert [count(page) for page in pages] == before
    assert shows(client, pages[-1], RED)


def test_the_operator_can_delete_a_portrait(droid):
    operator = Client()
    operator.force_login(User.objects.create_superuser("operator"))
    assert operator.get("/admin/sheets/droid/").context["cl"].result_list[0].size > len(plain())
    operator.post("/admin/sheets/droid/", {"action": "delete_portraits", "_selected_action": droid})
    assert (Portrait.objects.count(), key_of(droid)) == (0, "")
