import pytest

from rules.registry import evaluate, parse


@pytest.fixture
def build():
    """The default design is Medium, walks at 10 m, and costs 700 with exactly 0 points."""

    def result(house_rules=None, **design):
        return evaluate(parse({"system": "d20", "house_rules": house_rules or {}, "design": design}))

    return result
