"""Sums of named terms. A figure's value and its formula come from the same terms, so they cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.result import Origin
from rules.wording import number, signed


# Not frozen: an evaluation makes hundreds, and a frozen dataclass is five times slower to make.
@dataclass(slots=True)
class Term:
    """One amount in a sum, named for where it comes from."""

    name: str
    value: int
    origin: Origin = "rules"


class Sum:
    """Terms with their total, for a figure that is read many times."""

    def __init__(self, *terms: Term) -> None:
        self.terms = terms
        self.value = add_up(terms)

    @property
    def formula(self) -> str:
        """Return the terms as arithmetic, leaving out those that add nothing."""
        return as_arithmetic([term for term in self.terms if term.value] or self.terms[:1]) or "0"


def add_up(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def unless_zero(name: str, value: int, origin: Origin = "rules") -> list[Term]:
    """Return a list of one Term, or an empty list if the value is 0."""
    return [Term(name, value, origin)] if value else []


def as_arithmetic(terms: Iterable[Term]) -> str:
    """Return the terms as text such as "10 + 2 (class) − 1 (size)"."""
    text = ""
    for term in terms:
        figure = f" {'−' if term.value < 0 else '+'} {abs(term.value):,}" if text else number(term.value)
        text += f"{figure} ({term.name})" if term.name else figure
    return text


def as_list(terms: Iterable[Term]) -> str:
    """Return the terms as text such as "Base +10, size −1"."""
    return ", ".join([f"{term.name} {signed(term.value)}" for term in terms]) or "Nothing adds to it"


def least_sure_origin(terms: Iterable[Term]) -> Origin:
    """Return "typed" if any term was typed, else "unconfirmed" if any is unconfirmed, else "rules"."""
    origins = {term.origin for term in terms}
    return "typed" if "typed" in origins else "unconfirmed" if "unconfirmed" in origins else "rules"
