"""Completes a generated droid: rolls both checks and spends their symbols, or leaves a player a plan to roll."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.source import one_of, shuffled
from rules.ffg.crafting import traits
from rules.ffg.crafting.attempts import checks_of, last_checks
from rules.ffg.crafting.payment import left_after
from rules.ffg.design import CRAFTER, GM, STEPS, Document, Spend
from rules.ffg.engine import effects
from rules.ffg.engine.assembly import assemble
from rules.ffg.rulebook import Book, Option
from rules.ffg.workshop import rolls, shop
from rules.ffg.workshop.moves import change_attempt
from rules.generator.roles import CompletionJob
from rules.schema.edits import Edit, edited

MOST_ROLLS = 200
# Effects that leave a mark on the droid itself, and need no choice that a role would have to make.
FOR_ANY_DROID = ("stat", "talent", "trait", "flaw")


class WantedOption(NamedTuple):
    option: Option
    choice: str = ""


def complete(document: Document, book: Book, job: CompletionJob) -> Document:
    """Return the droid with both checks rolled and spent or, for a player's own droid, planned."""
    if job.own:
        own = job.own.design
        kept = {"crafter": own.crafter, "carried_over": own.carried_over, "group_size": 1}
        document = edited(document, [Edit("set", f"design.{key}", value) for key, value in kept.items()])
    for step in STEPS:
        needs = list(_role_options("needs", step, book, job))
        if job.own:
            document = _buy_options(document, step, needs, book, job)
        else:
            document = _roll_until_passed(document, step, needs, book, job)
            wishes = [*needs, *_role_options("wishes", step, book, job), *_general_options(step, book, job)]
            document = _buy_options(document, step, wishes, book, job)
    return document


def _role_options(key: str, step: str, book: Book, job: CompletionJob) -> Iterator[WantedOption]:
    """Yield the options for this step that the role lists under `key`, unless they are banned."""
    for slug, *choice in job.role.training.get(key, ()):
        if book.options[slug].step == step and f"options:{slug}" not in job.bans:
            yield WantedOption(book.options[slug], *choice)


def _general_options(step: str, book: Book, job: CompletionJob) -> Iterator[WantedOption]:
    """Yield, shuffled, the options of this step that suit any droid: the crafter's and then the GM's."""
    for spender in (CRAFTER, GM):
        for option in shuffled(book.options.values(), job.source):
            suits = option.effect in FOR_ANY_DROID and (option.random or option.effect != "trait")
            if suits and (option.step, option.spender) == (step, spender) and f"options:{option.slug}" not in job.bans:
                yield WantedOption(option)


def _roll_until_passed(
    document: Document, step: str, needs: list[WantedOption], book: Book, job: CompletionJob
) -> Document:
    """Roll until the step passes and pays for what the role needs. Only that roll is kept and charged for."""
    for _ in range(MOST_ROLLS):
        rolled = rolls.roll_dice(document, f"{step} 0", job.source, None, book).document
        check = next(each for each in checks_of(rolled, book) if each.step == step)
        if check.passed and left_after(check.symbols_for(CRAFTER), [wish.option for wish in needs]) is not None:
            return change_attempt(rolled, check, origin="generated")
    raise ValueError(f"The role {job.role.slug} needs more than its crafter can roll.")


def _buy_options(document: Document, step: str, wishes: list[WantedOption], book: Book, job: CompletionJob) -> Document:
    """Buy, in order, each of these options that the step's last check allows."""
    checks = checks_of(document, book)
    check, droid = last_checks(checks)[step], assemble(document, checks, book)[0]
    for option, choice in wishes:
        if shop.refusal(option, check, droid) or effects.rule_fault(droid, option, choice):
            continue
        if option.effect == "trait":
            choice = one_of([row.name for row in traits.table_of(option.target, book) if not row.chooser], job.source)
        spend = Spend(option=option.slug, choice=choice or None)
        document = change_attempt(document, check, spends=(*check.attempt.spends, spend))
        check = last_checks(checks_of(document, book))[step]
        effects.apply(droid, option, choice)
    return document
