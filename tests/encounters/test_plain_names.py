"""Plain names with figures, keeping them for other encounters, and what a row shows."""

import io
import json
import re

import pytest
from django.test import Client

from droidforge.account_data import deletion, merging
from droidforge.account_data.download import all_data
from droidforge.account_data.imports.jobs import import_steps
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.account_data.json_stream import write_json
from droidforge.accounts.models import Owner
from droidforge.encounters import saved_names
from droidforge.encounters.models import Combatant, Encounter, SavedName
from droidforge.play.models import Event
from tests.support.encounters import Board, button_for, new_encounter

THUG = {"hit_points": "12", "defense": "14", "attack": "Blaster", "attack_bonus": "+3", "damage": "3d6+1"}
STORED = {"hit_points": 12, "defense": 14, "attack": "Blaster", "attack_bonus": 3, "damage": "3d6+1"}


def words(board):
    return " ".join(re.sub(r"<[^>]+>", " ", board.text).split())


def play(board, action, **fields):
    reply = board.tap_unit(board.ids["Thug"], action, **fields)
    assert reply["Tap"] == "done", reply.text
    return Event.objects.latest("id").happened


def owner_of(board):
    return Encounter.objects.get(id=board.id).owner


def test_a_name_loses_hit_points_and_cannot_attack_without_them(board):
    board.add_names("Thug", **THUG)
    assert "Defense 14 Hit points 12 of 12" in words(board)
    board.tap("damage", "Thug", amount=11)
    assert "Hit points 1 of 12" in words(board)
    play(board, "attack")
    board.tap("damage", "Thug", amount=1)
    assert "cannot act" in board.tap_unit(board.ids["Thug"], "attack").text
    board.undo()
    play(board, "attack")


def test_a_name_is_put_on_no_side_until_one_is_chosen(board):
    form = board.client.get(f"{board.url}add/names/").text
    assert re.search(r'<select name="in_party".*?value="(\w*)" selected', form, re.DOTALL)[1] == ""
    page = board.add("names/", names="Thug", in_party="", **THUG).text
    assert "Choose which side" in page and 'value="Blaster"' in page and not Combatant.objects.exists()


def test_its_attack_rolls_to_hit_and_then_for_damage(board):
    board.add_names("Thug", **THUG)
    hit = play(board, "attack", defense=14, faces="11 2 3 4")
    assert (hit.title, [roll.total for roll in hit.rolls]) == ("Blaster", ["14", "10"])
    assert [roll.outcome for roll in play(board, "attack", defense=14, faces="10").rolls] == ["Misses against 14"]


def test_an_ffg_name_soaks_and_falls_only_past_its_threshold(client, db):
    board = new_encounter(client, "ffg")
    board.add_names("Thug", hit_points=10, soak=3, defense=1, attack_characteristic=3, attack_rank=1, damage=6)
    board.tap("damage", "Thug", amount=8)
    board.tap("damage", "Thug", amount=6, pierce=2)
    assert "Soak 3 Defense 1 Wounds 10 of 10" in words(board)
    hit = play(board, "attack", difficulty="easy", defense=1, success=3, failure=1)
    assert hit.rolls[0].formula.startswith("1 Proficiency, 2 Ability, 1 Difficulty, 1 Setback")
    assert hit.words[0].startswith("It does 8 damage")
    board.tap("damage", "Thug", amount=4)
    assert "cannot act" in board.tap_unit(board.ids["Thug"], "attack").text


def test_a_dark_future_name_has_armour_and_shoots_on_a_d6(client, db):
    board = new_encounter(client, "android")
    board.add_names("Thug", hit_points=6, defense=2, attack_bonus=1, damage=2)
    board.tap("damage", "Thug", amount=5)
    assert "Armour 2 Hit points 3 of 6" in words(board)
    shot = play(board, "attack", distance=4, armour=1, faces="3 4")
    assert [roll.outcome for roll in shot.rolls] == ["Hits: it needed 4", "5 damage"]


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [("hit_points", "lots", "Hit points"), ("hit_points", "0", "Hit points"), ("damage", "3d6×2", "Damage dice must")],
)
def test_a_bad_figure_is_named_and_nothing_typed_is_lost(board, field, text, message):
    page = board.add("names/", names="Thug", keep="true", **THUG | {field: text}).text
    assert f'role="alert">{message}' in page and f'value="{text}"' in page and 'value="Blaster"' in page
    assert not Combatant.objects.exists() and not SavedName.objects.exists()


