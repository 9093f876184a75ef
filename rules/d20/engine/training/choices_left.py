"""What a droid's levels give that its player has not chosen yet."""

from collections.abc import Iterator

from rules.d20.engine.droid import Droid
from rules.d20.engine.totals import Figures
from rules.d20.engine.training.allowances import ability_increases
from rules.wording import counted


def choices_left(figures: Figures) -> Iterator[str]:
    """Yield each kind of choice that is left, with its count. Without a class, feats and points are not counted."""
    left = {"ability increase": len(levels_owed_an_increase(figures.droid))}
    if points := figures.points:
        slots = figures.slots
        left["feat"] = max(slots.open_left, 0) + len(slots.missing) + sum(pick.slots for pick in slots.picks_left)
        left["class skill"] = points.class_skills.picks_left
        left["skill point"] = points.left
    yield from (counted(count, noun) for noun, count in left.items() if count > 0)


def levels_owed_an_increase(droid: Droid) -> list[str]:
    """Return the field of each logged level that gives an ability increase which no level has taken."""
    gains, every = droid.mind.gains, droid.book.constants.ability_every
    owed = ability_increases(droid.level, len(gains), droid.book) - sum(bool(each.ability) for each in gains.values())
    numbered = enumerate(gains.items(), droid.level - len(gains) + 1)
    return [field for level, (field, gain) in numbered if level % every == 0 and not gain.ability][: max(owed, 0)]
