"""A batch holds no twins, and a reroll gives a new droid, however the buttons are pressed."""

from random import Random

import pytest
from django.http import QueryDict

from droidforge.generator.batch_query import Batch
from rules.registry import SYSTEMS

# Narrow orders, in which a blind draw soon repeats itself.
ORDERS = [
    "system=android&min_cost=40000&max_cost=50000&count=8",
    "system=android&role=guard&count=6",
    "system=drone&role=labor&max_cost=1500&count=4",
    "system=ffg&role=labor&count=4",
    "system=d20&role=labor&max_cost=2000&count=4",
]


def opened(query):
    return Batch.read(None, QueryDict(query))


def designs(batch):
    """Each droid as a player would tell it from another: an android by its items, any other by its figures."""
    if batch.order.system.slug == "android":
        return [tuple(sorted(row.item for row in droid.document.design.items)) for droid in batch.droids]
    return [
        (droid.result.cost, *(figure.value for block in droid.result.stat_block for figure in block.figures))
        for droid in batch.droids
    ]


def documents(batch):
    return [droid.document for droid in batch.droids]


def test_every_game_is_tried():
    assert {QueryDict(order)["system"] for order in ORDERS} == {slug for slug, each in SYSTEMS.items() if each.roles}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 8))])
def test_no_run_of_rerolls_gives_twins_or_the_same_droid_again(order, seed):
    batch, random = opened(f"{order}&seed={seed}"), Random(seed)
    count = batch.order.count
    assert len(set(designs(batch))) == count
    for press in (*random.choices(range(count), k=4), "rest", 0):
        after = opened(f"{batch.query}&reroll={press}")
        changed = [press in (place, "rest") for place in range(count)]
        assert [old != new for old, new in zip(designs(batch), designs(after), strict=True)] == changed
        assert [old != new for old, new in zip(documents(batch), documents(after), strict=True)] == changed
        assert len(set(designs(after))) == count
        assert documents(opened(after.query)) == documents(after)
        if press != "rest":
            assert documents(opened(f"{after.query}&back={press}")) == documents(batch)
        batch = after


def test_where_twins_cannot_be_helped_every_design_is_used_and_the_page_says_so(client, db):
    # A guard's body and machine gun cost 41,000. Smoke adds 1,500, and oil 2,000.
    order = "system=android&role=guard&max_cost=43000&count=5&seed=1"
    assert {droid.result.cost for droid in opened(order).droids} == {41_000, 42_500, 43_000}
    assert "found 3 different designs" in client.get(f"/generate/?{order}").text
    for place in range(5):
        assert designs(opened(f"{order}&reroll={place}"))[place] != designs(opened(order))[place]


@pytest.mark.parametrize("draws", ["0-1-999999999", "77-1-1", "0-1", "x", "0-1-٣"])
def test_a_mistyped_draw_gives_a_sound_droid(draws):
    batch = opened(f"system=android&count=1&seed=1&turns=1&draws={draws}")
    assert documents(opened(batch.query)) == documents(opened("system=android&count=1&seed=1&turns=1"))
