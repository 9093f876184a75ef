"""The credits and hours that each attempt takes."""

from collections.abc import Iterator

from rules.ffg.checks import Check
from rules.ffg.design import CONSTRUCTION, Document
from rules.ffg.rulebook import Book, Chassis
from rules.ffg.templates import full_name
from rules.result import Line, Origin


def is_free(check: Check, document: Document) -> bool:
    return document.design.is_copy and check.step == CONSTRUCTION


def materials(check: Check) -> tuple[int, str]:
    if not isinstance(check.template, Chassis):
        return 0, "Programming costs only time"
    price, rows = check.template.cost, check.book.crafter_talents
    formula = f"{price:,} for the {full_name(check.template)}"
    for row in rows.values():
        if row.price_divisor > 1 and row.slug in check.crafter.talents:
            price = -(-price // row.price_divisor)
            formula += f" ÷ {row.price_divisor} for {row.name}, rounded up"
    return price, formula


def hours_for(base: int, successes: int, book: Book) -> int:
    if successes <= 1:
        return base
    return max(base - book.constants.hours_a_success * (successes - 1), book.constants.least_hours)


def hours(check: Check) -> tuple[int, str]:
    base, constants = check.template.hours, check.book.constants
    if check.successes <= 1:
        return base, f"{base:,} for the {full_name(check.template)}"
    saved = f"{constants.hours_a_success} × ({check.successes:,} successes − 1)"
    return hours_for(base, check.successes, check.book), f"{base:,} − {saved}, at least {constants.least_hours}"


def cost_lines(checks: list[Check], document: Document) -> Iterator[Line]:
    if document.design.is_copy:
        formula = "Built beside the original, at no cost"
        yield Line("copy", "Materials", "Doppelganger's copy", formula, 0, "is_copy", "doppelganger")
        return
    slug = document.design.chassis
    for check in checks:
        if check.step == CONSTRUCTION:
            listed = slug in check.book.chassis and slug not in document.house_rules.prices
            section, rule = ("Lost materials", "failure") if check.failed else ("Materials", "materials")
            price, formula = materials(check)
            label = f"Materials for attempt {check.index + 1}{_state(check, 'lost')}"
            yield Line("materials", section, label, formula, price, check.field, rule, origin=_origin(listed))


def hour_lines(checks: list[Check], document: Document) -> Iterator[Line]:
    for check in checks:
        if not is_free(check, document):
            book, template = check.book, check.template
            row = (book.chassis if check.step == CONSTRUCTION else book.directives).get(template.slug)
            spent, formula = hours(check)
            label, origin = check.label + _state(check, "failed"), _origin(bool(row and row.hours == template.hours))
            yield Line(
                check.step, book.steps[check.step].name, label, formula, spent, check.field, "time", "hours", origin
            )


def _state(check: Check, failed: str) -> str:
    return " (planned)" if check.planned else f" ({failed})" if check.failed else ""


def _origin(listed: bool) -> Origin:
    return "rules" if listed else "house"
