from typing import Any

from droidforge.builder.d20 import gear, log, training
from rules.d20.design import Document
from rules.d20.rulebook import Book
from rules.d20.service import droid_now
from rules.d20.skill_points import class_skills
from rules.result import Result


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Catalogues are functions, so that they are made only when drawn or priced."""
    design, droid = document.design, droid_now(document, book)
    size = book.sizes[design.size]
    blocks = {block.title: block for block in result.stat_block}
    meters = {meter.rule: meter for meter in result.meters}
    own = class_skills(droid) if design.class_levels else None
    entries = log.entries(document, book, result)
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
        "classes_on_offer": ([row.class_slug for row in design.class_levels], training.classless_levels(design, book)),
        "class_catalogue": lambda: training.class_offers(design, book),
        "feats": training.feat_rows("design", design.chosen_feats, design, book),
        "feat_catalogue": lambda: training.feat_offers("design", design, book),
        "feat_meter": meters.get("feats"),
        "weapon_items": [row.item for row in design.weapons],
        "skills": training.skill_rows(design, book, result, own),
        "specialities": training.speciality_rows(design, book, result),
        "skill_catalogue": lambda: training.skill_offers(design, book, own),
        "skills_on_offer": (sorted(design.skills), own and sorted(own.slugs)),
        "class_skill_choices": training.class_skill_choices(design, book, own),
        "class_skill_label": f"Class skills: pick {own.picks if own else 0}",
        "skill_meter": meters.get("skill-points"),
        "untrained": training.untrained(design, book, result),
        "log": entries,
        "log_with_feats": lambda: [*zip(entries, log.level_feat_offers(document, book), strict=True)],
        "next_level": log.next_level(droid),
        "events": log.event_offers(droid),
        "purchases": lambda: gear.purchase_offers(document, book),
        "free_will": blocks["Free will"],
    }
