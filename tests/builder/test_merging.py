import pytest

from droidforge.builder.merging import merged

A, B, C, D = ({"name": name, "cost": 1, "kg": 0} for name in "ABCD")


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "outcome"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1}, {"a": 2}, {"a": 3}, {"a": 2}),
        ({"a": 1, "b": 1}, {"a": 1, "b": 1, "c": 1}, {"b": 1}, {"b": 1, "c": 1}),
        ([A], [A, B], [A, C], [A, C, B]),
        ([A], [A, B], [A, B], [A, B]),
        ([A, B, C], [B, C], [A, B, C | {"cost": 5}], [B, C | {"cost": 5}]),
        ([A, B], [A, B | {"kg": 2}], [A, B | {"cost": 5}], [A, B | {"cost": 5, "kg": 2}]),
        ([A, B], [A, B | {"name": "Bee"}], [A, B | {"cost": 5}], [A, B | {"name": "Bee", "cost": 5}]),
        ([A, B], [A, B | {"cost": 5}], [A], [A, B | {"cost": 5}]),
        ([A, B], [A], [A, B | {"cost": 5}], [A]),
        ([A, B], [A, D | {"cost": 7}], [A, B | {"kg": 2}], [A, D | {"cost": 7}]),
        (
            [{"type": "a", "speed": 1}],
            [{"type": "b", "speed": 1}],
            [{"type": "c", "speed": 1}],
            [{"type": "b", "speed": 1}],
        ),
        (
            [{"type": "a", "speed": 1}],
            [{"type": "b", "speed": 1}],
            [{"type": "a", "speed": 2}],
            [{"type": "b", "speed": 2}],
        ),
        (["x", "y"], ["y"], ["x", "y", "z"], ["y", "z"]),
    ],
)
def test_both_sides_changes_are_kept_and_mine_wins_a_collision(base, mine, theirs, outcome):
    assert merged(base, mine, theirs) == outcome
