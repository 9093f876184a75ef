"""What holds for any game's form."""

import json
import random
import re

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.registry import SYSTEMS
from tests.support.forms import Markup, Tab
from tests.support.screen import Screen
from tests.support.strategies import documents

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def as_credits(price):
    return 0 if "pt" in price else int(re.sub(r"[^\d-]", "", price.replace("−", "-")))


def paid(system, state):
    totals = system.evaluate(system.parse(json.loads(state[0]))).totals
    return totals["cost"] + totals.get("spent_in_play", 0)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.data())
def test_a_document_survives_the_form_unchanged(system, data):
    document = data.draw(documents(system))
    tab = Tab(Client(), f"/build/{system.slug}/").load(document.as_json())
    tab.type(tab.page.fields)
    assert "aria-invalid" not in tab.html
    assert system.parse(tab.state) == document


def check_previews(screen, system, pick):
    """Taps priced choices, each from the same page, and holds the reply to what the choice had promised."""
    priced = [choice for choice in screen.choices if choice.price_id]
    assert priced
    before = paid(system, screen.carried["state"])
    for choice in pick(priced):
        price, total = screen.quote(choice)
        reply = screen.ask(screen.fields | choice.fields)
        if "notice error" in reply:
            continue  # The choice would pass a limit of the Document's.
        change = paid(system, Markup(reply).fields.get("state", screen.carried["state"])) - before
        assert as_credits(price) == (-change if choice.is_held else change), choice
        shown = re.search(r'id="total-cost">([^<]+)<', reply)
        assert (as_credits(shown[1]) if shown else screen.cost) == (as_credits(total) if total else screen.cost), choice


@settings(max_examples=4)
@given(st.data())
def test_a_price_preview_equals_the_result_of_picking_it(system, data):
    screen = Screen(Client(), f"/build/{system.slug}/", data.draw(documents(system)).as_json())
    check_previews(screen, system, lambda priced: random.Random(0).sample(priced, min(len(priced), 15)))


@pytest.mark.exhaustive
@settings(max_examples=4)
@given(st.data())
def test_each_price_preview_equals_the_result_of_picking_it(system, data):
    check_previews(Screen(Client(), f"/build/{system.slug}/", data.draw(documents(system)).as_json()), system, list)


def test_a_live_update_makes_no_query(system, db, client, django_assert_num_queries):
    tab = Tab(client, f"/build/{system.slug}/?example={next(iter(system.examples))}")
    assert tab.save()
    with django_assert_num_queries(0):
        tab.type({"budget": "3,000"})
    assert tab.state["budget"] == 3000
