import pytest

from rules.registry import evaluate
from rules.schema.edits import edited
from tests.support.designs import document_of, fields_at_fault, figure, problems, result_of

# Typed out of order, as a group might.
CHART = {
    "homebrew": {
        "performance": [
            {"slug": "x-c", "name": "Heavy", "up_to": 700, "speed": 4, "damage_bonus": 3},
            {"slug": "x-a", "name": "Light", "up_to": 300, "speed": 12},
            {"slug": "x-b", "name": "Laden", "up_to": 500, "speed": 8, "damage_bonus": 1},
        ]
    }
}


def loaded(fitted, carried=0, house_rules=CHART, **design):
    items = [{"name": "Plate", "weight": fitted}, {"name": "Crate", "weight": carried, "location": "carried"}]
    return document_of("android", house_rules, items=items, uses_human_equipment=True, **design)


@pytest.mark.parametrize(
    ("fitted", "carried", "speed", "bonus", "moves"),
    [
        (100, 0, 12, 0, 2),
        (100.1, 0, 8, 1, 1),
        (100, 0.1, 8, 0, 1),
        (100, 400, 4, 0, 1),
        (500, 0, 4, 3, 1),
        (100, 401, 0, 0, 1),
        (501, 0, 0, 3, 1),
    ],
)
def test_speed_follows_the_total_weight_and_the_bonus_the_fitted_weight(fitted, carried, speed, bonus, moves):
    totals = evaluate(loaded(fitted, carried, speed=30, damage_bonus=9)).totals
    assert (totals["speed"], totals["damage_bonus"], totals["move_actions"]) == (speed, bonus, moves)
    assert totals["can_move"] == (speed > 0)


def test_the_sheet_names_the_row():
    speed = figure(evaluate(loaded(150)), "Speed")
    assert (speed.formula, speed.origin) == ("The group’s chart: Laden, up to 500, for a total weight of 350", "house")


def test_past_the_chart_is_a_warning_and_past_the_payload_an_error():
    assert problems(evaluate(loaded(501))) == [("warning", "items")]
    over = evaluate(loaded(100, body={"payload": 299}))
    assert (problems(over), over.totals["speed"]) == ([("error", "items")], 0)


def test_with_no_chart_an_overloaded_android_keeps_its_typed_figures_and_cannot_move():
    result = evaluate(loaded(601, house_rules=None, speed=10))
    assert [result.totals[name] for name in ("speed", "move_actions", "can_move")] == [10, 2, False]
    assert figure(result, "First pedestrian phase").value == "One action, with no move."


def test_typed_figures_say_when_the_weight_has_changed_since():
    assert evaluate(loaded(100, house_rules=None, speed=9, typed_at_weight=300)).problems == ()
    assert evaluate(loaded(150, typed_at_weight=300)).problems == ()
    heavier = loaded(150, house_rules=None, speed=9, typed_at_weight=300)
    (note,) = evaluate(heavier).problems
    assert "a total weight of 300, and it now weighs 350" in note.message
    assert evaluate(edited(heavier, note.fix.edits)).problems == ()


def test_the_default_speed_counts_as_typed_once_a_weight_is_recorded():
    assert figure(result_of("android", typed_at_weight=200), "Speed").origin == "typed"


def test_a_campaigns_top_speed_reads_the_chart():
    assert fields_at_fault(loaded(0, speed=1), limits={"speed": 8}) == ["speed"]
    assert fields_at_fault(loaded(300, speed=30), limits={"speed": 8}) == []
