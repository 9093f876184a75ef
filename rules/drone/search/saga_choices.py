"""The solver's choices of a Saga character's scores, skills and feats. Levels are free, so it leaves them alone."""

from collections.abc import Iterator

from rules.drone.design import Document
from rules.drone.engine.saga.character import Character, FeatKey
from rules.drone.engine.saga.problems import character_problems
from rules.drone.engine.saga.skills import can_use
from rules.drone.engine.saga.slots import ability_points, starting_feats
from rules.drone.rulebook import Book
from rules.drone.saga.design import FeatRow
from rules.schema.edits import Edit
from rules.solver.space import AS_IT_IS, Brief, Choice, SearchOption

FEATS, TRAINED = "design.saga.feats", "design.saga.trained_skills"
DEFENSES = ("reflex", "flat_footed", "fortitude", "will", "threshold")
# The figures that each feat adds to.
SERVED = {
    "toughness": ("hit_points",),
    "improved-defenses": DEFENSES,
    "improved-damage-threshold": ("threshold",),
    "martial-arts": ("reflex",),
}
# Other figures rest on these, so they never give way.
FOUNDATIONS = ("armor-proficiency", "weapon-proficiency", "weapon-finesse", "skill-training", "rapid-shot")
MOST_REPEATS = 3
MOST_GIVEN_UP = 4


def character(document: Document, book: Book) -> Character:
    return Character.of(document, book)


def asked_skills(brief: Brief) -> list[str]:
    slugs = (path.removeprefix("skills.") for path in brief.wishes.asked)
    return list(dict.fromkeys(slug for slug in slugs if slug in brief.book.skills))


def scores(droid: Character) -> dict[str, Choice]:
    """Return the choice of each score among those on the table of costs. A droid that is off it keeps its scores."""
    choices = {}
    for slug, now in droid.saga.abilities:
        # A score stays high enough for the feats that need it.
        needed = max((droid.book.feats[feat].scores_needed.get(slug, 0) for feat, _ in droid.feats), default=0)
        lowest = min(now, now + needed - droid.abilities[slug].value) if needed else 0
        table = [row.score for row in droid.book.score_costs.values() if row.score >= lowest]
        edits = {score: (Edit("set", f"design.saga.abilities.{slug}", score),) for score in table}
        options = (AS_IT_IS if score == now else SearchOption(edits[score], abs(score - now)) for score in table)
        choices[slug] = Choice((AS_IT_IS,) if ability_points(droid) is None else tuple(options))
    return choices


def new_training(brief: Brief, droid: Character) -> Iterator[Choice]:
    """Yield the choice of training each skill that was asked for and is untrained."""
    for slug in asked_skills(brief):
        if slug not in droid.trained:
            yield Choice((AS_IT_IS, SearchOption((Edit("append", TRAINED, slug),), 1)))


def helpful_feats(brief: Brief, groups: list[str]) -> list[FeatKey]:
    """Return the feats that add to what was asked for. `groups` are those of the asked attacks' weapons."""
    return [
        *(("skill-focus", slug) for slug in asked_skills(brief)),
        *((slug, None) for slug, figures in SERVED.items() if any(path in figures for path in brief.wishes.asked)),
        *((slug, group) for group in dict.fromkeys(groups) for slug in ("weapon-proficiency", "weapon-focus")),
    ]


def new_feats(droid: Character, helpful: list[FeatKey]) -> Iterator[Choice]:
    """Yield the choice of taking each helpful feat, as often as it may be taken."""
    for slug, choice in helpful:
        edit = Edit("append", FEATS, FeatRow(feat=slug, choice=choice))
        more = range(1, (droid.book.feats[slug].most or MOST_REPEATS) - droid.has(slug, choice) + 1)
        yield Choice((AS_IT_IS, *(SearchOption((edit,) * times, times, (f"feats:{slug}",)) for times in more)))


def make_room(brief: Brief, droid: Character, helpful: list[FeatKey]) -> Iterator[Choice]:
    """Yield the choices of how many of its last feats and skills to drop. Banned feats and talents always go."""
    saga = droid.saga
    needed = {*helpful, *(key for first, _ in droid.classes[:1] for key in starting_feats(first))}
    banned = [f"saga.feats.{at}" for at in range(len(saga.feats)) if brief.is_banned(f"saga.feats.{at}")]
    feats = [
        f"{FEATS}.{at}"
        for at, row in enumerate(saga.feats)
        if row.feat not in FOUNDATIONS and (row.feat, row.choice) not in needed and f"saga.feats.{at}" not in banned
    ]
    spoken_for = {*asked_skills(brief), *(row.choice for row in saga.feats)}
    skills = [f"{TRAINED}.{at}" for at, slug in enumerate(saga.trained_skills) if slug not in spoken_for]
    for paths in (feats, skills):
        removals = [Edit("remove", path) for path in reversed(paths) if not brief.is_locked(path)][:MOST_GIVEN_UP]
        yield Choice(tuple(SearchOption(tuple(removals[:count]), count) for count in range(len(removals) + 1)))
    talents = (f"saga.picked_talents.{at}" for at in range(len(saga.picked_talents)))
    if banned := [*banned, *filter(brief.is_banned, talents)]:
        yield brief.removal(banned)


def training_fits(brief: Brief, document: Document) -> bool:
    """Return whether the brief accepts the problems of the character's classes, skills, feats and talents."""
    return brief.accepts(character_problems(character(document, brief.book), []))


def can_use_skills(brief: Brief, document: Document) -> bool:
    droid = character(document, brief.book)
    wanted = (slug for slug in asked_skills(brief) if f"skills.{slug}" in brief.wishes.asked)
    return all(can_use(droid, brief.book.skills[slug]) for slug in wanted)
