"""The solver's choices of classes, ranks and feats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from rules.d20.design import ClassLevels, Design, Document, PlainFeat, SkillFeat
from rules.d20.engine.cautions import cautions
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.allowances import ClassSkills
from rules.d20.engine.training.classes import class_problems
from rules.d20.engine.training.feat_slots import feat_problems, feat_slots, slot_problems
from rules.d20.engine.training.feats import SKILL_EMPHASIS, HeldFeat
from rules.d20.engine.training.levels import level_problems
from rules.d20.engine.training.skill_points import class_skills, most_ranks, skill_point_problems, skill_points
from rules.d20.engine.training.skills import all_skills
from rules.schema.edits import Edit
from rules.solver.space import AS_IT_IS, Brief, Choice, SearchOption, joined, with_options

# With more skills asked for than this, all of them are trained or none is.
MOST_TRAINED_APART = 3
MOST_REPEATS = 6
MOST_AKIN = 6
# How many steps from the user's design it is to change a class, and to give up other ranks or feats.
CLASS_STEPS, RETRAINING_STEPS = 2, 4
ClassRows = tuple[ClassLevels, ...]


def asked_skills(brief: Brief) -> list[str]:
    return [path.partition(".")[2] for path in brief.wishes.asked if path.startswith("skills.")]


def training(brief: Brief) -> Choice:
    """Return the choice of classes and levels, each with the asked skills as they are or at their highest ranks."""
    skills = [slug for slug in asked_skills(brief) if not brief.is_locked(f"design.skills.{slug}")]
    counts = range(1, len(skills) + 1) if len(skills) <= MOST_TRAINED_APART else [len(skills)]
    subsets = [subset for count in counts for subset in combinations(skills, count)]
    options = []
    for career in _careers(brief):
        document = with_options(brief.document, [career])
        picks, own, droid = _pick_class_skills(brief, document, skills)
        options.append(joined(career, picks))
        if may_train(brief, document.design):
            ranks = {slug: _full_ranks(brief, droid, own, slug) for slug in skills}
            options += [joined(career, picks, *map(ranks.__getitem__, subset)) for subset in subsets]
    return Choice(tuple(options), ("professional_levels", "hero_levels"))


def may_train(brief: Brief, design: Design) -> bool:
    """Return whether the solver may add ranks and feats. The engine cannot check them without a class."""
    return bool(design.class_levels) or brief.is_locked("design.class_levels")


def new_feats(brief: Brief) -> Iterator[Choice]:
    """Yield the choice of taking each feat that adds to a figure that was asked for."""
    book, held = brief.book, droid_now(brief.document, brief.book).feats
    rows: list[tuple[Any, int]] = [
        (SkillFeat(feat="skill-emphasis", choice=book.skills[slug].name), 1)
        for slug in asked_skills(brief)
        if not held.has(SKILL_EMPHASIS, slug)
    ]
    for slug, feat in book.feats.items():
        if serves_wish(brief, slug, "") and (feat.repeatable or not held.has(slug)):
            rows.append((PlainFeat(feat=slug), MOST_REPEATS if feat.repeatable else 1))
    for row, most in rows:
        edit, uses = Edit("append", "design.chosen_feats", row), (f"feats:{row.feat}",)
        yield Choice((AS_IT_IS, *(SearchOption((edit,) * times, times, uses) for times in range(1, most + 1))))


def other_feats(brief: Brief) -> Iterator[Choice]:
    """Yield the choices that drop banned feats, and spare ones, which `completion` puts back if they fit."""
    spare = [each.field for each in spare_feats(brief)]
    gone = SearchOption(tuple(Edit("remove", f"design.{field}") for field in spare), RETRAINING_STEPS)
    yield Choice((gone, AS_IT_IS) if spare else (AS_IT_IS,))
    fields = (f"chosen_feats.{index}" for index in range(len(brief.document.design.chosen_feats)))
    if banned := [field for field in fields if brief.is_banned(field)]:
        yield brief.removal(banned)


def other_ranks(brief: Brief) -> Choice:
    """Return the choice of dropping the ranks in skills not asked for. `completion` puts back all that still fit."""
    edits = tuple(Edit("set", path, 0) for path, _, _ in spare_ranks(brief))
    return Choice((SearchOption(edits, RETRAINING_STEPS), AS_IT_IS) if edits else (AS_IT_IS,))


def feats_fit(brief: Brief, document: Document) -> bool:
    """Return whether the droid's feats are legal, or at least bring no new warning."""
    was, now = brief.document.design.chosen_feats, document.design.chosen_feats
    if not may_train(brief, document.design) and any(now.count(row) > was.count(row) for row in now):
        return False
    droid = droid_now(document, brief.book)
    return brief.accepts(feat_problems(droid)) and brief.accepts(slot_problems(droid, feat_slots(droid)))


