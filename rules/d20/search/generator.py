"""Completes a generated droid: its class skills, ranks and feats. The engine says what it may have."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from rules.d20.design import Design, Document
from rules.d20.engine.combat import base_attack
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.feat_slots import feat_row, feat_slots
from rules.d20.engine.training.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, SKILL_EMPHASIS
from rules.d20.engine.training.skill_points import class_skills, most_ranks, skill_points
from rules.d20.rulebook import Book, FeatOption
from rules.dice.source import shuffled
from rules.generator.roles import CompletionJob, Role, read_roles

# How many of a role's skills always come first. The rest are shuffled.
CORE_SKILLS = 2
OLDEST_YEARS = 90


def complete(document: Document, book: Book, job: CompletionJob) -> Document:
    """Return the Document with varied scores and age, and with class skills, ranks and feats for its role."""
    listed = job.role.training["skills"]
    skills = [*listed[:CORE_SKILLS], *shuffled(listed[CORE_SKILLS:], job.source)]
    document = _change_design(document, **_vary_body(document.design, book, job))
    own = class_skills(droid_now(document, book))
    wanted = dict.fromkeys([*(skill.partition(":")[0] for skill in skills), *_useful_first(own.on_offer, job)])
    document = _change_design(document, class_skills=[slug for slug in wanted if slug in own.on_offer][: own.picks])
    droid = droid_now(document, book)
    ranks = _ranks(droid, skills, job)
    return _change_design(document, **ranks, chosen_feats=[*map(feat_row, _feats(droid, skills, job))])


def _change_design(document: Document, **changes: Any) -> Document:
    design = Design.model_validate(dict(document.design) | changes)
    return document.model_copy(update={"design": design})


def _vary_body(design: Design, book: Book, job: CompletionJob) -> dict[str, Any]:
    """Return a random age and scores that cost no more: an odd score has the modifier of the even one below it."""
    ranges = book.sizes[design.size].score_ranges
    scores = {slug: min(score + job.source.randrange(2), ranges[slug][1]) for slug, score in design.abilities}
    youngest = next(band.from_years for band in book.ages.values() if not band.modifier)
    return {"abilities": scores, "age": youngest + job.source.randrange(OLDEST_YEARS - youngest)}


@cache
def _role_skills() -> frozenset[str]:
    """Return the slug of every skill that some role trains."""
    return frozenset(each.partition(":")[0] for role in read_roles("d20").values() for each in role.training["skills"])


def _useful_first(skills: Iterable[str], job: CompletionJob) -> list[str]:
    """Shuffle the skills, and put first those that some role trains."""
    return sorted(shuffled(sorted(skills), job.source), key=lambda slug: slug not in _role_skills())


def _ranks(droid: Droid, skills: list[str], job: CompletionJob) -> dict[str, Any]:
    """Return the fields that spend its points on `skills` ("<slug>" or "<slug>:<speciality>"), then on others."""
    book, points = droid.book, skill_points(droid, [])
    assert points
    own, left = points.class_skills.slugs, points.left
    others = [slug for slug in _useful_first(own & _role_skills(), job) if not book.skills[slug].has_specialities]
    rest = [slug for slug in sorted(own) if not book.skills[slug].has_specialities]
    ranks, specialities = {}, []
    for skill in dict.fromkeys([*skills, *others, *shuffled(job.role.training["pastimes"], job.source), *rest]):
        slug, _, speciality = skill.partition(":")
        price = 1 if slug in own else book.constants.cross_class_factor
        if bought := min(most_ranks(droid), left) // price:
            left -= bought * price
            if speciality:
                specialities.append({"skill": slug, "name": speciality, "ranks": bought})
            else:
                ranks[slug] = bought
    return {"skills": dict(sorted(ranks.items())), "specialities": specialities}


def _feats(droid: Droid, skills: list[str], job: CompletionJob) -> list[FeatOption]:
    """Choose a feat for each of its empty slots, those that suit its role first."""
    slots, attack, feats = feat_slots(droid), base_attack(droid), droid.book.feats
    wanted = [
        option
        for option in wanted_feats(droid, skills, job.role, lambda feats: shuffled(feats, job.source))
        if f"feats:{option[0]}" not in job.bans and feats[option[0]].needs_base_attack <= attack
    ]
    taken = list(slots.missing)
    for pick in slots.picks_left:
        suited = [option for option in wanted if pick.takes(option)]
        rest = [each for each in pick.options if each != (SKILL_EMPHASIS,) and f"feats:{each[0]}" not in job.bans]
        taken += [option for option in dict.fromkeys([*suited, *rest]) if option not in taken][: pick.slots]
    return taken + [option for option in dict.fromkeys(wanted) if option not in taken][: slots.open_left]


def wanted_feats(
    droid: Droid, skills: list[str], role: Role, ordered: Callable[[list[str]], list[str]] = list
) -> Iterator[FeatOption]:
    """Yield feats, best first: what its gear needs, its trade, then anything of use. `ordered` ranks equals."""
    book, design = droid.book, droid.design
    weapons = [row.item for row in design.weapons if row.item and row.item in book.weapons]
    fitted = {row.item for row in design.equipment}
    yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons[:1])
    yield from ((ARMOR_PROFICIENCY, slug) for slug, armor in book.armor.items() if armor.item in fitted)
    if role.training.get("fights"):
        yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons)
        yield from (("weapon-focus", slug) for slug in weapons[:1])
    else:
        yield SKILL_EMPHASIS, skills[0]
    yield from ((GROUP_PROFICIENCY, book.weapons[slug].group) for slug in weapons)
    yield from ((slug,) for slug in ordered(role.training["feats"]))
    yield from ((SKILL_EMPHASIS, skill) for skill in skills[:CORE_SKILLS] if ":" not in skill)
    sturdy = [slug for slug, feat in book.feats.items() if feat.bonuses.keys() & {"fortitude", "reflex", "will"}]
    yield from ((slug,) for slug in ordered(sturdy))
