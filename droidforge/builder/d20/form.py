"""The variables of the d20 form."""

from typing import Any

from droidforge.builder.d20 import gear, log, training
from droidforge.builder.d20.feats import feat_options
from droidforge.builder.d20.level_up import level_up_context
from rules.d20.design import Document
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.skill_points import class_skills
from rules.d20.rulebook import Book
from rules.result import Result


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the form's variables. Catalogues are functions, so that they are made only when drawn."""
    design, droid = document.design, droid_now(document, book)
    size = book.sizes[design.size]
    blocks = {block.title: block for block in result.stat_block}
    meters = {meter.rule: meter for meter in result.meters}
    own = class_skills(droid) if design.class_levels else None
    entries = log.entries(droid, result)
    return {
        "abilities": [
            (f"design.abilities.{slug}", f"{row.name} ({'–'.join(map(str, size.score_ranges[slug]))})")
            for slug, row in book.abilities.items()
        ],
        "speed_step": str(book.constants.speed_step),
        "gear": gear.gear_rows(document, book, result),
        "catalogue": lambda: gear.equipment_offers(document, book),
        "weapons": gear.weapon_rows(document, book, result),
        "weapon_catalogue": lambda: gear.weapon_offers(book),
        "classes": training.class_rows(design, book),
        "classes_on_offer": (design.class_slugs, training.classless_levels(design, book)),
        "class_catalogue": lambda: training.class_offers(design, book),
        "feats": training.feat_rows("design", design.chosen_feats, design, book),
        "feat_catalogue": lambda: feat_options("design", droid),
        "feat_meter": meters.get("feats"),
        "skills": training.skill_rows(design, book, result, own),
        "specialities": training.speciality_rows(design, book, result),
        "skill_catalogue": lambda: training.skill_offers(design, book, own),
        "skills_on_offer": (sorted(design.skills), own and sorted(own.slugs)),
        "class_skill_choices": training.class_skill_choices(design, book, own),
        "class_skill_label": f"Class skills: pick {own.picks if own else 0}",
        "skill_meter": meters.get("skill-points"),
        "untrained": training.untrained(design, book, result),
        "log": entries,
        "log_with_offers": lambda: log.with_offers(entries, droid),
        "specialities_on_offer": [
            *((row.skill, row.name) for row in design.specialities),
            *sorted(slug for slug in design.skills if book.skills[slug].has_specialities),
        ],
        "next_level": log.next_level(droid),
        "events": log.event_offers(droid),
        "purchases": lambda: gear.purchase_offers(document, book),
        "free_will": blocks["Free will"],
        **level_up_context(droid, result),
    }