def test_figures_can_be_changed_later_and_that_can_be_undone(board):
    board.add_names("Thug")
    assert board.tap_unit(board.ids["Thug"], "attack")["Tap"] == "refused"
    board.tap("damage", "Thug", amount=5)
    seen = board.seen
    board.button(button_for(board.text, "set_figures"), name="Boss", **THUG).press()
    assert "7 of 12" in board.poll(seen).text and list(board.ids) == ["Boss"]
    assert 'name="damage" value="3d6+1"' in board.text
    board.undo()
    assert "Thug Damage 5" in words(board)


def test_a_kept_name_outlives_its_encounter_and_joins_another_fresh(client, board):
    for _ in range(2):
        board.add_names("Thug", keep="true", bonus=2, **THUG)
    board.add_names("Passer-by")
    board.tap("damage", "Thug", amount=5)
    client.post(f"{board.url}delete/")
    client.post(f"{board.url}erase/")
    kept, second = SavedName.objects.get(), new_encounter(client)
    assert "Hit points 12 · Defense 14 · Blaster +3, 3d6+1" in client.get(f"{second.url}add/names/kept/").text
    second.add("names/kept/", **{f"quantity-{kept.id}": 2})
    assert list(second.ids) == ["Thug 1", "Thug 2"] and words(second).count("12 of 12") == 2
    assert [row.initiative_inputs for row in Combatant.objects.all()] == [{"bonus": 2}] * 2
    for other in (new_encounter(client, "ffg"), new_encounter(Client())):
        assert "has been deleted" in other.add("names/kept/", **{f"quantity-{kept.id}": 1}).text


def test_forgetting_a_name_can_be_undone_and_only_by_its_owner(client, board):
    board.add_names("Thug", keep="true", **THUG)
    id, other = SavedName.objects.get().id, new_encounter(Client())
    for sender, field, is_listed in ((other, "forget", True), (board, "forget", False), (board, "bring_back", True)):
        sender.client.post(f"{sender.url}add/names/kept/forget/", {field: id})
        assert (f"quantity-{id}" in client.get(f"{board.url}add/names/kept/").text) == is_listed


def test_the_limit_on_kept_names_is_stated(board, monkeypatch):
    monkeypatch.setattr(saved_names, "MAX_SAVED_NAMES", 1)
    assert "save at most 1 names" in board.add("names/", names="A\nB", keep="true").text
    assert not board.ids


def import_into(owner, data):
    run = ArchiveImport(owner, "token", io.BytesIO(json.dumps(data).encode()))
    list(import_steps(run))
    return run.outcome


def test_names_are_downloaded_imported_merged_and_deleted(board):
    board.add_names("Thug", keep="true", **THUG)
    board.tap("damage", "Thug", amount=5)
    first, theirs = owner_of(board), new_encounter(Client())
    theirs.add_names("Thug", keep="true", hit_points=3)
    second, data = owner_of(theirs), json.loads("".join(write_json(all_data(first))))
    assert import_into(second, data).is_whole and import_into(second, data).is_whole
    assert "7 of 12" in Board(theirs.client, second.encounters.exclude(id=theirs.id).get().id).text
    assert second.saved_names.count() == 2
    merging.merge(second, first)
    assert sorted((row.profile for row in first.saved_names.all()), key=len) == [{"hit_points": 3}, STORED]
    deletion.erase_owner(first)
    assert not SavedName.objects.exists()


def test_an_import_leaves_out_figures_that_cannot_be_played(board):
    board.add_names("Thug", keep="true", **THUG)
    data = json.loads("".join(write_json(all_data(owner_of(board)))))
    data["saved_names"][0]["profile"]["hit_points"] = -1
    data["encounters"][0]["units"][0]["profile"]["damage"] = "999d6"
    assert import_into(Owner.objects.create(), data).left_out == 2
    assert SavedName.objects.count() == Combatant.objects.count() == 1


def test_players_see_defense_and_portraits_only_with_figures(gms_board, player):
    gms_board.add_names("Thug", **THUG)
    gms_board.add("generated/", count=1, quantity=1)
    gms_board.tap("show", on="true")
    theirs = Board(player, gms_board.id)
    assert not re.search("portrait|Defense|Blaster|Generate opponents", theirs.text)
    gms_board.tap("set_sight", *gms_board.ids, sight="figures")
    assert theirs.text.count('<svg class="portrait"') == 1 and theirs.text.count('class="defenses"') == 2


def test_a_name_in_saga_has_a_reflex_as_its_droids_do(client, db):
    board = new_encounter(client, "drone")
    assert "Reflex Defense" in client.get(f"{board.url}add/names/").text
    board.add_names("Thug", **THUG)
    assert "Reflex 14 Hit points 12 of 12" in words(board)
    assert play(board, "attack", faces="10", defense=14).rolls[0].total == "13"
