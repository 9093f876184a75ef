"""Filling an encounter from the generator in one step."""

import re

import pytest

from droidforge.play.models import Unit
from tests.support.encounters import new_encounter


def fill(board, **typed):
    """Post the board's own form twice, as a double tap does."""
    form = re.search(r'<form class="card filling".*?</form>', board.text, re.DOTALL)[0]
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)) | typed
    url = re.search(r'action="([^"]+)"', form)[1]
    board.client.post(url, fields)
    return board.client.post(url, fields)


@pytest.mark.parametrize(
    ("system", "label"), [("d20", "Defense"), ("drone", "Reflex"), ("ffg", "Soak"), ("android", "Armour")]
)
def test_one_step_fills_an_empty_encounter_and_one_undo_empties_it(client, db, system, label):
    board = new_encounter(client, system)
    fill(board)
    page = board.text
    assert page.count('<svg class="portrait"') == page.count(f'<span class="defenses"><span>{label} <b>') == 4
    assert "Generate opponents" not in page
    if system != "android":
        roles = {unit.document_json["notes"].partition(".")[0] for unit in Unit.objects.all()}
        assert roles == {"Guard", "Soldier", "Assassin"}
    board.undo()
    assert not board.ids and "Generate opponents" in board.text


def test_a_party_can_be_given_an_opposition_of_one_challenge_level(client, db):
    board = new_encounter(client, "drone")
    board.add_names("Pilot", in_party="yes")
    assert "Challenge level must be a whole number from 0 to 20" in fill(board, level="21").text
    fill(board, level="7", count="2")
    assert [unit.result_json["totals"]["challenge_level"] for unit in Unit.objects.exclude(name="Pilot")] == [7, 7]
