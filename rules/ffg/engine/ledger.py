"""The credits and hours that each attempt takes."""

from collections.abc import Iterator

from rules.ffg.crafting.attempts import Check, with_implied_plan
from rules.ffg.crafting.templates import chassis_of, full_name
from rules.ffg.design import CONSTRUCTION, Crafter, Document
from rules.ffg.rulebook import Book, Chassis, CrafterTalent
from rules.result import Line, Origin


def is_free(check: Check, document: Document) -> bool:
    """Return whether the check is a Doppelganger copy's construction, which costs no credits and no time."""
    return document.design.is_copy and check.step == CONSTRUCTION


def materials(check: Check) -> tuple[int, str]:
    """Return the price of one attempt's materials, and its formula."""
    if not isinstance(check.template, Chassis):
        return 0, "Programming costs only time"
    price, savings = check.template.cost, _saving_talents(check.crafter, check.book)
    steps = "".join(f" ÷ {row.price_divisor} for {row.name}, rounded up" for row in savings)
    return _price_after(savings, price), f"{price:,} for the {full_name(check.template)}{steps}"


def materials_price(document: Document, book: Book) -> int:
    """Return the total price of materials for all construction attempts, failed and planned ones included."""
    design = document.design
    if design.profile:
        return 0
    price = chassis_of(design.chassis, document.house_rules, book).cost
    attempts = () if design.is_copy else with_implied_plan(design.construction)
    return sum([_price_after(_saving_talents(attempt.crafter or design.crafter, book), price) for attempt in attempts])


def hours_for(base: int, successes: int, book: Book) -> int:
    """Return the hours of an attempt, which each net success past the first shortens."""
    if successes <= 1:
        return base
    return max(base - book.constants.hours_a_success * (successes - 1), book.constants.least_hours)


def hours(check: Check) -> tuple[int, str]:
    """Return the hours that one attempt takes, and their formula."""
    base, constants = check.template.hours, check.book.constants
    if check.successes <= 1:
        return base, f"{base:,} for the {full_name(check.template)}"
    saved = f"{constants.hours_a_success} × ({check.successes:,} successes − 1)"
    return hours_for(base, check.successes, check.book), f"{base:,} − {saved}, at least {constants.least_hours}"


def material_lines(checks: list[Check], document: Document) -> Iterator[Line]:
    if document.design.is_copy and checks:
        formula = "Built beside the original, at no cost"
        yield Line("copy", "Materials", "Doppelganger's copy", formula, 0, "is_copy", "doppelganger")
        return
    slug = document.design.chassis
    for check in checks:
        if check.step == CONSTRUCTION:
            listed = slug in check.book.chassis and slug not in document.house_rules.prices
            origin: Origin = "rules" if listed else "house"
            section, rule = ("Lost materials", "failure") if check.failed else ("Materials", "materials")
            price, formula = materials(check)
            label = f"Materials for attempt {check.index + 1}{_outcome_suffix(check, 'lost')}"
            yield Line("materials", section, label, formula, price, check.field, rule, origin=origin)


def hour_lines(checks: list[Check], document: Document) -> Iterator[Line]:
    for check in checks:
        if not is_free(check, document):
            book, template = check.book, check.template
            row = (book.chassis if check.step == CONSTRUCTION else book.directives).get(template.slug)
            spent, formula = hours(check)
            section, label = book.steps[check.step].name, check.label + _outcome_suffix(check, "failed")
            origin: Origin = "rules" if row and row.hours == template.hours else "house"
            yield Line(check.step, section, label, formula, spent, check.field, "time", "hours", origin)


def earlier_lines(document: Document) -> Iterator[Line]:
    """Yield ledger lines for the credits and hours of attempts that were cleared."""
    for index, work in enumerate(document.design.earlier_work):
        for account, spent in (("cost", work.cost), ("hours", work.hours)):
            if spent:
                key, field = f"earlier-{account}:{work.name}", f"earlier_work.{index}"
                formula = "Spent before those attempts were cleared"
                yield Line(key, "Earlier work", work.name, formula, spent, field, "earlier-work", account)


def _saving_talents(crafter: Crafter, book: Book) -> list[CrafterTalent]:
    """Return the crafter's talents that lower the price of materials."""
    return [row for slug in crafter.talents if (row := book.crafter_talents[slug]).price_divisor > 1]


def _price_after(savings: list[CrafterTalent], price: int) -> int:
    for row in savings:
        price = -(-price // row.price_divisor)
    return price


def _outcome_suffix(check: Check, failed: str) -> str:
    return " (planned)" if check.planned else f" ({failed})" if check.failed else ""
