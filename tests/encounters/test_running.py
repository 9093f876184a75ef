"""A guest runs a fight, with no account and no campaign."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.encounters.actions import ENCOUNTER_ACTIONS, UNIT_ACTIONS
from droidforge.encounters.models import Combatant, Encounter
from droidforge.play.models import Event, Unit
from droidforge.sheets.models import Droid
from rules.registry import SYSTEMS
from tests.support.droids import save, stored
from tests.support.encounters import new_encounter
from tests.support.forms import Tab


def unit(name):
    return Unit.objects.get(name=name)


def damage_of(*names):
    return [unit(name).state.get("damage", 0) for name in names]


def queries(work):
    """With nothing cached, which is the most that it can take."""
    for name in ("boards", "snapshots"):
        caches[name].clear()
    with CaptureQueriesContext(connection) as made:
        work()
    return len(made)


def test_namesakes_are_numbered_on_from_those_already_there(board, client):
    guard = save(client, name="Guard")
    board.add_droids({guard: 2})
    board.add_droids({guard: 1})
    board.add_names("  Old   Tam ", "", "Guard")
    board.add_names("Old Tam")
    assert list(board.ids) == ["Guard 1", "Guard 2", "Guard 3", "Old Tam", "Guard 4", "Old Tam 2"]


def test_a_copy_starts_fresh_and_a_droid_that_plays_as_itself_shares_its_damage(board, client):
    mule = save(client, name="Mule")
    client.post(f"/d/{mule}/play/events/", {"id": "old", "action": "damage", "amount": 1})
    board.add_droids({mule: 2}, themselves="yes")
    board.tap("damage", "Mule", "Mule 2", amount=2)
    assert Unit.objects.get(id=mule).state["damage"] == 3
    assert damage_of("Mule 2") == [2]


def test_only_your_own_droids_can_be_added(board, stranger):
    reply = board.add(**{f"quantity-{save(stranger)}": 1})
    assert "no longer yours to add" in reply.text
    assert board.ids == {}


@pytest.mark.parametrize("slug", SYSTEMS)
def test_generated_droids_fight_a_round_in_every_game_and_stay_out_of_my_droids(client, db, slug):
    board = new_encounter(client, slug)
    assert board.add("generated/", count=2, quantity=1).status_code == 302
    board.add_names("Pilot")
    board.tap("roll_for_the_rest")
    scores = {row.id: row.initiative.score for row in Combatant.objects.all()}
    assert [scores[id] for id in board.ids.values()] == sorted(scores.values(), reverse=True)
    for _ in range(4):
        board.tap("next_turn")
    assert board.moment[0] == 2
    board.tap("damage", *board.ids, amount=1000)
    assert all(each.state["damage"] for each in Unit.objects.all())
    assert all(client.get(f"{board.url}units/{id}/").status_code == 200 for id in board.ids.values())
    assert (len(scores), Droid.objects.count()) == (3, 0)


def test_a_cost_that_the_generator_cannot_meet_is_explained(board):
    assert "The nearest costs" in board.add("generated/", count=1, quantity=1, max_cost=1).text


def test_a_droid_of_another_game_joins_the_order_in_this_game_s_way(client, db):
    board = new_encounter(client, "ffg")
    board.add_droids({save(client, "d20", name="Mule"): 1})
    board.tap("roll_for_the_rest")
    assert "." in Combatant.objects.get().initiative.text
    assert not Event.objects.exists()


def test_turns_pass_over_the_destroyed_and_a_new_round_moves_timed_effects_on(board):
    board.add_names("C", "A", "B")
    board.put_in_order("A", "B", "C")
    board.tap("condition", "C", name="Blinded", rounds=2)
    board.tap("set_status", "B", status="destroyed")
    moments = []
    for _ in range(5):
        board.tap("next_turn")
        moments.append((*board.moment, [each["rounds"] for each in unit("C").state["conditions"]]))
    assert moments == [(1, "A", [2]), (1, "C", [2]), (2, "A", [1]), (2, "C", [1]), (3, "A", [])]
    assert not unit("A").events.exists()

    board.undo()
    assert (board.moment, unit("C").state["conditions"][0]["rounds"]) == ((2, "C"), 1)
    board.undo()
    assert board.moment == (2, "A")


def test_the_turn_goes_on_from_a_unit_that_is_removed_in_it(board):
    board.add_names("A", "B", "C")
    board.tap("next_turn")
    board.tap("next_turn")
    board.tap("remove", "B")
    board.tap("next_turn")
    assert (board.moment, list(board.ids)) == ((1, "C"), ["A", "C"])
    board.undo()
    board.undo()
    assert board.moment == (1, "B")


def test_an_ended_encounter_takes_no_turn_until_it_starts_again(board):
    board.add_names("A")
    board.tap("roll_for_the_rest")
    board.tap("next_turn")
    board.tap("end")
    assert "has ended" in board.send("next_turn").text
    board.tap("restart")
    assert (board.moment, Combatant.objects.get().initiative) == ((0,), None)


def test_one_hit_on_several_meets_each_one_s_soak_and_is_undone_as_one(client, db):
    board = new_encounter(client, "ffg")
    droid = Tab(client, f"/build/ffg/?example={ffg_example(minion=False)}").type({"name": "Brute"}).save()
    soak = stored(client, droid)["result"]["totals"]["soak"]
    board.add_droids({droid: 2})
    board.add_names("Pilot")
    board.tap("damage", "Brute 1", "Pilot", amount=soak + 2)
    assert soak and damage_of("Brute 1", "Brute 2", "Pilot") == [2, 0, soak + 2]
    board.undo()
    assert damage_of("Brute 1", "Brute 2", "Pilot") == [0, 0, 0]


def ffg_example(minion):
    examples = SYSTEMS["ffg"].examples
    return next(slug for slug, each in examples.items() if (each.result.totals["type"] == "minion") == minion)


def test_minions_are_one_unit_which_shrinks_with_its_pools(client, db):
    board = new_encounter(client, "ffg")
    droid = Tab(client, f"/build/ffg/?example={ffg_example(minion=True)}").type({"name": "Swarm"}).save()
    totals = stored(client, droid)["result"]["totals"]
    board.add_droids({droid: 3})

    def shown():
        view = client.get(f"{board.url}units/{board.ids['Swarm']}/").context["card"].view
        dice = [icon for group in view.groups for offer in group.offers for icon in offer.icons]
        return next(each.value for each in view.facts if each.key == "members"), dice.count("ffg/proficiency")

    members, upgraded = shown()
    # A member falls each time the wounds pass another multiple of the threshold.
    board.tap("damage", "Swarm", amount=totals["soak"] + 2 * totals["wounds"] + 1)
    assert (members, shown()) == ("3 of 3", ("1 of 3", 0))
    assert upgraded and "Standing 1 of 3" in board.text


def test_a_refusal_for_one_of_several_changes_none(board):
    board.add_names("A", "B")
    last = Unit.objects.order_by("id").last()
    Unit.objects.filter(id=last.id).update(version=100_000)
    assert board.send("damage", "A", "B", amount=3).text.startswith(f"{last.name}: A unit's log holds at most")
    assert damage_of("A", "B") == [0, 0]


@pytest.mark.parametrize(
    ("action", "who", "fields", "message"),
    [
        ("damage", [], {"amount": 1}, "Tick one or more units first."),
        ("damage", ["A"], {"amount": "lots"}, "A: Damage must be"),
        ("set_initiative", ["A"], {"initiative": "high"}, "Initiative must be a whole number"),
        ("rename", ["A"], {"name": "\0"}, "A name must have from 1 to 100 characters."),
        ("set_sight", ["A"], {"sight": "x"}, "Choose what players see."),
        ("undo", [], {"step": "earlier"}, "no longer the latest change"),
        ("dance", [], {}, "no such action"),
    ],
)
def test_a_bad_tap_is_refused_in_words(board, action, who, fields, message):
    board.add_names("A")
    reply = board.send(action, *who, **fields)
    assert (reply["Tap"], message in reply.text, Encounter.objects.get().step_count) == ("refused", True, 1)


def test_a_late_repeat_of_an_undone_tap_does_not_bring_it_back(board):
    board.add_names("A", "B")
    board.tap("next_turn", id="first")
    board.undo()
    board.tap("next_turn", id="first")
    assert board.moment == (0,)


def test_limits_are_refused_by_name_and_keep_what_was_typed(board, client, monkeypatch):
    mule = save(client, name="Mule")
    assert "A quantity must be a whole number from 0 to 50" in board.add(**{f"quantity-{mule}": 51}).text
    monkeypatch.setattr("droidforge.encounters.new_units.MAX_DESIGNS_SIZE", 1000)
    assert "can come to at most" in board.add(**{f"quantity-{mule}": 1}).text
    board.add_names(*["Extra"] * 100)
    reply = board.add("names/", names="One too many")
    assert "at most 100 units. This one has 100, and that would add 1." in reply.text
    assert "One too many</textarea>" in reply.text
    Encounter.objects.update(step_count=50_000)
    assert "at most 50,000 turns and changes" in board.send("next_turn").text
    monkeypatch.setattr("droidforge.encounters.lifecycle.MAX_ENCOUNTERS", 1)
    assert "at most 1 encounters" in client.post("/encounters/new/", {"system": "d20"}).text


def test_a_poll_takes_one_query_and_nothing_takes_more_with_more_units(table, player):
    board = new_encounter(table.gm, "ffg", table.id)

    def counts():
        for _ in range(2):
            board.add_droids({table.build(player, "ffg"): 2}, themselves="yes")
            board.add_names("Extra", "Extra")
        board.tap("roll_for_the_rest")
        board.tap("next_round")
        board.tap("damage", *board.ids, amount=1)
        seen, first = board.seen, next(iter(Combatant.objects.order_by("number").values_list("id", flat=True)))
        assert board.poll(seen).status_code == 204
        return [
            queries(lambda: board.poll(seen)),
            queries(lambda: table.gm.get(board.url)),
            queries(lambda: player.get(board.url)),
            queries(lambda: board.tap("next_turn")),
            queries(lambda: board.tap_unit(first, "damage", amount=1)),
            queries(lambda: table.gm.get(f"{board.url}add/roster/")),
        ]

    few = counts()
    assert few == counts()
    assert few[0] == 1


@pytest.mark.parametrize("odd", ["", "\0", "²", str(2**63), "x" * 10_001], ids=lambda odd: repr(odd[:5]))
def test_no_odd_value_in_a_field_is_a_server_error(board, odd):
    board.add_names("A")
    forms = {
        "names/": {"names": "B", "bonus": "1", "in_party": "no", "token": "t"},
        "generated/": {"count": "0", "quantity": "1", "role": "", "max_cost": ""},
        "": {f"quantity-{odd}": "1", "quantity-x": "1"},
    }
    for source, fields in forms.items():
        for name in fields:
            assert board.add(source, **fields | {name: odd}).status_code < 500
    fields = dict.fromkeys(["name", "initiative", "sight", "amount", "step", "page", "faces", "status"], odd)
    for action in (*ENCOUNTER_ACTIONS, *UNIT_ACTIONS):
        data = {"id": action, "action": action, "who": Combatant.objects.first().id, **fields}
        assert board.client.post(f"{board.url}tap/", data).status_code < 500
