"""What can be added to a drone."""

from droidforge.builder.form.offers import OWN_ITEM, Offer
from rules.drone.design import Design, Document, Locomotion, PartRow
from rules.drone.engine.parts import AnyPart
from rules.drone.engine.stat_block import part_note
from rules.drone.rulebook import Book, Part
from rules.fields import MAX_NUMBER
from rules.schema.edits import Edit
from rules.wording import number


def new_systems(book: Book) -> list[Offer]:
    """Return a button to add each type of locomotion."""
    return [
        Offer(kind.name, (Edit("append", "design.locomotion", Locomotion(type=slug)),))
        for slug, kind in book.locomotion.items()
    ]


def rows_with_room(design: Design) -> dict[str, str]:
    """Return, for each part that is fitted, the path of the row that one more of it would go on."""
    rows = enumerate(design.parts)
    return {row.item: f"design.parts.{at}" for at, row in rows if row.quantity < MAX_NUMBER and not row.telescopic}


def edit_to_fit(slug: str, rows: dict[str, str]) -> Edit:
    """Return the edit that fits one more of a part. `rows` is from `rows_with_room`."""
    if slug in rows:
        return Edit("add", f"{rows[slug]}.quantity", 1)
    return Edit("append", "design.parts", PartRow(item=slug))


def section_of(part: AnyPart) -> str:
    return part.section if isinstance(part, Part) else "Homebrew"


def catalogue(document: Document, book: Book) -> list[Offer]:
    """Return a button to add each homebrew and listed part, and one to type your own."""
    rows = rows_with_room(document.design)
    parts: list[AnyPart] = [*document.house_rules.homebrew.parts, *book.parts.values()]
    offers = []
    for part in parts:
        note = f"{number(part.kg)} kg{' × cost factor' if part.by_size else ''}. {part_note(part, book)}".strip()
        offers.append(Offer(part.name, (edit_to_fit(part.slug, rows),), note, section_of(part)))
    return [*offers, OWN_ITEM]
