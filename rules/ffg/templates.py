"""A design's chassis and directive: the rulebook's or its own homebrew, under its house rules."""

from collections.abc import Iterator
from dataclasses import replace

from rules.document import HomebrewCopy
from rules.ffg.choices import CONSTRUCTION, Choices, HouseRules
from rules.ffg.rulebook import Book, Chassis, Directive, Talent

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


def every_template(step: str, document: Choices, book: Book) -> list[Template]:
    rules = document.house_rules
    if step == CONSTRUCTION:
        return [chassis_of(slug, rules, book) for slug in (*book.chassis, *(r.slug for r in rules.homebrew.chassis))]
    return [*book.directives.values(), *(Directive(**row.model_dump()) for row in rules.homebrew.directives)]


def full_name(template: Template) -> str:
    return f"{template.name} {'chassis' if isinstance(template, Chassis) else 'directives'}"


def with_talents(book: Book, rules: HouseRules) -> Book:
    """The rulebook, with any homebrew talents among its own."""
    homebrew = {row.slug: Talent(row.slug, row.name, row.description, row.ranked) for row in rules.homebrew.talents}
    return replace(book, talents={**book.talents, **homebrew}) if homebrew else book


def talents_in_use(document: Choices) -> Iterator[HomebrewCopy]:
    """The design names these only through its homebrew directive, which cannot travel without them."""
    for row in document.house_rules.homebrew.directives:
        if row.slug == document.design.directive:
            yield from (HomebrewCopy("talents", slug, "directive", {}) for slug in row.talents)
