"""What holds for every game: the log, undo, the offers and their forms."""

import random

import pytest

from rules.registry import SYSTEMS
from rules.system import System
from rules.units.actions import MAX_CONDITIONS
from rules.units.events import undone
from rules.units.forms import RefusedError
from rules.units.initiative import Initiative
from rules.units.rolls import DiceCode
from tests.support.designs import document_of
from tests.support.droids import fullest
from tests.support.first_release import SAVED
from tests.support.table import NoDice, Table, playable

pytestmark = pytest.mark.any_database
every_game = pytest.mark.parametrize("slug", SYSTEMS)


def filled(offer, chance):
    """The offer's form, as a browser would post it."""
    texts = dict(offer.hidden)
    for field in offer.fields:
        if field.fold == "dice" or (not field.required and chance.random() < 0.6):
            continue
        if field.kind == "choice":
            texts[field.name] = str(chance.choice(field.options)[0])
        elif field.kind == "whole":
            texts[field.name] = str(chance.randint(max(field.low, 0), min(field.high, 12)))
        else:
            texts[field.name] = "on" if field.kind == "flag" else chance.choice(field.suggestions or ["On fire"])
    return texts


def session(unit, seed, steps=40, undos=True):
    """Taps at random on whatever the page offers."""
    chance = random.Random(seed)
    table = Table(unit, chance)
    for _ in range(steps):
        if undos and table.log and chance.random() < 0.2:
            table.do("undo", event=chance.choice(table.log).id)
            continue
        offers = [offer for offer in table.view.offers() if not unit.amends(offer.action)]
        assert len({offer.key for offer in offers}) == len(offers)
        action = chance.choice(["damage", "next_round", *sorted({offer.action for offer in offers})])
        offer = chance.choice([offer for offer in offers if offer.action == action])
        try:
            table.do(**unit.read_form(filled(offer, chance)))
        except RefusedError as refusal:
            assert offer.unavailable or refusal.field or table.state["status"] != "active", refusal.message
    return table


def units_of(slug):
    return [playable(example.document) for example in SYSTEMS[slug].examples.values()]


def check_the_fold(table):
    unit, log = table.unit, table.log
    assert unit.replay(log) == table.state
    assert unit.replay([*log, *log[::-1]]) == table.state
    skipped = undone(log)
    assert unit.replay([event for event in log if event.id not in skipped and event.undoes is None]) == table.state
    state = unit.start()
    for index, event in enumerate(log):
        state = unit.fold(state, event, reversed(log[:index]))
    assert state == table.state


@every_game
def test_the_snapshot_is_the_whole_log_without_its_repeats_and_what_was_undone(slug):
    for seed, unit in enumerate([*units_of(slug), playable(fullest(slug))]):
        check_the_fold(session(unit, seed))


@pytest.mark.exhaustive
@every_game
def test_the_same_holds_over_many_sessions(slug):
    for seed, unit in enumerate(units_of(slug) * 3, start=100):
        check_the_fold(session(unit, seed, steps=120))


@every_game
def test_undoing_the_last_event_restores_the_state_and_undoing_that_redoes_it(slug):
    played = session(units_of(slug)[-1], 7, undos=False)
    table = Table(played.unit)
    for count, event in enumerate(played.log, start=1):
        table.log, table.state = played.log[:count], played.unit.replay(played.log[:count])
        after, undo = table.state, table.do("undo", event=event.id)
        assert table.state == event.before
        assert table.do("undo", event=undo.id).title == f"Redone: {event.title}"
        assert table.state == after


def test_undoing_an_early_hit_lets_the_later_one_fall_on_vitality():
    table = Table.of("d20", class_bonuses={"vitality": 10})
    first, _ = table.do("damage", amount=8), table.do("damage", amount=8)
    assert (table.trackers["Vitality"], table.trackers["Wounds"]) == (0, 4)
    table.do("undo", event=first.id)
    assert (table.trackers["Vitality"], table.trackers["Wounds"], table.due) == (2, 10, [])
    assert table.do("undo", event=first.id).words == ("It had already been undone.",)
    assert table.trackers["Vitality"] == 2
    assert table.refusal("undo", event="nothing") == "There is no such event to undo."


def test_only_an_undo_reads_the_log_and_only_back_to_its_event():
    table, read = Table.of("android", body={"damage": 1000}), []
    for _ in range(200):
        table.do("damage", amount=1)

    def earlier():
        for event in reversed(table.log):
            read.append(event.id)
            yield event

    table.unit.act(table.state, "a", {"action": "damage", "amount": 1}, NoDice(), earlier())
    played = table.unit.act(table.state, "b", {"action": "undo", "event": "e197"}, NoDice(), earlier())
    assert (read, played.state["damage"]) == (["e199", "e198", "e197"], 199)


def test_a_new_revision_keeps_the_damage_taken_even_through_an_undo():
    table = Table.of("android", body={"damage": 10}, armour=0)
    first, _ = table.do("damage", amount=4), table.do("damage", amount=6)
    assert table.outcome == (10, "destroyed")
    table.unit = playable(document_of("android", body={"damage": 20}, armour=5))
    table.state = table.unit.current(table.state)
    assert table.outcome == (10, "active")
    table.do("undo", event=first.id)
    assert table.outcome == (6, "active")


@every_game
def test_a_state_can_move_to_any_other_revision(slug):
    units = [*units_of(slug), playable(SYSTEMS[slug].blank())]
    for seed, unit in enumerate(units):
        table = session(unit, seed, steps=25, undos=False)
        damage, table.unit = table.state["damage"], units[seed - 1]
        assert table.view.damage == damage
        table.do("next_round")
        table.do("undo", event=table.log[0].id)
        assert table.view.status in ("active", "disabled", "destroyed")


