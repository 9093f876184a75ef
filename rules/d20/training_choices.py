"""The solver's choices of classes, ranks and feats, and how it spends what they leave over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from rules.d20.cautions import cautions
from rules.d20.classes import class_problems
from rules.d20.design import FEAT_KINDS, ClassLevels, Design, Document, PlainFeat, SkillFeat
from rules.d20.feat_slots import feat_problems, feat_row, feat_slots, slot_problems
from rules.d20.feats import SKILL_EMPHASIS, Held
from rules.d20.levels import level_problems
from rules.d20.rulebook import Book
from rules.d20.service import Droid, droid_now
from rules.d20.skill_points import ClassSkills, class_skills, most_ranks, skill_point_problems, skill_points
from rules.d20.skills import all_skills
from rules.edits import Edit, edited
from rules.solver.space import AS_IT_IS, Brief, Choice, Option, is_within, joined, with_options

# With more skills asked for than this, all of them are trained or none is.
MOST_TRAINED_APART = 3
MOST_REPEATS = 6
MOST_AKIN = 6
# How many steps from the user's design it is to change a class, and to give up other ranks or feats.
CLASS_STEPS, RETRAINING_STEPS = 2, 4
Rows = tuple[ClassLevels, ...]


def asked_skills(brief: Brief) -> list[str]:
    return [path.partition(".")[2] for path in brief.wishes.asked if path.startswith("skills.")]


def training(brief: Brief) -> Choice:
    """Classes and levels, each with the skills that were asked for either as they are or at their highest ranks."""
    skills = [slug for slug in asked_skills(brief) if not brief.is_locked(f"design.skills.{slug}")]
    counts = range(1, len(skills) + 1) if len(skills) <= MOST_TRAINED_APART else [len(skills)]
    subsets = [subset for count in counts for subset in combinations(skills, count)]
    options = []
    for career in _careers(brief):
        document = with_options(brief.document, [career])
        picks, own, droid = _picks(brief, document, skills)
        options.append(joined(career, picks))
        if may_train(brief, document.design):
            ranks = {slug: _full_ranks(brief, droid, own, slug) for slug in skills}
            options += [joined(career, picks, *map(ranks.__getitem__, subset)) for subset in subsets]
    return Choice(tuple(options), ("professional_levels", "hero_levels"))


def may_train(brief: Brief, design: Design) -> bool:
    """The engine cannot hold a droid with no class to a class's skills and feats, so it is given a class first."""
    return bool(design.class_levels) or brief.is_locked("design.class_levels")


def new_feats(brief: Brief) -> Iterator[Choice]:
    """Each feat that adds to a figure that was asked for."""
    book, held = brief.book, droid_now(brief.document, brief.book).feats
    rows: list[tuple[Any, int]] = [
        (SkillFeat(feat="skill-emphasis", choice=book.skills[slug].name), 1)
        for slug in asked_skills(brief)
        if not held.has(SKILL_EMPHASIS, slug)
    ]
    for slug, feat in book.feats.items():
        if _serves(brief, slug, "") and (feat.repeatable or not held.has(slug)):
            rows.append((PlainFeat(feat=slug), MOST_REPEATS if feat.repeatable else 1))
    for row, most in rows:
        edit, uses = Edit("append", "design.chosen_feats", row), (f"feats:{row.feat}",)
        yield Choice((AS_IT_IS, *(Option((edit,) * times, times, uses) for times in range(1, most + 1))))


def other_feats(brief: Brief) -> Iterator[Choice]:
    """Whether to drop the feats that serve no wish, which `finished` puts back if they fit. Banned feats go."""
    spare = [each.field for each in _spare_feats(brief)]
    gone = Option(tuple(Edit("remove", f"design.{field}") for field in spare), RETRAINING_STEPS)
    yield Choice((gone, AS_IT_IS) if spare else (AS_IT_IS,))
    fields = (f"chosen_feats.{index}" for index in range(len(brief.document.design.chosen_feats)))
    if banned := [field for field in fields if brief.is_banned(field)]:
        yield brief.removal(banned)


def other_ranks(brief: Brief) -> Choice:
    """Whether ranks that serve no wish may give way. `finished` puts back all that still fit."""
    edits = tuple(Edit("set", path, 0) for path, _, _ in _spare_ranks(brief))
    return Choice((Option(edits, RETRAINING_STEPS), AS_IT_IS) if edits else (AS_IT_IS,))


