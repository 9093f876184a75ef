"""Heroes from forums and books. A case gives the figures that were printed, and some worked out from the rules."""

import json
from pathlib import Path

import pytest

from rules.registry import evaluate, parse

CASES = {case["id"]: case for case in json.loads((Path(__file__).parents[2] / "cases/saga-heroes.json").read_bytes())}


def part_of(ours, expected):
    if isinstance(expected, dict):
        return {key: part_of(ours[key], value) for key, value in expected.items()}
    return ours


def lines_of(document, totals, weapon):
    slugs = [row.get("item") or row["name"].lower() for row in document["design"]["weapons"]]
    row = None if weapon == "unarmed" else slugs.index(weapon)
    return [attack for attack in totals["attacks"] if attack["weapon"] == row]


@pytest.mark.parametrize("name", CASES)
def test_a_published_hero(name):
    case = CASES[name]
    result = evaluate(parse(case["document"]))
    assert result.legal
    for figures in (case["printed"], case["worked"], *(each["ours"] for each in case.get("differs", ()))):
        plain = {key: value for key, value in figures.items() if key != "attacks"}
        assert part_of(result.totals, plain) == plain
        for attack in figures.get("attacks", ()):
            expected = {key: value for key, value in attack.items() if key not in ("weapon", "every_mode")}
            lines = lines_of(case["document"], result.totals, attack["weapon"])
            if not attack.get("every_mode"):
                lines = [line for line in lines if line["mode"] == attack["mode"]]
            assert lines
            assert [part_of(line, expected) for line in lines] == [expected] * len(lines)


def test_what_the_cases_note():
    def result(name, **changes):
        return evaluate(parse(CASES[name]["document"] | changes))

    assert result("ion-resistance").totals["reductions"] == [{"kind": "reduce", "amount": 10, "only": ["ion"]}]
    assert result("fractional-attack", house_rules={}).totals["base_attack"] == 5
    assert "talent-needs:distant-command#1" in {problem.key for problem in result("prestige-not-last").problems}
    repeater = lines_of(CASES["autofire-only"]["document"], result("autofire-only").totals, "heavy-repeating-blaster")
    assert [line["mode"] for line in repeater] == ["autofire", "burst-fire", "two-weapons"]
    assert result("three-classes").totals["modifying"] == {
        "own_work": 0,
        "reprogram_dc": 21,
        "hired": {"trained-skill": 4410, "feat-or-talent": 44100},
    }
