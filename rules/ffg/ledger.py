"""The credits and hours that each attempt takes, and the price of weapons and gear."""

from collections.abc import Iterator

from rules.ffg.checks import Check, with_implied_plan
from rules.ffg.design import CONSTRUCTION, Crafter, Document
from rules.ffg.gear import items_of
from rules.ffg.rulebook import Book, Chassis, CrafterTalent
from rules.ffg.templates import chassis_of, full_name
from rules.result import Line, Origin
from rules.weapons import weapon_lines, weapons_price
from rules.wording import times


def is_free(check: Check, document: Document) -> bool:
    return document.design.is_copy and check.step == CONSTRUCTION


def materials(check: Check) -> tuple[int, str]:
    if not isinstance(check.template, Chassis):
        return 0, "Programming costs only time"
    price, savings = check.template.cost, _savings(check.crafter, check.book)
    steps = "".join(f" ÷ {row.price_divisor} for {row.name}, rounded up" for row in savings)
    return _after(savings, price), f"{price:,} for the {full_name(check.template)}{steps}"


def whole_price(document: Document, book: Book) -> int:
    """What the ledger's lines add up to, without their words."""
    design, rules = document.design, document.house_rules
    price = chassis_of(design.chassis, rules, book).cost
    attempts = () if design.is_copy else with_implied_plan(design.construction)
    return (
        sum([_after(_savings(attempt.crafter or design.crafter, book), price) for attempt in attempts])
        + sum([work.cost for work in design.earlier_work])
        + weapons_price(design.weapons, book.weapons, rules.prices)
        + sum([item.quantity * item.cost for item in items_of(document, book)])
    )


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


def earlier_lines(document: Document) -> Iterator[Line]:
    for index, work in enumerate(document.design.earlier_work):
        for account, spent in (("cost", work.cost), ("hours", work.hours)):
            if spent:
                key, field = f"earlier-{account}:{work.name}", f"earlier_work.{index}"
                formula = "Spent before those attempts were cleared"
                yield Line(key, "Earlier work", work.name, formula, spent, field, "earlier-work", account)


def gear_lines(document: Document, book: Book) -> Iterator[Line]:
    yield from weapon_lines(document.design.weapons, book.weapons, document.house_rules.prices)
    for item in items_of(document, book):
        label, formula = times(item.name, item.quantity), f"{item.quantity:,} × {item.cost:,}"
        yield Line(item.key, "Gear", label, formula, item.quantity * item.cost, item.field, "gear", origin=item.origin)


def _savings(crafter: Crafter, book: Book) -> list[CrafterTalent]:
    return [row for slug in crafter.talents if (row := book.crafter_talents[slug]).price_divisor > 1]


def _after(savings: list[CrafterTalent], price: int) -> int:
    for row in savings:
        price = -(-price // row.price_divisor)
    return price


def _state(check: Check, failed: str) -> str:
    return " (planned)" if check.planned else f" ({failed})" if check.failed else ""


def _origin(listed: bool) -> Origin:
    return "rules" if listed else "house"
