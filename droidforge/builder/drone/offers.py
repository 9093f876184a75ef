"""What can be added to a drone. Offers that do not change are made once, so that they are also drawn once."""

from functools import cache, lru_cache

from droidforge.builder.offers import OWN_ITEM, Offer
from rules.drone.design import Document, HomebrewPart, Locomotion, PartRow
from rules.drone.entry import SYSTEM
from rules.drone.rulebook import Book, Part
from rules.drone.stat_block import part_note
from rules.edits import Edit
from rules.fields import MAX_NUMBER
from rules.wording import number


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
    held = {row.item: index for index, row in enumerate(document.design.parts) if row.quantity < MAX_NUMBER}
    homebrew = [_fit(row, held.get(row.slug)) for row in document.house_rules.homebrew.parts]
    return [*homebrew, *[_fit_listed(slug, held.get(slug)) for slug in book.parts], OWN_ITEM]


def _fit(part: Part | HomebrewPart, held_at: int | None) -> Offer:
    """One more of a part that is already fitted goes on its row."""
    if held_at is None:
        edit = Edit("append", "design.parts", PartRow(item=part.slug))
    else:
        edit = Edit("add", f"design.parts.{held_at}.quantity", 1)
    note = f"{number(part.kg)} kg{' × cost factor' if part.by_size else ''}. {part_note(part, SYSTEM.book)}".strip()
    return Offer(part.name, (edit,), note, part.section if isinstance(part, Part) else "Homebrew")


@lru_cache(maxsize=1024)
def _fit_listed(slug: str, held_at: int | None) -> Offer:
    return _fit(SYSTEM.book.parts[slug], held_at)
