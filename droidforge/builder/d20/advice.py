"""The single changes that budget advice weighs for a d20 droid."""

from collections.abc import Iterator

from droidforge.builder.advice import Advisor, removals
from droidforge.builder.d20.gear import equipment_offers
from droidforge.builder.offers import OWN_ITEM, Offer, adding, setting
from rules.d20 import engine
from rules.d20.design import STATIONARY, Design, Document
from rules.d20.equipment import row_name
from rules.d20.rulebook import Book
from rules.d20.service import droid_now
from rules.result import Result
from rules.wording import counted

COUNTS = ("professional_levels", "hero_levels", "hands", "claws", "easy_maintenance", "extra_capacity")
NOUNS = ("Professional level", "Hero level", "hand", "claw", "step of easy maintenance", "step of capacity")
# These are for a droid that already exists: a design reaches the same end for less.
REFITS = ("physical-augmentation", "removed-locomotion", "restored-locomotion")


def cuts(document: Document, book: Book, result: Result, over: int) -> Iterator[Offer]:
    design, step = document.design, book.constants.speed_step
    yield from removals(result, "equipment", "custom_items", "weapons")
    yield from (setting(f"Make it {row.name}", "design.size", slug) for slug, row in book.sizes.items())
    yield from _movements(design, book)
    for field, noun in zip(COUNTS, NOUNS, strict=True):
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
    for slug, program in book.programs.items():
        if slug not in design.programming:
            yield setting(f"Program it: {program.name}", "design.programming", (*design.programming, slug))


def gains(document: Document, book: Book) -> Iterator[Offer]:
    design, step = document.design, book.constants.speed_step
    for slug, ability in book.abilities.items():
        score = design.abilities.score(slug)
        yield adding(f"{ability.name} to {score + 1:,}", f"design.abilities.{slug}", 1, "abilities")
    for field, noun in zip(COUNTS, NOUNS, strict=True):
        yield adding(f"One more {noun}", f"design.{field}", 1)
    if not design.heuristic_processor:
        yield setting("Heuristic processor", "design.heuristic_processor", True)
    if design.movement != STATIONARY:
        yield adding(f"Speed to {design.speed + step:,} m", "design.speed", step)
    held = {*REFITS, *book.remote_processors, *map(row_name, (*design.equipment, *design.custom_items))}
    for offer in equipment_offers(document, book):
        if offer is not OWN_ITEM and row_name(offer.edits[0].value) not in held:
            yield offer


def spare(result: Result) -> str:
    room = -result.totals["points"]
    return f"It is {counted(room, 'point')} below zero, so that many cost nothing." if room > 0 else ""


def _movements(design: Design, book: Book) -> Iterator[Offer]:
    for slug, row in book.movements.items():
        if STATIONARY not in (slug, design.movement):
            yield setting(f"Make it {row.name.lower()}", "design.movement", slug)


ADVISOR = Advisor(cuts, gains, lambda document, book: engine.problems(droid_now(document, book)), spare)
