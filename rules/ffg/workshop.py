"""The moves of the workshop. Each gives a changed Document, or raises MalformedError.

A move names its attempt as "<step> <index>", or by its path, so that it can act on an implied plan, which no edit
could reach.
"""

from rules.edits import Edit, edited
from rules.ffg import shop
from rules.ffg.assembly import assemble
from rules.ffg.checks import Check, checks_of, status
from rules.ffg.design import CONSTRUCTION, CRAFTER, PROGRAMMING, Attempt, Document, Roll, Spend
from rules.ffg.rulebook import Book, Option
from rules.ffg.wishes import retapped
from rules.validation import MalformedError

EXTRA_DICE = ("boost", "setback", "upgrades")


def buy(document: Document, book: Book, argument: str) -> Document:
    """Takes "<step> <index> <option>"."""
    checks = checks_of(document, book)
    check, slug = find(checks, argument)
    if slug not in book.options or book.options[slug].step != check.step:
        raise outdated()
    require_own_construction(document, check.step)
    option, droid = book.options[slug], assemble(document, checks, book)[0]
    if why := shop.refusal(option, check, droid):
        raise MalformedError({option.name: f"cannot be had. {why.rstrip('.')}"})
    spend = Spend(option=slug, choice=shop.first_choice(option, droid) or None)
    return changed(document, check, spends=(*check.attempt.spends, spend), **_by_hand(option))


def give_back(document: Document, book: Book, argument: str) -> Document:
    """Takes "<step> <index> <option>". By name, so that a second tap cannot take the spend that moved up."""
    check, slug = find(checks_of(document, book), argument)
    places = [index for index, spend in enumerate(check.attempt.spends) if spend.option == slug]
    if not places:
        return document
    require_own_construction(document, check.step)
    spends = check.attempt.spends[: places[-1]] + check.attempt.spends[places[-1] + 1 :]
    return changed(document, check, spends=spends, **_by_hand(book.options[slug]))


def adjust(document: Document, book: Book, argument: str) -> Document:
    """Takes "<step> <index> <one of EXTRA_DICE> <more or fewer>"."""
    check, rest = find(checks_of(document, book), argument)
    name, _, way = rest.partition(" ")
    if name not in EXTRA_DICE:
        raise outdated()
    return changed(document, check, **{name: max(getattr(check.attempt, name) + (1 if way == "more" else -1), 0)})


def enter(document: Document, book: Book, argument: str) -> Document:
    """Takes "<step> <index> <symbol>": a symbol tapped in from real dice, or none for a blank roll."""
    checks = checks_of(document, book)
    check, symbol = find(checks, argument)
    if check.planned:
        require_rollable(check, checks)
    return _tapped(document, check, symbol, 1)


def take_back(document: Document, book: Book, argument: str) -> Document:
    """Takes "<step> <index> <symbol>". Taking back the only symbol makes the attempt a plan again."""
    check, symbol = find(checks_of(document, book), argument)
    return _tapped(document, check, symbol, -1) if dict(check.attempt.roll or ()).get(symbol) else document


def find(checks: list[Check], argument: str) -> tuple[Check, str]:
    """The attempt that the argument starts with, and the rest of the argument. A spend's path leaves its index."""
    if argument.startswith("design."):
        argument = argument.removeprefix("design.").replace(".spends.", " ", 1).replace(".", " ", 1)
    step, index, rest = [*argument.split(" ", 2), "", ""][:3]
    for check in checks:
        if check.field == f"{step}.{index}":
            return check, rest
    raise outdated()


def require_rollable(check: Check, checks: list[Check]) -> None:
    if not check.planned:
        raise MalformedError({check.label: "is already rolled"})
    if check.step == PROGRAMMING and status(checks) == "planned":
        raise MalformedError({"Programming": "must wait until the chassis is built"})


def require_own_construction(document: Document, step: str) -> None:
    if document.design.is_copy and step == CONSTRUCTION:
        raise MalformedError({"A Doppelganger's copy": "keeps its original's chassis and construction"})


def changed(document: Document, check: Check, **changes: object) -> Document:
    attempt = check.attempt.model_copy(update=changes)
    if check.implied:
        return with_attempt(document, check.step, attempt)
    return edited(document, [Edit("set", f"design.{check.field}", attempt)])


def with_attempt(document: Document, step: str, attempt: Attempt) -> Document:
    return edited(document, [Edit("append", f"design.{step}", attempt)])


def outdated() -> MalformedError:
    return MalformedError({"That change": "no longer fits this design"})


def _tapped(document: Document, check: Check, symbol: str, change: int) -> Document:
    require_own_construction(document, check.step)
    counts = dict(check.attempt.roll or Roll())
    if symbol in counts:
        counts[symbol] += change
    untapped = change < 0 and not any(counts.values()) and not check.attempt.roll_id
    roll = None if untapped else Roll.model_construct(**counts)
    attempts = retapped(check, document.design.attempts(check.step), roll)
    return edited(document, [Edit("set", f"design.{check.step}", attempts)])


def _by_hand(option: Option) -> dict[str, object]:
    """Once the crafter spends by hand, what they chose takes the place of the plan's wishes."""
    return {"wishes": ()} if option.spender == CRAFTER else {}
