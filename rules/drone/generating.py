"""Completes a generated droid: its trained skills and feats. The engine says what it may have."""

from collections.abc import Iterator

from rules.drone.design import Document
from rules.drone.rulebook import Book
from rules.drone.saga.character import Character, FeatKey
from rules.drone.saga.design import FeatRow
from rules.drone.saga.skills import is_class_skill
from rules.drone.saga.slots import slots, starting_feats, typed_starting_feats
from rules.generator.draws import shuffled
from rules.generator.roles import Job

# How many of a role's skills always come first, and are trained with a feat if need be. The rest are shuffled.
CORE_SKILLS = 2


def complete(document: Document, book: Book, job: Job) -> Document:
    design = document.design
    assert design.saga
    droid, listed = Character(design, design.saga, book), job.role.training["skills"]
    ranked = [*listed[:CORE_SKILLS], *shuffled(listed[CORE_SKILLS:], job.source), *shuffled(book.skills, job.source)]
    skills = [slug for slug in dict.fromkeys(ranked) if is_class_skill(droid, book.skills[slug])]
    skill_slots, feat_slots, _ = (each.allowed.value for each in slots(droid))
    first, _ = droid.classes[0]
    typed = typed_starting_feats(droid, first)
    wanted = dict.fromkeys([*starting_feats(first), *_wanted_feats(droid, skills, skill_slots, job)])
    feats = [key for key in wanted if _may_take(droid, key, job)][: feat_slots - len(typed)]
    learned = [choice for slug, choice in feats if slug == "skill-training"]
    saga = design.saga.model_copy(
        update={
            "trained_skills": (*skills[:skill_slots], *learned),
            "feats": tuple(FeatRow(feat=slug, choice=choice) for slug, choice in feats),
            "other_feats": tuple(typed),
        }
    )
    return document.model_copy(update={"design": design.model_copy(update={"saga": saga})})


def _may_take(droid: Character, key: FeatKey, job: Job) -> bool:
    needed = droid.book.feats[key[0]].base_attack[:1]
    return f"feats:{key[0]}" not in job.bans and all(droid.base_attack.value >= each for each in needed)


def _wanted_feats(droid: Character, skills: list[str], trained: int, job: Job) -> Iterator[FeatKey]:
    """Best first: what its gear needs, its trade, then anything of use. A feat comes after those that it needs."""
    book = droid.book
    groups = [book.weapons[row.item].group for row in droid.design.weapons if row.item]
    yield from (("weapon-proficiency", group) for group in groups)
    if droid.armor:
        classes = list(book.armor_classes)
        yield from (("armor-proficiency", slug) for slug in classes[: classes.index(droid.armor.armor_class) + 1])
    if job.role.training.get("fights"):
        yield from (("weapon-focus", group) for group in groups[:1])
    else:
        yield "skill-focus", skills[0]
    yield from (("skill-training", slug) for slug in skills[trained:CORE_SKILLS])
    yield from ((slug, None) for slug in shuffled(job.role.training["feats"], job.source))
    for place, slug in enumerate(skills):
        if place >= trained:
            yield "skill-training", slug
        if place < trained or "feats:skill-training" not in job.bans:
            yield "skill-focus", slug
