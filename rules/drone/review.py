"""What a GM's review checks beyond the game's own problems: a player's ability scores, and altered weapons."""

from collections.abc import Iterator
from heapq import nlargest

from rules.drone.design import Document
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.slots import ability_increases
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Book
from rules.result import Problem
from rules.terms.typed_figures import altered_weapon_notes
from rules.wording import counted, listed


def review_problems(document: Document, book: Book) -> Iterator[Problem]:
    design = document.design
    yield from altered_weapon_notes(design.weapons, weapons_table(document.house_rules, book))
    if design.saga:
        yield from _score_problems(Character.of(document, book))


def _score_problems(droid: Character) -> Iterator[Problem]:
    """Yield a warning if the typed scores are more than a player's droid could have at its level."""
    book, scores = droid.book, sorted((score for _, score in droid.saga.abilities), reverse=True)
    # No level raises one score twice.
    increases, most_each = ability_increases(droid), droid.level // book.saga_constants.levels_per_increase
    standard = book.saga_constants.standard_scores
    if _fit_standard(scores, increases, most_each, standard) or _fit_points(scores, increases, most_each, book):
        return
    typed = ", ".join(f"{book.abilities[slug].name} {score:,}" for slug, score in droid.saga.abilities)
    later = f", and {counted(increases, 'increase')} from its levels" if increases else ""
    message = (
        f"The typed scores ({typed}) are above a player’s: {listed(map(str, standard))}, "
        f"or {book.saga_constants.ability_points} points{later}. Lower them, or ask the GM."
    )
    yield Problem("player-scores", "warning", "saga.abilities", message, "starting-scores")


def _fit_standard(scores: list[int], increases: int, most_each: int, standard: tuple[int, ...]) -> bool:
    """Return whether the scores, highest first, could be the standard ones plus the increases."""
    excess = [max(score - allowed, 0) for score, allowed in zip(scores, standard, strict=True)]
    return max(excess) <= most_each and sum(excess) <= increases


def _fit_points(scores: list[int], increases: int, most_each: int, book: Book) -> bool:
    """Return whether points could buy the scores. Each increase comes off the highest, where it saves most."""
    costs = {row.score: row.points for row in book.score_costs.values()}
    steps = [(score - taken, place) for place, score in enumerate(scores) for taken in range(min(most_each, score))]
    starting = list(scores)
    for _, place in nlargest(increases, steps):
        starting[place] -= 1
    if max(starting) > max(costs):
        return False
    return sum(costs.get(score, 0) for score in starting) <= book.saga_constants.ability_points
