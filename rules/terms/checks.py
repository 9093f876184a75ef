"""What a design is held to beyond its game. These problems are never stored in a Result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Meter, Problem, Result, keyed
from rules.schema.declarations import children, declared
from rules.schema.validation import validate
from rules.stock import stock_notes
from rules.system import AnySystem
from rules.terms.bans import ban_names, ban_problems, granted_problems, namesake_problems
from rules.terms.homebrew import homebrew_lacking, with_house_rules
from rules.wording import amount


@dataclass(frozen=True)
class Terms:
    """A budget, limits, bans and house rules, as plain JSON values that can be sent in a signed form field."""

    budget: int | None = None
    limits: dict[str, Any] = field(default_factory=dict)
    bans: list[str] = field(default_factory=list)
    # None leaves the Document's own in force.
    house_rules: dict[str, Any] | None = None
    # Whether to add the warnings that a review raises about a player's droid.
    for_player: bool = False


def check(document: Document, result: Result, terms: Terms) -> tuple[Problem, ...]:
    """Return the design's problems under these terms: budget, limits, bans, homebrew and review warnings."""
    system = SYSTEMS[document.system]
    problems = []
    if terms.budget is not None and result.cost > terms.budget:
        over, budget = amount(result.cost - terms.budget, system.currency), amount(terms.budget, system.currency)
        message = f"This is {over} over the budget of {budget}. Choose something cheaper."
        problems.append(Problem("budget", "error", "budget", message))
    if terms.limits:
        problems += validate(system.limits, terms.limits, system.book).problems(document, result, system.book)
    if terms.bans:
        banned = ban_names(system, tuple(terms.bans))
        problems += [*ban_problems(document, banned), *namesake_problems(document, banned)]
        problems += granted_problems(system, document, banned)
    if terms.house_rules is not None:
        problems += _foreign_homebrew(document, terms.house_rules)
    if terms.for_player:
        problems += [problem for problem in review_problems(document) if problem.severity != "note"]
    return keyed(problems)


def review_problems(document: Document) -> list[Problem]:
    """Return what a review flags beyond the Result: the game's own checks, and notes on a ready-made droid."""
    system = SYSTEMS[document.system]
    own = system.review_problems(document, system.book) if system.review_problems else ()
    return [*own, *stock_notes(document, system.by_parts)]


def meters(result: Result, budget: int | None, currency: str) -> tuple[Meter, ...]:
    """Return the Result's meters, led by a budget meter if there is a budget."""
    if budget is None:
        return result.meters
    left = budget - result.cost
    # A meter that is past its limit is drawn with the word "Over" before its text.
    state = f"{amount(left, currency)} left" if left >= 0 else f"by {amount(-left, currency)}"
    return (Meter("Budget", result.cost, budget, f"{state}, of {amount(budget, currency)}"), *result.meters)


def apply_terms(document: Document, terms: Terms) -> Document:
    """Return the Document under the terms' house rules, if they have any."""
    return document if terms.house_rules is None else with_house_rules(document, terms.house_rules)


def describe_terms(terms: Terms, system: AnySystem) -> list[tuple[str, str]]:
    """Return a label and a text for the budget, each limit that is set, and the bans."""
    limits = children(declared(system.limits), validate(system.limits, terms.limits, system.book))
    bans = ", ".join(dict.fromkeys(ban_names(system, tuple(terms.bans)).values()))
    rows = [] if terms.budget is None else [("Budget", amount(terms.budget, system.currency))]
    for _, limit, value in limits:
        if value is not None and value is not False:
            rows.append((limit.label, "Yes" if value is True else limit.option_name(value, system.book)))
    return [*rows, ("Banned", bans)] if bans else rows


def _foreign_homebrew(document: Document, house_rules: dict[str, Any]) -> Iterator[Problem]:
    """Yield a warning for each homebrew row that the design uses and these house rules lack."""
    for _, path, row in homebrew_lacking(document, house_rules):
        message = f"{row.name} is homebrew that this campaign does not have. Take it off, or ask the GM to allow it."
        yield Problem(f"homebrew:{row.slug}", "warning", path, message)
