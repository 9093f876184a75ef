"""Evaluates a design written as keywords."""

from rules.registry import evaluate, parse
from rules.terms.checks import Terms, check


def document_of(system, house_rules=None, **design):
    return parse({"system": system, "design": design, "house_rules": house_rules or {}})


def result_of(system, house_rules=None, **design):
    return evaluate(document_of(system, house_rules, **design))


def bill(result):
    return [(line.label, line.formula, line.amount) for line in result.ledger]


def problems(result):
    return [(problem.severity, problem.field) for problem in result.problems]


def figure(result, label):
    return next(each for block in result.stat_block for each in block.figures if each.label == label)


def fields_at_fault(document, **terms):
    return [problem.field for problem in check(document, evaluate(document), Terms(**terms))]
