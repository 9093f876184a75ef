"""Worked designs whose totals were reached from the rule texts, apart from the engines."""

import json
from pathlib import Path

import pytest

from rules.registry import SYSTEMS, evaluate, parse

CASES = [
    pytest.param(case, id=f"{slug}: {case['about']}")
    for slug in SYSTEMS
    for case in json.loads((Path(__file__).parents[1] / "cases" / f"{slug}.json").read_bytes())
]


@pytest.mark.parametrize("case", CASES)
def test_a_worked_design(case):
    result = evaluate(parse(case["document"])).as_json()
    assert result["legal"] is case["legal"]
    for name, expected in case["totals"].items():
        close = isinstance(expected, float) or name.endswith("odds")
        assert result["totals"][name] == (pytest.approx(expected, abs=1e-12) if close and expected else expected), name


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_blank_design_and_every_example_are_legal(system):
    assert system.evaluate(system.blank()).legal
    assert system.examples
    assert [example.slug for example in system.examples.values() if not example.result.legal] == []
