"""A droid's classes, and the figures that they give."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.d20.design import Design, Level
from rules.d20.engine.characteristics import modifier
from rules.d20.rulebook import Book, CharacterClass, origin_of
from rules.fields import MAX_NUMBER
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.sums import Term
from rules.wording import counted


class Stretch(NamedTuple):
    """Levels taken one after another, in one class or in none."""

    of: CharacterClass | None
    kind: str
    levels: int
    int_modifier: int
    # What a logged level's vitality die showed. None is the average.
    vitality_roll: int | None = None


@dataclass(frozen=True)
class Career:
    """All of a droid's levels, in the order taken."""

    stretches: tuple[Stretch, ...]
    # The level in each class, in the order first taken.
    levels: dict[str, int]
    book: Book

    @property
    def classes(self) -> list[tuple[CharacterClass, int]]:
        return [(self.book.classes[slug], level) for slug, level in self.levels.items()]

    def terms(self, figure: str) -> list[Term]:
        """Return what each class adds to attack, a save, Defense or reputation."""
        terms = [
            Term(f"{row.name} {level}", self.book.progressions[getattr(row, figure)].at(level), origin_of(row))
            for row, level in self.classes
        ]
        later_heroes = sum(row.kind == "hero" for row, _ in self.classes) - 1
        if figure == "defense" and later_heroes > 0:
            less = later_heroes * self.book.constants.multiclass_defense
            terms.append(Term("several Hero classes", less, "unconfirmed"))
        return terms

    def vitality(self, con_modifier: int) -> list[Term]:
        """Return the vitality that its classes give as one term, or no term if they give none."""
        dice = [(each.of.vitality_die, each) for each in self.stretches if each.of and each.of.vitality_die]
        if not dice:
            return []

        # Counted in halves, because an average die ends in one.
        def average(die: int) -> int:
            return max(die + 1 + 2 * con_modifier, 2)

        first, sides, rolls = dice[0][0], Counter[int](), []
        for place, (die, stretch) in enumerate(dice):
            if place and stretch.vitality_roll:
                rolls.append(min(stretch.vitality_roll, die))
            else:
                sides[die] += stretch.levels
        sides[first] -= 1
        halves = 2 * sum(max(face + con_modifier, 1) for face in (first, *rolls))
        halves += sum(count * average(die) for die, count in sides.items())
        rest = "".join(f" + {count}d{die} on average" for die, count in sides.items() if count)
        rest += "".join(f" + {face} rolled" for face in rolls)
        return [Term(f"{first}{rest}, with Con for each level, gives", halves // 2)]


def career_of(design: Design, gains: Iterable[Level], book: Book, *, wiped: bool) -> Career:
    """Return the career of a design and its logged levels. With `wiped`, the built Hero levels are left out."""
    score = design.abilities.int
    built = modifier(score, book)
    stretches = [
        Stretch(listed := book.classes[row.class_slug], listed.kind, row.levels, built) for row in design.class_levels
    ]
    classed = levels_in_classes(design, book)
    # Hero first, so that a droid with no classes is judged by the most that its first level could give.
    for kind, levels in reversed(design.levels.items()):
        if levels > classed[kind]:
            stretches.append(Stretch(None, kind, levels - classed[kind], built))
    if wiped:
        stretches = [each for each in stretches if each.kind != "hero"]
    for gain in gains:
        score += gain.ability == "int"
        taken = book.classes[gain.class_slug] if gain.class_slug else None
        stretches.append(Stretch(taken, gain.kind, 1, modifier(score, book), gain.vitality_roll))
    levels_by_class = Counter[str]()
    for each in stretches:
        if each.of:
            levels_by_class[each.of.slug] += each.levels
    return Career(tuple(stretches), levels_by_class, book)


def levels_in_classes(design: Design, book: Book) -> dict[str, int]:
    """Return how many levels of each kind, Professional and Hero, the design's class rows add up to."""
    sums = dict.fromkeys(design.levels, 0)
    for row in design.class_levels:
        sums[book.classes[row.class_slug].kind] += row.levels
    return sums


def class_problems(design: Design, book: Book) -> Iterator[Problem]:
    """Yield an error for each kind of level whose class rows do not add up to the levels paid for."""
    if not design.class_levels:
        return
    for kind, classed in levels_in_classes(design, book).items():
        name, paid = book.levels[kind].name, design.levels[kind]
        if classed != paid:
            message = (
                f"Its {name} classes add up to {counted(classed, 'level')}, but it is built with {paid:,}. "
                "Change one to match the other."
            )
            edit = Edit("set", f"design.{kind}_levels", classed)
            mend = fix(f"Set {name} levels to {classed}", edit) if classed <= MAX_NUMBER else None
            yield Problem(f"classes:{kind}", "error", "class_levels", message, "classes", mend)
