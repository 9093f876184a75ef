import pytest

from rules.registry import evaluate, parse
from rules.schema.edits import edited

LEVEL, BACKUP, WIPE, RESTORE = ({"event": event} for event in ("level", "backup", "wipe", "restore"))
LOW = {"dex": 4, "int": 4, "wis": 4, "cha": 4}


def adventure(xp):
    return {"event": "adventure", "xp": xp}


def item(slug, **keys):
    return {"item": slug, **keys}


def keys(result, severity):
    return [problem.key.partition("#")[0] for problem in result.problems if problem.severity == severity]


ERRORS = [
    ({"professional_levels": 0}, "levels:none"),
    ({"professional_levels": 7}, "levels:professional"),
    ({"hero_levels": 4}, "levels:hero"),
    ({"abilities": {"wis": 19}}, "score:wis"),
    ({"abilities": {"con": 5}}, "score:con"),
    ({"abilities": {"str": 17}, "equipment": [item("physical-augmentation", ability="str")]}, "score:str:augmented"),
    *[({"speed": speed}, "speed") for speed in (0, 7, 22)],
    ({"movement": "stationary", "speed": 2}, "speed"),
    ({"extra_capacity": 8}, "capacity:extra"),
    ({"equipment": [item("fusion-generator")]}, "capacity:over"),
    ({"movement": "stationary", "equipment": [item("removed-locomotion")]}, "refit:remove"),
    ({"equipment": [item("restored-locomotion", movement="tracked", speed=2)]}, "refit:restore"),
    ({"equipment": [item("repulsorlift"), item("removed-locomotion")]}, "lift:repulsorlift"),
    ({"movement": "stationary", "equipment": [item("flight-engine")]}, "lift:flight-engine"),
    ({"service_log": [LEVEL]}, "log:level:hero"),
    ({"service_log": [BACKUP]}, "log:backup"),
    ({"equipment": [item("backup-box", xp=100)], "service_log": [adventure(101), BACKUP]}, "log:backup"),
    ({"service_log": [BACKUP, {"event": "purchase", "equipment": item("backup-box", xp=100)}]}, "log:backup"),
    ({"service_log": [RESTORE]}, "log:restore"),
]


@pytest.mark.parametrize(("design", "key"), ERRORS)
def test_an_error_is_raised_alone_and_its_fix_mends_it(design, key):
    document = parse({"system": "d20", "design": design})
    (problem,) = [problem for problem in evaluate(document).problems if problem.severity == "error"]
    assert problem.key.startswith(key)
    assert evaluate(parse(edited(document, problem.fix.edits).as_json())).legal


@pytest.mark.parametrize(
    ("design", "warnings"),
    [
        ({"professional_levels": 4, "hero_levels": 2, "size": "large", "skills": {"spot": 9}}, []),
        ({"size": "tiny"}, []),
        ({"professional_levels": 5}, ["caution:professional"]),
        ({"hero_levels": 3}, ["caution:hero"]),
        ({"size": "huge"}, ["caution:size"]),
        ({"size": "diminutive"}, ["caution:size"]),
        ({"movement": "stationary"}, ["caution:stationary"]),
        ({"skills": {"spot": 5}}, ["ranks:spot"]),
    ],
)
def test_cautions(build, design, warnings):
    assert keys(build(**design), "warning") == warnings


@pytest.mark.parametrize(
    ("house_rules", "design", "total", "usual", "ruled"),
    [
        ({"mixed_level_dc": "higher"}, {"professional_levels": 3, "hero_levels": 1}, "design_dc", 20, 16),
        ({"hours_from": "design"}, {}, "construction_hours", 14, 24),
        ({"prices": {"taste-sensors": 10}}, {"equipment": [item("taste-sensors", improved=True)]}, "cost", 1000, 730),
        ({"prices": {"repulsorlift": 500}}, {"equipment": [item("flight-engine")]}, "cost", 8700, 1700),
    ],
)
def test_a_house_rule(build, house_rules, design, total, usual, ruled):
    assert (build(**design).totals[total], build(house_rules, **design).totals[total]) == (usual, ruled)


def test_capacity_may_reach_twice_the_base_or_by_house_rule_three_times(build):
    assert [build(extra_capacity=steps).legal for steps in (7, 8)] == [True, False]
    assert [build({"capacity_limit": 3}, extra_capacity=steps).legal for steps in (14, 15)] == [True, False]


def test_having_no_locomotion_adds_a_quarter_of_the_base_outside_the_limit(build):
    result = build(extra_capacity=7, equipment=[item("removed-locomotion")])
    assert (result.legal, result.totals["max_gear_kg"], result.totals["speed"]) == (True, 78.75, 0)
    assert result.totals["points"] == 14


def test_work_takes_a_day_and_an_hour_at_least(build):
    totals = build(abilities=LOW).totals
    found = [totals[key] for key in ("design_dc", "construction_dc", "design_days", "construction_hours")]
    assert found == [0, -5, 1, 1]


def test_augmentation_changes_defense_but_neither_points_nor_dc(build):
    result = build(equipment=[item("physical-augmentation", ability="dex")] * 2)
    assert [result.totals[key] for key in ("defense", "points", "design_dc")] == [12, 0, 12]
    assert keys(result, "note") == ["augmentation:dex"]


def test_a_remote_processor_bars_free_will(build):
    log = [adventure(1)]
    assert [build(remote_processor=on, service_log=log).totals["free_willed"] for on in (False, True)] == [True, False]


@pytest.mark.parametrize(("wired", "kept", "free"), [(500, 500, False), (600, 600, True), (2000, 900, True)])
def test_enough_hard_wired_memory_carries_free_will_through_a_wipe(build, wired, kept, free):
    """Two Professional levels need more than 500 XP, after 1 XP for each hundred wired."""
    equipment = [item("hard-wired-memory", xp=wired)]
    totals = build(professional_levels=2, equipment=equipment, service_log=[adventure(900), WIPE]).totals
    assert (totals["earned_xp"], totals["free_willed"]) == (kept, free)


def test_a_wipe_takes_built_in_hero_levels_and_spares_professional_gains(build):
    gain = LEVEL | {"kind": "professional", "ability": "int"}
    totals = build(hero_levels=1, service_log=[gain, WIPE]).totals
    assert (totals["hero_levels"], totals["professional_levels"], totals["abilities"]["int"]) == (0, 2, 11)
    assert (totals["cost"], totals["design_dc"]) == (1700, 16)


def test_a_purchase_is_spent_in_play_and_weighs(build):
    rope = {"name": "Rope", "cost": 7, "kg": 0.1, "quantity": 3}
    totals = build(service_log=[{"event": "purchase", "custom_item": rope}]).totals
    assert (totals["cost"], totals["spent_in_play"], totals["gear_kg"]) == (700, 21, 0.3)


def test_the_stat_block(build):
    result = build(
        size="small",
        abilities={"str": 8, "dex": 15, "con": 12, "wis": 7},
        hands=1,
        claws=1,
        skills={"hide": 2},
        class_bonuses={"attack": 3, "defense": 1, "will": 4},
    )
    figures = {figure.label: figure.value for block in result.stat_block for figure in block.figures}
    wanted = {"Defense": "14", "Initiative": "+2", "Melee": "+3", "Ranged": "+6", "Hide": "+8", "Spot": "−2"}
    wanted |= {"Fortitude": "+1", "Reflex": "+2", "Will": "+2", "Wounds": "12"}
    assert {label: figures.get(label) for label in wanted} == wanted
    assert "Ambidexterity" in figures
