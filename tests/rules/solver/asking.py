from rules.solver.answers import solve
from rules.solver.wishes import read_wishes
from rules.terms.checks import Terms


def ask(document, terms=None, **asked):
    return solve(document, read_wishes(document, asked), terms or Terms())


def scores(*abilities):
    return [f"design.abilities.{each}" for each in abilities]
