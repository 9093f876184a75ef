"""The price of each locomotion system: its speed, add-ons, restriction and surcharge."""

from collections.abc import Iterator

from rules.drone.design import Document, HouseRules, Locomotion
from rules.drone.rulebook import AddOn, Book, Size
from rules.result import Line, Origin, total

SECTION = "Locomotion"
BIPED = "biped"


def speed_of(row: Locomotion, size: Size, book: Book) -> int:
    return book.locomotion[row.type].table_speed(size) if row.speed is None else row.speed


def add_ons_of(row: Locomotion, book: Book) -> list[AddOn]:
    return [add_on for add_on in book.add_ons.values() if getattr(row, add_on.flag)]


def locomotion_lines(document: Document, size: Size, book: Book) -> list[Line]:
    lines = []
    for index, row in enumerate(document.design.locomotion):
        lines += system_lines(row, f"locomotion.{index}", size, document.house_rules, book)
        if index:
            lines.append(_surcharge(index, size, book))
    return lines


def system_lines(row: Locomotion, field: str, size: Size, house: HouseRules, book: Book) -> list[Line]:
    kind, speed = book.locomotion[row.type], speed_of(row, size, book)
    formula = f"{kind.cost} × {size.cost_factor} × {speed}²"
    price = kind.cost * size.cost_factor * speed * speed
    lines = [Line(f"system:{row.type}", SECTION, f"{kind.name}, speed {speed}", formula, price, field, "locomotion")]
    lines += _add_ons(row, field, price, house, book)
    if row.restricted:
        lines.append(_restriction(row, field, total(lines), book))
    return lines


def system_price(row: Locomotion, size: Size, house: HouseRules, book: Book) -> int:
    return total(system_lines(row, "", size, house, book))


def free_locomotion(document: Document, size: Size, book: Book) -> Iterator[Line]:
    if document.house_rules.free_locomotion and document.design.locomotion:
        first = document.design.locomotion[0]
        bare = first.model_copy(update={row.flag: False for row in book.add_ons.values() if row.slug != BIPED})
        price = system_price(bare, size, document.house_rules, book)
        formula = f"{price:,} for {first.type}, without claws, servos or magnets"
        yield Line("free:system", "Free", "Free first system", formula, -price, "locomotion.0", "free", origin="house")


def _add_ons(row: Locomotion, field: str, price: int, house: HouseRules, book: Book) -> Iterator[Line]:
    """Each line is what that add-on puts on top of those before it."""
    for add_on in add_ons_of(row, book):
        is_biped = add_on.slug == BIPED
        factor = house.biped_factor if is_biped else add_on.factor
        compounds = is_biped or house.doublings == "multiply"
        origin: Origin = "rules" if compounds and factor == add_on.factor else "house"
        yield Line(
            f"{add_on.slug}:{row.type}",
            SECTION,
            f"{add_on.name} ({row.type})",
            f"{price:,} × {factor} − {price:,}",
            price * (factor - 1),
            f"{field}.{add_on.flag}",
            BIPED if is_biped else "add-ons",
            origin=origin,
        )
        if compounds:
            price *= factor


def _restriction(row: Locomotion, field: str, price: int, book: Book) -> Line:
    divisor = book.constants.restricted_divisor
    names = " and ".join([slug for slug in book.restrictions if getattr(row, slug)]).capitalize()
    formula = f"{price:,} ÷ {divisor}{' (rounded up)' if price % divisor else ''} − {price:,}"
    discount = -(-price // divisor) - price
    return Line(f"restricted:{row.type}", SECTION, f"{names} ({row.type})", formula, discount, field, "restricted")


def _surcharge(index: int, size: Size, book: Book) -> Line:
    surcharges = list(book.surcharges.values())
    row = surcharges[min(index, len(surcharges)) - 1]
    label = f"{row.name if index <= len(surcharges) else f'System {index + 1}'} surcharge"
    formula, price = f"{row.cost:,} × {size.cost_factor}", row.cost * size.cost_factor
    return Line("surcharge", "Surcharges", label, formula, price, f"locomotion.{index}", "surcharges")