def feats_fit(brief: Brief, document: Document) -> bool:
    if not may_train(brief, document.design) and any(
        document.design.chosen_feats.count(row) > brief.document.design.chosen_feats.count(row)
        for row in document.design.chosen_feats
    ):
        return False
    droid = droid_now(document, brief.book)
    return brief.accepts(feat_problems(droid)) and brief.accepts(slot_problems(droid, feat_slots(droid)))


def ranks_fit(brief: Brief, document: Document) -> bool:
    droid = droid_now(document, brief.book)
    skills = all_skills(droid)
    if not brief.accepts(skill_point_problems(droid, skills, skill_points(droid, skills))):
        return False
    is_high = any(row.ranks > most_ranks(droid) for row in skills if row.ranks)
    return not is_high or brief.accepts(each for each in cautions(droid) if each.key.startswith("ranks:"))


def finished(brief: Brief, document: Document) -> Document:
    """Puts back the ranks and feats that still fit. With new levels, it also spends their skill points."""
    was, design = brief.document.design, document.design
    is_retrained = design.class_levels != was.class_levels and bool(design.class_levels)
    document = _with_feats_back(brief, document, is_retrained)
    wanted = _spare_ranks(brief)
    if is_retrained and not any(is_within("design.skills", kept) for kept in brief.wishes.keep):
        document = _with_picks_made(brief, document)
        own = class_skills(droid_now(document, brief.book))
        wanted += [
            (f"design.skills.{slug}", slug, None)
            for slug in _worth_training(brief)
            if slug in own.slugs and not brief.is_locked(f"design.skills.{slug}")
        ]
    for path, slug, ranks in wanted:
        document = _with_ranks(brief, document, path, slug, ranks)
    skills = {slug: ranks for slug, ranks in document.design.skills.items() if ranks or was.skills.get(slug) == 0}
    return edited(document, [Edit("set", "design.skills", skills)])


def _careers(brief: Brief) -> Iterator[Option]:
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
    had, aptness = {row.class_slug for row in design.class_levels}, _aptness(brief)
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
            Option(uses=tuple(f"classes:{slug}" for slug in slugs)),
            Option(sort=max(rows, key=lambda row: row.levels).class_slug if rows else ""),
        )
        changed = with_options(brief.document, [option])
        problems = [*level_problems(changed.design, book), *class_problems(changed.design, book)]
        problems += (each for each in droid_now(changed, book).problems if each not in logged)
        if brief.accepts(problems):
            yield option


def _aptness(brief: Brief) -> dict[str, int]:
    """Scores each class by its useful skills and its skill points or, if no skill is asked for, by its vitality."""
    book, asked = brief.book, asked_skills(brief)
    akin = {*asked, *_worth_training(brief)[:MOST_AKIN]}
    return {
        slug: len(akin.intersection(book.training[slug].skills)) + row.skill_points if asked else row.vitality_die
        for slug, row in book.classes.items()
    }


def _most_levels(brief: Brief, kind: str) -> int:
    row = brief.book.levels[kind]
    is_cautioned = brief.document.design.levels[kind] > row.most_for_players
    return int(row.most if brief.wishes.allow_cautions or is_cautioned else row.most_for_players)


def _rows_of_kind(brief: Brief, kind: str) -> list[Rows]:
    """The class rows to try for one kind of level: none, any one class at any level, or those that it has."""
    book = brief.book
    own = tuple(row for row in brief.document.design.class_levels if book.classes[row.class_slug].kind == kind)
    single = [
        (ClassLevels.model_validate({"class": slug, "levels": levels}),)
        for slug, row in book.classes.items()
        if row.kind == kind
        for levels in range(1, _most_levels(brief, kind) + 1)
    ]
    return [(), *single, *([own] if own[1:] else [])]


def _picks(brief: Brief, document: Document, skills: Sequence[str]) -> tuple[Option, ClassSkills, Droid]:
    """As class skills: those asked for, then those that it had picked, as far as its classes allow."""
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


def _highest_ranks(droid: Droid, own: ClassSkills, slug: str) -> int:
    is_cross_class = droid.document.design.class_levels and slug not in own.slugs
    return most_ranks(droid) // (droid.book.constants.cross_class_factor if is_cross_class else 1)


def _full_ranks(brief: Brief, droid: Droid, own: ClassSkills, slug: str) -> Option:
    built = brief.document.design.skills.get(slug, 0)
    ranks = max(built + _highest_ranks(droid, own, slug) - droid.ranks(slug), 0)
    return AS_IT_IS if ranks == built else Option((Edit("set", f"design.skills.{slug}", ranks),), 1)


