import json
from pathlib import Path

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
        ("[]", "is a JSON list, which cannot be imported"),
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
    ("content", "name"),
    [
        ((Path(__file__).parents[1] / "exports/ffg/adversary.json").read_bytes(), "a file for Star Wars Adversaries"),
        (b'{"name": "shop", "version": 2}', "JSON of some other kind"),
        (b"12", "JSON of some other kind"),
        (json.dumps([MULE, MULE]).encode(), "a JSON list of droids, and not one droid"),
        (b'<?xml version="1.0"?>\n<Character/>', "XML"),
        ("<!DOCTYPE html><p>".encode("utf-16"), "a web page (HTML)"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a JPEG picture"),
        (b"PK\x03\x04\x14\0\xff", "a ZIP archive or an office file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_in_another_format_is_named(client, content, name):
    page = text_of(upload(client, content))
    assert f"The document is {name}, which cannot be imported." in page
    assert "not valid JSON" not in page


def test_each_other_export_is_named(client):
    droid = save(client, "ffg", name="3B6 Mule")
    names = {
        "text": "plain text",
        "markdown": "Markdown",
        "discord": "Markdown",
        "bbcode": "BBCode",
        "csv": "a table (CSV)",
        "adversaries": "a file for Star Wars Adversaries",
        "foundry": "a file for Foundry VTT",
    }
    for slug, name in names.items():
        content = client.get(f"/api/v1/droids/{droid}/export/{slug}").content
        assert f"is {name}, which cannot" in text_of(upload(client, content))
