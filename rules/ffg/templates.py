"""A design's chassis and directive: the rulebook's or its own homebrew, under its house rules."""

from dataclasses import replace

from rules.ffg.design import CONSTRUCTION, Document, HouseRules
from rules.ffg.rulebook import Book, Chassis, Directive

Template = Chassis | Directive

SPECIALIST = "specialist"
_USUAL = HouseRules()


def chassis_of(slug: str, rules: HouseRules, book: Book) -> Chassis:
    row = book.chassis.get(slug) or Chassis(**next(r for r in rules.homebrew.chassis if r.slug == slug).model_dump())
    if slug == SPECIALIST and rules.specialist_hours != _USUAL.specialist_hours:
        row = replace(row, hours=rules.specialist_hours)
    return replace(row, cost=rules.prices[slug]) if slug in rules.prices else row


def directive_of(slug: str, rules: HouseRules, book: Book) -> Directive:
    if slug in book.directives:
        return book.directives[slug]
    return Directive(**next(row for row in rules.homebrew.directives if row.slug == slug).model_dump())


def every_template(step: str, document: Document, book: Book) -> list[Template]:
    rules = document.house_rules
    if step == CONSTRUCTION:
        return [chassis_of(slug, rules, book) for slug in (*book.chassis, *(r.slug for r in rules.homebrew.chassis))]
    return [*book.directives.values(), *(Directive(**row.model_dump()) for row in rules.homebrew.directives)]


def full_name(template: Template) -> str:
    return f"{template.name} {'chassis' if isinstance(template, Chassis) else 'directives'}"
