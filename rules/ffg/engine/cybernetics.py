"""Cybernetics: their price, what they raise, how hard they are to fit, and how many a droid can hold."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.ffg.design import Cybernetic, Document, HouseRules
from rules.ffg.engine.droid import Droid, FittedTerm, add_term
from rules.ffg.rulebook import Book, Implant
from rules.result import Fix, Line, Origin, Problem, fix
from rules.schema.edits import Edit
from rules.sums import Term, add_up, as_arithmetic
from rules.wording import number

HARD_TO_FIT = "difficult-to-customize"


class Fitting(NamedTuple):
    item: str
    # None for a shop, which makes no check.
    difficulty: int | None
    hours: int


def cybernetic_of(slug: str, rules: HouseRules, book: Book) -> Implant:
    """Return the listed or homebrew implant, at any house rule's price."""
    row = book.implants.get(slug)
    if row is None:
        own = next(each for each in rules.homebrew.cybernetics if each.slug == slug)
        raises = {**own.characteristics, **({"soak": own.soak} if own.soak else {})}
        same = own.model_dump(exclude={"characteristics", "soak", "weapon"})
        row = Implant(**same, raises=raises, weapon=own.weapon or "", only_in="")
    return replace(row, cost=rules.prices[slug]) if slug in rules.prices else row


def bought_implants(document: Document, book: Book) -> list[Implant]:
    """Return the implant of each of the design's rows."""
    return [cybernetic_of(row.item, document.house_rules, book) for row in document.design.cybernetics]


def cybernetics_price(document: Document, book: Book) -> int:
    return sum([row.cost or 0 for row in bought_implants(document, book)])


def cybernetic_lines(document: Document, book: Book) -> Iterator[Line]:
    hours = book.constants.fitting_hours
    for index, row in enumerate(bought_implants(document, book)):
        field, price = f"cybernetics.{index}", row.cost or 0
        origin: Origin = "house" if row.slug in document.house_rules.prices else origin_of(row, book)
        key, formula = f"cybernetic:{row.slug}", f"{price:,} for one"
        yield Line(key, "Cybernetics", row.name, formula, price, field, "implants", origin=origin)
        label, formula = f"Fitting: {row.name}", f"{hours} for each fitting"
        yield Line(f"fitting:{row.slug}", "Cybernetics", label, formula, hours, field, "fitting", "hours")


def origin_of(implant: Implant, book: Book) -> Origin:
    return "rules" if implant.slug in book.implants else "house"


def fit_implants(droid: Droid) -> None:
    """Add the bought implants to any free one, and apply them all. One that is there twice works once."""
    every = (*droid.implants, *bought_implants(droid.document, droid.book))
    droid.implants = list({row.slug: row for row in every}.values())
    for implant in droid.implants:
        for figures, gains in ((droid.stats, implant.raises), (droid.skills, implant.skills)):
            for slug, amount in gains.items():
                add_term(figures, slug, FittedTerm(implant.name, amount, origin_of(implant, droid.book)))


def cybernetics_used(droid: Droid) -> int:
    return len(droid.options_with_effect("implant")) + len(droid.document.design.cybernetics)


def fittings(droid: Droid) -> list[Fitting]:
    """Return the difficulty and hours of fitting each bought implant."""
    constants = droid.book.constants
    return [
        Fitting(
            row.item,
            None if row.by == "shop" else min(add_up(_fitting_terms(droid, row)), constants.top_fitting_difficulty),
            constants.fitting_hours,
        )
        for row in droid.document.design.cybernetics
    ]


def fitting_formula(droid: Droid, row: Cybernetic) -> str:
    if row.by == "shop":
        return "A shop makes no check"
    return f"{as_arithmetic(_fitting_terms(droid, row))}, at most {droid.book.constants.top_fitting_difficulty}"


def cybernetic_problems(droid: Droid) -> Iterator[Problem]:
    """Yield an error for too many implants, for one that is there twice, and for one that passes a limit."""
    bought, most = bought_implants(droid.document, droid.book), droid.book.constants.top_cybernetics
    held = {slug for _, slug in droid.options_with_effect("implant")}
    if bought and (used := cybernetics_used(droid)) > most:
        free = ", counting Modular Hardware’s" if held else ""
        message = f"A droid can hold {most} cybernetics, and this one has {number(used)}{free}."
        mend = _remove_fix(bought[-1], len(bought) - 1)
        yield Problem("cybernetics:cap", "error", "cybernetics", message, "implants", mend)
    for index, row in enumerate(bought):
        if row.slug in held:
            message, mend = f"{row.name} is fitted already, and a second adds nothing.", _remove_fix(row, index)
            yield Problem(f"cybernetics:twice:{row.slug}", "error", f"cybernetics.{index}", message, "implants", mend)
        held.add(row.slug)
    yield from _limit_problems(droid, bought)


def _limit_problems(droid: Droid, bought: list[Implant]) -> Iterator[Problem]:
    """Yield an error, on the last implant that raises it, for each characteristic or skill past its limit."""
    book, constants = droid.book, droid.book.constants
    for slug, index in {slug: at for at, row in enumerate(bought) for slug in (*row.raises, *row.skills)}.items():
        if slug in book.characteristics:
            name, value, most = (
                book.characteristics[slug].name,
                droid.stat(slug),
                constants.top_fitted_characteristic,
            )
        elif slug in book.skills:
            name, value, most = book.skills[slug].name, droid.rank(slug), constants.top_fitted_skill
        else:
            continue
        if value > most:
            message = f"{bought[index].name} would take {name} to {number(value)}, past its limit of {most}."
            mend = _remove_fix(bought[index], index)
            yield Problem(f"cybernetics:limit:{slug}", "error", f"cybernetics.{index}", message, "implants", mend)


def _fitting_terms(droid: Droid, row: Cybernetic) -> list[Term]:
    constants, flaw = droid.book.constants, droid.book.options[HARD_TO_FIT]
    terms = [
        Term("for a fitting", constants.fitting_difficulty),
        Term("on itself", constants.fitting_itself if row.by == "itself" else 0),
        Term(flaw.name, sum(option.amount for option, _ in droid.taken if option.slug == flaw.slug)),
    ]
    return [term for term in terms if term.value]


def _remove_fix(implant: Implant, index: int) -> Fix:
    return fix(f"Remove {implant.name}", Edit("remove", f"design.cybernetics.{index}"))
