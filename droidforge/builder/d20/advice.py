"""The single changes that budget advice weighs for a d20 droid."""

from collections.abc import Iterator

from droidforge.builder.advice import Advisor, LastResort, offer_of, removals, with_rating
from droidforge.builder.d20.gear import equipment_offers
from droidforge.builder.form.offers import OWN_ITEM, Offer, adding, setting
from rules.d20.design import STATIONARY, Document
from rules.d20.engine.cautions import cautions
from rules.d20.engine.equipment import row_name
from rules.d20.engine.problems import build_problems
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.feat_slots import feat_problems, feat_slots, slot_problems
from rules.d20.engine.training.skill_points import skill_point_problems, skill_points
from rules.d20.engine.training.skills import all_skills
from rules.d20.rulebook import Book
from rules.d20.search.choices import COUNTED, REFITS, movement_options, new_programs
from rules.result import Problem, Result
from rules.schema.edits import Edit
from rules.solver.space import size_options
from rules.wording import counted

# What skill points and feats follow from.
TRAINING = ("design.professional_levels", "design.hero_levels", "design.abilities.int")


def cuts(document: Document, book: Book, result: Result, over: int) -> Iterator[Offer]:
    """Yield each single change that might lower the cost. `over` is how far the droid is over its budget."""
    design, step = document.design, book.constants.speed_step
    yield from removals(result, "equipment", "custom_items", "weapons", over=over)
    yield from (offer_of(option, "size", LastResort) for _, option in size_options(design, book.sizes))
    for slug, option in movement_options(design, book):
        if STATIONARY not in (slug, design.movement):
            yield offer_of(option, "movement", LastResort)
    for field, noun in COUNTED.items():
        if getattr(design, field):
            yield adding(f"One {noun} fewer", f"design.{field}", -1)
    if design.heuristic_processor:
        yield setting("Remove the heuristic processor", "design.heuristic_processor", False)
    if design.unspent_skill_points:
        yield setting("Leave no skill points unspent", "design.unspent_skill_points", 0)
    if design.speed > step:
        yield adding(f"Slow to {design.speed - step:,} m", "design.speed", -step)
    for slug, ability in book.abilities.items():
        # The least that lowers the modifier.
        score = design.abilities.score(slug)
        if score >= (by := 1 + score % 2):
            yield adding(f"Lower {ability.name} to {score - by:,}", f"design.abilities.{slug}", -by)
    yield from (offer_of(option, "programming") for option in new_programs(design, book))


def gains(document: Document, book: Book) -> Iterator[Offer]:
    """Yield each single improvement that spare credits might buy."""
    design, step = document.design, book.constants.speed_step
    for slug, ability in book.abilities.items():
        score = design.abilities.score(slug)
        yield adding(f"{ability.name} to {score + 1:,}", f"design.abilities.{slug}", 1, "abilities")
    for field, noun in COUNTED.items():
        yield adding(f"One more {noun}", f"design.{field}", 1)
    if not design.heuristic_processor:
        yield setting("Heuristic processor", "design.heuristic_processor", True)
    if design.movement != STATIONARY:
        yield adding(f"Speed to {design.speed + step:,} m", "design.speed", step)
    held = {*REFITS, *book.remote_processors, *map(row_name, (*design.equipment, *design.custom_items))}
    armors = {row.item: row for row in book.armor.values()}
    for offer in equipment_offers(document, book):
        if offer is OWN_ITEM or (slug := row_name(offer.edits[0].value)) in held:
            continue
        if armor := armors.get(slug):
            yield with_rating(offer, "armor", armor.damage_reduction, armor.max_dex, -abs(armor.check_penalty))
        elif shield := book.shields.get(slug):
            yield with_rating(offer, "shield", shield.damage_reduction)
        else:
            yield offer


def spare(result: Result) -> str:
    """Return a sentence about the points that are still free, if any are."""
    room = -result.totals["points"]
    return f"It is {counted(room, 'point')} below zero, so that many cost nothing." if room > 0 else ""


def warnings(document: Document, edits: tuple[Edit, ...], book: Book) -> Iterator[Problem]:
    """Yield the problems with skills, feats and cautions that a change of levels, Intelligence or size may bring."""
    if any(edit.path in (*TRAINING, "design.size") for edit in edits):
        droid = droid_now(document, book)
        skills = all_skills(droid)
        yield from cautions(droid)
        yield from skill_point_problems(droid, skills, skill_points(droid, skills))
        yield from feat_problems(droid)
        yield from slot_problems(droid, feat_slots(droid))


ADVISOR = Advisor(cuts, gains, lambda document, book: build_problems(droid_now(document, book)), spare, warnings)
