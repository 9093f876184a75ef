"""A garage's crafter, stored as numbers by key, such as "mechanics", "schematics.labor" and "lessons"."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.crafting import CrafterFigure, Figures
from rules.ffg.crafting.templates import every_template
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, CarriedOver, Crafter, Document
from rules.ffg.rulebook import Book
from rules.fields import Count, Map, Text
from rules.schema.validation import MalformedError

RANKS = {"intellect": "Intellect", "mechanics": "Mechanics", "computers": "Computers"}
CARRIED = {"lessons": "Lessons Learned", "practice": "Practice Makes Perfect"}
MAPS = {"talents": "Talents", "schematics": "Chassis Schematics", "patterns": "Program Patterns"}
KNOW_HOW = {CONSTRUCTION: "schematics", PROGRAMMING: "patterns"}
# The most that can be typed. It is past anything in the books, and keeps a pool within its limit.
MOST_TYPED = 10
_FIGURES: TypeAdapter[Figures] = TypeAdapter(Map[Text, Count])


def figures_of(crafter: Crafter, carried: CarriedOver) -> Figures:
    """Return a design's crafter, and what they carry over, as a garage stores them."""
    held = {f"{name}.{slug}": count for name in MAPS for slug, count in getattr(crafter, name).items()}
    return {name: getattr(crafter, name) for name in RANKS} | held | dict(carried)


def crafter_of(figures: Figures) -> Crafter:
    ranks = {name: figures[name] for name in RANKS if name in figures}
    return Crafter().model_copy(update=ranks | {name: _held(figures, name) for name in MAPS})


def crafter_for(document: Document, figures: Figures, book: Book) -> Crafter:
    """Return the crafter without any know-how of homebrew that this Document lacks, and so may not name."""
    known = {}
    for step, name in KNOW_HOW.items():
        slugs = {row.slug for row in every_template(step, document, book)}
        known[name] = {slug: count for slug, count in _held(figures, name).items() if slug in slugs}
    return crafter_of(figures).model_copy(update=known)


def carried_of(figures: Figures) -> CarriedOver:
    return CarriedOver(**{name: figures.get(name, 0) for name in CARRIED})


def crafter_words(crafter: Crafter, book: Book) -> str:
    """Return a crafter's Intellect, skills and talents, such as "Intellect 3, Mechanics 2, Computers 2"."""
    ranks = {label: getattr(crafter, name) for name, label in RANKS.items()}
    ranks |= {book.crafter_talents[slug].name: rank for slug, rank in sorted(crafter.talents.items())}
    return ", ".join(f"{name} {rank:,}" for name, rank in ranks.items())


def every_figure(figures: Figures, homebrew: Iterable[Mapping[str, Any]], book: Book) -> list[CrafterFigure]:
    """Return each number that a crafter can have, in the order of a form."""
    tables = {"talents": book.crafter_talents, "schematics": book.chassis, "patterns": book.directives}
    names = {name: {slug: row.name for slug, row in rows.items()} for name, rows in tables.items()}
    for own in homebrew:
        for name, table in (("schematics", "chassis"), ("patterns", "directives")):
            names[name] |= {row["slug"]: row["name"] for row in own.get(table, ())}
    rows = [(key, "Intellect and skills", label) for key, label in RANKS.items()]
    for name, group in MAPS.items():
        unnamed = {slug: "Homebrew no longer in use" for slug in _held(figures, name) if slug not in names[name]}
        rows += [(f"{name}.{slug}", group, label) for slug, label in (names[name] | unnamed).items()]
    rows += [(key, "Carried over", label) for key, label in CARRIED.items()]
    values = figures_of(crafter_of(figures), carried_of(figures))
    return [CrafterFigure(*row, values.get(row[0], 0), max(values.get(row[0], 0), MOST_TYPED)) for row in rows]


def describe(figures: Figures, homebrew: Iterable[Mapping[str, Any]], book: Book) -> list[tuple[str, str]]:
    """Return the three ranks, and then a line for each kind of thing that the crafter has."""
    # Reading the homebrew may take a query, and is needed only to name some.
    rows = every_figure(figures, homebrew if any(".x-" in key for key in figures) else (), book)
    groups: dict[str, list[str]] = {}
    for row in rows:
        if row.value and row.key not in RANKS:
            groups.setdefault(row.group, []).append(f"{row.label} {row.value:,}")
    ranks = [(row.label, f"{row.value:,}") for row in rows if row.key in RANKS]
    return [*ranks, *((group, ", ".join(held)) for group, held in groups.items())]


def clean(data: object, book: Book) -> Figures:
    """Return the figures in a file's JSON, or raise MalformedError."""
    try:
        figures = _FIGURES.validate_python(data)
    except ValidationError:
        raise MalformedError({"The crafter": "could not be read"}) from None
    listed = {row.key for row in every_figure({}, (), book)}
    if any(key not in listed and not key.startswith(("schematics.x-", "patterns.x-")) for key in figures):
        raise MalformedError({"The crafter": "has a figure that this game lacks"})
    return figures


def _held(figures: Figures, name: str) -> dict[str, int]:
    """Return one of a crafter's maps, from slug to count."""
    keys = sorted(key for key, count in figures.items() if count and key.startswith(f"{name}."))
    return {key.partition(".")[2]: figures[key] for key in keys}
