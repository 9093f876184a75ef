"""Stat blocks by the API, the command and the Import page. `samples/expected.json` holds what each one prints."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from droidforge.sheets.models import Droid
from rules.reading.droids import read_droids, readable_systems
from rules.reading.markup import clean
from rules.registry import SYSTEMS
from tests.support.forms import Markup, Tab, text_of
from tests.support.reading import droids_in

pytestmark = pytest.mark.django_db

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
BLOCK, LIST = ((SAMPLES / name).read_text("utf-8") for name in ("saga-book.md", "adversaries-list.json"))


def read(client, text, **more):
    return client.post("/api/v1/read", {"text": text, **more}, "application/json")


def only(found, wanted):
    """Cut `found` down to the keys that `wanted` has, at any depth."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: only(found.get(key), part) for key, part in wanted.items()}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return [only(*pair) for pair in zip(found, wanted, strict=True)]
    return found


@pytest.mark.parametrize("sample", EXPECTED, ids=lambda sample: sample["file"])
def test_each_sample_gives_what_it_prints(client, sample):
    reply = read(client, (SAMPLES / sample["file"]).read_bytes().decode())
    if "refused" in sample:
        assert reply.status_code == 422
        assert all(name in reply.json()["detail"].lower() for name in re.split(", | and ", sample["refused"]))
        return
    for droid, printed in zip(reply.json()["droids"], sample["droids"], strict=True):
        document = droid["document"]
        result = client.post("/api/v1/evaluate", document, "application/json").json()
        assert only({"name": document["name"], "totals": result["totals"]}, printed) == printed
        assert document["system"] == sample["system"]
        assert result["legal"] and not result["choices_left"]
        assert document["stock"]["design"] == document["design"]
        assert all(line in document["notes"] for line in droid["unread"])
    assert not Droid.objects.exists()


@pytest.mark.parametrize("system", readable_systems(), ids=lambda system: system.slug)
def test_the_lines_offered_to_type_over_can_be_read(system):
    assert [droid.document.system for droid in droids_in(system.reader.example)] == [system.slug]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({}, "text", "is required"),
        ({"text": " "}, "text", "is empty"),
        ({"text": "A nice droid."}, "text", "lacks a droid’s ability scores"),
        ({"text": BLOCK, "system": "android"}, "system", "must be one of d20, ffg or drone"),
        ({"text": BLOCK, "system": "ffg"}, "text", "lacks"),
        ({"text": BLOCK, "game": "ffg"}, "body", "no keys but text and system"),
        ({"text": json.dumps(json.loads(LIST)[:1] * 501)}, "text", "501 droids, and the limit is 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(client, body, field, cause):
    reply = client.post("/api/v1/read", body, "application/json")
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    assert cause in reply.json()["detail"]


def test_the_preview_shows_differences_and_unread_lines_and_opens_the_builder(client):
    text = "<script>It hums.</script>\n\n" + BLOCK.replace("Will 23", "Will 43") + "\n\nMood: gloomy & damp"
    [droid] = read(client, text).json()["droids"]
    page = client.post("/import/", {"text": text})
    will = next(each for each in droid["differences"] if each["printed"] == 43)
    assert f"{will['figure']} 43 {will['ours']}" in text_of(page)
    assert "<li><bdi>Mood: gloomy &amp; damp</bdi></li>" in page.text
    assert "<script>It" not in page.text
    tab = Tab(client, client.post("/import/", {"text": text, "open": 1}).url)
    assert (tab.cost, Droid.objects.count()) == (19400, 0)
    assert "Mood: gloomy" in tab.state["notes"]


def test_a_list_is_saved_once_or_one_of_it_opened(client):
    names = [row["name"] for row in json.loads(LIST)]
    page = client.post("/import/", {"file": SimpleUploadedFile("list.json", LIST.encode())})
    assert f"Save all {len(names)}" in text_of(page)
    text = Markup(page.text).fields["text"][0]
    assert Tab(client, client.post("/import/", {"text": text, "open": 2}).url).state["name"] == names[1]
    for _ in range(2):
        assert f"Saved {len(names)} droids." in text_of(client.post("/import/save/", {"text": text}, follow=True))
    assert sorted(Droid.objects.values_list("name", flat=True)) == sorted(names)


def test_a_bad_entry_is_named_and_the_others_come_in(client):
    rows = json.loads(LIST)
    text = json.dumps([{"name": "Husk & co", "characteristics": rows[0]["characteristics"]}, *rows])
    reply = read(client, text).json()
    assert (len(reply["droids"]), reply["left_out"]) == (len(rows), ["The text lacks soak and wounds for Husk & co."])
    assert "lacks soak and wounds for Husk &amp; co." in client.post("/import/", {"text": text}).text
    assert Tab(client, client.post("/import/", {"text": text, "open": 1}).url).state["name"] == rows[0]["name"]
    assert "Left out 1 droid" in text_of(client.post("/import/save/", {"text": text}, follow=True))
    assert Droid.objects.count() == len(rows)


@pytest.mark.parametrize("name", ["saga-book.md", "d20-plain.md"])
def test_a_block_that_lacks_a_score_does_not_stop_the_next(name):
    whole = (SAMPLES / name).read_text("utf-8")
    [droid], [reason] = read_droids(re.sub(r"Wis\W+\d+", "", whole) + f"\n\n{whole}")
    assert droid.document.design == droids_in(whole)[0].document.design
    assert "Wis" in reason


def test_a_file_that_lacks_figures_stays_in_the_box_with_lines_to_type(client):
    content = (SAMPLES / "ffg-numbers-missing.txt").read_bytes()
    page = client.post("/import/", {"file": SimpleUploadedFile("page.txt", content)})
    assert "lacks" in text_of(page)
    assert "Type what is missing" in text_of(page)
    assert Markup(page.text).fields["text"][0].split() == content.decode().split()


def test_the_preview_shows_the_lines_that_only_go_to_the_notes(client):
    page = text_of(client.post("/import/", {"text": BLOCK}))
    notes = page.partition("Kept in its notes")[2].partition("The text that was read")[0]
    assert "Availability Restricted" in notes


def test_notes_that_do_not_fit_are_cut_and_the_preview_says_so(client):
    text = BLOCK + "".join(f"\n\nRumor {n}: {'it hums a little ' * 10}" for n in range(80))
    assert "do not all fit" in text_of(client.post("/import/", {"text": text}))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "code"), [("saga-book.md", 0), ("ffg-numbers-missing.txt", 2)])
