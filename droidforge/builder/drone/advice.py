"""The single changes that budget advice weighs for a drone."""

from collections.abc import Iterator

from droidforge.builder.advice import Advisor, LastResort, offer_of, removals, with_rating
from droidforge.builder.drone.offers import edit_to_fit, rows_with_room, section_of
from droidforge.builder.form.offers import Offer, adding, setting
from rules.drone import engine
from rules.drone.design import Document, Locomotion
from rules.drone.engine.drives import chosen_drives
from rules.drone.engine.locomotion import speed_of
from rules.drone.engine.parts import parts_table
from rules.drone.engine.problems import all_problems, build_problems
from rules.drone.engine.self_destruct import SELF_DESTRUCT
from rules.drone.rulebook import Appendage, Armor, Book, Hardening, Shield
from rules.drone.search.choices import add_on_removals, restrictions
from rules.result import Problem, Result
from rules.schema.edits import Edit, edited
from rules.solver.space import size_options
from rules.wording import counted

SLOWER_BY = 2


def cuts(document: Document, book: Book, result: Result, over: int) -> Iterator[Offer]:
    """Yield each single change that might lower the cost. `over` is how far the drone is over its budget."""
    design = document.design
    yield from removals(result, "parts", "custom_items", "weapons", over=over)
    yield from (offer_of(option, "size", LastResort) for _, option in size_options(design, book.sizes))
    for drive in chosen_drives(design, book):
        yield setting(f"Remove the {drive.name.lower()}", f"design.{drive.flag}", False)
    for path, row in _systems(document, book):
        # A drone that can no longer move is another drone, not a cheaper one.
        if len(design.locomotion) > 1:
            yield LastResort(f"Remove the {row.type} system", (Edit("remove", path),), group=path)
        yield from _slowing_offers(document, book, path, row, engine.cost(document, book) - over)
        for slug in _other_types(document, book):
            yield LastResort(f"Swap {row.type} for {slug}", (Edit("set", f"{path}.type", slug),), group=f"{path}.type")
        for option in (*(option for _, option in add_on_removals(path, row, book)), *restrictions(path, row, book)):
            yield offer_of(option, option.edits[0].path)


def gains(document: Document, book: Book) -> Iterator[Offer]:
    """Yield each single improvement that spare credits might buy."""
    design, size = document.design, book.sizes[document.design.size]
    for path, row in _systems(document, book):
        if row.speed is not None:
            yield adding(f"Raise {row.type} speed to {row.speed + 1:,}", f"{path}.speed", 1)
        elif document.house_rules.allow_overspeed:
            faster = speed_of(row, size, book) + 1
            yield setting(f"Raise {row.type} speed to {faster}", f"{path}.speed", faster)
        for add_on in book.add_ons.values():
            if row.type in add_on.fits and not getattr(row, add_on.flag):
                yield setting(f"{add_on.name} ({row.type})", f"{path}.{add_on.flag}", True, path)
        for slug in book.restrictions:
            if getattr(row, slug):
                yield setting(f"No longer {slug} ({row.type})", f"{path}.{slug}", False)
    yield from _more_systems(document, book)
    for drive in book.drives.values():
        if not getattr(design, drive.flag):
            yield setting(drive.name, f"design.{drive.flag}", True, "drives")
    yield from _more_parts(document, book)


def _systems(document: Document, book: Book) -> list[tuple[str, Locomotion]]:
    """Return the path and row of each locomotion system, up to one more than is legal."""
    rows = document.design.locomotion[: book.constants.most_systems + 1]
    return [(f"design.locomotion.{index}", row) for index, row in enumerate(rows)]


def _other_types(document: Document, book: Book) -> list[str]:
    """Return the types of locomotion that the drone lacks."""
    held = {row.type for row in document.design.locomotion}
    return [slug for slug in book.locomotion if slug not in held]


def _more_systems(document: Document, book: Book) -> Iterator[Offer]:
    """Yield offers of another locomotion system. Flight is dear, so it is also offered slower, and limited."""
    size = book.sizes[document.design.size]
    for slug in _other_types(document, book):
        kind, rows = book.locomotion[slug], {f"A {slug} system": Locomotion(type=slug)}
        if not kind.base_speed_rank:
            rows[f"A limited {slug} system"] = Locomotion(type=slug, limited=True)
            for speed in range(SLOWER_BY, kind.table_speed(size), SLOWER_BY):
                rows[f"A {slug} system, speed {speed}"] = Locomotion(type=slug, speed=speed)
                rows[f"A limited {slug} system, speed {speed}"] = Locomotion(type=slug, speed=speed, limited=True)
        group = "systems" if kind.base_speed_rank else slug
        for label, row in rows.items():
            offer = Offer(label, (Edit("append", "design.locomotion", row),), group=group)
            # The faster is the better, limited or not. At one speed, the one that is not limited is.
            yield with_rating(offer, slug, 2 * speed_of(row, size, book) - row.limited)


def _slowing_offers(document: Document, book: Book, path: str, row: Locomotion, budget: int) -> Iterator[Offer]:
    """Yield an offer to slow a system to the fastest speed that fits the budget or, if none does, to half its speed."""
    size = book.sizes[document.design.size]
    top = min(speed_of(row, size, book) - 1, book.locomotion[row.type].table_speed(size))

    def fits(speed: int) -> bool:
        return engine.cost(edited(document, [Edit("set", f"{path}.speed", speed)]), book) <= budget

    if top >= 1:
        speed = next(filter(fits, range(top, 0, -1))) if fits(1) else (top + 1) // 2
        yield setting(f"Slow {row.type} to {counted(speed, 'square')}", f"{path}.speed", speed)


def _more_parts(document: Document, book: Book) -> Iterator[Offer]:
    """Yield offers of parts, but no second armor, shield or accessory, and nothing only for a special droid."""
    rows, parts = rows_with_room(document.design), parts_table(document.house_rules, book)
    worn = {part.section for slug in rows if isinstance(part := parts[slug], Armor | Shield | Hardening)}
    special = {SELF_DESTRUCT, *(slug for slug, part in book.accessories.items() if part.needs or not part.carried)}
    for slug, part in parts.items():
        if slug not in special and section_of(part) not in worn and (slug not in rows or isinstance(part, Appendage)):
            offer = Offer(part.name, (edit_to_fit(slug, rows),), group=section_of(part))
            match part:
                case Armor():
                    yield with_rating(offer, "armor", part.reflex, part.max_dex, -abs(part.check_penalty))
                case Shield():
                    yield with_rating(offer, "shield", part.rating)
                case Hardening():
                    yield with_rating(offer, "hardening", part.multiplier)
                case _:
                    yield offer


def warnings(document: Document, edits: tuple[Edit, ...], book: Book) -> list[Problem]:
    """Return the character's problems if a part, such as its processor, is removed. No other change brings any."""
    is_lost = any(edit.op == "remove" and edit.path.startswith("design.parts") for edit in edits)
    return all_problems(document, book) if is_lost else []


ADVISOR = Advisor(cuts, gains, build_problems, warnings=warnings)
