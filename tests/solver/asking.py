from rules.solver.answers import solve
from rules.solver.wishes import read_wishes
from rules.terms import Terms

# No test may depend on how busy the machine is.
NO_HURRY = 600


def ask(document, terms=None, **asked):
    return solve(document, read_wishes(document, asked), terms or Terms(), NO_HURRY)


def scores(*abilities):
    return [f"design.abilities.{each}" for each in abilities]
