"""Rolling a check or a random trait, and the record of each."""

from dataclasses import replace

from rules.dice.rolls import Record, Rolled
from rules.dice.source import Source
from rules.ffg.crafting import traits
from rules.ffg.crafting.attempts import Check, checks_of
from rules.ffg.crafting.pools import Pool, face_symbols, tally
from rules.ffg.crafting.templates import full_name
from rules.ffg.crafting.wishes import affordable_wishes, plan_wishes
from rules.ffg.design import Attempt, Document, Roll
from rules.ffg.engine.build_log import outcome
from rules.ffg.rulebook import Book
from rules.ffg.workshop.moves import change_attempt, find_check, outdated_error, require_rollable, with_attempt
from rules.result import Figure
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError
from rules.wording import listed


def roll_dice(document: Document, what: str, source: Source, roll_id: str | None, book: Book) -> Rolled[Document]:
    """Roll a check or a trait, and return the changed Document with a record of the roll.

    `what` is "<step> <index>" for a check. A spend's index after that rolls its trait.
    """
    checks = checks_of(document, book)
    check, spend = find_check(checks, what)
    if spend:
        return _roll_trait(document, check, spend, source)
    require_rollable(check, checks)
    return _roll_check(document, check, source, roll_id)


def describe_roll(record: Record, book: Book) -> Figure:
    if record["kind"] == "trait":
        label, d100s = f"{book.options[record['option']].name} on the d100", listed(map(str, record["d100s"]))
        return Figure(label, record["choice"], f"Rolled {d100s}", "traits")
    pool = Pool(**record["pool"])
    shown = face_symbols(record["faces"], book)
    faces = [f"{die.capitalize()}: {' and '.join(face) or 'blank'}" for die, face in shown]
    label = f"{book.steps[record['step']].name}, {record['template_name']}"
    return Figure(label, record["outcome"], f"{pool.words}. {'; '.join(faces)}", "pool", icons=pool.icons)


def _roll_check(document: Document, plan: Check, source: Source, roll_id: str | None) -> Rolled[Document]:
    """Roll a plan's pool and buy the wishes that it pays for. After a failure, they move to a new plan."""
    book, pool = plan.book, plan.pool
    faces = {die: tuple(source.randrange(len(book.faces[die])) + 1 for _ in range(n)) for die, n in pool.dice.items()}
    symbols = tally(face_symbols(faces, book))
    fallen = {"roll": Roll(**symbols), "roll_id": roll_id, "faces": faces, "crafter": plan.crafter, "traded": 0}
    check = replace(plan, attempt=plan.attempt.model_copy(update=fallen))
    wishes = plan_wishes(plan)
    rolled = change_attempt(document, plan, **fallen, spends=affordable_wishes(check, wishes), origin=None)
    if check.failed and wishes and plan.index >= len(document.design.attempts(plan.step)) - 1:
        rolled = with_attempt(rolled, plan.step, Attempt(spends=wishes))
    record = {
        "kind": "check",
        "step": plan.step,
        "template": plan.template.slug,
        "template_name": full_name(plan.template),
        "crafter": plan.crafter.model_dump(mode="json"),
        "pool": pool.dice,
        "faces": {die: list(numbers) for die, numbers in faces.items()},
        "symbols": symbols,
        "outcome": outcome(check),
    }
    return Rolled(rolled, record)


def _roll_trait(document: Document, check: Check, place: str, source: Source) -> Rolled[Document]:
    found = next((row for row in check.spends if str(row[0]) == place and row[1].random), None)
    if found is None or check.planned:
        raise outdated_error()
    index, option, spend = found
    if (spend.choice or "").strip():
        raise MalformedError({option.name: "already has its trait"})
    d100s = traits.roll_d100s(option.target, source, check.book)
    choice = traits.choice_for(d100s, option.target, check.book)
    record = {"kind": "trait", "for": check.attempt.roll_id, "option": option.slug, "d100s": d100s, "choice": choice}
    return Rolled(edited(document, [Edit("set", f"design.{check.field}.spends.{index}.choice", choice)]), record)
