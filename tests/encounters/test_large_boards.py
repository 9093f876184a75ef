"""A board stays small whatever its droids become."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.play.models import Event, Unit
from rules.registry import SYSTEMS
from tests.support.campaigns import edit
from tests.support.droids import save
from tests.support.encounters import new_encounter


def test_a_card_has_the_first_attacks_and_its_page_has_them_all(board, client):
    droid = save(client, name="Mule")
    edit(client, droid, {"weapons": [{"name": f"Gun {letter}"} for letter in "ABCDEFGHIJ"]})
    board.add_droids({droid: 1})
    card, page = board.text, client.get(f"{board.url}units/{board.ids['Mule']}/").text
    assert ["Gun A" in card, "Gun J" in card, "More rolls and conditions" in card] == [True, False, True]
    assert "Gun J" in page


def test_a_droid_that_outgrows_the_board_is_still_played(board, client, monkeypatch):
    large, small = save(client, name="Large"), save(client, name="Small")
    board.add_droids({large: 1, small: 1})
    board.tap("condition", "Large", name="Blinded", rounds=3)
    edit(client, large, {"weapons": [{"name": "Gun", "notes": "long " * 900}] * 20})
    monkeypatch.setattr("droidforge.encounters.designs.MAX_DESIGNS_SIZE", 80_000)
    for action in ("roll_for_the_rest", "next_round", "next_round"):
        page = board.tap(action)
    assert {card.title: card.too_large for card in page.context["cards"]} == {"Large": True, "Small": False}
    assert "A board shows at most 5 MB of designs" in page.text
    assert Unit.objects.get(name="Large").state["conditions"][0]["rounds"] == 2
    assert "Blinded" in client.get(f"{board.url}units/{board.ids['Large']}/").text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_droid_that_does_not_fit_is_played_as_one_that_does(client, db, monkeypatch, system):
    document = next(iter(SYSTEMS[system].examples.values())).document.as_json()
    del document["system"]
    board = new_encounter(client, system)
    board.add_droids({save(client, system, **document | {"name": name}): 1 for name in "AB"})
    monkeypatch.setattr("droidforge.encounters.designs.MAX_DESIGNS_SIZE", 1)
    board.tap("initiative", "A", "B")
    board.tap("damage", "A", "B", amount="7")
    board.tap("condition", "A", "B", name="Blinded", rounds=3)
    board.tap("next_round")
    page = board.tap("next_round")
    assert sorted(card.too_large for card in page.context["cards"]) == [False, True]
    first, second = (Event.objects.filter(unit__name=name).order_by("number") for name in "AB")
    assert [event.happened.figures for event in first] == [event.happened.figures for event in second]
    assert [event.happened.words for event in first[1:]] == [event.happened.words for event in second[1:]]
    assert [unit.state["conditions"][0]["rounds"] for unit in Unit.objects.all()] == [2, 2]


def test_a_round_does_not_open_an_unharmed_droid_that_does_not_fit(board, client, monkeypatch):
    board.add_droids({save(client, name=name): 1 for name in "ABCD"})
    monkeypatch.setattr("droidforge.encounters.designs.MAX_DESIGNS_SIZE", 1)

    def documents_read(action):
        # Chance decides which droid fits, and so whether a tap would draw its card again.
        caches["boards"].clear()
        with CaptureQueriesContext(connection) as queries:
            board.tap(action)
        return sum('"document_json"' in query["sql"] for query in queries)

    board.tap("next_turn")
    assert documents_read("next_round") == documents_read("next_turn")
