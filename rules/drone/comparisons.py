"""What a system would cost at other speeds, and what the other types cost."""

from rules.drone.design import HouseRules, Locomotion
from rules.drone.locomotion import speed_of, system_price
from rules.drone.rulebook import Book, LocomotionType, Size


def price_by_speed(row: Locomotion, size: Size, house: HouseRules, book: Book) -> dict[int, int]:
    """With its add-ons and restrictions: at each speed that the table allows, and at its own."""
    speeds = {*range(1, book.locomotion[row.type].table_speed(size) + 1), speed_of(row, size, book)}
    return {speed: system_price(row.model_copy(update={"speed": speed}), size, house, book) for speed in sorted(speeds)}


def price_by_type(size: Size, book: Book) -> list[tuple[LocomotionType, int]]:
    """Each type bare, at the table's speed."""
    house = HouseRules()
    return [(kind, system_price(Locomotion(type=slug), size, house, book)) for slug, kind in book.locomotion.items()]
