"""What holds for any Document of any game."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.registry import SYSTEMS, parse
from rules.result import RESULT
from rules.schema.edits import Edit, edited
from rules.schema.validation import read_json
from tests.support.strategies import documents

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


@given(st.data())
def test_lines_sum_to_their_totals_and_keys_are_unique(system, data):
    document = data.draw(documents(system))
    result = system.evaluate(document)
    for total in {"cost", *(line.adds_to for line in result.ledger)}:
        assert sum(line.amount for line in result.ledger if line.adds_to == total) == result.totals[total]
    assert system.price(document) == result.cost
    assert len({line.key for line in result.ledger}) == len(result.ledger)
    assert len({problem.key for problem in result.problems}) == len(result.problems)


@given(st.data())
def test_a_document_and_its_result_survive_json(system, data):
    document = data.draw(documents(system))
    again = parse(read_json(json.dumps(document.as_json(), sort_keys=True)))
    assert again == document
    stored = system.evaluate(document).as_json()
    assert system.evaluate(again).as_json() == stored
    assert RESULT.validate_python(json.loads(json.dumps(stored, allow_nan=False))).as_json() == stored


@given(st.data())
def test_every_line_figure_and_problem_points_at_a_rule_that_exists(system, data):
    result = system.evaluate(data.draw(documents(system)))
    explained = [figure for block in result.stat_block for figure in block.figures if figure.rule]
    assert {entry.rule for entry in (*result.ledger, *result.problems, *explained)} <= set(system.book.rules)


@given(st.data())
def test_every_fix_leaves_a_well_formed_document_without_that_problem(system, data):
    document = data.draw(documents(system))

    def count(candidate, message):
        return [problem.message for problem in system.evaluate(candidate).problems].count(message)

    for problem in system.evaluate(document).problems:
        if problem.fix:
            edits = [Edit(*edit.as_json()) for edit in problem.fix.edits]
            mended = system.parse(edited(document.as_json(), edits))
            assert mended != document
            if all(edit.op != "remove" for edit in edits):
                assert count(mended, problem.message) < count(document, problem.message)