def ranks_fit(brief: Brief, document: Document) -> bool:
    """Return whether the droid's skill ranks are legal, or at least bring no new warning."""
    droid = droid_now(document, brief.book)
    skills = all_skills(droid)
    if not brief.accepts(skill_point_problems(droid, skills, skill_points(droid, skills))):
        return False
    is_high = any(row.ranks > most_ranks(droid) for row in skills if row.ranks)
    return not is_high or brief.accepts(each for each in cautions(droid) if each.key.startswith("ranks:"))


def _careers(brief: Brief) -> Iterator[SearchOption]:
    """Yield an option for each legal set of classes and levels, starting with the droid's own."""
    design, book = brief.document.design, brief.book
    first = book.classes[design.class_levels[0].class_slug].kind if design.class_levels else "hero"
    kinds = sorted(design.levels, key=lambda kind: kind != first)
    careers = [(design.class_levels, design.levels)]
    for held in product(*(_rows_of_kind(brief, kind) for kind in kinds)):
        levels = {kind: sum(row.levels for row in rows) for kind, rows in zip(kinds, held, strict=True)}
        careers.append((sum(held, ()), levels))
    if not design.class_levels:
        counts = product(*(range(_most_levels(brief, kind) + 1) for kind in kinds))
        careers += [((), dict(zip(kinds, each, strict=True))) for each in counts]
    had, aptness = set(design.class_slugs), _class_scores(brief)
    logged = droid_now(brief.document, book).problems
    others = [each for each in careers if each != careers[0]]
    # The search keeps the first of equals, so the classes that suit the job come first.
    others.sort(key=lambda each: -sum(aptness[row.class_slug] for row in each[0]))
    for rows, levels in (careers[0], *others):
        slugs = {row.class_slug for row in rows}
        option = joined(
            brief.setting("design.class_levels", rows, CLASS_STEPS * max(len(slugs - had), len(had - slugs))),
            *(
                brief.setting(f"design.{kind}_levels", levels[kind], abs(levels[kind] - now))
                for kind, now in design.levels.items()
            ),
            SearchOption(uses=tuple(f"classes:{slug}" for slug in slugs)),
            SearchOption(sort=max(rows, key=lambda row: row.levels).class_slug if rows else ""),
        )
        changed = with_options(brief.document, [option])
        problems = [*level_problems(changed.design, book), *class_problems(changed.design, book)]
        problems += (each for each in droid_now(changed, book).problems if each not in logged)
        if brief.accepts(problems):
            yield option


def _class_scores(brief: Brief) -> dict[str, int]:
    """Score each class by its useful skills and its skill points or, if no skill is asked for, by its vitality."""
    book, asked = brief.book, asked_skills(brief)
    akin = {*asked, *(skill.partition(":")[0] for skill in skills_worth_training(brief)[:MOST_AKIN])}
    return {
        slug: len(akin.intersection(book.training[slug].skills)) + row.skill_points if asked else row.vitality_die
        for slug, row in book.classes.items()
    }


def _most_levels(brief: Brief, kind: str) -> int:
    row = brief.book.levels[kind]
    is_cautioned = brief.document.design.levels[kind] > row.most_for_players
    return int(row.most if brief.wishes.allow_cautions or is_cautioned else row.most_for_players)


def _rows_of_kind(brief: Brief, kind: str) -> list[ClassRows]:
    """Return the class rows to try for one kind of level: none, any one class at any level, or those it has."""
    book = brief.book
    own = tuple(row for row in brief.document.design.class_levels if book.classes[row.class_slug].kind == kind)
    single = [
        (ClassLevels.of(slug, levels),)
        for slug, row in book.classes.items()
        if row.kind == kind
        for levels in range(1, _most_levels(brief, kind) + 1)
    ]
    return [(), *single, *([own] if own[1:] else [])]


