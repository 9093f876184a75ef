"""Characteristic points, which follow the design as built, and their price."""

from collections.abc import Iterator

from rules.d20.design import Design
from rules.d20.rulebook import Book
from rules.result import Line, Origin
from rules.wording import number, terms


def modifier(score: int, book: Book) -> int:
    return (score - book.constants.average_score) // 2


def speed_steps(speed: int, book: Book) -> int:
    return -(-speed // book.constants.speed_step)


def point_lines(design: Design, book: Book) -> list[Line]:
    return [_abilities(design, book), *_movement(design, book), *_features(design, book), *_programming(design, book)]


def points_cost(points: int, book: Book) -> Line:
    price = book.constants.point_cost
    formula = f"{points:,} points × {price}" if points > 0 else f"{number(points)} points: free, and no refund"
    return Line("points", "Characteristics", "Characteristics", formula, max(points, 0) * price, "abilities", "points")


def _points(key: str, label: str, formula: str, points: int, field: str, rule: str, origin: Origin = "rules") -> Line:
    return Line(f"points:{key}", "Points", label, formula, points, field, rule, "points", origin)


def _abilities(design: Design, book: Book) -> Line:
    modifiers = [modifier(design.abilities.score(slug), book) for slug in book.abilities]
    each = book.constants.ability_points
    formula = f"({terms(*modifiers)}) × {each}"
    return _points("abilities", "Ability modifiers", formula, sum(modifiers) * each, "abilities", "abilities")


def _movement(design: Design, book: Book) -> Iterator[Line]:
    movement = book.movements[design.movement]
    yield _points("movement", movement.name, "From the movement table", movement.points, "movement", "movement")
    if design.speed:
        step = book.constants.speed_step
        formula = f"{design.speed} m ÷ {step}{', rounded up' if design.speed % step else ''}"
        yield _points("speed", f"Speed {design.speed} m", formula, speed_steps(design.speed, book), "speed", "speed")


def _features(design: Design, book: Book) -> Iterator[Line]:
    figures = book.constants
    for field, label, count, each, rule in (
        ("hands", "Hands", design.hands, figures.hand_points, "appendages"),
        ("claws", "Claws", design.claws, figures.claw_points, "appendages"),
        ("heuristic_processor", "Heuristic processor", design.heuristic_processor, figures.heuristic_points, "skills"),
        ("easy_maintenance", "Easy maintenance", design.easy_maintenance, figures.maintenance_points, "repair"),
        ("extra_capacity", "Extra capacity", design.extra_capacity, figures.capacity_points, "capacity"),
    ):
        if count:
            yield _points(field, label, f"{count:,} × {each}", count * each, field, rule)
    if unspent := design.unspent_skill_points:
        each = figures.skill_points_a_point
        points = (2 * unspent + each) // (2 * each)
        formula = f"{unspent:,} ÷ {each}, to the nearest"
        yield _points("unspent", "Unspent skill points", formula, points, "unspent_skill_points", "unspent")


def _programming(design: Design, book: Book) -> Iterator[Line]:
    if points := [row.points for slug, row in book.programs.items() if slug in design.programming]:
        yield _points("programming", "Programming", terms(*points), sum(points), "programming", "programming")
    for index, row in enumerate(design.custom_programming):
        field = f"custom_programming.{index}"
        yield _points(f"program:{row.name}", row.name, "As typed", row.points, field, "programming", "typed")
