"""The changes that the workshop's buttons make. Each gives a changed Document, or raises MalformedError.

A change names its attempt as "<step> <index>", or by its path, so that it can act on an implied plan, which no edit
could reach.
"""

from rules.ffg.crafting.attempts import Check, build_status, checks_of
from rules.ffg.crafting.wishes import append_attempt, set_roll
from rules.ffg.design import CONSTRUCTION, CRAFTER, PROGRAMMING, Attempt, Document, Roll, Spend
from rules.ffg.engine.assembly import assemble
from rules.ffg.rulebook import Book, Option
from rules.ffg.workshop import shop
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError

EXTRA_DICE = ("boost", "setback", "upgrades")


def buy(document: Document, book: Book, argument: str) -> Document:
    """Spend an attempt's symbols on an option. The argument is "<step> <index> <option>"."""
    checks = checks_of(document, book)
    check, slug = find_check(checks, argument)
    if slug not in book.options or book.options[slug].step != check.step:
        raise outdated_error()
    require_own_construction(document, check.step)
    option, droid = book.options[slug], assemble(document, checks, book)[0]
    if why := shop.refusal(option, check, droid):
        raise MalformedError({option.name: f"cannot be had. {why.rstrip('.')}"})
    spend = Spend(option=slug, choice=shop.first_choice(option, droid) or None)
    return change_attempt(document, check, spends=(*check.attempt.spends, spend), **_drop_wishes(option))


def give_back(document: Document, book: Book, argument: str) -> Document:
    """Remove the last spend on "<step> <index> <option>". It goes by name, so a second tap cannot take another."""
    check, slug = find_check(checks_of(document, book), argument)
    places = [index for index, spend in enumerate(check.attempt.spends) if spend.option == slug]
    if not places:
        return document
    require_own_construction(document, check.step)
    spends = check.attempt.spends[: places[-1]] + check.attempt.spends[places[-1] + 1 :]
    return change_attempt(document, check, spends=spends, **_drop_wishes(book.options[slug]))


def adjust_dice(document: Document, book: Book, argument: str) -> Document:
    """Add or remove an extra die or upgrade. The argument is "<step> <index> <one of EXTRA_DICE> <more or fewer>"."""
    check, rest = find_check(checks_of(document, book), argument)
    name, _, way = rest.partition(" ")
    if name not in EXTRA_DICE:
        raise outdated_error()
    count = getattr(check.attempt, name) + (1 if way == "more" else -1)
    return change_attempt(document, check, **{name: max(count, 0)})


def add_symbol(document: Document, book: Book, argument: str) -> Document:
    """Add one symbol from real dice. The argument is "<step> <index> <symbol>", with no symbol for a blank roll."""
    checks = checks_of(document, book)
    check, symbol = find_check(checks, argument)
    if check.planned:
        require_rollable(check, checks)
    return _change_symbol(document, check, symbol, 1)


def remove_symbol(document: Document, book: Book, argument: str) -> Document:
    """Remove one symbol. The argument is "<step> <index> <symbol>". With none left, the attempt is a plan again."""
    check, symbol = find_check(checks_of(document, book), argument)
    return _change_symbol(document, check, symbol, -1) if dict(check.attempt.roll or ()).get(symbol) else document


def find_check(checks: list[Check], argument: str) -> tuple[Check, str]:
    """Return the check that the argument starts with, and the rest: for a spend's path, that is its index."""
    if argument.startswith("design."):
        argument = argument.removeprefix("design.").replace(".spends.", " ", 1).replace(".", " ", 1)
    step, index, rest = [*argument.split(" ", 2), "", ""][:3]
    for check in checks:
        if check.field == f"{step}.{index}":
            return check, rest
    raise outdated_error()


def require_rollable(check: Check, checks: list[Check]) -> None:
    if not check.planned:
        raise MalformedError({check.label: "is already rolled"})
    if check.step == PROGRAMMING and build_status(checks) == "planned":
        raise MalformedError({"Programming": "must wait until the chassis is built"})


def require_own_construction(document: Document, step: str) -> None:
    """Raise MalformedError if this would change the construction of a Doppelganger's copy."""
    if document.design.is_copy and step == CONSTRUCTION:
        raise MalformedError({"A Doppelganger's copy": "keeps its original's chassis and construction"})


def change_attempt(document: Document, check: Check, **changes: object) -> Document:
    """Return the Document with these fields of the check's attempt changed. An implied plan is added to it."""
    attempt = check.attempt.model_copy(update=changes)
    if check.implied:
        return with_attempt(document, check.step, attempt)
    return edited(document, [Edit("set", f"design.{check.field}", attempt)])


def with_attempt(document: Document, step: str, attempt: Attempt) -> Document:
    return edited(document, [Edit("set", f"design.{step}", append_attempt(document.design.attempts(step), attempt))])


def outdated_error() -> MalformedError:
    return MalformedError({"That change": "no longer fits this design"})


def _change_symbol(document: Document, check: Check, symbol: str, change: int) -> Document:
    require_own_construction(document, check.step)
    counts = dict(check.attempt.roll or Roll())
    if symbol in counts:
        counts[symbol] += change
    untapped = change < 0 and not any(counts.values()) and not check.attempt.roll_id
    roll = None if untapped else Roll.model_construct(**counts)
    attempts = set_roll(check, document.design.attempts(check.step), roll)
    return edited(document, [Edit("set", f"design.{check.step}", attempts)])


def _drop_wishes(option: Option) -> dict[str, object]:
    """Return the change that drops a plan's wishes once the crafter spends by hand."""
    return {"wishes": ()} if option.spender == CRAFTER else {}
