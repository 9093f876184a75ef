"""What a campaign's players see and do."""

from django.test import Client

from droidforge.campaigns.models import Roll
from droidforge.encounters.models import Combatant
from droidforge.play.models import Event
from tests.support.campaigns import LoadedDice, edit
from tests.support.droids import save
from tests.support.encounters import Board, new_encounter


def everything(client, board):
    """Every page that the client can get for this encounter."""
    addresses = ["", "news/"]
    for id in Combatant.objects.values_list("id", flat=True):
        addresses += [f"units/{id}/", f"news/?unit={id}"]
    return "".join(client.get(board.url + address).text for address in addresses)


def test_players_find_it_once_it_starts(table, player, gms_board):
    def found():
        pages = [player.get(address).text for address in (table.url, "/encounters/")]
        return [gms_board.url in page for page in pages], player.get(gms_board.url).status_code

    gms_board.add_names("Guard")
    assert found() == ([False, False], 404)
    gms_board.tap("next_turn")
    assert found() == ([True, True], 200)
    gms_board.tap("show", on="false")
    assert found() == ([False, False], 404)


def test_a_hidden_unit_leaves_no_trace_and_a_named_one_no_figures(table, player, gms_board):
    lurker = save(table.gm, name="Lurker")
    gms_board.add_droids({lurker: 1}, sight="hidden")
    gms_board.add_names("Guard")
    gms_board.tap("next_turn")
    gms_board.tap("condition", "Lurker", "Guard", name="Smouldering")
    hidden_id = gms_board.ids["Lurker"]

    seen = everything(player, gms_board)
    assert "Guard" in seen
    assert [word for word in ("Lurker", lurker, hidden_id, "Smouldering") if word in seen] == []
    assert Board(player, gms_board.id).tap_unit(hidden_id, "damage", amount=1).status_code == 404

    gms_board.tap("set_sight", "Lurker", sight="figures")
    seen = everything(player, gms_board)
    assert ("Lurker" in seen, "Smouldering" in seen, lurker in seen) == (True, True, False)


def test_during_a_hidden_unit_s_turn_players_see_nobody_s(player, gms_board):
    gms_board.add_names("A", "B")
    gms_board.add_names("First", "Middle", sight="hidden")
    gms_board.put_in_order("First", "A", "Middle", "B")
    moments = []
    for _ in range(6):
        gms_board.tap("next_turn")
        moments.append(Board(player, gms_board.id).moment)
    assert moments == [(1,), (1, "A"), (1,), (1, "B"), (2,), (2, "A")]


def test_an_unknown_flaw_is_for_the_gm_alone(table, player, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    droid = table.builder(player, "ffg").roll("construction 0").fixed["droid"][0]
    Roll.objects.update(secret="Hums when it lies")
    board = new_encounter(table.gm, "ffg", table.id)
    board.add_droids({droid: 2}, themselves="yes", sight="figures")
    board.tap("next_turn")
    board.tap("damage", *board.ids, amount=1)
    for event in Event.objects.all():
        Event.objects.filter(pk=event.pk).update(data=event.data | {"secret": ["It hums now."]}, secret_for=table.id)
    board.tap("next_turn")
    players_own = new_encounter(player, "ffg")
    players_own.add_droids({droid: 1})

    def shown(client, board):
        seen = everything(client, board)
        return "Hums when" in seen, "It hums now" in seen, ">secret<" in seen

    assert shown(table.gm, board) == (True, True, True)
    assert shown(player, board) == shown(player, players_own) == (False, False, False)


def test_a_player_plays_their_own_unit_and_no_other(table, player, gms_board):
    droid, fellow = table.build(player), table.join(Client(), "Gunner")
    gms_board.add_droids({droid: 1}, themselves="yes", sight="figures")
    gms_board.add_names("Guard")
    gms_board.tap("show", on="true")
    mine, ids = Board(player, gms_board.id), gms_board.ids

    mine.tap("set_initiative", "Mule", "Guard", initiative="17")
    assert [row.initiative and row.initiative.text for row in Combatant.objects.order_by("number")] == ["17", None]
    assert mine.tap_unit(ids["Mule"], "damage", amount=2)["Tap"] == "done"
    assert mine.tap_unit(ids["Guard"], "damage", amount=2).status_code == 403
    assert mine.send("damage", "Guard", amount=2).status_code == 403
    assert Board(fellow, gms_board.id).tap_unit(ids["Mule"], "damage", amount=2).status_code == 403
    assert Board(fellow, gms_board.id).send("initiative", "Mule")["Tap"] == "refused"
    assert Event.objects.count() == 1


def test_whatever_changes_the_board_is_news(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 1}, themselves="yes")
    gms_board.tap("show", on="true")
    mine = Board(player, gms_board.id)
    for change in (
        lambda: gms_board.tap("next_turn"),
        lambda: player.post(f"/d/{droid}/play/events/", {"id": "own", "action": "damage", "amount": 1}),
        lambda: edit(player, droid, name="Ox"),
        lambda: player.post(f"/d/{droid}/delete/"),
    ):
        seen = mine.seen
        assert mine.poll(seen).status_code == 204
        change()
        assert mine.poll(seen).status_code == 200
    assert gms_board.ids == {}


def test_a_droid_that_leaves_the_campaign_is_no_longer_the_gm_s_to_play(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 1}, themselves="yes")
    gms_board.tap("condition", "Mule", name="Dazed", rounds=1)
    player.post(f"{table.url}droids/{droid}/take-out/")
    assert "has left your campaign" in gms_board.send("damage", "Mule", amount=1).text
    assert gms_board.tap_unit(gms_board.ids["Mule"], "damage", amount=1).status_code == 403
    for action in ("roll_for_the_rest", "next_round", "next_round"):
        gms_board.tap(action)
    assert Event.objects.count() == 1


def test_moving_it_out_of_a_campaign_shuts_its_players_out(table, player, gms_board):
    gms_board.tap("show", on="true")
    table.gm.post(f"{gms_board.url}settings/", {"name": "Rout", "campaign": ""})
    assert player.get(gms_board.url).status_code == 404
    table.gm.post(f"{gms_board.url}settings/", {"name": "Rout", "campaign": table.id})
    assert player.get(gms_board.url).status_code == 404
