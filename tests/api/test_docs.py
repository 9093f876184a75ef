"""The manual names every public key."""

import re
from pathlib import Path

import pytest

from droidforge.exports.formats import formats_of
from droidforge.exports.json_schema import document_schema
from rules.registry import SYSTEMS

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS / "document-and-api.md", DOCS / "appearance.md", *DOCS.glob("rulings.md"), *DOCS.glob("games/*.md")]
NAMED = {name for page in PAGES for name in re.findall(r"`(\w+)`", page.read_text("utf-8"))}


def test_every_key_of_a_document():
    assert {
        key for model in document_schema()["$defs"].values() for key in model.get("properties", ())
    } - NAMED == set()


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_key_of_a_result_every_total_and_every_format(system):
    result = system.evaluate(system.blank()).as_json()
    assert {*result, *result["totals"], *(each.slug for each in formats_of(system))} - NAMED == set()
