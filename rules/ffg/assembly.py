"""Puts a droid together: chassis, directive, the options bought, the implant, and last its gear."""

from collections.abc import Iterator

from rules.edits import Edit
from rules.ffg import effects
from rules.ffg.checks import Check
from rules.ffg.design import Document
from rules.ffg.droid import STATS, Droid, Part, add
from rules.ffg.gear import items_of, parry, wear_armor
from rules.ffg.rulebook import Book
from rules.ffg.templates import chassis_of, directive_of, full_name, with_talents
from rules.result import Problem, fix


def assemble(document: Document, checks: list[Check], book: Book) -> tuple[Droid, list[Problem]]:
    droid = _bare(document, with_talents(book, document.house_rules))
    _program(droid)
    problems = list(_spend(droid, checks))
    _fit_implants(droid)
    gained = droid.stat("brawn") - droid.chassis.characteristics["brawn"]
    if gained and document.house_rules.brawn_raises_soak:
        add(droid.stats, "soak", Part(gained * book.constants.soak_a_brawn, "more Brawn"))
    wear_armor(droid, items_of(document, book))
    parry(droid)
    return droid, problems


def _bare(document: Document, book: Book) -> Droid:
    design, rules = document.design, document.house_rules
    chassis = chassis_of(design.chassis, rules, book)
    directive = directive_of(design.directive, rules, book) if design.directive else None
    figures, source = (
        {**chassis.characteristics, **{slug: getattr(chassis, slug) for slug in STATS}},
        full_name(chassis),
    )
    return Droid(document, book, chassis, directive, {slug: [Part(n, source)] for slug, n in figures.items()})


def _program(droid: Droid) -> None:
    directive = droid.directive
    if directive is None:
        return
    source = full_name(directive)
    picked = dict.fromkeys(droid.document.design.skills, directive.pick_rank)
    for skill, rank in (*picked.items(), *sorted(directive.skills.items())):
        add(droid.skills, skill, Part(rank, source))
    for talent, rank in sorted(directive.talents.items()):
        add(droid.talents, talent, Part(rank if droid.book.talents[talent].ranked else 1, source))


def _spend(droid: Droid, checks: list[Check]) -> Iterator[Problem]:
    """An option's fault is told once an attempt, however often it is repeated there."""
    spends, told = [(check.field, *row) for check in checks for row in check.spends], set()
    for attempt, index, option, spend in sorted(spends, key=lambda row: row[2].effect in effects.LATE):
        field = f"{attempt}.spends.{index}"
        choice = (spend.choice or "").strip() if option.effect in effects.CHOICES else ""
        wrong = effects.choice_fault(option, choice, droid.book)
        blocked = None if wrong and wrong.skips else effects.obstacle(droid, option, choice)
        faults = [fault for fault in (effects.repeat_fault(droid, option), wrong, blocked) if fault]
        for fault in faults:
            if (attempt, option.slug, fault.key) in told:
                continue
            told.add((attempt, option.slug, fault.key))
            mend = fix(f"Remove {option.name}", Edit("remove", f"design.{field}"))
            yield Problem(
                f"{fault.key}:{option.slug}", "error", field, f"{option.name} {fault.reason}.", fault.rule, mend
            )
        if not any(fault.skips for fault in faults):
            effects.apply(droid, option, choice)


def _fit_implants(droid: Droid) -> None:
    for implant in droid.implants:
        for figures, gains in ((droid.stats, implant.raises), (droid.skills, implant.skills)):
            for slug, amount in gains.items():
                add(figures, slug, Part(amount, implant.name, implanted=True))
