"""What it takes to modify or reprogram a droid."""

from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.statistics import will
from rules.sums import Sum, Term


def reprogramming_dc(droid: Character) -> Sum:
    independent = sum(levels for each, levels in droid.classes if each.slug == "independent-droid")
    guard = independent if droid.talents["defensive-electronics", None] else 0
    return Sum(Term("Will", will(droid).value), Term(droid.book.talents["defensive-electronics"].name, guard))


def hired_prices(droid: Character) -> dict[str, int]:
    """Return what a hired programmer asks for each change that has a price."""
    dc = max(reprogramming_dc(droid).value, 0)
    return {slug: dc**2 * change.hired for slug, change in droid.book.reprogramming.items() if change.hired}


def own_work_penalty(droid: Character) -> int:
    return 0 if "self-service" in droid.flags else droid.book.saga_constants.own_work_penalty
