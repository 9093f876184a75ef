"""Finishes a solver's answer: puts back the training that still fits, and spends the points and feats left over."""

from collections.abc import Iterator

from rules.d20.design import FEAT_KINDS, Design, Document, Speciality
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.feat_slots import FeatSlots, feat_row, feat_slots
from rules.d20.engine.training.feats import SKILL_EMPHASIS
from rules.d20.engine.training.skill_points import class_skills, skill_points
from rules.d20.engine.training.skills import all_skills
from rules.d20.rulebook import FeatOption
from rules.d20.search.generator import wanted_feats
from rules.d20.search.training_choices import (
    asked_skills,
    feats_fit,
    highest_ranks,
    ranks_fit,
    skills_worth_training,
    spare_feats,
    spare_ranks,
)
from rules.fields import MAX_ROWS
from rules.schema.edits import Edit, edited
from rules.solver.space import Brief, is_within

FEATS, SKILLS, SPECIALITIES = "design.chosen_feats", "design.skills", "design.specialities"


def finish(brief: Brief, document: Document) -> Document:
    """Complete the training of a droid whose training the search changed. Other droids are left as they are."""
    was = brief.document.design
    is_retrained = bool(document.design.class_levels) and _training(document.design) != _training(was)
    for path, slug, ranks in spare_ranks(brief):
        document = _raise_ranks(brief, document, path, slug, ranks)
    if is_retrained and not brief.is_all_locked(SKILLS):
        document = _spend_points(brief, _pick_class_skills(brief, document))
    skills = {slug: ranks for slug, ranks in document.design.skills.items() if ranks or was.skills.get(slug) == 0}
    document = edited(document, [Edit("set", SKILLS, skills)])
    if brief.is_all_locked(FEATS):
        return document
    document = _restore_feats(brief, document)
    return _fill_slots(brief, document) if is_retrained else document


def _training(design: Design) -> tuple[object, ...]:
    """Return the parts of a design whose change means that it was retrained."""
    return design.class_levels, design.skills, design.chosen_feats, design.abilities.score("int")


def _pick_class_skills(brief: Brief, document: Document) -> Document:
    for skill in () if brief.is_locked("design.class_skills") else skills_worth_training(brief):
        own, slug = class_skills(droid_now(document, brief.book)), skill.partition(":")[0]
        if not own.picks_left:
            break
        if slug in own.on_offer - own.slugs:
            more = edited(document, [Edit("append", "design.class_skills", slug)])
            document = document if class_skills(droid_now(more, brief.book)).extra else more
    return document


def _spend_points(brief: Brief, document: Document) -> Document:
    """Spend the remaining skill points, on class skills first as the others cost double. Pastimes come last."""
    own, asked = class_skills(droid_now(document, brief.book)).slugs, asked_skills(brief)
    pastimes = brief.nearest_roles(brief.document.design.skills)[0].training["pastimes"]
    wanted = [skill.partition(":") for skill in (*skills_worth_training(brief), *pastimes)]
    for slug, _, name in sorted(wanted, key=lambda each: each[0] not in own):
        droid = droid_now(document, brief.book)
        points = skill_points(droid, all_skills(droid))
        if not points or points.left <= 0:
            break
        if slug in asked or brief.is_locked(SPECIALITIES if name else f"{SKILLS}.{slug}"):
            continue
        if name:
            document = _add_speciality(brief, document, slug, name)
        else:
            document = _raise_ranks(brief, document, f"{SKILLS}.{slug}", slug, None)
    return document


def _add_speciality(brief: Brief, document: Document, slug: str, name: str) -> Document:
    """Add a speciality with all the ranks that fit, unless it has that one or no rank fits."""
    rows = document.design.specialities
    if len(rows) >= MAX_ROWS or any((row.skill, row.name.casefold()) == (slug, name) for row in rows):
        return document
    more = edited(document, [Edit("append", SPECIALITIES, Speciality(skill=slug, name=name, ranks=0))])
    more = _raise_ranks(brief, more, f"{SPECIALITIES}.{len(rows)}.ranks", slug, None)
    return more if more.design.specialities[-1].ranks else document


def _raise_ranks(brief: Brief, document: Document, path: str, slug: str, wanted: int | None) -> Document:
    """Raise a skill to `wanted` ranks, or with None to its limit, or else as far as its points go."""
    design, droid = document.design, droid_now(document, brief.book)
    now = design.skills.get(slug, 0) if is_within(path, SKILLS) else design.specialities[int(path.split(".")[2])].ranks
    most = highest_ranks(droid, class_skills(droid), slug)
    if wanted is not None and now >= wanted:
        return document
    if points := skill_points(droid, all_skills(droid)):
        most = min(most, now + points.left)
    for ranks in range(min(most, wanted or most), now, -1):
        if ranks_fit(brief, more := edited(document, [Edit("set", path, ranks)])):
            return more
    return document


def _restore_feats(brief: Brief, document: Document) -> Document:
    """Put back the dropped feats that still fit, in their old order if that fits too."""
    was, left = brief.document.design.chosen_feats, document.design.chosen_feats
    for held in spare_feats(brief):
        row = was[int(held.field.rpartition(".")[2])]
        # By identity, since two rows of a repeatable feat are equal.
        if not any(row is each for each in left):
            more = edited(document, [Edit("append", FEATS, row)])
            document = more if feats_fit(brief, more) else document
    if document.design.chosen_feats[: len(was)] == was:
        return document
    rows = sorted(document.design.chosen_feats, key=lambda row: was.index(row) if row in was else len(was))
    reordered = edited(document, [Edit("set", FEATS, tuple(rows))])
    # The order of feats can decide which slots they fill.
    return reordered if feats_fit(brief, reordered) else document


def _fill_slots(brief: Brief, document: Document) -> Document:
    """Fill its empty feat slots with the most useful feats that are allowed."""
    droid = droid_now(document, brief.book)
    slots = feat_slots(droid)
    for option in _feats_worth_taking(brief, document, slots):
        is_held = any(held.fills(option) for held in droid.feats.held) and not brief.book.feats[option[0]].repeatable
        is_pick = any(pick.takes(option) for pick in slots.picks_left)
        has_slot = slots.open_left > 0 or option in slots.missing or is_pick
        if has_slot and not is_held and f"feats:{option[0]}" not in brief.bans:
            more = edited(document, [Edit("append", FEATS, FEAT_KINDS.model_for(option[0])(**feat_row(option)))])
            if len(more.design.chosen_feats) <= MAX_ROWS and feats_fit(brief, more):
                document, droid = more, droid_now(more, brief.book)
                slots = feat_slots(droid)
    return document


def _feats_worth_taking(brief: Brief, document: Document, slots: FeatSlots) -> Iterator[FeatOption]:
    """Yield feats, best first: those that its classes start with, those for its job, then any that fill a slot."""
    ranks, book = document.design.skills, brief.book
    role = brief.nearest_roles(brief.document.design.skills)[0]
    skills = [*dict.fromkeys([*asked_skills(brief), *sorted(ranks, key=lambda slug: -ranks[slug])])]
    yield from slots.missing
    yield from wanted_feats(droid_now(document, book), skills or role.training["skills"], role)
    yield from (option for pick in slots.picks_left for option in pick.options if option != (SKILL_EMPHASIS,))
    yield from ((SKILL_EMPHASIS, slug) for slug in skills)
    yield from [(slug,) for slug, feat in book.feats.items() if feat.repeatable] * max(slots.open_left, 0)
