"""What can be added to a drone."""

from droidforge.builder.offers import OWN_ITEM, Offer
from rules.drone.design import Design, Document, Locomotion, PartRow
from rules.drone.parts import AnyPart
from rules.drone.rulebook import Book, Part
from rules.drone.stat_block import part_note
from rules.edits import Edit
from rules.fields import MAX_NUMBER
from rules.wording import number


def new_systems(book: Book) -> list[Offer]:
    return [
        Offer(kind.name, (Edit("append", "design.locomotion", Locomotion(type=slug)),))
        for slug, kind in book.locomotion.items()
    ]


def presets(book: Book) -> list[Offer]:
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
        for preset in book.presets.values()
    ]


def rows_with_room(design: Design) -> dict[str, int]:
    """For each part that is fitted, the row that one more of it would go on."""
    return {row.item: at for at, row in enumerate(design.parts) if row.quantity < MAX_NUMBER and not row.telescopic}


def fitting(slug: str, rows: dict[str, int]) -> Edit:
    if slug in rows:
        return Edit("add", f"design.parts.{rows[slug]}.quantity", 1)
    return Edit("append", "design.parts", PartRow(item=slug))


def section_of(part: AnyPart) -> str:
    return part.section if isinstance(part, Part) else "Homebrew"


def catalogue(document: Document, book: Book) -> list[Offer]:
    rows = rows_with_room(document.design)
    parts: list[AnyPart] = [*document.house_rules.homebrew.parts, *book.parts.values()]
    return [
        *(Offer(part.name, (fitting(part.slug, rows),), _note(part, book), section_of(part)) for part in parts),
        OWN_ITEM,
    ]


def _note(part: AnyPart, book: Book) -> str:
    return f"{number(part.kg)} kg{' × cost factor' if part.by_size else ''}. {part_note(part, book)}".strip()
