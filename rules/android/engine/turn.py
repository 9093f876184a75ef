"""What an android may do in a turn."""

from collections.abc import Iterator

from rules.android.design import Design
from rules.android.rulebook import Book
from rules.result import Figure


def is_fast(design: Design, book: Book) -> bool:
    """Return whether its full move takes more than one phase."""
    return design.speed > book.constants.phase_cm


def move_actions(design: Design, book: Book) -> int:
    """Return how many actions its full move takes."""
    return 2 if is_fast(design, book) else 1


def actions(design: Design) -> int:
    """Return how many actions it has in a turn."""
    return 2 if design.independent_brain else 1


def move_and_shoot(design: Design, book: Book) -> bool:
    """Return whether it may move and shoot in one action."""
    return design.independent_brain and is_fast(design, book)


def skill(design: Design) -> int:
    """Return its skill less any brain damage, and at least 0."""
    return max(design.skill - design.brain_damage, 0)


def phases(design: Design, book: Book) -> Iterator[Figure]:
    """Yield what it may do in each of a turn's two pedestrian phases."""
    first = min(design.speed, book.constants.phase_cm)
    rest = f"{design.speed - first:,} cm"
    if move_and_shoot(design, book):
        second = f"Move up to {rest} more, take a combat action, or move and shoot."
    elif is_fast(design, book):
        second = f"Move up to {rest} more."
    elif design.independent_brain:
        second = "One combat action, with no move."
    else:
        second = "Nothing."
    moving = f"which may be a move of up to {first} cm" if first else "with no move"
    yield Figure("First pedestrian phase", f"One action, {moving}.", rule="actions")
    yield Figure("Second pedestrian phase", second, rule="actions")
