"""The price of each locomotion system: its speed, add-ons, restriction and surcharge."""

from collections.abc import Iterator

from rules.drone.design import Document, HouseRules, Locomotion
from rules.drone.rulebook import AddOn, Book, LocomotionType, Size, Surcharge
from rules.result import Line, Origin

SECTION = "Locomotion"
BIPED = "biped"


def speed_of(row: Locomotion, size: Size, book: Book) -> int:
    return book.locomotion[row.type].table_speed(size) if row.speed is None else row.speed


def add_ons_of(row: Locomotion, book: Book) -> list[AddOn]:
    return [add_on for add_on in book.add_ons.values() if getattr(row, add_on.flag)]


def bare_price(row: Locomotion, size: Size, book: Book) -> int:
    """Return a locomotion system's price before add-ons, restrictions and any surcharge."""
    return book.locomotion[row.type].cost * size.cost_factor * speed_of(row, size, book) ** 2


def system_price(row: Locomotion, size: Size, house: HouseRules, book: Book) -> int:
    """Return a system's price with its add-ons and restrictions, but no surcharge."""
    price = bare_price(row, size, book)
    price += sum([extra for _, _, _, extra in _doublings(row, price, house, book)])
    return _restricted_price(price, book) if row.restricted else price


def locomotion_price(document: Document, size: Size, book: Book) -> int:
    price = 0
    for index, row in enumerate(document.design.locomotion):
        price += system_price(row, size, document.house_rules, book)
        if index:
            price += _surcharge(index, size, book)[1]
    return price


def free_system_price(document: Document, size: Size, book: Book) -> int:
    """Return what the house rule of a free first system takes off the price."""
    if not (document.house_rules.free_locomotion and document.design.locomotion):
        return 0
    without = {add_on.flag: False for add_on in book.add_ons.values() if add_on.slug != BIPED}
    return system_price(document.design.locomotion[0].model_copy(update=without), size, document.house_rules, book)


def locomotion_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    for index, row in enumerate(document.design.locomotion):
        yield from _system_lines(row, f"locomotion.{index}", size, document.house_rules, book)
        if index:
            surcharge, price = _surcharge(index, size, book)
            label = f"{surcharge.name if index <= len(book.surcharges) else f'System {index + 1}'} surcharge"
            formula = f"{surcharge.cost:,} × {size.cost_factor}"
            yield Line("surcharge", "Surcharges", label, formula, price, f"locomotion.{index}", "surcharges")


def free_system_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    if price := free_system_price(document, size, book):
        first = document.design.locomotion[0]
        formula = f"{price:,} for {first.type}, without {'extra legs, ' * first.extra_legs}claws, servos or magnets"
        yield Line("free:system", SECTION, "Free first system", formula, -price, "locomotion.0", "free", origin="house")


def _doublings(row: Locomotion, price: int, house: HouseRules, book: Book) -> Iterator[tuple[AddOn, int, int, int]]:
    """Yield each add-on with the price that it multiplies, its factor, and what it so adds."""
    for add_on in add_ons_of(row, book):
        # The house rule only says whether a biped pays. What it pays is the table's.
        factor = 1 if add_on.slug == BIPED and house.biped_factor == 1 else add_on.factor
        yield add_on, price, factor, price * (factor - 1)
        if add_on.slug == BIPED or house.doublings == "multiply":
            price *= factor


def _restricted_price(price: int, book: Book) -> int:
    return -(-price // book.constants.restricted_divisor)


def _surcharge(index: int, size: Size, book: Book) -> tuple[Surcharge, int]:
    """Return the surcharge's row and its price for the system at this index, which is at least 1."""
    row = list(book.surcharges.values())[:index][-1]
    return row, row.cost * size.cost_factor


def _system_lines(row: Locomotion, field: str, size: Size, house: HouseRules, book: Book) -> Iterator[Line]:
    kind, speed, price = book.locomotion[row.type], speed_of(row, size, book), bare_price(row, size, book)
    formula = f"{kind.cost} × {size.cost_factor} × {speed}²"
    yield Line(f"system:{row.type}", SECTION, f"{kind.name}, speed {speed}", formula, price, field, "locomotion")
    for add_on, base, factor, extra in _doublings(row, price, house, book):
        as_printed = factor == add_on.factor if add_on.slug == BIPED else house.doublings == "multiply"
        origin: Origin = "rules" if as_printed else "house"
        key, label = f"{add_on.slug}:{row.type}", f"{add_on.name} ({row.type})"
        formula, rule = f"{base:,} × {factor} − {base:,}", BIPED if add_on.slug == BIPED else "add-ons"
        yield Line(key, SECTION, label, formula, extra, f"{field}.{add_on.flag}", rule, origin=origin)
        price += extra
    if row.restricted:
        divisor, discount = book.constants.restricted_divisor, _restricted_price(price, book) - price
        names = " and ".join(slug for slug in book.restrictions if getattr(row, slug)).capitalize()
        formula = f"{price:,} ÷ {divisor}{' (rounded up)' if price % divisor else ''} − {price:,}"
        yield Line(f"restricted:{row.type}", SECTION, f"{names} ({row.type})", formula, discount, field, "restricted")


def price_by_speed(row: Locomotion, size: Size, house: HouseRules, book: Book) -> dict[int, int]:
    """Return a system's price, with add-ons and restrictions, at each speed of the table and at its own."""
    speeds = {*range(1, book.locomotion[row.type].table_speed(size) + 1), speed_of(row, size, book)}
    return {speed: system_price(row.model_copy(update={"speed": speed}), size, house, book) for speed in sorted(speeds)}


def price_by_type(size: Size, book: Book) -> list[tuple[LocomotionType, int]]:
    house = HouseRules()
    return [(kind, system_price(Locomotion(type=slug), size, house, book)) for slug, kind in book.locomotion.items()]
