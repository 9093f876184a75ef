"""The choices of a d20 droid's body and gear, which the solver searches and budget advice draws on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rules.d20.design import STATIONARY, Design, Document, PlainItem
from rules.d20.engine.characteristics import modifier
from rules.d20.engine.equipment import FittedRow, built_in, gear_of, homebrew_of, row_name
from rules.d20.rulebook import Book
from rules.schema.edits import Edit
from rules.solver.space import AS_IT_IS, MOST_REMOVABLE, Brief, Choice, SearchOption, joined

# By field, what one of it is called.
COUNTED = {
    "professional_levels": "Professional level",
    "hero_levels": "Hero level",
    "hands": "hand",
    "claws": "claw",
    "easy_maintenance": "step of easy maintenance",
    "extra_capacity": "step of capacity",
}
# These are for a droid that already exists: a design reaches the same end for less.
REFITS = ("physical-augmentation", "removed-locomotion", "restored-locomotion")
# A playable droid is taken no lower than this, and is given the hands.
PLAYABLE_SCORE, PLAYABLE_SPEED, PLAYABLE_HANDS = 8, 8, 2
MOST_MAINTENANCE = 4


def movement_options(design: Design, book: Book) -> Iterator[tuple[str, SearchOption]]:
    for slug, row in book.movements.items():
        edits = () if slug == design.movement else (Edit("set", "design.movement", slug),)
        yield slug, SearchOption(edits, len(edits), (f"movements:{slug}",), label=f"Make it {row.name.lower()}")


def new_programs(design: Design, book: Book) -> Iterator[SearchOption]:
    """Yield an option for each program that it lacks and that gives points back."""
    for slug, program in book.programs.items():
        if slug not in design.programming and program.points < 0:
            edit = Edit("append", "design.programming", slug)
            yield SearchOption((edit,), 1, (f"programs:{slug}",), label=f"Program it: {program.name}")


def nearest_scores(now: int, scores: Iterable[int], book: Book) -> list[int]:
    """Return, for each modifier, the score nearest to the present one."""
    return sorted({modifier(each, book): each for each in sorted(scores, key=lambda each: -abs(each - now))}.values())


def score(brief: Brief, ability: str, low: int, high: int, *, every: bool) -> Choice:
    """Return the choice of one ability score: one score for each modifier or, with `every`, all of them."""
    now = brief.document.design.abilities.score(ability)
    if brief.wishes.playable:
        low = max(low, min(now, PLAYABLE_SCORE, high))
    scores = range(low, high + 1) if every else nearest_scores(now, range(low, high + 1), brief.book)
    return Choice(tuple(brief.setting(f"design.abilities.{ability}", each, abs(each - now)) for each in scores))


def count(brief: Brief, field: str, counts: Iterable[int]) -> Choice:
    """Return the choice of a value for one of the design's whole-number fields, from among `counts`."""
    now = getattr(brief.document.design, field)
    return Choice(tuple(brief.setting(f"design.{field}", each, abs(each - now)) for each in sorted({*counts})))


def locomotion(brief: Brief) -> Choice:
    """Return the choice among the allowed pairs of a way to move and a speed."""
    design, figures = brief.document.design, brief.book.constants
    step = figures.speed_step
    slowest = max(min(design.speed // step * step, PLAYABLE_SPEED), step) if brief.wishes.playable else step
    may_stand = design.movement == STATIONARY or (brief.wishes.allow_cautions and not brief.wishes.playable)
    options = [
        joined(option, brief.setting("design.speed", speed, -(-abs(speed - design.speed) // step)))
        for slug, option in movement_options(design, brief.book)
        for speed in ([0] * may_stand if slug == STATIONARY else range(slowest, figures.top_speed + 1, step))
    ]
    return Choice(tuple(options))


def features(brief: Brief) -> Iterator[Choice]:
    """Yield the choices of hands, claws, programming and easy maintenance, and drop a banned remote processor."""
    design, wishes = brief.document.design, brief.wishes
    if wishes.playable:
        has_arms = design.hands or design.claws or brief.is_locked("design.hands")
        yield count(brief, "hands", [design.hands if has_arms else PLAYABLE_HANDS])
    else:
        for field in ("hands", "claws"):
            yield count(brief, field, [getattr(design, field), *range(min(getattr(design, field), MOST_REMOVABLE))])
        yield from (Choice((AS_IT_IS, option)) for option in new_programs(design, brief.book))
    steps = range(MOST_MAINTENANCE + 1 if "repair_modifier" in wishes.asked else 1)
    yield count(brief, "easy_maintenance", [design.easy_maintenance, *steps])
    for index, slug in enumerate(design.programming):
        if f"programs:{slug}" in brief.bans or (brief.book.programs[slug].points > 0 and not wishes.playable):
            yield brief.removal([f"programming.{index}"], faulty=f"programs:{slug}" in brief.bans)
    if design.remote_processor and "option:remote_processor" in brief.bans:
        yield Choice((brief.setting("design.remote_processor", False),))


def heuristic_processor(brief: Brief) -> Choice:
    """Return the choice of whether the droid has a heuristic processor."""
    path = "design.heuristic_processor"
    return Choice((brief.setting(path, False), brief.setting(path, True, 1, "option:heuristic_processor")))


def rows_by_name(document: Document, book: Book) -> dict[str, list[tuple[str, FittedRow]]]:
    """Return the rows of gear that may be removed, grouped by item, the costliest first."""
    homebrew, rows = homebrew_of(document), defaultdict(list)
    for field, row in sorted(built_in(document), key=lambda each: -gear_of(each[1], document, book, homebrew).cost):
        if not field.startswith("equipment"):
            rows[field].append((field, row))
        elif row_name(row) not in (*REFITS, *book.remote_processors):
            rows[row_name(row)].append((field, row))
    return rows


def add_item(slug: str) -> SearchOption:
    """Return the option that adds one of this piece of equipment."""
    return SearchOption((Edit("append", "design.equipment", PlainItem(item=slug)),), 1, (f"equipment:{slug}",))
