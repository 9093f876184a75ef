"""Completes a generated droid: its class skills, ranks and feats. The engine says what it may have."""

from collections.abc import Iterator
from typing import Any

from rules.d20.combat import base_attack
from rules.d20.design import Design, Document
from rules.d20.feat_slots import feat_row, feat_slots
from rules.d20.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, SKILL_EMPHASIS
from rules.d20.rulebook import Book, FeatOption
from rules.d20.service import Droid, droid_now
from rules.d20.skill_points import class_skills, most_ranks, skill_points
from rules.generator.draws import shuffled
from rules.generator.roles import Job

# How many of a role's skills always come first. The rest are shuffled.
CORE_SKILLS = 2
OLDEST_YEARS = 90


def complete(document: Document, book: Book, job: Job) -> Document:
    listed = job.role.training["skills"]
    skills = [*listed[:CORE_SKILLS], *shuffled(listed[CORE_SKILLS:], job.source)]
    document = _with(document, **_body(document.design, book, job))
    document = _with(document, class_skills=_class_skills(droid_now(document, book), skills, job))
    droid = droid_now(document, book)
    return _with(document, **_ranks(droid, skills, job), chosen_feats=[*map(feat_row, _feats(droid, skills, job))])


def _with(document: Document, **changes: Any) -> Document:
    design = Design.model_validate(dict(document.design) | changes)
    return document.model_copy(update={"design": design})


def _body(design: Design, book: Book, job: Job) -> dict[str, Any]:
    """Varies the age and the scores at no cost: an odd score has the modifier of the even one below it."""
    ranges = book.sizes[design.size].score_ranges
    scores = {slug: min(score + job.source.randrange(2), ranges[slug][1]) for slug, score in design.abilities}
    youngest = next(band.from_years for band in book.ages.values() if not band.modifier)
    return {"abilities": scores, "age": youngest + job.source.randrange(OLDEST_YEARS - youngest)}


def _class_skills(droid: Droid, skills: list[str], job: Job) -> list[str]:
    own = class_skills(droid)
    wanted = [*(skill.partition(":")[0] for skill in skills), *shuffled(sorted(own.on_offer), job.source)]
    return [slug for slug in dict.fromkeys(wanted) if slug in own.on_offer][: own.picks]


def _ranks(droid: Droid, skills: list[str], job: Job) -> dict[str, Any]:
    """A skill is a slug, or "<slug>:<speciality>". Spare points go to other class skills, then to pastimes."""
    book, points = droid.book, skill_points(droid, [])
    assert points
    own, left = points.class_skills.slugs, points.left
    others = shuffled(sorted(slug for slug in own if not book.skills[slug].has_specialities), job.source)
    ranks, specialities = {}, []
    for skill in dict.fromkeys([*skills, *others, *shuffled(job.role.training["pastimes"], job.source)]):
        slug, _, speciality = skill.partition(":")
        price = 1 if slug in own else book.constants.cross_class_factor
        if bought := min(most_ranks(droid), left) // price:
            left -= bought * price
            if speciality:
                specialities.append({"skill": slug, "name": speciality, "ranks": bought})
            else:
                ranks[slug] = bought
    return {"skills": dict(sorted(ranks.items())), "specialities": specialities}


def _feats(droid: Droid, skills: list[str], job: Job) -> list[FeatOption]:
    slots, attack, feats = feat_slots(droid), base_attack(droid).value, droid.book.feats
    wanted = [
        option
        for option in _wanted_feats(droid, skills, job)
        if f"feats:{option[0]}" not in job.bans and feats[option[0]].needs_base_attack <= attack
    ]
    taken = list(slots.missing)
    for pick in slots.picks_left:
        suited = [option for option in wanted if option in pick.options or option[:1] in pick.options]
        rest = [each for each in pick.options if each != (SKILL_EMPHASIS,) and f"feats:{each[0]}" not in job.bans]
        taken += [option for option in dict.fromkeys([*suited, *rest]) if option not in taken][: pick.slots]
    return taken + [option for option in dict.fromkeys(wanted) if option not in taken][: slots.open_left]


def _wanted_feats(droid: Droid, skills: list[str], job: Job) -> Iterator[FeatOption]:
    """Best first: what its gear needs, its trade, then anything of use."""
    book, design = droid.book, droid.document.design
    weapons, fitted = [row.item for row in design.weapons if row.item], {row.item for row in design.equipment}
    yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons[:1])
    yield from ((ARMOR_PROFICIENCY, slug) for slug, armor in book.armor.items() if armor.item in fitted)
    if job.role.training.get("fights"):
        yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons)
        yield from (("weapon-focus", slug) for slug in weapons[:1])
    else:
        yield SKILL_EMPHASIS, skills[0]
    yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons)
    yield from ((slug,) for slug in shuffled(job.role.training["feats"], job.source))
    yield from ((SKILL_EMPHASIS, skill) for skill in skills[:CORE_SKILLS] if ":" not in skill)
    sturdy = [slug for slug, feat in book.feats.items() if feat.bonuses.keys() & {"fortitude", "reflex", "will"}]
    yield from ((slug,) for slug in shuffled(sturdy, job.source))
