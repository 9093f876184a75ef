"""A live update renders and sends only what has changed, and leaves the page as a fresh one would be."""

import json
import random
import re
from itertools import pairwise

import pytest
from django.test import Client

from rules.registry import SYSTEMS
from tests.support.campaigns import Table, sign_up
from tests.support.screen import Regions, Screen

TYPED = ["", "0", "1", "3", "12", "2,5", "1,200", "two", "Torch", "x" * 101]
# These say what the last action did, and so differ from a fresh page.
PASSING = ("alerts", "carried")


def play_and_compare(screen, chance, steps):
    for _ in range(steps):
        # By region first, or nearly every tap would be in a long catalogue.
        region = chance.choice([each for each in screen.regions.values() if each.choices or each.text_fields])
        if region.text_fields and (not region.choices or chance.random() < 0.3):
            action = {chance.choice(region.text_fields): chance.choice(TYPED)}
        else:
            action = chance.choice(region.choices).fields
        screen.update(action)
        fresh = Regions(screen.ask(screen.carried))
        for name in fresh.found.keys() - PASSING:
            assert screen.regions[name].markup == fresh.found[name].markup, f"{name} is stale after {action}"
        assert screen.quotes == fresh.quotes, action


@pytest.mark.parametrize("slug", SYSTEMS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 7))])
def test_after_any_run_of_updates_the_page_equals_a_fresh_one(slug, seed):
    starts = [*(example.document for example in SYSTEMS[slug].examples.values()), SYSTEMS[slug].blank()]
    document = starts[-seed % len(starts)].as_json() | {"budget": 5000 if seed % 2 == 0 else None}
    play_and_compare(Screen(Client(), f"/build/{slug}/", document), random.Random(seed), 30)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_so_does_a_gms_page_of_rules(db, client, slug):
    table = Table(sign_up(client, "referee", "referee@example.com"), systems=[slug])
    play_and_compare(Screen(client, f"{table.url}rules/{slug}/"), random.Random(0), 12)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_typing_a_name_renders_no_other_control(slug, client):
    screen = Screen(client, f"/build/{slug}/?example={next(iter(SYSTEMS[slug].examples))}")
    screen.update({"name": "Named"})
    response = client.post(f"/build/{slug}/", screen.fields | {"name": "Renamed"}, headers={"HX-Request": "true"})
    drawn = [each.name.removeprefix("builder/controls/") for each in response.templates if "controls/" in each.name]
    assert [name for name in drawn if name != "region.html"] == ["text.html"]
    assert Regions(response.text).found.keys() == {"identity", "carried"}


def test_prices_travel_without_their_markup_and_not_from_a_shut_fold(client):
    screen = Screen(client, "/build/drone/", unfolded=False)
    assert "drives" not in screen.update({"design.size": "small"})
    # 200, 20 and 2, each × 2 × 4².
    assert [price for price, _ in screen.quotes["drives"]] == ["+6,400", "+640", "+64"]
    assert "catalogue" not in screen.quotes


def test_a_new_row_leaves_alone_the_regions_that_name_no_row(client):
    screen = Screen(client, "/build/d20/")
    sent = screen.update(screen.regions["catalogue"].choices[0].fields)
    assert "equipment" in sent
    assert not sent & {"abilities", "class-catalogue", "feat-catalogue", "skill-catalogue", "weapons"}


def test_a_catalogue_names_the_new_row_when_a_like_one_takes_the_place_of_an_old_one(client):
    screen = Screen(client, "/build/drone/")
    screen.update(screen.regions["catalogue"].choices[0].fields)
    state = json.loads(screen.carried["state"][0])
    state["design"]["parts"][-1]["id"] = "other"
    screen.update({"state": json.dumps(state)})
    assert "design.parts.other.quantity" in screen.regions["catalogue"].choices[0].fields["do"]


def test_an_unchanged_region_is_priced_afresh_without_being_rendered(client):
    screen = Screen(client, "/build/drone/")
    screen.update({"name": "Renamed"})
    response = client.post("/build/drone/", screen.fields | {"design.size": "small"}, headers={"HX-Request": "true"})
    assert "builder/controls/catalogue.html" not in [each.name for each in response.templates]
    assert [price for price, _ in Regions(response.text).quotes["drives"]] == ["+6,400", "+640", "+64"]


@pytest.mark.django_db
@pytest.mark.parametrize("slug", SYSTEMS)
def test_the_shut_stock_section_folds_nothing_else_away(client, slug):
    """An untitled region folds with the section above it."""
    regions = re.findall(r'class="(step|region)" id="region-([\w-]+)"', client.get(f"/build/{slug}/").text)
    kind_after = {name: kind for (_, name), (kind, _) in pairwise(regions)}
    assert kind_after["stock"] == "step"
