"""What some equipment needs of the droid that it is fitted to."""

from collections.abc import Iterator

from rules.d20.design import PlainItem
from rules.d20.service import Droid, removal
from rules.edits import Edit
from rules.fields import MAX_ROWS
from rules.result import Problem, fix
from rules.wording import listed

STORAGE = "internal-storage"


def gear_problems(droid: Droid) -> Iterator[Problem]:
    book, design = droid.book, droid.document.design
    size, order = book.sizes[design.size], list(book.sizes)
    for slug, field in _last_fitted(droid).items():
        row, remove = book.equipment[slug], fix("Remove it", removal(field))
        if slug in book.shields and order.index(size.slug) < order.index(smallest := book.shields[slug].smallest):
            message = f"{row.name} needs a {book.sizes[smallest].name} or larger droid, and this one is {size.name}."
            yield Problem(f"shield:{slug}", "error", field, message, "armor", remove)
        if slug == STORAGE and droid.items[slug] > size.storage_kg:
            message = (
                f"It has {droid.items[slug]:,} kg of internal storage, and a {size.name} droid can have "
                f"{size.storage_kg:,} kg. Remove some, or choose a larger size."
            )
            yield Problem("storage", "error", field, message, "equipment", remove)
        if row.needs and not droid.has(row.needs):
            needed = book.equipment[row.needs].name.lower()
            mend = fix(f"Add a {needed}", _addition(field, row.needs))
            room = max(len(design.equipment), len(design.service_log)) < MAX_ROWS
            message = f"A {row.name.lower()} needs a {needed}. Add one, or remove this."
            yield Problem(f"needs:{slug}", "error", field, message, "equipment", mend if room else remove)


def gear_notes(droid: Droid) -> Iterator[Problem]:
    book, fitted = droid.book, _last_fitted(droid)
    if unknown := [slug for slug in fitted if book.equipment[slug].weight == "unknown"]:
        names = listed(book.equipment[slug].name for slug in unknown)
        message = f"No weight is known for {names}, so the load counts 0 kg for {'each' if unknown[1:] else 'it'}."
        yield Problem("weight:unknown", "note", fitted[unknown[0]], message, "equipment")
    for noun, slugs in (("armor", [row.item for row in book.armor.values()]), ("shield", list(book.shields))):
        if sum(droid.items[slug] for slug in slugs) > 1:
            field = next(fitted[slug] for slug in slugs if slug in fitted)
            yield Problem(
                f"several:{noun}", "note", field, f"Only its strongest {noun} counts, and only once.", "armor"
            )


def _last_fitted(droid: Droid) -> dict[str, str]:
    """Each listed item, with the field of its last row."""
    rows = ((row.item, field) for field, row, _ in droid.gear if isinstance(row, PlainItem))
    return {slug: field for slug, field in rows if slug in droid.book.equipment}


def _addition(beside: str, slug: str) -> Edit:
    if beside.startswith("service_log"):
        return Edit("append", "design.service_log", {"event": "purchase", "equipment": {"item": slug}})
    return Edit("append", "design.equipment", {"item": slug})
