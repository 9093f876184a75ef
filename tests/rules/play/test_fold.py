"""What holds for every game: the log, undo, the offers and their forms."""

import random

import pytest

from rules.play.actions import MAX_CONDITIONS
from rules.play.events import undone_ids
from rules.play.forms import AnsweredError, RefusedError
from rules.play.state import public_state
from rules.registry import SYSTEMS
from rules.stored_results import result_for_play
from rules.system import System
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
    """Taps at random on whatever the page offers. Each event's dice are seeded by its id."""
    chance = random.Random(seed)
    table = Table(unit)
    for _ in range(steps):
        if undos and table.log and chance.random() < 0.2:
            skipped = undone_ids(table.log)
            table.do("undo", event=chance.choice([each.id for each in table.log if each.id not in skipped]))
            continue
        offers = [offer for offer in table.view.offers() if not unit.amends(offer.action)]
        assert len({offer.key for offer in offers}) == len(offers)
        action = chance.choice(["damage", "next_round", *sorted({offer.action for offer in offers})])
        offer = chance.choice([offer for offer in offers if offer.action == action])
        try:
            data = unit.read_form(filled(offer, chance))
            table.source = random.Random(f"e{len(table.log)}")
            table.do(**data)
        except RefusedError as refusal:
            assert offer.unavailable or refusal.field or table.state["status"] != "active", refusal.message
    return table


def units_of(slug):
    return [playable(example.document) for example in SYSTEMS[slug].examples.values()]


def check_the_fold(table):
    unit, log = table.unit, table.log
    assert unit.replay(log) == table.state
    assert unit.replay([*log, *log[::-1]]) == table.state
    skipped = undone_ids(log)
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


def check_the_lines(table):
    """Plays the standing actions again, with the same dice and no undo. Returns how many lines had been reworded."""
    unit, state, skipped, reworded = table.unit, table.unit.start(), undone_ids(table.log), 0
    for event in (each for each in table.log if each.id not in skipped and each.undoes is None):
        try:
            again = unit.act(state, event.id, {"action": event.action, **event.asked}, random.Random(event.id))
        except (AnsweredError, RefusedError):
            again = None
        # A roll stands as it was made, even if it would now have other dice or could not be made at all.
        if again is None or again.event.rolls != event.rolls:
            state = unit.fold(state, event)
            continue
        assert (event.title, table.words(event)) == (again.event.title, again.event.words)
        state, reworded = again.state, reworded + (again.event.words != event.words)
    assert public_state(state) == public_state(table.state)
    return reworded


@every_game
@pytest.mark.parametrize("seeds", [12, pytest.param(100, marks=pytest.mark.exhaustive)])
def test_the_standing_lines_read_as_if_what_was_undone_had_never_happened(slug, seeds):
    units = units_of(slug)
    assert sum(check_the_lines(session(units[seed % len(units)], seed)) for seed in range(seeds)) > 0


def test_undoing_a_hit_takes_back_the_save_that_it_called_for():
    table = Table.of("d20")
    hit, save = table.do("damage", amount=3), table.do("wound_save", faces="1 2")
    undo = table.do("undo", event=hit.id)
    assert (table.conditions, table.words(save)) == ([], ("No save is owed, so the roll does nothing.",))
    table.do("undo", event=undo.id)
    assert table.words(save) == ("It is knocked out for 2 rounds.",)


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


@every_game
def test_whatever_answers_something_counts_once_though_two_pages_offered_it(slug):
    answered = set()
    for seed, unit in enumerate(units_of(slug)[:6]):
        played, chance = session(unit, seed, steps=30, undos=False), random.Random(seed)
        for event in played.log:
            view = unit.view(event.before)
            switches = [toggle.flip for toggle in view.toggles]
            clears = [condition.clear for condition in view.conditions if condition.clear]
            for offer in (view.next_round, view.offer("end_encounter"), *view.due, *switches, *clears):
                if offer.unavailable:
                    continue
                first = unit.act(event.before, "first", unit.read_form(filled(offer, chance)), chance)
                with pytest.raises(AnsweredError):
                    unit.act(first.state, "second", unit.read_form(filled(offer, chance)), chance)
                answered.add(offer.action)
    assert answered >= {"next_round", "end_encounter", "clear"}


def test_two_answers_to_the_first_of_two_criticals_leave_the_second_owed():
    table = Table.of("android")
    table.state["counts"]["criticals_to_type"] = 2
    answer = table.unit.read_form(dict(table.view.due[0].hidden))
    table.do(**answer)
    with pytest.raises(AnsweredError):
        table.do(**answer)
    table.do(**table.unit.read_form(dict(table.view.due[0].hidden)))
    assert table.due == []


def test_a_roll_that_is_no_longer_owed_takes_no_answer():
    table = Table.of("d20")
    hit = table.do("damage", amount=3)
    save = table.unit.read_form(dict(table.view.due[0].hidden))
    table.do("undo", event=hit.id)
    with pytest.raises(AnsweredError):
        table.do(**save)


def test_undoing_an_early_hit_lets_the_later_one_fall_on_vitality():
    table = Table.of("d20", class_bonuses={"vitality": 10})
    first, _ = table.do("damage", amount=8), table.do("damage", amount=8)
    assert (table.trackers["Vitality"], table.trackers["Wounds"]) == (0, 4)
    table.do("undo", event=first.id)
    assert (table.trackers["Vitality"], table.trackers["Wounds"], table.due) == (2, 10, [])
    with pytest.raises(AnsweredError):
        table.do("undo", event=first.id)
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
        unit = SYSTEMS[slug].playable(row["document"], result_for_play(row["result"], row["document"], SYSTEMS[slug]))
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
    assert table.do(**clear).title == "Cleared: Bolted"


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