def _pick_class_skills(
    brief: Brief, document: Document, skills: Sequence[str]
) -> tuple[SearchOption, ClassSkills, Droid]:
    """Return the option that picks the asked skills, then its old picks, with the class skills and droid it gives."""
    had, droid = document.design.class_skills, droid_now(document, brief.book)
    own = class_skills(droid)
    wanted = [slug for slug in skills if slug in own.on_offer - own.slugs]
    if not document.design.class_levels or brief.is_locked("design.class_skills") or not (wanted or own.extra):
        return AS_IT_IS, own, droid
    picks = [slug for slug in dict.fromkeys([*skills, *had]) if slug in own.on_offer][: own.picks]
    while True:
        option = brief.setting("design.class_skills", tuple(picks), 0)
        droid = droid_now(with_options(document, [option]), brief.book)
        if not (own := class_skills(droid)).extra:
            return option, own, droid
        picks.pop()


def highest_ranks(droid: Droid, own: ClassSkills, slug: str) -> int:
    """Return the most ranks that it may have in this skill, which is fewer for a cross-class one."""
    is_cross_class = droid.design.class_levels and slug not in own.slugs
    return most_ranks(droid) // (droid.book.constants.cross_class_factor if is_cross_class else 1)


def _full_ranks(brief: Brief, droid: Droid, own: ClassSkills, slug: str) -> SearchOption:
    """Return the option that sets this skill to the most ranks allowed."""
    built = brief.document.design.skills.get(slug, 0)
    ranks = max(built + highest_ranks(droid, own, slug) - droid.ranks(slug), 0)
    return AS_IT_IS if ranks == built else SearchOption((Edit("set", f"design.skills.{slug}", ranks),), 1)


def serves_wish(brief: Brief, slug: str, choice: str | None) -> bool:
    """Return whether a feat adds to a skill or figure that the solver was asked for."""
    feat, skills = brief.book.feats[slug], asked_skills(brief)
    if slug == SKILL_EMPHASIS:
        return choice in skills
    return bool(feat.skill_bonuses.keys() & skills or feat.bonuses.keys() & brief.wishes.asked)


def spare_feats(brief: Brief) -> list[HeldFeat]:
    """Return the built feats that add to nothing that was asked for, and are neither locked nor banned."""
    return [
        each
        for each in droid_now(brief.document, brief.book).feats.held
        if each.field.startswith("chosen_feats")
        and not (brief.is_locked(f"design.{each.field}") or brief.is_banned(each.field))
        and not serves_wish(brief, each.feat.slug, each.choice)
    ]


def spare_ranks(brief: Brief) -> list[tuple[str, str, int | None]]:
    """Return the ranks that are neither asked for nor locked, as (path, skill, ranks)."""
    design, asked = brief.document.design, asked_skills(brief)
    held = [(f"design.skills.{slug}", slug, ranks) for slug, ranks in design.skills.items() if slug not in asked]
    held += [(f"design.specialities.{at}.ranks", row.skill, row.ranks) for at, row in enumerate(design.specialities)]
    return [(path, slug, ranks) for path, slug, ranks in held if ranks and not brief.is_locked(path)]


def skills_worth_training(brief: Brief) -> list[str]:
    """List the skills for spare points, best first, each as a slug or "<slug>:<speciality>".

    Its own come first, then its job's, then those that share a feat with what was asked for, then those of other jobs.
    """
    asked, had = asked_skills(brief), brief.document.design.skills
    nearest, *others = (role.training["skills"] for role in brief.nearest_roles(had))
    feats = (feat for feat in brief.book.feats.values() if feat.skill_bonuses.keys() & asked)
    akin = [slug for feat in feats for slug in feat.skill_bonuses]
    # Another job's specialities, such as a doctor's profession, would not suit this one.
    common = Counter(skill for skills in others for skill in skills if ":" not in skill)
    skills = dict.fromkeys([*had, *nearest, *akin, *(skill for skill, _ in common.most_common())])
    return [skill for skill in skills if skill.partition(":")[0] not in asked]
