"""What may be wrong with a drone's parts."""

from collections.abc import Collection, Iterator, Mapping

from rules.drone.design import Design, PartRow
from rules.drone.engine.parts import COMPARTMENT, compartment_kg, slugs_fitted
from rules.drone.rulebook import Book, Part, Size
from rules.fields import MAX_NUMBER
from rules.result import Problem, fix
from rules.schema.edits import Edit

BACKUP_PROCESSOR = "backup-processor"


def part_problems(design: Design, size: Size, book: Book) -> Iterator[Problem]:
    yield from _only_one(design, "armor", book.armor)
    yield from _only_one(design, "shield", book.shields)
    yield from _only_one(design, "hardening", book.hardening)
    yield from _two_processors(design, book)
    yield from _compartments(design, size, book)
    fitted = slugs_fitted(design)
    for index, row in enumerate(design.parts):
        yield from _wrong_size(row, f"parts.{index}", size, book)
        yield from _useless(design, row, f"parts.{index}", fitted, book)


def _only_one(design: Design, noun: str, table: Mapping[str, Part]) -> Iterator[Problem]:
    """Yield an error if the drone has more than one part from this table."""
    held = [(index, row) for index, row in enumerate(design.parts) if row.item in table]
    if (count := sum(row.quantity for _, row in held)) > 1:
        # The newest is what the player has just chosen.
        *older, (newest, row) = held
        removals = _removals([index for index, _ in older])
        mend = fix(f"Keep one {table[row.item].name}", Edit("set", f"design.parts.{newest}.quantity", 1), *removals)
        message = f"A drone takes one {noun}, and this has {count:,}. Keep only one."
        yield Problem(f"one:{noun}", "error", f"parts.{newest}", message, "parts", mend)


def _two_processors(design: Design, book: Book) -> Iterator[Problem]:
    processors = {processor.part for processor in book.processors.values()}
    held = [(index, row.item) for index, row in enumerate(design.parts) if row.item in processors]
    if len({slug for _, slug in held}) > 1:
        newest, kept = held[-1]
        others = [index for index, slug in held if slug != kept]
        mend = fix(f"Keep the {book.parts[kept].name.lower()}", *_removals(others))
        message = "A remote receiver takes the place of a heuristic processor. Keep only one of them."
        yield Problem("one:processor", "error", f"parts.{newest}", message, "processors", mend)


def _compartments(design: Design, size: Size, book: Book) -> Iterator[Problem]:
    """Yield an error if the compartments hold more than the drone's size allows."""
    held = compartment_kg(design)
    if held and held > (most := book.frames[size.slug].compartment_kg):
        first, *rest = [index for index, row in enumerate(design.parts) if row.item == COMPARTMENT]
        if most:
            message = f"A {size.name} drone’s compartments hold at most {most:,} kg, not {held:,}."
            lower = Edit("set", f"design.parts.{first}.quantity", most)
            # Past one row's limit, the player has to say which rows shrink.
            mend = fix(f"Lower to {most:,} kg", lower, *_removals(rest)) if most <= MAX_NUMBER else None
        else:
            message = f"A {size.name} drone has no room for a compartment."
            mend = fix("Remove it", *_removals([first, *rest]))
        yield Problem("compartments", "error", f"parts.{first}", message, "parts", mend)


def _wrong_size(row: PartRow, field: str, size: Size, book: Book) -> Iterator[Problem]:
    rank, part = book.size_rank, book.accessories.get(row.item)
    if (shield := book.shields.get(row.item)) and rank[size.slug] < rank[shield.smallest]:
        best = [each for each in book.shields.values() if rank[size.slug] >= rank[each.smallest]][-1]
        message = f"{shield.name} needs a drone of {book.sizes[shield.smallest].name} or larger, not {size.name}."
        mend = fix(f"Swap for {best.name}", Edit("set", f"design.{field}.item", best.slug))
        yield Problem(f"shield:{row.item}", "error", field, message, "parts", mend)
    elif (hardening := book.hardening.get(row.item)) and rank[size.slug] < rank[hardening.smallest]:
        message = f"{hardening.name} needs a drone of {book.sizes[hardening.smallest].name} or larger, not {size.name}."
        mend = fix("Remove it", Edit("remove", f"design.{field}"))
        yield Problem(f"size:{row.item}", "error", field, message, "parts", mend)
    elif part and part.smallest and not rank[part.smallest] <= rank[size.slug] <= rank[part.largest]:
        span = f"{book.sizes[part.smallest].name} to {book.sizes[part.largest].name}"
        message = f"{part.name}: made for drones from {span}, not {size.name}."
        mend = fix("Remove it", Edit("remove", f"design.{field}"))
        yield Problem(f"size:{row.item}", "warning", field, message, "parts", mend)


def _useless(design: Design, row: PartRow, field: str, fitted: Collection[str], book: Book) -> Iterator[Problem]:
    """Yield a warning if a row is telescopic but no appendage, or lacks a part that it needs."""
    if row.telescopic and row.item not in book.appendages:
        mend = fix("Turn it off", Edit("set", f"design.{field}.telescopic", False))
        message = "Only an appendage can be telescopic, so this is neither priced nor counted."
        yield Problem(f"telescopic:{row.item}", "warning", field, message, "parts", mend)
    part = book.accessories.get(row.item)
    # A drone that is only being priced may fit a backup processor without a word.
    if part and part.needs and part.needs not in fitted and (design.saga or row.item != BACKUP_PROCESSOR):
        message = f"{part.name}: of no use without a {book.parts[part.needs].name.lower()}. Add one, or remove this."
        mend = fix("Remove it", Edit("remove", f"design.{field}"))
        yield Problem(f"needs:{row.item}", "warning", field, message, "processors", mend)


def _removals(places: list[int]) -> list[Edit]:
    return [Edit("remove", f"design.parts.{index}") for index in reversed(places)]
