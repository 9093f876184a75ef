"""Published droids' weapons and talents, and two refits, with figures worked by hand."""

import json
import re
from pathlib import Path

import pytest

from tests.support.ffg import FFG
from tests.support.table import Table, playable

CASES = json.loads(Path(__file__).with_name("upgrades.json").read_text())


def check_step(table, step):
    asked = step["action"] | ({"faces": str(step["action"]["faces"][0])} if "faces" in step["action"] else {})
    event = table.do(**asked)
    if event.action == "attack":
        hit = re.match(r"(\d+) damage before soak", " ".join(word for word in event.words if "soak:" in word))
        seen = {"damage": hit and int(hit[1]), "offers": list(event.public()["offers"])}
    elif event.rolls:
        seen = {"result": int(event.rolls[0].total), "injury": event.rolls[0].outcome}
    else:
        seen = {"damage": table.state["damage"], "standing": table.unit.state(table.state).standing}
    assert seen == step["expected"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case(case):
    document = FFG.parse(case["document"])
    result = FFG.evaluate(document)
    assert result.legal == case.get("legal", True)
    assert FFG.cost(document, FFG.book) == result.cost
    for key, expected in (case.get("printed", {}) | case["worked"]).items():
        total = result.totals[key]
        if key == "weapons":
            total = [{name: row[name] for name in expected[0]} for row in total]
        assert ({name: total[name] for name in expected} if key == "characteristics" else total) == expected
    for step in case.get("each_from_fresh", ()):
        check_step(Table(playable(document)), step)
    table = Table(playable(document))
    for step in case.get("in_order", ()):
        check_step(table, step)