@every_game
def test_revisions_stored_by_the_first_release_can_be_played(slug):
    rows = [row for row in SAVED if row["document"]["system"] == slug]
    for seed, row in enumerate(rows[:: max(len(rows) // 12, 1)]):
        unit = SYSTEMS[slug].playable(row["document"], row["result"])
        check_the_fold(session(unit, seed, steps=8))
        table = Table(unit)
        table.do("damage", amount=5000)
        assert table.state["damage"] > 0
    assert rows


@every_game
def test_every_tracker_can_be_set_by_hand(slug):
    for unit in units_of(slug):
        table = Table(unit)
        for tracker in table.view.trackers:
            table.do("set", what=tracker.key, value=1)
            assert table.trackers[tracker.label] == 1


def test_a_game_that_declares_no_play_gets_plain_damage_and_repair():
    system = SYSTEMS["android"]
    document = document_of("android", body={"damage": 6}, armour=3)
    table = Table(System.play(system, document.as_json(), system.evaluate(document).as_json()))
    table.do("damage", amount=6)
    assert table.outcome == (6, "disabled")
    table.do("repair", amount=2)
    assert (table.outcome, table.trackers) == ((4, "active"), {"Damage": 4})


def test_a_status_set_by_hand_stands_until_the_rules_status_changes():
    table = Table.of("d20")
    table.do("damage", amount=12)
    table.do("set_status", status="active")
    table.rounds(3)
    assert (table.outcome, table.view.status_text) == ((12, "active"), "Active, set by hand")
    table.do("damage", amount=8)
    assert table.outcome == (20, "destroyed")


def test_a_typed_condition_runs_out_or_is_cleared():
    table = Table.of("d20")
    table.do("condition", name="On fire", rounds=2)
    table.do("condition", name="Bolted")
    table.rounds(1)
    assert [(each.name, each.lasts) for each in table.view.conditions] == [("On fire", "1 round"), ("Bolted", "")]
    assert table.do("next_round").words == ("Ended: On fire.",)
    clear = table.unit.read_form(dict(table.view.conditions[0].clear.hidden))
    assert [table.do(**clear).title for _ in range(2)] == ["Cleared: Bolted", "That condition had already ended"]


def test_conditions_have_a_limit():
    table = Table.of("drone")
    for _ in range(MAX_CONDITIONS):
        table.do("condition", name="Dented")
    assert "at most 100 conditions" in table.refusal("condition", name="Dented")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"action": "damage"}, "Damage is required, and must be a whole number from 0 to 1,000,000."),
        ({"action": "damage", "amount": -1}, "Damage must be a whole number from 0 to 1,000,000."),
        ({"action": "damage", "amount": True}, "Damage must be a whole number from 0 to 1,000,000."),
        (
            {"action": "damage", "amount": 1, "soak": 1},
            "“soak” is not a known key; the keys here are amount, critical.",
        ),
        ({"action": "set", "what": "damage", "value": 11}, "Wounds must be at most 10."),
        ({"action": "initiative", "faces": "21"}, "“Initiative” is rolled on a d20, which has no 21."),
        ({"action": "initiative", "faces": "six"}, "Real dice must be whole numbers"),
        ({"action": "skill", "what": "repair"}, "This droid has no such skill now."),
        ({"action": ["damage"]}, "The action must be one of damage, repair, "),
    ],
)
def test_bad_input_is_refused_in_a_sentence(data, message):
    assert Table.of("d20").refusal(**data).startswith(message)


def test_a_form_is_read_as_people_type_it():
    unit = Table.of("d20").unit
    posted = {"action": "damage", "amount": " 1,200 ", "critical": "on", "csrf": "x"}
    assert unit.read_form(posted) == {"action": "damage", "amount": 1200, "critical": True}
    assert unit.read_form({"action": "initiative", "modifier": "−2", "faces": ""}) == {
        "action": "initiative",
        "modifier": -2,
    }


def test_faces_that_are_left_out_are_rolled_and_spare_ones_are_named():
    table = Table(Table.of("d20").unit, random.Random(1))
    assert [roll.typed for roll in table.do("attack", what="unarmed", faces=[12]).rolls] == [True, False]
    assert table.do("attack", what="unarmed", faces="1, 4").words == ("Not needed: 1 typed face.",)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("3d6", (3, 6, 0)),
        ("d8 − 1 fire", (1, 8, -1)),
        ("1+2", (0, 0, 3)),
        ("2d6+1d4", None),
        ("999d6", None),
        ("1d0", None),
    ],
)
def test_damage_is_rolled_only_if_all_of_it_can_be_read(text, code):
    assert DiceCode.read(text) == code


def test_the_highest_initiative_goes_first_and_the_higher_bonus_wins_a_tie():
    order = SYSTEMS["d20"].initiative
    rolled = {
        "late": None,
        "slow": order.roll({"bonus": 1, "faces": "14"}, NoDice()),
        "quick": order.roll(order.read_form({"bonus": "+5", "faces": "10"}), NoDice()),
        "typed": Initiative.from_json(order.typed("16").as_json()),
    }
    assert order.ordered(rolled, rolled.get) == ["typed", "quick", "slow", "late"]


@every_game
def test_a_plain_name_and_a_droid_roll_initiative_that_can_be_compared(slug):
    order, source = SYSTEMS[slug].initiative, random.Random(3)
    rolled = [order.roll({}, source), Table(units_of(slug)[0], source).do("initiative").initiative, order.typed("99")]
    assert order.ordered(rolled, lambda each: each)[0] is rolled[2]
    with pytest.raises(RefusedError):
        order.typed("first")
