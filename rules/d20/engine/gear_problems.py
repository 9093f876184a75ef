"""What may be wrong with a droid's equipment, and with how it moves."""

from collections.abc import Iterator

from rules.d20.design import STATIONARY, Design, PlainItem, RestoredLocomotion
from rules.d20.engine.droid import Droid, removal
from rules.d20.engine.equipment import FLIGHT_ENGINE, REPULSORLIFT
from rules.d20.rulebook import Book
from rules.fields import MAX_ROWS
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.wording import listed

STORAGE = "internal-storage"


def gear_problems(droid: Droid) -> Iterator[Problem]:
    book, design = droid.book, droid.design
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
    """Yield notes on gear of unknown weight, and on armor or shields that do not count."""
    book, fitted = droid.book, _last_fitted(droid)
    if unknown := [slug for slug in fitted if book.equipment[slug].weight == "unknown"]:
        names = listed(book.equipment[slug].name for slug in unknown)
        message = f"No weight is known for {names}, so the load counts 0 kg for {'each' if unknown[1:] else 'it'}."
        yield Problem("weight:unknown", "note", fitted[unknown[0]], message, "equipment")
    for noun, slugs in (("armor", [row.item for row in book.armor.values()]), ("shield", list(book.shields))):
        if sum(droid.items[slug] for slug in slugs) > 1:
            field = next(fitted[slug] for slug in slugs if slug in fitted)
            message = f"Only its strongest {noun} counts, and only once."
            yield Problem(f"several:{noun}", "note", field, message, "armor")


def _last_fitted(droid: Droid) -> dict[str, str]:
    """Return the field of each listed item's last row, by slug."""
    rows = ((row.item, field) for field, row, _ in droid.gear if isinstance(row, PlainItem))
    return {slug: field for slug, field in rows if slug in droid.book.equipment}


def _addition(beside: str, slug: str) -> Edit:
    """Return the edit that adds an item: as a purchase if the row `beside` was one, or else to the design."""
    if beside.startswith("service_log"):
        return Edit("append", "design.service_log", {"event": "purchase", "equipment": {"item": slug}})
    return Edit("append", "design.equipment", {"item": slug})


def locomotion_problems(droid: Droid) -> Iterator[Problem]:
    design = droid.design
    yield from _speed_problems("speed", "speed", design.movement, design.speed, droid.book)
    for field, row, gear in droid.gear:
        if isinstance(row, RestoredLocomotion):
            yield from _speed_problems("speed:restored", f"{field}.speed", row.movement, row.speed, droid.book)
        elif isinstance(row, PlainItem) and row.item in (REPULSORLIFT, FLIGHT_ENGINE) and droid.movement == STATIONARY:
            message = f"A droid with no locomotion cannot have a {gear.name.lower()}. Give it some, or remove this."
            yield Problem(f"lift:{row.item}", "error", field, message, "refits", fix("Remove it", removal(field)))


def _speed_problems(key: str, field: str, movement: str, speed: int, book: Book) -> Iterator[Problem]:
    step, top = book.constants.speed_step, book.constants.top_speed
    if movement == STATIONARY:
        legal, message = 0, f"A stationary droid has speed 0, not {speed:,} m."
    elif speed == 0:
        legal, message = Design.model_fields["speed"].default, f"A moving droid needs a speed from {step} to {top} m."
    elif speed > top:
        legal, message = top, f"{speed:,} m is too fast: the top speed is {top} m."
    else:
        legal = speed + -speed % step
        message = f"Speed comes in steps of {step} m, so {speed} m is priced as {legal} m."
    if speed != legal:
        mend = fix(f"Set speed to {legal} m", Edit("set", f"design.{field}", legal))
        yield Problem(key, "error", field, message, "speed", mend)
