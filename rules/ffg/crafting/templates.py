"""Looks up templates, which are chassis and directives, in the rulebook and the design's homebrew."""

from collections.abc import Iterator
from dataclasses import replace

from rules.document import HomebrewCopy
from rules.ffg.design import CONSTRUCTION, Document, HouseRules
from rules.ffg.play.rulebook import Knack
from rules.ffg.rulebook import Book, Chassis, Directive, Talent

Template = Chassis | Directive

SPECIALIST = "specialist"
_USUAL = HouseRules()


def chassis_of(slug: str, rules: HouseRules, book: Book) -> Chassis:
    """Return the listed or homebrew chassis, with any house rule's price and hours."""
    row = book.chassis.get(slug) or Chassis(**next(r for r in rules.homebrew.chassis if r.slug == slug).model_dump())
    if slug == SPECIALIST and rules.specialist_hours != _USUAL.specialist_hours:
        row = replace(row, hours=rules.specialist_hours)
    return replace(row, cost=rules.prices[slug]) if slug in rules.prices else row


def directive_of(slug: str, rules: HouseRules, book: Book) -> Directive:
    if slug in book.directives:
        return book.directives[slug]
    return Directive(**next(row for row in rules.homebrew.directives if row.slug == slug).model_dump())


def every_template(step: str, document: Document, book: Book) -> list[Template]:
    """Return every chassis or every directive, listed and then homebrew."""
    rules = document.house_rules
    if step == CONSTRUCTION:
        return [chassis_of(slug, rules, book) for slug in (*book.chassis, *(r.slug for r in rules.homebrew.chassis))]
    return [*book.directives.values(), *(Directive(**row.model_dump()) for row in rules.homebrew.directives)]


def full_name(template: Template) -> str:
    """Return a name such as "Labor chassis" or "Combat directives"."""
    return f"{template.name} {'chassis' if isinstance(template, Chassis) else 'directives'}"


def with_talents(book: Book, rules: HouseRules) -> Book:
    """Return the rulebook with the homebrew talents among its own."""
    own = rules.homebrew.talents
    if not own:
        return book
    talents = {row.slug: Talent(**row.model_dump(exclude={"removes_setback"})) for row in own}
    knacks = {row.slug: Knack(row.slug, row.name, "", row.skills) for row in own if row.removes_setback}
    return replace(book, talents={**book.talents, **talents}, knacks={**book.knacks, **knacks})


def talents_in_use(document: Document) -> Iterator[HomebrewCopy]:
    """Yield the talents that the design's homebrew directive gives, which must be copied along with it."""
    for row in document.house_rules.homebrew.directives:
        if row.slug == document.design.directive:
            yield from (HomebrewCopy("talents", slug, "directive", {}) for slug in row.talents)
