"""How hard a droid is to design and build, and how long that takes."""

from typing import NamedTuple

from rules.d20.design import Document
from rules.d20.engine.characteristics import modifier
from rules.d20.rulebook import Book
from rules.result import Figure
from rules.wording import number, terms


class Work(NamedTuple):
    """The DCs and times to design and build a droid, as totals and as figures of the stat block."""

    totals: dict[str, int]
    figures: tuple[Figure, ...]


def work_to_make(document: Document, book: Book) -> Work:
    """Return the DCs and times to design and build the droid."""
    figures = book.constants
    design_dc, formula = _design_dc(document, book)
    construction_dc = design_dc - figures.construction_dc_less
    follows = document.house_rules.hours_from
    hours_dc = design_dc if follows == "design" else construction_dc
    days, hours = max(design_dc, 1), max(hours_dc * figures.hours_a_dc, 1)
    less = f"Design DC {number(design_dc)} − {figures.construction_dc_less}"
    doubled = f"{follows.capitalize()} DC {number(hours_dc)} × {figures.hours_a_dc}, at least 1"
    return Work(
        {"design_dc": design_dc, "construction_dc": construction_dc, "design_days": days, "construction_hours": hours},
        (
            Figure("Design DC", number(design_dc), formula, "design-dc"),
            Figure("Design days", number(days), f"Design DC {number(design_dc)}, at least 1", "time"),
            Figure("Build DC", number(construction_dc), less, "design-dc"),
            Figure("Build hours", number(hours), doubled, "time"),
        ),
    )


def _design_dc(document: Document, book: Book) -> tuple[int, str]:
    """Return the design DC, with its formula."""
    design, base = document.design, book.constants.base_dc
    abilities = [row for row in book.abilities.values() if row.in_design_dc]
    modifiers = [modifier(design.abilities.score(row.slug), book) for row in abilities]
    levels = [(count, book.levels[slug]) for slug, count in design.levels.items() if count]
    if levels and document.house_rules.mixed_level_dc == "higher":
        levels = [max(levels, key=lambda held: held[0] * held[1].dc_factor)]
    by_ability = f"{', '.join(row.name for row in abilities)} ({terms(*modifiers)})"
    formula = " + ".join(
        [by_ability, *(f"{kind.name} {count} × {kind.dc_factor}" for count, kind in levels), str(base)]
    )
    return sum(modifiers) + sum(count * kind.dc_factor for count, kind in levels) + base, formula
