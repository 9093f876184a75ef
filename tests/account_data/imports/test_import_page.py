import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from droidforge.sheets.models import Droid
from rules.registry import SYSTEMS
from tests.support.droids import fullest, save, stored
from tests.support.forms import Markup, Tab, text_of

pytestmark = pytest.mark.django_db

MULE = {"system": "d20", "name": "Mulé", "design": {"size": "large"}}
PRETTY = json.dumps(MULE, indent=1, ensure_ascii=False)


def upload(client, content):
    return client.post("/import/", {"file": SimpleUploadedFile("mule.json", content)})


@pytest.mark.parametrize("slug", SYSTEMS)
def test_an_export_opens_in_the_builder_and_saves_with_the_same_result(client, stranger, slug):
    first = save(client, **fullest(slug).as_json())
    tab = Tab(stranger, upload(stranger, client.get(f"/api/v1/droids/{first}/export/json").content).url)
    assert Droid.objects.count() == 1
    second = tab.save()
    assert stored(client, second) == stored(client, first) | {"id": second}


@pytest.mark.parametrize(
    "text", [PRETTY, "\ufeff" + PRETTY, PRETTY.replace("\n", "\r\n"), json.dumps(dict(reversed(MULE.items())))]
)
def test_a_bom_crlf_or_key_order_changes_nothing(client, text):
    for answer in (upload(client, text.encode()), client.post("/import/", {"text": text})):
        tab = Tab(client, answer.url)
        assert (tab.state["name"], tab.cost) == ("Mulé", 1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "choose a file, or paste its text"),
        ('\n\n{"system": "d20",\n"name": }', "not valid JSON at line 4, column 9"),
        ('{"format": 2, "system": "d20", "novel": 1}', "format is newer than format 1"),
        ('{"design": {}}', "system is required"),
        ('{"system": "d20", "design": {"size": "</textarea>"}}', "design.size must be one of fine,"),
        ('{"system": "d20", "name": "\\u0000"}', "name must not contain a NUL"),
        ('{"system": "d20", "name": "\\ud800"}', "name must be valid Unicode"),
    ],
)
def test_a_broken_document_names_the_cause_and_stays_in_the_box(client, text, cause):
    page = client.post("/import/", {"text": text})
    assert cause in text_of(page)
    assert Markup(page.text).fields["text"] == [text.replace("\n", "\r\n")]


def test_text_from_a_chats_code_block_is_read(client):
    assert Tab(client, client.post("/import/", {"text": f"```json\r\n{PRETTY}\r\n```\r\n"}).url).cost == 1000


def test_a_broken_file_is_named(client):
    assert "mule.json could not be imported. The document is empty" in text_of(upload(client, b""))
    assert "mule.json could not be imported. The document is not UTF-8" in text_of(
        upload(client, PRETTY.encode("cp1252"))
    )


def test_a_file_past_the_limit_is_refused(client):
    assert upload(client, b" " * 1024 * 1025).status_code == 413


def test_each_import_keeps_its_own_address_in_its_own_browser(client, stranger):
    first, second = (client.post("/import/", {"text": json.dumps(MULE | {"name": name})}).url for name in "AB")
    assert [Tab(client, address).state["name"] for address in (first, second, first)] == ["A", "B", "A"]
    assert "Import the file again" in text_of(stranger.get(first, follow=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"name": "shop", "version": 2}', "The text lacks"),
        (b"12", "The text lacks"),
        (b'<?xml version="1.0"?>\n<Character/>', "The text lacks"),
        (b"%PDF-1.7\n\xe2\xe3", "is a picture or a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is a picture or a PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "is a picture or a PDF"),
        (b"PK\x03\x04\x14\0\xff", "is not text"),
        ("Medium droid".encode("utf-16"), "is not UTF-8 text"),
        ("Medium droid".encode("utf-16-le"), "is not UTF-8 text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_droid_gets_a_plain_message(client, content, cause):
    page = text_of(upload(client, content))
    assert cause in page
    assert "not valid JSON" not in page
