"""Characteristic points, which follow the design as built, and their price."""

from collections.abc import Iterator

from rules.d20.design import Design
from rules.d20.rulebook import Book
from rules.result import Line
from rules.wording import amount, terms

# By field: the label and the rule.
_FEATURES = {
    "hands": ("Hands", "appendages"),
    "claws": ("Claws", "appendages"),
    "heuristic_processor": ("Heuristic processor", "skills"),
    "easy_maintenance": ("Easy maintenance", "repair"),
    "extra_capacity": ("Extra capacity", "capacity"),
}


def modifier(score: int, book: Book) -> int:
    """Return the modifier of an ability score."""
    return (score - book.constants.average_score) // 2


def speed_steps(speed: int, book: Book) -> int:
    """Return how many steps of speed are paid for, rounded up."""
    return -(-speed // book.constants.speed_step)


def points_by_field(design: Design, book: Book) -> dict[str, int]:
    """Return the characteristic points that each field of the design costs."""
    figures, a_point = book.constants, book.constants.skill_points_a_point
    return {
        "abilities": sum(_modifiers(design, book)) * figures.ability_points,
        "movement": book.movements[design.movement].points,
        "speed": speed_steps(design.speed, book),
        "hands": design.hands * figures.hand_points,
        "claws": design.claws * figures.claw_points,
        "heuristic_processor": design.heuristic_processor * figures.heuristic_points,
        "easy_maintenance": design.easy_maintenance * figures.maintenance_points,
        "extra_capacity": design.extra_capacity * figures.capacity_points,
        "unspent_skill_points": (2 * design.unspent_skill_points + a_point) // (2 * a_point),
        "programming": sum([book.programs[slug].points for slug in design.programming]),
        "custom_programming": sum([row.points for row in design.custom_programming]),
    }


def total_points(design: Design, book: Book) -> int:
    return sum(points_by_field(design, book).values())


def points_price(points: int, book: Book) -> int:
    return max(points, 0) * book.constants.point_cost


def points_price_line(points: int, book: Book) -> Line:
    each, price = book.constants.point_cost, points_price(points, book)
    formula = (
        f"{amount(points, 'points')} × {each}" if points > 0 else f"{amount(points, 'points')}: free, and no refund"
    )
    return Line("points", "Characteristics", "Characteristics", formula, price, "abilities", "points")


def point_lines(design: Design, book: Book) -> Iterator[Line]:
    points, figures = points_by_field(design, book), book.constants

    def line(field: str, label: str, formula: str, rule: str) -> Line:
        return Line(f"points:{field}", "Points", label, formula, points[field], field, rule, "points")

    modifiers = f"({terms(*_modifiers(design, book))}) × {figures.ability_points}"
    yield line("abilities", "Ability modifiers", modifiers, "abilities")
    yield line("movement", book.movements[design.movement].name, "From the movement table", "movement")
    if design.speed:
        rounded = ", rounded up" if design.speed % figures.speed_step else ""
        formula = f"{design.speed} m ÷ {figures.speed_step}{rounded}"
        yield line("speed", f"Speed {design.speed} m", formula, "speed")
    for field, (label, rule) in _FEATURES.items():
        if count := getattr(design, field):
            yield line(field, label, f"{count:,} × {points[field] // count}", rule)
    if design.unspent_skill_points:
        formula = f"{design.unspent_skill_points:,} ÷ {figures.skill_points_a_point}, to the nearest"
        yield line("unspent_skill_points", "Unspent skill points", formula, "unspent")
    if design.programming:
        programs = [row.points for slug, row in book.programs.items() if slug in design.programming]
        yield line("programming", "Programming", terms(*programs), "programming")
    for index, row in enumerate(design.custom_programming):
        key, field = f"points:program:{row.name}", f"custom_programming.{index}"
        yield Line(key, "Points", row.name, "As typed", row.points, field, "programming", "points", "typed")


def _modifiers(design: Design, book: Book) -> list[int]:
    return [modifier(getattr(design.abilities, slug), book) for slug in book.abilities]