def test_the_command_prints_documents_or_exits_with_2(name, code):
    run = subprocess.run([sys.executable, "-m", "droidforge", "read", SAMPLES / name], capture_output=True, check=False)
    assert run.returncode == code
    if code:
        assert run.stderr.startswith(b"The text lacks")
    else:
        assert [each["stock"]["price"] for each in json.loads(run.stdout)] == [19400]


@pytest.mark.parametrize(
    "marked",
    [
        "**Ref** 12, _Will_ \u22121",
        "<p><b>Ref</b>&nbsp;12, <a href='/w'>Will</a> &minus;1</p>",
        "[quote][b]Ref[/b] 12, [url=/w]Will[/url] \u20131[/quote]",
        "'''Ref''' 12, [[Will Defense|Will]] -1",
        "\ufeff> - Ref  12, [Will](https://example.com/w) \\-1\r\n---",
        "| Ref | 12, Will | -1 |",
    ],
)
def test_markup_is_stripped(marked):
    assert clean(marked) == "Ref 12, Will -1"


@pytest.mark.parametrize("system", readable_systems(), ids=lambda system: system.slug)
def test_a_price_is_read_whole_however_it_is_written(system):
    block = re.sub(r"(?i)\b(cost|price)\b.*", "", system.reader.example)
    prices = {"4500": 4500, "4.500": 4500, "4,500.00": 4500, "4.5k": 4500, "6K": 6000, "1.2 million": 1_200_000}
    for written, price in (prices | {"45.5": None}).items():
        [droid] = droids_in(f"{block}\nCost: {written} credits")
        assert droid.document.stock.price == price, written
        assert price or written in droid.document.notes


def test_a_sum_in_an_adversarys_prose_is_not_its_price():
    row = json.loads(LIST)[0]
    rows = [row | {"notes": notes} for notes in ("Repairs cost 50 credits.", "Repairs cost 50 credits. Price 900.")]
    assert [droid.document.stock.price for droid in droids_in(json.dumps(rows))] == [None, 900]


@pytest.mark.parametrize("name", ["d20-plain.md", "d20-two-speeds.md", "ffg-book.txt", "saga-book.md"])
def test_a_block_in_capitals_gives_the_same_totals(name):
    text = (SAMPLES / name).read_text("utf-8")
    documents = (droids_in(each)[0].document for each in (text, text.upper()))
    plain, capitals = (SYSTEMS[each.system].evaluate(each).totals for each in documents)
    assert json.dumps(capitals).lower() == json.dumps(plain).lower()
