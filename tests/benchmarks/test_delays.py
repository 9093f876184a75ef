"""How the benchmark of forty tables times a tap's way to a phone."""

from tests.benchmarks.encounters import delays

TAPS = [(0, "first"), (8, "second"), (16, "third")]


def test_a_phone_that_skips_a_version_hears_of_its_tap_with_the_next():
    assert list(delays(TAPS, {"second": 11, "third": 17}, end=60)) == [11, 3, 1]


def test_a_tap_never_heard_counts_until_the_end_unless_it_was_only_just_sent():
    assert list(delays(TAPS, {"first": 2}, end=17)) == [2, 9]
