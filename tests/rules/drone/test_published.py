"""Printed stat blocks. A case's maps and lists give only the entries that were printed and are not misprints."""

import json
from pathlib import Path

import pytest

from rules.registry import evaluate, parse

FOLDER = Path(__file__).parents[2] / "cases"
CASES = [case for path in sorted(FOLDER.glob("published-saga*.json")) for case in json.loads(path.read_bytes())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_published_droid(case):
    result = evaluate(parse(case["document"])).as_json()
    assert result["legal"]
    for name, printed in case["totals"].items():
        ours = result["totals"][name]
        if isinstance(printed, dict):
            ours = {key: ours.get(key) for key in printed}
        elif isinstance(printed, list):
            lines = [{"bonus": attack["bonus"], "damage": attack["damage"]} for attack in ours]
            ours = [line for line in printed if line in lines]
        assert ours == printed, name
