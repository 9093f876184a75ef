import gzip
import json
import os

import pytest
import segno
from django.test import Client
from django.utils import timezone

from droidforge.host_page import keys

pytestmark = pytest.mark.django_db


@pytest.fixture
def key(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv(keys.VARIABLE, "")
    return keys.new_key()


def post(address, key):
    return Client(enforce_csrf_checks=True).post(address, {"key": key}, headers={"HX-Request": "true"})


@pytest.mark.parametrize("address", ["/host/", "/host/backup/"])
def test_only_this_starts_key_opens_it_even_for_an_admin_on_this_computer(key, address, admin_client, tmp_path):
    latest = keys.new_key()
    for wrong in (key, "", latest[:-1], "é", os.environ[keys.VARIABLE]):
        assert admin_client.post(address, {"key": wrong}, REMOTE_ADDR="127.0.0.1").status_code == 403
    keys.forget_key()
    assert [post(address, each).status_code for each in (latest, "")] == [403, 403]
    assert list(tmp_path.iterdir()) == []


def test_the_page_shows_the_data_only_for_the_key_and_never_repeats_it(key, client):
    assert "Your data" not in client.get("/host/", {"key": key}).text
    opened = post("/host/", key)
    assert "Your data" in opened.text
    assert key not in opened.text
    assert "no-store" in opened["Cache-Control"]


@pytest.mark.parametrize(
    ("url", "words", "has_code"),
    [
        ("http://127.0.0.1:8000", "only on this computer", False),
        ("http://localhost:8000", "only on this computer", False),
        ("http://192.168.1.20:8000", "Phones on this Wi-Fi", True),
        ("https://droids.example.org", "from anywhere", True),
    ],
)
def test_it_says_who_can_reach_the_address_and_draws_it_for_phones(key, settings, url, words, has_code):
    settings.SITE_URL = url
    page = post("/host/", key).text
    drawn = segno.make(f"{url}/").svg_inline(light="#fff").rpartition("<path")[2]
    assert (f"{url}/" in page, words in page, drawn in page) == (True, True, has_code)


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_site_and_a_second_press_leaves_one_file(key, tmp_path, django_user_model, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    django_user_model.objects.create(username="quartermaster")
    assert "no backup here yet" in post("/host/", key).text
    for _ in range(2):
        assert "The backup is written" in post("/host/backup/", key).text
    [backup] = (tmp_path / "backups").iterdir()
    lines = gzip.decompress(backup.read_bytes()).decode().splitlines()
    assert any("quartermaster" in line for line in lines)
    assert json.loads(lines[-1])["rows"] >= 1
    assert str(backup) in post("/host/", key).text


def test_a_backup_that_cannot_be_written_says_so(key, tmp_path):
    (tmp_path / "backups").write_text("in the way")
    answer = post("/host/backup/", key).text
    assert "No backup was written" in answer
    assert "The backup is written" not in answer
