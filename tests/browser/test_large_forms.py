"""The builder posts a small form URL-encoded, and a large one as multipart."""

import json

from rules.fields import MAX_NOTES
from rules.registry import SYSTEMS
from rules.schema.row_ids import without_ids
from tests.support.browser import save, settle
from tests.support.largest import with_most_text

URL_ENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
# Playwright's `fill` would type each line by itself.
PASTE = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })); }"


def test_the_largest_document_in_cyrillic_is_edited_and_saved_whole(page):
    kinds = []
    page.on("request", lambda sent: kinds.append(sent.headers.get("content-type", "").partition(";")[0]))
    page.goto("/build/android/")
    page.locator("[name=name]").fill("Small")
    settle(page)
    assert set(kinds) == {"", URL_ENCODED}

    document = with_most_text(SYSTEMS["android"])
    # It is full to the last byte, so the name needs room.
    weapon = document["design"]["weapons"][0]
    weapon["notes"] = weapon["notes"][:-10]
    file = json.dumps(document, ensure_ascii=False).encode()
    page.goto("/import/")
    form = page.locator("form:has(input[type=file])").first
    form.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file})
    form.locator("button").click()
    page.locator("[name=name]").wait_for()
    settle(page)
    kinds.clear()
    page.locator("[name=name]").fill('Ёж "2"')
    settle(page)
    save(page)
    assert set(kinds) == {"", MULTIPART}
    stored = page.request.get(f"/api/v1/droids/{page.url.split('/')[4]}").json()["document"]
    assert without_ids(stored) == without_ids(document) | {"name": 'Ёж "2"'}


def test_a_form_changes_encoding_as_it_grows_and_shrinks_and_keeps_its_line_breaks(page):
    # Multipart spells a line break with two characters, which must not take a full note past its limit.
    note = ('"\n' * MAX_NOTES)[: MAX_NOTES - 1] + "Ж"
    kinds = []
    page.on("request", lambda sent: kinds.append(sent.headers.get("content-type", "").partition(";")[0]))
    page.goto("/build/d20/")
    page.locator("summary", has_text="Notes").click()
    for text, kind in [(note, MULTIPART), ("Short", URL_ENCODED), (note, MULTIPART)]:
        # The second post has the note twice, in the state and in its field.
        for version in (text[:-1], text):
            page.locator("[name=notes]").evaluate(PASTE, version)
            settle(page)
        assert kinds[-1] == kind
    save(page)
    assert page.request.get(f"/api/v1/droids/{page.url.split('/')[4]}").json()["document"]["notes"] == note
