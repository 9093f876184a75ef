"""What holds for any game's form."""

import html
import json
import re

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.edits import Edit, edited
from rules.registry import SYSTEMS
from rules.validation import MalformedError
from tests.support.forms import Tab
from tests.support.strategies import documents

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)

PRICE = r'(?:(?!</label>|</button>).)*?<span class="price">([^<]+)</span>'


def as_number(price):
    return int(re.sub(r"[^\d-]", "", price.replace("−", "-")))


@given(st.data())
def test_a_document_survives_the_form_unchanged(system, data):
    document = data.draw(documents(system))
    tab = Tab(Client(), f"/build/{system.slug}/").load(document.as_json()).type({})
    assert "aria-invalid" not in tab.html
    assert system.parse(tab.state) == document


@settings(max_examples=8)
@given(st.data())
def test_each_price_preview_equals_the_result_of_picking_it(system, data):
    document = data.draw(documents(system))
    tab = Tab(Client(), f"/build/{system.slug}/").load(document.as_json())
    page, markup, before = tab.page, tab.html, tab.cost

    def paid(candidate):
        totals = system.evaluate(candidate).totals
        return totals["cost"] + totals.get("spent_in_play", 0)

    for button, price in re.findall(r'name="do" value="([^"]+)"' + PRICE, markup):
        edits = [Edit(*edit) for edit in json.loads(html.unescape(button))]
        try:
            picked = system.parse(edited(document.as_json(), edits))
        except MalformedError:
            continue
        assert paid(picked) - paid(document) == as_number(price), button

    inputs = re.findall(r'<input type="(radio|checkbox)"[^>]* name="([^"]+)"(?: value="([^"]*)")?' + PRICE, markup)
    for kind, name, value, price in inputs:
        tab.page = page
        ticked = set(page.fields.get(name, ())) ^ {value or "on"}
        tab.type({name: value if kind == "radio" else sorted(ticked)})
        if "aria-invalid" not in tab.html and "cannot be used" not in tab.html:
            assert tab.cost - before == as_number(price), (name, value)


def test_a_live_update_makes_no_query(system, db, client, django_assert_num_queries):
    tab = Tab(client, f"/build/{system.slug}/?example={next(iter(system.examples))}")
    assert tab.save()
    with django_assert_num_queries(0):
        tab.type({"budget": "3,000"})
    assert tab.state["budget"] == 3000
