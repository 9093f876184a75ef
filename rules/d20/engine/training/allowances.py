"""What a career allows: class skills, skill points and feat slots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.d20.engine.training.classes import Career, Stretch
from rules.d20.engine.training.feats import SKILL_EMPHASIS, HeldFeat, as_slug, option_title
from rules.d20.rulebook import Book, FeatOption, Training

FREE_FEAT = "ambidexterity"


class ClassSkills(NamedTuple):
    """A droid's class skills, and how its picks of them stand."""

    slugs: frozenset[str]
    # Those that its classes give without a pick, and those that a pick may name.
    given: frozenset[str]
    on_offer: frozenset[str]
    picks: int
    # Picks beyond that number, or from outside the Expert's list.
    extra: int
    picks_left: int


class FeatPick(NamedTuple):
    """Feat slots that only the feats in `options` can fill."""

    slots: int
    options: tuple[FeatOption, ...]

    def takes(self, option: FeatOption) -> bool:
        return option in self.options or option[:1] in self.options


class ClassFeats(NamedTuple):
    """The feat slots that classes give: those for one fixed feat each, and those picked from a list."""

    fixed: list[FeatOption]
    picks: list[FeatPick]

    @property
    def slots(self) -> int:
        return len(self.fixed) + sum(pick.slots for pick in self.picks)

    def fill(self, chosen: list[HeldFeat], typed: list[str], book: Book) -> "ClassFeats":
        """Remove the feats that fill these slots from `chosen` and `typed`, and return the slots still empty."""
        missing = [option for option in self.fixed if not _take_feat(option, chosen, typed, book)]
        # A feat that only one class can use goes first, to leave the shared ones for the others.
        wanted_by = Counter(option for pick in self.picks for option in pick.options)
        picks_left = []
        for pick in self.picks:
            left = pick.slots
            for option in sorted(pick.options, key=wanted_by.__getitem__):
                while left and _take_feat(option, chosen, typed, book):
                    left -= 1
            if left:
                picks_left.append(FeatPick(left, pick.options))
        return ClassFeats(missing, picks_left)


def class_skills_of(career: Career, ticked: Sequence[str], *, wiped: bool) -> ClassSkills:
    """Work out the class skills. After a wipe, picks that no remaining class gives lapse, the last first."""
    training = _training(career)
    given = _given_skills(row for row, _ in training)
    shortlist = frozenset(skill for row, _ in training if row.skill_picks for skill in row.skills)
    from_list = sum(row.skill_picks for row, _ in training)
    from_any = sum(_count_reached(row.extra_skills_at, level) for row, level in training)
    # A pick stays spent when a later class gives the same skill.
    first_to_pick = next((at for at, (row, _) in enumerate(training) if row.skill_picks or row.extra_skills_at), None)
    needed_no_pick = _given_skills(row for row, _ in training[: None if first_to_pick is None else first_to_pick + 1])

    def too_many(picks: frozenset[str]) -> int:
        return max(len(picks) - min(len(picks & shortlist), from_list) - from_any, 0)

    picked = frozenset[str]()
    for slug in ticked:
        is_needless = slug in needed_no_pick or (slug in given and slug not in shortlist and not from_any)
        if not is_needless and not (wiped and too_many(picked | {slug})):
            picked |= {slug}
    extra, picks = too_many(picked), from_list + from_any
    on_offer = (frozenset(career.book.skills) if from_any else shortlist) - given
    left = min(picks - len(picked) + extra, len(on_offer - picked))
    return ClassSkills(given | picked, given, on_offer, picks, extra, left)


def points_by_stretch(career: Career) -> Iterator[tuple[Stretch, int, int]]:
    """Yield each run of levels in one class, the skill points of one level, and how many levels' worth it gives."""
    book = career.book
    for index, stretch in enumerate(career.stretches):
        # A level with no class gives the most that any class of its kind does.
        classes = [stretch.of] if stretch.of else [row for row in book.classes.values() if row.kind == stretch.kind]
        each = max(max(row.skill_points for row in classes) + stretch.int_modifier, 0)
        yield stretch, each, stretch.levels + (0 if index else book.constants.first_level_skill_factor - 1)


def starting_feats(classes: Iterable[str], book: Book) -> ClassFeats:
    rows = [book.training[slug] for slug in classes]
    fixed = list(dict.fromkeys(option for row in rows for option in row.starting_feats))
    return ClassFeats(fixed, [FeatPick(row.feat_picks, row.feat_options) for row in rows if row.feat_picks])


def class_feats(career: Career) -> ClassFeats:
    """Return every slot of a career that only certain feats fill."""
    fixed, picks = starting_feats(career.levels, career.book)
    if emphases := sum(_count_reached(row.emphasis_at, level) for row, level in _training(career)):
        picks.append(FeatPick(emphases, ((SKILL_EMPHASIS,),)))
    return ClassFeats(fixed, picks)


def bonus_feats(career: Career) -> int:
    """Count the slots for any feat that a career's classes give."""
    return sum(_count_reached(row.bonus_feats_at, level) for row, level in _training(career))


def feats_by_level(level: int, book: Book) -> int:
    """Count the slots for any feat that a character of this level has, whatever its classes."""
    return 1 + level // book.constants.feat_every if level else 0


def most_feats_with_any_class(levels: Mapping[str, int], book: Book) -> int:
    """Count the most feats that these levels, by kind, could give a droid whose classes are unknown."""

    def given(row: Training, level: int) -> int:
        return len(row.starting_feats) + row.feat_picks + _count_reached((*row.bonus_feats_at, *row.emphasis_at), level)

    return feats_by_level(sum(levels.values()), book) + sum(
        max(given(book.training[slug], level) for slug, row in book.classes.items() if row.kind == kind)
        for kind, level in levels.items()
        if level
    )


def ability_increases(level: int, logged_levels: int, book: Book) -> int:
    """Count the ability increases that the last `logged_levels` of a droid's levels give."""
    every = book.constants.ability_every
    return level // every - (level - logged_levels) // every


def _training(career: Career) -> list[tuple[Training, int]]:
    """Return the skills and feats row of each class in the career, with the level in that class."""
    return [(career.book.training[slug], level) for slug, level in career.levels.items()]


def _given_skills(classes: Iterable[Training]) -> frozenset[str]:
    """Return the class skills that these classes give without a pick."""
    return frozenset(skill for row in classes if not row.skill_picks for skill in row.skills)


def _count_reached(levels: tuple[int, ...], level: int) -> int:
    """Count how many of `levels` a droid of this level has reached."""
    return sum(at <= level for at in levels)


def _take_feat(option: FeatOption, chosen: list[HeldFeat], typed: list[str], book: Book) -> bool:
    """Remove a feat that fills the option from `chosen` or `typed`, and return whether there was one."""
    if held := next((held for held in chosen if held.fills(option) and not held.repeated), None):
        chosen.remove(held)
    elif typed and (name := as_slug(option_title(option, book))) in typed:
        typed.remove(name)
    else:
        return False
    return True
