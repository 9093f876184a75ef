"""Finishes a solver's answer: fills the slots for trained skills, feats and talents that the search left empty."""

from rules.drone.design import Document
from rules.drone.engine.saga.character import FeatKey
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.engine.saga.slots import lacked_starting_feats, slots
from rules.drone.saga.design import FeatRow
from rules.drone.search.generator import feats_for_trade
from rules.drone.search.saga_choices import FEATS, TRAINED, asked_skills, character, training_fits
from rules.drone.search.talents import TALENTS, with_talents
from rules.fields import MAX_ROWS
from rules.generator.roles import Role
from rules.schema.edits import Edit, edited, part_at
from rules.solver.space import Brief

SKILL_SLOTS, FEAT_SLOTS = 0, 1


def finish(brief: Brief, document: Document) -> Document:
    """Complete a character that the search made or changed. Any other is left as it is."""
    was = brief.document.design.saga
    if not document.design.saga or document.design.saga == was:
        return document
    roles = brief.nearest_roles(was.trained_skills if was else ())
    document = _add_feats(brief, _add_skills(brief, document, roles), roles[0])
    return document if brief.is_all_locked(TALENTS) else with_talents(document, brief.book, roles[0], brief.bans)


def _add_skills(brief: Brief, document: Document, roles: list[Role]) -> Document:
    droid, book = character(document, brief.book), brief.book
    wanted = dict.fromkeys([*(slug for role in roles for slug in role.training["skills"]), *book.skills])
    skills = [slug for slug in wanted if slug not in droid.trained and is_class_skill(droid, book.skills[slug])]
    return _fill_slots(brief, document, SKILL_SLOTS, [Edit("append", TRAINED, slug) for slug in skills])


def _add_feats(brief: Brief, document: Document, role: Role) -> Document:
    droid = character(document, brief.book)
    skills = [*asked_skills(brief), *droid.saga.trained_skills, *role.training["skills"]]
    firsts = [first for first, _ in droid.classes[:1]]
    starting = [key for first in firsts for key in lacked_starting_feats(droid, first)]
    useful: list[FeatKey] = [
        *feats_for_trade(droid, skills[0], role),
        *((slug, None) for slug in role.training["feats"]),
        *(("skill-focus", slug) for slug in droid.saga.trained_skills),
        *((slug, None) for each in brief.roles for slug in each.training["feats"]),
        *(("weapon-proficiency", group) for group in brief.book.weapon_groups),
    ]
    edits = [
        Edit("append", FEATS, FeatRow(feat=slug, choice=choice))
        for slug, choice in dict.fromkeys([*starting, *useful])
        if not droid.has(slug, choice) and f"feats:{slug}" not in brief.bans
    ]
    return _fill_slots(brief, document, FEAT_SLOTS, edits)


def _fill_slots(brief: Brief, document: Document, kind: int, edits: list[Edit]) -> Document:
    """Make each edit that the engine accepts, until the slots of this kind are full."""
    if brief.is_all_locked(TRAINED if kind == SKILL_SLOTS else FEATS):
        return document
    for edit in edits:
        room = slots(character(document, brief.book))[kind]
        if room.used >= room.allowed.value or len(part_at(document, edit.path)) >= MAX_ROWS:
            break
        if training_fits(brief, more := edited(document, [edit])):
            document = more
    return document
