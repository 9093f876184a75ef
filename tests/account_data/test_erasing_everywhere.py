"""After “Delete for good”, no table and no backup holds a word of the droid."""

import gzip
import json
import re
from importlib import import_module
from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from droidforge.garages import payments
from droidforge.garages.models import Listing
from droidforge.hosting.backups import write_backup
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import PASSWORD, Table, edit, newest, secret_link, sign_up
from tests.support.forms import Tab, save_droid, text_of
from tests.support.garages import new_garage
from tests.support.play import PlayPage
from tests.support.world import restore, stored

MARKER = "Quillwort"
DOCUMENT = {"system": "d20", "name": MARKER, "notes": MARKER, "design": {"weapons": [{"name": MARKER}]}}


@pytest.fixture(autouse=True)
def _database(django_db_blocker):
    """Commit every write, since a backup opens a transaction of its own."""
    with django_db_blocker.unblock():
        before = stored()
        yield
        restore(before)


def upload(client, document=DOCUMENT):
    return client.post("/import/", {"text": json.dumps(document)})["Location"]


def opened(rows):
    """Return the rows as text, with the sessions among them unpacked: Django compresses those."""
    text = str(rows)
    packed = re.findall(r"\.?[\w-]+:\w{6}:[\w-]{43}", text)
    return text + str([SessionStore().decode(each) for each in packed])


def places_with(word):
    texts = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            texts[table] = opened(cursor.fetchall())
    write_backup(backup := BytesIO())
    texts["backup"] = opened(gzip.decompress(backup.getvalue()).decode())
    return {place for place, text in texts.items() if word.lower() in text.lower()}


@pytest.mark.parametrize("whole_account", [False, True])
def test_a_droid_that_was_used_everywhere_leaves_nothing(whole_account):
    laptop, phone = sign_up(Client(), "pilot"), Client()
    phone.post("/accounts/login/", {"login": "pilot", "password": PASSWORD})
    upload(phone)
    address = upload(phone)
    assert places_with(MARKER) == {"django_session", "backup"}
    droid = Tab(phone, address).type({"name": f"{MARKER} II"}).save()
    edit(laptop, droid, notes=f"More of {MARKER}")
    laptop.post(f"/d/{droid}/tags/", {"tags": MARKER})
    PlayPage(laptop, droid).tap("damage", amount=1)
    garage = new_garage(laptop)
    payments.add_droid(garage, Droid.objects.get(id=droid))
    payments.settle(garage, Revision.objects.get(droid=droid, number=2), "paid")
    payments.take_back(garage, garage.entries.get())
    table = Table(laptop)
    Listing.objects.create(campaign_id=table.id, droid_id=droid, price=1, gm_note=MARKER)
    laptop.post(f"{table.url}droids/{droid}/bring-in/", {"base": 2})
    table.submit(laptop, droid, note=MARKER)
    upload(laptop, newest(laptop, droid)["document"])
    tables = {"sheets_revision", "sheets_tag", "campaigns_submission", "garages_purseentry", "garages_listing"}
    assert places_with(MARKER) > {"django_session", "backup", *tables}

    laptop.post("/accounts/delete/" if whole_account else f"/d/{droid}/erase/", {"password": PASSWORD})
    assert places_with(MARKER) == set()


def test_a_generated_droid_leaves_nothing(client):
    page = client.get("/generate/?system=android&count=1&seed=1").text
    digest = re.search(r'name="digest" value="(\w+)"', page)[1]
    client.post("/generate/save/", {"system": "android", "count": 1, "seed": 1, "digest": digest})
    droid = Droid.objects.get()
    serial = droid.name.split()[0]
    assert "backup" in places_with(serial)
    client.post(f"/d/{droid.id}/erase/")
    assert places_with(serial) == set()


def test_saving_and_erasing_one_import_leaves_another_waiting(client):
    other = upload(client, {"system": "d20", "name": "Ox"})
    client.post(f"/d/{Tab(client, upload(client)).save()}/erase/")
    assert Tab(client, other).state["name"] == "Ox"


@pytest.mark.parametrize("same_key", [True, False])
def test_upgrading_clears_the_imports_in_sessions(client, settings, same_key):
    bystander = sign_up(Client(), "gunner")
    untouched = Session.objects.get(pk=bystander.session.session_key).session_data
    upload(sign_up(client, "pilot"))
    upload(Client())
    key = settings.SECRET_KEY
    settings.SECRET_KEY = key if same_key else "the key of the site that restores a backup"
    import_module("droidforge.accounts.migrations.0005_imports_left_in_sessions").clear_imports(apps, None)
    settings.SECRET_KEY = key
    assert places_with(MARKER) == set()
    assert Session.objects.get(pk=bystander.session.session_key).session_data == untouched
    assert ("_auth_user_id" in client.session) == same_key


def test_the_deletion_page_lists_other_peoples_droids_as_staying(client):
    friend = Client()
    path, key = secret_link(friend.get(f"/d/{save_droid(friend, name='Borrowed')}/"), "edit-link")
    save_droid(sign_up(client, "pilot"), name="Mule")
    client.post(path, {"key": key})
    goes, _, stays = text_of(client.get("/accounts/delete/")).partition("What stays")
    assert [name in part for part in (goes, stays) for name in ("Mule", "Borrowed")] == [True, False, False, True]