def _serves(brief: Brief, slug: str, choice: str | None) -> bool:
    feat, skills = brief.book.feats[slug], asked_skills(brief)
    if slug == SKILL_EMPHASIS:
        return choice in skills
    return any(each in skills for each in feat.skill_bonuses) or any(
        each in brief.wishes.asked for each in feat.bonuses
    )


def _spare_feats(brief: Brief) -> list[Held]:
    return [
        each
        for each in droid_now(brief.document, brief.book).feats.held
        if each.field.startswith("chosen_feats")
        and not (brief.is_locked(f"design.{each.field}") or brief.is_banned(each.field))
        and not _serves(brief, each.feat.slug, each.choice)
    ]


def _spare_ranks(brief: Brief) -> list[tuple[str, str, int | None]]:
    """The ranks that are neither asked for nor locked, as (path, skill, ranks)."""
    design, asked = brief.document.design, asked_skills(brief)
    held = [(f"design.skills.{slug}", slug, ranks) for slug, ranks in design.skills.items() if slug not in asked]
    held += [(f"design.specialities.{at}.ranks", row.skill, row.ranks) for at, row in enumerate(design.specialities)]
    return [(path, slug, ranks) for path, slug, ranks in held if ranks and not brief.is_locked(path)]


def _with_feats_back(brief: Brief, document: Document, is_retrained: bool) -> Document:
    book, was = brief.book, brief.document.design.chosen_feats
    if any(is_within("design.chosen_feats", kept) for kept in brief.wishes.keep):
        return document
    spare = [was[int(each.field.rpartition(".")[2])] for each in _spare_feats(brief)]
    for row in (Counter(spare) - Counter(document.design.chosen_feats)).elements():
        more = edited(document, [Edit("append", "design.chosen_feats", row)])
        document = more if feats_fit(brief, more) else document
    for option in feat_slots(droid_now(document, book)).missing if is_retrained else ():
        if f"feats:{option[0]}" not in brief.bans:
            starting = FEAT_KINDS.model_for(option[0]).model_validate(feat_row(option))
            more = edited(document, [Edit("append", "design.chosen_feats", starting)])
            document = more if feats_fit(brief, more) else document
    if document.design.chosen_feats[: len(was)] == was:
        return document
    rows = sorted(document.design.chosen_feats, key=lambda row: was.index(row) if row in was else len(was))
    reordered = edited(document, [Edit("set", "design.chosen_feats", tuple(rows))])
    # The order of feats can decide which slots they fill.
    return reordered if feats_fit(brief, reordered) else document


def _worth_training(brief: Brief) -> list[str]:
    """Its own skills first, then those that share a feat or an ability with what was asked for."""
    book: Book = brief.book
    asked, had = asked_skills(brief), brief.document.design.skills
    akin = {each for feat in book.feats.values() if feat.skill_bonuses.keys() & asked for each in feat.skill_bonuses}
    abilities = {book.skills[slug].ability for slug in asked}
    rows = [row for slug, row in book.skills.items() if slug not in asked and not row.has_specialities]
    rows.sort(
        key=lambda row: (
            row.slug not in had,
            row.slug not in akin,
            row.ability not in abilities,
            not row.instinctive,
            not row.needs_training,
        )
    )
    return [row.slug for row in rows]


def _with_picks_made(brief: Brief, document: Document) -> Document:
    for slug in () if brief.is_locked("design.class_skills") else _worth_training(brief):
        own = class_skills(droid_now(document, brief.book))
        if not own.picks_left:
            break
        if slug in own.on_offer - own.slugs:
            more = edited(document, [Edit("append", "design.class_skills", slug)])
            document = document if class_skills(droid_now(more, brief.book)).extra else more
    return document


def _with_ranks(brief: Brief, document: Document, path: str, slug: str, wanted: int | None) -> Document:
    """Raises a skill to `wanted` ranks, or with None to its limit, or else as far as its points go."""
    droid = droid_now(document, brief.book)
    is_skill = path.startswith("design.skills")
    now = (
        document.design.skills.get(slug, 0) if is_skill else document.design.specialities[int(path.split(".")[2])].ranks
    )
    most = _highest_ranks(droid, class_skills(droid), slug)
    if wanted is not None and now >= wanted:
        return document
    if points := skill_points(droid, all_skills(droid)):
        most = min(most, now + points.left)
    for ranks in range(min(most, wanted or most), now, -1):
        if ranks_fit(brief, more := edited(document, [Edit("set", path, ranks)])):
            return more
    return document
