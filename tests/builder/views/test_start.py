import re

import pytest

from rules.registry import SYSTEMS
from tests.support.campaigns import sign_up
from tests.support.forms import Markup, Tab, text_of

pytestmark = pytest.mark.django_db


def examples_on(page):
    return re.findall(r'href="/build/(\w+)/\?example=([\w-]+)"', page.text)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_an_empty_builder_has_one_budget_and_all_its_examples(client, slug):
    page = client.get(f"/build/{slug}/")
    assert re.findall(r'name="(budget|spend)"', page.text) == ["budget"]
    assert examples_on(page) == [(slug, example) for example in SYSTEMS[slug].examples]
    example = client.get(f"/build/{slug}/?example={examples_on(page)[0][1]}")
    assert "Start from" not in example.text and example.text.count('name="budget"') == 1


def test_nothing_is_built_for_a_budget_that_cannot_be_read(client):
    tab = Tab(client, "/build/d20/").type({"budget": "lots"})
    reply = client.post("/build/d20/start/", tab.carried)
    assert "must be a whole number" in text_of(reply) and "data-starts" not in reply.text


def test_the_home_page_has_a_few_examples_and_leads_with_the_visitors_game(client):
    client.cookies["game"] = "no-such-game"
    assert [game for game, _ in examples_on(client.get("/"))] == ["d20", *SYSTEMS]
    client.get("/build/drone/")
    page = client.get("/")
    assert [game for game, _ in examples_on(page)] == ["drone"] * 5
    assert re.search(r'href="/build/(\w+)/"', page.text)[1] == "drone"


def test_forms_start_on_the_game_last_built_in(client):
    gm = sign_up(client, "gm")

    def ticked(address, name):
        return Markup(gm.get(address).text).fields[name]

    assert ticked("/campaigns/new/", "system_slugs") == ["d20", "ffg", "drone"]
    gm.get("/build/ffg/")
    assert ticked("/campaigns/new/", "system_slugs") == ["ffg"]
    assert ticked("/garages/new/", "system") == ticked("/encounters/new/", "system") == ["ffg"]
    assert gm.get("/generate/").context["system"].slug == "ffg"
    assert gm.get("/generate/?system=d20").context["system"].slug == "d20"
