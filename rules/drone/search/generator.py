"""Completes a generated droid: its trained skills, feats and talents. The engine says what it may have."""

from collections.abc import Iterator

from rules.dice.source import shuffled
from rules.drone.design import Document
from rules.drone.engine.saga.character import Character, FeatKey
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.engine.saga.slots import ability_increases, granted_feats, slots
from rules.drone.rulebook import Book
from rules.drone.saga.design import FeatRow
from rules.drone.search.talents import with_talents
from rules.generator.roles import CompletionJob, Role
from rules.schema.edits import Edit, edited

# How many of a role's skills always come first, and are trained with a feat if need be. The rest are shuffled.
CORE_SKILLS = 2


def complete(document: Document, book: Book, job: CompletionJob) -> Document:
    if job.role.training.get("raises_abilities"):
        document = _with_ability_increases(document, book)
    design = document.design
    assert design.saga
    droid, listed = Character.of(document, book), job.role.training["skills"]
    ranked = [*listed[:CORE_SKILLS], *shuffled(listed[CORE_SKILLS:], job.source), *shuffled(book.skills, job.source)]
    skills = [slug for slug in dict.fromkeys(ranked) if is_class_skill(droid, book.skills[slug])]
    skill_slots, feat_slots, _ = (each.allowed.value for each in slots(droid))
    first, _ = droid.classes[0]
    useful = [*feats_for_trade(droid, skills[0], job.role), *_further_feats(skills, skill_slots, job)]
    wanted = dict.fromkeys([*granted_feats(droid, first), *useful])
    feats = [key for key in wanted if _may_take(droid, key, job)][:feat_slots]
    learned = [choice for slug, choice in feats if slug == "skill-training"]
    saga = design.saga.model_copy(
        update={
            "trained_skills": (*skills[:skill_slots], *learned),
            "feats": tuple(FeatRow(feat=slug, choice=choice) for slug, choice in feats),
        }
    )
    trained = document.model_copy(update={"design": design.model_copy(update={"saga": saga})})
    return with_talents(trained, book, job.role, job.bans)


def _with_ability_increases(document: Document, book: Book) -> Document:
    """Return the droid with the points that its levels give: one each time to its best score, any more to the next."""
    droid = Character.of(document, book)
    times = droid.level // book.saga_constants.levels_per_increase
    best = sorted(droid.saga.abilities, key=lambda each: -each[1])
    raised = zip(best, (times, ability_increases(droid) - times), strict=False)
    return edited(document, [Edit("set", f"design.saga.abilities.{slug}", was + more) for (slug, was), more in raised])


def _may_take(droid: Character, key: FeatKey, job: CompletionJob) -> bool:
    needed = droid.book.feats[key[0]].base_attack[:1]
    return f"feats:{key[0]}" not in job.bans and all(droid.base_attack.value >= each for each in needed)


def feats_for_trade(droid: Character, skill: str, role: Role) -> Iterator[FeatKey]:
    """Yield the proficiencies that its weapons and armor need, then a focus on its first weapon or on `skill`."""
    book = droid.book
    groups = [book.weapons[row.item].group for row in droid.design.weapons if row.item and row.item in book.weapons]
    yield from (("weapon-proficiency", group) for group in groups)
    if droid.armor:
        classes = list(book.armor_classes)
        yield from (("armor-proficiency", slug) for slug in classes[: classes.index(droid.armor.armor_class) + 1])
    if role.training.get("fights"):
        yield from (("weapon-focus", group) for group in groups[:1])
    else:
        yield "skill-focus", skill


def _further_feats(skills: list[str], trained: int, job: CompletionJob) -> Iterator[FeatKey]:
    """Yield feats for the slots that are left, best first. The first `trained` of `skills` are trained."""
    yield from (("skill-training", slug) for slug in skills[trained:CORE_SKILLS])
    yield from ((slug, None) for slug in shuffled(job.role.training["feats"], job.source))
    for place, slug in enumerate(skills):
        if place >= trained:
            yield "skill-training", slug
        if place < trained or "feats:skill-training" not in job.bans:
            yield "skill-focus", slug
