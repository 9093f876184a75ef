"""The solver's choices of a Saga character's scores, skills and feats. Levels are free, so it leaves them alone."""

from collections.abc import Iterator

from rules.drone.design import Document
from rules.drone.rulebook import Book
from rules.drone.saga.character import Character, FeatKey
from rules.drone.saga.design import FeatRow
from rules.drone.saga.problems import character_problems
from rules.drone.saga.skills import can_use
from rules.drone.saga.slots import ability_points, starting_feats
from rules.edits import Edit
from rules.solver.space import AS_IT_IS, Brief, Choice, Option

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
    assert document.design.saga
    return Character(document.design, document.design.saga, book)


def asked_skills(brief: Brief) -> list[str]:
    slugs = (path.removeprefix("skills.") for path in brief.wishes.asked)
    return list(dict.fromkeys(slug for slug in slugs if slug in brief.book.skills))


def scores(droid: Character) -> dict[str, Choice]:
    """Each score on the table of costs. A droid that is off it keeps its scores."""
    table = [row.score for row in droid.book.score_costs.values()]
    return {
        slug: Choice(
            tuple(
                Option((Edit("set", f"design.saga.abilities.{slug}", score),) * (score != now), abs(score - now))
                for score in ([now] if ability_points(droid) is None else table)
            )
        )
        for slug, now in droid.saga.abilities
    }


def new_training(brief: Brief, droid: Character) -> Iterator[Choice]:
    for slug in asked_skills(brief):
        if slug not in droid.trained:
            yield Choice((AS_IT_IS, Option((Edit("append", TRAINED, slug),), 1)))


def helpful_feats(brief: Brief, groups: list[str]) -> list[FeatKey]:
    """`groups` are those of the weapons whose attacks were asked for."""
    return [
        *(("skill-focus", slug) for slug in asked_skills(brief)),
        *((slug, None) for slug, figures in SERVED.items() if any(path in figures for path in brief.wishes.asked)),
        *((slug, group) for group in dict.fromkeys(groups) for slug in ("weapon-proficiency", "weapon-focus")),
    ]


def new_feats(droid: Character, helpful: list[FeatKey]) -> Iterator[Choice]:
    for slug, choice in helpful:
        edit = Edit("append", FEATS, FeatRow(feat=slug, choice=choice))
        more = range(1, (droid.book.feats[slug].most or MOST_REPEATS) - droid.has(slug, choice) + 1)
        yield Choice((AS_IT_IS, *(Option((edit,) * times, times, (f"feats:{slug}",)) for times in more)))


def giving_way(brief: Brief, droid: Character, helpful: list[FeatKey]) -> Iterator[Choice]:
    """How many of its last feats and trained skills make room. Banned feats go in any case."""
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
        yield Choice(tuple(Option(tuple(removals[:count]), count) for count in range(len(removals) + 1)))
    if banned:
        yield brief.removal(banned)


def training_fits(brief: Brief, document: Document) -> bool:
    return brief.accepts(character_problems(character(document, brief.book), []))


def can_use_skills(brief: Brief, document: Document) -> bool:
    droid = character(document, brief.book)
    wanted = (slug for slug in asked_skills(brief) if f"skills.{slug}" in brief.wishes.asked)
    return all(can_use(droid, brief.book.skills[slug]) for slug in wanted)
