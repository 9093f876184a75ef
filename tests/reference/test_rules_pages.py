import json
import re
from importlib import resources

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.d20.tables import D20Size
from rules.registry import SYSTEMS
from tests.support.droids import fullest, save
from tests.support.forms import Tab, text_of
from tests.support.strategies import documents

every_game = pytest.mark.parametrize("slug", SYSTEMS)


def links(html):
    return set(re.findall(r'href="(/rules/[\w-]+/)#([\w-]+)"', html))


@every_game
def test_every_row_ruling_reason_and_source_is_there(stranger, slug):
    text = text_of(stranger.get(f"/rules/{slug}/"))
    rows = json.loads(resources.files("rules").joinpath(f"fixtures/{slug}.json").read_bytes())
    keys = ("name", "description", "ruling", "reason", "borrowed_from")
    assert [row["fields"][key] for row in rows for key in keys if row["fields"].get(key, "") not in text] == []


@every_game
def test_every_ruling_has_its_reason(slug):
    assert [rule.slug for rule in SYSTEMS[slug].book.rules.values() if rule.ruling and not rule.reason] == []


def test_tables_are_drawn_from_the_database(stranger):
    D20Size.objects.filter(slug="large").update(cost=12_345)
    assert re.search(r"Large large 12,345 .*Str 8–18", text_of(stranger.get("/rules/d20/")))


def test_a_dies_faces_are_told_apart(stranger):
    faces = "blank; blank; success; success + advantage; advantage + advantage; advantage"
    assert faces in text_of(stranger.get("/rules/ffg/"))


def test_a_rule_links_to_its_table(stranger):
    entry = re.search(r'id="rule-sizes">.*?</section>', stranger.get("/rules/d20/").text, re.DOTALL)[0]
    assert 'href="#table-sizes"' in entry


@every_game
def test_links_from_the_contents_the_sheet_and_the_builder_all_land(client, db, slug):
    document = fullest(slug).as_json()
    chapter = client.get(f"/rules/{slug}/").text
    sheet = client.get(f"/d/{save(client, **document)}/").text
    builder = Tab(client, f"/build/{slug}/").load(document).html
    for page in (client.get("/rules/").text, sheet, builder):
        anchors = {anchor for address, anchor in links(page) if address == f"/rules/{slug}/"}
        assert anchors
        assert anchors <= set(re.findall(r' id="([\w-]+)"', chapter))


def test_a_problem_links_to_its_rule_on_the_sheet_and_in_the_panel(client, db):
    document = {"system": "d20", "design": {"speed": 40}}
    for page in (client.get(f"/d/{save(client, **document)}/").text, Tab(client, "/build/d20/").load(document).html):
        assert ("/rules/d20/", "rule-speed") in links(
            "".join(re.findall(r'<p class="problem error">.*?</p>', page, re.S))
        )


@every_game
@settings(max_examples=15)
@given(data=st.data())
def test_every_line_has_an_entry_and_nothing_names_one_that_is_missing(slug, data):
    system = SYSTEMS[slug]
    result = system.evaluate(data.draw(documents(system)))
    figures = [figure for block in result.stat_block for figure in block.figures]
    assert {line.rule for line in result.ledger} <= system.book.rules.keys()
    assert {each.rule for each in (*figures, *result.problems)} <= {"", *system.book.rules}


def test_an_unknown_game_is_not_found(stranger):
    assert stranger.get("/rules/chess/").status_code == 404
