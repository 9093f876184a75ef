"""Puts a droid together: chassis, directive, the options bought, its implants, and last its gear."""

from collections.abc import Iterator

from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.templates import chassis_of, directive_of, full_name, with_talents
from rules.ffg.design import Document
from rules.ffg.engine import effects
from rules.ffg.engine.cybernetics import fit_implants
from rules.ffg.engine.droid import STATS, Droid, add_term
from rules.ffg.engine.gear import add_weapon_defense, items_of, wear_armor
from rules.ffg.engine.ready_made import adjust, profiled_droid
from rules.ffg.engine.skill_pools import weapon_profiles
from rules.ffg.rulebook import Book
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.sums import Term


def assemble(document: Document, checks: list[Check], book: Book) -> tuple[Droid, list[Problem]]:
    """Return the finished droid, and an error for each spend that breaks a rule."""
    profile, book = document.design.profile, with_talents(book, document.house_rules)
    droid = profiled_droid(document, profile, book) if profile else _bare_chassis(document, book)
    _program(droid)
    problems = list(_apply_spends(droid, checks))
    fit_implants(droid)
    gained = droid.stat("brawn") - droid.chassis.characteristics["brawn"]
    if gained and document.house_rules.brawn_raises_soak:
        add_term(droid.stats, "soak", Term("more Brawn", gained * book.constants.soak_a_brawn))
    wear_armor(droid, items_of(document, book))
    add_weapon_defense(droid, weapon_profiles(droid))
    if profile:
        adjust(droid, profile)
    return droid, problems


def _bare_chassis(document: Document, book: Book) -> Droid:
    design, rules = document.design, document.house_rules
    chassis = chassis_of(design.chassis, rules, book)
    directive = directive_of(design.directive, rules, book) if design.directive else None
    figures = {**chassis.characteristics, **{slug: getattr(chassis, slug) for slug in STATS}}
    source = full_name(chassis)
    return Droid(document, book, chassis, directive, {slug: [Term(source, n)] for slug, n in figures.items()})


def _program(droid: Droid) -> None:
    """Give the droid its directive's skills and talents, and the skills that were picked."""
    directive = droid.directive
    if directive is None:
        return
    source = full_name(directive)
    picked = dict.fromkeys(droid.document.design.skills, directive.pick_rank)
    for skill, rank in (*picked.items(), *sorted(directive.skills.items())):
        add_term(droid.skills, skill, Term(source, rank))
    for talent, rank in sorted(directive.talents.items()):
        add_term(droid.talents, talent, Term(source, rank if droid.book.talents[talent].ranked else 1))


def _apply_spends(droid: Droid, checks: list[Check]) -> Iterator[Problem]:
    """Apply each spend to the droid, and yield its errors. An option's fault is told once for each attempt."""
    spends, told = [(check.field, *row) for check in checks for row in check.spends], set()
    for attempt, index, option, spend in sorted(spends, key=lambda row: row[2].effect in effects.LATE):
        field = f"{attempt}.spends.{index}"
        choice = (spend.choice or "").strip() if option.effect in effects.CHOICES else ""
        wrong = effects.choice_fault(option, choice, droid.book)
        blocked = None if wrong and wrong.skips else effects.rule_fault(droid, option, choice)
        faults = [fault for fault in (effects.repeat_fault(droid, option), wrong, blocked) if fault]
        for fault in faults:
            if (attempt, option.slug, fault.key) in told:
                continue
            told.add((attempt, option.slug, fault.key))
            mend = fix(f"Remove {option.name}", Edit("remove", f"design.{field}"))
            message = f"{option.name} {fault.reason}."
            yield Problem(f"{fault.key}:{option.slug}", "error", field, message, fault.rule, mend)
        if not any(fault.skips for fault in faults):
            effects.apply(droid, option, choice)
