"""Completes a generated droid: rolls both checks and spends their symbols, or leaves a player a plan to roll."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.edits import Edit, edited
from rules.ffg import effects, rolling, shop, traits
from rules.ffg.assembly import assemble
from rules.ffg.checks import Check, checks_of, last_checks
from rules.ffg.design import CRAFTER, GM, STEPS, Document, Spend
from rules.ffg.payment import left_after
from rules.ffg.rulebook import Book, Option
from rules.ffg.workshop import changed
from rules.generator.draws import one_of, shuffled
from rules.generator.roles import Job

MOST_ROLLS = 200
# Effects that leave a mark on the droid itself, and need no choice that a role would have to make.
FOR_ANY_DROID = ("stat", "talent", "trait", "flaw")


class Wish(NamedTuple):
    option: Option
    choice: str = ""


def complete(document: Document, book: Book, job: Job) -> Document:
    if job.own:
        own = job.own.design
        kept = {"crafter": own.crafter, "carried_over": own.carried_over, "group_size": 1}
        document = edited(document, [Edit("set", f"design.{key}", value) for key, value in kept.items()])
    for step in STEPS:
        needs = list(_wishes("needs", step, book, job))
        if job.own:
            document = _spent(document, step, needs, book, job)
        else:
            document = _passed(document, step, needs, book, job)
            wishes = [*needs, *_wishes("wishes", step, book, job), *_anything(step, book, job)]
            document = _spent(document, step, wishes, book, job)
    return document


def _wishes(key: str, step: str, book: Book, job: Job) -> Iterator[Wish]:
    for slug, *choice in job.role.training.get(key, ()):
        if book.options[slug].step == step and f"options:{slug}" not in job.bans:
            yield Wish(book.options[slug], *choice)


def _anything(step: str, book: Book, job: Job) -> Iterator[Wish]:
    """The crafter's spare advantage, then the GM's threat. A trait is drawn here, so one option for each will do."""
    for spender in (CRAFTER, GM):
        for option in shuffled(book.options.values(), job.source):
            suits = option.effect in FOR_ANY_DROID and (option.random or option.effect != "trait")
            if suits and (option.step, option.spender) == (step, spender) and f"options:{option.slug}" not in job.bans:
                yield Wish(option)


def _check(document: Document, step: str, book: Book) -> Check:
    return last_checks(checks_of(document, book))[step]


def _passed(document: Document, step: str, needs: list[Wish], book: Book, job: Job) -> Document:
    """Keeps the first roll that passes and pays for what the role needs. The rest are not charged for."""
    for _ in range(MOST_ROLLS):
        rolled = rolling.roll(document, f"{step} 0", job.source, None, book).document
        check = next(each for each in checks_of(rolled, book) if each.step == step)
        if check.passed and left_after(check.purse(CRAFTER), [wish.option for wish in needs]) is not None:
            return changed(rolled, check, origin="generated")
    raise ValueError(f"The role {job.role.slug} needs more than its crafter can roll.")


def _spent(document: Document, step: str, wishes: list[Wish], book: Book, job: Job) -> Document:
    checks = checks_of(document, book)
    check, droid = last_checks(checks)[step], assemble(document, checks, book)[0]
    for option, choice in wishes:
        if shop.refusal(option, check, droid) or effects.obstacle(droid, option, choice):
            continue
        if option.effect == "trait":
            choice = one_of([row.name for row in traits.table_of(option.target, book) if not row.chooser], job.source)
        spend = Spend(option=option.slug, choice=choice or None)
        document = changed(document, check, spends=(*check.attempt.spends, spend))
        check = _check(document, step, book)
        effects.apply(droid, option, choice)
    return document
