import pytest

from rules.sums import Sum, Term, as_arithmetic, as_list, least_sure_origin

TERMS = [Term("", 10), Term("class", 1200), Term("feat", 0), Term("size", -1)]


def test_terms_are_written_as_arithmetic_or_as_a_list():
    assert as_arithmetic(TERMS) == "10 + 1,200 (class) + 0 (feat) − 1 (size)"
    assert as_list(TERMS[1:]) == "class +1,200, feat +0, size −1"
    assert as_list([]) == "Nothing adds to it"


@pytest.mark.parametrize(
    ("terms", "value", "formula"),
    [
        (TERMS, 1209, "10 + 1,200 (class) − 1 (size)"),
        (TERMS[2:], -1, "−1 (size)"),
        ([Term("no levels", 0), Term("feat", 0)], 0, "0 (no levels)"),
        ([], 0, "0"),
    ],
)
def test_a_sums_formula_leaves_out_zeros_unless_nothing_else_is_left(terms, value, formula):
    figure = Sum(*terms)
    assert (figure.value, figure.formula) == (value, formula)


def test_a_sum_is_as_sure_as_its_least_sure_term():
    unconfirmed, typed = Term("armor", 1, "unconfirmed"), Term("typed", 1, "typed")
    assert least_sure_origin(TERMS) == "rules"
    assert least_sure_origin([*TERMS, unconfirmed]) == "unconfirmed"
    assert least_sure_origin([typed, unconfirmed]) == "typed"
