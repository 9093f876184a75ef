from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.designs import bill, figure, problems, result_of

drone = partial(result_of, "drone")

# By size: the cost factor, and the column of the speed table.
SIZES = {
    "fine": (20, 0),
    "diminutive": (10, 0),
    "tiny": (5, 0),
    "small": (2, 0),
    "medium": (1, 1),
    "large": (2, 2),
    "huge": (5, 2),
    "gargantuan": (10, 2),
    "colossal": (20, 2),
}
TYPES = {
    "walking": (10, (4, 6, 8)),
    "wheeled": (5, (6, 8, 10)),
    "tracked": (20, (4, 6, 8)),
    "hovering": (100, (6, 6, 6)),
    "flying": (200, (9, 12, 12)),
}
DOUBLINGS = ("climbing_claws", "jump_servos", "magnetic_feet")
EVERYTHING = {"type": "walking", "biped": True, **dict.fromkeys(DOUBLINGS, True)}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("size", SIZES)
def test_each_cell_of_the_speed_table(size, kind):
    (factor, column), (price, speeds) = SIZES[size], TYPES[kind]
    speed = speeds[column]
    result = drone(size=size, locomotion=[{"type": kind}])
    assert (result.cost, result.totals["speeds"], result.legal) == (price * factor * speed**2, {kind: speed}, True)
    assert not drone(size=size, locomotion=[{"type": kind, "speed": speed + 1}]).legal


def test_each_add_on_is_a_line_with_its_own_arithmetic():
    assert bill(drone(locomotion=[{**EVERYTHING, "limited": True}])) == [
        ("Walking, speed 6", "10 × 1 × 6²", 360),
        ("Biped (walking)", "360 × 4 − 360", 1080),
        ("Climbing claws (walking)", "1,440 × 2 − 1,440", 1440),
        ("Jump servos (walking)", "2,880 × 2 − 2,880", 2880),
        ("Magnetic feet (walking)", "5,760 × 2 − 5,760", 5760),
        ("Limited (walking)", "11,520 ÷ 10 − 11,520", -10368),
    ]


@pytest.mark.parametrize(
    ("house_rules", "cost"),
    [
        ({"doublings": "add"}, 1440 * 4),
        ({"biped_factor": 1}, 360 * 8),
        ({"doublings": "add", "biped_factor": 1}, 360 * 4),
        ({"free_locomotion": True}, 11520 - 1440),
    ],
)
def test_house_rules_on_a_system_with_every_add_on(house_rules, cost):
    result = drone(house_rules, locomotion=[EVERYTHING])
    assert result.cost == cost
    assert "house" in {line.origin for line in result.ledger}


def test_a_free_restricted_system_takes_off_only_its_restricted_price():
    rows = [{"type": "wheeled", "speed": 5, "limited": True, "magnetic_feet": True}, {"type": "walking"}]
    totals = drone({"free_locomotion": True}, locomotion=rows).totals
    assert (totals["cost"], totals["list_cost"]) == (25 - 13 + 360 + 500, 25 + 360 + 500)


def test_surcharges_are_never_discounted_and_a_sixth_system_pays_the_fifths():
    rows = [{"type": kind, "speed": 1, "limited": True} for kind in [*TYPES, "walking"]]
    result = drone(size="small", locomotion=rows)
    assert [line.amount for line in result.ledger if line.section == "Surcharges"] == [1000, 2000, 4000, 10000, 10000]
    assert problems(result) == [("error", "locomotion"), ("warning", "locomotion.5")]
    assert drone(locomotion=rows[:5]).problems == ()


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("add_on", ["biped", *DOUBLINGS])
def test_what_each_add_on_fits(add_on, kind):
    fits = kind == "walking" or (add_on == "magnetic_feet" and kind in ("wheeled", "tracked"))
    expected = [] if fits else [("error", f"locomotion.0.{add_on}")]
    assert problems(drone(locomotion=[{"type": kind, add_on: True}])) == expected


def test_a_house_rule_allows_a_speed_above_the_table_but_never_zero():
    assert drone({"allow_overspeed": True}, locomotion=[{"type": "walking", "speed": 20}]).legal
    assert not drone({"allow_overspeed": True}, locomotion=[{"type": "walking", "speed": 0}]).legal


def test_a_stationary_drone_is_legal_and_free():
    result = drone({"free_locomotion": True}, locomotion=[])
    assert (result.legal, result.cost, result.totals["speeds"]) == (True, 0, {})
    assert result.summary == "Medium stationary drone"


@pytest.mark.parametrize(
    ("speeds", "base"),
    [
        ({"hovering": 6, "tracked": 3, "flying": 9}, 3),
        ({"walking": 4, "wheeled": 7}, 7),
        ({"flying": 9, "hovering": 5}, 5),
    ],
)
def test_the_base_speed_is_the_fastest_on_the_ground_or_else_hovering(speeds, base):
    rows = [{"type": kind, "speed": speed} for kind, speed in speeds.items()]
    result = drone(locomotion=rows, underwater_drive=True, burrower_drive=True)
    assert result.totals["speeds"] == {**speeds, "swim": base, "burrow": base // 2}
    assert [line.amount for line in result.ledger if line.section == "Drives"] == [200 * base**2, 20 * base**2]


def test_a_drive_with_no_base_speed_is_an_error_and_is_skipped():
    result = drone(locomotion=[{"type": "flying", "speed": 1}], burrower_drive=True, stabilizers=True)
    assert problems(result) == [("error", "burrower_drive"), ("error", "stabilizers")]
    assert (result.cost, result.totals["weight_kg"], result.totals["speeds"]) == (200, 0, {"flying": 1})


def test_climbing_is_half_the_speed_of_the_system_with_the_claws():
    rows = [{"type": "wheeled"}, {"type": "walking", "speed": 5, "climbing_claws": True}]
    result = drone(locomotion=rows)
    assert figure(result, "Climb").value == "2 squares (3 m)"
    assert figure(result, "Walking").value == "5 squares (7.5 m)"


def test_the_sheet_says_how_each_system_behaves():
    result = drone(locomotion=[{"type": "hovering", "exclusive": True, "limited": True}])
    notes = {
        each.label: each.value for block in result.stat_block if block.title == "In play" for each in block.figures
    }
    assert "3 m" in notes["Hovering"]
    assert "move action" in notes["Exclusive (hovering)"]
    assert "DC 10" in notes["Limited (hovering)"]


ROWS = st.fixed_dictionaries(
    {"type": st.sampled_from(list(TYPES)), "speed": st.integers(1, 14)}
    | dict.fromkeys(["biped", *DOUBLINGS, "exclusive", "limited"], st.booleans())
)


@given(st.sampled_from(list(SIZES)), st.lists(ROWS, max_size=5))
def test_any_systems_cost_what_the_closed_formula_gives(size, rows):
    factor, expected = SIZES[size][0], 0
    for row, surcharge in zip(rows, (0, 500, 1000, 2000, 5000), strict=False):
        price = TYPES[row["type"]][0] * factor * row["speed"] ** 2 * 4 ** row["biped"]
        price *= 2 ** sum(row[name] for name in DOUBLINGS)
        expected += ((price + 9) // 10 if row["exclusive"] or row["limited"] else price) + surcharge * factor
    assert drone(size=size, locomotion=rows).cost == expected
    assert drone(size=size, locomotion=rows[::-1]).cost == expected
