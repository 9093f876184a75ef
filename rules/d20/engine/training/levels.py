"""Levels as built: their price, their limits, and the experience that free will takes."""

from collections.abc import Iterator

from rules.d20.design import Design
from rules.d20.rulebook import Book
from rules.result import Line, Problem, fix
from rules.schema.edits import Edit


def levels_price(slug: str, count: int, book: Book) -> int:
    return (count * count + count) * book.levels[slug].cost_factor


def level_lines(design: Design, book: Book) -> Iterator[Line]:
    for slug, count in design.levels.items():
        if count:
            kind = book.levels[slug]
            formula = f"({count} × {count} + {count}) × {kind.cost_factor}"
            cost = levels_price(slug, count, book)
            yield Line(f"levels:{slug}", "Levels", f"{kind.name} {count}", formula, cost, f"{slug}_levels", "levels")


def free_will_threshold(design: Design, book: Book) -> tuple[int, str]:
    """Return the XP that a droid must exceed to gain free will, with the formula."""
    held = [(count - 1, book.levels[slug].free_will_factor) for slug, count in design.levels.items() if count]
    formula = " + ".join(f"({below} × {below} + {below}) × {factor}" for below, factor in held)
    return sum((below * below + below) * factor for below, factor in held), formula or "0"


def level_problems(design: Design, book: Book) -> Iterator[Problem]:
    if not any(design.levels.values()):
        mend = fix("Add a Professional level", Edit("set", "design.professional_levels", 1))
        message = "A droid needs at least one level. Add a Professional or a Hero level."
        yield Problem("levels:none", "error", "professional_levels", message, "levels", mend)
    for slug, count in design.levels.items():
        kind, field = book.levels[slug], f"{slug}_levels"
        if count > kind.most:
            message = f"{count:,} {kind.name} levels are too many: a droid is built with at most {kind.most}."
            mend = fix(f"Lower to {kind.most}", Edit("set", f"design.{field}", kind.most))
            yield Problem(f"levels:{slug}", "error", field, message, "levels", mend)
