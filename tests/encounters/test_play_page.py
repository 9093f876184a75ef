"""A droid that plays as itself has one initiative and one round."""

import re

import pytest
from django.test import Client

from droidforge.encounters.models import Combatant
from droidforge.play.models import Event, Unit
from tests.support.campaigns import secret_link
from tests.support.droids import save
from tests.support.encounters import HTMX, Board, button_for, new_encounter, seen_in
from tests.support.saga import design_of


@pytest.fixture
def droid(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 1}, themselves="yes")
    return droid


def tap(client, droid, id, action, **fields):
    return client.post(f"/d/{droid}/play/events/", {"id": id, "action": action, **fields}, headers=HTMX)


def initiative(droid):
    return Combatant.objects.get(unit=droid).initiative


def fight_line(page):
    found = re.search(r'<div id="unit-fight".*?</div>', page, re.DOTALL)[0]
    return " ".join(re.sub("<[^>]+>", " ", found).split())


def test_initiative_from_the_page_or_the_api_arrives_once_and_can_be_undone(player, gms_board, droid):
    key = secret_link(player.get(f"/d/{droid}/"), "edit-link")[1]

    def api(**body):
        headers = {"Authorization": f"Bearer {key}"}
        return Client().post(f"/api/v1/droids/{droid}/play", body, "application/json", headers=headers)

    gms_board.tap("show", on="true")
    seen, after = gms_board.seen, re.search(r'name="after" value="([^"]+)"', player.get(f"/d/{droid}/play/").text)[1]
    for face in ("7", "20"):
        tap(player, droid, face, "initiative", faces=face, after=after)
    first = Event.objects.get().happened.initiative
    assert (initiative(droid), gms_board.poll(seen).status_code) == (first, 200)
    api(id="again", action="initiative", faces="12")
    assert initiative(droid).score[0] == first.score[0] + 5
    api(id="back", action="undo", event="again")
    assert initiative(droid) == first
    assert api(id="early", action="next_round").status_code == 200
    gms_board.tap("next_turn")
    statuses = [api(id=id, action="next_round").status_code for id in ("early", "late")]
    assert (statuses, api(id="end", action="end_encounter").status_code) == ([200, 422], 422)


def test_its_rounds_are_the_encounter_s_until_that_ends_or_the_player_is_removed(table, player, gms_board, droid):
    def rounds_left(id):
        tap(player, droid, id, "next_round")
        return Unit.objects.get(id=droid).state["conditions"][0]["rounds"]

    gms_board.tap("condition", "Mule", name="Blinded", rounds=9)
    gms_board.tap("next_turn")
    assert rounds_left("a") == 9
    assert player.get(f"/d/{droid}/play/").context["view"].next_round.unavailable
    assert Board(player, gms_board.id).tap_unit(gms_board.ids["Mule"], "next_round")["Tap"] == "refused"
    gms_board.tap("next_round")
    assert rounds_left("b") == 8
    gms_board.tap("end")
    assert Unit.objects.get(id=droid).state["conditions"] == []
    tap(player, droid, "again", "condition", name="Blinded", rounds=8)
    assert rounds_left("c") == 7
    gms_board.undo()
    assert rounds_left("d") == 7
    table.change_member("Pilot", "remove")
    assert rounds_left("e") == 6
    tap(player, droid, "f", "initiative")
    assert initiative(droid) is None


def test_its_page_says_whose_turn_it_is_to_those_who_may_know(player, gms_board, droid):
    url = f"/d/{droid}/play/"
    gms_board.add_names("Lurker", sight="hidden")
    gms_board.add_names("Guard")
    gms_board.put_in_order("Mule", "Lurker", "Guard")
    page, lines = player.get(url).text, []
    assert fight_line(page) == ""
    for action in ("next_turn", "next_turn", "next_turn", "show", "end"):
        assert player.get(f"{url}news/?seen={seen_in(page)}").status_code == 204
        gms_board.tap(action)
        page = player.get(f"{url}news/?seen={seen_in(page)}").text
        lines.append(fight_line(page))
        assert fight_line(Client().get(url).text) == ""
    assert lines == [
        "Ambush Round 1 Your turn Initiative 50",
        "Ambush Round 1 Initiative 50",
        "Ambush Round 1 Turn: Guard Initiative 50",
        "In an encounter: the GM advances the rounds",
        "",
    ]


def test_its_page_on_the_board_does_not_offer_to_end_a_running_encounter(player, gms_board, droid):
    gms_board.tap("next_turn")
    view = player.get(f"{gms_board.url}units/{gms_board.ids['Mule']}/").context["card"].view
    assert [offer.action for offer in view.downtime if "GM advances" in offer.unavailable] == ["end_encounter"]


def test_a_slot_is_named_as_on_the_board(client, db):
    board, droid = new_encounter(client, "ffg"), save(client, "ffg", name="Mule")
    board.add_droids({droid: 1}, themselves="yes")
    board.tap("next_turn")
    assert fight_line(client.get(f"/d/{droid}/play/").text) == "Ambush Round 1 Opposition slot"


def test_a_feat_is_switched_on_from_a_card_for_that_unit_alone(db, client):
    design = design_of({"soldier": 1}, ["weapon-proficiency:rifles", "rapid-shot"], weapons=[{"item": "blaster-rifle"}])
    board = new_encounter(client, "drone")
    board.add_droids({save(client, "drone", design=design): 2})
    board.button(button_for(board.text, "switch")).press()
    assert re.findall(r'role="switch" aria-checked="(\w+)"', board.text) == ["true", "false"]
    assert "Blaster rifle with Rapid Shot" in board.text
