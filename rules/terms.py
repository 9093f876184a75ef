"""What a design is held to beyond its game. These problems are never stored in a Result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.bans import ban_names, ban_problems
from rules.declarations import children, declared
from rules.document import Document
from rules.homebrew import homebrew_lacking, with_house_rules
from rules.registry import SYSTEMS
from rules.result import Meter, Problem, Result, keyed
from rules.system import AnySystem
from rules.validation import validate
from rules.wording import amount


@dataclass(frozen=True)
class Terms:
    """Plain JSON values, so that a campaign's Terms can ride in a signed form field."""

    budget: int | None = None
    limits: dict[str, Any] = field(default_factory=dict)
    bans: list[str] = field(default_factory=list)
    # None leaves the Document's own in force.
    house_rules: dict[str, Any] | None = None


def check(document: Document, result: Result, terms: Terms) -> tuple[Problem, ...]:
    system = SYSTEMS[document.system]
    problems = list(_over_budget(result, terms, system))
    if terms.limits:
        problems += validate(system.limits, terms.limits, system.book).problems(document, result, system.book)
    if terms.bans:
        problems += ban_problems(document, ban_names(system, tuple(terms.bans)))
    if terms.house_rules is not None:
        problems += _foreign_homebrew(document, terms.house_rules)
    return keyed(problems)


def meters(result: Result, budget: int | None, currency: str) -> tuple[Meter, ...]:
    """The Result's own, after spending against the budget if there is one."""
    if budget is None:
        return result.meters
    left = budget - result.cost
    # A meter that is past its limit is drawn with the word "Over" before its text.
    state = f"{amount(left, currency)} left" if left >= 0 else f"by {amount(-left, currency)}"
    return (Meter("Budget", result.cost, budget, f"{state}, of {amount(budget, currency)}"), *result.meters)


def under_terms(document: Document, terms: Terms) -> Document:
    return document if terms.house_rules is None else with_house_rules(document, terms.house_rules)


def in_words(terms: Terms, system: AnySystem) -> list[tuple[str, str]]:
    """The budget, each limit that is set, and the bans."""
    limits = children(declared(system.limits), validate(system.limits, terms.limits, system.book))
    bans = ", ".join(dict.fromkeys(ban_names(system, tuple(terms.bans)).values()))
    return [
        *([("Budget", amount(terms.budget, system.currency))] if terms.budget is not None else []),
        *(
            (limit.label, "Yes" if value is True else limit.option_name(value, system.book))
            for _, limit, value in limits
            if value is not None and value is not False
        ),
        *([("Banned", bans)] if bans else []),
    ]


def _over_budget(result: Result, terms: Terms, system: AnySystem) -> Iterator[Problem]:
    if terms.budget is not None and result.cost > terms.budget:
        over, budget = amount(result.cost - terms.budget, system.currency), amount(terms.budget, system.currency)
        yield Problem(
            "budget", "error", "budget", f"This is {over} over the budget of {budget}. Choose something cheaper."
        )


def _foreign_homebrew(document: Document, house_rules: dict[str, Any]) -> Iterator[Problem]:
    for _, path, row in homebrew_lacking(document, house_rules):
        message = f"{row.name} is homebrew that this campaign does not have. Take it off, or ask the GM to allow it."
        yield Problem(f"homebrew:{row.slug}", "warning", path, message)
