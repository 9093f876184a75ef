"""What can be added to a drone. Offers that do not change are made once, so that they are also drawn once."""

from functools import cache, lru_cache

from droidforge.builder.offers import OWN_ITEM, Offer
from rules.drone.design import Document, HomebrewPart, Locomotion, PartRow
from rules.drone.entry import SYSTEM
from rules.drone.parts import part_of, shield_fits
from rules.drone.rulebook import Book, Part, Shield
from rules.drone.stat_block import part_note
from rules.edits import Edit
from rules.fields import MAX_NUMBER


@cache
def new_systems() -> list[Offer]:
    return [
        Offer(kind.name, (Edit("append", "design.locomotion", Locomotion(type=slug)),))
        for slug, kind in SYSTEM.book.locomotion.items()
    ]


@cache
def presets() -> list[Offer]:
    fields = ("biped_factor", "free_locomotion")
    return [
        Offer(
            f"Use the preset: {preset.name}",
            (
                *(Edit("set", f"house_rules.{name}", getattr(preset, name)) for name in fields),
                *(Edit("set", f"house_rules.free_parts.{slug}", count) for slug, count in preset.free_parts.items()),
                Edit("set", "budget", preset.budget),
            ),
            preset.description,
        )
        for preset in SYSTEM.book.presets.values()
    ]


def catalogue(document: Document, book: Book) -> list[Offer]:
    house, size = document.house_rules, book.sizes[document.design.size]
    held = {row.item: index for index, row in enumerate(document.design.parts) if row.quantity < MAX_NUMBER}
    parts = (part_of(slug, house, book) for slug in [*(row.slug for row in house.homebrew.parts), *book.parts])
    offers = [
        (_fit_listed if isinstance(part, Part) else _fit)(part, size.slug, held.get(part.slug))
        for part in parts
        if not isinstance(part, Shield) or shield_fits(part, size, book)
    ]
    return [*offers, OWN_ITEM]


def _fit(part: Part | HomebrewPart, size: str, held_at: int | None) -> Offer:
    """One more of a part that is already fitted goes on its row."""
    if held_at is None:
        edit = Edit("append", "design.parts", PartRow(item=part.slug))
    else:
        edit = Edit("add", f"design.parts.{held_at}.quantity", 1)
    note = part_note(part, SYSTEM.book.sizes[size], SYSTEM.book)
    return Offer(part.name, (edit,), note, part.section if isinstance(part, Part) else "Homebrew")


_fit_listed = lru_cache(maxsize=1024)(_fit)
